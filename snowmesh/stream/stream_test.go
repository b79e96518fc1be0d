package stream

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/snowmesh/field"
)

func TestWorkersChangeNoPage(t *testing.T) {
	src := dem.Function(520, 400, 1, func(x, z float64) float64 {
		if math.Hypot(x-40, z) < 60 {
			return math.NaN()
		}
		return math.Round(1500 + 0.4*x + 30*math.Sin(x/40)*math.Cos(z/31))
	})
	hashes := map[string]bool{}
	for _, workers := range []int{1, 8, 16} {
		synctest.Test(t, func(t *testing.T) {
			f, err := field.Open(t.Context(), src, field.Snow{WindFrom: 310, WindSpeed: 7, Line: 1500}, field.Options{WholeSamples: 70 * 70})
			if err != nil {
				t.Fatal(err)
			}
			s := New(Ground(f), Config{Workers: workers})
			defer s.Close()
			s.Add(Source{Shape: disc(0, 0, 1000), State: Activated})
			s.Wait()
			hash := sha256.New()
			for _, c := range s.Cells(nil) {
				if err := binary.Write(hash, binary.LittleEndian, f.Page(field.PageKey{Mip: c.Layer, X: c.X, Z: c.Z})); err != nil {
					t.Fatal(err)
				}
			}
			hashes[fmt.Sprintf("%d pages, %x", s.Stats().Made, hash.Sum(nil))] = true
			if s.Stats().Made < 9*7 {
				t.Errorf("only %d pages were made", s.Stats().Made)
			}
		})
	}
	if len(hashes) != 1 {
		t.Errorf("1, 8 and 16 workers give %v", hashes)
	}
}

func TestTheBacklogStaysUnderItsCap(t *testing.T) {
	for _, limit := range []int{256, 0} { // the second is the negative control
		simulate(t, Config{Workers: 8, BacklogCap: limit, ApplyLimit: 1}, time.Millisecond, func(t *testing.T, r *rig) {
			r.camera.Velocity = vec{60, 0}
			for n := 1; n <= 120; n++ {
				r.run(frameTime)
				// The disk's own count: all that was begun, less what frames can have taken.
				if s := r.Stats(); s.Backlog != len(r.disk.begun)-int(s.Bytes/pageBytes)-s.Stale-s.Evictions || s.Bytes > int64(n*pageBytes) {
					t.Fatalf("frame %d: %d pages were begun, and the counts are %+v", n, len(r.disk.begun), s)
				}
			}
			s := r.Stats()
			t.Logf("cap %d: the backlog peaked at %d, with %d stops", limit, s.BacklogPeak, s.CapStops)
			if capped := limit > 0; (s.BacklogPeak <= 256) != capped || (s.CapStops > 0) != capped || s.BacklogPeakBytes != int64(s.BacklogPeak*pageBytes) {
				t.Fail()
			}
		})
	}
}

func TestAFinishedResultHoldsNoWorker(t *testing.T) {
	simulate(t, Config{Workers: 2, BacklogCap: 256}, time.Millisecond, func(t *testing.T, r *rig) {
		r.Update(r.camera)
		time.Sleep(time.Second) // with no frame to take the results
		if s := r.Stats(); s.Made != 256-256/8 || r.disk.most != 2 {
			t.Errorf("%d pages were made, by %d workers", s.Made, r.disk.most)
		}
	})
}

