package render_test

import (
	"slices"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// BenchmarkVillageFrame gives the host's share of a frame. The picture is tiny, to keep the device out of it.
func BenchmarkVillageFrame(b *testing.B) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	sc, err := scene.Load("village")
	check(err)
	s := sc.Settings
	s.Size, s.Route = scene.Size{Width: 64, Height: 36}, "walk"
	w, err := world.New(sc, s)
	check(err)
	route, err := w.Route(s)
	check(err)
	times := make([]float64, 0, 1<<16)
	r, err := render.New(w, render.Options{Settings: s, OnFrame: func(s *render.Stats) { times = append(times, s.CPUMs) }})
	check(err)
	n := 0
	draw := func() {
		seconds := float64(n) / s.FPS
		check(r.Draw(render.Frame{Index: n, Time: seconds, Camera: route.At(seconds)}))
		n++
	}
	draw()
	b.ReportAllocs()
	for b.Loop() {
		draw()
	}
	check(r.Close())
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "cpu-ms-p50")
}
