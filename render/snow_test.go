package render_test

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh"
)

const snowing = "[snow]\nfall = 7.2\n"

// leastBudget asks for too little, and returns the minimum that the error names.
func (r *rig) leastBudget() float64 {
	r.t.Helper()
	s := r.settings
	s.SnowBudget = 1
	err := r.Configure(s)
	if err == nil {
		r.t.Fatal("a budget of 1 MiB was accepted")
	}
	match := regexp.MustCompile(`--snow-budget to (\d+)`).FindStringSubmatch(err.Error())
	if match == nil {
		r.t.Fatalf("the error names no minimum: %v", err)
	}
	least, err := strconv.ParseFloat(match[1], 64)
	must(r.t, err)
	return least
}

func TestTheNamedMinimumIsTheLeastBudget(t *testing.T) {
	r := newRig(t, smallRange+noSky+walker)
	least := r.leastBudget()
	less := r.settings
	less.SnowBudget = least - 1
	if r.Configure(less) == nil {
		t.Errorf("%g MiB was accepted, below the named minimum", less.SnowBudget)
	}
	if got := r.Settings().SnowBudget; got != r.settings.SnowBudget {
		t.Errorf("a refused budget changed the settings to %g MiB", got)
	}
	r.change(func(s *scene.Settings) { s.SnowBudget = least })
	if share := groundShare(r.surfaces(r.frame(0))); share < 0.4 {
		t.Errorf("at the least budget ground fills %.2f of the picture", share)
	}
}

// cracks drops seeded cameras on the terrain while snow falls, and draws each
// for a few frames under the limit on builds, so that tiles are late, stale and
// of different ages.
func cracks(r *rig, cameras int) (found, late int) {
	random := rand.New(rand.NewPCG(3, 14))
	lo, hi := r.world.Field.Bounds()
	for n := range cameras {
		x, z := (random.Float64()-0.5)*0.9*(hi.X()-lo.X()), (random.Float64()-0.5)*0.9*(hi.Z()-lo.Z())
		c := r.standing(x, z, 1.7*math.Pow(100, random.Float64()), 360*random.Float64(), 0, 90)
		for i := range 3 {
			index := 3*n + i
			c.Position = c.Position.Add(mgl64.Vec3{0.3, 0.3, 0.1})
			found += holes(r.surfaces(render.Frame{Index: index, Time: 0.4 * float64(index), Camera: c}), r.settings.Size.Width)
			late += r.lastSnow().Late
		}
	}
	return found, late
}

func TestNoCracks(t *testing.T) {
	r := newRig(t, realSlope(t)+noSky+walker+snowing, sized(320, 240), func(s *scene.Settings) {
		s.Streaming = scene.StreamingAsync
	})
	check := func(name string) {
		found, late := cracks(r, r.effort(3, 200))
		if found > 0 || late == 0 {
			t.Errorf("%s: %d pixels of sky through the ground, with %d tiles late; want none, with some", name, found, late)
		}
	}
	check("full budget")
	least := r.leastBudget()
	r.change(func(s *scene.Settings) { s.SnowBudget = least })
	check("least budget")
	r.change(hardwareRaster)
	check("least budget, hardware")

	must(t, r.WithSnowFaults(snowmesh.Faults{NoJoins: true}))
	if found, _ := cracks(r, 2); found == 0 {
		t.Error("with joins off the test sees no cracks")
	}
}

// worstPop holds the view, moves the LOD camera a centimetre at a time, and
// returns the most that the surface moved along its normal, in pixels.
func worstPop(r *rig, view world.Camera, moves int) float64 {
	width, height := r.settings.Size.Width, r.settings.Size.Height
	perPixel := 2 * math.Tan(mgl64.DegToRad(view.FOV)/2) / float64(height)
	draw := func(move int) []float64 {
		lod := view
		lod.Position = view.Position.Sub(view.Forward.Mul(0.01 * float64(move)))
		r.FreezeAt(lod)
		return r.surfaces(render.Frame{Camera: view, FreezeCulling: true}).Depth
	}
	// At an outline the least shift swaps near for far, so depth says nothing there.
	outline := func(d []float64, i int) bool {
		around := [...]float64{d[i], d[i-1], d[i+1], d[i-width], d[i+width]}
		return !(slices.Max(around[:]) < 1.02*slices.Min(around[:]))
	}
	worst, before := 0.0, draw(0)
	for move := 1; move <= moves; move++ {
		after, judged := draw(move), 0
		for i := width; i < len(after)-width; i++ {
			if x := i % width; x == 0 || x == width-1 || outline(before, i) || outline(after, i) {
				continue
			}
			if judged++; before[i] == after[i] {
				continue
			}
			p := r.unproject(view, i, before[i])
			normal := r.unproject(view, i+1, before[i+1]).Sub(p).Cross(r.unproject(view, i+width, before[i+width]).Sub(p))
			shift := math.Abs(r.unproject(view, i, after[i]).Sub(p).Dot(normal.Normalize()))
			worst = max(worst, shift/(before[i]*perPixel))
		}
		if judged < len(after)/2 {
			r.t.Fatalf("only %d pixels could be judged", judged)
		}
		before = after
	}
	return worst
}

func TestNoPops(t *testing.T) {
	r := newRig(t, realSlope(t)+noSky+walker, sized(1920, 1080), func(s *scene.Settings) { s.Quality = scene.QualityAuto })
	view := r.standing(0, 0, 1.7, 320, -5, 60)
	moves := r.effort(3, 60)
	worst := worstPop(r, view, moves)
	if !(worst <= 0.25) {
		t.Errorf("the surface moved by %.2f pixels", worst)
	}
	must(t, r.WithSnowFaults(snowmesh.Faults{NoMorphs: true}))
	unmorphed := worstPop(r, view, moves)
	if !(unmorphed > 0.25) {
		t.Errorf("with morphs off the test sees only %.2f pixels", unmorphed)
	}
	t.Logf("worst move: %.3f pixels, and %.2f with morphs off", worst, unmorphed)
}

