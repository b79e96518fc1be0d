package dem

import (
	"fmt"
	"image"
	"math"
	"regexp"
	"strconv"

	"github.com/firn/firn/assets/crs"
	"github.com/firn/firn/internal/calc"
)

// A sample is the middle of a raster, by which to guess what its file does not say.
type sample struct {
	values []float32
	side   int     // samples along its longer side
	lo, hi float64 // +Inf and -Inf if all are void
	rise   float64 // the root mean square of the gradient, per cell
}

func sampleOf(r *raster) (sample, error) {
	const reach = 512
	window := image.Rect(-reach, -reach, reach, reach).Add(r.size.Div(2)).Intersect(r.bounds())
	width, height := window.Dx(), window.Dy()
	s := sample{values: make([]float32, width*height), side: max(width, height), lo: math.Inf(1), hi: math.Inf(-1)}
	if err := r.read(window, s.values); err != nil {
		return s, err
	}
	stride := max(1, s.side/256) // reaches over the steps of an 8-bit image
	var squares, pairs float64
	for n, v := range s.values {
		if !calc.Finite(float64(v)) {
			continue
		}
		s.lo, s.hi = min(s.lo, float64(v)), max(s.hi, float64(v))
		if n%width+stride < width && n/width+stride < height {
			if square := math.Pow(float64(s.values[n+stride]-v), 2) + math.Pow(float64(s.values[n+stride*width]-v), 2); calc.Finite(square) {
				squares, pairs = squares+square, pairs+1
			}
		}
	}
	s.rise = math.Sqrt(squares/max(1, pairs)) / float64(stride)
	return s, nil
}

// worldMap knows the unsupported projections whose lengths are far from those on the ground.
var worldMap = regexp.MustCompile(`(?i)equirect|cylindrical|plate.carr|sinusoidal|miller|robinson|mollweide|eckert|grinten|equal.earth|winkel|homolosine`)

// cells returns the size of the cells of r on the ground, or zero if nothing gives
// it. It takes small cells of no system for degrees.
func (op *opener) cells(r *raster) (x, z float64, err error) {
	p := &r.place
	centreX, centreY := p.West+p.DX*float64(p.Width)/2, p.North-p.DY*float64(p.Height)/2
	switch {
	case op.Cell > 0:
		return op.Cell, op.Cell, nil
	case !r.placed():
		return r.likelyCell, r.likelyCell, nil
	case p.System != nil && p.System.Err() != nil && worldMap.MatchString(p.System.String()+p.System.Err().Error()):
		op.warn(r.name, "its projection is for maps of the world, and stretches the ground by an amount that is not corrected; "+
			"convert it, with the code of its UTM zone: %s -t_srs EPSG:CODE IN.tif OUT.tif", warp)
	case p.System != nil:
	case p.DX < 0.02 && math.Abs(centreX) <= 360 && math.Abs(centreY) < 90: // too fine for a survey in metres
		p.System = crs.EPSG(4326)
		op.warn(r.name, "cells are %g wide with no unit, so degrees are assumed; set terrain.crs or terrain.cell in a scene file to change that", p.DX)
	default:
		op.warn(r.name, "cells are %g wide with no unit, so metres are assumed; set terrain.crs or terrain.cell in a scene file to change that", p.DX)
	}
	if p.System != nil && p.System.Geographic() && math.Abs(centreY*p.System.Unit()) >= 90 {
		return 0, 0, fmt.Errorf("it claims to be in degrees, but its centre is at latitude %g; set terrain.crs to its true system, or terrain.cell in metres", centreY)
	}
	if x, z = p.Cell(); !(x > 0 && z > 0) || !calc.Finite(x+z) {
		return 0, 0, fmt.Errorf("its cells are %g by %g m; set terrain.cell in metres", x, z)
	}
	return x, z, nil
}

// Slopes, as the root mean square of the gradient.
const (
	mountainous = 0.5
	steepest    = 1.2 // that a whole terrain is likely to be
)

// likelyCell is the least round number of metres that makes the heights a terrain.
func (s sample) likelyCell() float64 {
	cells := []float64{1, 2, 5, 10, 20, 30, 50, 100, 200, 500, 1000}
	for _, cell := range cells {
		if s.rise/cell <= steepest {
			return cell
		}
	}
	return cells[len(cells)-1]
}

// likelyMetres reports whether codes that end at highest could be whole metres.
// Cell is 0 if it is unknown.
func (s sample) likelyMetres(highest, cell float64) bool {
	const highestPeak = 9000
	if s.hi > min(highest-1, highestPeak) { // stretched to fill the codes
		return false
	}
	if cell == 0 {
		return highest > 255
	}
	return s.rise/cell < 2*steepest
}

// likelyTop is the height, to two digits, that a span of codes needs to make
// mountains that are less than half as high as they are wide.
func (s sample) likelyTop(span, cell float64) float64 {
	if s.rise == 0 {
		return 100
	}
	metresPerCode := min(mountainous/s.rise, 0.4*float64(s.side)/(s.hi-s.lo)) * cell
	top, _ := strconv.ParseFloat(strconv.FormatFloat(metresPerCode*span, 'g', 2, 64), 64) // it was just formatted
	return min(max(top, 0.01), MaxHeight)
}
