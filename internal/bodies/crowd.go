package bodies

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// A crowd is the slots of the bodies that parties' members take and give up. They follow the
// world's bodies, and their parts follow all others, so no other index ever moves.
type crowd struct {
	firstBody, firstPart int
	bodies               []layout.Body
	parts                []layout.Part // figureParts for each slot
	slots                []slot
	end                  int // past the last slot in use

	classes []string
	figures map[figureKey]*figure
}

type figureKey struct {
	shape   scene.Shape
	lantern bool
}

// A slot is what was last packed of one body of the crowd.
type slot struct {
	figure      *figure // nil if it is free
	member      world.Member
	now, before float64
	nodes       []layout.BodyNode
}

func newCrowd(w *world.World, firstBody, firstPart int) crowd {
	n := w.MemberSlots()
	return crowd{
		firstBody: firstBody, firstPart: firstPart, classes: w.Classes(), figures: map[figureKey]*figure{},
		bodies: make([]layout.Body, n), parts: make([]layout.Part, n*figureParts), slots: make([]slot, n),
	}
}

// advance poses the members for a frame and the one before it, and grafts them into the next tree.
func (c *crowd) advance(q *request, t *tree) {
	was := c.end
	if c.end = 0; q.state != nil {
		c.end = q.state.MembersEnd()
	}
	for i := range max(was, c.end) {
		var m world.Member
		taken := i < c.end
		if taken {
			m, taken = q.state.Member(i, q.now)
		}
		at := &c.slots[i]
		if !taken {
			at.figure, c.bodies[i] = nil, layout.Body{}
			continue
		}
		fresh := at.figure == nil || at.member.Object != m.Object
		if fresh {
			c.seat(i, &m)
		}
		if fresh || at.now != q.now || at.before != q.before || at.member != m {
			if fresh || at.now != q.before {
				at.member, _ = q.state.Member(i, q.before)
				at.figure.pose(&at.member, c.partsOf(i))
			}
			c.step(i, &m, t.anchor)
			at.now, at.before = q.now, q.before
		}
		t.graft(at.nodes, m.Position)
	}
}

func (c *crowd) partsOf(slot int) []layout.Part {
	return c.parts[slot*figureParts:][:c.bodies[slot].Parts]
}

// seat packs what does not change while a member holds a slot.
func (c *crowd) seat(i int, m *world.Member) {
	key, at := figureKey{m.Shape, m.Lantern != vec{}}, &c.slots[i]
	if c.figures[key] == nil {
		c.figures[key] = newFigure(m)
	}
	at.figure = c.figures[key]
	at.nodes = slices.Grow(at.nodes[:0], len(at.figure.nodes))[:len(at.figure.nodes)]
	own := dress(m)
	c.bodies[i] = layout.Body{
		Flags:    layout.BodyAlive | layout.BodyAliveBefore | layout.BodyMoves | layout.BodyJointed*frame.Flag(own.jointed),
		Label:    uint32(m.Object)<<layout.ClassBits | uint32(slices.Index(c.classes, m.Class)),
		HalfSize: frame.Narrow(at.figure.halfSize), Albedo: frame.Narrow(m.Color),
		FirstPart: int32(c.firstPart + i*figureParts), Parts: int32(len(own.parts)),
	}
	for n := range own.parts {
		c.partsOf(i)[n] = own.parts[n].pack(uint32((c.firstBody+i)<<layout.FaceBits | n))
	}
}

// step makes the pose that a slot holds the previous one, and m's the present one.
func (c *crowd) step(i int, m *world.Member, anchor vec) {
	at, b, parts := &c.slots[i], &c.bodies[i], c.partsOf(i)
	b.Centre = frame.Place(m.Position)
	centre := frame.Placed(b.Centre)
	b.Shift = frame.Narrow(centre.Sub(frame.Placed(frame.Place(at.member.Position))))
	b.Rotation, b.RotationBefore = quaternion(m.Rotation), quaternion(at.member.Rotation)
	for n := range parts {
		parts[n].Centre = b.Centre
		rows := &parts[n].Rows
		for r := range 3 {
			rows[3+r] = rows[r]
			rows[3+r][3] += rows[r][0]*b.Shift[0] + rows[r][1]*b.Shift[1] + rows[r][2]*b.Shift[2]
		}
	}
	at.member = *m
	at.figure.pose(m, parts)

	// A turn moves no point by more than its distance from the centre times twice the quaternion's change.
	turned := 2 * min(b.Rotation.Sub(b.RotationBefore).Len(), b.Rotation.Add(b.RotationBefore).Len())
	offset := frame.Narrow(centre.Sub(anchor))
	axes := mgl32.Quat{W: b.Rotation[3], V: b.Rotation.Vec3()}.Mat4().Mat3()
	at.figure.turn(at.nodes, &axes, offset, b.Shift, turned*b.HalfSize.Len()+2e-6*offset.Len(), b.FirstPart)
}
