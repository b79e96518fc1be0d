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
// was parsed. Scale and offset are applied, and no-data becomes NaN. Blocks are
// decoded on all cores, a row at a time, so their size costs no memory.
func (im *Image) Read(r io.ReaderAt, window image.Rectangle, into []float32) error {
	if !window.In(image.Rect(0, 0, im.Width, im.Height)) || len(into) != window.Dx()*window.Dy() {
		return fmt.Errorf("window %v of %d samples does not fit an image of %d × %d", window, len(into), im.Width, im.Height)
	}
	if window.Empty() {
		return nil
	}
	first := image.Pt(window.Min.X/im.blockWidth, window.Min.Y/im.blockHeight)
	across := (window.Max.X-1)/im.blockWidth - first.X + 1
	blocks := across * ((window.Max.Y-1)/im.blockHeight - first.Y + 1)

	var (
		next    atomic.Int64
		workers sync.WaitGroup
		mutex   sync.Mutex
		failed  = blocks // the first bad block is reported, whichever worker met it
		failure error
	)
	work := func() {
		d := decoder{Image: im, file: r, window: window, into: into, scratch: scratches.Get().(*scratch)}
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

// A decoder is one worker's share of a Read.
type decoder struct {
	*Image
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
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// Block returns the size of the pieces that can only be decoded from their start.
// Reading a part of one may cost as much as reading all of it.
func (im *Image) Block() image.Point {
	if im.compression == uncompressed {
		return image.Pt(1, 1)
	}
	return image.Pt(min(im.blockWidth, im.Width), min(im.blockHeight, im.Height))
}

// decode reads the block in a column and row of blocks.
func (d *decoder) decode(column, row int) error {
	n := row*((d.Width+d.blockWidth-1)/d.blockWidth) + column
	block := image.Rect(0, 0, d.blockWidth, d.blockHeight).Add(image.Pt(column*d.blockWidth, row*d.blockHeight))
	if d.counts[n] == 0 {
		d.fillSparse(block.Intersect(d.window))
		return nil
	}
	err := d.expand(block, io.NewSectionReader(d.file, int64(d.offsets[n]), int64(d.counts[n])))
	var system *fs.PathError
	switch {
	case err == nil || errors.As(err, &system):
		return err
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return damaged(fmt.Sprintf("block %d ends early", n))
	}
	return damaged(fmt.Sprintf("block %d: %v", n, err))
}

// target is the part of the output that holds row y of an area.
func (d *decoder) target(area image.Rectangle, y int) []float32 {
	return d.into[(y-d.window.Min.Y)*d.window.Dx()+area.Min.X-d.window.Min.X:][:area.Dx()]
}

// fillSparse stands in for a block that the writer left out.
func (d *decoder) fillSparse(area image.Rectangle) {
	value := d.meaning.of(0)
	if d.HasNoData {
		value = float32(math.NaN())
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		out := d.target(area, y)
		for i := range out {
			out[i] = value
		}
	}
}

func (d *decoder) expand(block image.Rectangle, stored *io.SectionReader) error {
	d.row, d.words = resize(d.row, d.blockWidth*d.sample.bytes()), resize(d.words, d.blockWidth)
	area, y := block.Intersect(d.window), block.Min.Y
	if d.compression == uncompressed {
		if _, err := stored.Seek(int64(area.Min.Y-y)*int64(len(d.row)), io.SeekStart); err != nil {
			return err
		}
		y = area.Min.Y
	}
	rows, err := d.expander.open(d.compression, stored)
	if err != nil {
		return err
	}
	words := d.words[:area.Max.X-block.Min.X]
	for ; y < area.Max.Y; y++ {
		if _, err := io.ReadFull(rows, d.row); err != nil {
			return err
		}
		if y >= area.Min.Y {
			d.unpack(words, d.row)
			d.convert(d.target(area, y), words[area.Min.X-block.Min.X:])
		}
	}
	if checksummed := d.compression == deflate || d.compression == oldDeflate || d.compression == zstandard; checksummed && y == min(block.Max.Y, d.Height) {
		// Only the end of the stream tells whether the samples were the right ones.
		padding := int64(block.Max.Y-y) * int64(len(d.row))
		_, err = io.Copy(io.Discard, io.LimitReader(rows, padding+1))
	}
	return err
}

func resize[T byte | uint64](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
