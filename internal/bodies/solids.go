package bodies

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// A moment is where everything is at one time.
type moment struct {
	live     *world.State // whose snow the bodies ride on
	known    bool
	time     float64
	bodies   []world.Body
	joints   []mgl32.Vec4      // the rows of the movers'
	hulls    []box             // of each mover
	segments [][]world.Segment // of each tube
}

// A walker's limbs swing fully once it has gone fullSwing metres in the last
// settling seconds, so it eases into its stride and stands when it stops.
const (
	settling  = 0.4
	fullSwing = 0.25
)

// reach makes m the moment at a time. Without a state, bodies ride on the world's own snow.
func (s *state) reach(m *moment, seconds float64, live *world.State) {
	if m.known && m.time == seconds && m.live == live {
		return
	}
	if len(s.movers) > 0 && live != nil {
		m.bodies = live.Bodies(seconds, m.bodies)
	} else if len(s.movers) > 0 {
		m.bodies = s.world.Bodies(seconds, m.bodies)
	}
	for n, i := range s.movers {
		vigour := 0.0
		if s.shapes[i].jointed {
			vigour = mgl64.Clamp((m.bodies[i].Travelled-s.world.Travelled(i, seconds-settling))/fullSwing, 0, 1)
		}
		s.swing(m, n, vigour)
	}
	for i, tube := range s.world.Tubes {
		if tube.Moving || !m.known {
			m.segments[i] = s.world.Segments(i, seconds, m.segments[i][:0])
		}
	}
	m.known, m.time, m.live = true, seconds, live
}

// packBody writes a body's last two places.
func (s *state) packBody(index int, now, before *moment) *layout.Body {
	b := &s.bodies[index]
	b.Centre = frame.Place(now.bodies[index].Position)
	b.Shift = calc.Narrow(frame.Placed(b.Centre).Sub(frame.Placed(frame.Place(before.bodies[index].Position))))
	b.Rotation, b.RotationBefore = frame.Quaternion(now.bodies[index].Rotation), frame.Quaternion(before.bodies[index].Rotation)
	return b
}

// stand packs a body that never moves, and appends its parts' leaves.
func (s *state) stand(index int, leaves []leaf) []leaf {
	b, shape := s.packBody(index, &s.now, &s.now), &s.shapes[index]
	joints := shape.joints(affine{axes: s.now.bodies[index].Rotation.Mat4().Mat3()}, 0, 0)
	for n := range shape.parts {
		part, i := &shape.parts[n], b.FirstPart+int32(n)
		at, packed := joints[part.joint].after(part.place), &s.parts[i]
		packed.Centre = b.Centre
		at.putInverse((*[3]mgl32.Vec4)(packed.Rows[:3]))
		copy(packed.Rows[3:], packed.Rows[:3])
		at.origin = at.origin.Add(frame.Placed(b.Centre))
		leaves = append(leaves, leaf{boxFrom(s.tree.anchor, part.bounds(at)), i})
	}
	return leaves
}

// addBody packs what never changes of a body and its parts.
func (s *state) addBody(index int, body world.Body, label uint32) {
	shape := newShape(body, index)
	s.shapes[index] = shape
	flags := layout.BodyAlive | layout.BodyAliveBefore
	if body.Moving {
		flags |= layout.BodyMoves | layout.BodyJointed*frame.Flag(shape.jointed)
		s.movers = append(s.movers, index)
	}
	s.bodies[index] = layout.Body{
		Flags: flags, Label: label, HalfSize: calc.Narrow(shape.halfSize(body)),
		Albedo: calc.Narrow(body.Color), Luminance: float32(body.Luminance),
		FirstPart: int32(len(s.parts)), Parts: int32(len(shape.parts)),
	}
	for i := range shape.parts {
		s.parts = append(s.parts, shape.parts[i].pack(uint32(index<<layout.FaceBits|i)))
	}
	if body.Moving {
		s.puppets.add(&shape, &s.bodies[index])
	}
}
