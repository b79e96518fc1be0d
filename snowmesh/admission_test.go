package snowmesh

import (
	"image"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
	"github.com/firn/firn/snowmesh/stream"
)

// plain is a level terrain of 32 km with overviews.
type plain struct {
	dem.Source
	side int
}

func (p plain) Size() (int, int)         { return p.side, p.side }
func (p plain) Cell() (float64, float64) { return 32768 / float64(p.side), 32768 / float64(p.side) }

func (p plain) Read(_ image.Rectangle, into []float32) error {
	clear(into)
	return nil
}

func (p plain) Overviews() (levels []dem.Source) {
	for side := p.side / 2; side >= 32; side /= 2 {
		levels = append(levels, plain{p.Source, side})
	}
	return levels
}

// A streamedRun makes a Snow's decisions behind a streamer whose pages take a while, on the
// simulated clock.
type streamedRun struct {
	*Snow
	t       *testing.T
	pages   *stream.Streamer
	escort  stream.Escort
	latency atomic.Int64
	global  bool
	view    frame.View
	total   Admissions
	late    int // frames that were drawn more coarsely
}

func streamed(t *testing.T, global bool, test func(*streamedRun)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		f, err := field.Open(t.Context(), plain{dem.Flat(0), 32768}, field.Snow{Depth: 0.4}, field.Options{WholeSamples: 32 * 32})
		must(t, err)
		r := &streamedRun{t: t, global: global}
		r.Snow, err = NewRehearsal(f, Config{Detail: Detail{Reach: 96, Stride: 2}, Budget: 128 << 20})
		must(t, err)
		layers := stream.Ground(f)
		for _, l := range layers {
			// Only the timing counts here, and the real pages are tested where they are made.
			l.Hold, l.Release = func(int, int) { time.Sleep(time.Duration(r.latency.Load())) }, func(int, int) {}
		}
		r.latency.Store(int64(2 * time.Millisecond))
		r.pages = stream.New(layers, stream.Config{Workers: 3, BacklogCap: 256})
		defer r.pages.Close()
		r.escort.Streamer = r.pages
		test(r)
	})
}

// frame stands the camera at a point, and checks that all it would draw is there.
func (r *streamedRun) frame(at mgl64.Vec2) {
	r.t.Helper()
	c := world.Camera{Position: mgl64.Vec3{at[0], 2.1, at[1]}, Forward: mgl64.Vec3{0, 0, -1}}
	r.view.Before, r.view.Shot, r.view.Culling = r.view.Shot, frame.Shot{Camera: c, Time: r.view.Time + 1.0/30}, c
	r.Admit(r.pages, r.global)
	r.pages.Update(r.Source(&r.view, 0, nil))
	jobs, chosen := r.choose(&r.view, 0, 96)
	for _, j := range jobs {
		if k := (key{j.level, j.first[0] >> layout.TileShift, j.first[1] >> layout.TileShift}); j.level < r.plan.top && !r.gate.has(k, stream.Loaded) {
			r.t.Fatalf("tile %v is built before its pages have come", k)
		}
	}
	for step := range r.plan.topStep() + 1 {
		level, reach := r.plan.level(step), chosen.across(chosen.ranges[step])
		r.plan.wanted(chosen.focus, level, [2]int{}, func(x, z int, cells float64) {
			if cells*cellSize(level) < reach && r.cache.find(key{level, x, z}) < 0 {
				r.t.Fatalf("step %d is drawn over tile %d,%d, which is missing", step, x, z)
			}
		})
	}
	a := r.stats.Admissions
	r.total = Admissions{r.total.Independent + a.Independent, r.total.Declined + a.Declined, r.total.GlobalSkips + a.GlobalSkips}
	r.late += min(r.stats.Waiting, 1)
	time.Sleep(time.Second / 30)
	synctest.Wait()
}

func TestOnlyTilesThatNeedAPageWaitForIt(t *testing.T) {
	var late [2]int
	for i, global := range []bool{false, true} { // the second is the negative control
		streamed(t, global, func(r *streamedRun) {
			for n := range 120 {
				r.frame(mgl64.Vec2{2 * float64(n), 0})
			}
			late[i] = r.late
			t.Logf("global %v: %+v; %d frames were coarser", global, r.total, r.late)
			if (r.total.GlobalSkips > 0) != global || (r.total.Independent > 0 && r.total.Declined > 0) == global {
				t.Fail()
			}
		})
	}
	if late[0] >= late[1] {
		t.Errorf("%d frames are coarser than they might be, and %d behind the global gate", late[0], late[1])
	}
}

