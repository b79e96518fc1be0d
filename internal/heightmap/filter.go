package heightmap

import (
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/parallel"
)

// An Edge says what a filter sees beyond the map.
type Edge int

// The rules for edges.
const (
	Repeat Edge = iota // the edge sample, so values stay in range
	Extend             // the map turned about its edge sample, so planes stay planes
)

// A Filter resamples a map, one axis after the other. Samples stand for cells,
// so a change of scale keeps the north-west corner where it is.
type Filter struct {
	up, down int
	phases   []phase // one for each of `up` adjacent outputs
}

// A phase gives output n*up + p from the inputs at n*down + first onwards.
type phase struct {
	first   int
	weights []float32
}

// All weights are binary fractions that sum to one, so 0 and 1 pass exactly.
var (
	// Blur is the binomial filter, with a standard deviation of one sample.
	Blur = Filter{1, 1, []phase{{-2, over(16, 1, 4, 6, 4, 1)}}}
	// Fair removes the finest detail and keeps slope and curvature.
	Fair = Filter{1, 1, []phase{{-2, over(16, -1, 4, 10, 4, -1)}}}
	// HalveSoft halves the resolution and never leaves the range of its input.
	HalveSoft = Filter{1, 2, []phase{{-1, over(8, 1, 3, 3, 1)}}}
	// HalveSharp halves the resolution and keeps curvature, so ridges stay high.
	HalveSharp = Filter{1, 2, []phase{{-3, over(256, -3, -9, 29, 111, 111, 29, -9, -3)}}}
	// Double doubles the resolution with Catmull-Rom splines.
	Double = Filter{2, 1, []phase{{-2, over(128, -3, 29, 111, -9)}, {-1, over(128, -9, 111, 29, -3)}}}
)

// margin is the farthest that any filter reads beyond a map, in samples.
const margin = 4

func over(sum float32, weights ...float32) []float32 {
	for i := range weights {
		weights[i] /= sum
	}
	return weights
}

// Apply returns the filtered map. Halving rounds odd sizes up.
func (f Filter) Apply(m Map, edge Edge) Map {
	out := New((m.W*f.up+f.down-1)/f.down, (m.H*f.up+f.down-1)/f.down)
	f.Into(out, m, edge)
	return out
}

// Into is [Filter.Apply] into another map, which may be smaller than the result.
func (f Filter) Into(out, m Map, edge Edge) {
	parallel.Bands(out.H, func(first, end int) { f.rows(out, m, edge, first, end) })
}

// Alone is [Filter.Into] on the calling goroutine, for a worker that has only its own core.
func (f Filter) Alone(out, m Map, edge Edge) { f.rows(out, m, edge, 0, out.H) }

func (f Filter) rows(out, m Map, edge Edge, first, end int) {
	padded := make([]float32, m.W+2*margin)
	for j := first; j < end; j++ {
		f.column(padded[margin:margin+m.W], m, j, edge)
		pad(padded, edge)
		f.row(out.Row(j), padded)
	}
}

// pad fills the margins on both sides of a line.
func pad(padded []float32, edge Edge) {
	line := padded[margin : len(padded)-margin]
	last := len(line) - 1
	for k := 1; k <= margin; k++ {
		left, right := line[0], line[last]
		if edge == Extend {
			left += left - line[min(k, last)]
			right += right - line[max(last-k, 0)]
		}
		padded[margin-k], padded[margin+last+k] = left, right
	}
}

// HalverRows is how many rows a [RowHalver] takes for each that it makes.
const HalverRows = 8

// A RowHalver is [HalveSharp] for a raster that is too large to hold. The zero value is ready.
type RowHalver struct{ padded []float32 }

// Halve makes row j of the result from rows 2j-3 to 2j+4.
func (h *RowHalver) Halve(out []float32, rows *[HalverRows][]float32) {
	width := len(rows[0])
	h.padded = append(h.padded[:0], make([]float32, width+2*margin)...)
	for k, weight := range HalveSharp.phases[0].weights {
		addScaled(h.padded[margin:margin+width], rows[k], weight)
	}
	pad(h.padded, Repeat)
	HalveSharp.row(out, h.padded)
}

// column filters north to south, for output row j.
func (f Filter) column(line []float32, m Map, j int, edge Edge) {
	clear(line)
	p := f.phases[j%f.up]
	for k, weight := range p.weights {
		from := j/f.up*f.down + p.first + k
		if inside := calc.Clamp(from, 0, m.H-1); edge == Extend && inside != from {
			addScaled(line, m.Row(inside), 2*weight)
			from, weight = 2*inside-from, -weight
		}
		addScaled(line, m.Row(from), weight)
	}
}

// row filters west to east.
func (f Filter) row(out, padded []float32) {
	for n, p := range f.phases {
		from, w := margin+p.first, p.weights
		for i := n; i < len(out); i, from = i+f.up, from+f.down {
			v := padded[from : from+len(w)]
			sum := v[3]*w[3] + v[2]*w[2] + (v[1]*w[1] + v[0]*w[0]) // every filter has four taps or more
			for k := 4; k < len(w); k++ {
				sum += v[k] * w[k]
			}
			out[i] = sum
		}
	}
}

func addScaled(sum, row []float32, weight float32) {
	for i, v := range row[:len(sum)] {
		sum[i] += v * weight
	}
}
