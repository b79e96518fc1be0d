package edit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A ploughing finds how high a plough's banks must be to hold what it takes away. That depends on
// the snow that lies there, on earlier edits, and on the bends of the path, so it is measured.
type ploughing struct {
	store *Store
	path  strokes // all of the edit, whichever parts have been applied
	snow  Snow
	marks []Mark
}

func newPloughing(s *Store, all []stroke, snow Snow) *ploughing {
	p := &ploughing{store: s, path: newStrokes(), snow: snow}
	for _, k := range all {
		p.path.add(k)
	}
	return p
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

	var sum haul
	var n, due float64
	for i := range part {
		m = part[i].mark(0)
		ahead, own := mgl64.Vec2{1, 0}, m.Along.Len()
		if own > 0 {
			ahead = m.Along.Mul(1 / own)
		}
		first, count := due, perMetre*(own+2*m.Reach)
		for due += count; n < due; n++ {
			// A golden lattice: even steps along the stroke, and steps of 0.618 of its width across.
			_, across := math.Modf(n * math.Phi)
			at := m.From.Add(ahead.Mul((n-first)/perMetre - m.Reach)).Add(mgl64.Vec2{-ahead[1], ahead[0]}.Mul((2*across - 1) * m.Reach))
			if d := m.distance(at); d < m.Reach && p.nearest(&part[i], at, d) {
				p.measure(&sum, m, at, d)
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

// nearest reports whether a point belongs to a stroke, which is at a distance from it.
func (p *ploughing) nearest(k *stroke, at mgl64.Vec2, distance float64) bool {
	const tie = 1e-9 // beyond a bend, two strokes are equally near
	nearest := true
	p.path.each(0, boxOf(at, at), func(o *stroke) {
		if order := o.compare(k); nearest && order != 0 {
			line := Mark{From: o.from.metres(), Along: o.to.metres().Sub(o.from.metres())}
			nearest = line.distance(at)+tie*float64(order) > distance
		}
	})
	return nearest
}

// measure adds a point that lies at a distance from the path.
func (p *ploughing) measure(sum *haul, m Mark, at mgl64.Vec2, distance float64) {
	p.marks = p.marks[:0]
	p.store.strokes.each(0, boxOf(at, at), func(k *stroke) {
		if earlier := k.mark(0); earlier.Time < m.Time || earlier.Time == m.Time && earlier.Serial < m.Serial {
			p.marks = append(p.marks, earlier)
		}
	})
	sortMarks(p.marks)
	before := newColumn(Query{At: at, Seconds: m.Time, Fall: p.snow.Fall}, p.snow.Depth(at[0], at[1], m.Time))
	before.take(p.marks)
	cleared, banked, spilt := before, before, before
	cleared.stroke(&m, distance, 0, 0)
	banked.stroke(&m, distance, 1, 0)
	spilt.stroke(&m, distance, 0, 1)
	sum.taken += before.depth - cleared.depth
	sum.banked += banked.depth - cleared.depth
	sum.spilt += spilt.depth - cleared.depth
}
