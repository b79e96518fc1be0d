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

	changes uint64
	recent  []change // a ring; change n is at n % recentChanges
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
	c := &Store{strokes: s.strokes, prints: s.prints, revision: s.revision, serial: s.serial}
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

// Len returns how many straight pieces of edits the store holds, and how many prints.
func (s *Store) Len() (strokes, prints int) {
	if s == nil {
		return 0, 0
	}
	return s.strokes.count, s.prints.count
}

// recentChanges is how many changes a store remembers for its readers.
const recentChanges = 1 << 13

type change struct {
	box   box
	level int8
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

// ChangedSince calls visit with boxes of x and z that hold all that has changed, each with the
// coarsest level that shows it. It reports false, and calls nothing, if the cursor is another
// store's or too old: then anything may have changed.
func (s *Store) ChangedSince(c Cursor, visit func(lo, hi mgl64.Vec2, level int)) bool {
	now := s.Cursor()
	if c.store != s || now.changes-c.changes > recentChanges {
		return false
	}
	for n := c.changes; n < now.changes; n++ {
		ch := &s.recent[n%recentChanges]
		visit(ch.box.lo.metres(), ch.box.hi.metres(), int(ch.level))
	}
	return true
}

func (s *Store) note(b box, level int) {
	if s.recent == nil {
		s.recent = make([]change, recentChanges)
	}
	s.recent[s.changes%recentChanges] = change{b, int8(level)}
	s.changes++
}

// noteAll puts every cursor out of date.
func (s *Store) noteAll() { s.changes += recentChanges + 1 }
