package bodies

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// A moment is where everything is at one time.
type moment struct {
	live     *world.State // whose snow the bodies ride on
	known    bool
	time     float64
	bodies   []world.Body
	poses    []pose            // of each part
	segments [][]world.Segment // of each tube
}

// A pose is where a part is.
type pose struct {
	own affine // to the part's space, from an offset from its body's fixed-point centre
	box mesh.Box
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
	for _, i := range s.movers {
		vigour := 0.0
		if s.shapes[i].jointed {
			vigour = mgl64.Clamp((m.bodies[i].Travelled-s.world.Travelled(i, seconds-settling))/fullSwing, 0, 1)
		}
		s.pose(m, i, vigour)
	}
	for i, tube := range s.world.Tubes {
		if tube.Moving || !m.known {
			m.segments[i] = s.world.Segments(i, seconds, m.segments[i][:0])
		}
	}
	m.known, m.time, m.live = true, seconds, live
}

// pose places the parts of a body.
func (s *state) pose(m *moment, index int, vigour float64) {
	body, shape := &m.bodies[index], &s.shapes[index]
	centre := frame.Placed(frame.Place(body.Position))
	joints := shape.joints(affine{axes: body.Rotation.Mat4().Mat3()}, body.Travelled, vigour)
	poses := m.poses[s.bodies[index].FirstPart:]
	for i := range shape.parts {
		part := &shape.parts[i]
		var at affine
		at.compose(&joints[part.joint], &part.place)
		poses[i].own.invert(&at)
		for axis := range centre {
			at.origin[axis] += centre[axis]
		}
		poses[i].box = part.bounds(at)
	}
}

// packBody writes a body's last two poses, and appends its parts' leaves, which hold both.
func (s *state) packBody(index int, now, before *moment, leaves []leaf) []leaf {
	b := &s.bodies[index]
	b.Centre = frame.Place(now.bodies[index].Position)
	shift := frame.Placed(b.Centre).Sub(frame.Placed(frame.Place(before.bodies[index].Position)))
	b.Shift = frame.Narrow(shift)
	b.Rotation, b.RotationBefore = quaternion(now.bodies[index].Rotation), quaternion(before.bodies[index].Rotation)
	for i := b.FirstPart; i < b.FirstPart+b.Parts; i++ {
		part := &s.parts[i]
		part.Centre = b.Centre
		now.poses[i].own.putRows(part.Rows[:3], &vec{})
		before.poses[i].own.putRows(part.Rows[3:], &shift)
		leaves = append(leaves, leaf{union(now.poses[i].box, before.poses[i].box), i})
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
		Flags: flags, Label: label, HalfSize: frame.Narrow(shape.halfSize(body)),
		Albedo: frame.Narrow(body.Color), Luminance: float32(body.Luminance),
		FirstPart: int32(len(s.parts)), Parts: int32(len(shape.parts)),
	}
	for i := range shape.parts {
		s.parts = append(s.parts, shape.parts[i].pack(uint32(index<<layout.FaceBits|i)))
	}
}

func quaternion(q mgl64.Quat) mgl32.Vec4 {
	return frame.Narrow(q.V).Vec4(float32(q.W))
}
