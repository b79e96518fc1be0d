package snowmesh

import (
	"iter"

	"github.com/firn/firn/shaders/layout"
)

// A Tile is a square of one level that is on the device.
type Tile struct {
	Level      int
	X, Z, Side float64 // its north-west corner and its width, in metres
	Needed     bool    // by the last frame, or built ahead on it
}

// Tiles lists what is resident after the last frame.
func (s *Snow) Tiles() iter.Seq[Tile] {
	at := func(level, x, z int, needed bool) Tile {
		cell := cellSize(level)
		return Tile{level, float64(x) * cell, float64(z) * cell, layout.TileCells * cell, needed}
	}
	return func(yield func(Tile) bool) {
		if s.legacy != nil {
			for _, j := range s.legacy.jobs {
				if !yield(at(j.level, j.first[0], j.first[1], true)) {
					return
				}
			}
			return
		}
		for _, t := range s.cache.tiles {
			if t.needed != 0 && !yield(at(t.key.level, t.key.x*layout.TileCells, t.key.z*layout.TileCells, t.needed >= s.cache.frame)) {
				return
			}
		}
	}
}
