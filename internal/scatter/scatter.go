// Package scatter finds the places that a scene's scatter rules give their props. Work is spread
// over all cores, and no result depends on how many there are.
//
// Candidates fall at random, each is kept with the chance that its place suits the rule, and
// those too near an earlier one are dropped. Further rounds make up for the dropped.
package scatter

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/parallel"
	"github.com/firn/firn/snowmesh/field"
)

const (
	// The area is surveyed in side × side cells, with some samples in each.
	side, samplesPerCell = 96, 4
	// mostRounds and leastYield end the search on ground that is nearly full.
	mostRounds, leastYield = 16, 0.03
	// mostThrows caps the candidates of a round, where suitable ground is very scarce.
	mostThrows = 1 << 25
)

// A Spot is the place of one prop.
type Spot struct {
	Position mgl64.Vec3 // on the ground
	Slope    float32    // rise over run
	Share    float32    // of the rule's full density that this place holds
	Luck     uint64     // random bits for the prop's own traits
}

func (s *Spot) onMap() mgl64.Vec2 { return mgl64.Vec2{s.Position[0], s.Position[2]} }

// A Plan is a rule, and a survey of the ground that suits it.
type Plan struct {
	*habitat
	cell     mgl64.Vec2        // m
	live     [side * side]bool // cells in or beside which the survey found such ground
	stream   int               // so that rules with one seed do not throw at the same places
	lives    int
	suitable float64 // m², each weighed by its share
}

// dice is a stream of random numbers that stays the same across Go versions.
type dice struct{ rand.PCG }

func (p *Plan) dice(round, row int) (d dice) {
	d.Seed(p.rule.Seed, uint64(p.stream)<<32|uint64(round)<<16|uint64(row))
	return d
}

func (d *dice) unit() float64 { return float64(d.Uint64()>>11) / (1 << 53) }

func (p *Plan) pointIn(i, j int, d *dice) (x, z float64) {
	return p.lo[0] + (float64(i)+d.unit())*p.cell[0], p.lo[1] + (float64(j)+d.unit())*p.cell[1]
}

// Survey measures the ground that suits a rule.
func Survey(rule *scene.Scatter, f *field.Field, taken *Obstacles) *Plan {
	p := &Plan{habitat: newHabitat(rule, f, taken)}
	if p.cell = p.hi.Sub(p.lo).Mul(1.0 / side); p.cell[0] <= 0 || p.cell[1] <= 0 {
		return p
	}
	var shares [side * side]float64
	parallel.Rows(side, func(j int) {
		d := p.dice(0, j)
		for n := range side * samplesPerCell {
			x, z := p.pointIn(n/samplesPerCell, j, &d)
			share, _, _ := p.judge(x, z, 0)
			shares[j*side+n/samplesPerCell] += share / samplesPerCell
		}
	})
	for n, share := range shares {
		p.suitable += share * p.cell[0] * p.cell[1]
		for k := 0; share > 0 && k < 9; k++ {
			near := calc.Clamp(n/side+k/3-1, 0, side-1)*side + calc.Clamp(n%side+k%3-1, 0, side-1)
			if !p.live[near] {
				p.live[near], p.lives = true, p.lives+1
			}
		}
	}
	return p
}

// Barren reports whether no ground suits the rule.
func (p *Plan) Barren() bool { return p.suitable == 0 }

// Wanted returns the number of props that the rule asks for, which may be past any integer's range.
func (p *Plan) Wanted() float64 {
	const hectare = 1e4 // m²
	if p.rule.Count > 0 {
		return float64(p.rule.Count)
	}
	return math.Round(p.rule.Density * p.suitable / hectare)
}

// Sow returns the spots that are wanted, or as many as it finds room for. They keep the rule's
// spacing from each other, and from those of earlier rules.
func (p *Plan) Sow(earlier [][]Spot) []Spot {
	wanted := int(p.Wanted())
	if p.Barren() || wanted == 0 {
		return nil
	}
	p.stream = len(earlier)
	apart := p.spacerAround(earlier, wanted)
	spots, yield := make([]Spot, 0, wanted+wanted/8), 1.0
	for round := 1; round <= mostRounds && len(spots) < wanted && yield > leastYield; round++ {
		// A few too many, so that one round is usually the last.
		missing, before, thrown := wanted-len(spots), len(spots), 0
		for _, row := range p.throw(round, min(1.05*float64(missing)/yield, 2*float64(wanted))+64) {
			thrown += len(row)
			for i := range row {
				if apart.admit(row[i].onMap()) {
					spots = append(spots, row[i])
				}
			}
		}
		yield = float64(len(spots)-before) / float64(max(thrown, 1))
		spots = spots[:before+p.thin(spots[before:], missing)]
	}
	return spots
}

func (p *Plan) spacerAround(earlier [][]Spot, wanted int) *spacer {
	var near []mgl64.Vec2
	margin := p.rule.Spacing
	for _, spots := range earlier {
		for i := 0; margin > 0 && i < len(spots); i++ {
			at := spots[i].onMap()
			if at[0] > p.lo[0]-margin && at[0] < p.hi[0]+margin && at[1] > p.lo[1]-margin && at[1] < p.hi[1]+margin {
				near = append(near, at)
			}
		}
	}
	apart := newSpacer(margin, len(near)+wanted+wanted/8)
	for _, at := range near {
		apart.add(at)
	}
	return apart
}

// throw returns about count spots that suit the rule, by row of cells.
func (p *Plan) throw(round int, count float64) [][]Spot {
	perCell := min(count/p.suitable*p.cell[0]*p.cell[1], mostThrows/float64(p.lives))
	rows := make([][]Spot, side)
	parallel.Rows(side, func(j int) {
		d := p.dice(round, j)
		for i := range side {
			if !p.live[j*side+i] {
				continue
			}
			for range int(perCell + d.unit()) {
				x, z := p.pointIn(i, j, &d)
				if share, y, slope := p.judge(x, z, d.unit()); share > 0 {
					rows[j] = append(rows[j], Spot{mgl64.Vec3{x, y, z}, float32(slope), float32(share), d.Uint64()})
				}
			}
		}
	})
	return rows
}

// thin moves a fair sample of at most keep spots to the front, and returns its size.
func (p *Plan) thin(spots []Spot, keep int) (kept int) {
	d := p.dice(mostRounds+1, 0)
	for i, spot := range spots {
		if d.unit()*float64(len(spots)-i) < float64(keep-kept) {
			spots[kept] = spot
			kept++
		}
	}
	return kept
}
