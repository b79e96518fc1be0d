package edit

import (
	"bytes"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// across returns the least and the most depth on a line over the street.
func across(s *Store, snow Snow, seconds float64) (least, most float64) {
	least = math.Inf(1)
	for x := -4.0; x <= 4; x += 0.02 {
		depth := s.Depth(snow, x, 0, seconds)
		least, most = min(least, depth), max(most, depth)
	}
	return least, most
}

func TestEachKindHasItsDepthItsWidthAndItsRim(t *testing.T) {
	snow := Even(0.4)
	for kind, want := range map[Kind]struct{ middle, highest, slack, packed float64 }{
		Carve: {0.1, 0.4, 1e-9, 0.6}, Fill: {0.7, 0.7, 0.01, stirred}, Press: {0.1, 0.46, 0.02, 1}, Plough: {0.1, 0.78, 0.12, 1},
	} {
		s := storeOf(t, snow, street(kind))
		depth, packed := s.Sample(Query{}, 0.4)
		_, highest := across(s, snow, 0)
		near(t, kind.String()+": the middle", depth, want.middle, Unit)
		near(t, kind.String()+": how packed it is", packed, want.packed, 1e-9)
		near(t, kind.String()+": the highest", highest, want.highest, want.slack)
		near(t, kind.String()+": 3.3 m aside", s.Depth(snow, 3.3, 0, 0), 0.4, 0)
		wall := 0.0
		for z := -9.0; z < 9; z += 0.1 {
			wall += s.Depth(snow, 1.25, z, 0) / 180
		}
		near(t, kind.String()+": half way up its wall", wall, (want.middle+0.4)/2, 0.03)
	}
}

func TestEditsTakeNoMoreThanThereIs(t *testing.T) {
	thin := Even(0.1)
	near(t, "a carve", storeOf(t, thin, street(Carve)).Depth(thin, 0, 0, 0), 0, 0)
	near(t, "a press", storeOf(t, thin, street(Press)).Depth(thin, 0, 0, 0), 0.02, 1e-9)
	s := storeOf(t, Even(0.4), street(Plough), street(Press))
	s.Lay(Track{Way: straight(mgl64.Vec2{-3, 0}, 90, 0)}, 0, 6)
	if _, most := across(s, Even(0), 0); most != 0 {
		t.Errorf("bare ground got %g m of snow", most)
	}
}

func TestEditsActInOrderOfTime(t *testing.T) {
	snow, carve, fill := Even(0.2), street(Carve), street(Fill)
	near(t, "carve, fill", storeOf(t, snow, carve, fill).Depth(snow, 0, 0, 0), 0.3, Unit)
	near(t, "fill, carve", storeOf(t, snow, fill, carve).Depth(snow, 0, 0, 0), 0.2, Unit)
	fill.Time = 1
	near(t, "a later fill, added first", storeOf(t, snow, fill, carve).Depth(snow, 0, 0, 1), 0.3, Unit)

	there := street(Carve)
	there.Path, there.Depth = append(there.Path, mgl64.Vec2{0, 10}, mgl64.Vec2{0, -10}), 0.05
	near(t, "a path that goes over itself", storeOf(t, snow, there).Depth(snow, 0, 0, 0), 0.15, Unit)
}

func TestAPloughKeepsItsVolume(t *testing.T) {
	drifted := Snow{Depth: func(x, z, _ float64) float64 { return max(0, 0.25+0.2*math.Sin(x+0.4*z)+0.1*math.Cos(0.7*z)) }}
	with := func(change func(*Edit)) Edit {
		e := street(Plough)
		change(&e)
		return e
	}
	crossing := with(func(e *Edit) { e.Path = []mgl64.Vec2{{-9, 0}, {9, 1}} })
	for name, c := range map[string]struct {
		snow   Snow
		before []Edit
		plough Edit
	}{
		"even snow":       {Even(0.4), nil, street(Plough)},
		"to the ground":   {Even(0.4), nil, with(func(e *Edit) { e.Depth = MaxDepth })},
		"drifts":          {drifted, nil, street(Plough)},
		"a round patch":   {Even(0.4), nil, with(func(e *Edit) { e.Path = e.Path[:1] })},
		"sharp bends":     {drifted, nil, with(func(e *Edit) { e.Path = []mgl64.Vec2{{-8, 8}, {0, -8}, {2, 7}, {9, 7}, {-6, -2}} })},
		"a deeper pass":   {Even(0.4), []Edit{with(func(e *Edit) { e.Depth = 0.1 })}, street(Plough)},
		"across a street": {Even(0.4), []Edit{crossing}, street(Plough)},
		"a ridge on rock": {Even(0), []Edit{with(func(e *Edit) { e.Kind, e.Width = Fill, 1 })}, street(Plough)},
		"many short legs": {drifted, nil, with(func(e *Edit) {
			e.Path = nil
			for d := 0.0; d < 18; d += 0.4 {
				e.Path = append(e.Path, circling(7, 0)(d).At)
			}
		})},
	} {
		before := storeOf(t, c.snow, c.before...)
		after := before.Clone()
		must(t, after.Apply(c.plough, c.snow))
		var taken, added float64
		for x := -14.0; x < 14; x += 0.17 {
			for z := -14.0; z < 14; z += 0.19 {
				change := after.Depth(c.snow, x, z, 0) - before.Depth(c.snow, x, z, 0)
				taken, added = taken+max(-change, 0), added+max(change, 0)
			}
		}
		t.Logf("%s: %+.1f%%", name, 100*(added/taken-1))
		near(t, name+": the banks' share of what was taken", added/taken, 1, 0.03)
	}
}

func TestStreetsMeetAtOneLevel(t *testing.T) {
	side := street(Plough)
	side.Path = []mgl64.Vec2{{0, 0}, {9, 0}}
	s := storeOf(t, Even(0.4), street(Plough), side, street(Plough))
	for x := -0.8; x < 8; x += 0.1 {
		near(t, "the side street", s.Depth(Even(0.4), x, 0, 0), 0.1, 0.006)
		near(t, "the main street", s.Depth(Even(0.4), 0, x-4, 0), 0.1, 0.006)
	}
}

func TestPartsComeToTheWhole(t *testing.T) {
	e := Edit{Kind: Plough, Path: []mgl64.Vec2{{0, 0}, {0, -31}, {0, -31}, {25, -40}}, Width: 2, Depth: 0.3, Time: 2}
	other := Edit{Kind: Carve, Path: []mgl64.Vec2{{50, 50}}, Width: 1, Depth: 0.1, Time: 3}
	s := NewStore()
	for part := range e.Parts() {
		must(t, s.ApplyPart(e, part, Even(0.4)))
		if part == 1 {
			near(t, "the end of an unfinished edit", s.Depth(Even(0.4), 25, -40, 2), 0.4, 0)
			must(t, s.Apply(other, Snow{}))
			var err error
			s, err = Decode(encoded(t, s))
			must(t, err)
		}
	}
	if e.Parts() != 4 || !bytes.Equal(encoded(t, s), encoded(t, storeOf(t, Even(0.4), e, other))) {
		t.Errorf("%d parts differ from the whole", e.Parts())
	}
	if err := s.ApplyPart(e, 4, Even(0.4)); err == nil {
		t.Error("a part past the last was applied")
	}
}

func TestEveryPartHasStrokes(t *testing.T) {
	for length := 0.0; length < MaxLength; length = 1.7*length + 0.01 {
		for _, width := range []float64{0.3, 2.5, MaxWidth} {
			e := Edit{Kind: Carve, Path: []mgl64.Vec2{{0, 0}, {0.9 * length, 0}, {0.9 * length, 0.1 * length}}, Width: width, Depth: 1}
			_, starts := e.cut()
			for part := range e.Parts() {
				if len(starts) != e.Parts()+1 || starts[part] >= starts[part+1] {
					t.Fatalf("%g by %g m has %d parts, which start at %v", length, width, e.Parts(), starts)
				}
			}
		}
	}
}

func TestFallingSnowFillsMarks(t *testing.T) {
	snow := Snow{Depth: func(_, _, seconds float64) float64 { return 0.4 + 0.1*seconds/3600 }, Fall: 0.1}
	s := storeOf(t, snow, street(Carve))
	for hours, want := range map[float64]float64{0: 0.3, 1: 0.25, 3: 0.15, 6: 0, 9: 0} {
		near(t, "the trench", snow.Depth(0, 0, 3600*hours)-s.Depth(snow, 0, 0, 3600*hours), want, Unit)
	}
	s = everyKind(t)
	for x := -8.0; x < 8; x += 0.13 {
		for last, seconds := 0.0, 10.0; seconds < 20*3600; seconds += 1800 {
			depth := s.Depth(snow, x, -3, seconds)
			if depth < last-1e-9 {
				t.Fatalf("the snow at x = %g sinks at %g s", x, seconds)
			}
			last = depth
		}
		depth, packed := s.Sample(Query{At: mgl64.Vec2{x, -3}, Seconds: 20 * 3600, Fall: 0.1}, 2.4)
		near(t, "what is left after 2 m of snow", math.Abs(depth-2.4)+packed, 0, 1e-9)
	}
}

func TestAnEditShowsOnLevelsUpToTwiceItsWidth(t *testing.T) {
	for width, want := range map[float64]int{MinWidth: 1, 0.25: 4, 0.49: 4, 2.5: 7, MaxWidth: 12} {
		s := storeOf(t, Snow{}, Edit{Kind: Carve, Path: []mgl64.Vec2{{}}, Width: width, Depth: 0.3})
		for level := range 20 {
			if depth, _ := s.Sample(Query{Level: level}, 0.4); (depth < 0.39) != (level <= want) {
				t.Errorf("%g m wide, on level %d: the depth is %g", width, level, depth)
			}
		}
	}
}

func TestAHeldSpadeMakesOneMark(t *testing.T) {
	s, dab := NewStore(), Edit{Kind: Fill, Path: []mgl64.Vec2{{1, 1}}, Width: 1, Depth: 1.0 / 512}
	for range 10_000 {
		dab.Time += 1.0 / 60
		must(t, s.Apply(dab, Snow{}))
	}
	if strokes, _ := s.Len(); strokes != 1 || s.Revision() != 10_000 {
		t.Errorf("%d strokes at revision %d", strokes, s.Revision())
	}
	near(t, "the heap", s.Depth(Even(0), 1, 1, 0), MaxDepth, 0)
}

func TestACrowdedSpotRefusesAndKeepsAll(t *testing.T) {
	s, dab := NewStore(), Edit{Kind: Carve, Width: 1, Depth: 0.01}
	for i := range MaxStrokesInPlace {
		dab.Path = []mgl64.Vec2{{1 + float64(i%2), 1}}
		must(t, s.Apply(dab, Snow{}))
	}
	before, cursor := encoded(t, s), s.Cursor()
	dab.Path = []mgl64.Vec2{{-100, 1}, {5, 1}}
	if err := s.Apply(dab, Snow{}); !errors.Is(err, ErrCrowded) || !bytes.Equal(before, encoded(t, s)) || cursor != s.Cursor() {
		t.Errorf("got %v, or the store changed", err)
	}
	s.strokes.count = MaxStrokes
	if err := s.Apply(street(Carve), Snow{}); !errors.Is(err, ErrFull) {
		t.Errorf("a full store says %v", err)
	}
}

func TestBadEditsAreRefusedWithTheReason(t *testing.T) {
	for want, spoil := range map[string]func(*Edit){
		"no kind":        func(e *Edit) { e.Kind = LeftBoot },
		"0 points":       func(e *Edit) { e.Path = nil },
		"width is NaN":   func(e *Edit) { e.Width = math.NaN() },
		"depth is -1":    func(e *Edit) { e.Depth = -1 },
		"time":           func(e *Edit) { e.Time = math.Inf(1) },
		"point 2":        func(e *Edit) { e.Path[1][0] = 5e6 },
		"200 km long":    func(e *Edit) { e.Path[1][0] = 2e5 },
		"needs the snow": func(e *Edit) { e.Kind = Plough },
	} {
		e, s := street(Carve), NewStore()
		spoil(&e)
		if err := s.Apply(e, Snow{}); err == nil || !strings.Contains(err.Error(), want) || s.Revision() != 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkPloughPart gives the time of one turn of a queued plough, on a straight path and on a
// curve with a point every 40 cm.
func BenchmarkPloughPart(b *testing.B) {
	curve := street(Plough)
	curve.Path = nil
	for d := 0.0; d < 200; d += 0.4 {
		curve.Path = append(curve.Path, circling(40, 0)(d).At)
	}
	for name, e := range map[string]Edit{"straight": street(Plough), "curve": curve} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(b, NewStore().ApplyPart(e, 0, Even(0.4)))
			}
		})
	}
}

