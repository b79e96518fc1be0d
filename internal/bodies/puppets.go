package bodies

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// puppets are the scene's moving bodies. The host swings their joints, and the device places
// their parts and fits a tree to each.
type puppets struct {
	list     []layout.Puppet // as state.movers
	limbs    []layout.Limb
	branches []layout.Branch
	rows     int // of all their joints, at one moment
}

func (p *puppets) add(s *shape, b *layout.Body) {
	puppet := layout.Puppet{
		FirstPart: b.FirstPart, Parts: b.Parts,
		FirstRow: int32(p.rows), FirstLimb: int32(len(p.limbs)), FirstBranch: int32(len(p.branches)),
	}
	p.rows += 3 * s.jointsInUse()
	var t tree
	for i := range s.parts {
		part := &s.parts[i]
		limb := layout.Limb{
			HalfSize: calc.Narrow(part.half), Joint: int32(part.joint), Lower: float32(part.lower), Upper: float32(part.upper), Kind: part.kind,
		}
		part.place.putRows(limb.Rows[:])
		p.limbs, t.leaves = append(p.limbs, limb), append(t.leaves, leaf{index: int32(i)})
	}
	t.addLeaves(t.leaves)
	for n, node := range t.nodes {
		for t.nodes[n].Leaf < 0 {
			n++
		}
		p.branches = append(p.branches, layout.Branch{First: t.nodes[n].Leaf, End: t.nodes[node.Skip-1].Leaf + 1, Skip: node.Skip})
	}
	puppet.Nodes = int32(len(t.nodes))
	p.list = append(p.list, puppet)
}

// swing works out the joints of the nth mover, and a box that holds it.
func (s *state) swing(m *moment, n int, vigour float64) {
	body, shape := &m.bodies[s.movers[n]], &s.shapes[s.movers[n]]
	turn := affine{axes: body.Rotation.Mat4().Mat3()}
	joints, rows := shape.joints(turn, body.Travelled, vigour), m.joints[s.puppets.list[n].FirstRow:]
	for j := range shape.jointsInUse() {
		joints[j].putRows(rows[3*j:])
	}
	turn.origin = frame.Placed(frame.Place(body.Position))
	hull := part{kind: layout.PartBox, half: shape.halfSize(*body)}
	m.hulls[n] = boxFrom(s.tree.anchor, hull.bounds(turn))
}

// packPuppet writes the nth mover's last two poses, and grafts it into the next tree.
func (s *state) packPuppet(n int) {
	b, p := s.packBody(s.movers[n], &s.now, &s.before), &s.puppets.list[n]
	offset := frame.Placed(b.Centre).Sub(s.tree.anchor)
	p.Centre, p.Offset, p.Shift, p.FirstRowBefore = b.Centre, calc.Narrow(offset), b.Shift, p.FirstRow+int32(s.puppets.rows)
	p.Padding = float32(padding(math.Abs(offset[0]) + math.Abs(offset[1]) + math.Abs(offset[2]) + 2*float64(b.HalfSize.Len()+b.Shift.Len())))
	var both box
	both.join(&s.now.hulls[n], &s.before.hulls[n])
	s.tree.graft(both, p.Nodes, &p.FirstNode)
}

// A puppeteer is the puppets' pass.
type puppeteer struct {
	pipeline                      *gpu.Pipeline
	list, joints, limbs, branches *gpu.Buffer
}

const rowBytes = int(unsafe.Sizeof(mgl32.Vec4{}))

// newPuppeteer makes nothing for a world in which no body moves.
func newPuppeteer(s *gpu.Scope, p *puppets) puppeteer {
	if len(p.list) == 0 {
		return puppeteer{}
	}
	return puppeteer{
		pipeline: s.Compute(shaders.Load("bodies/pose.comp")),
		list:     s.Buffer("puppets", len(gpu.SliceBytes(p.list))),
		joints:   s.Buffer("puppets' joints", 2*p.rows*rowBytes),
		limbs:    s.Buffer("puppets' limbs", len(gpu.SliceBytes(p.limbs))),
		branches: s.Buffer("puppets' trees", len(gpu.SliceBytes(p.branches))),
	}
}

// posePuppets fills in their parts and nodes, once all else is uploaded.
func (b *Bodies) posePuppets(f *gpu.Frame) {
	s, p := b.state, &b.puppeteer
	if len(s.movers) == 0 {
		return
	}
	if !b.uploaded {
		f.Upload(p.limbs, 0, gpu.SliceBytes(s.puppets.limbs))
		f.Upload(p.branches, 0, gpu.SliceBytes(s.puppets.branches))
	}
	f.Upload(p.list, 0, gpu.SliceBytes(s.puppets.list))
	f.Upload(p.joints, 0, gpu.SliceBytes(s.now.joints))
	f.Upload(p.joints, s.puppets.rows*rowBytes, gpu.SliceBytes(s.before.joints))
	f.Compute(p.pipeline, gpu.Read(p.list), gpu.Read(p.joints), gpu.Read(p.limbs), gpu.Read(p.branches),
		gpu.Share(b.partBuffer), gpu.Share(b.treeBuffer)).Groups(len(s.movers))
}
