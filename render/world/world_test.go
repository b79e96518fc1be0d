package world

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/snowmesh/field"
)

type vec = mgl64.Vec3

// plain has its surface at y = 0.5, and its edges 200 m from the origin.
const plain = "terrain = { kind = 'flat', size = 400 }\nsnow = { depth = 0.5, relief = 0, wind = { speed = 0 } }\n"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func build(text string) (*World, scene.Settings) {
	sc := must(scene.Parse("s.toml", []byte(text)))
	return must(New(sc, sc.Settings)), sc.Settings
}

// onHills places a scene on 2 km of steep waves, 160 m from trough to crest.
func onHills(text string) (*World, scene.Settings) {
	sc := must(scene.Parse("s.toml", []byte(text)))
	hills := dem.Function(200, 200, 10, func(x, z float64) float64 { return 3000 + 60*math.Sin(z/70) + 20*math.Sin(x/45) })
	at := &site{scene: sc, field: must(field.New(hills, field.Snow(sc.Snow)))}
	shop := must(openWorkshop(sc))
	must(0, shop.wait())
	must(0, at.furnish(shop))
	return must(at.world(sc.Settings, at.field)), sc.Settings
}

func near(t *testing.T, what string, got, want vec) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-4) {
		t.Errorf("%s is %.5f, want %.5f", what, got, want)
	}
}

func TestLookAt(t *testing.T) {
	c := LookAt(vec{1, 2, 3}, vec{1, 2, -7}, 60)
	near(t, "up", c.Up, up)
	near(t, "right", c.Right(), vec{1, 0, 0})
	near(t, "up when looking down", LookAt(vec{0, 9, 0}, vec{}, 60).Up, north)
	near(t, "forward with nothing to face", LookAt(vec{}, vec{}, 60).Forward, north)
}

func TestPositions(t *testing.T) {
	w, _ := build(plain + `
camera = { position = [3, 4] }
lamp = [{ position = [1, 9, 2], candela = 10, color = [1, 0.5, 0] }, { position = { x = 1, above = 3 } }, { radius = 0.1 }]
body = [
  { position = [5, 5], size = [1, 4, 1] },
  { size = 2, roll = 45 },
  { shape = "sphere", size = [1, 1, 6], pitch = 90 },
  { position = { above = 1 }, size = 8 },
]`)
	near(t, "camera", w.Camera.Position, vec{3, 2.2, 4})
	near(t, "its direction", w.Camera.Forward, north)
	near(t, "intensity", w.Lamps[0].Intensity, vec{10, 5, 0})
	for i, want := range []vec{{1, 9, 2}, {1, 3.5, 0}, {0, 0.6, 0}} {
		near(t, "lamp", w.Lamps[i].Position, want)
	}
	for i, want := range []vec{{5, 2.5, 5}, {0, 0.5 + math.Sqrt2, 0}, {0, 3.5, 0}, {0, 1.5, 0}} {
		near(t, "body", w.Bodies(0, nil)[i].Position, want)
	}
}

func TestPartsOnOneBaseStayLevel(t *testing.T) {
	w, _ := onHills("body = [{ position = { z = 9, above = 2, base = [0, 0] } }, { position = { z = 9, above = 2 } }]")
	bodies := w.Bodies(0, nil)
	near(t, "on a base", bodies[0].Position, vec{0, w.Field.Surface(0, 0, 0) + 2, 9})
	near(t, "on its own", bodies[1].Position, vec{0, w.Field.Surface(0, 9, 0) + 2, 9})
}

func TestRotation(t *testing.T) {
	east := vec{1, 0, 0}
	near(t, "front at yaw 90", rotation(90, 0, 0).Rotate(north), east)
	near(t, "front at yaw 90, pitch 30", rotation(90, 30, 70).Rotate(north), geo.Direction(90, 30))
	near(t, "right at roll 90", rotation(0, 0, 90).Rotate(east), up.Mul(-1))
}

