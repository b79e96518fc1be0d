package render

import (
	"cmp"
	"slices"

	"github.com/firn/firn/shaders/layout"
)

// TileCells is the width of a tile, in the cells of its level.
const TileCells = layout.TileCells

// A Tile is a square of snow that is on the device.
type Tile struct {
	Level      int     // of the pyramid; 0 is the finest
	X, Z, Side float64 // its north-west corner and its width, in metres
	Needed     bool    // the last frame needed or built it; the others are kept in case
}

// Tiles lists the snow's resident tiles, in no order. It reuses the memory of into.
func (r *Renderer) Tiles(into []Tile) []Tile {
	if into = into[:0]; r.main.snow != nil {
		for t := range r.main.snow.Tiles() {
			into = append(into, Tile(t))
		}
	}
	return into
}

// MemoryUse is the device memory that one part of the renderer holds.
type MemoryUse struct {
	Owner string
	Bytes int64
}

// Memory lists all device memory by owner, the largest first. It reuses the memory of into.
func (r *Renderer) Memory(into []MemoryUse) []MemoryUse {
	into = into[:0]
	for owner, usage := range r.device.Memory().Owners {
		if usage.Bytes > 0 {
			into = append(into, MemoryUse{owner, usage.Bytes})
		}
	}
	slices.SortFunc(into, func(a, b MemoryUse) int {
		return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Owner, b.Owner))
	})
	return into
}
