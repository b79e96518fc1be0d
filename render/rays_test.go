package render_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// BenchmarkShadowRays sends a ray from each surface in the village's first view
// to a random lamp: the nearest of 16, which is about how the sampler's spread.
func BenchmarkShadowRays(b *testing.B) {
	check := func(err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	sc, err := scene.Load("village")
	check(err)
	s := sc.Settings
	s.Size = scene.Size{Width: 1920, Height: 1080}
	w, err := world.New(sc, s)
	check(err)
	var times []float64
	r, err := render.New(w, render.Options{Settings: s, OnFrame: func(s *render.Stats) {
		if i := slices.IndexFunc(s.Passes, func(p render.PassTime) bool { return p.Name == "probe" }); i >= 0 {
			times = append(times, s.Passes[i].Ms)
		}
	}})
	check(err)
	defer func() { check(r.Close()) }()

	f := render.Frame{Camera: w.Camera}
	pending, err := r.Capture(f, render.Request{AOVs: []render.AOV{render.AOVDepth, render.AOVPosition, render.AOVNormal}})
	check(err)
	p, err := pending.Wait()
	check(err)
	random := rand.New(rand.NewPCG(5, 5))
	var rays []layout.ProbeRay
	for i, depth := range p.AOVs[0].Data {
		if math.IsInf(float64(depth), 1) {
			continue
		}
		at := placed(unplaced(mgl64.Vec3{}), mgl32.Vec3(p.AOVs[1].Data[3*i:]))
		at = placed(unplaced(at), mgl32.Vec3(p.AOVs[2].Data[3*i:]).Mul(0.002+2e-5*depth))
		toLamp := mgl64.Vec3{1e9}
		for range 16 {
			if to := w.Lamps[random.IntN(len(w.Lamps))].Position.Sub(at); to.Len() < toLamp.Len() {
				toLamp = to
			}
		}
		rays = append(rays, rayOf(at.Sub(w.Camera.Position), toLamp, toLamp.Len()))
	}

	for b.Loop() {
		_, err := r.Probe(f, layout.ProbeShadow, rays)
		check(err)
	}
	slices.Sort(times)
	b.ReportMetric(float64(len(rays))/times[len(times)/2]/1e3, "Mrays/s")
}

func TestARayForMoversPassesAllThatStandsStill(t *testing.T) {
	r := newRig(t, bareYard+noSky+`
[[prop]]
kind = "rock"
position = [-10.0, 0.0]
[[body]]
shape = "sphere"
position = [-5.0, 0.0]
[[prop]]
kind = "rock"
route = "east"
[[body]]
shape = "sphere"
route = "west"
[[route]]
name = "east"
points = [[5.0, 0.0], [5.0, 9.0]]
[[route]]
name = "west"
points = [[10.0, 0.0], [10.0, 9.0]]
`, sized(8, 8))
	f := render.Frame{Camera: r.standing(0, 0, 20, 0, 0, 60)}
	// Straight down onto the still rock and ball, the ground, and the moving rock and ball.
	var rays []layout.ProbeRay
	for x := -10.0; x <= 10; x += 5 {
		rays = append(rays, rayOf(mgl64.Vec3{x, 0, 0}, mgl64.Vec3{0, -1, 0}, 100))
	}
	all, movers := r.probe(f, layout.ProbeShadow, rays), r.probe(f, layout.ProbeMovers, rays)
	for i, ray := range rays {
		if all[i].Object == layout.ObjectSky || (movers[i].Object != layout.ObjectSky) != (ray.Origin.X() > 0) {
			t.Errorf("at x = %g a shadow ray meets %d, and one for movers %d", ray.Origin.X(), all[i].Object, movers[i].Object)
		}
	}
}
