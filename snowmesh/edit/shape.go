package edit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The shapes of marks. shaders/snowmesh/marks.glsl repeats this file, and a test holds the two together.

const (
	// filling is how much of a mark's height or depth is lost for each metre of snow that falls on it.
	filling = 0.5
	// blurCells is half the width of the sharpest edge that a level can hold.
	blurCells = 0.75
	// squeeze is the share of its depth that snow can lose by being packed.
	squeeze = 0.8
	// rimShare is the height of a rim, against the depth of what raised it.
	rimShare = 0.2
	// stirred is how packed snow is that has only been moved. It tells shading that the slope is not the ground's.
	stirred = 0.06

	// How deep prints of size 1 are in powder, and the deepest of any size, in metres.
	bootDepth, runnerDepth, troughDepth, deepestPrint = 0.075, 0.045, 0.014, 0.16
	// highestRim bounds that of a print.
	highestRim = 3 * rimShare * deepestPrint
)

func saturate(v float64) float64 { return mgl64.Clamp(v, 0, 1) }

func mix(a, b, share float64) float64 { return a + (b-a)*share }

// edge rises smoothly from 0 at -soft to 1 at soft.
func edge(v, soft float64) float64 {
	t := saturate(0.5 + 0.5*v/soft)
	return t * t * (3 - 2*t)
}

// band is 1 within half of 0, and blurred. Its area does not depend on the blur.
func band(v, half, soft float64) float64 { return edge(v+half, soft) - edge(v-half, soft) }

// lattice is a number from -1 to 1 that is fixed for each pair.
func lattice(x, z int32) float64 {
	h := uint32(x)*0x9e3779b1 + uint32(z)*0x85ebca77
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h>>8)/(1<<23) - 1
}

// shown fades out noise that is too fine for a level.
func shown(level, shift int) float64 { return saturate(0.5 * float64(shift-level-2)) }

// clods is noise with bumps a fifth of 2^shift finest cells apart, on a lattice that is turned off the grid.
func clods(at mgl64.Vec2, level, shift int) float64 {
	scale := 1 / cellSize(shift)
	u, v := (4*at[0]+3*at[1])*scale, (4*at[1]-3*at[0])*scale
	x, z := int32(math.Floor(u)), int32(math.Floor(v))
	s, t := edge(u-float64(x)-0.5, 0.5), edge(v-float64(z)-0.5, 0.5)
	return shown(level, shift) * mix(mix(lattice(x, z), lattice(x+1, z), s), mix(lattice(x, z+1), lattice(x+1, z+1), s), t)
}

// A section is the shape of a stroke from its middle line outwards, in metres.
type section struct {
	radius float64
	wall   float64 // half the width of its wall
	heap   float64 // a quarter of the width of its rim or bank
	blur   float64
}

func sectionOf(m *Mark, cell float64) section {
	s := section{radius: m.Size, wall: min(0.5*m.Size, 0.03+0.3*m.Depth), blur: blurCells * cell}
	switch m.Kind {
	case Fill:
		s.wall = min(0.9*m.Size, 0.05+m.Depth)
	case Press:
		s.heap = min(0.4*m.Size, 0.03+0.25*m.Depth)
	case Plough:
		s.heap = min(0.6*m.Size, 0.72*math.Sqrt(m.Size*m.Depth))
	}
	return s
}

// ragged is how far a wall strays, against its own half width.
const ragged = 0.5

func (s section) reach() float64 {
	return s.radius + ragged*s.wall + max(s.wall, s.blur, 3*s.heap+max(s.heap, s.blur))
}

// A column is the snow at one point, as one mark after another acts on it.
type column struct {
	Query
	cell                 float64
	lumps, crumb, rubble float64 // noise within ±1: coarse, fine, and round with creases between
	fresh                float64

	depth, packed float64 // under the strokes
	// Prints do not add up: the deepest counts.
	dent, rim, trodden float64
}

