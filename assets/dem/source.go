package dem

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/firn/firn/assets/crs"
)

// stored is a source that is read from files.
type stored struct {
	raster
	cellX, cellZ float64
	coarser      []Source
	guess        Guess
	recipe       string
}

// A Guess holds the [Options] that were assumed for a file that does not give them.
// The rest are zero.
type Guess struct {
	Cell     float64
	Range    [2]float64
	Encoding Encoding
	Columns  int
	// Codes, if the range was made up, has the numbers in the file in place of heights.
	Codes Source
}

func (s *stored) Size() (width, height int)             { return s.size.X, s.size.Y }
func (s *stored) Cell() (x, z float64)                  { return s.cellX, s.cellZ }
func (s *stored) Step() float64                         { return s.step }
func (s *stored) Placement() crs.Placement              { return s.place }
func (s *stored) Location() (lat, lon float64, ok bool) { return s.place.Centre() }

func (s *stored) Read(window image.Rectangle, into []float32) error {
	if err := checkWindow(s, window, into); err != nil || window.Empty() {
		return err
	}
	return s.read(window, into)
}

// change passes each sample of r and its overviews through a function.
func (r *raster) change(value func(float32) float32) {
	for _, level := range r.levels() {
		level.read = level.read.then(func(row []float32) {
			for i, v := range row {
				row[i] = value(v)
			}
		})
	}
}

// spread turns the codes of r into heights between two ends.
func (op *opener) spread(r *raster, ends [2]float64) {
	var once sync.Once
	lowest, scale := r.codes[0], (ends[1]-ends[0])/(r.codes[1]-r.codes[0])
	r.content, r.step = heights, r.step*math.Abs(scale)
	r.change(func(code float32) float32 {
		metres := ends[0] + (float64(code)-lowest)*scale
		if math.Abs(metres) > MaxHeight {
			once.Do(func() {
				op.warn(r.name, "some heights are more than %d m from sea level, and are taken for voids; check terrain.range", MaxHeight)
			})
			return void
		}
		return float32(metres)
	})
}

// finish settles what concerns the terrain as a whole: its heights and its cells.
func (op *opener) finish(r *raster) (Source, error) {
	if r.content == colours {
		if err := op.decodeColours(r); err != nil {
			return nil, err
		}
	}
	if op.hasRange() && r.content == codes {
		op.spread(r, op.Range)
	} else if op.hasRange() {
		op.warn(r.name, "terrain.range is for grey levels, and is ignored, since this file holds heights")
	}
	s := new(stored)
	var err error
	if s.cellX, s.cellZ, err = op.cells(r); err != nil {
		return nil, explain(r.name, err)
	}
	if !r.placed() {
		r.place = crs.Placement{}
	}
	if r.content == codes || !r.placed() {
		if err := op.guessTheRest(s, r); err != nil {
			return nil, err
		}
	}

	s.raster, s.guess, s.recipe = *r, op.guess, fmt.Sprint(op.paths, op.recipe())
	s.files = slices.Compact(slices.Sorted(slices.Values(r.files)))
	for _, level := range r.overviews {
		x, z := float64(r.size.X)/float64(level.size.X), float64(r.size.Y)/float64(level.size.Y)
		coarse := &stored{raster: *level, cellX: s.cellX * x, cellZ: s.cellZ * z}
		coarse.files, coarse.recipe = s.files, s.recipe
		if coarse.step = r.step; r.placed() {
			p := r.place
			p.DX, p.DY, p.Width, p.Height = p.DX*x, p.DY*z, level.size.X, level.size.Y
			coarse.place = p
		}
		s.coarser = append(s.coarser, coarse)
	}
	return s, nil
}

// guessTheRest looks at the ground to choose the heights and cells that nothing gives.
func (op *opener) guessTheRest(s *stored, r *raster) error {
	middle, err := sampleOf(r)
	if err != nil {
		return err
	}
	if !r.whole && r.codes[1] == 1 && !op.hasRange() && middle.lo >= 0 && middle.hi <= 1 && middle.rise > 0 {
		r.content = codes // as terrain editors export floats
	}
	cell := cmp.Or(s.cellX, 1)
	switch {
	case r.content == heights:
		cell = middle.likelyCell()
	case middle.likelyMetres(r.codes[1], s.cellX):
		cell = middle.likelyCell()
		op.guess.Range = r.codes
		op.spread(r, r.codes)
		op.warn(r.name, "nothing gives the heights of its grey levels, so each is taken for a metre; set terrain.range in a scene file to change that")
	default:
		ends := [2]float64{0, middle.likelyTop(r.codes[1]-r.codes[0], cell)}
		op.guess.Range, op.guess.Codes = ends, &stored{raster: *r, cellX: cell, cellZ: cmp.Or(s.cellZ, 1)}
		op.warn(r.name, "nothing gives the heights of its grey levels, so %g to %g are taken for 0 to %g m; set terrain.range in a scene file to change that", r.codes[0], r.codes[1], ends[1])
		op.spread(r, ends)
	}
	if s.cellX == 0 {
		s.cellX, s.cellZ, op.guess.Cell = cell, cell, cell
		op.warn(r.name, "the file gives no cell size, so %g m is assumed; set terrain.cell in a scene file to change that", cell)
	}
	return nil
}
