package flip

import (
	"image"
	"math"
)

// kernel is one axis of a separable filter: taps[i] weighs the sample i ahead,
// and parity*taps[i] the one i behind.
type kernel struct {
	taps   []float32
	parity float32 // 1 or -1
}

// maxRadius is three standard deviations of the widest Gaussian, in pixels.
const maxRadius = 10

// The eye's contrast sensitivity is a Gaussian a·sqrt(π/b)·exp(-π²r²/b) per
// channel, r in degrees, and a sum of two of them for blue-yellow.
var (
	lumBlur, _                = sensitivity(1, 0.0047)
	redGreenBlur, _           = sensitivity(1, 0.0053)
	wideBlur, wideWeight      = sensitivity(34.1, 0.04)
	narrowBlur, narrowWeight  = sensitivity(13.5, 0.025)
	wideShare                 = float32(wideWeight / (wideWeight + narrowWeight))
	featureBlur, slope, bulge = featureKernels()
)

// sensitivity gives one Gaussian scaled to unit sum, and the sum that it had
// in two dimensions.
func sensitivity(a, b float64) (k kernel, weight float64) {
	gaussian := func(x float64) float64 {
		degrees := x / pixelsPerDegree
		return math.Exp(-math.Pi * math.Pi * degrees * degrees / b)
	}
	sum := 0.0
	for x := -maxRadius; x <= maxRadius; x++ {
		sum += gaussian(float64(x))
	}
	radius := maxRadius
	for gaussian(float64(radius)) < 1e-7 { // lost in float32 rounding
		radius--
	}
	return newKernel(radius, 1, gaussian), a * math.Sqrt(math.Pi/b) * sum * sum
}

// featureKernels gives a Gaussian and its first and second derivatives, which
// find edges and points.
func featureKernels() (blur, first, second kernel) {
	const featureWidth = 0.082 // degrees, from peak to trough of the eye's edge detector
	const sigma = featureWidth / 2 * pixelsPerDegree
	radius := int(math.Ceil(3 * sigma))
	gaussian := func(x float64) float64 { return math.Exp(-x * x / (2 * sigma * sigma)) }
	return newKernel(radius, 1, gaussian),
		newKernel(radius, -1, func(x float64) float64 { return -x * gaussian(x) }),
		newKernel(radius, 1, func(x float64) float64 { return (x*x/(sigma*sigma) - 1) * gaussian(x) })
}

// newKernel samples f, and scales its positive weights to sum to 1 and its
// negative ones to -1.
func newKernel(radius int, parity float32, f func(x float64) float64) kernel {
	var positive, negative float64
	for x := -radius; x <= radius; x++ {
		positive += max(0, f(float64(x)))
		negative -= min(0, f(float64(x)))
	}
	k := kernel{taps: make([]float32, radius+1), parity: parity}
	for x := range k.taps {
		if v := f(float64(x)); v > 0 {
			k.taps[x] = float32(v / positive)
		} else if v < 0 {
			k.taps[x] = float32(v / negative)
		}
	}
	return k
}

// apply filters into out. shifted(i) gives the samples i ahead of out's.
func (k kernel) apply(out []float32, shifted func(i int) []float32) {
	for x, v := range shifted(0)[:len(out)] {
		out[x] = k.taps[0] * v
	}
	for i := 1; i < len(k.taps); i++ {
		ahead, behind := shifted(i)[:len(out)], shifted(-i)[:len(out)]
		tap, mirrored := k.taps[i], k.parity*k.taps[i]
		for x := range out {
			out[x] += tap*ahead[x] + mirrored*behind[x]
		}
	}
}

// plane is one channel of a picture.
type plane struct {
	size   image.Point
	values []float32
}

func newPlane(size image.Point) plane {
	return plane{size, make([]float32, size.X*size.Y)}
}

// row repeats the first and last rows beyond the picture.
func (p plane) row(y int) []float32 {
	return p.values[min(max(y, 0), p.size.Y-1)*p.size.X:][:p.size.X]
}

// rowFilter runs every filter for one row at a time, down and then across, so
// that all intermediate values stay in the cache.
type rowFilter struct {
	padded                       []float32
	lum, redGreen, wide, narrow  []float32
	edgeX, edgeY, pointX, pointY []float32
}

func newRowFilter(width int) *rowFilter {
	row := func() []float32 { return make([]float32, width) }
	return &rowFilter{
		padded: make([]float32, width+2*maxRadius),
		lum:    row(), redGreen: row(), wide: row(), narrow: row(),
		edgeX: row(), edgeY: row(), pointX: row(), pointY: row(),
	}
}

func (f *rowFilter) down(p plane, y int, k kernel) {
	row := f.padded[maxRadius:][:p.size.X]
	k.apply(row, func(i int) []float32 { return p.row(y + i) })
	for i := range maxRadius {
		f.padded[i], f.padded[len(f.padded)-1-i] = row[0], row[len(row)-1]
	}
}

// across filters the result of the last call to down.
func (f *rowFilter) across(out []float32, k kernel) {
	k.apply(out, func(i int) []float32 { return f.padded[maxRadius+i:] })
}

func (f *rowFilter) blur(out []float32, p plane, y int, k kernel) {
	f.down(p, y, k)
	f.across(out, k)
}

func (f *rowFilter) perceive(out []percept, lum, redGreen, blueYellow plane, y int) {
	f.blur(f.lum, lum, y, lumBlur)
	f.blur(f.redGreen, redGreen, y, redGreenBlur)
	f.blur(f.wide, blueYellow, y, wideBlur)
	f.blur(f.narrow, blueYellow, y, narrowBlur)

	f.down(lum, y, featureBlur)
	f.across(f.edgeX, slope)
	f.across(f.pointX, bulge)
	f.down(lum, y, slope)
	f.across(f.edgeY, featureBlur)
	f.down(lum, y, bulge)
	f.across(f.pointY, featureBlur)

	for x := range out {
		out[x] = percept{
			colour: labFromOpponent(f.lum[x], f.redGreen[x], wideShare*f.wide[x]+(1-wideShare)*f.narrow[x]),
			edge:   length(f.edgeX[x], f.edgeY[x]),
			point:  length(f.pointX[x], f.pointY[x]),
		}
	}
}

func length(x, y float32) float32 {
	return float32(math.Sqrt(float64(x*x + y*y)))
}
