package field

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/heightmap"
)

var windy = Snow{Depth: 1, WindFrom: 300, WindSpeed: 8, Line: 2000}

// mustPage opens a source as if it were too large to hold.
func mustPage(t testing.TB, src dem.Source, s Snow, warn func(string)) *Field {
	t.Helper()
	f, err := Open(t.Context(), src, s, Options{WholeSamples: 80 * 80, CacheFolder: t.TempDir(), Warn: warn})
	if err != nil || !f.Paged() {
		t.Fatalf("the field is not paged: %v", err)
	}
	return f
}

func TestPagingChangesNoSampleOfSoundGround(t *testing.T) {
	src := oblong{dem.Function(385, 263, 2, hills)}
	whole, paged := mustNew(t, src, windy), mustPage(t, src, windy, nil)
	_, hi := whole.Bounds()
	random := rand.New(rand.NewPCG(2, 2))
	for range 3000 {
		x, z := (2.2*random.Float64()-1.1)*hi.X(), (2.2*random.Float64()-1.1)*hi.Z()
		// The first is from chunks until the second has made the page.
		before, depth, after := paged.Ground(x, z), paged.Depth(x, z, 0), paged.Ground(x, z)
		if before != after || math.Abs(after-whole.Ground(x, z)) > 1e-9 || math.Abs(depth-whole.Depth(x, z, 0)) > 1e-9 {
			t.Fatalf("at %g, %g: ground %v, then %v, want %v; depth %v, want %v", x, z, before, after, whole.Ground(x, z), depth, whole.Depth(x, z, 0))
		}
	}
	for mip := range whole.Mips() {
		if paged.Grid(mip) != whole.Grid(mip) {
			t.Errorf("mip %d has the grid %+v, want %+v", mip, paged.Grid(mip), whole.Grid(mip))
		}
		for _, k := range []PageKey{{mip, 0, 0}, {mip, 6, 4}, {mip, 2, 1}, {mip, 9, -2}} {
			for n, got := range paged.Page(k).Samples {
				if want := whole.Page(k).Samples[n]; mip == 0 && got != want || math.Abs(float64(got.Height-want.Height))*HeightUnit > 1e-3 {
					t.Fatalf("page %v, sample %d is %v, want %v", k, n, got, want)
				}
			}
		}
	}
	if n := testing.AllocsPerRun(10, func() { sink += paged.Surface(1, 2, 3) + paged.CoarseGround(1, 2) }); n != 0 {
		t.Errorf("a query of a page in memory makes %g allocations", n)
	}
}

func holed(x, z float64) float64 {
	if math.Hypot(x-30, z+20) < 170 || math.Sin(x*z) > 0.97 {
		return math.NaN()
	}
	return math.Round(hills(x, z))
}

func TestRepairedChunksMeetWithNoSeam(t *testing.T) {
	f := mustPage(t, dem.Function(401, 333, 2, holed), windy, nil)
	w := f.ground.fine
	for mip, level := range w.levels {
		// Repairing the whole mip as one window is what the chunks must add up to.
		all, chunks := heightmap.New(level.Size()), heightmap.New(level.Size())
		if err := level.Read(f.Grid(mip).bounds(), all.V); err != nil {
			t.Fatal(err)
		}
		all = w.repair(all, mip, image.Point{}, true)
		roundToUnits(all.V, 0, 1e4)
		w.gather(chunks, mip, image.Point{})
		for n, want := range all.V {
			if chunks.V[n] != want {
				t.Fatalf("mip %d, sample %d,%d is %v, want %v", mip, n%all.W, n/all.W, chunks.V[n], want)
			}
		}
		page, east, south := f.Page(PageKey{mip, 0, 0}), f.Page(PageKey{mip, 1, 0}), f.Page(PageKey{mip, 0, 1})
		for n := range 3 * PageSide {
			i, j := n%3, n/3
			if page.Samples[j*PageSide+PageSize+i] != east.Samples[j*PageSide+i] || page.Samples[(PageSize+i)*PageSide+j] != south.Samples[i*PageSide+j] {
				t.Fatalf("pages of mip %d differ where they overlap", mip)
			}
		}
	}
	if f.Real(30, -20) || !f.Real(300, 0) {
		t.Error("Real does not tell the fill from the ground")
	}
}