func TestRows(t *testing.T) {
	w, _ := build(plain + "lamp = [{ along = [[0, 0], [0, -0.3], [0.3, -0.3]], spacing = 0.2, offset = 2, above = 3 }]")
	want := []vec{{2, 3.5, 0}, {2, 3.5, -0.2}, {0.1, 3.5, 1.7}, {0.3, 3.5, 1.7}}
	if len(w.Lamps) != len(want) {
		t.Fatalf("got %d lamps, want %d", len(w.Lamps), len(want))
	}
	for i := range want {
		near(t, "lamp", w.Lamps[i].Position, want[i])
	}

	w, _ = onHills("lamp = [{ along = [[0, 0], [0, -500]], spacing = 50, offset = 30, above = 4 }]")
	if len(w.Lamps) != 11 {
		t.Fatalf("got %d lamps on a slope, want 11", len(w.Lamps))
	}
	for i, lamp := range w.Lamps {
		z := -50 * float64(i)
		near(t, "lamp on a slope", lamp.Position, vec{30, w.Field.Surface(30, z, 0) + 4, z})
	}

	sc := must(scene.Parse("s.toml", []byte(plain+"lamp = [{ along = [[0, 0], [0, 1e6]], spacing = 0.001 }]")))
	if _, err := New(sc, sc.Settings); err == nil || !strings.HasPrefix(err.Error(), "s.toml:3: lamp.spacing") {
		t.Errorf("a row of 1e9 lamps gave %v", err)
	}
}

func TestBodyFollowsItsRoute(t *testing.T) {
	w, _ := build(plain + `
body = [{ position = [50, 2.5, 50], route = "r" }, {}]
route = [{ name = "r", points = [[0, 0], [10, 0], [10, 10]], speed = 2 }]`)
	var bodies []Body
	for _, c := range []struct {
		seconds   float64
		at, front vec
	}{{99, vec{10, 2.5, 10}, vec{0, 0, 1}}, {2, vec{4, 2.5, 0}, vec{1, 0, 0}}, {5, vec{10, 2.5, 0}, geo.Direction(135, 0)}} {
		bodies = w.Bodies(c.seconds, bodies)
		near(t, "position", bodies[0].Position, c.at)
		near(t, "front", bodies[0].Rotation.Rotate(north), c.front)
	}
	if len(bodies) != 2 || !bodies[0].Moving || bodies[1].Moving {
		t.Errorf("got %+v", bodies)
	}
	if n := testing.AllocsPerRun(10, func() { w.Bodies(1, bodies) }); n != 0 {
		t.Errorf("%g allocations", n)
	}
}

func TestOverrides(t *testing.T) {
	w, s := build(plain + "sky = { sun = [90, 0], location = [39.742476, -105.1786] }\nlamp = [{ position = { above = 1 } }]")
	s.SnowDepth, s.FOV = scene.Some(2.0), 30
	s.Camera, s.LookAt = scene.Some(vec{0, 9, 0}), scene.Some(vec{-5, 9, 0})
	s.Time.Set = s.Time.Value.UnmarshalText([]byte("2003-10-17T12:30:30")) == nil
	other := must(w.With(s))
	near(t, "lamp", other.Lamps[0].Position, vec{0, 3, 0})
	near(t, "forward", other.Camera.Forward, vec{-1, 0, 0})
	if off := other.Sky.Sun.Sub(geo.Direction(194.34, 39.87)).Len(); off > 1e-3 || other.Camera.FOV != 30 {
		t.Errorf("the sun is %g rad off, and the field of view is %g", off, other.Camera.FOV)
	}
	near(t, "the first world's sun", w.Sky.Sun, vec{1, 0, 0})
	near(t, "its lamp", must(other.With(scene.DefaultSettings())).Lamps[0].Position, vec{0, 1.5, 0})

	s.LookAt = s.Camera
	if _, err := w.With(s); !errors.Is(err, ErrNoDirection) {
		t.Errorf("looking at itself gave %v", err)
	}
}

func TestHeightsTakenForElevationsAreNoticed(t *testing.T) {
	const valley = "terrain = { kind = 'alpine', size = 100 }\ncamera.position = [0, 0]\n"
	for text, want := range map[string]string{
		"lamp = [{ position = [2, 3.5, -4] }]": "{ x = 2, z = -4, above = 3.5 }",
		"render.camera = [0, 2, 14]":           "the camera's y = 2 is an elevation",
	} {
		if w, _ := build(valley + text); len(w.Warnings) != 1 || !strings.Contains(w.Warnings[0], want) {
			t.Errorf("%s warns of %q", text, w.Warnings)
		}
	}
}

func TestMapCoordinatesAreNoticed(t *testing.T) {
	w, _ := build(plain + "[[body]]\nposition = [612000, 5210000]")
	if len(w.Warnings) != 1 || !strings.HasPrefix(w.Warnings[0], "s.toml:4: x = 612000") {
		t.Errorf("warnings: %q", w.Warnings)
	}
}