func TestTeleportsStayInsideTheBudget(t *testing.T) {
	r := newRig(t, smallRange+noSky+walker, onRoute("teleport"), func(s *scene.Settings) { s.Quality = scene.QualityHigh })
	level := func(n int) render.Frame {
		f := r.frame(n)
		ahead := mgl64.Vec3{f.Camera.Forward.X(), 0, f.Camera.Forward.Z()}
		f.Camera = world.LookAt(f.Camera.Position, f.Camera.Position.Add(ahead), 90)
		return f
	}
	ample := map[int]float64{} // the ground's share of each frame, at the first budget
	for _, budget := range []float64{128, 32, 16} {
		r.change(func(s *scene.Settings) { s.SnowBudget = budget })
		first, evictions := r.surfaces(level(0)), 0
		for n, step := 0, r.effort(150, 1); n < r.effort(300, 900); {
			n += step
			s := r.surfaces(level(n))
			share := groundShare(s)
			if budget == 128 {
				ample[n] = share
			}
			if holes := holes(s, r.settings.Size.Width); holes > 0 || share < 0.1 || math.Abs(share-ample[n]) > 0.02 {
				t.Fatalf("%g MiB, frame %d: %d holes, and %.3f of the picture is ground, against %.3f", budget, n, holes, share, ample[n])
			}
			evictions += r.lastSnow().Evictions
		}
		again := r.surfaces(level(0))
		if evictions == 0 || r.lastSnow().TilesBuilt == 0 {
			t.Errorf("%g MiB: nothing was evicted and built again", budget)
		}
		if !slices.Equal(first.Depth, again.Depth) {
			t.Errorf("%g MiB: the view changed after eviction", budget)
		}
		held := r.GPU().Memory().Owners["snow"]
		if snow := r.lastSnow(); held.Bytes != snow.PeakBytes || snow.PeakBytes > int64(budget)<<20 {
			t.Errorf("%g MiB: the device holds %d bytes of snow, and the counter says %d", budget, held.Bytes, snow.PeakBytes)
		}
	}
}

func TestFallingSnowHasNoHistory(t *testing.T) {
	r := newRig(t, "[terrain]\nsize = 60.0\n"+noSky+snowing, onRoute("walk"), func(s *scene.Settings) { s.SnowBudget = 8 })
	cold := r.surfaces(r.frame(480))
	still := r.frame(480)
	still.Time = 0
	if slices.Equal(cold.Depth, r.surfaces(still).Depth) {
		t.Fatal("no snow fell")
	}
	r.Reset()
	for n := 0; n < 480; n += r.effort(24, 1) {
		r.surfaces(r.frame(n))
	}
	if !slices.Equal(cold.Depth, r.surfaces(r.frame(480)).Depth) {
		t.Error("frame 480 differs between a cold start and a run from frame 0")
	}
}

// probeError is the most that the drawn surface is off the field's, raised by
// an offset, at 128 points around a camera.
func probeError(r *rig, x, z, offset float64) float64 {
	c := r.standing(x, z, 1.7, 40, -70, 70)
	depth, worst := r.surfaces(render.Frame{Camera: c}).Depth, 0.0
	for i := range 128 {
		pixel := (2*i + 1) * len(depth) / 256
		pixel += i * 37 % 50
		p := r.unproject(c, pixel, depth[pixel])
		worst = max(worst, math.Abs(p.Y()-r.world.Field.Surface(p.X(), p.Z(), 0)-offset))
	}
	return worst
}

func TestDrawnSurfaceIsTheProbedOne(t *testing.T) {
	for name, c := range map[string]struct {
		terrain func(*testing.T) string // which may skip its case
		x, z    float64
	}{
		"real slope":  {realSlope, -100, 50},
		"50 km along": {func(*testing.T) string { return "[terrain]\nsize = 120000.0\n" }, 50000.3, -49999.9},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, c.terrain(t)+noSky+walker, func(s *scene.Settings) { s.Quality = scene.QualityAuto })
			worst := probeError(r, c.x, c.z, 0)
			if !(worst <= 0.02) {
				t.Errorf("the drawn surface is %.3f m off", worst)
			}
			if off := probeError(r, c.x, c.z, 1); off < 0.98 {
				t.Errorf("an offset of 1 m shows as %.3f m", off)
			}
			t.Logf("worst of 128 points: %.1f mm", 1000*worst)
		})
	}
}

func TestRoutesNeverRebuildEverything(t *testing.T) {
	r := newRig(t, "[terrain]\nsize = 400.0\n"+noSky, sized(32, 18))
	for _, name := range []string{"still", "turn", "walk", "run"} {
		route, err := r.world.Route(scene.Settings{Route: name})
		must(t, err)
		r.route = route
		r.surfaces(r.frame(0))
		full, tiles := 0, 0
		for n := 10; n <= 120; n += 10 {
			r.surfaces(r.frame(n))
			full, tiles = full+r.lastSnow().FullBuilds, tiles+r.lastSnow().TilesBuilt
		}
		if moves := name == "walk" || name == "run"; full > 0 || (tiles > 0) != moves {
			t.Errorf("%s: %d full builds and %d tiles", name, full, tiles)
		}
	}
	if r.stats[0].Snow.FullBuilds != 1 {
		t.Error("first entry does not count as a full build")
	}
}
