package mesh

import (
	"math"

	"github.com/firn/firn/internal/calc"
)

// interiors are what shows through a lit window, on the unit square with v upwards.
var interiors = []*pattern{
	{side: 128, colour: func(u, v float64) vec { return drapes(room(u, v, 0.56, 0.62), u, v, vec{0.5, 0.2, 0.09}) }},
	{side: 128, colour: func(u, v float64) vec { return netCurtain(room(u, v, 0.36, 0.7), u, v) }},
	{side: 128, colour: func(u, v float64) vec {
		return drapes(potPlant(room(u, v, 0.42, 0.66), u, v), u, v, vec{0.42, 0.27, 0.14})
	}},
}

// room is a panelled wall under ceiling beams, lit by a shaded lamp that hangs at (x, y).
func room(u, v, x, y float64) vec {
	dx, dy := u-x, v-y
	glow := 0.2 + 0.62/(1+14*(dx*dx+0.6*dy*dy))
	_, board := split(9 * u)
	wall := vec{1, 0.86, 0.66}.times(glow * mix(0.86, 1, calc.Smoothstep(0, 0.2, board)) * mix(0.5, 1, calc.Smoothstep(0.88, 0.85, v)) * mix(0.6, 1, calc.Smoothstep(0.2, 0.23, v)))
	cord := calc.Smoothstep(0.012, 0.004, math.Abs(dx)) * calc.Smoothstep(0.05, 0.07, dy)
	shade := calc.Smoothstep(0.01, -0.01, math.Abs(dx)-0.12+0.7*dy) * calc.Smoothstep(-0.01, 0.01, dy) * calc.Smoothstep(0.11, 0.09, dy)
	return wall.times(1-0.7*cord).mix(grey(1), shade)
}

// drapes hangs a curtain at each side, gathered a third of the way up, under a pelmet.
func drapes(behind vec, u, v float64, cloth vec) vec {
	const tie = 0.32
	width := 0.11 + 0.27*math.Sqrt(max(v-tie, 0)) + 0.16*max(tie-v, 0)
	across := min(u, 1-u) / width
	folds := 0.62 + 0.38*math.Sin(22*across+2*noise(u, v, 8, 2))
	c := behind.mix(cloth.times(folds*mix(0.55, 1, across)), calc.Smoothstep(1.04, 0.96, across))
	return c.mix(cloth.times(0.45+0.12*math.Sin(70*u)), calc.Smoothstep(0.87, 0.89, v+0.015*math.Abs(math.Sin(16*u))))
}

// netCurtain veils the lower half.
func netCurtain(behind vec, u, v float64) vec {
	folds := 0.8 + 0.2*math.Sin(52*u+3*noise(u, v, 8, 1))
	veiled := behind.mix(vec{0.5, 0.42, 0.3}, 0.7).times(folds * mix(0.6, 1, 2*v))
	return behind.mix(veiled, calc.Smoothstep(0.48, 0.46, v+0.012*math.Abs(math.Sin(26*u))))
}

func potPlant(behind vec, u, v float64) vec {
	pot := calc.Smoothstep(0.01, -0.01, math.Abs(u-0.62)-0.04-0.15*v) * calc.Smoothstep(0.13, 0.11, v)
	leaves := calc.Smoothstep(0.01, -0.01, math.Hypot(u-0.62, v-0.23)-0.1-0.06*noise(u, v, 32, 32))
	return behind.mix(vec{0.05, 0.05, 0.02}, max(pot, leaves))
}

// litPane draws a rectangle of glass, counter-clockwise from its lower left corner, with a room
// behind it. luck, from 0 to 1, picks the room.
func (s *sketch) litPane(p paint, corners []vec, luck float64) {
	choice, rest := split(luck * float64(len(interiors)))
	p.pattern = interiors[choice]
	s.use(p)
	s.repeat = 1
	normal := corners[1].sub(corners[0]).cross(corners[2].sub(corners[0])).unit()
	// Clear of the texture's border, where it wraps.
	const low, high = 0.02, 0.98
	left, right := low, high
	if rest < 0.5 {
		left, right = right, left
	}
	first := uint32(len(s.Vertices))
	for i, uv := range [][2]float64{{left, low}, {right, low}, {right, high}, {left, high}} {
		s.vertex(point{vec: corners[i], u: uv[0], v: uv[1]}, normal)
	}
	s.triangle(first, first+1, first+2)
	s.triangle(first, first+2, first+3)
}
