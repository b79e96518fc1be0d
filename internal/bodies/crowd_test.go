package bodies

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// procession returns a function that steps the state of a scene's bodies and parties to a frame.
func procession(t testing.TB, name string) (s *state, step func(n int)) {
	t.Helper()
	sc, err := scene.Load(name)
	must(t, err)
	w, err := world.New(sc, sc.Settings)
	must(t, err)
	s, err = newState(w)
	must(t, err)
	parties, err := world.NewState(w)
	must(t, err)
	return s, func(n int) {
		q := request{now: float64(n) / 60, before: float64(n-1) / 60, state: parties}
		parties.Advance(q.now, w.Camera)
		s.advance(&q)
	}
}

// The device's blend is done here on the host. render's tests hold its picture to a scene's own walker.
func TestBlendedPosesAreNearlyExactAndInsideTheirLeaves(t *testing.T) {
	look := world.Member{Body: world.Body{Shape: scene.ShapeWalker, Size: vec{0.6, 1.75, 0.45}}, Lantern: vec{0.3, 1, -0.5}}
	w := newWardrobe([]world.Member{look})
	f := w.figures[keyOf(&look)]
	if f.nodes > layout.MemberGroup || f.nodes > 2*figureParts || len(f.shape.parts) != figureParts {
		t.Fatalf("the figure has %d parts and %d nodes", len(f.shape.parts), f.nodes)
	}
	for n := range 500 {
		look.Travelled, look.Pace = 0.0371*float64(n), 0.043*float64(n%20)
		poses, phase, vigour := f.blend(&look)
		exact := f.places(look.Travelled, min(look.Pace*settling/fullSwing, 1))
		for _, node := range w.nodes {
			if node.Leaf < 0 {
				continue
			}
			var toOwn, at affine
			for r := range int32(3) {
				corner := func(i int, share float32) mgl32.Vec4 { return w.rows[poses[i]+3*node.Leaf+r].Mul(share) }
				row := corner(0, (1-phase)*(1-vigour)).Add(corner(1, phase*(1-vigour))).Add(corner(2, (1-phase)*vigour)).Add(corner(3, phase*vigour))
				toOwn.axes[r], toOwn.axes[3+r], toOwn.axes[6+r], toOwn.origin[r] = float64(row[0]), float64(row[1]), float64(row[2]), float64(row[3])
			}
			at.axes = toOwn.axes.Inv()
			at.origin = at.axes.Mul3x1(toOwn.origin).Mul(-1)
			box := f.shape.parts[node.Leaf].bounds(at)
			if off := at.origin.Sub(exact[node.Leaf].origin).Len(); !(off <= 0.01) {
				t.Fatalf("pose %d: part %d is %.4f m from where it should be", n, node.Leaf, off)
			}
			for axis := range 3 {
				if out := max(float64(node.Low[axis])-box.Min[axis], box.Max[axis]-float64(node.High[axis])); out > 0 {
					t.Fatalf("pose %d: part %d is %g m outside its leaf", n, node.Leaf, out)
				}
			}
		}
	}
}

// BenchmarkParties is a frame's work on the CPU for the state and the crowd, with 1,000 parties of which 20 have arrived.
func BenchmarkParties(b *testing.B) {
	const file = "../../tools/scenes/parties.toml"
	s, step := procession(b, file)
	n := 0
	for ; s.crowd.end < 80; n++ {
		step(n)
	}
	b.ReportAllocs()
	for b.Loop() {
		if step(n); n == 2400 {
			b.StopTimer()
			_, step = procession(b, file)
			n = 240
			step(n)
			b.StartTimer()
		}
		n++
	}
}