func newColumn(q Query, fresh float64) column {
	fine, middle, coarse := clods(q.At, q.Level, 4), clods(q.At, q.Level, 5), clods(q.At, q.Level, 6)
	billow := func(noise float64, shift int) float64 {
		const mean = 0.37
		return math.Abs(noise) - mean*shown(q.Level, shift)
	}
	return column{
		Query: q, cell: cellSize(max(q.Level, 0)), fresh: fresh, depth: fresh,
		lumps: 0.45*clods(q.At, q.Level, 7) + 0.35*coarse + 0.2*middle, crumb: 0.5 * (fine + middle),
		rubble: 0.7*billow(coarse, 6) + 0.55*billow(middle, 5) + 0.3*billow(fine, 4),
	}
}

func (c *column) result() (depth, packed float64) {
	depth = max(0, c.depth-c.dent+c.rim*(1-c.trodden))
	return depth, max(c.packed, c.trodden, stirred*saturate(math.Abs(depth-c.fresh)/0.004))
}

// take applies marks that are in order. Of the pieces of one edit, the nearest gives the shape.
func (c *column) take(marks []Mark) {
	for i := 0; i < len(marks); {
		m := &marks[i]
		if !m.Kind.isStroke() {
			c.print(m)
			i++
			continue
		}
		nearest := m.Reach
		var bank, spill, weights float64
		for ; i < len(marks) && marks[i].Serial == m.Serial; i++ {
			if d := marks[i].distance(c.At); d < m.Reach {
				weight := nearness(d / m.Reach)
				nearest, weights = min(nearest, d), weights+weight
				bank, spill = bank+weight*marks[i].Bank, spill+weight*marks[i].Spill
			}
		}
		if weights > 0 {
			c.stroke(m, nearest, bank/weights, spill/weights)
		}
	}
}

// nearness weighs the banks of an edit's pieces, by the share of their reach at which a point lies.
// So parts whose banks differ meet with no step.
func nearness(share float64) float64 { return (1-share)*(1-share) + 1e-9 }

// since returns how much of the present snow was there when a mark was made, and how much has fallen since.
func (c *column) since(m *Mark) (there, fallen float64) {
	fallen = max(c.Fall, 0) * max(c.Seconds-m.Time, 0) / 3600
	return max(c.depth-fallen, 0), fallen
}

// streaks are the ridges that a blade leaves, within ±1, at a distance from its middle.
func streaks(distance float64, level int) float64 {
	const perMetre = 11
	u := perMetre * distance
	i := int32(u)
	return shown(level, 4) * saturate(u-1) * mix(lattice(i, 1), lattice(i+1, 1), edge(u-float64(i)-0.5, 0.5))
}

// crisp is 1 for a mark that is up to half filled, and 0 for one that is gone.
func crisp(height, filled float64) float64 {
	return saturate((height - filled) / max(0.5*height, 1e-4))
}

func (c *column) stroke(m *Mark, distance, bank, spill float64) {
	s := sectionOf(m, c.cell)
	there, fallen := c.since(m)
	filled := filling * fallen
	stray := 0.6*c.lumps + 0.4*c.crumb
	d := distance + ragged*s.wall*stray*saturate(distance/s.radius)
	inside := band(d, s.radius, max(s.wall, s.blur))
	beside := band(d-s.radius-2*s.heap, s.heap, max(s.heap, s.blur))

	height, firm, heaped, blade := min(m.Depth, there), 1.0, 0.0, 0.0
	switch m.Kind {
	case Carve:
		firm = 0.6
	case Fill:
		height, firm = m.Depth, 0
	case Press:
		height = min(m.Depth, squeeze*there)
		heaped = rimShare * height
	case Plough:
		// Its blade is set against the snow as it fell, so streets meet at one level, and it takes
		// all that has been heaped in its way. No bank is left on bare ground, or across a street.
		untouched := max(c.fresh-fallen, 0)
		blade = min(m.Depth, untouched)
		floor := untouched - blade
		height = max(there-floor-min(0.1*floor, 0.005)*streaks(distance, c.Level), 0)
		heaped = bank*blade*(1-c.packed) + spill
	}
	left := max(height-filled, 0)
	change := -left * inside
	if m.Kind == Fill {
		// The top is as high as was asked for, and the flanks are loose.
		change *= -1 - (1-inside)*(0.3*c.lumps+0.3*c.rubble)
	}
	heaped = max(heaped-filled, 0) * (beside*(1+0.28*c.lumps) + saturate(3*beside)*0.24*c.rubble)
	c.depth = max(c.depth+change+heaped, 0)

	swept, buried := inside*crisp(max(height, blade), filled), saturate(heaped/0.05)
	kept := (1 - swept) * (1 - buried)
	c.packed = mix(c.packed, firm, swept) * (1 - buried)
	c.dent, c.rim, c.trodden = c.dent*kept, c.rim*kept, c.trodden*kept
}

