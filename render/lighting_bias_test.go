package render_test

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
)

// yardBoxes are the centres and sizes of a wall and a fence.
var yardBoxes = [][2]mgl64.Vec3{
	{{-2.3, 3, 0}, {2.6, 0.1, 6}},
	{{0, 3, 0}, {0.15, 0.05, 6}}, {{0.4, 3, 0}, {0.15, 0.05, 6}}, {{0.8, 3, 0}, {0.15, 0.05, 6}}, {{1.2, 3, 0}, {0.15, 0.05, 6}},
}

// slats lie above the camera, so that it sees only ground, full of shadows' edges.
var slats = func() (text string) {
	for _, box := range yardBoxes {
		text += boxAt(box[0], box[1])
	}
	return lookingDownFrom(2) + text
}()

// yard has a lamp behind the wall, and the fence in the light of a sphere.
var yard = darkGround + slats + lampAt(-1, 6, 0, 200, 0) + lampAt(0.5, 2.5, -1, 40, 0) + lampAt(1, 6, 0.5, 200, 0.15) + "color = [1.0, 0.6, 0.3]\n"

const (
	overhead = "[[route]]\nname = 'over'\npoints = [[-1.0, 4.0, -0.5], [9.0, 4.0, 3.0]]\nspeed = 3.0\n"
	trail    = "[[tube]]\nroute = 'over'\nstart = 1.0\nabove = 0.0\nlength = 3.0\ncolors = [[1.0, 0.5, 0.1], [0.1, 0.3, 1.0]]\n"
	garland  = "[[tube]]\npoints = [[-3.0, 2.8, 0.5], [3.0, 2.8, -0.5]]\nsag = 0.5\nsway = 0.3\ncolors = [[1.0, 0.1, 0.1], [0.2, 1.0, 0.2]]\n"
	glower   = "[[body]]\nshape = 'walker'\nroute = 'over'\nluminance = 500.0\n"
	glowBox  = "[[body]]\nposition = [0.0, 0.25, -1.3]\nsize = [5.0, 0.5, 0.4]\ncolor = [1.0, 0.7, 0.4]\nluminance = 40.0\n"
	railings = "[[prop]]\nkind = 'fence'\nposition = [-1.0, -0.4]\n[[prop]]\nkind = 'fence'\nposition = [1.2, 0.5]\nyaw = 40.0\n"
	sunny    = bareGround + "sky = { sun = [180.0, 50.0] }\n"
)

// A biasScene isolates a domain, or has several under a camera that moves.
type biasScene struct {
	name, text string
	bounces    int
	pane       bool // a glowing sheet hangs above the slats
	speed      float64
}

var biasScenes = []biasScene{
	{name: "lamps", text: yard},
	{name: "spot", text: darkGround + slats + lampAt(0.5, 6, 0, 300, 0.2) + "aim = [0.0, 0.0, 0.0]\nangle = 36.0\n" +
		lampAt(-1, 2.5, 0, 40, 0) + "aim = [0.0, 0.0, 0.0]\nangle = 100.0\n"},
	{name: "tube", text: darkGround + slats + overhead + trail + garland},
	{name: "body", text: darkGround + slats + overhead + glower + glowBox},
	{name: "triangle", text: darkGround + slats, pane: true},
	{name: "sky", text: sunny + slats + railings},
	{name: "bounce", bounces: 1, text: sunny + slats + railings + boxAt(mgl64.Vec3{0, 2, -2}, mgl64.Vec3{6, 4, 0.2})},
	{name: "camera", speed: 3, text: bareGround + "sky = { model = 'uniform', luminance = 3.0 }\n" + slats + lampAt(1, 6, 0.5, 400, 0.3)},
	{name: "all", bounces: 1, pane: true, speed: 3, text: "terrain = { kind = 'flat', size = 100.0 }\n" +
		"sky = { model = 'uniform', luminance = 10.0 }\n" + slats + railings + overhead + trail + glower + lampAt(1, 6, 0.5, 400, 0.15)},
}

// A biasCase is a way of sampling.
type biasCase struct {
	sampler scene.Sampler
	mode    scene.BudgetMode
	budget  float64
	// raw turns the denoiser off, and with it shared paths and calm merges. The light is read before it either way.
	raw bool
}

func (c biasCase) String() string {
	return fmt.Sprint(c.sampler, " ", c.mode, " ", c.budget, map[bool]string{true: " raw"}[c.raw])
}

var (
	risAlone   = biasCase{sampler: scene.SamplerRIS}
	allSpatial = biasCase{budget: 1}
	allTraced  = biasCase{budget: 1, raw: true}
	biasCases  = []biasCase{
		{budget: 0.5}, allSpatial, allTraced, risAlone, {}, {mode: scene.BudgetAdaptive, budget: 0.5},
		{mode: scene.BudgetAdaptive}, {mode: scene.BudgetAdaptive, budget: 1},
	}
	// softwareCases are the few that a software device has time for.
	softwareCases = map[string][]biasCase{
		"lamps":  {risAlone, allSpatial, allTraced},
		"camera": {{mode: scene.BudgetAdaptive, budget: 0.5}},
	}
)

var everyBiasCase = flag.Bool("every-bias-case", false, "run them all on a software device too")

const (
	regionSide = 16 // work pixels
	leastSeeds = 16
	mostSeeds  = 4000
	mostNoise  = 0.005 // a region's standard error
)

// regions are the mean brightness of the work grid's squares.
type regions []estimate

