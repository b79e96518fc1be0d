package edit

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A ploughing finds how high a plough's banks must be to hold what it takes away. That depends on
// the snow that lies there, on earlier edits, and on the bends of the path, so it is measured.
type ploughing struct {
	store  *Store
	path   *strokes // all of the edit, whichever parts have been applied
	snow   Snow
	marks  []Mark
	around []neighbour

	spacing   float64 // of the soundings, in metres; 0 takes one at each sample
	soundings map[point]float64
}

// raiseBanks sets the height of the banks of one part.
func (p *ploughing) raiseBanks(part []stroke) {
	// Samples that another stroke is nearer to are cheap, and short strokes have mostly those.
	const wanted, most = 1500, 40_000
	m := part[0].mark(0)
	length := 0.0
	for i := range part {
		length += part[i].to.metres().Sub(part[i].from.metres()).Len()
	}
	span := length + 2*m.Reach*float64(len(part))
	perMetre := min(wanted/(length+2*m.Reach), most/span)

	// A short part has several samples to each sounding.
	const shortReaches = 24
	if p.spacing = 0; length < shortReaches*m.Reach {
		p.spacing = m.Reach / 3
	}

	var sum haul
	var n, due float64
	for i := range part {
		m = part[i].mark(0)
		p.findNeighbours(&part[i], part)
		ahead, piece := mgl64.Vec2{1, 0}, m.Along.Len()
		if piece > 0 {
			ahead = m.Along.Mul(1 / piece)
		}
		first, count := due, perMetre*(piece+2*m.Reach)
		for due += count; n < due; n++ {
			// A golden lattice: even steps along the stroke, and steps of 0.618 of its width across.
			_, across := math.Modf(n * math.Phi)
			at := m.From.Add(ahead.Mul((n-first)/perMetre - m.Reach)).Add(mgl64.Vec2{-ahead[1], ahead[0]}.Mul((2*across - 1) * m.Reach))
			if d := m.distance(at); d < m.Reach {
				if d, share := p.weigh(at, d, m.Reach); share > 0 {
					p.measure(&sum, m, at, d, share)
				}
			}
		}
	}
	const tiny = 1e-9
	bank := mgl64.Clamp(sum.taken/(sum.banked+tiny), 0, steepestBank)
	spill := mgl64.Clamp((sum.taken-bank*sum.banked)/(sum.spilt+tiny), 0, MaxDepth)
	for i := range part {
		part[i].bank, part[i].spill = units(bank), units(spill)
	}
}

// steepestBank caps [Mark.Bank]. Even snow needs from 1 to 2.
const steepestBank = 4

// A haul sums depths over samples: what a plough takes, and what a Bank or a Spill of 1 would add.
type haul struct{ taken, banked, spilt float64 }

// A neighbour is a piece of the plough's path near the one that is being sampled.
type neighbour struct {
	line   Mark
	inPart bool
	first  bool // it takes the points that both are equally near to, as they are beyond a bend
}

// findNeighbours lists the other pieces that share ground with one of a part.
func (p *ploughing) findNeighbours(k *stroke, part []stroke) {
	p.around = p.around[:0]
	reach := k.mark(0).Reach
	around := box{k.from, k.from}.join(box{k.to, k.to}).grown(units(reach))
	p.path.each(0, around, func(o *stroke) {
		if order, line := o.compare(k), o.mark(0); order != 0 && line.reaches(around) {
			inPart := slices.ContainsFunc(part, func(own stroke) bool { return own.compare(o) == 0 })
			p.around = append(p.around, neighbour{line, inPart, order < 0})
		}
	})
}

// weigh takes a point that lies at a distance from the piece that is being sampled. It returns the
// distance from the whole path, and how much the part's banks count there. That is 0 if the point
// belongs to another piece of the part.
func (p *ploughing) weigh(at mgl64.Vec2, distance, reach float64) (nearest, share float64) {
	const tie = 1e-9
	own, others := nearness(distance/reach), 0.0
	nearest = distance
	for i := range p.around {
		n := &p.around[i]
		switch d := n.line.distance(at); {
		case d >= reach:
		case !n.inPart:
			nearest, others = min(nearest, d), others+nearness(d/reach)
		case d < distance-tie || n.first && d < distance+tie:
			return 0, 0
		default:
			own += nearness(d / reach)
		}
	}
	return nearest, own / (own + others)
}

// fresh is the depth before any edit. That is slow to find among drifts, and varies less than the
// plough's shape does, so it is sounded on a coarser lattice.
func (p *ploughing) fresh(at mgl64.Vec2, seconds float64) float64 {
	if p.spacing == 0 {
		return p.snow.Depth(at[0], at[1], seconds)
	}
	sound := func(x, z float64) float64 {
		node := point{int32(x), int32(z)}
		depth, known := p.soundings[node]
		if !known {
			depth = p.snow.Depth(x*p.spacing, z*p.spacing, seconds)
			p.soundings[node] = depth
		}
		return depth
	}
	u, v := at[0]/p.spacing, at[1]/p.spacing
	x, z := math.Floor(u), math.Floor(v)
	return mix(mix(sound(x, z), sound(x+1, z), u-x), mix(sound(x, z+1), sound(x+1, z+1), u-x), v-z)
}

// measure adds a share of a point that lies at a distance from the path.
func (p *ploughing) measure(sum *haul, m Mark, at mgl64.Vec2, distance, share float64) {
	p.marks = p.marks[:0]
	p.store.strokes.each(0, boxOf(at, at), func(k *stroke) {
		if earlier := k.mark(0); earlier.Time < m.Time || earlier.Time == m.Time && earlier.Serial < m.Serial {
			p.marks = append(p.marks, earlier)
		}
	})
	sortMarks(p.marks)
	before := newColumn(Query{At: at, Seconds: m.Time, Fall: p.snow.Fall}, p.fresh(at, m.Time))
	before.take(p.marks)
	cleared, banked, spilt := before, before, before
	cleared.stroke(&m, distance, 0, 0)
	banked.stroke(&m, distance, 1, 0)
	spilt.stroke(&m, distance, 0, 1)
	sum.taken += share * (before.depth - cleared.depth)
	sum.banked += share * (banked.depth - cleared.depth)
	sum.spilt += share * (spilt.depth - cleared.depth)
}
