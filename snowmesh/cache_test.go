package snowmesh

import (
	"image"
	"math"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

var high = Detail{Reach: 384, Stride: 2}

var village = sync.OnceValues(func() (*world.World, error) {
	sc, err := scene.Load("village")
	if err != nil {
		return nil, err
	}
	return world.New(sc, sc.Settings)
})

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A dryRun makes a Snow's decisions along a route, with no GPU.
type dryRun struct {
	Snow
	route *world.Route
	view  frame.View
}

func newDryRun(t testing.TB, route string, budgetMiB int64, useLegacy bool) *dryRun {
	t.Helper()
	w, err := village()
	must(t, err)
	d := &dryRun{Snow: Snow{field: w.Field}, view: frame.View{Size: image.Pt(1920, 1080)}}
	d.plan, err = fit(w.Field, high, budgetMiB<<20)
	must(t, err)
	d.route, err = w.Route(scene.Settings{Route: route})
	must(t, err)
	if useLegacy {
		d.legacy = &legacy{pyramid: &d.plan.pyramid}
	} else {
		d.cache = newCache(&d.plan.pyramid, d.plan.slots(budgetMiB<<20))
	}
	d.step(0, 0, 0)
	return d
}

func (d *dryRun) step(n int, fall snowfall, limit int) ([]job, selection) {
	seconds := float64(n) / 60
	return d.look(d.route.At(seconds), seconds, fall, limit)
}

func (d *dryRun) look(c world.Camera, seconds float64, fall snowfall, limit int) ([]job, selection) {
	d.view.Before, d.view.Shot, d.view.Culling = d.view.Shot, frame.Shot{Camera: c, Time: seconds}, c
	return d.choose(&d.view, fall, limit)
}

func (d *dryRun) eachWanted(visit func(k key, cells float64)) {
	f := focusOn(d.field, d.view.Camera.Position)
	for level := 0; level <= d.plan.top; level++ {
		d.plan.wanted(f, level, [2]int{}, func(x, z int, cells float64) { visit(key{level, x, z}, cells) })
	}
}

func TestWalkingBuildsLittleMoreThanWhatEntersRange(t *testing.T) {
	cached, old := newDryRun(t, "walk", 128, false), newDryRun(t, "walk", 128, true)
	entered := map[key]bool{}
	note := func(k key, _ float64) { entered[k] = true }
	cached.eachWanted(note)
	atFirst, built, rebuilt, early := len(entered), 0, 0, 0
	for n := 1; n <= 100*60; n++ {
		jobs, _ := cached.step(n, 0, 0)
		built += len(jobs)
		early += len(jobs) - len(cached.cache.missing)
		cached.eachWanted(note)
		jobs, _ = old.step(n, 0, 0)
		rebuilt += len(jobs)
	}
	fresh := len(entered) - atFirst
	if 20*built > rebuilt || 2*built > 3*fresh || 2*early < built {
		t.Fail()
	}
	t.Logf("in 100 s, %d tiles entered range; the cache built %d, %d of them early; legacy built %d", fresh, built, early, rebuilt)
}

func TestAFrameLooksOnlyAtTheEdgesOfItsRanges(t *testing.T) {
	for route, most := range map[string]int{"still": 0, "walk": 8} { // per cent of the tiles
		d, looks, kept := newDryRun(t, route, 128, false), 0, 0
		d.step(1, 0, 0)
		for n := 2; n <= 600; n++ {
			d.step(n, 0, 0)
			looks, kept = looks+d.cache.looks, kept+d.cache.kept
		}
		if 100*looks > most*kept {
			t.Errorf("%s: %d looks, for %d tiles in range", route, looks, kept)
		}
		inUse := 0
		for _, held := range d.cache.tiles {
			if held.needed == inRange {
				inUse++
			}
		}
		if inUse != d.cache.kept {
			t.Errorf("%s: %d tiles are safe from eviction, and %d in range", route, inUse, d.cache.kept)
		}
	}
}

func TestOnlyFirstEntryIsAFullBuild(t *testing.T) {
	for route, moves := range map[string]bool{"still": false, "turn": false, "walk": true, "run": true} {
		d, tiles := newDryRun(t, route, 128, false), 0
		for n := 1; n <= 1200; n++ {
			jobs, _ := d.step(n, 0, 0)
			if tiles += len(jobs); d.stats.FullBuilds > 0 {
				t.Fatalf("%s: a full build on frame %d", route, n)
			}
		}
		if (tiles > 0) != moves {
			t.Errorf("%s built %d tiles", route, tiles)
		}
	}
}

func TestPacingSettlesToNoBuilds(t *testing.T) {
	built := func(spare bool) int {
		d, tiles := newDryRun(t, "walk", 128, false), 0
		for n := 1; n <= 900; n++ {
			if !spare {
				// The negative control: tiles go as soon as they are out of range.
				for slot, held := range d.cache.tiles {
					if held.needed < d.cache.frame {
						d.cache.tiles[slot] = tile{}
					}
				}
			}
			seconds := float64(n) / 60
			if jobs, _ := d.look(d.route.At(math.Abs(math.Remainder(seconds, 3))), seconds, 0, 0); n > 540 {
				tiles += len(jobs)
			}
		}
		return tiles
	}
	if with, without := built(true), built(false); with > 0 || without == 0 {
		t.Errorf("pacing builds %d tiles, and %d with no hysteresis", with, without)
	}
}

func TestEveryCameraFitsThePlan(t *testing.T) {
	for _, budget := range []int64{16, 32, 128} {
		cached, old := newDryRun(t, "still", budget, false), newDryRun(t, "still", budget, true)
		if bytes := cached.plan.sharedBytes() + int64((len(cached.cache.tiles)-cached.plan.tiles)*slotBytes); bytes > budget<<20 {
			t.Errorf("%d MiB: the pool takes %d bytes", budget, bytes)
		}
		rapid.Check(t, func(t *rapid.T) {
			x, z := rapid.Float64Range(-9000, 9000).Draw(t, "x"), rapid.Float64Range(-9000, 9000).Draw(t, "z")
			eye := mgl64.Vec3{x, cached.field.Ground(x, z) + rapid.Float64Range(0, 5000).Draw(t, "above"), z}
			c := world.LookAt(eye, mgl64.Vec3{}, 60)

			_, chosen := cached.look(c, cached.view.Time+1.0/60, 0, 0)
			cached.eachWanted(func(k key, _ float64) {
				if cached.cache.find(k) < 0 {
					t.Fatalf("%v is wanted and absent", k)
				}
			})
			var lod layout.SnowLod
			cached.plan.describe(&lod, &chosen, eye, true)
			top := lod.Steps[lod.TopStep]
			_, baked := cached.plan.stepCost(int(lod.TopStep), int(top.Patches[0]), int(top.Patches[1]))
			jobs, _ := old.look(c, 0, 0, 0)
			if p := &cached.plan; int(lod.Groups) > p.groups || int(top.FirstBaked)+baked > p.baked || len(jobs) > p.tiles {
				t.Fatalf("%d groups, %d vertices and %d tiles pass the plan %+v", lod.Groups, int(top.FirstBaked)+baked, len(jobs), *p)
			}
		})
	}
}

func TestLateTilesAreNeverDrawn(t *testing.T) {
	const limit = 24
	d, sawLate := newDryRun(t, "teleport", 128, false), false
	for n := 1; n <= 400; n++ {
		jobs, chosen := d.step(n, 0, limit)
		if most := max(limit, 12*d.plan.top); len(jobs) > most {
			t.Fatalf("frame %d built %d tiles, above the cap of %d", n, len(jobs), most)
		}
		sawLate = sawLate || d.stats.Waiting > 0
		d.eachWanted(func(k key, cells float64) {
			reach := chosen.across(chosen.ranges[d.plan.lastStep(k.level)]) / cellSize(k.level)
			if d.cache.find(k) < 0 && cells < reach {
				t.Fatalf("frame %d: %v is missing, %.1f cells away and within reach %.1f", n, k, cells, reach)
			}
		})
	}
	if !sawLate {
		t.Error("no tile was ever late")
	}
}

func TestSnowfallRebuildsOncePerVersion(t *testing.T) {
	d := newDryRun(t, "still", 32, false)
	resident, rises, most := d.stats.Resident, map[int]int{}, 0
	last := map[int]int32{}
	const frames = 120
	for n := 1; n <= frames; n++ {
		jobs, _ := d.step(0, snowfall(float64(n)/frames*0.999), 0) // just under 2 mm in all
		most = max(most, len(jobs))
		for _, j := range jobs {
			if j.versions[0] != last[j.slot] {
				last[j.slot] = j.versions[0]
				rises[j.slot]++
			}
		}
	}
	for slot, n := range rises {
		if n > 1 {
			t.Errorf("slot %d rose %d times within 2 mm", slot, n)
		}
	}
	if len(rises) < resident*9/10 || most > resident/8 {
		t.Errorf("of %d tiles %d rose, and one frame built %d", resident, len(rises), most)
	}
}

func TestStaleTilesAreRebuiltNearestFirst(t *testing.T) {
	const limit = 10
	d := newDryRun(t, "still", 32, false)
	distance := map[int]float64{}
	d.eachWanted(func(k key, cells float64) { distance[tableEntry(k)] = cells })
	farthest := 0.0
	for built := 0; built < len(distance); {
		jobs, _ := d.step(0, 1, limit)
		if built += len(jobs); len(jobs) == 0 || len(jobs) > limit || d.stats.Waiting != len(distance)-built {
			t.Fatalf("%d tiles built at once, and %d waiting", len(jobs), d.stats.Waiting)
		}
		for _, j := range jobs {
			if distance[j.entry] < farthest {
				t.Fatalf("a tile at %.0f cells came after one at %.0f", distance[j.entry], farthest)
			}
			farthest = distance[j.entry]
		}
	}
}

func TestLegacyRebuildsWhenItsDesignSaysSo(t *testing.T) {
	d := newDryRun(t, "still", 32, true)
	from := mgl64.Vec3{0.01, d.field.Surface(0, 0, 0) + 1.7, 0.01}
	facing := func(move mgl64.Vec3, degrees float64) world.Camera {
		east, north := math.Sincos(mgl64.DegToRad(degrees))
		return world.LookAt(from.Add(move), from.Add(move).Add(mgl64.Vec3{east, 0, -north}), 60)
	}
	for name, c := range map[string]struct {
		camera   world.Camera
		fall     snowfall
		rebuilds bool
	}{
		"small changes": {facing(mgl64.Vec3{0.1, 0.15, 0.1}, 7.9), 0.9, false},
		"a grid snap":   {facing(mgl64.Vec3{-0.02, 0, 0}, 0), 0, true},
		"0.25 m":        {facing(mgl64.Vec3{0, 0.26, 0}, 0), 0, true},
		"8 degrees":     {facing(mgl64.Vec3{}, 8.1), 0, true},
		"new snow":      {facing(mgl64.Vec3{}, 0), 1, true},
	} {
		d.Reset()
		d.look(facing(mgl64.Vec3{}, 0), 0, 0, 0)
		if jobs, _ := d.look(c.camera, 0, c.fall, 0); (len(jobs) > 0) != c.rebuilds {
			t.Errorf("%s: %d tiles built", name, len(jobs))
		}
	}
}

func BenchmarkChooseWhileWalking(b *testing.B) {
	d, n := newDryRun(b, "walk", 128, false), 0
	b.ReportAllocs()
	for b.Loop() {
		n++
		d.step(n, 0, 0)
	}
}
