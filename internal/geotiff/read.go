package geotiff

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Read fills into with the values inside window, row by row, from the file that
// was parsed. Scale and offset are applied. No-data, and what a mask or an alpha
// band hides, becomes NaN. Blocks are decoded on all cores, and large ones a row
// at a time, so their size costs no memory.
func (im *Image) Read(r io.ReaderAt, window image.Rectangle, into []float32) error {
	if !window.In(image.Rect(0, 0, im.Width, im.Height)) || len(into) != window.Dx()*window.Dy() {
		return fmt.Errorf("window %v of %d samples does not fit an image of %d × %d", window, len(into), im.Width, im.Height)
	}
	if window.Empty() {
		return nil
	}
	var passes []pass
	if im.Colour {
		clear(into)
		for index := range 3 {
			passes = append(passes, pass{band{im.storage, index}, Plain(), appendByte})
		}
	} else {
		m := im.Meaning
		m.NoData = im.sample.rounded(m.NoData)
		passes = append(passes, pass{band{im.storage, 0}, m, nil})
	}
	if im.mask != nil {
		passes = append(passes, pass{*im.mask, Plain(), hide})
	}
	for _, p := range passes {
		if err := p.read(r, window, into); err != nil {
			return err
		}
	}
	return nil
}

// A pass reads one band.
type pass struct {
	band
	meaning Meaning
	// merge joins a row to what earlier passes left in out. If it is nil, the row replaces that.
	merge func(out, row []float32)
}

func appendByte(out, row []float32) {
	for i, v := range row {
		out[i] = out[i]*256 + v
	}
}

func hide(out, mask []float32) {
	for i, v := range mask {
		if v == 0 {
			out[i] = float32(math.NaN())
		}
	}
}

func (p pass) read(r io.ReaderAt, window image.Rectangle, into []float32) error {
	first := image.Pt(window.Min.X/p.block.X, window.Min.Y/p.block.Y)
	across := (window.Max.X-1)/p.block.X - first.X + 1
	blocks := across * ((window.Max.Y-1)/p.block.Y - first.Y + 1)

	var (
		next    atomic.Int64
		workers sync.WaitGroup
		mutex   sync.Mutex
		failed  = blocks // the first bad block is reported, whichever worker met it
		failure error
	)
	work := func() {
		d := decoder{pass: p, file: r, window: window, into: into, scratch: scratches.Get().(*scratch)}
		defer scratches.Put(d.scratch)
		for n := int(next.Add(1) - 1); n < blocks; n = int(next.Add(1) - 1) {
			if err := d.decode(first.X+n%across, first.Y+n/across); err != nil {
				next.Store(int64(blocks))
				mutex.Lock()
				if n < failed {
					failed, failure = n, err
				}
				mutex.Unlock()
			}
		}
	}
	for range min(runtime.GOMAXPROCS(0), blocks) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	return failure
}

// A decoder is one worker's share of a pass.
type decoder struct {
	pass
	file   io.ReaderAt
	window image.Rectangle
	into   []float32
	*scratch
}

// scratch is the memory of a decoder, which outlives it.
type scratch struct {
	expander expander
	row      []byte
	words    []uint64
	values   []float32
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func resize[T byte | uint64 | float32](s *[]T, n int) []T {
	*s = slices.Grow((*s)[:0], n)[:n]
	return *s
}

// decode reads the block in a column and row of blocks.
func (d *decoder) decode(column, row int) error {
	n := (d.index/d.interleaved*d.blocksDown()+row)*d.blocksAcross() + column
	block := image.Rectangle{Max: d.block}.Add(image.Pt(column*d.block.X, row*d.block.Y))
	stored := io.NewSectionReader(d.file, int64(d.offsets[n]), int64(d.counts[n]))
	var err error
	switch {
	case d.counts[n] == 0:
		d.fillSparse(block.Intersect(d.window))
	case d.compression == uncompressed && !d.sample.packed():
		err = d.copyRows(block, stored)
	default:
		err = d.expand(block, stored)
	}
	var system *fs.PathError
	switch {
	case err == nil || errors.As(err, &system):
		return err
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return damaged(fmt.Sprintf("block %d ends early", n))
	}
	return damaged(fmt.Sprintf("block %d: %v", n, err))
}

// put has fill make row y of an area, and joins it to the output.
func (d *decoder) put(area image.Rectangle, y int, fill func(row []float32)) {
	out := d.into[(y-d.window.Min.Y)*d.window.Dx()+area.Min.X-d.window.Min.X:][:area.Dx()]
	if d.merge == nil {
		fill(out)
		return
	}
	fill(resize(&d.values, len(out)))
	d.merge(out, d.values)
}

// fillSparse stands in for a block that the writer left out.
func (d *decoder) fillSparse(area image.Rectangle) {
	value := d.meaning.of(0)
	if d.meaning.HasNoData {
		value = float32(math.NaN())
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		d.put(area, y, func(row []float32) {
			for i := range row {
				row[i] = value
			}
		})
	}
}

// putStored decodes row y of an area from d.row, which starts at column left.
func (d *decoder) putStored(area image.Rectangle, left, y int) {
	words := resize(&d.words, area.Max.X-left)
	d.unpack(words, d.row)
	d.put(area, y, func(row []float32) { d.sample.convert(row, words[area.Min.X-left:], d.meaning) })
}

// copyRows reads only the wanted part of a block that is stored as it is.
func (d *decoder) copyRows(block image.Rectangle, stored io.ReaderAt) error {
	area, pixel := block.Intersect(d.window), d.interleaved*d.sample.bytes()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		start := (y-block.Min.Y)*d.rowBytes() + (area.Min.X-block.Min.X)*pixel
		if n, err := stored.ReadAt(resize(&d.row, area.Dx()*pixel), int64(start)); n < len(d.row) {
			return err
		}
		d.putStored(area, area.Min.X, y)
	}
	return nil
}

func (d *decoder) expand(block image.Rectangle, stored *io.SectionReader) error {
	rows, err := d.expander.open(d.compression, stored, d.block.Y*d.rowBytes())
	if err != nil {
		return err
	}
	area := block.Intersect(d.window)
	for y := block.Min.Y; y < area.Max.Y; y++ {
		if _, err := io.ReadFull(rows, resize(&d.row, d.rowBytes())); err != nil {
			return err
		}
		if y >= area.Min.Y {
			d.putStored(area, block.Min.X, y)
		}
	}
	checksummed := d.compression == deflate || d.compression == oldDeflate || d.compression == zstandard
	if checksummed && area.Max.Y == min(block.Max.Y, d.height) {
		// Only the end of the stream tells whether the samples were the right ones.
		padding := int64(block.Max.Y-area.Max.Y) * int64(len(d.row))
		_, err = io.Copy(io.Discard, io.LimitReader(rows, padding+1))
	}
	return err
}
