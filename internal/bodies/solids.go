package bodies

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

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
	poses    []pose            // of each part
	segments [][]world.Segment // of each tube
}

// A pose is where a part is.
type pose struct {
	rows [3]mgl32.Vec4 // of the map to the part's space, from an offset from its body's fixed-point centre
	box  box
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
	centre := frame.Placed(frame.Place(body.Position)).Sub(s.tree.anchor)
	pad := padding(math.Abs(centre[0]) + math.Abs(centre[1]) + math.Abs(centre[2]) + body.Size[0] + body.Size[1] + body.Size[2])
	joints := shape.joints(affine{axes: body.Rotation.Mat4().Mat3()}, body.Travelled, vigour)
	poses := m.poses[s.bodies[index].FirstPart:]
	var at affine
	for i := range shape.parts {
		part, to := &shape.parts[i], &poses[i]
		at.compose(&joints[part.joint], &part.place)
		at.putInverse(&to.rows)
		for axis := range centre {
			from, end := part.extent(&at, axis)
			to.box.set(axis, centre[axis]+from, centre[axis]+end, pad)
		}
	}
}

// packBody writes a body's last two poses, and appends its parts' leaves, which hold both.
func (s *state) packBody(index int, now, before *moment, leaves []leaf) []leaf {
	b := &s.bodies[index]
	b.Centre = frame.Place(now.bodies[index].Position)
	b.Shift = frame.Narrow(frame.Placed(b.Centre).Sub(frame.Placed(frame.Place(before.bodies[index].Position))))
	b.Rotation, b.RotationBefore = frame.Quaternion(now.bodies[index].Rotation), frame.Quaternion(before.bodies[index].Rotation)
	first := len(leaves)
	leaves = slices.Grow(leaves, int(b.Parts))[:first+int(b.Parts)]
	for n := range leaves[first:] {
		i, l := b.FirstPart+int32(n), &leaves[first+n]
		part, is, was := &s.parts[i], &now.poses[i], &before.poses[i]
		part.Centre, l.index = b.Centre, i
		for r := range is.rows {
			// Both maps start from this frame's centre.
			old := &was.rows[r]
			part.Rows[r], part.Rows[3+r] = is.rows[r], *old
			part.Rows[3+r][3] = old[3] + old[0]*b.Shift[0] + old[1]*b.Shift[1] + old[2]*b.Shift[2]
		}
		l.join(&is.box, &was.box)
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
