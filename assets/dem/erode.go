package dem

import (
	"math"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/internal/parallel"
)

// erosionRounds is how often streams and slopes adjust to each other at each
// resolution, coarsest first. Each resolution doubles the one before.
var erosionRounds = [...]int{10, 8, 4, 2}

// A land is a range at one resolution.
type land struct {
	*plan
	cell     float32
	heights  heightmap.Map // above the floor at the origin
	trunk    heightmap.Map // metres to the floor of the main valley
	valley   heightmap.Map // metres to the floor of any valley
	strength heightmap.Map // the slope that the rock holds where no stream cuts it
	ease     heightmap.Map // the share of that slope which streams leave
	ice      heightmap.Map // 1 in the basins that glaciers smoothed, 0 on the walls
}

// each calls do with the index, x and z of every sample.
func (l *land) each(do func(n int, x, z float32)) {
	side := l.heights.W
	parallel.Rows(side, func(j int) {
		z := (float32(j)+0.5)*l.cell - l.size/2
		for i := range side {
			do(j*side+i, (float32(i)+0.5)*l.cell-l.size/2, z)
		}
	})
}

func (l *land) newMap() heightmap.Map { return heightmap.New(l.heights.W, l.heights.H) }

// erode seeks the steady state of the stream power law, in which the more land
// drains through a place, the gentler its slope. Side is that of the result.
func (p *plan) erode(side int) *land {
	side >>= len(erosionRounds) - 1
	l := &land{plan: p, cell: p.size / float32(side), heights: heightmap.New(side, side)}
	l.ease, l.ice = l.newMap(), l.newMap()
	for n := range l.ease.V {
		l.ease.V[n] = 0.5
	}
	l.layOut()
	for level, rounds := range erosionRounds {
		if level > 0 {
			l.refine()
		}
		if level == 1 {
			l.layOut()
		}
		area := l.carve(rounds)
		if level == 1 {
			l.glaciate(area)
		}
	}
	return l
}

// refine doubles the resolution.
func (l *land) refine() {
	l.cell /= 2
	for _, m := range []*heightmap.Map{&l.heights, &l.trunk, &l.valley, &l.strength, &l.ease, &l.ice} {
		*m = heightmap.Double.Apply(*m, heightmap.Repeat)
	}
}

// layOut draws the plan.
func (l *land) layOut() {
	l.trunk, l.valley, l.strength = l.newMap(), l.newMap(), l.newMap()
	l.each(func(n int, x, z float32) {
		l.trunk.V[n] = min(l.offFloor(l.plan.trunk, x, z), l.offMeadow(x, z))
		l.valley.V[n] = min(l.offFloor(l.tributaries, x, z), l.trunk.V[n])
		l.strength.V[n] = 1.06 + 0.3*heightmap.Fractal(x/2600, z/2600, 2, l.seed+2)
	})
}

// carve lets streams and slopes adjust to each other, and returns the number of
// samples that drain through each one.
func (l *land) carve(rounds int) (area heightmap.Map) {
	base, rock, least, rise := l.newMap(), l.newMap(), l.newMap(), l.newMap()
	l.each(func(n int, x, z float32) {
		base.V[n] = float32(math.NaN())
		if l.trunk.V[n] < 0 {
			base.V[n] = -40 * z / length(z, 3500) // the floor falls gently to the south
		} else if max(calc.Abs(x), calc.Abs(z)) > l.size/2-l.cell {
			// Streams leave over the edge too, so a range of its own stands inside it.
			base.V[n] = 400 + 200*heightmap.Noise(x/1900, z/1900, l.seed+14)
		}
		rock.V[n] = l.rock(n, x, z)
		// No stream may cut the peak down, and none has a level bed.
		least.V[n] = 0.07 + 0.5*calc.Smoothstep(2700, 600, l.fromPeak(x, z))
	})
	area = l.newMap()
	m := newMarcher(area.W)
	for range rounds {
		l.each(func(n int, _, _ float32) {
			slope := calc.Mix(rock.V[n]*l.ease.V[n], 0.24, 0.9*calc.Clamp(l.ice.V[n], 0, 1))
			// Ice left troughs that curve up from their floors.
			bottom := calc.Mix(0.02, 0.1, calc.Smoothstep(0, 300, l.trunk.V[n]))
			rise.V[n] = l.cell * calc.Mix(bottom, max(slope, least.V[n]), calc.Smoothstep(-60, 280, l.valley.V[n]))
		})
		m.raise(l.heights, base, rise)
		m.drain(area)
		l.each(func(n int, _, _ float32) {
			const gully, stream = 5000, 300000 // m² of catchment at which each starts to cut
			a := area.V[n] * l.cell * l.cell
			ease := 0.2/calc.Sqrt(1+a/gully) + 0.8/calc.Sqrt(1+a/stream)
			l.ease.V[n] = calc.Mix(l.ease.V[n], ease, 0.7)
		})
	}
	return area
}

// rock is the slope that a sample holds where no stream cuts it.
func (l *land) rock(n int, x, z float32) float32 {
	y := l.heights.V[n]
	high := calc.Smoothstep(300, 1300, y) // frost steepens the tops
	// Tilted beds of hard and soft rock make cliffs and ledges.
	beds := heightmap.Noise((y+0.22*x+0.1*z)/170, (x-z)/1900, l.seed+3)
	// Streams wander around hard knots, which keeps them off the lines of the grid.
	knots := heightmap.Noise((0.8*x+0.6*z)/(3.3*l.cell), (0.8*z-0.6*x)/(3.3*l.cell), l.seed+4)
	return l.strength.V[n] * calc.Mix(0.85, 1.12, high) * max(0.2, 1+0.55*beds+0.3*knots)
}

// glaciate widens the heads of high streams into basins. The walls that then
// rise around them are cirques.
func (l *land) glaciate(area heightmap.Map) {
	flow := l.newMap()
	l.each(func(n int, _, _ float32) {
		flow.V[n] = calc.Smoothstep(100000, 700000, area.V[n]*l.cell*l.cell)
	})
	flow = heightmap.Blur.Apply(flow, heightmap.Repeat)
	l.each(func(n int, x, z float32) {
		cold := calc.Smoothstep(400, 750, l.heights.V[n])
		luck := heightmap.Fractal(x/1400, z/1400, 1, l.seed+5)
		l.ice.V[n] = cold * calc.Smoothstep(0.2, 0.45, flow.V[n]+0.2*luck)
	})
}
