package dem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/firn/firn/internal/calc"
)

// Options holds what a file may leave unsaid. Each overrides what it does say.
type Options struct {
	// Cell, unless it is 0, is the distance between samples in metres.
	Cell float64
	// Range, unless it is zero, holds the heights of the lowest and the highest code
	// of an integer image, or of 0 and 1 in a floating-point one, in metres.
	Range [2]float64
	// Encoding says how the colours of an RGB image stand for heights.
	Encoding Encoding
	// Columns, unless it is 0, is the width of a raw file.
	Columns int
	// EPSG, unless it is 0, is the code of the coordinate system.
	EPSG int
	// NoData, unless it is nil, is one more number in the file that marks voids.
	NoData *float64

	// CacheBytes caps the decoded blocks that the source and its overviews keep. 0
	// means 32 MiB, or for tiles that are decoded whole, a row of them up to 512 MiB.
	CacheBytes int
	// Warn, if set, is told of each assumption that is made about the file. Reading
	// may call it too, from any goroutine.
	Warn func(string)
}

func (o Options) check() error {
	if o.Cell < 0 || !calc.Finite(o.Cell) {
		return fmt.Errorf("a cell cannot be %g m wide; set terrain.cell to a positive number of metres", o.Cell)
	}
	if lo, hi := o.Range[0], o.Range[1]; o.hasRange() && (lo == hi || !calc.Finite(lo-hi)) {
		return fmt.Errorf("heights cannot range from %g to %g m; set terrain.range to two different heights", lo, hi)
	}
	return nil
}

// recipe spells out the options that can change a height.
func (o Options) recipe() string {
	text := fmt.Sprint(o.Cell, o.Range, int(o.Encoding), o.Columns, o.EPSG)
	if o.NoData != nil {
		text += fmt.Sprint(" ", *o.NoData)
	}
	return text
}

func (o Options) hasRange() bool { return o.Range != [2]float64{} }

// Open reads the header of an elevation file, or of each tile in a folder or a zip
// archive. Samples are read when they are needed.
func Open(path string, o Options) (Source, error) { return OpenTiles([]string{path}, o) }

// OpenTiles joins adjacent elevation files, and those in folders and archives, into
// one terrain. Where they overlap, the last that has data counts.
func OpenTiles(paths []string, o Options) (Source, error) {
	if len(paths) == 0 {
		return nil, errors.New("no elevation file was named")
	}
	name := paths[0]
	if len(paths) > 1 {
		name += fmt.Sprintf(" and %d more", len(paths)-1)
	}
	if err := o.check(); err != nil {
		return nil, explain(name, err)
	}
	op := &opener{Options: o, paths: paths, cache: newCache(cmp.Or(o.CacheBytes, defaultCacheBytes))}
	var tiles []*raster
	for _, path := range paths {
		files, err := op.find(path)
		if err != nil {
			return nil, err
		}
		if len(tiles)+len(files) > maxTiles {
			return nil, fmt.Errorf("%s: there are more than %d tiles, which is the limit; %s", name, maxTiles, mergeRemedy)
		}
		for _, f := range files {
			tile, err := op.open(f)
			if err != nil {
				return nil, err
			}
			tile.found = path
			tiles = append(tiles, tile)
		}
	}
	whole, err := op.join(name, tiles)
	if err != nil {
		return nil, explain(name, err)
	}
	return op.finish(whole)
}

// An opener is what the files of one terrain share.
type opener struct {
	Options
	paths []string // that the user named; where tiles overlap, their order counts
	cache *cache
	guess Guess

	mutex  sync.Mutex
	warned []string
}

// warn gives each warning once, however many tiles earn it.
func (op *opener) warn(name, format string, args ...any) {
	op.mutex.Lock()
	defer op.mutex.Unlock()
	if op.Warn != nil && !slices.Contains(op.warned, format) {
		op.warned = append(op.warned, format)
		op.Warn(name + ": " + fmt.Sprintf(format, args...))
	}
}
