package dem

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/firn/firn/assets/crs"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/geotiff"
	"github.com/firn/firn/internal/suggest"
)

// A content is what the samples of a raster are.
type content int

const (
	heights content = iota
	codes           // grey levels, of unknown height
	colours         // 65536 R + 256 G + B
)

// A raster is what a file holds, or several joined. A parser fills in what its
// format says, and [opener.open] turns it north up and its heights into metres.
type raster struct {
	name  string
	found string   // the file, folder or archive that the user named
	files []string // on disk
	size  image.Point
	block image.Point // the piece that is decoded at once
	// read gives NaN for voids. A parser's is asked only for whole blocks, if the
	// raster is one block.
	read      reader
	overviews []*raster

	content         content
	heightsIfPlaced bool // its codes are heights, if it or a sidecar gives coordinates
	geotiff.Meaning
	whole      bool       // the numbers are integers
	codes      [2]float64 // the lowest and highest that an image can hold; zero for other formats
	heightUnit float64    // metres; 0 if unsaid
	step       float64    // between two values that a sample can take, or 0

	place      crs.Placement // zero, but perhaps for its system, if the file does not say
	southUp    bool
	likelyCell float64 // metres, for a raster that is not placed; 0 if unknown
}

func newRaster(f *file, width, height int) *raster {
	return &raster{name: f.name, files: []string{f.onDisk}, size: image.Pt(width, height), block: image.Pt(width, height), Meaning: geotiff.Plain()}
}

func (r *raster) bounds() image.Rectangle { return image.Rectangle{Max: r.size} }
func (r *raster) placed() bool            { return r.place.DX != 0 }

// levels lists r and its overviews.
func (r *raster) levels() []*raster { return append([]*raster{r}, r.overviews...) }

// setGrid places the outer corner of the first sample at x, y, and the next column
// and row dx and dy further.
func (r *raster) setGrid(x, y, dx, dy float64) error {
	width, height := dx*float64(r.size.X), dy*float64(r.size.Y)
	switch {
	case !calc.Finite(x+y+width+height) || dx == 0 || dy == 0:
		return damaged("grid", "its cells are %g by %g, from (%g, %g)", dx, dy, x, y)
	case dx < 0:
		return unsupported("a grid that runs from east to west", warp)
	}
	r.southUp = dy > 0
	r.place = crs.Placement{System: r.place.System, West: x, North: max(y, y+height), DX: dx, DY: math.Abs(dy), Width: r.size.X, Height: r.size.Y}
	return nil
}

// value gives what a number in the file stands for.
func (r *raster) value(number float64) float32 {
	// Writers round the no-data value as the samples are, or not at all.
	if r.HasNoData && (number == r.NoData || !r.whole && float32(number) == float32(r.NoData)) {
		return void
	}
	return float32(number*r.Scale + r.Offset)
}

var void = float32(math.NaN())

// open reads the header of one file, and its sidecars.
func (op *opener) open(f *file) (*raster, error) {
	r, err := op.parse(f)
	if err == nil {
		err = op.readSidecars(f, r)
	}
	if err == nil {
		err = op.override(r)
	}
	if err != nil {
		return nil, f.explain(err)
	}
	op.settleUnit(f, r)
	for _, level := range r.levels() {
		level.Meaning = r.Meaning
		stored := level.read
		level.read = op.cache.through(func(window image.Rectangle, into []float32) error {
			return f.explain(stored(window, into))
		}, level.size, level.block)
		if r.southUp {
			level.read = turnedOver(level.read, level.size.Y)
		}
		if op.NoData != nil {
			level.read = without(level.read, float32(*op.NoData*r.Scale+r.Offset))
		}
		if r.content == heights {
			level.read = op.inMetres(level.read, r)
		}
	}
	return r, nil
}

