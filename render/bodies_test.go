package render_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

func unlitSmall(s *scene.Settings) {
	s.Size, s.Sampler, s.Bounces = scene.Size{Width: 96, Height: 54}, scene.SamplerRIS, 0
}

func seenFrom(n int, from, to mgl64.Vec3, fov float64) render.Frame {
	return render.Frame{Index: n, Time: float64(n), Camera: world.LookAt(from, to, fov)}
}

func TestObjectsKeepTheirLabels(t *testing.T) {
	r := newRig(t, `
[terrain]
size = 100.0
[sky]
model = "none"
[[route]]
name = "lane"
points = [[-9.0, 0.0], [-9.0, 9.0]]
[[body]]
shape = "snowman"
position = [9.0, 0.0]
[[body]]
shape = "walker"
route = "lane"
[[tube]]
points = [[-2.0, 20.0, 0.0], [0.0, 20.0, 0.0], [2.0, 20.0, 0.0]]
radius = 0.4
[[prop]]
kind = "rock"
position = [20.0, 0.0]
class = "cairn"
[[prop]]
kind = "pine"
height = 8.0
`, unlitSmall)
	objects, classes := r.world.Objects(), r.world.Classes()
	pine := mesh.Of(r.world)[r.world.Props[1].Model]
	// A pixel on the pine is 6 mm wide through the first lens, and 1.9 m through the second.
	lenses := []float64{1, 60}
	if !slices.ContainsFunc(pine.LODs, func(l mesh.LOD) bool { return l.Error > 0.03 && l.Error < 0.6 }) {
		t.Fatal("the pine has the same level of detail through both lenses")
	}
	for n, distance := range []float64{20, 90} {
		for _, c := range []struct {
			id    uint32
			class string
			at    mgl64.Vec3
			fov   float64
		}{
			{3, "person", r.world.Bodies(float64(n), nil)[1].Position.Add(mgl64.Vec3{1: 0.2}), 5},
			{4, "lamp", mgl64.Vec3{float64(2*n - 1), 20, 0}, 20},
			{6, "tree", r.world.Props[1].Position.Add(mgl64.Vec3{1: 3}), lenses[n]},
		} {
			f := seenFrom(n, c.at.Add(mgl64.Vec3{0, 2, distance}), c.at, c.fov)
			planes := r.capture(f, render.Request{AOVs: []render.AOV{render.AOVID, render.AOVClass}}).AOVs
			if !slices.Contains(planes[0].Labels, c.id) || objects[c.id].Class != c.class {
				t.Errorf("from %g m, no pixel has id %d, or %+v is no %s", distance, c.id, objects[c.id], c.class)
			}
			for pixel, id := range planes[0].Labels {
				if got := classes[planes[1].Labels[pixel]]; got != objects[id].Class {
					t.Fatalf("from %g m, pixel %d shows %+v with class %s", distance, pixel, objects[id], got)
				}
			}
		}
	}
}

func TestBareGroundIsRockEvenInClay(t *testing.T) {
	r := newRig(t, "[terrain]\nsize = 100.0\n[snow]\ndepth = 0.0\n[sky]\nmodel = \"none\"\n", unlitSmall,
		func(s *scene.Settings) { s.Clay = true })
	f := seenFrom(0, mgl64.Vec3{0, 5, 0}, mgl64.Vec3{0, 0, -1}, 40)
	got := slices.Compact(r.aov(f, render.AOVClass).Labels)
	if len(got) != 1 || r.world.Classes()[got[0]] != "rock" {
		t.Errorf("bare ground has the classes %v", got)
	}
}

func TestAThinTubeKeepsItsLightAndItsColours(t *testing.T) {
	const radius, luminance, height = 0.02, 4000.0, 30.0
	r := newRig(t, `
[terrain]
size = 20.0
[sky]
model = "none"
[[tube]]
points = [[-2.0, 30.0, 0.0], [2.0, 30.0, 0.0]]
radius = 0.02
luminance = 4000.0
colors = [[1.0, 1.0, 0.0], [0.0, 1.0, 1.0]]
`, unlitSmall)
	// The tube is 0.4 and then 0.06 of a pixel wide. Each frame has another jitter.
	for _, distance := range []float64{5, 30} {
		pixel := 2 * distance * math.Tan(math.Pi/6) / 54
		for n := range 3 {
			r.Reset()
			at := mgl64.Vec3{0, height + 0.37*pixel*float64(n), 0}
			plane := r.aov(seenFrom(n, at.Add(mgl64.Vec3{2: distance}), at, 60), render.AOVRadiance)
			var halves [2]mgl64.Vec3
			for i, v := range plane.Data {
				halves[i/3%plane.Width*2/plane.Width][i%3] += float64(v) * pixel * pixel
			}
			// Its length is known to a pixel.
			got, want := halves[0].Y()+halves[1].Y(), luminance*(2*radius*4+math.Pi*radius*radius)
			if math.Abs(got/want-1) > 0.03+pixel/4 {
				t.Errorf("from %g m, frame %d shows %.0f cd, want %.0f", distance, n, got, want)
			}
			if halves[0].X() < 2*halves[0].Z() || halves[1].Z() < 2*halves[1].X() {
				t.Errorf("from %g m, the halves have the colours %v", distance, halves)
			}
		}
	}
}

func TestShapesCastTheShadowsThatTheSunSees(t *testing.T) {
	r := newRig(t, `
[terrain]
size = 40.0
[sky]
sun = [180.0, 90.0]
[[body]]
shape = "snowman"
position = [-0.7, 4.0, 0.0]
pitch = 90.0
[[body]]
shape = "sled"
position = [0.4, 4.0, 0.0]
roll = 70.0
[[body]]
shape = "walker"
position = [1.2, 4.0, 0.0]
pitch = 90.0
[[tube]]
points = [[-2.0, 5.0, 0.0], [2.0, 5.0, 0.0]]
radius = 0.2
`, unlitSmall)
	// From far above, the bodies' outlines. From under them, their shadows at the same scale.
	const halfHeight, far, near, ground = 1.1, 400.0, 2.5, 0.4
	lens := func(distance float64) float64 { return 2 * mgl64.RadToDeg(math.Atan(halfHeight/distance)) }
	ids := r.aov(seenFrom(0, mgl64.Vec3{1: 4 + far}, mgl64.Vec3{}, lens(far)), render.AOVID).Labels
	sun := r.view(seenFrom(0, mgl64.Vec3{1: ground + near}, mgl64.Vec3{}, lens(near)), scene.ViewSun)
	const tube = 5
	width := sun.Rect.Dx()
	var covered, wrong, behindTube, litBehindTube int
	for pixel := width; pixel < len(ids)-width; pixel++ {
		id, lit := ids[pixel], sun.Pix[4*pixel] > 127
		if ids[pixel-1] != id || ids[pixel+1] != id || ids[pixel-width] != id || ids[pixel+width] != id {
			continue // shadows are soft at their edges
		}
		if id == tube {
			behindTube++
			if lit {
				litBehindTube++
			}
			continue
		}
		if id > 1 {
			covered++
		}
		if lit == (id > 1) {
			wrong++
		}
	}
	if covered < 300 || wrong > covered/50 {
		t.Errorf("shadows and outlines differ in %d pixels, and the bodies cover %d", wrong, covered)
	}
	if litBehindTube < behindTube/3 || behindTube == 0 {
		t.Errorf("the tube shades all but %d of its %d pixels", litBehindTube, behindTube)
	}
}
