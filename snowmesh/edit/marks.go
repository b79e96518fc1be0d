package edit

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A Mark is a straight piece of an edit, or a print, as one level shows it. Lengths are in metres.
type Mark struct {
	Kind   Kind
	Serial uint32     // the same for all pieces of an edit; 0 for a print
	From   mgl64.Vec2 // a piece's start, or a print's middle; a whole number of [Unit]
	Along  mgl64.Vec2 // from there to a piece's end, or the unit vector that a print points along
	Size   float64    // half a piece's width, or the size of a print's track
	Depth  float64    // of a piece
	Bank   float64    // the height of a plough's banks, as a multiple of the depth that it would take there
	Spill  float64    // what is added to that, where too little snow lies beside the path
	Reach  float64    // it has no effect further from a piece's middle line, or a print's middle
	Time   float64    // seconds
}

// Marks returns all that may change a box of x and z on a level, whose cells are 2^level/32 m, in
// the order in which they act. Marks under half a cell wide are left out, and cost nothing. It
// reuses the memory of into.
func (s *Store) Marks(level int, lo, hi mgl64.Vec2, into []Mark) []Mark {
	return s.marks(level, boxOf(lo, hi), true, into[:0])
}

func (s *Store) marks(level int, b box, withPrints bool, marks []Mark) []Mark {
	if s == nil {
		return marks
	}
	level = max(level, 0)
	s.strokes.each(level, b, func(k *stroke) {
		if m := k.mark(level); m.reaches(b) {
			marks = append(marks, m)
		}
	})
	sortMarks(marks)
	strokes := len(marks)
	if withPrints {
		marks = s.prints.appendMarks(marks, level, b)
	}
	// Prints act alike in any order, so they need sorting only if some came before a stroke.
	if strokes > 0 && slices.ContainsFunc(marks[strokes:], func(m Mark) bool { return m.Time < marks[strokes-1].Time }) {
		sortMarks(marks)
	}
	return marks
}

// SameEdits reports whether two stores do the same to a box of x and z, but for their prints. Either may be nil.
func (s *Store) SameEdits(other *Store, lo, hi mgl64.Vec2) bool {
	var own, others [8]Mark
	b := boxOf(lo, hi)
	return slices.Equal(s.marks(0, b, false, own[:0]), other.marks(0, b, false, others[:0]))
}

func (m *Mark) reaches(b box) bool {
	lo, hi := b.lo.metres(), b.hi.metres()
	return m.distance(lo.Add(hi).Mul(0.5)) <= m.Reach+math.Sqrt(hi.Sub(lo).LenSqr())/2+Unit
}

func sortMarks(marks []Mark) {
	slices.SortFunc(marks, func(a, b Mark) int {
		if a.Time != b.Time {
			return cmp.Compare(a.Time, b.Time)
		}
		// A print's serial wraps round, and so comes after the edits of its moment.
		return cmp.Or(cmp.Compare(a.Serial-1, b.Serial-1), slices.Compare(a.From[:], b.From[:]), slices.Compare(a.Along[:], b.Along[:]))
	})
}

// Headroom returns a height, in metres, by which no mark raises the snow.
func (s *Store) Headroom() float64 {
	switch strokes, prints := s.Len(); {
	case strokes > 0:
		return MaxDepth
	case prints > 0:
		return highestRim
	}
	return 0
}

// A Query asks about the snow at one point.
type Query struct {
	At       mgl64.Vec2 // x and z
	Level    int        // leaves out what is too fine for cells of 2^level/32 m
	Seconds  float64
	Fall     float64 // metres per hour
	NoPrints bool    // asks for what travellers stand on
}

// Sample returns what the marks make of a depth of fresh snow, and how packed they leave its
// surface, from 0 for powder to 1.
func (s *Store) Sample(q Query, fresh float64) (depth, packed float64) {
	if strokes, prints := s.Len(); strokes+prints == 0 || math.IsNaN(q.At[0]+q.At[1]) {
		return fresh, 0
	}
	var room [8]Mark
	marks := s.marks(q.Level, boxOf(q.At, q.At), !q.NoPrints, room[:0])
	if len(marks) == 0 {
		return fresh, 0
	}
	c := newColumn(q, fresh)
	c.take(marks)
	depth, packed = c.result()
	return min(depth, fresh+MaxDepth), packed
}

// Depth returns the depth of edited snow at a point and a time.
func (s *Store) Depth(snow Snow, x, z, seconds float64) float64 {
	depth, _ := s.Sample(Query{At: mgl64.Vec2{x, z}, Seconds: seconds, Fall: snow.Fall}, snow.Depth(x, z, seconds))
	return depth
}

func (k *stroke) mark(level int) Mark {
	m := Mark{
		Kind: k.kind, From: k.from.metres(), Along: k.to.metres().Sub(k.from.metres()),
		Size: float64(k.radius) * Unit, Depth: float64(k.depth) * Unit,
		Bank: float64(k.bank) * Unit, Spill: float64(k.spill) * Unit,
		Time: float64(k.time) * tick, Serial: k.serial,
	}
	m.Reach = sectionOf(&m, cellSize(level)).reach()
	return m
}

// distance is from a point to a stroke's middle line.
func (m *Mark) distance(p mgl64.Vec2) float64 {
	d := p.Sub(m.From)
	d = d.Sub(m.Along.Mul(saturate(d.Dot(m.Along) / max(m.Along.LenSqr(), Unit*Unit))))
	return math.Sqrt(d.LenSqr())
}