// override applies the options that concern each file.
func (op *opener) override(r *raster) error {
	switch {
	case op.Columns != 0 && op.Columns != r.size.X:
		return fmt.Errorf("terrain.columns is for raw files, and this says that it has %d; remove it", r.size.X)
	case op.EPSG != 0 && !r.placed():
		return errors.New("terrain.crs needs coordinates, and the file has none; give it a world file, or remove terrain.crs")
	case op.EPSG != 0:
		r.place.System = crs.EPSG(op.EPSG)
	}
	if r.content == colours {
		return nil
	}
	if op.Encoding != Detect {
		op.warn(r.name, "terrain.encoding is for RGB images, and is ignored for this file")
	}
	if r.Scale != 1 || r.Offset != 0 || r.heightUnit != 0 || r.heightsIfPlaced && r.placed() {
		r.content = heights
	}
	if op.hasRange() && mayHoldCodes(r) {
		r.content, r.Scale, r.Offset = codes, 1, 0
	}
	return nil
}

// mayHoldCodes is false for text, and for floats far outside 0 to 1, which can only be heights.
func mayHoldCodes(r *raster) bool {
	if r.whole || r.codes == [2]float64{} {
		return r.codes != [2]float64{}
	}
	middle, err := sampleOf(r)
	return err != nil || middle.hi <= 2 // a damaged file is reported when it is read
}

// settleUnit finds the unit of the heights, and their step.
func (op *opener) settleUnit(f *file, r *raster) {
	const foot = 0.3048
	system := r.place.System
	if r.heightUnit == 0 && system != nil {
		r.heightUnit = system.HeightUnit()
	}
	switch {
	case r.content != heights:
		r.heightUnit = 1
	case r.heightUnit != 0:
	case system != nil && !system.Geographic() && math.Abs(system.Unit()-foot) < 1e-5:
		r.heightUnit = system.Unit()
		op.warn(r.name, "heights have no unit, so they are taken to be in feet, like the grid; if they are metres, run: gdal_edit.py -units m %s", suggest.Path(f.gdal))
	default:
		r.heightUnit = 1
	}
	if r.whole {
		r.step = math.Abs(r.Scale) * r.heightUnit
	}
}

// turnedOver reads a raster of some height whose first row is in the south.
func turnedOver(read reader, height int) reader {
	return func(window image.Rectangle, into []float32) error {
		window.Min.Y, window.Max.Y = height-window.Max.Y, height-window.Min.Y
		if err := read(window, into); err != nil {
			return err
		}
		slices.Reverse(into)
		for row := range slices.Chunk(into, window.Dx()) {
			slices.Reverse(row)
		}
		return nil
	}
}

// then has change rework all that read gives, a row at a time.
func (read reader) then(change func(row []float32)) reader {
	return func(window image.Rectangle, into []float32) error {
		if err := read(window, into); err != nil {
			return err
		}
		for row := range slices.Chunk(into, window.Dx()) {
			change(row)
		}
		return nil
	}
}

func without(read reader, marker float32) reader {
	return read.then(func(row []float32) {
		for i, v := range row {
			if v == marker {
				row[i] = void
			}
		}
	})
}

// inMetres converts the heights of r, and voids those that cannot be heights.
func (op *opener) inMetres(read reader, r *raster) reader {
	// Metres. Few sea cliffs are this high, and a raster that was cut to a polygon has such walls.
	const wall = 400
	unit, limit, undeclared := r.heightUnit, float32(MaxHeight/r.heightUnit), !r.HasNoData && op.NoData == nil
	return read.then(func(row []float32) {
		var stray, walled bool
		for i, v := range row {
			switch {
			case v > 0 && v <= limit:
			case v > limit || v < -limit || undeclared && (v == -9999 || v == -32767 || v == -32768):
				row[i] = void
				// Declared values near the end of float32 are often rounded, and miss.
				stray = stray || undeclared || math.Abs(float64(v)) < 1e38
			case undeclared && (v == 0 || v == -999):
				walled = walled || float64(max(row[max(i-1, 0)], row[min(i+1, len(row)-1)])-v)*unit > wall
			}
		}
		if unit != 1 {
			for i, v := range row {
				row[i] = float32(float64(v) * unit)
			}
		}
		if stray {
			op.warn(r.name, "some samples are -9999 or more than %d m from sea level, and are taken for voids; gdalinfo -stats shows the file's range, unit and no-data value", MaxHeight)
		}
		if walled {
			op.warn(r.name, "the ground drops by over %d m in one cell to exactly 0 or -999; if that marks voids, set terrain.nodata to it in a scene file", wall)
		}
	})
}
