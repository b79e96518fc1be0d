package bodies

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

const tubes = `
[[tube]]
points = [[-3.0, 3.0, -5.0], [3.0, 3.0, -5.0], [3.0, 2.0, -9.0]]
sag = 0.5
sway = 0.2
colors = [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]
[[tube]]
points = [[-3.0, 1.0, -5.0], [3.0, 1.0, -5.0]]
[[tube]]
route = "lane"
length = 3.0
`

func stateOf(t testing.TB, things string) *state {
	t.Helper()
	s, err := newState(newWorld(t, things))
	must(t, err)
	return s
}

func (s *state) show(now, before float64) {
	q := requestOf(viewAt(now, before))
	s.advance(&q)
}

func TestShapesFillTheirSize(t *testing.T) {
	s := stateOf(t, menagerie())
	for i, body := range s.world.Bodies(0, nil) {
		shape, all := &s.shapes[i], nothing
		if len(shape.parts) > 1<<layout.FaceBits {
			t.Errorf("a %s has %d parts, more than a visibility word can name", body.Shape, len(shape.parts))
		}
		for _, part := range shape.parts {
			all = all.Union(part.bounds(shape.fit.after(part.place)))
		}
		if half := body.Size.Mul(0.5); all.Max.Sub(half).Len() > 1e-9 || all.Min.Add(half).Len() > 1e-9 {
			t.Errorf("a %s of size %v spans %v", body.Shape, body.Size, all)
		}
		// At its default size, a ball must still look round.
		if scale := shape.fit.axes.Diag(); i%3 == 0 && scale.Sub(vec{1, 1, 1}).Len() > 0.05 {
			t.Errorf("the default size stretches a %s by %v", body.Shape, scale)
		}
	}
}

func TestAWalkerKeepsAFootOnTheGroundAndStaysInItsBox(t *testing.T) {
	body := world.Body{Shape: scene.ShapeWalker, Size: vec{0.6, 1.75, 0.45}, Moving: true}
	s := newShape(body, 0)
	half, longest := s.halfSize(body), 0.0
	for travelled := 0.0; travelled < 1.5; travelled += 0.01 {
		for _, vigour := range []float64{0, 0.3, 1} {
			joints, all := s.joints(shifted(vec{}), travelled, vigour), nothing
			for _, part := range s.parts {
				all = all.Union(part.bounds(joints[part.joint].after(part.place)))
			}
			if gap := all.Min.Y() + body.Size.Y()/2; math.Abs(gap) > 0.005 {
				t.Fatalf("after %.2f m its lower boot is %g m off the ground", travelled, gap)
			}
			for axis := range half {
				if max(all.Max[axis], -all.Min[axis]) > half[axis]+1e-9 {
					t.Fatalf("after %.2f m it spans %v, outside %v", travelled, all, half)
				}
			}
			longest = max(longest, all.Max.Z()-all.Min.Z())
		}
	}
	if longest < 0.8 {
		t.Errorf("its longest stride spans %g m", longest)
	}
}

func TestAWalkerStandsOnceItHasStopped(t *testing.T) {
	s := stateOf(t, lane+"[[body]]\nshape = \"walker\"\nroute = \"lane\"\n")
	depth := func(seconds float64) float64 {
		s.show(seconds, seconds)
		all := nothing
		for _, part := range s.shapes[0].parts {
			var joint affine
			for r, row := range s.now.joints[3*int(part.joint):][:3] {
				joint.axes[r], joint.axes[3+r], joint.axes[6+r], joint.origin[r] = float64(row[0]), float64(row[1]), float64(row[2]), float64(row[3])
			}
			all = all.Union(part.bounds(joint.after(part.place)))
		}
		return all.Max.Sub(all.Min).Len()
	}
	if standing, stopped := depth(0), depth(100); math.Abs(stopped-standing) > 0.03 {
		t.Errorf("its box is %g m across before it starts, and %g m after it stops", standing, stopped)
	}
}

func TestOneWorkgroupCanPoseAnyShape(t *testing.T) {
	for _, shape := range shapeNames {
		if p := stateOf(t, lane+"[[body]]\nroute = 'lane'\nshape = '"+shape+"'\n").puppets.list[0]; p.Nodes > layout.MemberGroup || p.Nodes > 2*p.Parts {
			t.Errorf("a %s has %d parts and %d nodes", shape, p.Parts, p.Nodes)
		}
	}
}

