// Package heightmap holds rasters of float32 and the filters and noise that
// terrain is made with. Work is spread over all cores, and no result depends on
// how many there are.
package heightmap

import "github.com/firn/firn/internal/calc"

// A Map is a raster, row by row from the north-west corner.
type Map struct {
	W, H int
	V    []float32
}

// New returns a map of zeros.
func New(w, h int) Map { return Map{w, h, make([]float32, w*h)} }

// Row returns row j, or the nearest row if j is outside the map.
func (m Map) Row(j int) []float32 {
	j = calc.Clamp(j, 0, m.H-1)
	return m.V[j*m.W : (j+1)*m.W]
}

// At returns sample (i, j), or the nearest sample if that is outside the map.
func (m Map) At(i, j int) float32 {
	return m.V[calc.Clamp(j, 0, m.H-1)*m.W+calc.Clamp(i, 0, m.W-1)]
}

// Gradient returns the rise per sample along each axis, by central differences
// and one-sided ones at the edges.
func (m Map) Gradient(i, j int) (di, dj float32) {
	if i > 0 && j > 0 && i < m.W-1 && j < m.H-1 {
		n := j*m.W + i
		return (m.V[n+1] - m.V[n-1]) / 2, (m.V[n+m.W] - m.V[n-m.W]) / 2
	}
	di = (m.At(i+1, j) - m.At(i-1, j)) / float32(max(1, min(i+1, m.W-1)-max(i-1, 0)))
	dj = (m.At(i, j+1) - m.At(i, j-1)) / float32(max(1, min(j+1, m.H-1)-max(j-1, 0)))
	return di, dj
}

// Linear interpolates at column u and row v. The edge samples repeat for ever.
func (m Map) Linear(u, v float32) float32 {
	i, s := floor(u)
	j, t := floor(v)
	w, e := calc.Clamp(int(i), 0, m.W-1), calc.Clamp(int(i)+1, 0, m.W-1)
	north, south := m.Row(int(j)), m.Row(int(j)+1)
	return calc.Mix(calc.Mix(north[w], north[e], s), calc.Mix(south[w], south[e], s), t)
}

// Cubic interpolates with Catmull-Rom splines at column u and row v. Beyond the
// outermost samples it is level.
func (m Map) Cubic(u, v float64) float64 {
	i, s := Split(u, m.W)
	j, t := Split(v, m.H)
	if i >= 1 && j >= 1 && i < m.W-2 && j < m.H-2 {
		return m.cubicInside((j-1)*m.W+i-1, s, t)
	}
	last := m.W - 1
	a, b, c, d := calc.Clamp(i-1, 0, last), calc.Clamp(i, 0, last), calc.Clamp(i+1, 0, last), calc.Clamp(i+2, 0, last)
	var p [4]float64
	for k := range p {
		row := m.Row(j - 1 + k)
		p[k] = catmullRom(float64(row[a]), float64(row[b]), float64(row[c]), float64(row[d]), s)
	}
	return catmullRom(p[0], p[1], p[2], p[3], t)
}

// cubicInside is Cubic for the 4×4 samples from index n, none of them clamped.
func (m Map) cubicInside(n int, s, t float64) float64 {
	r := 1 - s
	wa, wc, wd := -0.5*s*r*r, s*(0.5+s*(2-1.5*s)), -0.5*s*s*r
	across := func(n int) float64 {
		p := m.V[n : n+4]
		b := float64(p[1])
		return b + wa*(float64(p[0])-b) + wc*(float64(p[2])-b) + wd*(float64(p[3])-b)
	}
	return catmullRom(across(n), across(n+m.W), across(n+2*m.W), across(n+3*m.W), t)
}

// Split parts a coordinate on an axis of n samples into index and fraction.
func Split(u float64, n int) (int, float64) {
	switch {
	case u >= float64(n-1):
		return n - 1, 0
	case u > 0:
		whole := int(u)
		return whole, u - float64(whole)
	}
	return 0, 0 // NaN too
}

// catmullRom works on differences so that a constant comes back exactly.
func catmullRom(a, b, c, d, t float64) float64 {
	a, c, d = a-b, c-b, d-b
	return b + 0.5*t*(c-a+t*(2*a+4*c-d+t*(d-a-3*c)))
}