func (c *column) print(m *Mark) {
	d := c.At.Sub(m.From)
	if d.LenSqr() >= m.Reach*m.Reach {
		return
	}
	ahead, right := d.Dot(m.Along)/m.Size, (d[1]*m.Along[0]-d[0]*m.Along[1])/m.Size
	blur := blurCells * c.cell / m.Size
	var p impression
	switch m.Kind {
	case LeftBoot:
		p = boot(ahead, -right, blur, c.crumb)
	case RightBoot:
		p = boot(ahead, right, blur, c.crumb)
	case RunnerPair:
		p = runners(ahead, right, blur)
	default:
		p = trough(ahead, right, blur, c.crumb)
	}
	there, fallen := c.since(m)
	filled := filling * fallen
	height := min(min(p.depth*m.Size, deepestPrint)*(1-0.6*c.packed)*(1+0.25*c.lumps), squeeze*there)
	left := max(height-filled, 0)
	c.dent = max(c.dent, left*p.floor)
	c.rim = max(c.rim, rimShare*left*p.rim*(1+1.2*c.crumb+0.7*c.rubble))
	c.trodden = max(c.trodden, p.inside*crisp(height, filled))
}

// An impression is a print's shape at one point.
type impression struct {
	depth              float64 // of the whole print
	floor, rim, inside float64 // from 0 to 1
}

// taper is the distance from a line along the first axis, less a radius that changes along it.
func taper(ahead, aside, from, to, radiusFrom, radiusTo float64) float64 {
	t := saturate((ahead - from) / (to - from))
	ahead -= mix(from, to, t)
	return math.Sqrt(ahead*ahead+aside*aside) - mix(radiusFrom, radiusTo, t)
}

// boot is a print 37 cm long: a heel and a broad sole with a ridge between them, and behind it the
// scuff of the heel coming down.
func boot(ahead, outward, blur, crumb float64) impression {
	// The toes curve inwards, and the arch is on the inner side.
	outward += 0.8*max(ahead, 0)*max(ahead, 0) - 0.012*band(ahead+0.03, 0.04, 0.04)
	sole := min(taper(ahead, outward, -0.125, -0.01, 0.061, 0.054), taper(ahead, outward, 0.05, 0.115, 0.078, 0.068)) + 0.004*crumb
	soft := blur + 0.004
	// Coarse cells get a shallower print, and not a wider one.
	inside := max(band(sole+0.06, 0.06, soft), edge(-sole, soft)*saturate(2-soft/0.03))
	instep := band(ahead+0.04, 0.021, blur)
	scuff := band(taper(ahead, outward, -0.36, -0.16, 0.015, 0.045)+0.045, 0.045, blur+0.01) * saturate((ahead+0.42)/0.3)
	return impression{
		depth: bootDepth, inside: inside,
		floor: max(inside*(1-0.45*instep), 0.3*scuff),
		rim:   band(sole-0.04, 0.02, blur+0.015) * saturate(0.6+4*ahead),
	}
}

// runners is a short length of two grooves. Those of one track overlap at their ends.
func runners(ahead, right, blur float64) impression {
	const gauge, halfLength = 0.253, 0.29
	d := taper(ahead, math.Abs(right)-gauge, -halfLength, halfLength, 0, 0)
	soft := blur + 0.012
	inside := band(d, 0.036, soft)
	return impression{depth: runnerDepth, floor: inside, inside: inside, rim: band(d-0.075, 0.02, soft) * saturate((halfLength+0.03-math.Abs(ahead))/0.03)}
}

// trough is as long as it is wide, with round ends, and is what any other body drags.
func trough(ahead, right, blur, crumb float64) impression {
	const half = troughWidth / 2
	d := taper(ahead, right, -half, half, 0, 0) + 0.003*crumb
	soft := blur + 0.008
	inside := band(d, half, soft)
	return impression{depth: troughDepth, floor: inside, inside: inside, rim: band(d-half-0.02, 0.012, soft)}
}
