package main

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/render"
)

// Lamps of three colours light smooth snow and a red box, under a black sky.
const lampsAndBox = `
render = { size = "48x27", quality = "low", snow-budget = 8, exposure = 3, fps = 10, route = "turn" }
terrain.size = 16
snow = { relief = 0, wind.speed = 0 }
sky.model = "none"
camera = { position = [0, 5], look_at = [0, 0] }
lamp = [{ position = [0, 3, 0], radius = 0.4 }, { along = [[-3, 2], [3, -2]], spacing = 1, above = 1, candela = 9, colors = [[1, 0, 0], [0, 0, 1]] }]
body = [{ position = [1, -1], color = [0.8, 0.1, 0.1] }]
`

// drawn is the last of a few frames.
type drawn struct {
	picture          *image.RGBA
	radiance, albedo []float32
	stats            render.Stats
	memory           []render.MemoryUse
}

func (d drawn) String() string {
	return fmt.Sprintf("radiance %.4g, codes %.4g, %+v, %+v, %v", mean(d.radiance), mean(d.picture.Pix), d.stats.Snow, d.stats.Reservoir, d.memory)
}

func mean[T uint8 | float32](values []T) (sum float64) {
	for _, v := range values {
		sum += float64(v)
	}
	return sum / float64(len(values))
}

// Another way to sample gives other noise on the same light.
func sameLight(got, control drawn) bool {
	return !slices.Equal(got.radiance, control.radiance) && near(mean(got.radiance)/mean(control.radiance), 1, 0.2)
}

func pictureEffects() effects[drawn] {
	e := effects[drawn]{
		"--seed=1":        sameLight,
		"--sampler=texel": sameLight,
		"--sampler=texel --sampler=ris": func(got, control drawn) bool {
			return sameLight(got, control) && got.stats.Reservoir.SpatialPixels == 0
		},
		"--sampler=reference":                sameLight,
		"--sampler=reference --samples=8":    sameLight,
		"--no-denoise":                       sameLight,
		"--budget-mode=adaptive":             sameLight,
		"--route=still --accumulate":         sameLight,
		"--visibility=work":                  sameLight,
		"--quality=medium":                   sameLight,
		"--quality=medium --quality=high":    sameLight,
		"--quality=medium --quality=low":     sameLight,
		"--raster=compute --raster=hardware": func(got, control drawn) bool { return !slices.Equal(got.memory, control.memory) },
		"--raster=hardware --raster=compute": func(got, control drawn) bool { return !slices.Equal(got.memory, control.memory) },
		"--bounces=0":                        func(got, control drawn) bool { return mean(got.radiance) < mean(control.radiance) },
		"--snow-path=legacy": func(got, _ drawn) bool {
			return got.stats.Snow.Path == scene.SnowLegacy && got.stats.Snow.FullBuilds == 1
		},
		"--snow-budget=6": func(got, _ drawn) bool {
			return got.stats.Snow.BudgetBytes == 6<<20 && got.stats.Snow.PeakBytes <= 6<<20
		},
		"--reservoir-scale=0.3": func(got, _ drawn) bool { return got.stats.Reservoir.Grid == [2]int{15, 9} },
		"--spatial-budget=0.25": func(got, _ drawn) bool {
			return near(float64(got.stats.Reservoir.SpatialPixels)/float64(got.stats.Reservoir.SurfacePixels), 0.25, 0.06)
		},
		"--exposure=5": func(got, control drawn) bool {
			return mean(got.picture.Pix) < mean(control.picture.Pix) && near(mean(got.radiance)/mean(control.radiance), 1, 0.01)
		},
		"--clay": func(got, _ drawn) bool {
			return !slices.ContainsFunc(got.albedo, func(v float32) bool { return v != 0 && !near(float64(v), 0.8, 0.005) })
		},
	}
	// Package render tests what each view means.
	for _, view := range scene.Views()[1:] {
		e["--debug="+view.String()] = func(got, control drawn) bool {
			return !bytes.Equal(got.picture.Pix, control.picture.Pix) && (view.Legend().Blends || showsAKey(got.picture, view.Legend()) || view == scene.ViewNormal)
		}
	}
	return e
}

// showsAKey reports whether one of a legend's colours is there, even if hills shade the others.
func showsAKey(picture *image.RGBA, legend scene.Legend) bool {
	return slices.ContainsFunc(legend.Keys, func(key scene.Key) bool {
		return bytes.Contains(picture.Pix, []byte{key.Color.R, key.Color.G, key.Color.B, 255})
	})
}

func TestFlagsThatChangeThePicture(t *testing.T) {
	site := sceneFile(t, lampsAndBox)
	var last render.Stats
	var r *render.Renderer
	pictureEffects().tryEach(t, func(flags []string) drawn {
		p := opened(t, site, append([]string{"--samples=2", fmt.Sprint("--validate=", gputest.Validate())}, flags...))
		if r == nil {
			r = must(render.New(p.world, render.Options{Settings: p.settings, OnFrame: func(s *render.Stats) { last = *s }}))
			t.Cleanup(func() { must(0, r.Close()) })
		}
		must(0, r.Configure(p.settings))
		r.Reset()
		frame := func(i int) render.Frame {
			return render.Frame{Index: i, Time: float64(i) / p.settings.FPS, Camera: p.route.At(float64(i) / p.settings.FPS)}
		}
		must(0, r.Draw(frame(0)))
		must(0, r.Draw(frame(1)))
		got := must(must(r.Capture(frame(2), render.Request{Views: []scene.View{p.settings.Debug}, AOVs: []render.AOV{render.AOVRadiance, render.AOVAlbedo}})).Wait())
		must(0, r.Finish())
		return drawn{got.Views[0], got.AOVs[0].Data, got.AOVs[1].Data, last, r.Memory(nil)}
	})
}
