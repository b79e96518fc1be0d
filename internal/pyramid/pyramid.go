// Package pyramid gives a large elevation source its coarser levels: the file's own overviews as
// far as they go, and the rest from a file in the user's cache folder, which is built once.
package pyramid

import (
	"context"
	"fmt"
	"image"

	"github.com/firn/firn/assets/dem"
)

const (
	// widestBlock is the most samples along a side that a small window may cost to decode. A source
	// in wider strips is copied into tiles.
	widestBlock = 1024
	// mostGenerated caps the samples of a source that has no file, and so is all in memory.
	mostGenerated = 1 << 28
)

// Options says where a pyramid is kept, and who hears of its making. Any field may be zero.
type Options struct {
	Folder   string                // empty for firn/pyramids in the user's cache folder
	Progress func(done, total int) // in rows
	Warn     func(string)
}

// Levels returns src, or a copy that is quicker to read by window, and then levels that each halve
// the one before. The last is the first with at most so many samples.
func Levels(ctx context.Context, src dem.Source, samples int, o Options) ([]dem.Source, error) {
	if size := sizeOf(src); dem.Files(src) == nil && dem.Overviews(src) == nil && size.X > mostGenerated/size.Y {
		return nil, fmt.Errorf("the terrain has %d × %d samples, and one without a file may have %d; write it as a GeoTIFF", size.X, size.Y, mostGenerated)
	}
	small := func(size image.Point) bool { return size.X*size.Y <= samples }
	levels := []dem.Source{src}
	block := dem.Block(src)
	retile := max(block.X, block.Y) > widestBlock
	for _, overview := range dem.Overviews(src) {
		last := sizeOf(levels[len(levels)-1])
		if gap := halved(last).Sub(sizeOf(overview)); !retile && !small(last) && gap.In(image.Rect(-1, -1, 2, 2)) {
			levels = append(levels, overview)
		}
	}
	from := levels[len(levels)-1]
	var sizes []image.Point // of the levels to store
	if retile {
		levels, sizes = nil, append(sizes, sizeOf(from))
	}
	for size := sizeOf(from); !small(size); {
		size = halved(size)
		sizes = append(sizes, size)
	}
	if len(sizes) == 0 {
		return levels, nil
	}
	stored, err := cached(ctx, from, sizes, o)
	for _, level := range stored {
		levels = append(levels, level)
	}
	return levels, err
}

func sizeOf(src dem.Source) image.Point { return image.Pt(src.Size()) }

func halved(size image.Point) image.Point { return size.Add(image.Pt(1, 1)).Div(2) }
