package main

import (
	"image"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
)

// relief is the generated alpine range, with detail added down to the last sample.
type relief struct {
	shape     heightmap.Map
	perSample float64 // of shape, in metres
	seed      uint32
}

func newRelief(side int, seed uint64) (*relief, error) {
	src := dem.Alpine(seed, float64(side))
	r := &relief{shape: heightmap.New(src.Size()), seed: uint32(seed)}
	r.perSample, _ = src.Cell()
	return r, src.Read(image.Rect(0, 0, r.shape.W, r.shape.H), r.shape.V)
}

// tile returns the heights of one tile. Costly noise is worked out every 4 m, and two doublings
// each add bumps of their own size, so a sample takes a few nanoseconds.
func (r *relief) tile(x, z int) heightmap.Map {
	const (
		spacing = 4 // m
		margin  = 4 // samples at that spacing, which take the doublings' edges
		side    = tileSide/spacing + 2*margin
	)
	first := image.Pt(x, z).Mul(tileSide / spacing).Sub(image.Pt(margin, margin))
	m := heightmap.New(side, side)
	for n := range m.V {
		m.V[n] = r.height((float64(first.X+n%side)+0.5)*spacing, (float64(first.Y+n/side)+0.5)*spacing)
	}
	for pass, bumps := range [...]float32{0.16, 0.05} { // m from lowest to highest
		m, first = heightmap.Double.Apply(m, heightmap.Repeat), first.Mul(2)
		for j := range m.H {
			row := m.Row(j)
			for i := range row {
				row[i] += bumps * (heightmap.Unit(heightmap.Hash(int32(first.X+i), int32(first.Y+j), r.seed+uint32(pass))) - 0.5)
			}
		}
	}
	out := heightmap.New(tileSide, tileSide)
	for j := range out.H {
		copy(out.Row(j), m.Row(j + margin*spacing)[margin*spacing:])
	}
	return out
}

// height takes metres from the north-west corner. Steep ground is the most broken.
func (r *relief) height(x, z float64) float32 {
	u, v := x/r.perSample-0.5, z/r.perSample-0.5
	y := float32(r.shape.Cubic(u, v))
	s, t := float32(u), float32(v)
	east, south := r.shape.Linear(s+1, t)-r.shape.Linear(s-1, t), r.shape.Linear(s, t+1)-r.shape.Linear(s, t-1)
	slope := calc.Sqrt(east*east+south*south) / float32(2*r.perSample)
	return y + calc.Mix(0.8, 6, calc.Smoothstep(0.1, 1, slope))*heightmap.Fractal(float32(x/44), float32(z/44), 3, r.seed)
}
