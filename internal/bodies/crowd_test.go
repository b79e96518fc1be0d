package bodies

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
)

// procession returns a function that steps the state of a scene's bodies and parties to a frame.
func procession(t testing.TB, sc *scene.Scene, err error) (s *state, step func(n int)) {
	t.Helper()
	var w *world.World
	var parties *world.State
	if err == nil {
		w, err = world.New(sc, sc.Settings)
	}
	if err == nil {
		s, err = newState(w)
	}
	if err == nil {
		parties, err = world.NewState(w)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s, func(n int) {
		q := request{now: float64(n) / 60, before: float64(n-1) / 60, state: parties}
		parties.Advance(q.now, w.Camera)
		s.advance(&q)
	}
}

func TestAMembersTreeHoldsItsPartsOnBothFrames(t *testing.T) {
	sc, err := scene.Parse("s.toml", []byte(`
		route = [{ name = "hairpin", points = [[0, 0], [5, 0], [2, 1]], speed = 3 }]
		party = [{ route = "hairpin", members = ["walker", "sled"], lanterns = 2 }]`))
	s, step := procession(t, sc, err)
	for n := range 150 {
		step(n)
		leaves := 0
		for _, node := range s.tree.nodes {
			if node.Leaf < 0 {
				continue
			}
			leaves++
			packed, slot := &s.crowd.parts[node.Leaf], int(node.Leaf)/figureParts
			own := &s.crowd.slots[slot].figure.shape.parts[int(node.Leaf)%figureParts]
			for _, rows := range [][]mgl32.Vec4{packed.Rows[:3], packed.Rows[3:]} {
				var toOwn, at affine
				for r, row := range rows {
					toOwn.axes[r], toOwn.axes[3+r], toOwn.axes[6+r], toOwn.origin[r] = float64(row[0]), float64(row[1]), float64(row[2]), float64(row[3])
				}
				at.invert(&toOwn)
				at.origin = at.origin.Add(frame.Placed(packed.Centre)).Sub(s.tree.anchor)
				box := own.bounds(at)
				for axis := range 3 {
					if out := math.Max(float64(node.Low[axis])-box.Min[axis], box.Max[axis]-float64(node.High[axis])); out > 0 {
						t.Fatalf("frame %d: part %d is %g m outside its leaf", n, node.Leaf, out)
					}
				}
			}
		}
		if leaves != 27+24+2*2 {
			t.Fatalf("frame %d: the tree has %d parts", n, leaves)
		}
	}
}

// BenchmarkParties is a frame's tick, poses and tree, with 1,000 parties of which 20 have arrived.
func BenchmarkParties(b *testing.B) {
	sc, err := scene.Load("../../tools/scenes/parties.toml")
	s, step := procession(b, sc, err)
	n := 0
	for ; s.crowd.end < 80; n++ {
		step(n)
	}
	b.ReportAllocs()
	for b.Loop() {
		if step(n); n == 2400 {
			b.StopTimer()
			s, step = procession(b, sc, err)
			n = 240
			step(n)
			b.StartTimer()
		}
		n++
	}
}
