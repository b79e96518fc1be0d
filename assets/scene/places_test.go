package scene

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/testfiles"
)

// onLambert is 1,000 by 500 m of Austria's Lambert grid. By gdaltransform, tyrolPoint is at east
// 167,300 and north 352,900, which is 200 m west of its centre and 150 m north.
const (
	onLambert  = "terrain.file = 'dem/lambert.tif'\n"
	tyrolPoint = "lat = 47.0343208, lon = 10.2693533"
)

func writeFiles(t testing.TB, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

// withTerrains moves to a new folder of terrains, and returns the map of onLambert.
func withTerrains(t testing.TB) Map {
	t.Chdir(t.TempDir())
	level := testfiles.TIFF{Width: 20, Height: 10, Value: func(int, int) float64 { return 2000 }}
	writeFiles(t, map[string]string{
		"dem/lambert.tif": string(level.Placed(31287, 167000, 353000, 50).Bytes()),
		"old grid.tif":    string(level.Placed(27200, 2200000, 5600000, 50).Bytes()),
		"bare.asc":        "ncols 2\nnrows 2\nxllcorner 1000\nyllcorner 5000\ncellsize 50\n1 2\n3 4\n",
	})
	sc := blank("")
	sc.Terrain.File = "dem/lambert.tif"
	src, err := sc.Terrain.Open(nil)
	if err != nil {
		t.Fatal(err)
	}
	return NewMap(sc, src)
}

// trackThrough returns GPX for segments of x and z.
func trackThrough(m Map, segments ...[]mgl64.Vec2) string {
	places := make([][][2]float64, len(segments))
	for i, segment := range segments {
		for _, p := range segment {
			lat, lon := m.LatLon(p.Elem())
			places[i] = append(places[i], [2]float64{lat, lon})
		}
	}
	return testfiles.GPX(places...)
}

func wantPlaces(t *testing.T, what string, got []Position, want ...mgl64.Vec2) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(p Position, at mgl64.Vec2) bool { return p.onMap().Sub(at).Len() < 0.1 }) {
		t.Errorf("%s: got %+v, want %v", what, got, want)
	}
}

func TestEveryPlaceTakesEveryForm(t *testing.T) {
	withTerrains(t)
	for _, place := range []string{tyrolPoint, "east = 167300, north = 352900", "x = -200, z = -150"} {
		sc := mustParse(t, "s.toml", onLambert+strings.ReplaceAll(`
camera = { position = { @, above = 5 }, look_at = { @, y = 2100 } }
lamp = [{ position = { @, above = 1, base = { @ } }, aim = { @ } }]
line = [{ name = "ring", around = { @ }, radius = 0, turns = 0.01 }]
route = [{ name = "r", points = [{ @ }], look_at = { @ } }]
body = [{ position = { @ } }]
prop = [{ kind = "pine", position = { @ } }]
tube = [{ points = [{ @ }, [0, 0]] }]
scatter = [{ kind = "pine", count = 1, area = { centre = { @ }, radius = 5 } }]`, "@", place))
		at := func(v mgl64.Vec2) Position { return Position{X: v[0], Z: v[1]} }
		camera, lamp, route := sc.Camera, sc.Lamps[0], sc.Routes[0]
		all := []Position{
			camera.Position.Value, camera.LookAt.Value, lamp.Position, at(lamp.Position.Base.Value), lamp.Aim.Value, sc.Lines[0].Points[0],
			route.Points[0], route.LookAt.Value, sc.Bodies[0].Position, sc.Props[0].Position, sc.Tubes[0].Points[0], at(sc.Scatters[0].Area.Centre),
		}
		wantPlaces(t, place, all, slices.Repeat([]mgl64.Vec2{{-200, -150}}, len(all))...)
		if all[0].Y != 5 || all[0].Level != AboveSurface || all[1].Y != 2100 || all[1].Level != Absolute || len(sc.Warnings) > 0 {
			t.Errorf("%s: the camera is %+v, with warnings %q", place, camera, sc.Warnings)
		}
	}
}

