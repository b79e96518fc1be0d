package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/bench"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/field"
)

type vec = mgl64.Vec3

func near(got, want, within float64) bool { return math.Abs(got-want) <= within }

func describe(outcome any) string { return fmt.Sprintf("%+v", outcome) }

// placed is a scene as a command opens it.
type placed struct {
	world    *world.World
	settings scene.Settings
	route    *world.Route
}

func opened(t *testing.T, site string, flags []string) placed {
	t.Helper()
	root, env, _ := parse(t, append([]string{"capture", site, "-o", "unwritten.png"}, flags...)...)
	w, s, err := root.Capture.open(env)
	if err != nil {
		t.Fatal(err)
	}
	return placed{w, s, must(w.Route(s))}
}

func (p placed) String() string {
	return fmt.Sprintf("sun %.3f, at 1 s %.2f, at 2.5 s %.2f, snow %.3f west and %.3f east", p.world.Sky.Sun, p.route.At(1), p.route.At(2.5), p.depth(-4), p.depth(4))
}

func (p placed) north(seconds float64) float64 {
	return p.route.At(0).Position[2] - p.route.At(seconds).Position[2]
}

func (p placed) depth(x float64) float64 { return p.world.Field.Depth(x, 30, 0) }

func travels(seconds, metres float64) func(got, _ placed) bool {
	return func(got, _ placed) bool { return near(got.north(seconds), metres, 0.01) }
}

// The camera faces north, and a rock at 0,30 stands in a west wind.
var worldEffects = effects[placed]{
	"--route=walk":               travels(2.5, 3.5),
	"--route=run":                travels(2.5, 15),
	"--route=fly":                travels(2.5, 150),
	"--route=teleport":           travels(2.5, 550),
	"--route=fly --route=still":  travels(2.5, 0),
	"--route=walk --speed=3":     travels(2.5, 7.5),
	"--route=turn":               func(got, _ placed) bool { return near(got.route.At(1).Forward[0], 1, 1e-6) },
	"--route=walk --altitude=40": func(got, _ placed) bool { return near(got.route.At(1).Position[1], 42, 1) },
	// It sets out 22 m south and 30 m east of the terrain's centre.
	"--route=testdata/v1/path.gpx": func(got, _ placed) bool { return got.route.At(0).OnMap().Sub(mgl64.Vec2{30.4, 22.2}).Len() < 0.2 },
	"--snow-depth=1.25":            func(got, _ placed) bool { return near(got.world.Field.Depth(500, 0, 0), 1.25, 1e-6) },
	"--wind-speed=0":               func(got, _ placed) bool { return near(got.depth(-4), got.depth(4), 0.002) },
	"--wind-from=90": func(got, control placed) bool {
		return (got.depth(4)-got.depth(-4))*(control.depth(4)-control.depth(-4)) < 0
	},
	"--sun=90,30": func(got, _ placed) bool { return got.world.Sky.Sun.Sub(vec{math.Sqrt(0.75), 0.5, 0}).Len() < 1e-6 },
	// Noon at midsummer, at 47° north and 9° east.
	"--time=2026-06-21T11:26:00Z": func(got, _ placed) bool {
		return near(mgl64.RadToDeg(math.Asin(got.world.Sky.Sun[1])), 90-47+23.44, 0.05) && got.world.Sky.Sun[2] > 0
	},
}

func TestFlagsThatShapeTheWorld(t *testing.T) {
	site := sceneFile(t, `
terrain.size = 4000
snow.relief = 0
sky = { sun = [200, 10], location = [47, 9] }
camera.position = [0, 0]
prop = [{ kind = "rock", position = [0, 30], height = 2 }]`)
	worldEffects.tryEach(t, func(flags []string) placed { return opened(t, site, flags) })
	for _, name := range opened(t, site, nil).world.RouteNames() {
		if !slices.Contains(tried(), "capture --route="+name) {
			t.Errorf("no test sees the effect of --route=%s", name)
		}
	}
}

var streamingEffects = effects[bench.Streaming]{
	"--workers=5":                           func(got, _ bench.Streaming) bool { return got.Workers == 5 },
	"--cell-size=16":                        func(got, control bench.Streaming) bool { return got.Centres > control.Centres },
	"--streaming=block --loading-range=700": func(got, control bench.Streaming) bool { return got.PagePeakBytes > control.PagePeakBytes },
	"--streaming=block --loading-range=700 --page-budget=4": func(got, _ bench.Streaming) bool { return got.PagePeakBytes <= 4<<20 },
	"--apply-limit=1":                     func(got, control bench.Streaming) bool { return got.BacklogPeak > 2*control.BacklogPeak },
	"--apply-limit=1 --backlog-cap=4":     func(got, _ bench.Streaming) bool { return got.BacklogPeak <= 4 && got.CapStops > 0 },
	"--apply-limit=1 --admission=global":  func(got, _ bench.Streaming) bool { return got.GlobalSkips > 0 },
	"--speed=1200 --block-when-slow":      func(got, _ bench.Streaming) bool { return got.Waits > 0 },
	"--streaming=block":                   func(got, _ bench.Streaming) bool { return got.Waits > 0 },
	"--streaming=block --streaming=async": func(got, _ bench.Streaming) bool { return got.Waits == 0 },
	"--workers=5 --speed=1 --max-loading=1": func(got, control bench.Streaming) bool {
		return got.WorkerOccupancy < control.WorkerOccupancy-0.5
	},
	"--speed=3000 --teleport-timeout=0.001": func(got, _ bench.Streaming) bool { return got.TeleportTimeOuts > 0 },
}

// slowWork makes each page take time on the simulated clock, which otherwise stands while any work goes on.
type slowWork struct{}

func (slowWork) Span(track, _ string, _, _ time.Time) {
	if strings.HasPrefix(track, "worker") {
		time.Sleep(40 * time.Millisecond)
	}
}

func (slowWork) Count(string, time.Time, float64) {}

// The terrain is small, and is read by window as a large one would be. The clock is simulated.
func TestFlagsThatSteerStreaming(t *testing.T) {
	site := sceneFile(t, `
render = { quality = "low", route = "fly", speed = 400, fps = 20, workers = 2 }
terrain = { file = "level.r32", cell = 1 }
snow.wind.speed = 0
sky.model = "none"
camera.position = [0, 450]`)
	folder := filepath.Dir(site)
	must(0, os.WriteFile(filepath.Join(folder, "level.r32"), make([]byte, 4*1024*1024), 0o600))
	streamingEffects.tryEach(t, func(flags []string) (counted bench.Streaming) {
		synctest.Test(t, func(t *testing.T) {
			root, env, _ := parse(t, append([]string{"bench"}, flags...)...)
			sc := must(scene.Load(site))
			s := must(root.Bench.override(sc.Settings, env.warn))
			w := must(world.Open(t.Context(), sc, s, field.Options{WholeSamples: 64 * 64, CacheFolder: folder}))
			counted = must(bench.Stream(t.Context(), w, bench.Options{Settings: s, Frames: 6, Tracer: slowWork{}})).Streaming
		})
		return counted
	})
}
