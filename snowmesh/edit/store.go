package edit

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A Store holds the marks on one terrain. Any number of goroutines may read it while none changes
// it. To its readers, a nil Store is an empty one.
type Store struct {
	strokes strokes
	prints  prints

	revision uint64
	serial   uint32 // of the last edit

	latest int32 // no mark is newer

	changes uint64
	recent  []Change // a ring; change n is at n % recentChanges
}

// NewStore returns an empty store.
func NewStore() *Store {
	return &Store{strokes: newStrokes(), prints: newPrints()}
}

// Clone returns a store with the same marks and revision, which shares nothing with s.
func (s *Store) Clone() *Store {
	if s == nil {
		return NewStore()
	}
	c := &Store{strokes: s.strokes, prints: s.prints, revision: s.revision, serial: s.serial, latest: s.latest}
	c.strokes.squares, c.prints.squares = cloneSquares(s.strokes.squares), cloneSquares(s.prints.squares)
	return c
}

func cloneSquares[V stroke | footprint](squares map[place][]V) map[place][]V {
	c := maps.Clone(squares)
	for k, list := range c {
		c[k] = slices.Clone(list)
	}
	return c
}

// Revision counts the parts of edits that have been applied. Tracks do not count.
func (s *Store) Revision() uint64 {
	if s == nil {
		return 0
	}
	return s.revision
}

// Next returns a time from 0 on that is later than every mark's, in seconds. What is dated so
// acts on all of them.
func (s *Store) Next() float64 { return (float64(s.latest) + 1) * tick }

// Len returns how many straight pieces of edits the store holds, and how many prints.
func (s *Store) Len() (strokes, prints int) {
	if s == nil {
		return 0, 0
	}
	return s.strokes.count, s.prints.count
}

// recentChanges is how many changes a store remembers for its readers.
const recentChanges = 1 << 13

// A Change is a place where a mark has come or gone.
type Change struct {
	Level int     // the coarsest that shows it
	core  box     // around a stroke's middle line, or a print's middle
	reach float64 // from there, on level 0
}

// Bounds returns a box of x and z that holds all that has changed on a level.
func (c Change) Bounds(level int) (lo, hi mgl64.Vec2) {
	reach := c.reach + cellSize(level)
	return c.core.lo.metres().Sub(mgl64.Vec2{reach, reach}), c.core.hi.metres().Add(mgl64.Vec2{reach, reach})
}

// A Cursor is a moment in the life of one store. Two are equal if nothing changed between them.
type Cursor struct {
	store   *Store
	changes uint64
}

// Cursor returns the present moment.
func (s *Store) Cursor() Cursor {
	if s == nil {
		return Cursor{}
	}
	return Cursor{s, s.changes}
}

// ChangedSince calls visit for each change after a cursor. It reports false, and calls nothing, if
// the cursor is another store's or too old: then anything may have changed.
func (s *Store) ChangedSince(c Cursor, visit func(Change)) bool {
	now := s.Cursor()
	if c.store != s || now.changes-c.changes > recentChanges {
		return false
	}
	for n := c.changes; n < now.changes; n++ {
		visit(s.recent[n%recentChanges])
	}
	return true
}

func (s *Store) note(c Change) {
	if s.recent == nil {
		s.recent = make([]Change, recentChanges)
	}
	s.recent[s.changes%recentChanges] = c
	s.changes++
}

// noteAll puts every cursor out of date.
func (s *Store) noteAll() { s.changes += recentChanges + 1 }