func TestNearWorkHasReservedSlots(t *testing.T) {
	for _, c := range []struct {
		maxLoading int
		prompt     bool
	}{{0, true}, {4, false}} { // in the control, far work may take every worker
		simulate(t, Config{Workers: 4, MaxLoading: c.maxLoading}, time.Millisecond, func(t *testing.T, r *rig) {
			r.settle()
			r.disk.slow(time.Minute)
			r.Add(Source{Shape: disc(9000, 0, 500), State: Activated, Priority: 100})
			r.frame()
			r.disk.slow(time.Millisecond)
			teleport := r.Teleport(vec{-9000, 0}, time.Hour)
			if r.run(time.Second); teleport.Ready() != c.prompt {
				t.Errorf("with max-loading %d, the teleport is ready: %v", c.maxLoading, teleport.Ready())
			}
		})
	}
	simulate(t, Config{Workers: 4, BacklogCap: 32, ApplyLimit: 1}, time.Millisecond, func(t *testing.T, r *rig) {
		r.run(3 * time.Second)
		full := r.Stats().Backlog
		r.Teleport(vec{-9000, 0}, time.Hour)
		if time.Sleep(time.Second); full != 28 || r.Stats().Backlog != 32 {
			t.Errorf("far work fills the backlog to %d, and near work to %d", full, r.Stats().Backlog)
		}
	})
}

func TestTheHighestStateWinsWhereSourcesOverlap(t *testing.T) {
	simulate(t, Config{}, time.Millisecond, func(t *testing.T, r *rig) {
		wide := r.Add(Source{Shape: disc(9000, 0, 500), State: Loaded, Levels: []int{0, 2}})
		small := r.Add(Source{Shape: disc(9400, 0, 200), State: Activated, Levels: []int{0}})
		expect := func(when string, want ...State) {
			t.Helper()
			got := []State{r.State(r.keyAt(0, vec{9000, 0})), r.State(r.keyAt(0, vec{9400, 0})), r.State(r.keyAt(1, vec{9000, 0})), r.State(r.keyAt(2, vec{9400, 0}))}
			if !slices.Equal(got, want) {
				t.Errorf("%s: %v, want %v", when, got, want)
			}
		}
		if r.frame(); wide.Complete() || small.Complete() {
			t.Error("the sources are complete before their pages are made")
		}
		expect("at first", Pending, Pending, Unloaded, Pending)
		if r.settle(); !wide.Complete() || !small.Complete() {
			t.Error("the sources are not complete")
		}
		expect("with both", Loaded, Activated, Unloaded, Loaded)
		made := r.Stats().Made
		small.Release()
		r.frame()
		expect("without the small one", Loaded, Loaded, Unloaded, Loaded)
		source := wide.Source()
		source.State = Activated
		wide.Set(source)
		r.frame()
		expect("once activated", Activated, Activated, Unloaded, Activated)
		if r.Stats().Made != made {
			t.Error("a change of state made pages again")
		}
	})
}

func TestHigherPrioritiesLoadFirst(t *testing.T) {
	simulate(t, Config{Workers: 1}, time.Millisecond, func(t *testing.T, r *rig) {
		handles := map[int]*Handle{}
		for _, priority := range []int{-1, 5, 2} {
			handles[priority] = r.Add(Source{Shape: disc(9000, float64(priority)*2000, 200), State: Loaded, Priority: priority})
		}
		var order []int
		for len(order) < 3 {
			r.frame()
			for priority, h := range handles {
				if done, _ := h.Progress(); done > 0 && !r.Walkable(r.camera.Position) {
					t.Fatal("a source went ahead of the camera's ring")
				}
				if h.Complete() && !slices.Contains(order, priority) {
					order = append(order, priority)
				}
			}
		}
		if !slices.Equal(order, []int{5, 2, -1}) {
			t.Errorf("priorities completed in the order %v", order)
		}
	})
}

