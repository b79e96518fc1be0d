package shots

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/testfiles"
	"github.com/firn/firn/render/world"
)

// Bodies cover much of this scene, so a camera placed blindly is often inside one.
const crowded = `
[terrain]
kind = "flat"
size = 80.0
[snow]
fall = 20.0
[[lamp]]
position = [0.0, 3.0, 0.0]
[[body]]
position = [-18.0, 0.0]
size = [24.0, 30.0, 50.0]
yaw = 20.0
[[body]]
position = [18.0, 70.0, 0.0]
size = [20.0, 1.0, 60.0]
[[body]]
shape = "sphere"
position = [0.0, 3.0, 0.0]
size = [14.0, 14.0, 14.0]
route = "across"
[[route]]
name = "across"
points = [[0.0, -40.0], [0.0, 40.0]]
`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func generate(t *testing.T, sc *scene.Scene, seed uint64, count int) (*world.World, []byte) {
	t.Helper()
	s := sc.Settings
	s.Seed = seed
	w := must(world.New(sc, s))
	var out bytes.Buffer
	if err := Generate(t.Context(), &out, w, s, count); err != nil {
		t.Fatal(err)
	}
	return w, out.Bytes()
}

func checkOpen(t *testing.T, sc *scene.Scene, count int) {
	t.Helper()
	base, text := generate(t, sc, 1, count)
	list := must(Parse("shots", text, sc.Settings))
	if len(list) != count {
		t.Fatalf("%d shots, want %d", len(list), count)
	}
	for _, shot := range list {
		w := must(base.With(shot.Settings))
		at, seconds := w.Camera.Position, shot.Settings.Start+16.0/60
		if above := at[1] - w.Field.Surface(at[0], at[2], seconds); above < 1 || !w.Field.Real(at[0], at[2]) {
			t.Errorf("line %d: the camera is %.2f m above the snow, or over fill", shot.Line, above)
		}
		if sun := mgl64.RadToDeg(math.Asin(w.Sky.Sun[1])); sun > highestSun || sun < lowestDusk || sun < 0 && w.Lamps == nil {
			t.Errorf("line %d: the sun is at %.1f°", shot.Line, sun)
		}
		for i, body := range w.Bodies(seconds, nil) {
			local := body.Rotation.Inverse().Rotate(at.Sub(body.Position))
			if 2*math.Abs(local[0]) < body.Size[0] && 2*math.Abs(local[2]) < body.Size[2] && 2*local[1] < body.Size[1] {
				t.Errorf("line %d: the camera is in or under body %d", shot.Line, i)
			}
		}
		for i := range w.Props {
			prop := w.PropAt(i, seconds)
			local, box := prop.Rotation.Inverse().Rotate(at.Sub(prop.Position)), mesh.Of(w)[prop.Model].Bounds
			x, y, z := local[0]/prop.Scale[0], local[1]/prop.Scale[1], local[2]/prop.Scale[2]
			if x > box.Min[0] && x < box.Max[0] && z > box.Min[2] && z < box.Max[2] && y < box.Max[1] {
				t.Errorf("line %d: the camera is in or under prop %d", shot.Line, i)
			}
		}
	}
}

func TestCamerasStandOutsideBodies(t *testing.T) {
	checkOpen(t, must(scene.Parse("crowded", []byte(crowded))), 500)
}

func TestCamerasStandOutsideProps(t *testing.T) {
	checkOpen(t, must(scene.Parse("wooded", []byte(`
terrain.size = 80
route = [{ name = "round", points = [[20, -30], [20, 30]], speed = 5, loop = true }]
prop = [{ kind = "cabin", position = [-18, 0], yaw = 20, scale = [-2, 1, 4] }, { kind = "rock", scale = 5, route = "round" }]
scatter = [{ kind = "pine", count = 40, variants = 1, lean = 0 }]`))), 300)
}

