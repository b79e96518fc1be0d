package edit

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestTracksDoNotDependOnHowTheyAreLaid(t *testing.T) {
	// The circles are small, so prints crowd each other out. The smaller store forgets, too.
	tracks := []Track{
		{Way: circling(1.1, 0)}, {Way: circling(1.2, 3), Size: 0.7}, {Way: circling(1.1, 0), Gait: Runners},
		{Way: straight(mgl64.Vec2{-150, 1}, 90, 0)}, {Way: circling(3, 1), Gait: Dragging, Size: 0.8},
	}
	const length = 400
	for _, most := range []int{MaxPrints, 600} {
		whole := NewStore()
		whole.prints.most = most
		for _, track := range tracks {
			whole.Lay(track, 0, length)
		}
		must(t, whole.Apply(street(Carve), Snow{}))
		if _, prints := whole.Len(); prints > most || prints < 300 || (whole.prints.horizon > 0) != (most < MaxPrints) {
			t.Errorf("%d prints since tick %d, with room for %d", prints, whole.prints.horizon, most)
		}
		for seed := range uint64(5) {
			random, cut := rand.New(rand.NewPCG(seed, 0)), storeOf(t, Snow{}, street(Carve))
			cut.prints.most = most
			var calls []func()
			for _, track := range tracks {
				for to := 0.0; to < length; {
					from := to
					to = min(to+20*math.Pow(random.Float64(), 4), length)
					end := to
					for range 1 + random.IntN(2) {
						calls = append(calls, func() { cut.Lay(track, from, end) })
					}
				}
			}
			for _, i := range random.Perm(len(calls)) {
				calls[i]()
			}
			if !bytes.Equal(encoded(t, cut), encoded(t, whole)) {
				t.Errorf("seed %d, with room for %d: %d calls differ from one a track", seed, most, len(calls))
			}
		}
	}
}

func TestBootsAlternateAndRaiseARim(t *testing.T) {
	s := NewStore()
	s.Lay(Track{Way: straight(mgl64.Vec2{}, 0, 0)}, 0, 10)
	marks := s.Marks(0, mgl64.Vec2{-1, -12}, mgl64.Vec2{1, 1}, nil)
	if len(marks) != 15 {
		t.Fatalf("10 m took %d steps", len(marks))
	}
	for _, m := range marks {
		if n := int(-m.From[1]/step - 0.5); (n%2 == 0) != (m.Kind == LeftBoot) || (m.From[0] < 0) != (m.Kind == LeftBoot) {
			t.Errorf("step %d is a %v at %v", n, m.Kind, m.From)
		}
		at := func(ahead, right float64) float64 {
			p := m.From.Add(m.Along.Mul(ahead)).Add(mgl64.Vec2{-m.Along[1], m.Along[0]}.Mul(right))
			return s.Depth(Even(0.4), p[0], p[1], 0) - 0.4
		}
		if ball, instep, heel, rim := at(0.08, 0), at(-0.035, 0), at(-0.115, 0), at(0.225, 0); ball > -0.055 || heel > -0.055 ||
			instep < max(ball, heel)+0.01 || rim <= 0 {
			t.Errorf("ball %.3f, instep %.3f, heel %.3f, rim %.3f", ball, instep, heel, rim)
		}
		if depth, _ := s.Sample(Query{At: m.From, NoPrints: true}, 0.4); depth != 0.4 {
			t.Errorf("the footing is %g", depth)
		}
	}
}

func TestSlidingTracksAreUnbroken(t *testing.T) {
	for _, c := range []struct {
		track   Track
		grooves []float64 // radii
		between float64
	}{
		{Track{Gait: Runners}, []float64{3.747, 4.253}, 4},
		{Track{Gait: Dragging, Size: 0.3}, []float64{3.95, 4.05}, 4.3},
		{Track{Gait: Dragging, Size: 1.1}, []float64{3.7, 4.3}, 5},
	} {
		s := NewStore()
		c.track.Way = circling(4, 0)
		s.Lay(c.track, 0, 20)
		depth := func(radius, d float64) float64 {
			p := c.track.Way.At(d).At.Mul(radius / 4)
			return s.Depth(Even(0.4), p[0], p[1], 0)
		}
		for d := 0.5; d < 19; d += 0.03 {
			if depth(c.grooves[0], d) > 0.378 || depth(c.grooves[1], d) > 0.378 || depth(c.between, d) < 0.4 {
				t.Fatalf("gait %d of size %g is broken after %g m", c.track.Gait, c.track.Size, d)
			}
		}
	}
}