func TestPlacesOnOtherTerrains(t *testing.T) {
	withTerrains(t)
	writeFiles(t, map[string]string{"S45W072.hgt": string(make([]byte, 2*1201*1201))})
	// At 44.5°, three seconds are 66.2746 m east and 92.6017 m north.
	const corner = "camera.position = { lat = -44, lon = -71 }"
	for text, want := range map[string]mgl64.Vec2{
		"terrain.file = 'S45W072.hgt'\n" + corner:                                               {600 * 66.2746, -600 * 92.6017},
		"terrain = { file = 'S45W072.hgt', cell = 1 }\n" + corner:                               {600, -600},
		"terrain.file = 'bare.asc'\ncamera.position = { east = 1025, north = 5090 }":            {-25, -40},
		"terrain.file = 'old grid.tif'\ncamera.position = { east = 2200000, north = 5600000 }":  {-500, -250},
		"sky.location = { lat = 45, lon = 7 }\ncamera.position = { lat = 45.001, lon = 6.999 }": {-78.85, -111.13},
		onLambert + "sky.location = [0, 0]\ncamera.position = { " + tyrolPoint + " }":           {-200, -150},
	} {
		wantPlaces(t, text, []Position{mustParse(t, "s.toml", text).Camera.Position.Value}, want)
	}
}