func TestEveryMarkEndsWhereStoresStopLookingForIt(t *testing.T) {
	for _, kind := range []Kind{Carve, Fill, Press, Plough} {
		for _, width := range []float64{0.05, 0.3, 3, 40} {
			k := stroke{radius: units(width / 2), depth: units(MaxDepth), kind: kind}
			for level := range k.coarsestLevel() + 1 {
				edge := point{x: units(k.mark(level).Reach)}
				if !k.nears(box{edge, edge}, level) {
					t.Errorf("%v, %g m wide, reaches further on level %d", kind, width, level)
				}
			}
		}
	}
}

func TestStoresDifferOnlyNearTheirOwnEdits(t *testing.T) {
	base, at := NewStore(), func(x float64) mgl64.Vec2 { return mgl64.Vec2{x, 0} }
	carve := func(s *Store, x float64) {
		if err := s.Apply(Edit{Kind: Carve, Path: []mgl64.Vec2{at(x), at(x + 1)}, Width: 1, Depth: 0.1}, Snow{}); err != nil {
			t.Fatal(err)
		}
	}
	carve(base, 0)
	later := base.Clone()
	carve(later, 20)
	if !later.SameEdits(base, at(0), at(1)) || later.SameEdits(base, at(20), at(21)) || later.SameEdits(nil, at(0), at(1)) {
		t.Error("the stores should differ at x = 20 alone, and both from none")
	}
}