func TestAPloughWipesOlderPrintsAndNewerOnesAreShallow(t *testing.T) {
	deepest := func(start float64) float64 {
		e := street(Plough)
		e.Time = 100
		s, least := storeOf(t, Even(0.6), e), 1.0
		s.Lay(Track{Way: straight(mgl64.Vec2{}, 0, start)}, 0, 5)
		for z := 0.0; z > -6; z -= 0.02 {
			least = min(least, s.Depth(Even(0.6), 0.1, z, 300))
		}
		return 0.3 - least
	}
	near(t, "an older print", deepest(0), 0, 0.001)
	near(t, "a newer print", deepest(200), 0.03, 0.008)
}

// trodden treads a square metre at the origin.
func trodden(times int) *Store {
	s, random := NewStore(), rand.New(rand.NewPCG(1, 2))
	for i := range times {
		s.press(LeftBoot, Pose{mgl64.Vec2{random.Float64(), random.Float64()}.Mul(0.99), 360 * random.Float64(), float64(i)}, 1)
	}
	return s
}

func TestATroddenSpotKeepsItsNewestPrints(t *testing.T) {
	s := trodden(10_000)
	marks := s.Marks(0, mgl64.Vec2{}, mgl64.Vec2{1, 1}, nil)
	if len(marks) != MaxPrintsPerSquareMetre {
		t.Fatalf("it keeps %d prints", len(marks))
	}
	for _, m := range marks {
		if m.Time < 9900 {
			t.Fatalf("a print is from %g s", m.Time)
		}
	}
	mean := 0.0
	for i := range 100 {
		mean += s.Depth(Even(0.4), 0.25+0.05*float64(i%10), 0.25+0.05*float64(i/10), 0) / 100
	}
	near(t, "the spot's mean depth", mean, 0.4-bootDepth, 0.02)
	if coarse := s.Marks(printLevel+1, mgl64.Vec2{-50, -50}, mgl64.Vec2{50, 50}, nil); len(coarse) > 0 {
		t.Errorf("a level that is too coarse lists %d prints", len(coarse))
	}
}

func TestOddJourneysLeaveNothing(t *testing.T) {
	s, nan := NewStore(), math.NaN()
	for gait := range Dragging + 1 {
		for _, p := range []Pose{{At: mgl64.Vec2{nan, 0}}, {At: mgl64.Vec2{1e9, 0}}, {Time: nan}} {
			s.Lay(Track{Gait: gait, Way: WayFunc(func(d float64) Pose { return Pose{p.At.Add(mgl64.Vec2{0, d}), 0, p.Time} })}, 0, 5)
		}
		for _, span := range [][2]float64{{5, 0}, {nan, 5}, {0, nan}, {0, math.Inf(1)}, {-9, 0}, {0, 1e300}} {
			s.Lay(Track{Gait: gait, Way: circling(3, 0)}, span[0], span[1])
		}
	}
	s.Lay(Track{Gait: Runners, Way: WayFunc(func(d float64) Pose { return Pose{At: mgl64.Vec2{100 * d, 0}} })}, 0, 5)
	if _, prints := s.Len(); prints > 0 || s.Cursor() != (Cursor{store: s}) {
		t.Errorf("%d prints", prints)
	}
}

// BenchmarkLay gives the time of one step on fresh snow, with 1,000 walkers taking turns.
func BenchmarkLay(b *testing.B) {
	s := NewStore()
	tracks := make([]Track, 1000)
	for i := range tracks {
		tracks[i].Way = straight(mgl64.Vec2{10 * float64(i), 0}, 0, 0)
	}
	for n := 0; b.Loop(); n++ {
		from := float64(n/len(tracks)) * step
		s.Lay(tracks[n%len(tracks)], from, from+step)
	}
}
