package overlay

import (
	"image"
	"math"
	"slices"

	"github.com/firn/firn/render/canvas"
	"github.com/firn/firn/shaders/layout"
)

// bins lists the marks that touch each tile, in their order. It reuses its memory.
type bins struct {
	tiles  []layout.OverlayTile // those that any mark touches
	listed []uint32

	spans []image.Rectangle // of each mark, in tiles
	next  []uint32          // by tile: its count, and then its place in listed
}

// sort is a counting sort, for a picture of a size.
func (b *bins) sort(marks []canvas.Mark, size image.Point) {
	const side = layout.OverlayTileSide
	grid := size.Add(image.Pt(side-1, side-1)).Div(side)
	b.next = slices.Grow(b.next[:0], grid.X*grid.Y)[:grid.X*grid.Y]
	clear(b.next)
	row := func(span image.Rectangle, y int) []uint32 { return b.next[y*grid.X:][span.Min.X:span.Max.X] }

	b.spans = b.spans[:0]
	for i := range marks {
		span := tilesUnder(&marks[i]).Intersect(image.Rectangle{Max: grid})
		b.spans = append(b.spans, span)
		for y := span.Min.Y; y < span.Max.Y; y++ {
			counts := row(span, y)
			for x := range counts {
				counts[x]++
			}
		}
	}
	total := uint32(0)
	b.tiles = b.tiles[:0]
	for i, count := range b.next {
		if count > 0 {
			corner := layout.IVec2{int32(i % grid.X * side), int32(i / grid.X * side)}
			b.tiles = append(b.tiles, layout.OverlayTile{Corner: corner, First: total, End: total + count})
			b.next[i], total = total, total+count
		}
	}
	b.listed = slices.Grow(b.listed[:0], int(total))[:total]
	for i, span := range b.spans {
		for y := span.Min.Y; y < span.Max.Y; y++ {
			places := row(span, y)
			for x, place := range places {
				b.listed[place] = uint32(i)
				places[x]++
			}
		}
	}
}

func tilesUnder(m *canvas.Mark) image.Rectangle {
	const side = layout.OverlayTileSide
	reach := m.Blur
	if m.Kind == canvas.KindLine {
		reach += m.Radius
	}
	first := func(a, b float64) int { return int(math.Floor((min(a, b) - reach) / side)) }
	end := func(a, b float64) int { return int(math.Ceil((max(a, b) + reach) / side)) }
	return image.Rect(first(m.From.X, m.To.X), first(m.From.Y, m.To.Y), end(m.From.X, m.To.X), end(m.From.Y, m.To.Y))
}