func TestTheCamerasSourceHoldsEveryPageOfItsTiles(t *testing.T) {
	streamed(t, false, func(r *streamedRun) {
		r.latency.Store(0)
		random := rand.New(rand.NewPCG(5, 5))
		for range 8 {
			at := mgl64.Vec2{random.Float64() - 0.5, random.Float64() - 0.5}.Mul(33000)
			for n := 0; n < 3 || !r.pages.Complete(); n++ {
				r.frame(at)
			}
			if r.stats.Declined > 0 {
				t.Fatalf("at %v, %d tiles wait for pages that nothing asks for", at, r.stats.Declined)
			}
		}
	})
}

func TestNoMoveFindsMissingGroundOrOpensACrack(t *testing.T) {
	turn := func(n int) mgl64.Vec2 {
		sin, cos := math.Sincos(2.4 * float64(n/25))
		return mgl64.Vec2{sin, cos}.Mul(2)
	}
	party := func(n int) mgl64.Vec2 { return mgl64.Vec2{5000 + 0.2*float64(n), -7000} }
	type mover func(n int, at mgl64.Vec2) mgl64.Vec2
	every := func(frames int, to func(n int) mgl64.Vec2) mover {
		return func(n int, at mgl64.Vec2) mgl64.Vec2 {
			if goal := to(n / frames * frames); goal.Sub(at).Len() > 500 {
				return goal
			}
			return at.Add(turn(n))
		}
	}
	for name, move := range map[string]mover{
		"sudden turns":   func(n int, at mgl64.Vec2) mgl64.Vec2 { return at.Add(turn(n).Mul(8)) },
		"braking":        func(n int, at mgl64.Vec2) mgl64.Vec2 { return at.Add(mgl64.Vec2{float64(n/20%2) * 9, 0}) },
		"respawns":       every(50, func(n int) mgl64.Vec2 { return mgl64.Vec2{float64(n/50%2) * 9000, 0} }),
		"a party's view": func(n int, _ mgl64.Vec2) mgl64.Vec2 { return party(n) },
		"teleports":      every(12, func(n int) mgl64.Vec2 { return mgl64.Vec2{float64(n * 100), float64(n % 7 * 900)} }),
	} {
		for _, latency := range []time.Duration{2 * time.Millisecond, 60 * time.Millisecond, 400 * time.Millisecond} {
			streamed(t, false, func(r *streamedRun) {
				var at mgl64.Vec2
				for r.frame(at); !r.pages.Walkable(at); {
					r.frame(at)
				}
				r.latency.Store(int64(latency))
				unescorted, moves := 0, 0
				for n := range 100 {
					to := move(n, at)
					if !r.pages.Walkable(to) {
						unescorted++
					}
					passes, err := r.escort.Pass(at, to)
					if must(t, err); passes && r.escort.Step(to) {
						at, moves = to, moves+1
					}
					if r.frame(at); r.pages.Least(0, at.Sub(mgl64.Vec2{1, 1}), at.Add(mgl64.Vec2{1, 1})) != stream.Activated {
						t.Fatalf("%s at %v: the walker stands on missing ground", name, latency)
					}
				}
				slowest := latency > 100*time.Millisecond
				// The control: on the slowest disk, a walker with no escort would have.
				if s := r.pages.Stats(); s.CentresReady != s.Centres || !slowest && moves == 0 || slowest && unescorted == 0 {
					t.Errorf("%s at %v: %d moves, %d refused; %+v", name, latency, moves, unescorted, s)
				}
			})
		}
	}
}

func TestTheDevicesPagesStayInsideTheirBudget(t *testing.T) {
	f, err := field.Open(t.Context(), plain{dem.Flat(0), 32768}, field.Snow{}, field.Options{WholeSamples: 32 * 32})
	must(t, err)
	p, err := fit(f, high, 128<<20)
	must(t, err)
	if t.Logf("reach %d, %d pages", p.Reach, p.pages); p.pages*pageBytes > pageBudget || p.Reach != high.Reach {
		t.Fail()
	}
}
