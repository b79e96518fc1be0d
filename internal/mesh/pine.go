package mesh

import (
	"math"

	"github.com/firn/firn/internal/calc"
)

// spruce is the outline of a tree.
type spruce struct {
	height, skirt float64 // of its tip and its lowest boughs
	spread        float64 // the length of those boughs
	lean          vec     // of its tip
	tone          float64 // scales its albedo
}

// axis is the centre of the trunk at a share t of the crown's height.
func (p spruce) axis(t float64) vec { return p.lean.times(t * t).raised(mix(p.skirt, p.height, t)) }

// reach is the crown's radius there.
func (p spruce) reach(t float64) float64 {
	return p.spread * (0.07 + 0.93*math.Pow(1-t, 0.9)) * mix(0.85, 1, calc.Smoothstep(0, 0.12, t))
}

// farCrown is the albedo at which a plain cone is as bright as a crown of boughs, which shade one
// another. A forest then keeps its tone with distance.
var farCrown = frosted(vec{0.21, 0.228, 0.232})

// shoot is the paint of the tree's tip.
var shoot = frosted(vec{0.5, 0.56, 0.55})

// frosted is a plain paint for needles under snow.
func frosted(albedo vec) paint {
	return paint{albedo: albedo, thawed: fadesTo(albedo, vec{0.013, 0.026, 0.017})}
}

func drawPine(s *sketch) {
	p := spruce{height: s.between(8, 20), lean: vec{s.jitter(0.3), 0, s.jitter(0.3)}, tone: s.between(0.9, 1)}
	p.spread = (0.9 + 0.15*p.height) * s.between(0.88, 1.15)
	p.skirt = 0.9 + p.spread*s.between(0.38, 0.6)
	size := float32(p.spread)
	s.errors = []float32{0, 0.05 * size, 0.15 * size, 0.35 * size, 0.7 * size}
	girth := 0.08 + 0.013*p.height
	s.stands(girth, girth, foundation)
	s.mass(Crown, 0.85*p.spread, 0.85*p.spread, 0, p.height)

	trunk := paint{pattern: bark, albedo: vec{0.09, 0.06, 0.042}}
	s.only(lod0, func() {
		s.lathe(trunk, vec{}, 7, ring{1.5 * girth, -foundation}, ring{girth, 1}, ring{0.8 * girth, p.skirt + 1})
	})
	s.only(lod1|lod2, func() { s.lathe(trunk, vec{}, 3, ring{1.6 * girth, -foundation}, ring{girth, p.skirt + 1}) })
	s.only(lod0, func() { p.heart(s, 6, 3) })
	s.only(lod1|lod2, func() { p.heart(s, 4, 1) })
	s.only(upTo1, func() { p.leader(s) })
	p.boughs(s)
	s.only(lod3, func() { p.tiers(s, 3, 6) })
	s.only(lod4, func() { p.tiers(s, 1, 5) })
}

// heart fills the crown with the dark twigs that the boughs grow out of.
func (p spruce) heart(s *sketch, sides, rows int) {
	s.grid(foliage.times(0.5), sides+1, rows+2, true, func(c, r int) point {
		if r == 0 {
			return point{vec: p.axis(0)}
		}
		t := ratio(r-1, rows)
		at := p.axis(0.97 * t).add(heading(turn*ratio(c%sides, sides) + t).times(0.45 * p.spread * (1 - t)))
		return point{vec: at.raised(-0.15 * p.spread * (1 - t)), u: float64(c), v: at.y}
	})
}

// leader is the snow-crusted shoot at the top.
func (p spruce) leader(s *sketch) {
	s.lathe(shoot, p.axis(1), 4, ring{0.03, -0.7}, ring{0.09, -0.15}, ring{0, 0.45})
}

// boughs winds them up the trunk by the golden angle, smaller and closer towards the top.
func (p spruce) boughs(s *sketch) {
	const (
		count, large = 122, 59
		golden       = 2.399963
		sparse       = 4 // one bough in this many is left in LOD 2
	)
	start := s.between(0, turn)
	for i := range count {
		t := 0.985 * math.Pow(ratio(i, count-1), 1.2)
		b := bough{length: p.reach(t) * s.between(0.68, 1.15), tone: p.tone, twist: s.between(0, turn)}
		b.width = (0.13*p.spread + 0.17*b.length) * s.between(0.75, 1.2) * mix(1, 0.5, t*t)
		b.droop = b.length*s.between(0.4, 0.75) + 0.2*t
		b.twig = 0.53 * math.Sqrt(b.width*p.spread)
		b.roll, b.salt = s.jitter(0.3), s.random.IntN(1<<20)
		s.at(p.axis(t), start+golden*float64(i)+s.jitter(0.3), func() {
			s.only(lod0, func() {
				if i < large {
					b.draw(s, roundPaw, 4)
				} else {
					b.draw(s, smallPaw, 2)
				}
			})
			s.only(lod1, func() { b.draw(s, kitePaw, 0) })
		})
		if i%sparse == 0 {
			b.width, b.droop, b.length = 1.8*b.width, 1.2*b.droop+0.3, 0.95*p.reach(t)
			s.at(p.axis(t).raised(0.4), start+golden*float64(i/sparse), func() { s.only(lod2, func() { b.draw(s, kitePaw, 0) }) })
		}
	}
}

// tiers stands in for the crown from afar, with cones that have its area and mean colour.
func (p spruce) tiers(s *sketch, count, sides int) {
	s.use(farCrown.times(p.tone))
	for tier := range count {
		t := ratio(tier, count)
		base := p.axis(t).raised(-0.55 * p.reach(t))
		tip := p.axis(min(t+1.9/float64(count), 1))
		first := uint32(len(s.Vertices))
		for i := range sides {
			// The normals lean upwards, as those of the boughs do.
			d := heading(turn*ratio(i, sides) + float64(tier))
			s.vertex(point{vec: base.add(d.times(p.spread * (1 - t)))}, d.raised(0.6).unit())
			s.vertex(point{vec: tip}, heading(turn*(float64(i)+0.5)/float64(sides)+float64(tier)).raised(0.6).unit())
		}
		for i := range uint32(sides) {
			s.triangle(first+2*i, first+2*((i+1)%uint32(sides)), first+2*i+1)
		}
	}
}
