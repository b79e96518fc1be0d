package world

import (
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/internal/gpx"
	"github.com/firn/firn/internal/testfiles"
)

// onAlbers is 2 km of steep waves in the Sierra Nevada, on the Albers grid of the whole country.
// By PROJ, true north there is 13.867° clockwise of the grid's. Its western quarter is void.
func onAlbers(t *testing.T, text string) (*World, scene.Settings) {
	waves := testfiles.TIFF{Width: 100, Height: 100, Value: func(column, row int) float64 {
		if column < 25 {
			return math.NaN()
		}
		return 3000 + 40*math.Sin(float64(row)/3.5) + 20*math.Sin(float64(column)/2.25)
	}}
	return build("terrain.file = '" + waves.Placed(5070, -1995527.47, 1850329.76, 20).Write(t) + "'\n" + text)
}

func writeTrack(t *testing.T, w *World, points ...mgl64.Vec2) string {
	var places [][2]float64
	for _, p := range points {
		lat, lon := w.Map().LatLon(p.Elem())
		places = append(places, [2]float64{lat, lon})
	}
	path := filepath.Join(t.TempDir(), "way.gpx")
	must(0, os.WriteFile(path, []byte(testfiles.GPX(places)), 0o600))
	return path
}

func TestSunAndWindFollowTrueNorth(t *testing.T) {
	w, s := onAlbers(t, "snow.wind.from = 270\nsky = { sun = [180, 30], moon = [90, 10, 1] }\ncamera.position = [0, 0]")
	bearing := func(v vec) float64 { azimuth, _ := geo.Angles(v); return azimuth }
	south := w.Map().Locate(37.499, -119)
	// The sun is highest here at 20:05:35 UTC on this day.
	var noon scene.Time
	must(0, noon.UnmarshalText([]byte("2026-01-15T20:05:35Z")))
	s.Time, s.WindFrom = scene.Some(noon), scene.Some(10.0)
	other := must(w.With(s))
	for what, c := range map[string][2]float64{
		"a place due south": {bearing(vec{south[0], 0, south[1]}), 180},
		"the sun":           {bearing(w.Sky.Sun), 180},
		"the moon":          {bearing(w.Sky.Moon.Direction), 90},
		"the wind":          {w.Field.Snow().WindFrom, 270},
		"the sun at noon":   {bearing(other.Sky.Sun), 180},
		"the pole star":     {bearing(other.Sky.Stars.Col(2)), 0},
		"the flag's wind":   {other.Field.Snow().WindFrom, 10},
	} {
		if want := c[1] + 13.867; !(math.Abs(c[0]-want) <= 0.05) {
			t.Errorf("%s is at %.3f°, want %.3f°", what, c[0], want)
		}
	}
	if clock := w.Clock(w.SceneSettings()).Clock; math.Abs(float64(clock.Hour()*60+clock.Minute())-12*60) > 15 {
		t.Errorf("a sun due south gives the time %v", clock)
	}
}

func TestTheSunIsChosenForAGPXRoute(t *testing.T) {
	bare, _ := onAlbers(t, "")
	w, s := onAlbers(t, "render.route = '"+writeTrack(t, bare, mgl64.Vec2{0, 0}, mgl64.Vec2{300, 300})+"'")
	if azimuth, _ := geo.Angles(w.Sky.Sun); math.Abs(math.Abs(math.Remainder(azimuth-135, 360))-90) > 45 || bare.RouteSun().Set {
		t.Errorf("on the way south-east the sun is at %.0f°", azimuth)
	}
	s.Route, s.Sun = "", w.RouteSun()
	near(t, "the sun without the route", must(bare.With(s)).Sky.Sun, w.Sky.Sun)
}

func TestATerrainInAnUnknownSystemLoadsAndSaysSo(t *testing.T) {
	const plateCarree = 4087
	file := testfiles.TIFF{Width: 8, Height: 8, Value: func(int, int) float64 { return 9 }}.Placed(plateCarree, 1e6, 5e6, 10).Write(t)
	w, _ := build("terrain.file = '" + file + "'\nsky.time = 2026-01-15T12:00:00")
	if len(w.Warnings) != 2 || !strings.Contains(w.Warnings[0], "gdalwarp") || !strings.Contains(w.Warnings[1], "sky.location") {
		t.Errorf("got the warnings %q", w.Warnings)
	}
}

