package bodies

import (
	"image"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// These two mirror bodies/probe.comp.
type question struct {
	origin  mgl32.Vec3
	marched int32
	dir     mgl32.Vec3
	before  uint32
}

type answer struct {
	normal                   mgl32.Vec3
	t                        float32
	albedo                   mgl32.Vec3
	listedT                  float32
	pointBefore              mgl32.Vec3
	marchedT                 float32
	gradient                 mgl32.Vec3
	index                    int32
	distance, distanceBefore float32
	_                        [2]float32
}

const bareGround = `
[terrain]
kind = "flat"
size = 200.0
[snow]
depth = 0.0
[camera]
position = [0.0, 1.0, 8.0]
look_at = [0.0, 1.0, 0.0]
`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newWorld puts a scene's things on bare, flat ground.
func newWorld(t testing.TB, things string) *world.World {
	t.Helper()
	sc, err := scene.Parse("test.toml", []byte(bareGround+things))
	must(t, err)
	w, err := world.New(sc, sc.Settings)
	must(t, err)
	return w
}

// viewAt has its eye at the origin, so that shader space is the world's.
func viewAt(now, before float64) *frame.View {
	camera := world.LookAt(vec{}, vec{0, 0, -1}, 60)
	return &frame.View{
		Shot: frame.Shot{Camera: camera, Time: now}, Before: frame.Shot{Camera: camera, Time: before},
		Culling: camera, Size: image.Pt(1920, 1080),
	}
}

// ask draws a first frame, so that the view's goes through the partial uploads, and then probes.
func ask(t *testing.T, w *world.World, v *frame.View, questions []question) []answer {
	t.Helper()
	d := gputest.Device(t)
	b, err := New(d, w)
	must(t, err)
	defer b.Close()
	s := d.Scope("probe")
	defer s.Free()
	uniforms := v.Uniforms()
	probe, view := s.Compute(shaders.Load("bodies/probe.comp")), s.Buffer("view", int(unsafe.Sizeof(uniforms)))
	in := s.Buffer("questions", len(gpu.SliceBytes(questions)))
	out := s.Readback("answers", len(questions)*int(unsafe.Sizeof(answer{})))
	must(t, s.Err())
	push := [2]int32{int32(len(questions)), int32(len(b.state.bodies))}
	gputest.Run(t, d, func(f *gpu.Frame) { b.Update(f, viewAt(0, 0)) })
	gputest.Run(t, d, func(f *gpu.Frame) {
		f.Upload(view, 0, gpu.Bytes(&uniforms))
		f.Upload(in, 0, gpu.SliceBytes(questions))
		group := b.Update(f, v)
		f.Compute(probe, gpu.Read(in), gpu.Write(out)).
			With(frame.Reads(layout.ViewBinding, view), group).Push(gpu.Bytes(&push)).Over(len(questions))
	})
	return slices.Clone(gpu.View[answer](out))
}
