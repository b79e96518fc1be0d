package snowmesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/edit"
)

// followEdits hands the builder a frame's edits, and outdates all that was built from others.
func (s *Snow) followEdits(edits *edit.Store) {
	since := s.edited
	s.builder.lists.edits, s.edited = edits, edits.Cursor()
	switch {
	case since == s.edited || s.faults.NoEditRebuilds:
	case s.legacy != nil:
		s.legacy.follow(edits, since)
	default:
		s.cache.follow(edits, since, s.builder.marked)
	}
}

// outdateTile gives a tile versions that no snowfall has, so the cache rebuilds it when it is next
// needed. Its own version stays, as that sets how urgent it is.
func (c *cache) outdateTile(t *tile) {
	t.versions[3], c.levels[t.key.level].settled = math.MinInt32, false
}

// tilesOver is the tiles of a level whose vertices or apron lie in an interval, when tile 0 starts at 0.
func tilesOver(from, to float64, level int) span {
	cell := cellSize(level)
	return covering(from-2*cell, to+cell, layout.TileCells*cell)
}

// follow outdates the tiles that changes have touched. If the changes are not known, those are
// the tiles that had marks, and those that would get some.
func (c *cache) follow(edits *edit.Store, since edit.Cursor, marked []bool) {
	if edits.ChangedSince(since, func(ch edit.Change) {
		for level := range min(ch.Level, c.pyramid.top) + 1 {
			lo, hi := ch.Bounds(level)
			c.outdate(level, tilesOver(lo[0], hi[0], level), tilesOver(lo[1], hi[1], level))
		}
	}) {
		return
	}
	var marks []edit.Mark
	for slot := range c.tiles {
		if t := &c.tiles[slot]; t.needed != 0 {
			lo, hi := apronOf(t.key.level, t.key.x*layout.TileCells, t.key.z*layout.TileCells)
			if marks = edits.Marks(t.key.level, lo, hi, marks); marked[slot] || len(marks) > 0 {
				c.outdateTile(t)
			}
		}
	}
}

// outdate takes a rectangle of tiles. The table holds one of each place's tiles, and a tile that
// has lost its place there is never found again.
func (c *cache) outdate(level int, xs, zs span) {
	for z := zs.first; z <= min(zs.last, zs.first+layout.TableSide-1); z++ {
		for x := xs.first; x <= min(xs.last, xs.first+layout.TableSide-1); x++ {
			t := &c.tiles[c.table[tableEntry(key{level, x, z})]]
			if k := t.key; k.level == level && k.x >= xs.first && k.x <= xs.last && k.z >= zs.first && k.z <= zs.last {
				c.outdateTile(t)
			}
		}
	}
}

// follow asks for a rebuild if a change shows on one of the grids.
func (l *legacy) follow(edits *edit.Store, since edit.Cursor) {
	centre := mgl64.Vec2{l.at.camera.Position.X(), l.at.camera.Position.Z()}
	known := edits.ChangedSince(since, func(ch edit.Change) {
		lo, hi := ch.Bounds(ch.Level)
		away := max(lo[0]-centre[0], centre[0]-hi[0], lo[1]-centre[1], centre[1]-hi[1])
		if ch.Level >= l.pyramid.top || away <= float64(l.pyramid.Reach+slackCells+apronCells)*cellSize(ch.Level) {
			l.built = false
		}
	})
	l.built = l.built && known
}
