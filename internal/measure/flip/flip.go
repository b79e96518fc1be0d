// Package flip computes FLIP, the difference that a viewer sees when flipping
// between two low-dynamic-range pictures.
//
// The method is that of Andersson, Nilsson, Akenine-Möller, Oskarsson, Åström
// and Fairchild, "FLIP: A Difference Evaluator for Alternating Images" (2020).
// A colour difference, taken after blurring both pictures as the eye does, is
// amplified where their edges and points differ.
package flip

import (
	"image"
	"math"

	"github.com/firn/firn/internal/parallel"
)

// pixelsPerDegree is the paper's viewing condition, about 67: a screen of
// 3840 pixels that is 0.7 m wide and 0.7 m away.
const pixelsPerDegree = 3840 * math.Pi / 180

// The paper's constants for mapping a colour distance to 0..1.
const (
	colourExponent = 0.7  // q_c
	kneeDistance   = 0.4  // p_c, as a share of the largest distance
	kneeError      = 0.95 // p_t, the error at that distance
)

// Seen is a picture as the eye takes it in. Making one is most of the cost of
// FLIP, so keep it when a picture enters several comparisons.
type Seen struct {
	size   image.Point
	pixels []percept
}

// percept is one pixel of a Seen.
type percept struct {
	colour      lab
	edge, point float32 // strength of each feature in the luminance
}

// See filters an sRGB picture. It ignores alpha.
func See(img *image.RGBA) *Seen {
	size := img.Rect.Size()
	seen := &Seen{size: size, pixels: make([]percept, size.X*size.Y)}
	lum, redGreen, blueYellow := newPlane(size), newPlane(size), newPlane(size)
	parallel.Bands(size.Y, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			row := img.Pix[y*img.Stride:]
			for x := range size.X {
				i := y*size.X + x
				lum.values[i], redGreen.values[i], blueYellow.values[i] =
					opponentFromSRGB(row[4*x], row[4*x+1], row[4*x+2])
			}
		}
	})
	parallel.Bands(size.Y, func(top, bottom int) {
		f := newRowFilter(size.X)
		for y := top; y < bottom; y++ {
			f.perceive(seen.pixels[y*size.X:][:size.X], lum, redGreen, blueYellow, y)
		}
	})
	return seen
}

// Errors gives each pixel's FLIP, from 0 (alike) to 1, row by row from the
// top. It is symmetric. The pictures must have the same size.
func Errors(a, b *Seen) []float32 {
	if a.size != b.size {
		panic("flip: the pictures differ in size")
	}
	errs := make([]float32, len(a.pixels))
	parallel.Bands(a.size.Y, func(top, bottom int) {
		for i := top * a.size.X; i < bottom*a.size.X; i++ {
			errs[i] = pixelError(&a.pixels[i], &b.pixels[i])
		}
	})
	return errs
}

// Mean gives the mean FLIP of two sRGB pictures of the same size.
func Mean(a, b *image.RGBA) float64 {
	errs := Errors(See(a), See(b))
	sum := 0.0
	for _, e := range errs {
		sum += float64(e)
	}
	return sum / float64(len(errs))
}

// largestDistance is that between pure green and pure blue, compressed.
var largestDistance = math.Pow(labFromLinear(0, 1, 0).distance(labFromLinear(0, 0, 1)), colourExponent)

func pixelError(a, b *percept) float32 {
	if a.colour == b.colour {
		return 0
	}
	distance := power(a.colour.distance(b.colour), colourExponent) / largestDistance
	colour := kneeError * distance / kneeDistance
	if distance > kneeDistance {
		colour = kneeError + (1-kneeError)*(distance-kneeDistance)/(1-kneeDistance)
	}
	feature := max(math.Abs(float64(a.edge-b.edge)), math.Abs(float64(a.point-b.point)))
	return float32(min(1, power(colour, 1-math.Sqrt(feature/math.Sqrt2))))
}

// power is math.Pow for a positive base, without the cost of its special cases.
func power(base, exponent float64) float64 {
	return math.Exp(exponent * math.Log(base))
}
