// Package dem gives elevation models as rasters in true metres: from a file, or
// generated.
package dem

import (
	"fmt"
	"image"

	"github.com/firn/firn/assets/crs"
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
	// Placement returns the grid and its coordinate system. It is zero if the
	// raster has no coordinates.
	Placement() crs.Placement
	// Read fills into with the heights inside window, in metres, row by row.
	// A void is NaN. The window must lie inside the raster.
	Read(window image.Rectangle, into []float32) error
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
