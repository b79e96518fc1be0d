package render_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render"
	"github.com/firn/firn/shaders/layout"
)

const smoothSnow = "[terrain]\nsize = 2000.0\n[snow]\nrelief = 0.0\n"

// finishes probes level snow under a camera at the ends of directions to it.
func (r *rig) finishes(f render.Frame, kind uint32, sunElevation, exposure float64, toEye []mgl64.Vec3) []layout.ProbeHit {
	height := f.Camera.Position.Y() - r.world.Field.Surface(0, 0, 0)
	up, along := math.Sincos(mgl64.DegToRad(sunElevation))
	rays := make([]layout.ProbeRay, len(toEye))
	for i, v := range toEye {
		rays[i] = rayOf(v.Mul(-height/v.Y()), mgl64.Vec3{along, up, 0}, exposure)
	}
	return r.probe(f, kind, rays)
}

func meanOf(hits []layout.ProbeHit) float64 {
	sum := 0.0
	for _, h := range hits {
		sum += float64(h.Distance)
	}
	return sum / float64(len(hits))
}

func TestSnowReflectsNoMoreThanItReceives(t *testing.T) {
	r := newRig(t, smoothSnow+noSky, sized(16, 1080))
	f := render.Frame{Camera: r.standing(0, 0, 1.7, 0, 0, 60)}
	// Spread by their cosine, so that the plain mean is the integral over the hemisphere.
	random := rand.New(rand.NewPCG(7, 3))
	toEye := make([]mgl64.Vec3, 20000)
	for i := range toEye {
		area := (float64(i) + 0.5) / float64(len(toEye))
		x, z := math.Sincos(2 * math.Pi * random.Float64())
		toEye[i] = mgl64.Vec3{x * math.Sqrt(area), math.Sqrt(1 - area), z * math.Sqrt(area)}
	}
	for _, exposure := range []float64{-1, 0, 1} {
		shares := []float64{meanOf(r.finishes(f, layout.ProbeFinish, 45, exposure, toEye))}
		for _, elevation := range []float64{1, 8, 30, 90} {
			received := math.Sin(mgl64.DegToRad(elevation))
			shares = append(shares, math.Pi*meanOf(r.finishes(f, layout.ProbeSunFinish, elevation, exposure, toEye))/received)
		}
		for _, share := range shares {
			if !(share > 0.75 && share <= 1) {
				t.Fail()
			}
		}
		t.Logf("at exposure %g it reflects %.3f: of the sky, then of the sun at 1°, 8°, 30° and 90°", exposure, shares)
	}
}

func TestPackedSnowShinesMoreThanPowder(t *testing.T) {
	r := newRig(t, smoothSnow+noSky, sized(16, 1080))
	f := render.Frame{Camera: r.standing(0, 0, 1.7, 0, 0, 60)}
	look := func(towardsSun, exposure float64) float64 {
		toEye := make([]mgl64.Vec3, 500)
		for i := range toEye {
			toEye[i] = mgl64.Vec3{-towardsSun, 0.15 + float64(i)/5000, 0}.Normalize()
		}
		return meanOf(r.finishes(f, layout.ProbeSunFinish, 10, exposure, toEye))
	}
	if away, powder, packed := look(-1, 0), look(1, 0), look(1, 1); !(powder > 1.3*away && packed > 1.3*powder) {
		t.Errorf("away from a low sun snow gives %.3f, and towards it powder %.3f and packed snow %.3f", away, powder, packed)
	}
}

func TestGlintsStayWhereTheyAre(t *testing.T) {
	r := newRig(t, smoothSnow+noSky, sized(16, 1080))
	// The same strip of ground, seen from before and after a step of a walker's frame.
	strip := func(x float64) []layout.ProbeHit {
		f := render.Frame{Camera: r.standing(x, 0, 1.7, 0, 0, 60)}
		rays := make([]layout.ProbeRay, 60000)
		for i := range rays {
			ground := mgl64.Vec3{2 + float64(i%300)*0.002, r.world.Field.Surface(0, 0, 0), float64(i/300) * 0.002}
			rays[i] = rayOf(ground.Sub(f.Camera.Position), mgl64.Vec3{0, 1, 1}, 0)
		}
		return r.probe(f, layout.ProbeSunFinish, rays)
	}
	before, after := strip(0), strip(1.4/60)
	mean, glints := meanOf(before), 0
	for i, h := range before {
		if was, is := float64(h.Distance), float64(after[i].Distance); was > 3*mean {
			if glints++; !(is >= 0.7*was && is <= was/0.7) {
				t.Fatalf("a glint went from %.2f to %.2f in one frame", was, is)
			}
		}
	}
	if glints == 0 {
		t.Error("there are no glints")
	}
}
