package sky

import (
	"math"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders"
)

// The luminance of the probe's white surface, in cd/m².
const surface = 1e4

// answer is sky/probe.comp's.
type answer struct{ Sky, Disc, Sunlight, Black, White, Lost mgl32.Vec4 }

type probe struct {
	t      testing.TB
	device *gpu.Device
	sky    *Sky
	pixel  float32 // its width in radians
}

func newProbe(t testing.TB) probe {
	t.Helper()
	d := gputest.Device(t)
	s, err := New(d)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return probe{t, d, s, 1e-5}
}

func (p probe) ask(params Params, questions ...mgl32.Vec4) []answer {
	p.t.Helper()
	scope := p.device.Scope("test")
	defer scope.Free()
	pipeline := scope.Compute(shaders.Load("sky/probe.comp"))
	in := scope.Buffer("questions", len(gpu.SliceBytes(questions)))
	out := scope.Readback("answers", len(questions)*int(unsafe.Sizeof(answer{})))
	push := struct {
		count          uint32
		surface, width float32
	}{uint32(len(questions)), surface, p.pixel}
	gputest.Run(p.t, p.device, func(f *gpu.Frame) {
		f.Upload(in, 0, gpu.SliceBytes(questions))
		group := p.sky.Update(f, params)
		f.Compute(pipeline, gpu.Read(in), gpu.Write(out)).With(group).Push(gpu.Bytes(&push)).Over(len(questions))
	})
	return slices.Clone(gpu.View[answer](out))
}

// direction takes degrees.
func direction(azimuth, elevation float64) mgl64.Vec3 {
	a, e := mgl64.DegToRad(azimuth), mgl64.DegToRad(elevation)
	return mgl64.Vec3{math.Sin(a) * math.Cos(e), math.Sin(e), -math.Cos(a) * math.Cos(e)}
}

func along(dir mgl64.Vec3, metres float64) mgl32.Vec4 {
	return mgl32.Vec4{float32(dir.X()), float32(dir.Y()), float32(dir.Z()), float32(metres)}
}

func toward(azimuth, elevation, metres float64) mgl32.Vec4 {
	return along(direction(azimuth, elevation), metres)
}

const sunAzimuth = 200

func sunAt(elevation, altitude float64) Params {
	return Params{Model: Atmosphere, Sun: direction(sunAzimuth, elevation), Altitude: altitude}
}

func luminance(c mgl32.Vec4) float64 { return float64(c.Dot(luminanceWeights)) }

// illuminance is the light of sun and sky on level ground at the camera, in lux.
func (p probe) illuminance(params Params) mgl32.Vec4 {
	const rings, spokes = 48, 36
	var questions []mgl32.Vec4
	for ring := range rings {
		// Equal steps in the squared sine carry equal shares of the light.
		elevation := mgl64.RadToDeg(math.Asin(math.Sqrt((float64(ring) + 0.5) / rings)))
		for spoke := range spokes {
			questions = append(questions, toward(360*float64(spoke)/spokes, elevation, 0))
		}
	}
	answers := p.ask(params, questions...)
	sum := answers[0].Sunlight.Mul(float32(max(params.Key().Y(), 0)))
	for _, a := range answers {
		sum = sum.Add(a.Sky.Mul(math.Pi / (rings * spokes)))
	}
	return sum
}

func within(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	t.Logf("%s: %.4g", what, got)
	if !(got >= low && got <= high) {
		t.Errorf("%s is %.4g, want %.4g to %.4g", what, got, low, high)
	}
}

func near(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	within(t, what, got, want*(1-share), want*(1+share))
}
