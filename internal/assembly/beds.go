package assembly

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
)

// The shape of a slab of snow under its full load.
const (
	slabDepth = 0.42 // m
	rounding  = 0.4  // m from its rim to its flat top
	shoulder  = 0.5  // the share of its depth that it has at the rim
	tallest   = 1.7  // depth over half the width, as on a rail
	// It thins out between two slopes, given as tangents: 52° and 65°.
	holds, slides = 1.28, 2.15
)

const none = -1

// A bed is a sample that bears snow.
type bed struct {
	sample  int32
	next    [4]int32 // the beds that it runs on into, by direction
	rims    [4]int32 // where it does not, the point of the rim
	height  float64
	soft    float64    // the height, with tiles and planks smoothed away
	slope   mgl64.Vec2 // of that
	nearest int32      // point of the rim
	width   float64    // how far from the rim its slab gets nearby, in metres
	depth   float64    // of the slab's flat top
}

// A rim is a point on the outline of a slab.
type rim struct {
	at            mgl64.Vec2
	bed           int32
	before, after int32 // along the outline, with the slab on the left
}

// A bedding is the beds of a model, joined into slabs.
type bedding struct {
	*heights
	beds  []bed
	index []int32 // of each sample's bed
	rims  []rim
}

// newBedding changes which of the samples bear snow.
func newBedding(top *heights) *bedding {
	const thinnest = 0.08 // m, of a slab on a steep slope; less would lie in shreds
	b := &bedding{heights: top}
	b.link()
	b.shed(func(here *bed) bool { return here.slope.Len() >= slides })
	b.outline()
	b.measure()
	if b.shed(func(here *bed) bool { return here.slope.Len() > holds && here.depth < thinnest }) {
		b.outline()
		b.measure()
	}
	return b
}

// shed takes away some beds, and reports whether there were any.
func (b *bedding) shed(falls func(*bed) bool) (some bool) {
	for i := range b.beds {
		if falls(&b.beds[i]) {
			b.samples[b.beds[i].sample].bears, some = false, true
		}
	}
	if some {
		b.link()
	}
	return some
}

// step is the greatest difference in height that a slab runs on over, from one sample to the next.
func (h *heights) step() float32 { return float32(max(0.22, steepestBed*h.cell)) }

// bridge closes the gaps between planks, and the fronts of tiles.
func (h *heights) bridge() {
	out := append([]sample(nil), h.samples...)
	for i := h.columns; i < len(out)-h.columns; i++ {
		for _, stride := range [2]int{1, h.columns} {
			a, b, s := &h.samples[i-stride], &h.samples[i+stride], &out[i]
			if !a.bears || !b.bears || max(a.top-b.top, b.top-a.top) > h.step() {
				continue
			}
			const widestGap = 0.2 // m
			if mean := (a.top + b.top) / 2; h.cell < widestGap && s.top < mean+h.step()/2 && (!s.bears || s.top < mean-h.step()) {
				s.top, s.bears = max(s.top, mean), true
			}
		}
	}
	h.samples = out
}

// link makes the beds, joins neighbours and finds their slopes.
func (b *bedding) link() {
	b.beds, b.index = b.beds[:0], make([]int32, len(b.samples))
	b.rims = b.rims[:0]
	for i, s := range b.samples {
		if b.index[i] = none; s.bears {
			b.index[i] = int32(len(b.beds))
			b.beds = append(b.beds, bed{sample: int32(i), height: float64(s.top), soft: float64(s.top), nearest: none})
		}
	}
	for i := range b.beds {
		here := &b.beds[i]
		for d := range directions {
			other := b.index[int(here.sample)+b.stride(d)]
			if here.next[d] = other; other != none && math.Abs(b.beds[other].height-here.height) > float64(b.step()) {
				here.next[d] = none
			}
		}
	}
	b.soften()
}

func (b *bedding) soften() {
	const reach = 0.22 // m
	before := make([]float64, len(b.beds))
	for pass := range 2 * int(math.Round(reach*reach/(b.cell*b.cell))) {
		for i := range b.beds {
			before[i] = b.beds[i].soft
		}
		// Only between two neighbours, so that a plane stays a plane up to its edge.
		for i := range b.beds {
			if one, other := b.beds[i].next[pass%2], b.beds[i].next[pass%2+2]; one != none && other != none {
				b.beds[i].soft = (before[one] + before[i] + before[other]) / 3
			}
		}
	}
	for i := range b.beds {
		here := &b.beds[i]
		for axis, d := range [2]int{1, 0} {
			rise, cells := 0.0, 0.0
			if ahead := here.next[d]; ahead != none {
				rise, cells = b.beds[ahead].soft-here.soft, 1
			}
			if behind := here.next[d+2]; behind != none {
				rise, cells = rise+here.soft-b.beds[behind].soft, cells+1
			}
			here.slope[axis] = rise / (max(cells, 1) * b.cell)
		}
	}
}

