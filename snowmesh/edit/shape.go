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

	// How deep prints of size 1 are in powder, and the deepest of any size, in metres.
	bootDepth, runnerDepth, troughDepth, deepestPrint = 0.10, 0.055, 0.014, 0.16
	// highestRim bounds that of a print.
	highestRim = 2.5 * rimShare * deepestPrint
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

// clods is noise with bumps a fifth of 2^shift finest cells apart, on a lattice that is turned off the grid.
func clods(at mgl64.Vec2, level, shift int) float64 {
	scale := 1 / cellSize(shift)
	u, v := (4*at[0]+3*at[1])*scale, (4*at[1]-3*at[0])*scale
	x, z := int32(math.Floor(u)), int32(math.Floor(v))
	s, t := edge(u-float64(x)-0.5, 0.5), edge(v-float64(z)-0.5, 0.5)
	shown := saturate(0.5 * float64(shift-level-2))
	return shown * mix(mix(lattice(x, z), lattice(x+1, z), s), mix(lattice(x, z+1), lattice(x+1, z+1), s), t)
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
		s.heap = min(0.6*m.Size, 0.6*math.Sqrt(m.Size*m.Depth))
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
	cell         float64
	lumps, crumb float64 // coarse and fine noise, within ±1

	depth, packed float64 // under the strokes
	// Prints do not add up: the deepest counts.
	dent, rim, trodden float64
}

func newColumn(q Query, fresh float64) column {
	fine, middle := clods(q.At, q.Level, 4), clods(q.At, q.Level, 5)
	return column{
		Query: q, cell: cellSize(max(q.Level, 0)), depth: fresh,
		lumps: 0.45*clods(q.At, q.Level, 7) + 0.35*clods(q.At, q.Level, 6) + 0.2*middle, crumb: 0.5 * (fine + middle),
	}
}

func (c *column) result() (depth, packed float64) {
	return max(0, c.depth-c.dent+c.rim*(1-c.trodden)), max(c.packed, c.trodden)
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

// since returns how much of the present snow was there when a mark was made, and how much of the
// mark has been filled.
func (c *column) since(m *Mark) (there, filled float64) {
	fallen := max(c.Fall, 0) * max(c.Seconds-m.Time, 0) / 3600
	return max(c.depth-fallen, 0), filling * fallen
}

func (c *column) stroke(m *Mark, distance, bank, spill float64) {
	s := sectionOf(m, c.cell)
	there, filled := c.since(m)
	stray := 0.6*c.lumps + 0.4*c.crumb
	d := distance + ragged*s.wall*stray*saturate(distance/s.radius)
	inside := band(d, s.radius, max(s.wall, s.blur))
	beside := band(d-s.radius-2*s.heap, s.heap, max(s.heap, s.blur))

	height, firm, heaped := min(m.Depth, there), 1.0, 0.0
	switch m.Kind {
	case Carve:
		firm = 0.6
	case Fill:
		height, firm = m.Depth, 0
	case Press:
		height = min(m.Depth, squeeze*there)
		heaped = rimShare * height
	case Plough:
		// No bank is left on bare ground, or across another street.
		heaped = bank*height*(1-c.packed) + spill
	}
	left := max(height-filled, 0)
	change := -left * inside
	if m.Kind == Fill {
		// The top is as high as was asked for, and the flanks are loose.
		change *= -1 - (1-inside)*(0.5*c.lumps+0.25*c.crumb)
	}
	heaped = max(heaped-filled, 0) * beside * (1 + 0.42*c.lumps + 0.13*c.crumb)
	c.depth = max(c.depth+change+heaped, 0)

	swept, buried := inside*saturate(left/max(0.5*height, 1e-4)), saturate(heaped/0.05)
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
	there, filled := c.since(m)
	height := min(min(p.depth*m.Size, deepestPrint)*(1-0.7*c.packed)*(1+0.25*c.lumps), squeeze*there)
	left := max(height-filled, 0)
	c.dent = max(c.dent, left*p.floor)
	c.rim = max(c.rim, rimShare*left*p.rim*(1+0.9*c.crumb))
	c.trodden = max(c.trodden, p.inside*saturate(left/max(0.5*height, 1e-4)))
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

// boot is a sole 34 cm long with a heel, an instep and a broad ball, and the scuff of its coming down.
func boot(ahead, outward, blur, crumb float64) impression {
	// The toes curve inwards.
	outward += 0.9 * max(ahead, 0) * max(ahead, 0)
	sole := min(taper(ahead, outward, -0.115, 0.02, 0.056, 0.05), taper(ahead, outward, 0.045, 0.105, 0.07, 0.064)) + 0.006*crumb
	inside := band(sole+0.06, 0.06, blur)
	inside = max(inside, edge(-sole, blur)*saturate(2-blur/0.03))
	instep := band(ahead+0.035, 0.02, blur)
	scuff := band(taper(ahead, outward, -0.36, -0.15, 0.015, 0.045)+0.045, 0.045, blur+0.01) * saturate((ahead+0.42)/0.3)
	return impression{
		depth: bootDepth, inside: inside,
		floor: max(inside*(1-0.36*instep), 0.3*scuff),
		rim:   band(sole-0.04, 0.025, blur+0.012) * saturate(0.9+4*ahead),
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