func TestAGlideIsSmoothOnARoughTrack(t *testing.T) {
	w, s := onAlbers(t, "camera.position = [0, 0]\nsky.sun = [0, 9]")
	// Out and back along a wave, with a fix every metre or so that is off by as much.
	dice := rand.New(rand.NewPCG(1, 0))
	way := func(x float64) float64 { return 60 * math.Sin(x/90) }
	track := []mgl64.Vec2{{}}
	for i := range 500 {
		x := 300 - math.Abs(float64(i)-300)
		track = append(track, mgl64.Vec2{x + dice.NormFloat64()*0.7, way(x) + dice.NormFloat64()*0.7})
	}
	file := writeTrack(t, w, track...)
	for _, c := range []struct{ speed, altitude, aside, lowest, highest, push float64 }{
		{1.4, 0, 3, 1.4, 2, 3}, {15, 0, 4, 0.8, 3.5, 70}, {30, 80, 15, 80, 170, 70},
	} {
		s.Speed, s.Altitude = c.speed, c.altitude
		r := route(w, s, file)
		seconds, _ := r.Duration()
		if first, last := r.At(0).Position, r.At(seconds+1).Position; !(onMap(first).Len() <= 0.05 && onMap(last).Sub(track[len(track)-1]).Len() <= 0.05) {
			t.Errorf("%+v: it runs from %v to %v", c, first, last)
		}
		var aside, push, turn float64
		lowest, highest := math.Inf(1), 0.0
		for i := range 400 {
			at := frame + (seconds-2*frame)*float64(i)/400
			a, b, d := r.At(at-frame), r.At(at), r.At(at+frame)
			aside = max(aside, math.Abs(b.Position.Z()-way(b.Position.X())))
			push = max(push, a.Position.Add(d.Position).Sub(b.Position.Mul(2)).Len()/frame/frame)
			turn = max(turn, mgl64.RadToDeg(d.Forward.Sub(b.Forward).Len())/frame)
			lowest, highest = min(lowest, clearance(w, b)), max(highest, clearance(w, b))
		}
		if !(aside <= c.aside && lowest >= c.lowest && highest <= c.highest && push <= c.push && turn <= 140) {
			t.Errorf("%+v: it strays %.1f m, is %.1f to %.1f m up, and takes %.1f m/s² and %.0f°/s", c, aside, lowest, highest, push, turn)
		}
		if ahead := r.At(seconds / 4).Forward; ahead.X() < 0.7 || c.altitude > 0 && ahead.Y() > 0 {
			t.Errorf("%+v: on the way east it faces %v", c, ahead)
		}
		if n := testing.AllocsPerRun(5, func() { r.At(3) }); n != 0 {
			t.Errorf("%+v: it makes %g allocations", c, n)
		}
	}
}

func TestGPXRoutesOfEveryShape(t *testing.T) {
	w, s := onAlbers(t, "camera.position = [0, 0]\nsky.sun = [0, 9]")
	if r := route(w, s, writeTrack(t, w, mgl64.Vec2{5, 5})); !(onMap(r.At(9).Position).Sub(mgl64.Vec2{5, 5}).Len() <= 0.01) {
		t.Errorf("a single point gives %v", r.At(9))
	}
	square := writeTrack(t, w, mgl64.Vec2{-900, 0}, mgl64.Vec2{-800, 0}, mgl64.Vec2{-800, 100}, mgl64.Vec2{-900, 100})
	w, s = onAlbers(t, "render.route = '"+square+"'\ncamera.position = [0, 0]\nsky.sun = [0, 9]\nroute = [{ name = 'lap', points = '"+square+"', loop = true, speed = 10 }]")
	lap := route(w, s, "lap")
	near(t, "the third lap", lap.At(80+7).Position.Sub(lap.At(7).Position).Mul(0.01), vec{})
	near(t, "the view across the seam", lap.At(40-1e-5).Forward.Sub(lap.At(40+1e-5).Forward).Mul(0.1), vec{})
	if !slices.Contains(w.Inputs, square) || !strings.Contains(strings.Join(w.Warnings, "\n"), "100% of "+square+" runs where") {
		t.Errorf("the inputs are %q, and the warnings %q", w.Inputs, w.Warnings)
	}
	must(0, os.WriteFile(square, []byte("<gpx>"), 0o600))
	if _, err := w.Route(s); err == nil {
		t.Error("the file was not read again once it had changed")
	}
}

// The heights that the route's planner recorded come from another model of the same ground.
func TestAndorraRouteIsOverTheRightGround(t *testing.T) {
	sc := must(scene.Load(testfiles.Path(t, "dem/N42E001.hgt")))
	src := must(sc.Terrain.Open(nil))
	m, track := scene.NewMap(sc, src), must(gpx.Open(testfiles.Path(t, "gpx/andorra_route.gpx")))
	for _, p := range track.Segments[0] {
		if ground := sampleAt(src, m.Locate(p.Lat, p.Lon)); !(math.Abs(ground-p.Elevation) <= 40) {
			t.Errorf("the ground under %+v is at %g m", p, ground)
		}
	}
}

func sampleAt(src dem.Source, at mgl64.Vec2) float64 {
	width, height := src.Size()
	cellX, cellZ := src.Cell()
	column, row := int(at[0]/cellX+float64(width)/2), int(at[1]/cellZ+float64(height)/2)
	var sample [1]float32
	must(0, src.Read(image.Rect(column, row, column+1, row+1), sample[:]))
	return float64(sample[0])
}