func (r *regions) add(l *render.WorkLight, light func(render.WorkPixel) [3]float32) {
	squares := make(regions, len(l.Pixels)/(regionSide*regionSide))
	for i, p := range l.Pixels {
		c := light(p)
		squares[i/l.Width/regionSide*(l.Width/regionSide)+i%l.Width/regionSide].add(float64(c[0] + c[1] + c[2]))
	}
	if *r == nil {
		*r = make(regions, len(squares))
	}
	for i, square := range squares {
		(*r)[i].add(square.mean())
	}
}

// A verdict says how regions stand to the truth.
type verdict struct {
	agrees       bool    // all are within 1% or four standard errors
	worst, noise float64 // the largest relative difference, and standard error
}

func (r regions) against(truth regions, gain float64) verdict {
	v := verdict{agrees: true}
	for i, want := range truth {
		off := gain*r[i].mean()/want.mean() - 1
		spread := math.Hypot(r[i].standardError(), want.standardError()) / want.mean()
		v.agrees, v.noise = v.agrees && math.Abs(off) <= max(0.01, 4*spread), max(v.noise, spread)
		if math.Abs(off) > math.Abs(v.worst) {
			v.worst = off
		}
	}
	return v
}

// A trial is a scene, and the reference's light at the points of its last frame.
type trial struct {
	studio
	biasScene
	frames int
	truth  regions
}

func newTrial(s studio, b biasScene) *trial {
	tr := &trial{studio: s, biasScene: b, frames: s.effort(7, 16)}
	s.set(b.text, sized(s.effort(64, 128), s.effort(32, 64)), func(s *scene.Settings) { s.Bounces = b.bounces })
	if b.pane {
		s.addPane(mgl64.Vec3{0.5, 5, 0}, mgl64.Vec3{2, 1, 1.5}, 150)
	}
	for seed := 0; seed < leastSeeds || seed < mostSeeds && tr.truth.against(tr.truth, 1).noise > 0.6*mostNoise; seed++ {
		tr.truth.add(tr.run(1000+seed, 1, s.effort(16, 128)), func(p render.WorkPixel) [3]float32 { return p.Traced })
	}
	return tr
}

// run draws the last so many frames.
func (tr *trial) run(seed, frames, paths int) *render.WorkLight {
	tr.change(func(s *scene.Settings) { s.Seed = uint64(seed) })
	tr.Cut()
	for n := tr.frames - frames; n < tr.frames; n++ {
		f := tr.frame(n)
		f.Camera.Position[0] += tr.speed * f.Time
		must(tr.t, tr.Draw(f))
	}
	l, err := tr.WorkLight(tr.t.Context(), paths)
	must(tr.t, err)
	return l
}

// measure takes seeds until the noise is low enough.
func (tr *trial) measure(c biasCase, noise float64) (got regions) {
	tr.change(func(s *scene.Settings) {
		s.Sampler, s.BudgetMode, s.SpatialBudget, s.NoDenoise = c.sampler, c.mode, c.budget, c.raw
	})
	frames := tr.frames
	if c.sampler == scene.SamplerRIS {
		frames = 1
	}
	for seed := 0; seed < leastSeeds || seed < mostSeeds && got.against(tr.truth, 1).noise >= noise; seed++ {
		got.add(tr.run(seed, frames, 0), func(p render.WorkPixel) [3]float32 { return p.Sampled })
	}
	return got
}

func (tr *trial) check(c biasCase) {
	got := tr.measure(c, mostNoise)
	v := got.against(tr.truth, 1)
	tr.t.Logf("%v: %.0f seeds, worst region %+.2f%%, standard errors up to %.2f%%", c, got[0].n, 100*v.worst, 100*v.noise)
	if !v.agrees || !(v.noise < mostNoise) {
		tr.t.Errorf("%v is biased, or too noisy to tell", c)
	}
	if got.against(tr.truth, 1.03).agrees {
		tr.t.Errorf("%v would pass with a gain of 3%%", c)
	}
}

func (tr *trial) checkControl() {
	tr.WithoutMIS(true)
	defer tr.WithoutMIS(false)
	v := tr.measure(allTraced, 1).against(tr.truth, 1)
	tr.t.Logf("without MIS: worst region %+.1f%%", 100*v.worst)
	if v.agrees {
		tr.t.Error("that bias goes unseen")
	}
}

// testNoBias compares the light before the denoiser with the reference's at the same points.
func testNoBias(_ *testing.T, s studio) {
	for _, b := range biasScenes {
		cases := biasCases
		if s.Device().Software && !*everyBiasCase {
			cases = softwareCases[b.name]
		}
		if len(cases) == 0 {
			continue
		}
		s.run(b.name, func(_ *testing.T, s studio) {
			tr := newTrial(s, b)
			for _, c := range cases {
				tr.check(c)
			}
			if b.name == "lamps" {
				tr.checkControl()
			}
		})
	}
}

// The top row lies next to a glowing box, and is far brighter than the only row that it could borrow paths from.
func testTheRimBorrowsFromNoSide(t *testing.T, s studio) {
	s.set(darkGround+slats+glowBox, sized(64, 32), func(s *scene.Settings) { s.Bounces = 0 })
	// On this frame that row is settled, and off the lattice.
	tr := &trial{studio: s, frames: 7}
	var got, want float32
	for seed := range leastSeeds {
		l := tr.run(seed, tr.frames, 8)
		for _, p := range l.Pixels[:l.Width] {
			got, want = got+p.Sampled[0], want+p.Traced[0]
		}
	}
	if share := float64(got / want); !(math.Abs(share-1) < 0.1) {
		t.Errorf("the top row has %.2f of its light", share)
	}
}
