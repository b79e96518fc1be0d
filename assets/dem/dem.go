// Package dem gives elevation models as rasters in true metres: from a file, or
// generated.
package dem

import (
	"context"
	"fmt"
	"image"
	"math"
)

// DefaultSize is the width of a generated terrain, in metres.
const DefaultSize = 16000

// MaxHeight bounds the heights of a [Source] on both sides of zero, in metres.
// Nothing on a planet is that high or deep, so a sample past it marks a void.
const MaxHeight = 30000

// A Source is a raster of heights, with north at the top. It holds no open
// file, and is safe for concurrent use.
type Source interface {
	// Size returns the number of columns and rows.
	Size() (width, height int)
	// Cell returns the distances between samples, west to east and north to
	// south, in metres on the ground at the centre.
	Cell() (x, z float64)
	// Step returns the step to which heights were rounded, in metres, or 0.
	Step() float64
	// Location returns the centre in degrees north and east, if it is known.
	Location() (lat, lon float64, ok bool)
	// Read fills into with the heights inside window, in metres, row by row.
	// A void is NaN. The window must lie inside the raster.
	Read(window image.Rectangle, into []float32) error
}

// Statistics describes the valid samples of a source, in metres. Min, Max and
// Mean are NaN when there is none.
type Statistics struct {
	Min, Max, Mean float64
	Voids          int
}

// Measure reads all of src, a band of rows at a time.
func Measure(ctx context.Context, src Source) (Statistics, error) {
	// Whole rows of the usual tiles, so that none is decoded twice.
	const tileRows, bandSamples = 512, 1 << 26
	width, height := src.Size()
	rows := min(height, tileRows, max(1, bandSamples/width))
	buffer := make([]float32, width*rows)
	lo, hi := float32(math.Inf(1)), float32(math.Inf(-1))
	sum, voids := 0.0, 0
	for top := 0; top < height; top += rows {
		if err := ctx.Err(); err != nil {
			return Statistics{}, err
		}
		window := image.Rect(0, top, width, min(top+rows, height))
		band := buffer[:width*window.Dy()]
		if err := src.Read(window, band); err != nil {
			return Statistics{}, err
		}
		for _, v := range band {
			if math.IsNaN(float64(v)) {
				voids++
				continue
			}
			if v < lo {
				lo = v
			}
			if v > hi {
				hi = v
			}
			sum += float64(v)
		}
	}
	if voids == width*height {
		return Statistics{math.NaN(), math.NaN(), math.NaN(), voids}, nil
	}
	return Statistics{float64(lo), float64(hi), sum / float64(width*height-voids), voids}, nil
}

func checkWindow(src Source, window image.Rectangle, into []float32) error {
	width, height := src.Size()
	if !window.In(image.Rect(0, 0, width, height)) {
		return fmt.Errorf("window %v is outside the raster of %d × %d samples", window, width, height)
	}
	if len(into) != window.Dx()*window.Dy() {
		return fmt.Errorf("window %v does not hold %d samples", window, len(into))
	}
	return nil
}