func TestShapesTouchWhatTheyCover(t *testing.T) {
	for _, s := range []Shape{
		disc(3, 4, 90), {Radius: 90, Heading: 70, Angle: 50}, {Radius: 90, Heading: -20, Angle: 250}, {Size: vec{30, 170}, Heading: 33},
	} {
		inside := func(p vec) bool {
			d := p.Sub(s.Centre)
			if s.isBox() {
				return math.Abs(d.Dot(towards(s.Heading))) <= s.Size[1]/2 && math.Abs(d.Dot(towards(s.Heading+90))) <= s.Size[0]/2
			}
			return d.Len() <= s.Radius && (s.Angle == 0 || math.Abs(math.Remainder(geo.Heading(d)-s.Heading, 360)) <= s.Angle/2)
		}
		for n := range 24 * 24 {
			lo := vec{float64(n%24*10 - 120), float64(n/24*10 - 120)}
			covered, near := false, false
			for k := range 31 * 31 {
				i, j := k%31-10, k/31-10
				if inside(lo.Add(vec{float64(i), float64(j)})) {
					covered, near = covered || min(i, j) >= 0 && max(i, j) <= 10, true
				}
			}
			if got := s.touches(lo, lo.Add(vec{10, 10})); covered && !got || got && !near {
				t.Fatalf("%+v touches the square at %v: %v", s, lo, got)
			}
		}
	}
}

func TestStaleResultsAreDropped(t *testing.T) {
	for name, change := range map[string]func(*rig){
		"a move": func(r *rig) {
			home := r.camera
			r.camera.Position = vec{9000, 9000}
			r.Update(r.camera)
			r.camera = home // and back, so that the same pages are wanted in a later epoch
		},
		"an edit of one layer": func(r *rig) { r.Replace(append(r.disk.layers(1), r.layers[1:]...)) },
		"a reload":             func(r *rig) { r.Replace(r.disk.layers(4)) },
	} {
		simulate(t, Config{Workers: 4}, time.Second, func(t *testing.T, r *rig) {
			r.frame()
			begun := slices.Clone(r.disk.begun)
			change(r)
			r.run(1500 * time.Millisecond)
			if s := r.Stats(); s.Stale != len(begun) || s.Made != len(begun) || s.Bytes != 0 || r.State(begun[0]) != Pending {
				t.Errorf("%s: %d pages were under way, and the counts are %+v", name, len(begun), s)
			}
			r.disk.slow(time.Millisecond)
			if r.settle(); r.State(begun[0]) != Activated {
				t.Errorf("%s: the page did not come again", name)
			}
		})
	}
}

func TestShutdownUnderLoadWaitsAndDrains(t *testing.T) {
	simulate(t, Config{Workers: 16, BacklogCap: 256, ApplyLimit: 1}, 70*time.Millisecond, func(t *testing.T, r *rig) {
		r.run(time.Second)
		before := r.Stats()
		r.Close()
		if r.frame(); before.Backlog < 100 || before.Pending < 300 || r.Stats().Made <= before.Made || r.Stats().Made != len(r.disk.begun) {
			t.Errorf("before: %+v\nafter: %+v", before, r.Stats())
		}
	})
}

func TestPagesStayInsideTheBudget(t *testing.T) {
	const budget = 200 * pageBytes
	simulate(t, Config{Budget: budget}, time.Millisecond, func(t *testing.T, r *rig) {
		greedy := r.Add(Source{Shape: disc(9000, 0, 1e6), State: Activated, Priority: 1})
		r.settle()
		r.camera.Velocity = vec{60, 0}
		r.run(2 * time.Second)
		if s := r.Stats(); s.PeakBytes != budget || s.OverBudget == 0 || greedy.Complete() || s.CentresReady != s.Centres {
			t.Errorf("%+v", s)
		}
	})
}

func TestMemoryIsFlatInFlightAndStillFramesAllocateNothing(t *testing.T) {
	simulate(t, Config{Budget: 1 << 30}, time.Millisecond, func(t *testing.T, r *rig) {
		r.camera.Velocity = vec{300, 200}
		r.run(5 * time.Second)
		early := r.Stats().PeakBytes
		if r.run(10 * time.Second); r.Stats().PeakBytes > early+early/20 {
			t.Errorf("the peak rose from %d to %d bytes", early, r.Stats().PeakBytes)
		}
		r.settle()
		if n := testing.AllocsPerRun(10, func() { r.Update(r.camera) }); n != 0 {
			t.Errorf("a frame makes %g allocations", n)
		}
	})
}