func TestWindowsAreRepairedAsWellAsWholeRasters(t *testing.T) {
	for _, grade := range []float64{0.002, 0.01, 0.13} {
		truth := func(x, z float64) float64 { return 900 + grade*(0.8*x+0.6*z+60*math.Sin(z/200)) }
		f := mustPage(t, stepped{dem.Function(300, 300, 5, func(x, z float64) float64 { return math.Round(truth(x, z)) }), 1}, calm, nil)
		var worst float64
		for n := range 200 * 67 {
			x, z := float64(n%200)*5-497.5, float64(n/200)*15-497.5
			if moved := math.Abs(f.Ground(x, z) - math.Round(truth(x, z))); moved > 0.5001 {
				t.Fatalf("grade %g: the sample at %g, %g moved by %g m", grade, x, z, moved)
			}
			worst = max(worst, math.Abs((f.Ground(x+5, z)-f.Ground(x, z))/5-0.8*grade))
		}
		if t.Logf("grade %g: slopes err by up to %.4f", grade, worst); !(worst <= max(0.01, 0.2*grade)) {
			t.Errorf("grade %g: terraces remain", grade)
		}
	}

	truth := func(x, z float64) float64 { return 2000 + 0.5*x - 0.3*z + 30*math.Sin(x/300+0.5)*math.Cos(z/400) }
	f := mustPage(t, dem.Function(301, 301, 5, func(x, z float64) float64 {
		if math.Hypot(x-50, z) < 150 {
			return math.NaN()
		}
		return truth(x, z)
	}), calm, nil)
	var worst float64
	for n := range 101 * 101 {
		x, z := float64(n%101-50)*5, float64(n/101-50)*5
		miss := math.Abs(f.Ground(x, z) - truth(x, z))
		if worst = max(worst, miss); f.Real(x, z) && miss > 2e-4 {
			t.Fatalf("real ground at %g, %g moved by %g m", x, z, miss)
		}
	}
	if t.Logf("a hole 300 m wide is off by up to %.2f m", worst); !(worst < 8) {
		t.Error("the fill strays from the ground")
	}
}

// flaky fails to read its north-west corner while it is broken.
type flaky struct {
	dem.Source
	broken *atomic.Bool
}

func (f flaky) Read(window image.Rectangle, into []float32) error {
	if f.broken.Load() && window.Overlaps(image.Rect(0, 0, 256, 256)) {
		return errors.New("bad sector")
	}
	return f.Source.Read(window, into)
}

func TestUnreadableGroundIsCoarserAndWarnsOnce(t *testing.T) {
	var warnings []string
	bumpy := func(x, z float64) float64 { return hills(x, z) + 0.3*math.Sin(2.5*x) }
	src := flaky{dem.Function(384, 384, 1, bumpy), new(atomic.Bool)}
	f, sound := mustPage(t, src, windy, func(s string) { warnings = append(warnings, s) }), mustNew(t, src, windy)
	src.broken.Store(true)
	var worst float64
	for x := -150.5; x < 190; x++ {
		miss := math.Abs(f.Ground(x, -100.5) - sound.Ground(x, -100.5))
		if worst = max(worst, miss); x > 64 && miss > 1e-9 || f.Real(x, -100.5) != (x > 64) || math.IsNaN(f.Surface(x, -100.5, 0)) {
			t.Fatalf("at x = %g the ground is off by %g m, and Real is %v", x, miss, f.Real(x, -100.5))
		}
	}
	if worst < 0.2 || worst > 0.5 {
		t.Errorf("the coarser ground is off by up to %g m, where it should lack bumps of 0.3 m", worst)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], "bad sector") {
		t.Errorf("warnings: %q", warnings)
	}
	src.broken.Store(false)
	if again := f.ground.fine.make(chunkKey{}); again.void == nil {
		t.Error("a chunk that failed came back, and no longer meets its neighbours")
	}
}
