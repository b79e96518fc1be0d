package edit

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// Whether the index finds a mark, and whether a change is reported, rest on bounds. Here shapes
// are worked out with no bounds at all.
func TestNoMarkActsOutsideItsBounds(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 300 {
		s, size := NewStore(), MinWidth*float64(int(1)<<random.IntN(8))*(1+random.Float64())
		from := mgl64.Vec2{random.NormFloat64(), random.NormFloat64()}.Mul(100)
		if kind := Kind(1 + trial%7); kind.isStroke() {
			to := from.Add(mgl64.Vec2{random.NormFloat64(), random.NormFloat64()}.Mul(size))
			must(t, s.Apply(Edit{Kind: kind, Path: []mgl64.Vec2{from, to}, Width: size, Depth: 3 * random.Float64()}, Even(4)))
		} else {
			s.Lay(Track{Gait: Gait(kind - LeftBoot), Size: size, Way: straight(from, 360*random.Float64(), 0)}, 0, 1.9*size+0.2)
		}
		var changes []Change
		s.ChangedSince(Cursor{store: s}, func(c Change) { changes = append(changes, c) })
		level := random.IntN(changes[0].Level + 1)
		all := s.Marks(level, from.Sub(mgl64.Vec2{200, 200}), from.Add(mgl64.Vec2{200, 200}), nil)
		span := 2 * all[0].Reach
		for i := range all {
			all[i].Reach = 1e3
		}
		for range 200 {
			q := Query{At: all[0].From.Add(mgl64.Vec2{random.NormFloat64(), random.NormFloat64()}.Mul(span / 2)), Level: level}
			c := newColumn(q, 4)
			c.take(all)
			want, _ := c.result()
			got, _ := s.Sample(q, 4)
			reported := false
			for _, change := range changes {
				lo, hi := change.Bounds(level)
				reported = reported || !boxOf(lo, hi).meet(boxOf(q.At, q.At)).empty()
			}
			if !mgl64.FloatEqualThreshold(got, want, 1e-5) || want != 4 && !reported || got > 4+s.Headroom() {
				t.Fatalf("%v of size %g on level %d, at %v: got %g, want %g; reported: %v", all[0].Kind, size, level, q.At, got, want, reported)
			}
		}
	}
}

func TestCursorsKnowWhatTheyHaveMissed(t *testing.T) {
	s := everyKind(t)
	count := func(c Cursor) (n int) {
		if !s.ChangedSince(c, func(Change) { n++ }) {
			return -1
		}
		return n
	}
	cursor, revision := s.Cursor(), s.Revision()
	s.Lay(Track{Way: circling(4, 0)}, 0, 9)
	if s.Cursor() != cursor {
		t.Error("a track that was laid again changed the store")
	}
	s.Lay(Track{Way: WayFunc(wandering)}, 0, 2)
	if count(cursor) != 3 || count(s.Clone().Cursor()) != -1 || count(Cursor{}) != -1 || s.Revision() != revision {
		t.Errorf("%d changes after 3 steps, and revision %d after %d", count(cursor), s.Revision(), revision)
	}
	if s.Lay(Track{Way: WayFunc(wandering)}, 2, recentChanges); count(cursor) != -1 {
		t.Error("an old cursor is still served")
	}
}

func TestACloneSharesNothing(t *testing.T) {
	s := everyKind(t)
	clone, before := s.Clone(), encoded(t, s)
	s.Lay(Track{Way: circling(4, 50)}, 0, 90)
	must(t, s.Apply(street(Carve), Snow{}))
	if !bytes.Equal(encoded(t, clone), before) || bytes.Equal(encoded(t, s), before) {
		t.Error("the clone changed, or the store did not")
	}
}

func TestReadingAllocatesNothing(t *testing.T) {
	s := everyKind(t)
	marks := make([]Mark, 0, 100)
	if n := testing.AllocsPerRun(10, func() {
		s.Sample(Query{At: mgl64.Vec2{1, -4}}, 0.4)
		s.Marks(2, mgl64.Vec2{-8, -8}, mgl64.Vec2{8, 8}, marks)
	}); n > 0 {
		t.Errorf("%g allocations", n)
	}
}

// BenchmarkMarks lists a tile of level 3 on a ploughed street that many have walked.
func BenchmarkMarks(b *testing.B) {
	s := storeOf(b, Even(0.4), street(Plough))
	for lap := range 500 {
		s.Lay(Track{Way: straight(mgl64.Vec2{0.002 * float64(lap), 10 + 0.37*float64(lap%17)}, 0, float64(lap))}, 0, 30)
	}
	var marks []Mark
	for b.Loop() {
		marks = s.Marks(printLevel, mgl64.Vec2{-8, -8}, mgl64.Vec2{8, 8}, marks)
	}
	b.ReportMetric(float64(len(marks)), "marks")
}
