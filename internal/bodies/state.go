package bodies

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

const (
	// mostBodies keeps a workgroup for each within what every device can dispatch along an axis.
	mostBodies = int(layout.MaxGroups)
	// mostSlots is how many bodies and segments shaders have object numbers for.
	mostSlots = int(layout.ObjectProps - layout.ObjectBodies)
)

// A state is the host's copy of what shaders read. It needs no device.
type state struct {
	world   *world.World
	bodies  []layout.Body // the world's, room for the crowd's, then the tubes' slots
	parts   []layout.Part // of the bodies that stand still, then of the rest without their poses
	tree    tree
	crowd   crowd
	puppets puppets

	shapes     []shape
	movers     []int
	stillParts int
	firstSlots []int // of each tube
	changing   []run // the bodies and slots that a frame may alter

	now, before moment
}

type run struct{ first, end int }

func newState(w *world.World) (*state, error) {
	all := w.Bodies(0, nil)
	count := len(all) + w.MemberSlots()
	for _, tube := range w.Tubes {
		count += slots(&tube)
	}
	if most := mostBodies - w.MemberSlots(); len(all) > most {
		return nil, fmt.Errorf("the scene has %d bodies; keep it to %d", len(all), most)
	}
	if count > mostSlots {
		return nil, fmt.Errorf("the scene's bodies and tubes come to %d pieces; use fewer or shorter tubes, to keep it to %d", count, mostSlots)
	}
	s := &state{world: w, bodies: make([]layout.Body, len(all)+w.MemberSlots(), count), shapes: make([]shape, len(all))}
	label, tubes := labeller(w), w.Objects()[int(layout.ObjectBodies)+len(all):]
	for _, moving := range []bool{false, true} {
		s.stillParts = len(s.parts)
		for i, body := range all {
			if body.Moving == moving {
				s.addBody(i, body, label(i, body.Class))
			}
		}
	}
	s.crowd = newCrowd(w, len(all), len(s.parts))
	for i, tube := range w.Tubes {
		s.addTube(tube, label(len(all)+i, tubes[i].Class))
	}
	s.packStill(all)
	s.findChanging()
	return s, nil
}

// labeller returns the function that packs the label of the nth of the bodies and tubes.
func labeller(w *world.World) func(n int, class string) uint32 {
	classes := w.Classes()
	return func(n int, class string) uint32 {
		return (layout.ObjectBodies+uint32(n))<<layout.ClassBits | uint32(slices.Index(classes, class))
	}
}

// findChanging joins runs that are close, since a few more bytes cost less than another upload.
// None spans the crowd's slots, which have an upload of their own.
func (s *state) findChanging() {
	const joinedGap = 64
	for i := range s.bodies {
		if s.bodies[i].Flags&layout.BodyMoves == 0 {
			continue
		}
		last := len(s.changing) - 1
		if last >= 0 && i-s.changing[last].end < joinedGap && (i < len(s.shapes) || s.changing[last].end > len(s.shapes)) {
			s.changing[last].end = i + 1
		} else {
			s.changing = append(s.changing, run{i, i + 1})
		}
	}
}

// packStill packs all that never moves, and builds its tree.
func (s *state) packStill(all []world.Body) {
	anchor := s.world.Camera.Position
	if len(all) > 0 {
		anchor = all[0].Position
	} else if len(s.world.Tubes) > 0 {
		anchor = s.world.Tubes[0].Lo
	}
	s.tree = newTree(anchor)
	for _, m := range []*moment{&s.now, &s.before} {
		*m = moment{bodies: slices.Clone(all), joints: make([]mgl32.Vec4, s.puppets.rows), hulls: make([]box, len(s.movers))}
		for _, tube := range s.world.Tubes {
			m.segments = append(m.segments, make([]world.Segment, 0, tube.Segments))
		}
		s.reach(m, 0, nil)
	}
	var still []leaf
	for i, body := range all {
		if !body.Moving {
			still = s.stand(i, still)
		}
	}
	for i, segments := range s.now.segments {
		s.packTube(i, segments, segments)
	}
	s.tree.plant(still, len(s.parts)+len(s.crowd.parts)-s.stillParts+len(s.bodies)-len(all))
}

// A request is all of a frame that the state depends on.
type request struct {
	now, before float64
	sight       sight
	state       *world.State // for the crowd
}

func requestOf(v *frame.View) request {
	return request{v.Time, v.Before.Time, sightOf(v), v.State}
}

// advance packs all that moves, and builds its trees.
func (s *state) advance(q *request) {
	if s.now.time == q.before {
		s.now, s.before = s.before, s.now
	}
	s.reach(&s.now, q.now, q.state)
	s.reach(&s.before, q.before, q.state)

	t := &s.tree
	t.nodes = t.nodes[:t.still]
	for n := range s.movers {
		s.packPuppet(n)
	}
	s.crowd.advance(q, t)
	t.set.SolidNodes = t.build()
	for i, segments := range s.now.segments {
		if s.world.Tubes[i].Moving {
			s.packTube(i, segments, s.before.segments[i])
		}
		t.leaves = s.tubeLeaves(i, segments, &q.sight, t.leaves)
		t.endBunch()
	}
	t.set.Nodes = t.build()
}
