package world

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/mesh"
)

func TestPropsStandOnTheGround(t *testing.T) {
	w, s := build(plain + `prop = [
	{ kind = 'rock', seed = 1, position = [4, -9], yaw = 90, scale = [-2, 1, 3], class = 'cairn' },
	{ kind = 'rock', seed = 1, position = { x = 1, above = 2 }, height = 6 },
	{ kind = 'lamp-post', seed = 1, position = [0, 7, 0], yaw = 90, scale = 2, brightness = 3 },
	{ kind = 'lamp-post', seed = 1, brightness = 0 },
]`)
	near(t, "a point of the first", w.Props[0].FromModel(vec{1, 1, 1}), vec{4 - 3, 1, -9 - 2})
	near(t, "the top of the second", w.Props[1].FromModel(vec{0, mesh.Of(w)[0].Bounds.Max[1], 0}), vec{1, 8, 0})
	if len(mesh.Of(w)) != 2 || w.Props[0].Class != "cairn" || w.Props[1].Class != "rock" || len(w.Lamps) != 1 {
		t.Fatalf("%d models, %d lamps, props %+v", len(mesh.Of(w)), len(w.Lamps), w.Props)
	}
	light := mesh.Of(w)[1].Lights[0]
	at := calc.Widen(light.Position).Mul(2)
	near(t, "the post's lamp", w.Lamps[0].Position, vec{-at[2], 7 + at[1], at[0]})
	near(t, "its intensity", w.Lamps[0].Intensity, calc.Widen(light.Intensity).Mul(3))
	s.SnowDepth = scene.Some(2.0)
	near(t, "the first under deep snow", must(w.With(s)).Props[0].Position, vec{4, 0, -9})
}

func TestLevelFlattensTheFootprint(t *testing.T) {
	const cabin = "camera.position = [0, 0]\n[[prop]]\nkind = 'cabin'\nseed = 1\nposition = [20, 10]\nyaw = 30\nscale = [-1.5, 1, 1]\n"
	unevenness := func(w *World) (worst float64) {
		box := mesh.Of(w)[0].Footprint
		for i := range 25 {
			p := w.Props[0].FromModel(vec{calc.Mix(box.Min[0], box.Max[0], float64(i%5)/4), 0, calc.Mix(box.Min[2], box.Max[2], float64(i/5)/4)})
			worst = max(worst, math.Abs(p[1]-w.Field.Ground(p[0], p[2])))
		}
		return worst
	}
	sloping, _ := onHills(cabin)
	level, _ := onHills(cabin + "level = true\n[[prop]]\nkind = 'rock'\nposition = [20, 19]")
	if unevenness(sloping) < 2 || unevenness(level) > 1e-4 {
		t.Errorf("the ground is up to %.2f m off the floor, and %.4f m once levelled", unevenness(sloping), unevenness(level))
	}
	if y := level.Props[1].Position[1]; y != level.Field.Ground(20, 19) || y == sloping.Field.Ground(20, 19) {
		t.Error("a rock on the bank is not on the levelled ground")
	}
	if level.Field.Ground(70, 10) != sloping.Field.Ground(70, 10) {
		t.Error("the ground has changed 50 m away")
	}
}

func TestFencesJoinUpOverHills(t *testing.T) {
	w, _ := onHills("camera.position = [0, 0]\n[[prop]]\nkind = 'fence'\nalong = [[0, 0], [31, 7], [20, 40]]\nvariants = 2\nclear = 0")
	end := vec{0, w.Field.Ground(0, 0), 0}
	for _, p := range w.Props {
		half := vec{panelWidth(mesh.Of(w)[p.Model]) / 2, 0, 0}
		near(t, "a panel's start", p.FromModel(half.Mul(-1)), end)
		end = p.FromModel(half)
	}
	near(t, "the fence's end", end, vec{20, w.Field.Ground(20, 40), 40})
}

func TestRowsLeaveOutWhatIsNotClear(t *testing.T) {
	w, _ := build(plain + `
line = [{ name = 'lane', points = [[10, -9], [10, 9]], width = 3 }]
body = [{ position = [31, 0] }]
[[prop]]
kind = 'lamp-post'
position = [40, 1]
[[prop]]
kind = 'lamp-post'
along = [[0, 0], [50, 0]]
variants = 1
clear = 1`)
	var xs []float64
	for _, p := range w.Props[1:] {
		xs = append(xs, p.Position[0])
	}
	if !slices.Equal(xs, []float64{0, 20, 50}) {
		t.Errorf("posts stand at x = %v", xs)
	}
}

func TestPropsAndBodiesRideRoutes(t *testing.T) {
	w, s := build(plain + `
route = [{ name = 'round', points = [[0, 0], [20, 0], [20, 20], [0, 20]], speed = 2, loop = true }]
prop = [{ kind = 'rock' }, { kind = 'lamp-post', route = 'round', start = 4, offset = 1 }]
body = [{ shape = 'walker', height = 1, route = 'round', start = 4 }, { shape = 'capsule', size = [0.4, 2, 0.4], roll = 90 }]`)
	for _, lap := range []float64{0, 40, 4000} {
		p, bodies := w.PropAt(1, lap+3), w.Bodies(lap+3, nil)
		near(t, "the prop", p.Position, vec{10, 0.5, 1})
		near(t, "its front", p.Rotation.Rotate(vec{0, 0, 1}), east)
		near(t, "the walker", bodies[0].Position, vec{10, 1, 0})
		near(t, "the lying capsule", bodies[1].Position, vec{0, 0.7, 0})
		if bodies[0].Travelled != 2*lap+10 || bodies[0].Class != "person" {
			t.Errorf("the walker is %+v", bodies[0])
		}
	}
	for _, seconds := range []float64{38 - 1e-7, 38 + 1e-7} {
		near(t, "the heading where the loop closes", w.Bodies(seconds, nil)[0].Rotation.Rotate(north), vec{1, 0, -1}.Normalize())
	}
	if _, finite := route(w, s, "round").Duration(); finite || w.PropAt(1, 0) != w.Props[1] || w.PropAt(0, 9) != w.Props[0] {
		t.Error("a loop ends, or PropAt and Props differ at time 0")
	}
	if len(w.Lamps) > 0 || len(w.Warnings) != 1 || !strings.Contains(w.Warnings[0], "lamps do not move") {
		t.Errorf("%d lamps, warnings %q", len(w.Lamps), w.Warnings)
	}
}

