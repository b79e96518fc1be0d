package field

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
)

// This file and shaders/snowmesh/drifts.glsl are the same function, line for line.

const (
	// DriftMax bounds what obstacles add to the snow's depth, in metres.
	DriftMax = 1.3
	// scourMax bounds what the wind takes away beside them. It is under driftSupply, so some is left.
	scourMax = 0.27
	// driftSupply is the depth below which drifts shrink with the snow, in metres.
	driftSupply = 0.3

	smoothing   = 16   // per m²: a drift of 25 cm has half the relief
	noiseMax    = 1.5  // bounds the wander
	wellReach   = 1.6  // in radii of the crown
	wallWander  = 0.07 // of the banks around a solid, in sizes
	fenceWander = 0.35 // m
	fenceBank   = 1.7  // half the width of the bank under the rails, in metres
	fenceShear  = 1.6  // how far a slanting wind carries the drift along the fence
)

// weather is what the shape of any drift depends on.
type weather struct {
	wind     mgl64.Vec2 // the way that it blows
	drifting float64
	blur     float64 // widens every shape to what the level's cells can hold, in metres
	wander   float64 // noise that bends the shapes at a point
}

func blurAt(level int) float64 { return 2 * float64(int(1)<<level-1) / verticesPerMetre }

func (f *Field) weather(level int) weather {
	return weather{
		wind:     mgl64.Vec2{float64(f.wind[0]) / windLength, float64(f.wind[1]) / windLength},
		drifting: f.snow.Drifting(), blur: blurAt(level),
	}
}

// wanderAt is noise about 3 m across.
func wanderAt(x, z float64) float64 {
	const units = verticesPerMetre * windLength
	p := lattice{uint32(int64(math.Floor(x * units))), uint32(int64(math.Floor(z * units)))}
	value, _ := reliefNoise(p.scaled(37, 41, 13), 7)
	return float64(value)
}

// shaping is what obstacles do to the snow at a point.
type shaping struct {
	open  float64 // from 0 under a roof to 1
	shade float64 // boughs let exp(-shade) of the snow through
	lift  float64 // metres that are piled up or scoured away, given snow enough
}

// shaped returns what the obstacles do at a point of a level: the share of the snow that they
// let through, and the metres that they pile up or scour away.
func (f *Field) shaped(level int, x, z float64) (kept, lift float64) {
	at, w := mgl64.Vec2{x, z}, f.weather(level)
	sum, met := shaping{open: 1}, false
	f.DriftsIn(level, at, at, func(d Drift) {
		if !met {
			w.wander, met = wanderAt(x, z), true
		}
		s := d.shape(at, &w)
		sum = shaping{min(sum.open, s.open), sum.shade + s.shade, sum.lift + s.lift}
	})
	if !met {
		return 1, 0
	}
	limit := DriftMax
	if sum.lift < 0 {
		limit = scourMax
	}
	return sum.open * math.Exp(-sum.shade), sum.lift * limit / hypot(sum.lift, limit)
}

// turned returns a vector in the obstacle's own axes.
func (o *Obstacle) turned(v mgl64.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{v.Dot(o.Axis), v[1]*o.Axis[0] - v[0]*o.Axis[1]}
}

func (d *Drift) shape(at mgl64.Vec2, w *weather) shaping {
	p, wind := d.turned(at.Sub(d.Centre)), d.turned(w.wind)
	switch d.Form {
	case Tree:
		return d.well(p, w)
	case Fence:
		return shaping{open: 1, lift: d.fenceDrift(p, wind, w)}
	}
	s := d.surround(p, wind, w)
	s.lift += d.tail(p, wind, w)
	return s
}

func hypot(a, b float64) float64 { return math.Sqrt(a*a + b*b) }

// bump falls from 1 at 0 to 0 at ±1, with no step in its curvature.
func bump(x float64) float64 {
	t := max(1-x*x, 0)
	return t * t * t
}

// ridge is a bump of a half width, which keeps its volume as it is blurred.
func ridge(x, width, blur float64) float64 {
	blurred := hypot(width, blur)
	return bump(x/blurred) * width / blurred
}

// well is a funnel around a trunk, inside a rim of what slides off the boughs.
func (d *Drift) well(p mgl64.Vec2, w *weather) shaping {
	r := hypot(p[0], p[1]) * (1 + 0.1*w.wander)
	return shaping{
		open:  1,
		shade: 0.9*ridge(r, d.Size, 0.8*w.blur) + 0.9*ridge(r, 0.45*d.Size, w.blur),
		lift:  0.04 * d.Size * ridge(r-0.85*d.Size, 0.5*d.Size, 0.8*w.blur),
	}
}

