package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

func sampler(kind scene.Sampler) func(*scene.Settings) {
	return func(s *scene.Settings) { s.Sampler = kind }
}

func spending(mode scene.BudgetMode, budget float64) setup {
	return setup{name: fmt.Sprintf("%v %g", mode, budget), change: func(s *scene.Settings) { s.BudgetMode, s.SpatialBudget = mode, budget }}
}

// reuse sets native against ris with many mixes of candidates and rays.
func (l *lab) reuse() {
	setups := []setup{{name: "native"}}
	for _, e := range []render.Effort{
		{Candidates: 16, LampRays: 1, Paths: 1}, {Candidates: 16, LampRays: 2, Paths: 1},
		{Candidates: 16, LampRays: 3, Paths: 1}, {Candidates: 4, LampRays: 4, Paths: 1}, {Candidates: 16, LampRays: 1, Paths: 2},
		{Candidates: 16, LampRays: 2, Paths: 2}, {Candidates: 16, LampRays: 4, Paths: 4},
	} {
		name := fmt.Sprintf("ris, %d × %d candidates, %d paths", e.LampRays, e.Candidates, e.Paths)
		setups = append(setups, setup{name: name, change: sampler(scene.SamplerRIS), effort: e})
	}
	results := l.table("Sampler", setups...)
	for _, p := range results[0].passes {
		l.printf("%s %.3f  ", p.Name, p.Ms)
	}
	l.printf("\n")
	if l.plot != "" && l.ok(nil) {
		l.ok(output.Write(l.plot, plot(results)))
	}
}

// longestCut is the most frames after a cut that are measured.
const longestCut = 16

// cut follows the picture as it settles.
func (l *lab) cut() {
	var setups []setup
	for frames := 1; frames <= longestCut; frames *= 2 {
		setups = append(setups, setup{name: fmt.Sprint(frames), frames: frames})
	}
	rival := setup{name: "8, ris with 3 lamp rays", frames: 8, change: sampler(scene.SamplerRIS), effort: render.Effort{LampRays: 3}}
	l.table("Frames since a cut", append(setups, rival)...)
}

func (l *lab) texel() {
	l.table("Sampler", setup{name: "native"}, setup{name: "texel", change: sampler(scene.SamplerTexel)})
}

func (l *lab) budget() {
	l.table("Budget", spending(scene.BudgetFixed, 0), spending(scene.BudgetFixed, 0.25), spending(scene.BudgetFixed, 0.5),
		spending(scene.BudgetFixed, 1), spending(scene.BudgetAdaptive, 0.25), spending(scene.BudgetAdaptive, 0.5))
}

// defaults changes one choice at a time.
func (l *lab) defaults() {
	l.table("Change", setup{name: "none"},
		setup{name: "2 taps", effort: render.Effort{Taps: 2}},
		setup{name: "confidence 20", effort: render.Effort{Confidence: 20}},
		setup{name: "exact", effort: render.Effort{Exact: true}},
		setup{name: "visibility work", elsewhere: true, change: func(s *scene.Settings) { s.Visibility = scene.VisibilityWork }},
	)
}

// lamps replaces the scene's lamps with ever more of them, at one density.
func (l *lab) lamps() {
	const apart, height, candela, radius = 10, 4, 30, 0.1 // m, m, cd, m
	l.printf("\n| Lamps | Sampling ms | With the denoiser and glare |\n|---|---|---|\n")
	for _, count := range []int{l.mostLamps / 100, l.mostLamps / 10, l.mostLamps} {
		w, rng := *l.world, rand.New(rand.NewPCG(1, 2)) //nolint:gosec // The same lamps on every run.
		side, centre := apart*math.Sqrt(float64(count)), w.Camera.Position
		w.Lamps = make([]world.Lamp, count)
		for i := range w.Lamps {
			x, z := centre.X()+side*(rng.Float64()-0.5), centre.Z()+side*(rng.Float64()-0.5)
			w.Lamps[i] = world.Lamp{
				Position: mgl64.Vec3{x, w.Field.Surface(x, z, 0) + height, z}, Intensity: mgl64.Vec3{candela, candela, candela}, Radius: radius,
			}
		}
		l.ok(l.renderer.SetWorld(&w))
		l.play(setup{}, 0, l.warmUp)
		ms := l.typical()
		l.printf("| %d | %.2f | %.2f |\n", count, ms.sampling, ms.lighting)
	}
	l.ok(l.renderer.SetWorld(l.world))
}