func TestScatteredPropsDifferAndKeepClear(t *testing.T) {
	w, _ := build(plain + `
camera.position = [20, 20]
route = [{ name = 'path', points = [[-50, 0], [50, 0]], width = 4 }]
prop = [{ kind = 'cabin', position = [-20, 20] }]
scatter = [{ kind = 'rock', count = 2000, area = { radius = 50 }, variants = 3, height = [2, 5], lean = 10, spacing = 1, clear = 1, class = 'boulder' }]`)
	rocks, models, facing, sizes := w.Props[1:], map[int]bool{}, vec{}, map[float64]bool{}
	leaning := 0.0
	for _, p := range rocks {
		height, lean := p.Scale[1]*mesh.Of(w)[p.Model].Bounds.Max[1], mgl64.RadToDeg(math.Acos(p.Rotation.Rotate(up)[1]))
		if height < 2 || height > 5 || lean > 10 || p.Position[1] > 0 || p.Position[1] < -height/2 || p.Class != "boulder" {
			t.Fatalf("%+v is %.1f m high and leans %.1f°", p, height, lean)
		}
		if at := onMap(p.Position); math.Abs(at[1]) < 3 || at.Sub(mgl64.Vec2{-20, 20}).Len() < 4.5 || at.Sub(mgl64.Vec2{20, 20}).Len() < 3 {
			t.Fatalf("a rock at %.1f is on the route, the cabin or the camera", at)
		}
		models[p.Model], sizes[height], facing, leaning = true, true, facing.Add(p.Rotation.Rotate(north)), leaning+lean
	}
	if len(rocks) != 2000 || len(models) != 3 || len(sizes) < 1990 || facing.Len() > 150 || leaning < 4*2000 {
		t.Errorf("%d rocks of %d models and %d sizes; headings sum to %.0f and leans to %.0f°", len(rocks), len(models), len(sizes), facing.Len(), leaning)
	}
}

func TestLabels(t *testing.T) {
	w, _ := build(plain + `
prop = [{ kind = 'fence', seed = 1 }, { kind = 'fence', seed = 1, class = 'building' }]
tube = [{ points = [[0, 0], [1, 0]] }]
body = [{ shape = 'sled' }, { class = 'crate' }]`)
	want := []Object{{"sky", "sky"}, {"snow", "snow"}, {"sled 1", "sled"}, {"box 1", "crate"}, {"tube 1", "lamp"}, {"fence 1", "fence"}, {"fence 2", "building"}}
	if got := w.Objects(); !slices.Equal(got, want) {
		t.Errorf("objects %v", got)
	}
	if got := strings.Join(w.Classes(), " "); got != "sky snow track rock building tree person lamp sled crate fence" {
		t.Errorf("classes %s", got)
	}
}

func TestCapsAndCrowdsAreExplained(t *testing.T) {
	var classes, models strings.Builder
	for i := range scene.MaxClasses {
		fmt.Fprintf(&classes, "[[body]]\nclass = 'c%d'\n", i)
		fmt.Fprintf(&models, "[[scatter]]\nkind = 'rock'\ncount = 1\nseed = %d\n", 100*i+10000)
	}
	const rocks = "[[scatter]]\nkind = 'rock'\nvariants = 1\n"
	for text, says := range map[string]string{
		classes.String():                                     "class AOV holds 256",
		models.String() + rocks + "count = 1":                "at most 2048 different models",
		rocks + "density = 1e6":                              "s.toml:3: scatter: this rule gives",
		rocks + "count = 9\nslope = [10, 20]":                "s.toml:3: scatter: no free ground",
		rocks + "count = 900\nspacing = 50":                  "found room",
		rocks + "density = 9\nslope = [10, 20]":              "warning: s.toml:3: scatter: no free ground",
		rocks + "density = 90\nspacing = 50":                 "warning: s.toml:3: scatter: only",
		rocks + "density = 0.001":                            "warning: s.toml:3: scatter: this rule gives no prop",
		"[[prop]]\nkind = 'rock'\nscale = 900\nlevel = true": "s.toml:3: prop.level",
		"[[prop]]\nkind = 'rock'\nposition = [900, 0]":       "warning: s.toml:5: x = 900.0",
		"[[tube]]\npoints = [[1, 1], [1, 1]]":                "no length",
		"[[line]]\nname = 'a'\naround = [0, 0]\nturns = 900\n[[tube]]\npoints = 'a'\nsag = 1": "32768 segments",
		"[[lamp]]\nposition = [1, 2, 3]\naim = [1, 2, 3]":                                     "the point that it aims at",
	} {
		sc := must(scene.Parse("s.toml", []byte(plain+text)))
		w, err := New(sc, sc.Settings)
		got := fmt.Sprint(err)
		if err == nil {
			got = "warning: " + strings.Join(w.Warnings, "")
		}
		if !strings.Contains(got, says) || (err == nil) != strings.HasPrefix(says, "warning") {
			t.Errorf("%.60q: got %s, want %q", text, got, says)
		}
	}
}