// outline puts the rim where the triangles end, between the samples, and joins its points.
func (b *bedding) outline() {
	for i := range b.beds {
		here := &b.beds[i]
		for d, direction := range directions {
			if here.next[d] != none {
				continue
			}
			s, other := &b.samples[here.sample], &b.samples[int(here.sample)+b.stride(d)]
			share := float64(s.reach[d]) / 255
			if other.top > s.top {
				share = 1 - float64(other.reach[(d+2)%4])/255
			}
			way := mgl64.Vec2{float64(direction[0]), float64(direction[1])}.Mul(b.cell * mgl64.Clamp(share, 0.1, 0.95))
			here.rims[d], b.rims = int32(len(b.rims)), append(b.rims, rim{at: b.place(int(here.sample)).Add(way), bed: int32(i)})
		}
	}
	b.eachPatch(func(_ []int32, first, last int32) {
		if first != none {
			b.rims[last].after, b.rims[first].before = first, last
		}
	})
	// Small triangles leave it ragged.
	for range 2 {
		before := append([]rim(nil), b.rims...)
		for i, r := range before {
			b.rims[i].at = r.at.Mul(0.5).Add(before[r.before].at.Add(before[r.after].at).Mul(0.25))
		}
	}
}

// eachPatch visits each run of joined beds around each cell, counter-clockwise. The rim comes
// before the first and after the last, unless all four are joined.
func (b *bedding) eachPatch(visit func(beds []int32, first, last int32)) {
	var run [4]int32
	for i := range b.beds {
		// A bed is the corner of four cells, each of which it leaves in one direction.
		for d := range directions {
			behind := (d + 1) % 4
			count, at := 0, int32(i)
			if d > 0 && b.beds[i].next[behind] != none {
				continue
			}
			for ; count < 4 && at != none; count++ {
				run[count], at = at, b.beds[at].next[(d+count)%4]
			}
			if b.beds[i].next[behind] == none {
				visit(run[:count], b.beds[i].rims[behind], b.beds[run[count-1]].rims[(d+count-1)%4])
			} else if at != none {
				visit(run[:], none, none)
			}
		}
	}
}

// inside is how far a bed is from the rim, up to the width of the rounding.
func (b *bedding) inside(here *bed, rim int32) float64 {
	if rim == none {
		return rounding
	}
	return min(b.rims[rim].at.Sub(b.place(int(here.sample))).Len(), rounding)
}

// measure gives each bed its distance from the rim, and the width and depth of its slab.
func (b *bedding) measure() {
	passes := int(rounding/b.cell) + 2
	front := make([]int32, 0, len(b.rims))
	offer := func(i, rim int32) {
		if here := &b.beds[i]; b.inside(here, rim) < b.inside(here, here.nearest) {
			here.nearest, front = rim, append(front, i)
		}
	}
	for i, r := range b.rims {
		offer(r.bed, int32(i))
	}
	for ; len(front) > 0; front = front[1:] {
		for _, other := range b.beds[front[0]].next {
			if other != none {
				offer(other, b.beds[front[0]].nearest)
			}
		}
	}
	for i := range b.beds {
		b.beds[i].width = b.inside(&b.beds[i], b.beds[i].nearest)
	}
	b.spread(passes+passes/2, func(_, most float64) float64 { return most })
	b.spread(passes, func(mean, _ float64) float64 { return mean })
	for i := range b.beds {
		here := &b.beds[i]
		x, z := b.place(int(here.sample)).Elem()
		lumps := 1 + 0.07*math.Sin(2.1*x+1.3*math.Sin(1.4*z))*math.Sin(1.7*z+1.1*math.Sin(1.2*x)) + 0.08*math.Sin(0.7*x+0.5*z)
		here.depth = min(slabDepth*lumps, tallest*here.width) * calc.Mix(0.05, 1, calc.Smoothstep(slides, holds, here.slope.Len()))
	}
}

// spread replaces each width so many times with a choice of the mean and the greatest around it.
func (b *bedding) spread(passes int, choose func(mean, most float64) float64) {
	before := make([]float64, len(b.beds))
	for range passes {
		for i := range b.beds {
			before[i] = b.beds[i].width
		}
		for i := range b.beds {
			sum, most, count := before[i], before[i], 1.0
			for _, other := range b.beds[i].next {
				if other != none {
					sum, most, count = sum+before[other], max(most, before[other]), count+1
				}
			}
			b.beds[i].width = choose(sum/count, most)
		}
	}
}