func TestMisplaced(t *testing.T) {
	m := withTerrains(t)
	writeFiles(t, map[string]string{
		"far.gpx":  testfiles.GPX([][2]float64{{42.5, 1.5}, {42.6, 1.7}}),
		"near.gpx": trackThrough(m, []mgl64.Vec2{{0, 0}, {10, 0}}),
		"nan.gpx":  "<gpx><rte>\n<rtept lat='nan' lon='1'/></rte></gpx>",
	})
	const extent = "latitude 47.0306 to 47.0355, longitude 10.2654 to 10.2788"
	for _, c := range [][3]string{
		{"dem/lambert.tif", "camera.position = { lat = 10.2693533, lon = 47.0343208 }", "swap lat and lon"},
		{"dem/lambert.tif", "camera.position = { east = 352900, north = 167300 }", "east 167000 to 168000, north 352500 to 353000; swap east and north"},
		{"dem/lambert.tif", "camera.position = { lat = -47, lon = 10 }", extent},
		{"dem/lambert.tif", "camera.position = { lat = 47 }", "position.lon: missing"},
		{"dem/lambert.tif", "camera.position = { lat = nan, lon = 1 }", "-90 to 90"},
		{"dem/lambert.tif", "camera.position = { x = 1, " + tyrolPoint + " }", "already give the place"},
		{"dem/lambert.tif", "camera.position = { latitude = 47, lon = 10 }", `did you mean "lat"?`},
		{"dem/lambert.tif", "camera.position = { y = 1, above = 2 }", "remove one of the two"},
		{"dem/lambert.tif", "tube = [{ points = 'far.gpx' }]", "far.gpx is outside the terrain: it spans latitude 42.5000 to 42.6000, longitude 1.5000 to 1.7000, and the terrain " + extent},
		{"dem/lambert.tif", "tube = [{ points = 'nan.gpx' }]", `nan.gpx:2: lat="nan"`},
		{"dem/lambert.tif", "body = [{ route = 'near.gpx' }]", `add a [[route]] with points = "near.gpx"`},
		{"old grid.tif", "tube = [{ points = 'near.gpx' }]", `"New Zealand Map Grid" is not supported; convert it with: gdalwarp -t_srs EPSG:4326 -r cubic -ot Float32 -dstnodata -9999 'old grid.tif' converted.tif`},
		{"bare.asc", "tube = [{ points = 'near.gpx' }]", `crs = "EPSG:25832"`},
		{"", "camera.position = { east = 1, north = 1 }", "use x and z"},
	} {
		head := "\n"
		if c[0] != "" {
			head = fmt.Sprintf("terrain.file = %q\n", c[0])
		}
		if _, err := Parse("s.toml", []byte(head+c[1])); err == nil || !strings.HasPrefix(err.Error(), "s.toml:2: ") || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[1], err, c[2])
		}
	}
	for text, want := range map[string]string{
		"camera.look_at = { lat = 47.1, lon = 10.3 }": "s.toml:2: camera.look_at: 47.1, 10.3 is off the terrain, which spans " + extent,
		"camera.position = [47.0343208, 10.2693533]":  "for degrees, write { " + tyrolPoint + " }",
	} {
		if got := mustParse(t, "s.toml", onLambert+text).Warnings; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestGPXIsAListOfPoints(t *testing.T) {
	m := withTerrains(t)
	writeFiles(t, map[string]string{
		// A pause, after which it goes on from the same place; and then a lift ride that was not recorded.
		"ways/piste.gpx": trackThrough(m, []mgl64.Vec2{{0, 0}, {20, 0}, {50, 0}}, []mgl64.Vec2{{50, 1}, {101, 0}}, []mgl64.Vec2{{0, 100}, {0, 151}}),
		"out.gpx":        trackThrough(m, []mgl64.Vec2{{-900, 10}, {900, 10}, {900, 90}, {400, 90}}),
	})
	sc := mustParse(t, "s.toml", onLambert+`
render.route = "ways\piste.gpx"
line = [{ name = "piste", points = "ways\piste.gpx" }]
route = [{ name = "a", points = "piste" }, { name = "b", points = "out.gpx", speed = 9 }]
lamp = [{ along = "ways/piste.gpx" }]
tube = [{ points = "piste" }]
prop = [{ kind = "rock", along = "ways\\piste.gpx", spacing = 50 }]
scatter = [{ kind = "pine", count = 1, area = "Ways/Piste.GPX" }]`)
	wantPlaces(t, "the route", sc.Routes[0].Points, mgl64.Vec2{0, 0}, mgl64.Vec2{101, 0}, mgl64.Vec2{0, 100}, mgl64.Vec2{0, 151})
	wantPlaces(t, "the route that leaves", sc.Routes[1].Points, mgl64.Vec2{-500, 10}, mgl64.Vec2{500, 10}, mgl64.Vec2{500, 90}, mgl64.Vec2{400, 90})
	if len(sc.Lamps) != 2 || len(sc.Tubes) != 2 || len(sc.Scatters[0].Area.Corners) != 4 {
		t.Fatalf("got %d rows of lamps, %d tubes and the area %v", len(sc.Lamps), len(sc.Tubes), sc.Scatters[0].Area)
	}
	wantPlaces(t, "the second row of lamps", sc.Lamps[1].Along, mgl64.Vec2{0, 100}, mgl64.Vec2{0, 151})
	var rocks []Position
	for _, p := range sc.Props {
		rocks = append(rocks, p.Position)
	}
	wantPlaces(t, "the rocks", rocks, mgl64.Vec2{0, 0}, mgl64.Vec2{50, 0}, mgl64.Vec2{100, 0}, mgl64.Vec2{0, 100}, mgl64.Vec2{0, 150})
	piste := filepath.Join("ways", "piste.gpx")
	if !sc.Routes[0].Recorded || sc.Routes[0].Speed != WalkingSpeed || sc.Routes[1].Speed != 9 || sc.Settings.Route != piste || !slices.Equal(sc.Tracks, []string{piste, "out.gpx"}) {
		t.Errorf("got routes %+v, the setting %q and the files %q", sc.Routes, sc.Settings.Route, sc.Tracks)
	}
	if len(sc.Warnings) != 1 || !strings.Contains(sc.Warnings[0], "out.gpx leaves the terrain") {
		t.Errorf("got warnings %q", sc.Warnings)
	}
}

func TestThinningStaysNearTheTrack(t *testing.T) {
	for seed := range uint64(20) {
		dice := rand.New(rand.NewPCG(seed, 0))
		track, heading := []mgl64.Vec2{{}}, 0.0
		for range 1 + dice.IntN(1500) {
			heading += dice.NormFloat64() / 4
			track = append(track, track[len(track)-1].Add(mgl64.Vec2{math.Cos(heading), math.Sin(heading)}.Mul(2*dice.Float64())))
		}
		kept := thinned(spaced(track), trackTolerance)
		if kept[0] != track[0] || kept[len(kept)-1] != track[len(track)-1] || len(kept) > 2+len(track)/3 {
			t.Fatalf("seed %d: %d of %d points were kept, from %v to %v", seed, len(kept), len(track), kept[0], kept[len(kept)-1])
		}
		for _, p := range track {
			nearest := math.Inf(1)
			for i, b := range kept[1:] {
				nearest = min(nearest, distanceToLeg(p, kept[i], b))
			}
			if !(nearest <= leastStep+trackTolerance) {
				t.Fatalf("seed %d: %v is %.2f m from what was kept", seed, p, nearest)
			}
		}
	}
}

func TestOldDatumsAreWarnedOf(t *testing.T) {
	t.Chdir(t.TempDir())
	const nad27, nad83 = 26712, 26912 // in UTM zone 12, which crosses Montana
	level := testfiles.TIFF{Width: 20, Height: 10, Value: func(int, int) float64 { return 2000 }}
	for code, old := range map[uint16]bool{nad27: true, nad83: false} {
		writeFiles(t, map[string]string{"t.tif": string(level.Placed(code, 495000, 5000000, 500).Bytes())})
		got := mustParse(t, "s.toml", "terrain.file = 't.tif'\ncamera.position = { lat = 45.13, lon = -111 }").Warnings
		if warned := len(got) == 1 && strings.Contains(got[0], "may be off by about"); warned != old || len(got) > 1 {
			t.Errorf("EPSG:%d gives the warnings %q", code, got)
		}
	}
}
