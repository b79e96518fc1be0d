package scatter

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/snowmesh/field"
)

// fullest is the most of the ground that discs of a rule's spacing may cover on average. Dropping
// the later of two candidates can never reach 1.
const fullest = 0.95

// A Sowing gives a rule's spots in any square of a terrain that is too large to sow at once.
//
// Each cell of a lattice has its own candidates, from a hash. One is dropped if a suitable one of
// lower rank lies within the spacing, dropped itself or not (Matérn's second process). So a spot
// depends only on its surroundings, and squares meet with no seam.
type Sowing struct {
	*habitat
	density float64 // per m², where nothing thins them out
	full    bool
	// crowding is how many candidates lie within the spacing of a point, on fully suitable ground.
	crowding float64

	cell    float64 // m
	slots   int     // candidates that a cell may have
	chance  float64 // that each of them exists
	seed    uint64
	earlier []*Sowing
	fixed   *spacer // the spots of rules that were sown whole
}

// Extent returns the corners of the part of the terrain that the rule may cover.
func (p *Plan) Extent() (lo, hi mgl64.Vec2) { return p.lo, p.hi }

// BySquare carries out a plan on f, of which the plan's own field may be an overview. Its spots keep
// the rule's spacing from each other, from those of earlier sowings and from those that are sown.
func (p *Plan) BySquare(f *field.Field, earlier []*Sowing, sown [][]Spot) *Sowing {
	fine := *p.habitat
	fine.field = f
	s := &Sowing{habitat: &fine, earlier: earlier, fixed: p.spacerAround(sown, 0), seed: stir(p.rule.Seed) + uint64(len(earlier))}
	s.density = p.Wanted() / p.suitable
	thrown := s.density
	if disc := math.Pi * p.rule.Spacing * p.rule.Spacing; disc > 0 {
		s.density, s.full = min(s.density, fullest/disc), s.density > fullest/disc
		s.crowding = -math.Log1p(-s.density * disc)
		thrown = s.crowding / disc
	}
	// From 2 to 8 candidates a cell, in twice as many slots, so that their number varies as chance has it.
	s.cell = math.Exp2(math.Floor(math.Log2(math.Sqrt(8 / thrown))))
	s.slots = int(math.Ceil(2 * thrown * s.cell * s.cell))
	s.chance = thrown * s.cell * s.cell / float64(s.slots)
	return s
}

// Density returns the spots per m² on fully suitable ground, and whether the spacing left room for
// fewer than the rule asks for.
func (s *Sowing) Density() (density float64, full bool) { return s.density, s.full }

// MostIn bounds the spots in a square of a width.
func (s *Sowing) MostIn(width float64) int {
	cells := int(width/s.cell) + 2
	return cells * cells * s.slots
}

// stir is the finalizer of SplitMix64.
func stir(h uint64) uint64 {
	h += 0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

func share(bits uint64) float64 { return float64(bits&(1<<21-1)) / (1 << 21) }

type candidate struct {
	at     mgl64.Vec2
	number uint64
	rank   uint64 // random; it seeds all else about the candidate
}

// candidates lists those from lo up to, but not including, hi.
func (s *Sowing) candidates(lo, hi mgl64.Vec2) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		// Cells are counted from the corner of the rule's extent.
		index := func(axis int, at float64) int {
			return int((mgl64.Clamp(at, s.lo[axis], s.hi[axis]) - s.lo[axis]) / s.cell)
		}
		columns, west, east, south := index(0, s.hi[0])+1, index(0, lo[0]), index(0, hi[0]), index(1, hi[1])
		for z := index(1, lo[1]); z <= south; z++ {
			for n := (z*columns + west) * s.slots; n < (z*columns+east+1)*s.slots; n++ {
				bits := stir(s.seed ^ uint64(n)<<8)
				if share(bits) >= s.chance {
					continue
				}
				at := s.lo.Add(mgl64.Vec2{float64(n/s.slots-z*columns) + share(bits>>21), float64(z) + share(bits>>42)}.Mul(s.cell))
				if at[0] >= lo[0] && at[1] >= lo[1] && at[0] < min(hi[0], s.hi[0]) && at[1] < min(hi[1], s.hi[1]) && !yield(candidate{at, uint64(n), stir(bits)}) {
					return
				}
			}
		}
	}
}

// suits keeps so many candidates that, once the spacing has thinned them, their density is in
// proportion to the ground's share.
func (s *Sowing) suits(c *candidate) (share, y, slope float64) {
	bar := float64(stir(c.rank)>>11) / (1 << 53)
	if s.crowding > 0 {
		bar = math.Expm1(-bar*s.crowding) / math.Expm1(-s.crowding)
	}
	return s.judge(c.at[0], c.at[1], bar)
}

// crowds reports whether a suitable candidate below a rank lies within a distance of a point.
func (s *Sowing) crowds(at mgl64.Vec2, distance float64, below uint64) bool {
	reach := mgl64.Vec2{distance, distance}
	for c := range s.candidates(at.Sub(reach), at.Add(reach)) {
		if c.rank < below && c.at.Sub(at).LenSqr() < distance*distance {
			if share, _, _ := s.suits(&c); share > 0 {
				return true
			}
		}
	}
	return false
}

func (s *Sowing) hasRoom(c *candidate) bool {
	spacing := s.rule.Spacing
	if spacing == 0 {
		return true
	}
	for _, other := range s.earlier {
		if other.crowds(c.at, spacing, math.MaxUint64) {
			return false
		}
	}
	return s.fixed.free(c.at) && !s.crowds(c.at, spacing, c.rank)
}

// In lists the spots from lo up to, but not including, hi, each with a number that no other has.
// It takes those whose lot, a random share, is from first up to end.
func (s *Sowing) In(lo, hi mgl64.Vec2, first, end float64) iter.Seq2[uint64, Spot] {
	return func(yield func(uint64, Spot) bool) {
		for c := range s.candidates(lo, hi) {
			if lot := share(c.rank); lot < first || lot >= end {
				continue
			}
			share, y, slope := s.suits(&c)
			if share > 0 && s.hasRoom(&c) && !yield(c.number, Spot{mgl64.Vec3{c.at[0], y, c.at[1]}, float32(slope), float32(share), c.rank}) {
				return
			}
		}
	}
}
