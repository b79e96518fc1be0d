package bodies

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/assets/mesh"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// carried is the joint of a lantern's pole, which turns with its bearer and does not bob.
const carried = jointCount

// figureParts is the most that a figure has: a walker's, a pole and a hood.
const figureParts = 27 + 2

// A figure is what all members of one shape have in common. It is made for speed: its tree holds
// every pose and is only ever turned, and each part is one product away from its joint.
type figure struct {
	shape    shape
	ownRows  [][3]mgl32.Vec4   // to each part's space, from its joint's
	nodes    []layout.BodyNode // about the body's centre; they count parts and skips from 0
	halfSize vec
}

// dress models a member, with the pole that its lantern hangs from.
func dress(m *world.Member) shape {
	s := newShape(m.Body, m.Object)
	if m.Lantern == (vec{}) {
		return s
	}
	foot := vec{0.15, 0.3, 0.17} // in a walker's rucksack
	if m.Shape == scene.ShapeSled {
		foot = vec{0, 0.09, 0.62}
	}
	above := func(height float64) vec { return m.Lantern.Add(vec{1: world.LanternRadius + height}) }
	s.parts = append(s.parts,
		rod(foot, above(0.09), 0.011, 0.007, vec{0.2, 0.12, 0.05}).on(carried),
		drum(above(0.012), above(0.09), 0.06, 0.008, vec{0.04, 0.04, 0.045}).on(carried),
	)
	return s
}

func newFigure(m *world.Member) *figure {
	f := &figure{shape: dress(m)}
	parts := f.shape.parts
	f.ownRows = make([][3]mgl32.Vec4, len(parts))
	leaves := make([]leaf, len(parts))
	for i := range parts {
		var own affine
		own.invert(&parts[i].place)
		own.putRows(f.ownRows[i][:], &vec{})
		leaves[i] = leaf{nothing, int32(i)}
	}
	// No part strays further than slack from the poses that are tried, in metres.
	const phases, vigours, slack = 32, 4, 0.02
	for n := range phases * (vigours + 1) {
		joints := f.joints(shifted(vec{}), float64(n%phases)/phases*strideLength*f.shape.fit.axes.At(2, 2), float64(n/phases)/vigours)
		for i := range parts {
			b := parts[i].bounds(joints[parts[i].joint].after(parts[i].place))
			leaves[i].Box = union(leaves[i].Box, mesh.Box{Min: b.Min.Sub(vec{slack, slack, slack}), Max: b.Max.Add(vec{slack, slack, slack})})
		}
	}
	var t tree
	t.addLeaves(leaves)
	f.nodes = t.nodes
	for i := range f.halfSize {
		f.halfSize[i] = float64(max(-t.nodes[0].Low[i], t.nodes[0].High[i]))
	}
	return f
}

func (f *figure) joints(outer affine, travelled, vigour float64) (joints [jointCount + 1]affine) {
	own := f.shape.joints(outer, travelled, vigour)
	copy(joints[:], own[:])
	joints[carried] = outer
	return joints
}

// pose writes the present rows of a member's parts.
func (f *figure) pose(m *world.Member, parts []layout.Part) {
	joints := f.joints(affine{axes: m.Rotation.Mat4().Mat3()}, m.Travelled, min(m.Pace*settling/fullSwing, 1))
	var fromBody [len(joints)][3]mgl32.Vec4
	for j := range joints {
		if j == int(trunk) || j == carried || f.shape.jointed {
			var inverse affine
			inverse.invert(&joints[j])
			inverse.putRows(fromBody[j][:], &vec{})
		}
	}
	for i := range f.ownRows {
		in, rows := &fromBody[f.shape.parts[i].joint], &parts[i].Rows
		for r := range 3 {
			own, row := &f.ownRows[i][r], &rows[r]
			x, y, z := own[0], own[1], own[2]
			row[0] = x*in[0][0] + y*in[1][0] + z*in[2][0]
			row[1] = x*in[0][1] + y*in[1][1] + z*in[2][1]
			row[2] = x*in[0][2] + y*in[1][2] + z*in[2][2]
			row[3] = x*in[0][3] + y*in[1][3] + z*in[2][3] + own[3]
		}
	}
}

// turn writes the figure's tree as it stands at an offset from the anchor. Each box also holds what
// it held a shift ago, and has a margin besides.
func (f *figure) turn(nodes []layout.BodyNode, axes *mgl32.Mat3, at, shift mgl32.Vec3, margin float32, firstPart int32) {
	for axis := range 3 {
		x, y, z := axes[axis]/2, axes[3+axis]/2, axes[6+axis]/2
		wx, wy, wz := mgl32.Abs(x), mgl32.Abs(y), mgl32.Abs(z)
		low, high := at[axis]-margin-max(shift[axis], 0), at[axis]+margin-min(shift[axis], 0)
		for i := range f.nodes {
			lo, hi := &f.nodes[i].Low, &f.nodes[i].High
			middle := x*(lo[0]+hi[0]) + y*(lo[1]+hi[1]) + z*(lo[2]+hi[2])
			half := wx*(hi[0]-lo[0]) + wy*(hi[1]-lo[1]) + wz*(hi[2]-lo[2])
			nodes[i].Low[axis], nodes[i].High[axis] = low+middle-half, high+middle+half
		}
	}
	for i := range f.nodes {
		if nodes[i].Skip, nodes[i].Leaf = f.nodes[i].Skip, f.nodes[i].Leaf; nodes[i].Leaf >= 0 {
			nodes[i].Leaf += firstPart
		}
	}
}
