package dem

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/firn/firn/assets/geotiff"
	"github.com/firn/firn/internal/heightmap"
)

// tiff is a GeoTIFF, turned north up and into metres.
type tiff struct {
	name, path string // as given, and absolute
	header     *geotiff.Image
	placement
	heightUnit float64 // metres
	warn       func(string)
	warnVoids  *sync.Once
	read       reader
	overviews  []Source
}

func newTIFF(name string, header *geotiff.Image, o Options) (Source, error) {
	path, err := filepath.Abs(name)
	if err != nil {
		return nil, explain(name, err)
	}
	t := &tiff{name: name, path: path, header: header, heightUnit: header.HeightUnit, warnVoids: new(sync.Once)}
	t.warn = func(text string) {
		if o.Warn != nil {
			o.Warn(name + ": " + text)
		}
	}
	if t.placement, err = place(header, o.Cell, t.warn); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if t.heightUnit == 0 {
		t.heightUnit = 1
		if inFeet := math.Abs(header.Unit-0.3048) < 1e-5; inFeet {
			t.heightUnit = header.Unit
			t.warn("heights have no unit, so they are taken to be in feet, like the grid; if they are metres, run: gdal_edit.py -units m " + shellWord(name))
		}
	}
	blocks := newCache(cmp.Or(o.CacheBytes, defaultCacheBytes))
	for _, coarse := range header.Overviews {
		overview := *t
		overview.header, overview.overviews = coarse, nil
		overview.cellX *= float64(header.Width) / float64(coarse.Width)
		overview.cellZ *= float64(header.Height) / float64(coarse.Height)
		overview.read = blocks.through(overview.decode, image.Pt(coarse.Width, coarse.Height), coarse.Block())
		t.overviews = append(t.overviews, &overview)
	}
	t.read = blocks.through(t.decode, image.Pt(header.Width, header.Height), header.Block())
	return t, nil
}

func (t *tiff) Overviews() []Source { return t.overviews }
func (t *tiff) Block() image.Point  { return t.header.Block() }
func (t *tiff) Files() []string     { return []string{t.name} }

func (t *tiff) Size() (width, height int) { return t.header.Width, t.header.Height }
func (t *tiff) Step() float64             { return t.header.Step * t.heightUnit }

func (t *tiff) Read(window image.Rectangle, into []float32) error {
	if err := checkWindow(t, window, into); err != nil {
		return err
	}
	return t.read(window, into)
}

func (t *tiff) decode(window image.Rectangle, into []float32) error {
	file, err := os.Open(t.path)
	if err != nil {
		return explain(t.name, err)
	}
	defer func() { _ = file.Close() }() // it was only read
	southUp := t.header.DY > 0
	if southUp {
		window.Min.Y, window.Max.Y = t.header.Height-window.Max.Y, t.header.Height-window.Min.Y
	}
	if err := t.header.Read(file, window, into); err != nil {
		return explain(t.name, err)
	}
	m := heightmap.Map{W: window.Dx(), H: window.Dy(), V: into}
	if southUp {
		flip(m)
	}
	t.toMetres(m)
	return nil
}

// toMetres converts the heights, and voids those that cannot be heights.
func (t *tiff) toMetres(m heightmap.Map) {
	var found atomic.Bool
	unit, undeclared := t.heightUnit, !t.header.HasNoData
	heightmap.Rows(m.H, func(j int) {
		row := m.Row(j)
		for i, v := range row {
			metres := float64(v) * unit
			if math.Abs(metres) > MaxHeight || undeclared && (v == -9999 || v == -32767 || v == -32768) {
				metres = math.NaN()
				// Declared values near the end of float32 are often rounded, and miss.
				if undeclared || heightmap.Abs(v) < 1e38 {
					found.Store(true)
				}
			}
			row[i] = float32(metres)
		}
	})
	if found.Load() {
		t.warnVoids.Do(func() {
			t.warn(fmt.Sprintf("some samples are -9999 or more than %d m from sea level, and are taken for voids; gdalinfo -stats shows the file's range, unit and no-data value", MaxHeight))
		})
	}
}

func flip(m heightmap.Map) {
	for j := range m.H / 2 {
		a, b := m.Row(j), m.Row(m.H-1-j)
		for i := range a {
			a[i], b[i] = b[i], a[i]
		}
	}
}
