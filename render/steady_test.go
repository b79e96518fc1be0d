package render_test

import (
	"slices"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// BenchmarkVillageFrame gives the host's share of a frame. The picture is tiny, to keep the device out of it.
func BenchmarkVillageFrame(b *testing.B) {
	sc, err := scene.Load("village")
	must(b, err)
	s := sc.Settings
	s.Size, s.Route = scene.Size{Width: 64, Height: 36}, "walk"
	w, err := world.New(sc, s)
	must(b, err)
	route, err := w.Route(s)
	must(b, err)
	times := make([]float64, 0, 1<<16)
	r, err := render.New(w, render.Options{Settings: s, OnFrame: func(s *render.Stats) { times = append(times, s.CPUMs) }})
	must(b, err)
	n := 0
	draw := func() {
		seconds := float64(n) / s.FPS
		must(b, r.Draw(render.Frame{Index: n, Time: seconds, Camera: route.At(seconds)}))
		n++
	}
	draw()
	b.ReportAllocs()
	for b.Loop() {
		draw()
	}
	must(b, r.Close())
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "cpu-ms-p50")
}

// bustle has one of all that changes from frame to frame.
const bustle = `
terrain = { kind = "flat", size = 24.0 }
snow = { fall = 0.5 }
sky = { sun = [250.0, 2.0] }
camera = { position = [0.0, 6.0], look_at = [0.0, 0.0] }
route = [{ name = "by", points = [[-4.0, 0.0], [8.0, -1.0]] }]
lamp = [{ position = [1.0, 2.0, -2.0], candela = 900.0 }]
body = [{ shape = "walker", route = "by" }]
tube = [{ route = "by", length = 2.0 }, { points = [[0.0, 3.0, -3.0], [4.0, 3.0, -3.0]], sag = 0.3 }]
prop = [{ kind = "rock", position = [2.0, -3.0] }, { kind = "rock", position = [-4.0, 0.0], height = 0.3, route = "by" }]
party = [{ route = "by", start = 4.0, members = 2, lanterns = 1 }]
edit = [{ kind = "carve", path = [[-2.0, 3.0], [2.0, 3.0]], width = 1.0, depth = 0.2 }]
`

func leastSnow(s *scene.Settings) { s.SnowBudget = 6 }

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	r := newRig(t, bustle, sized(16, 9), onRoute("walk"), leastSnow)
	heard := 0
	r.Listen(func(*render.Stats) { heard++ })
	n := 0
	// A print takes memory now and then, so the measure is the median frame.
	allocations := make([]float64, r.effort(5, 300))
	for i := range allocations {
		allocations[i] = testing.AllocsPerRun(1, func() {
			r.draw(n, n+1)
			n++
		})
	}
	if slices.Sort(allocations); allocations[len(allocations)/2] > 0 || heard == 0 {
		t.Errorf("frames make %v allocations, and %d were heard of", allocations, heard)
	}
}

func TestASteadyFrameAsksLittleOfTheDriver(t *testing.T) {
	gputest.SkipIfCut(t)
	r := newRig(t, bustle, sized(16, 9), onRoute("turn"), leastSnow)
	r.draw(0, 44) // until the exposure's memory is full, and the passes have stayed the same for a while
	work := make([]gpu.Work, 5)
	for i := range work {
		r.draw(44+i, 45+i)
		work[i] = r.GPU().Work()
	}
	// Prints and snowfall rebuild tiles on some frames.
	least := slices.MinFunc(work, func(a, b gpu.Work) int { return a.Recorded - b.Recorded })
	if least.Commands > 90 || least.Barriers > 50 || least.Uploaded > 19<<10 || least.Reused < least.Recorded {
		t.Errorf("the lightest frame did %+v", least)
	}
}
