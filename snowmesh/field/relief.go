package field

import (
	"math"

	"github.com/firn/firn/internal/calc"
)

// This file and shaders/lib/relief.glsl are the same function, line for line.

const (
	// ReliefDepth is the depth below which relief shrinks with the snow, in metres.
	ReliefDepth = 0.3
	// ReliefMax bounds the relief on both sides of zero, in metres.
	ReliefMax = 0.3

	verticesPerMetre = 32
	windLength       = 256
	// A noise cell is 2^20 lattice units, so a frequency of 128 is one cell per metre.
	cellBits = 20
	cellSize = 1 << cellBits
)

func windAxis(from float64) [2]int32 {
	sin, cos := math.Sincos(from * math.Pi / 180)
	return [2]int32{int32(math.Round(-sin * windLength)), int32(math.Round(cos * windLength))}
}

// WindAxis returns the x and z of the direction in which the wind blows, in the
// fixed point that the relief shader takes.
func (f *Field) WindAxis() [2]int32 { return f.wind }

// Relief returns the dunes, sastrugi and ripples, in metres and before the factor
// Snow.Relief, at the vertex (ix, iz)·2^level/32 m. Shapes too fine for that level
// are left out, and the mean is zero at every level.
func (f *Field) Relief(level int, ix, iz int32) float64 {
	x, z := ix<<level, iz<<level
	return float64(relief(level, lattice{uint32(x*f.wind[0] + z*f.wind[1]), uint32(z*f.wind[0] - x*f.wind[1])}))
}

// reliefAt is the relief of a level, between its vertices too.
func (f *Field) reliefAt(level int, x, z float64) float64 {
	wx, wz := float64(f.wind[0])*verticesPerMetre, float64(f.wind[1])*verticesPerMetre
	return float64(relief(level, lattice{uint32(int64(math.Floor(x*wx + z*wz))), uint32(int64(math.Floor(z*wx - x*wz)))}))
}

// lattice is a position along and across the wind. Its arithmetic wraps around,
// and the noise with it, so no precision is lost far from the origin.
type lattice struct{ along, across uint32 }

// scaled gives p a frequency on each axis, and a shear that hides the lattice.
func (p lattice) scaled(along, across, shear uint32) lattice {
	return lattice{p.along*along + p.across*shear, p.across * across}
}

// moved shifts p by a number of cells.
func (p lattice) moved(along, across float32) lattice {
	return lattice{p.along + uint32(int32(along*cellSize)), p.across + uint32(int32(across*cellSize))}
}

func relief(level int, p lattice) float32 {
	if level > 6 {
		return 0
	}
	dune, duneRise := reliefNoise(p.scaled(16, 17, 5), 1)
	height := 0.11 * dune
	if level > 4 {
		return height
	}
	drift, driftRise := reliefNoise(p.scaled(25, 53, 17).moved(0.5*duneRise, 0.6*dune), 2)
	height += 0.055 * drift
	if level > 3 {
		return height
	}
	// The wind carves the faces that rise into it, and ripples the rest.
	carved := calc.Smoothstep(-0.9, 1.1, duneRise+0.5*driftRise)
	blunt := float32(int32(1) << level)
	ridge, ridgeRise := reliefNoise(p.scaled(53, 149, 47).moved(0.4*dune, 0.9*drift), 3)
	var chip, chipRise float32
	if level < 3 {
		chip, chipRise = reliefNoise(p.scaled(151, 397, 113).moved(0.5*drift, 0.6*ridge), 4)
	}
	height += calc.Mix(0.008, 0.03, carved) * scarp(ridge+0.3*chip, ridgeRise, blunt)
	height += calc.Mix(0.003, 0.009, carved) * scarp(chip, chipRise, 2*blunt)
	if level > 0 {
		return height
	}
	bend, _ := reliefNoise(p.scaled(233, 307, 89), 5)
	ripple := reliefWave(p.scaled(701, 0, 97).moved(0.9*bend+1.5*ridge+3*drift, 0).along)
	grain, _ := reliefNoise(p.scaled(887, 1021, 331), 6)
	return height + 0.0012*(1-carved)*calc.Smoothstep(-0.5, 0.4, chip)*ripple + 0.0016*grain
}

// scarp turns noise into steps between -1 and 1, steep where they face the wind
// and drawn out in the lee. It is odd in n, which keeps the mean at zero.
func scarp(n, rise, blunt float32) float32 {
	width := calc.Mix(0.6, min(0.6, 0.07*blunt), calc.Smoothstep(-0.4, 0.4, rise))
	return n / calc.Sqrt(n*n+width*width)
}

// reliefWave is close to a sine with a period of one cell.
func reliefWave(phase uint32) float32 {
	t := float32(phase&(cellSize-1))*(2.0/cellSize) - 1
	return 4 * t * (1 - calc.Abs(t))
}

// reliefNoise returns noise between -1.5 and 1.5, and its rise per cell along
// the wind. Corners have heights as well as gradients: with gradients alone
// every lattice point would be a zero, and show in the scarps.
func reliefNoise(p lattice, seed uint32) (value, rise float32) {
	s, t := float32(p.along&(cellSize-1))/cellSize, float32(p.across&(cellSize-1))/cellSize
	i0, i1 := p.along>>cellBits, (p.along+cellSize)>>cellBits
	j0, j1 := p.across>>cellBits, (p.across+cellSize)>>cellBits
	a, da := reliefCorner(i0, j0, seed, s, t)
	b, db := reliefCorner(i1, j0, seed, s-1, t)
	c, dc := reliefCorner(i0, j1, seed, s, t-1)
	d, dd := reliefCorner(i1, j1, seed, s-1, t-1)
	u, v := s*s*s*(10+s*(6*s-15)), t*t*t*(10+t*(6*t-15))
	near, far := calc.Mix(a, c, v), calc.Mix(b, d, v)
	rise = calc.Mix(calc.Mix(da, dc, v), calc.Mix(db, dd, v), u) + (far-near)*30*s*s*(1-s)*(1-s)
	return calc.Mix(near, far, u), rise
}

// reliefCorner returns a random plane at (s, t) from a lattice point, and its
// slope along the wind.
func reliefCorner(i, j, seed uint32, s, t float32) (value, rise float32) {
	h := (i | j<<12 | seed<<24) * 0x9e3779b1
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	rise = float32(h>>22)/511.5 - 1
	across := float32(h>>12&1023)/511.5 - 1
	height := float32(h>>2&1023)/511.5 - 1
	return 0.5*height + rise*s + across*t, rise
}
