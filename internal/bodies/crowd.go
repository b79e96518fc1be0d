package bodies

import (
	"math"
	"slices"
	"unsafe"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// A crowd is the slots of the bodies that parties' members take and give up. They follow the
// world's bodies, and their parts follow all others, so no other index ever moves.
type crowd struct {
	firstBody, firstPart int
	bodies               []layout.Body
	members              []layout.Member
	parts                []layout.Part // figureParts for each slot, without their poses
	slots                []slot

	end     int // past the last slot in use
	changed int // past the last slot that the last advance changed

	wardrobe wardrobe
	classes  []string
}

// A slot is what was last packed of one body of the crowd.
type slot struct {
	figure  *figure // nil if it is free
	member  world.Member
	seconds float64
	arrived bool // its parts have yet to be uploaded
}

func newCrowd(w *world.World, firstBody, firstPart int) crowd {
	n := w.MemberSlots()
	return crowd{
		firstBody: firstBody, firstPart: firstPart, classes: w.Classes(), wardrobe: newWardrobe(w.MemberLooks()),
		bodies: make([]layout.Body, n), members: make([]layout.Member, n), parts: make([]layout.Part, n*figureParts), slots: make([]slot, n),
	}
}

// advance places the members for a frame and the one before it, and grafts them into the next tree.
func (c *crowd) advance(q *request, t *tree) {
	was := c.end
	if c.end = 0; q.state != nil {
		c.end = q.state.MembersEnd()
	}
	c.changed = max(was, c.end)
	for i := range c.changed {
		var m world.Member
		taken := i < c.end
		if taken {
			m, taken = q.state.Member(i, q.now)
		}
		at := &c.slots[i]
		if !taken {
			*at, c.bodies[i], c.members[i] = slot{}, layout.Body{}, layout.Member{}
			continue
		}
		fresh := at.figure == nil || at.member.Object != m.Object
		if fresh {
			c.seat(i, &m)
		}
		if fresh || at.seconds != q.before {
			at.member, _ = q.state.Member(i, q.before)
		}
		t.graft(boxFrom(t.anchor, c.place(i, &m, &at.member, t.anchor)), c.members[i].Nodes, &c.members[i].FirstNode)
		at.member, at.seconds = m, q.now
	}
}

// seat packs what does not change while a member holds a slot.
func (c *crowd) seat(i int, m *world.Member) {
	f, own := c.wardrobe.figures[keyOf(m)], dress(m)
	c.slots[i].figure, c.slots[i].arrived = f, true
	c.members[i] = layout.Member{FigureNodes: int32(f.firstNode), Nodes: int32(f.nodes)}
	b := &c.bodies[i]
	*b = layout.Body{
		Flags:  layout.BodyAlive | layout.BodyAliveBefore | layout.BodyMoves | layout.BodyJointed*frame.Flag(own.jointed),
		Label:  uint32(m.Object)<<layout.ClassBits | uint32(slices.Index(c.classes, m.Class)),
		Albedo: calc.Narrow(m.Color), FirstPart: int32(c.firstPart + i*figureParts), Parts: int32(len(own.parts)),
		HalfSize: f.halfSize,
	}
	for n := range own.parts {
		c.parts[i*figureParts+n] = own.parts[n].pack(uint32((c.firstBody+i)<<layout.FaceBits | n))
	}
}

// place packs a member's last two poses, and returns a box that holds both.
func (c *crowd) place(i int, now, before *world.Member, anchor vec) (box mesh.Box) {
	f, b, m := c.slots[i].figure, &c.bodies[i], &c.members[i]
	b.Centre = frame.Place(now.Position)
	centre := frame.Placed(b.Centre)
	shift := centre.Sub(frame.Placed(frame.Place(before.Position)))
	b.Shift, b.Rotation, b.RotationBefore = calc.Narrow(shift), frame.Quaternion(now.Rotation), frame.Quaternion(before.Rotation)
	m.Poses[0], m.Shares[0], m.Shares[1] = f.blend(now)
	m.Poses[1], m.Shares[2], m.Shares[3] = f.blend(before)

	// A turn moves no point by more than its distance from the centre times twice the quaternion's change.
	turned := 2 * math.Sqrt(max(2-2*math.Abs(now.Rotation.Dot(before.Rotation)), 0))
	offset := centre.Sub(anchor)
	margin := turned*math.Sqrt(float64(b.HalfSize.LenSqr())) + 2e-6*math.Sqrt(offset.LenSqr())
	m.Offset, m.Margin = calc.Narrow(offset), float32(margin)

	// An upright cylinder holds it at any heading, and grows with the sine of its tilt.
	x, y, z, q := float64(b.HalfSize[0]), float64(b.HalfSize[1]), float64(b.HalfSize[2]), &now.Rotation.V
	radius, tilt := math.Sqrt(x*x+z*z), 2*math.Sqrt(q[0]*q[0]+q[2]*q[2])
	for axis, reach := range (vec{radius + y*tilt, y + radius*tilt, radius + y*tilt}) {
		box.Min[axis] = centre[axis] - reach - margin - max(shift[axis], 0)
		box.Max[axis] = centre[axis] + reach + margin - min(shift[axis], 0)
	}
	return box
}

// A poser is the crowd's pass.
type poser struct {
	pipeline             *gpu.Pipeline
	members, rows, nodes *gpu.Buffer
	firstBody            int32
	stocked              bool // the device has the wardrobe
}

// newPoser makes nothing for a world without parties.
func newPoser(s *gpu.Scope, c *crowd) poser {
	if len(c.slots) == 0 {
		return poser{}
	}
	return poser{
		pipeline:  s.Compute(shaders.Load("bodies/crowd.comp")),
		members:   s.Buffer("members", len(c.members)*int(unsafe.Sizeof(layout.Member{}))),
		rows:      s.Buffer("figures' poses", len(c.wardrobe.rows)*rowBytes),
		nodes:     s.Buffer("figures' trees", len(c.wardrobe.nodes)*nodeBytes),
		firstBody: int32(c.firstBody),
	}
}

// poseCrowd fills in the members' parts and nodes, once all else is uploaded.
func (b *Bodies) poseCrowd(f *gpu.Frame) {
	c, p := &b.state.crowd, &b.poser
	if len(c.slots) > 0 && !p.stocked {
		f.Upload(p.rows, 0, gpu.SliceBytes(c.wardrobe.rows))
		upload(f, p.nodes, 0, c.wardrobe.nodes)
		p.stocked = true
	}
	upload(f, b.bodyBuffer, c.firstBody*bodyBytes, c.bodies[:c.changed])
	if c.end == 0 {
		return
	}
	for i := range c.end {
		if c.slots[i].arrived {
			c.slots[i].arrived = false
			upload(f, b.partBuffer, int(c.bodies[i].FirstPart)*partBytes, c.parts[i*figureParts:][:figureParts])
		}
	}
	f.Upload(p.members, 0, gpu.SliceBytes(c.members[:c.end]))
	f.Compute(p.pipeline, gpu.Read(p.members), gpu.Read(p.rows), gpu.Read(p.nodes), gpu.Read(b.bodyBuffer), gpu.Share(b.partBuffer), gpu.Share(b.treeBuffer)).
		Push(gpu.Bytes(&p.firstBody)).Groups(c.end, 1, 1)
}