// One file holds a terrace 4 m high, with four towers around a square.
func TestCamerasStandInTheStreetsOfAnImportedSite(t *testing.T) {
	g := &testfiles.GLTF{}
	boxes := g.Box([3]float32{-20, 0, -20}, [3]float32{20, 4, 20}, 0)
	for _, corner := range [][2]float32{{-16, -16}, {8, -16}, {-16, 8}, {8, 8}} {
		boxes += "," + g.Box([3]float32{corner[0], 4, corner[1]}, [3]float32{corner[0] + 8, 12, corner[1] + 8}, 0)
	}
	sc := must(scene.Load(g.Write(t, `"materials":[{}],"meshes":[{"primitives":[`+boxes+`]}],"nodes":[{"mesh":0}]`)))
	_, text := generate(t, sc, 1, 100)
	inStreets := 0
	for _, shot := range must(Parse("shots", text, sc.Settings)) {
		at, to := shot.Settings.Camera.Value, shot.Settings.LookAt.Value
		x, z := math.Abs(at[0]), math.Abs(at[2])
		if max(x, z) < 20 && at[1] < 5 || max(x, z) < 16.3 && min(x, z) > 7.7 && at[1] < 12.3 || max(math.Abs(to[0]), math.Abs(to[2])) > 21 {
			t.Errorf("line %d: the camera at %v is in a wall, or faces %v outside the site", shot.Line, at, to)
		}
		if max(x, z) < 16 && at[1] < 6.3 {
			inStreets++
		}
	}
	if inStreets < 3 {
		t.Errorf("%d of 100 cameras stand between the towers", inStreets)
	}
}

func TestCamerasStandOnRealMountain(t *testing.T) {
	checkOpen(t, must(scene.Load(testfiles.Path(t, "dem/tyrol_mal_5m.tif"))), 100)
}

func TestTheSeedDecidesTheShots(t *testing.T) {
	sc := must(scene.Parse("crowded", []byte(crowded)))
	_, short := generate(t, sc, 7, 5)
	_, long := generate(t, sc, 7, 20)
	_, other := generate(t, sc, 8, 20)
	if !bytes.HasPrefix(long, short) {
		t.Error("a longer list does not begin with the shorter one")
	}
	seen := map[string]bool{}
	for _, shot := range must(Parse("shots", append(long, other...), sc.Settings)) {
		for _, name := range []string{"camera", "time", "seed"} {
			setting, _ := scene.Declaration(name)
			value := setting.Get(shot.Settings)
			if seen[value] {
				t.Errorf("line %d repeats the %s %s", shot.Line, name, value)
			}
			seen[value] = true
		}
	}
}

func TestAFullyRoofedSceneIsRefused(t *testing.T) {
	sc := must(scene.Parse("roofed", []byte("[terrain]\nkind = 'flat'\nsize = 50.0\n[[body]]\nposition = [0.0, 200.0, 0.0]\nsize = [99.0, 1.0, 99.0]")))
	err := Generate(t.Context(), new(bytes.Buffer), must(world.New(sc, sc.Settings)), sc.Settings, 1)
	if err == nil || !strings.Contains(err.Error(), "no open place") {
		t.Errorf("the error is %v", err)
	}
}

func TestParse(t *testing.T) {
	base := scene.DefaultSettings()
	text := "\uFEFF{\"camera\": [1, 2.5, -3e1], \"seed\": 18446744073709551615, \"fov\": null}\r\n\r\n{\"snow_depth\": 0}"
	first, second := base, base
	first.Camera, first.Seed = scene.Some(mgl64.Vec3{1, 2.5, -30}), math.MaxUint64
	second.SnowDepth = scene.Some(0.0)
	if got := must(Parse("f", []byte(text), base)); len(got) != 2 || got[0] != (Shot{1, first}) || got[1] != (Shot{3, second}) {
		t.Errorf("got %+v", got)
	}

	if got := must(Parse("f", []byte("\xff\xfe{\x00}\x00\r\x00\n\x00"), base)); len(got) != 1 {
		t.Errorf("UTF-16 gives %+v", got)
	}

	for text, want := range map[string]string{
		"\n":                    "holds no shots",
		"{}\n{":                 "f:2: this is not a JSON object",
		"null":                  "f:1: this is not a JSON object",
		`{"size": "8x8"}`:       `"size" is not a key of a shot`,
		`{"camera": [1, 2]}`:    "f:1: camera:",
		`{"snow_depth": -1}`:    "f:1: snow_depth:",
		`{"time": "yesterday"}`: "f:1: time:",
		`{"camera": [1, 2, 3], "look_at": [1, 2, 3]}`: "the same point",
	} {
		if _, err := Parse("f", []byte(text), base); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v, want %q in it", text, err, want)
		}
	}
}