func TestASlotFollowsItsSegment(t *testing.T) {
	const trail, step = 2, 0.1
	s := stateOf(t, lane+tubes)
	slotsOf, births, deaths := map[uint32]int{}, 0, 0
	for now := step; now < 9; now += step {
		s.show(now, now-step)
		live := [2]map[uint32]world.Segment{{}, {}}
		for i, seconds := range []float64{now, now - step} {
			for _, segment := range s.world.Segments(trail, seconds, nil) {
				live[i][uint32(segment.Serial)] = segment
			}
		}
		for index := s.firstSlots[trail]; index < len(s.bodies); index++ {
			slot := s.bodies[index]
			alive, was := slot.Flags&layout.BodyAlive != 0, slot.Flags&layout.BodyAliveBefore != 0
			if !alive && !was {
				continue
			}
			if first, seen := slotsOf[slot.Serial]; seen && first != index {
				t.Fatalf("segment %d moves from slot %d to %d", slot.Serial, first, index)
			}
			slotsOf[slot.Serial] = index
			births, deaths = births+int(frame.Flag(!was)), deaths+int(frame.Flag(!alive))
			centre := frame.Placed(slot.Centre)
			ends := [2]vec{centre.Add(calc.Widen(slot.Reach)), centre.Sub(calc.Widen(slot.Shift)).Add(calc.Widen(slot.ReachBefore))}
			for i, lives := range []bool{alive, was} {
				segment, ok := live[i][slot.Serial]
				if ok != lives || ok && ends[i].Sub(segment.B).Len() > 1e-3 {
					t.Fatalf("at %.1f s slot %+v does not hold %+v", now, slot, segment)
				}
				delete(live[i], slot.Serial)
			}
		}
		if len(live[0])+len(live[1]) > 0 {
			t.Fatalf("at %.1f s no slot holds %v", now, live)
		}
	}
	if wraps := slots(&s.world.Tubes[trail]); births < 2*wraps || deaths < wraps {
		t.Errorf("only %d segments came and %d went, in %d slots", births, deaths, wraps)
	}
}

func TestEmittersStayInTheirBoxes(t *testing.T) {
	s := stateOf(t, lane+tubes+"[[body]]\nshape = \"sphere\"\nsize = 2.0\nluminance = 10.0\n[[body]]\nshape = \"sled\"\n")
	listed := map[int]frame.Emitter{}
	for _, e := range s.emitters() {
		listed[e.Index] = e
	}
	if _, dark := listed[1]; dark || math.Abs(listed[0].Intensity.X()-10*math.Pi) > 1e-9 {
		t.Errorf("a sphere of radius 1 m and 10 cd/m² has %v cd; the dark sled is listed: %t", listed[0].Intensity, dark)
	}
	for now := 0.0; now < 15; now += 0.13 {
		s.show(now, now)
		for index, slot := range s.bodies[len(s.shapes):] {
			if slot.Flags&layout.BodyAlive == 0 {
				continue
			}
			e, ok := listed[len(s.shapes)+index]
			for axis, x := range frame.Placed(slot.Centre) {
				if reach := float64(slot.HalfSize[axis]) - 1e-3; !ok || !e.Bounded || x-reach < e.Min[axis] || x+reach > e.Max[axis] {
					t.Fatalf("at %.2f s slot %+v is outside %+v", now, slot, e)
				}
			}
		}
	}
}

func TestAFrameDependsOnNoEarlierOne(t *testing.T) {
	fresh, used := stateOf(t, menagerie()+tubes), stateOf(t, menagerie()+tubes)
	for _, now := range []float64{9, 3, 4.9} {
		used.show(now, now-0.1)
	}
	fresh.show(5, 4.9)
	used.show(5, 4.9)
	if !reflect.DeepEqual(fresh.bodies, used.bodies) || !reflect.DeepEqual(fresh.puppets, used.puppets) ||
		!reflect.DeepEqual(fresh.now.joints, used.now.joints) || !reflect.DeepEqual(fresh.before.joints, used.before.joints) || !reflect.DeepEqual(fresh.tree.nodes, used.tree.nodes) {
		t.Error("earlier frames leave a trace")
	}
}

// throng has walkers along one lane, and tubes of 16 segments that sway.
func throng(walkers, tubes int) string {
	var text strings.Builder
	text.WriteString("[[route]]\nname = \"long\"\npoints = [[0.0, 0.0], [0.0, -95.0]]\n")
	for i := range walkers {
		fmt.Fprintf(&text, "[[body]]\nshape = \"walker\"\nroute = \"long\"\nstart = %d.0\noffset = %d.0\n", i%40*2, i/40)
	}
	for i := range tubes {
		fmt.Fprintf(&text, "[[tube]]\npoints = [[-6.0, 4.0, -%d.0], [0.0, 4.0, -%[1]d.5], [6.0, 4.0, -%[1]d.0]]\nsag = 0.4\nsway = 0.1\n", i+2)
	}
	return text.String()
}

func TestAFrameAllocatesNothing(t *testing.T) {
	s := stateOf(t, throng(50, 10)+lane+tubes)
	room, q := cap(s.tree.nodes), requestOf(viewAt(9, 9))
	if n := testing.AllocsPerRun(20, func() {
		q.before, q.now = q.now, q.now+0.1
		s.advance(&q)
	}); n > 0 || cap(s.tree.nodes) != room {
		t.Errorf("a frame makes %g allocations, and its %d nodes have room for %d", n, len(s.tree.nodes), room)
	}
}

func BenchmarkAdvance(b *testing.B) {
	for _, size := range [][2]int{{30, 32}, {1000, 0}, {0, 625}} {
		b.Run(fmt.Sprintf("%d walkers, %d segments", size[0], 16*size[1]), func(b *testing.B) {
			s, q := stateOf(b, throng(size[0], size[1])), requestOf(viewAt(0, 0))
			for b.Loop() {
				q.before, q.now = q.now, math.Mod(q.now+1.0/60, 10)
				s.advance(&q)
			}
		})
	}
}

func BenchmarkVillage(b *testing.B) {
	_, step := procession(b, "village")
	for n := 0; b.Loop(); n++ {
		step(n % 600)
	}
}
