package render_test

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// BenchmarkShadowRays sends a ray from each surface in the village's first view to a lamp nearby.
func BenchmarkShadowRays(b *testing.B) {
	sc, err := scene.Load("village")
	must(b, err)
	s := sc.Settings
	s.Size = scene.Size{Width: 1920, Height: 1080}
	w, err := world.New(sc, s)
	must(b, err)
	var times []float64
	r, err := render.New(w, render.Options{Settings: s, OnFrame: func(s *render.Stats) {
		if i := slices.IndexFunc(s.Passes, func(p render.PassTime) bool { return p.Name == "probe" }); i >= 0 {
			times = append(times, s.Passes[i].Ms)
		}
	}})
	must(b, err)
	defer func() { must(b, r.Close()) }()

	f := render.Frame{Camera: w.Camera}
	pending, err := r.Capture(f, render.Request{AOVs: []render.AOV{render.AOVDepth, render.AOVPosition, render.AOVNormal}})
	must(b, err)
	p, err := pending.Wait()
	must(b, err)
	random := rand.New(rand.NewPCG(5, 5))
	var rays []layout.ProbeRay
	for i, depth := range p.AOVs[0].Data {
		if math.IsInf(float64(depth), 1) {
			continue
		}
		lift := mgl32.Vec3(p.AOVs[2].Data[3*i:]).Mul(0.002 + 2e-5*depth)
		at := calc.Widen(mgl32.Vec3(p.AOVs[1].Data[3*i:])).Add(calc.Widen(lift))
		toLamp := nearLamp(w, at, random)
		rays = append(rays, rayOf(at.Sub(w.Camera.Position), toLamp, toLamp.Len()))
	}

	for b.Loop() {
		_, err := r.Probe(f, layout.ProbeShadow, rays)
		must(b, err)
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

	must(t, r.Draw(f))
	f.Index, f.Time = 1, 4
	now := r.probe(f, layout.ProbeMovers, rays)
	f.Index, f.Time = 2, 0
	back := r.probe(f, layout.ProbeMoversBefore, rays)
	f.Index, f.Time = 3, 4
	before := r.probe(f, layout.ProbeMoversBefore, rays)
	for i, ray := range rays {
		if now[i].Object != layout.ObjectSky || back[i].Object != layout.ObjectSky || before[i].Object != movers[i].Object {
			t.Errorf("at x = %g a ray meets %d once they have left, %d before they return, and %d before they leave",
				ray.Origin.X(), now[i].Object, back[i].Object, before[i].Object)
		}
	}
}

// The limits are a tenth over what was counted. A GPU's 32 lanes wait for the slowest of them.
func TestRaysInTheVillageTakeFewSteps(t *testing.T) {
	const width, height, lanes = 64, 36, 32
	text, err := os.ReadFile("../assets/scenes/village.toml")
	must(t, err)
	r := newRig(t, string(text), sized(width, height))
	f, random := r.frame(0), rand.New(rand.NewPCG(5, 3))
	seen := make([]layout.ProbeRay, width*height)
	for i := range seen {
		seen[i] = rayOf(mgl64.Vec3{}, r.unproject(f.Camera, i, 1).Sub(f.Camera.Position), 1e6)
	}
	var upwards, toLamps []layout.ProbeRay
	for i, hit := range r.probe(f, layout.ProbeDiffuse, seen) {
		if hit.Object == layout.ObjectSky {
			continue
		}
		at := calc.Widen(seen[i].Direction.Mul(0.999 * hit.Distance))
		to := nearLamp(r.world, f.Camera.Position.Add(at), random)
		upwards = append(upwards, rayOf(at, randomVec(random).Normalize().Add(mgl64.Vec3{0, 1, 0}), 1e6))
		toLamps = append(toLamps, rayOf(at, to, min(to.Len(), 40)))
	}
	diffuse, shadows := r.probe(f, layout.ProbeDiffuse, upwards), r.probe(f, layout.ProbeShadow, toLamps)
	for _, c := range []struct {
		name          string
		hits          []layout.ProbeHit
		step          int
		mean, slowest float64
	}{
		{"cosine rays, records", diffuse, layout.StepRecord, 16, 45},
		{"cosine rays, pairs", diffuse, layout.StepPair, 1.6, 8.7},
		{"cosine rays, snow", diffuse, layout.StepSnow, 16.6, 37},
		{"cosine rays, cells", diffuse, layout.StepCell, 1.2, 6.6},
		{"shadow rays, records", shadows, layout.StepRecord, 14.8, 32},
		{"shadow rays, snow", shadows, layout.StepSnow, 6.5, 20},
		{"shadow rays, bodies", shadows, layout.StepBody, 5.5, 16.6},
	} {
		var mean, slowest float64
		for group := range slices.Chunk(c.hits, lanes) {
			var most uint32
			for _, hit := range group {
				mean, most = mean+float64(hit.Steps[c.step])/float64(len(c.hits)), max(most, hit.Steps[c.step])
			}
			slowest += float64(most) * float64(len(group)) / float64(len(c.hits))
		}
		if t.Logf("%s: %.1f steps, and %.1f for the slowest of %d", c.name, mean, slowest, lanes); mean == 0 || mean > c.mean || slowest > c.slowest {
			t.Errorf("%s: want at most %g and %g", c.name, c.mean, c.slowest)
		}
	}
}

// nearLamp is the way to the nearest of 16 random lamps, which is about how the sampler's spread.
func nearLamp(w *world.World, from mgl64.Vec3, random *rand.Rand) mgl64.Vec3 {
	nearest := mgl64.Vec3{1e9}
	for range 16 {
		if to := w.Lamps[random.IntN(len(w.Lamps))].Position.Sub(from); to.Len() < nearest.Len() {
			nearest = to
		}
	}
	return nearest
}

func TestRaysMeetLevelGroundFromAnywhere(t *testing.T) {
	r := newRig(t, "terrain = { kind = 'flat', size = 200.0 }\nsnow = { depth = 0.0, relief = 0.0 }\n"+noSky, sized(8, 8))
	random := rand.New(rand.NewPCG(5, 4))
	for _, path := range []scene.SnowPath{scene.SnowCached, scene.SnowLegacy} {
		r.change(func(s *scene.Settings) { s.SnowPath = path })
		for _, eye := range []mgl64.Vec3{{3.3, 1.7, -8.1}, {0, 30, 0}, {-40000, 9000, 25000}} {
			// Straight down, along the cells' walls and their diagonals, and anywhere.
			targets := []mgl64.Vec3{{0, 0, 0}, {0, 0, 90}, {-90, 0, 0}, {64, 0, 64}, {-64, 0, 64}}
			for range 200 {
				targets = append(targets, mgl64.Vec3{2*random.Float64() - 1, 0, 2*random.Float64() - 1}.Mul(95*random.Float64()))
			}
			var rays []layout.ProbeRay
			for _, target := range targets {
				rays = append(rays, rayOf(mgl64.Vec3{}, target.Sub(eye), 1e6))
			}
			for i, hit := range r.probe(render.Frame{Camera: world.LookAt(eye, mgl64.Vec3{1, 0, 1}, 60)}, layout.ProbeDiffuse, rays) {
				// A ray that joins a level just over the ground is lifted by up to 0.04 of its cells, which are 1 m at most.
				want := targets[i].Sub(eye).Len()
				if off := (float64(hit.Distance) - want) * -float64(rays[i].Direction.Y()); hit.Object != layout.ObjectSnow || !(off >= -0.01 && off <= 0.01+min(want/600, 0.04)) {
					t.Fatalf("%v: from %v to %v a ray meets object %d at %g, want the snow at %g", path, eye, targets[i], hit.Object, hit.Distance, want)
				}
			}
		}
	}
}
