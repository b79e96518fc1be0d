package assembly

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
)

const (
	widestCrown = 12  // m of radius
	narrowest   = 0.7 // m across a roof that keeps the snow off the ground
)

// masses finds what shapes the snow on the ground: trees, posts, and all that is under a roof.
func (b *builder) masses() (masses []mesh.Mass) {
	const cell, mostSamples = 0.1, 1 << 20
	var rest []piece
	var crowns []mesh.Mass
	isTree, bounds := map[*shape]bool{}, map[*shape]mesh.Box{}
	for _, p := range b.pieces {
		if _, known := isTree[p.shape]; !known {
			bounds[p.shape] = p.shape.Bounds(mgl64.Ident4())
			isTree[p.shape] = b.looksLikeTree(p)
		}
		if !isTree[p.shape] {
			rest = append(rest, p)
			continue
		}
		// The box of a turned box would be too wide.
		box := bounds[p.shape].Transformed(p.transform)
		scale, own := math.Cbrt(math.Abs(p.transform.Det())), bounds[p.shape].Max.Sub(bounds[p.shape].Min)
		radius := min(box.Max[0]-box.Min[0], box.Max[2]-box.Min[2], scale*max(own[0], own[2])) / 2
		crowns = append(crowns, mesh.Mass{
			Form: mesh.Crown, Centre: mgl64.Vec2{box.Min[0] + box.Max[0], box.Min[2] + box.Max[2]}.Mul(0.5),
			Half: mgl64.Vec2{radius, radius}, Height: box.Max[1],
		})
	}
	h := newHeights(b.Extent, cell, mostSamples)
	b.drawAll(h, rest)
	for _, p := range h.plots(b.lowest()) {
		masses = append(masses, p.masses()...)
	}
	return append(masses, crowns...)
}

// looksLikeTree reports whether a mesh is mostly leaves, or is repeated and has a tree's outline.
func (b *builder) looksLikeTree(p piece) bool {
	const leafy, fewest, lowest, samples = 0.4, 3, 1, 400
	box := p.shape.Bounds(p.transform)
	size := box.Max.Sub(box.Min)
	if size[1] < lowest || max(size[0], size[2]) > 2*widestCrown || min(size[0], size[2]) < max(size[0], size[2])/2 {
		return false
	}
	var leaves, all float32
	for _, t := range p.shape.Triangles {
		corners := cornersOf(p.shape.Mesh, t)
		if all += areaOf(&corners); b.holed(t.Material) {
			leaves += areaOf(&corners)
		}
	}
	if leaves > leafy*all || p.shape.uses < fewest {
		return leaves > leafy*all
	}
	h := newHeights(box, 0, samples)
	b.drawAll(h, []piece{p})
	plots := h.plots(box.Min[1])
	return len(plots) == 1 && plots[0].isCrown(box.Min[1])
}

// A plot is samples that lie together under something.
type plot struct {
	*heights
	members []int32
	label   []int32 // for each sample, one more than the number of its plot
	number  int32
	turn    float64    // of the smallest rectangle around it, in radians
	lo, hi  mgl64.Vec2 // of that, in its own axes
}

func (h *heights) plots(lowest float64) (plots []*plot) {
	label := make([]int32, len(h.samples))
	free := func(i int) bool { return label[i] == 0 && float64(h.samples[i].top) > lowest }
	for first := range h.samples {
		if !free(first) {
			continue
		}
		p := &plot{heights: h, members: []int32{int32(first)}, label: label, number: int32(len(plots) + 1)}
		label[first] = p.number
		for at := 0; at < len(p.members); at++ {
			for d := range directions {
				if i := int(p.members[at]) + h.stride(d); free(i) {
					label[i], p.members = p.number, append(p.members, int32(i))
				}
			}
		}
		p.align()
		plots = append(plots, p)
	}
	return plots
}

// align finds the smallest rectangle around the plot, to half a degree.
func (p *plot) align() {
	var border []mgl64.Vec2
	for _, i := range p.members {
		for d := range directions {
			if p.label[int(i)+p.stride(d)] != p.number {
				border = append(border, p.place(int(i)))
				break
			}
		}
	}
	least, steps := math.Inf(1), min(len(border), 180)
	for step := range steps {
		turn := math.Pi / 2 * float64(step) / float64(steps)
		back := mgl64.Rotate2D(-turn)
		lo, hi := back.Mul2x1(border[0]), back.Mul2x1(border[0])
		for _, point := range border {
			q := back.Mul2x1(point)
			lo, hi = mgl64.Vec2{min(lo[0], q[0]), min(lo[1], q[1])}, mgl64.Vec2{max(hi[0], q[0]), max(hi[1], q[1])}
		}
		half := mgl64.Vec2{p.cell / 2, p.cell / 2}
		if lo, hi = lo.Sub(half), hi.Add(half); (hi[0]-lo[0])*(hi[1]-lo[1]) < least {
			least, p.turn, p.lo, p.hi = (hi[0]-lo[0])*(hi[1]-lo[1]), turn, lo, hi
		}
	}
}

// profile returns the plot's mean and greatest height, and the share of it that is off the ground.
func (p *plot) profile(ground float64) (mean, most, raised float64) {
	for _, i := range p.members {
		top := float64(p.samples[i].top) - ground
		mean, most = mean+top/float64(len(p.members)), max(most, top)
	}
	for _, i := range p.members {
		if float64(p.samples[i].bottom)-ground > 0.04*most {
			raised += 1 / float64(len(p.members))
		}
	}
	return mean, most, raised
}

// isCrown reports whether the plot is round, tall and domed or pointed, and stands on little.
func (p *plot) isCrown(ground float64) bool {
	size := p.hi.Sub(p.lo)
	mean, most, raised := p.profile(ground)
	filled, wide := float64(len(p.members))*p.cell*p.cell/(size[0]*size[1]), max(size[0], size[1])
	return filled < 0.88 && filled > 0.5 && min(size[0], size[1]) > 0.7*wide && wide < 2*widestCrown &&
		most > wide && mean < 0.9*most && raised > 0.7
}

func (p *plot) masses() []mesh.Mass {
	mean, most, _ := p.profile(0)
	size := p.hi.Sub(p.lo)
	whole := mesh.Mass{Centre: mgl64.Rotate2D(p.turn).Mul2x1(p.lo.Add(p.hi).Mul(0.5)), Half: size.Mul(0.5), Height: most, Turn: p.turn}
	switch wide := max(size[0], size[1]); {
	case wide > narrowest && p.isCrown(0):
		whole.Form = mesh.Crown
	case wide < 3*narrowest:
		whole.Form = mesh.Round
	case min(size[0], size[1]) < narrowest:
		if whole.Form = mesh.Slatted; size[1] > size[0] {
			whole.Half, whole.Turn = mgl64.Vec2{whole.Half[1], whole.Half[0]}, whole.Turn+math.Pi/2
		}
	default:
		return p.roofs(mgl64.Clamp(0.7*mean, 1, 3))
	}
	return []mesh.Mass{whole}
}