func fenceTail(size, drifting float64) float64 { return size * (1.5 + 2*drifting) }
func fenceBlend(v, blur float64) float64       { return 1.2 + 0.2*math.Abs(v) + blur }

// fenceDrift is a bank under the rails, a trough before them and a long drift behind. The shares
// of the panels of a run add up to 1, so no joint shows.
func (d *Drift) fenceDrift(p, wind mgl64.Vec2, w *weather) float64 {
	aside := p[1] + fenceWander*w.wander
	v := math.Copysign(1, wind[1]) * aside
	u, blend := p[0]-fenceShear*w.drifting*wind[0]*wind[1]*aside, fenceBlend(v, w.blur)
	share := calc.Smoothstep(-blend, blend, u+d.Half[0]) - calc.Smoothstep(-blend, blend, u-d.Half[0])
	width := 1.1 * d.Size
	if v > d.Size {
		width = fenceTail(d.Size, w.drifting)
	}
	blown := 1.1*bump((v-d.Size)/hypot(width, w.blur)) - 0.4*ridge(v+0.7*d.Size, 0.7*d.Size, w.blur)
	bank := 0.17 * ridge(v, fenceBank, w.blur)
	return share * d.Size * (bank + w.drifting*math.Abs(wind[1])*blown) * (1 + 0.2*w.wander)
}

// surround is what lies around a solid: a bank outside its drip line, and to windward a moat
// with a rim before it.
func (d *Drift) surround(p, wind mgl64.Vec2, w *weather) shaping {
	s, corner, bank := shaping{open: 1}, min(d.Half[0], d.Half[1]), 0.05
	if d.Form == Building {
		corner, bank = 0, 0.11
	}
	x, z := math.Abs(p[0])-d.Half[0]+corner, math.Abs(p[1])-d.Half[1]+corner
	out := hypot(max(x, 0), max(z, 0)) + min(max(x, z), 0) - corner
	if d.Form == Building {
		s.open = calc.Smoothstep(-w.blur, d.Eaves+0.4+0.5*w.blur, out)
	}
	out += wallWander*d.Size*w.wander - d.Eaves

	side := mgl64.Vec2{p[0] / (d.Half[0] + d.Eaves + 0.01), p[1] / (d.Half[1] + d.Eaves + 0.01)}
	scoured := w.drifting * calc.Smoothstep(0.4, -0.6, side.Dot(wind)/math.Sqrt(side.Dot(side)+0.05))
	moat := 0.25*ridge(out-0.8*d.Size, 0.6*d.Size, w.blur) - 0.4*ridge(out-0.12*d.Size, 0.3+0.3*d.Size, w.blur)
	s.lift = d.Size * (bank*ridge(out-0.15*d.Size, 0.3+0.4*d.Size, w.blur)*(1+0.3*w.wander)*(1-scoured) + scoured*moat)
	return s
}

func tailLength(size, drifting float64) float64 { return size * (3.2 + 3*drifting) }

// outline is how far a solid stands out from its centre, along a wind and across it.
func (d *Drift) outline(wind mgl64.Vec2) (along, wide float64) {
	return hypot(d.Half[0]*wind[0], d.Half[1]*wind[1]) + d.Eaves, hypot(d.Half[0]*wind[1], d.Half[1]*wind[0]) + d.Eaves + 0.1
}

// tail is the drift in a solid's lee, which tapers to a point under a winding crest.
func (d *Drift) tail(p, wind mgl64.Vec2, w *weather) float64 {
	along, wide := d.outline(wind)
	end, down := along+tailLength(d.Size, w.drifting), p.Dot(wind)
	if down <= 0 || down >= end {
		return 0
	}
	t := down / end
	aside := p[1]*wind[0] - p[0]*wind[1] + 0.2*wide*t*w.wander
	width := wide * (1.2 - 0.8*t)
	blurred := hypot(width, w.blur)
	x := min(hypot(aside, 0.06*wide+0.5*w.blur)/blurred, 1)
	rise := calc.Smoothstep(0, along+d.Size, down) * calc.Smoothstep(end, along, down)
	return 0.9 * d.Size * w.drifting * rise * (1 - x) * (1 - x) * (1 + x) * width / blurred
}
