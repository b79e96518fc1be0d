package world

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
)

func underSky(sky string) (*World, scene.Settings) {
	return build("[terrain]\nkind = \"flat\"\nsize = 50.0\n[[lamp]]\nposition = [0.0, 0.0]\n[sky]\n" + sky)
}

func TestWithSharesWhatTheSnowDoesNotChange(t *testing.T) {
	first, own := underSky("")
	s := own
	s.WindFrom, s.WindSpeed = scene.Some(10.0), scene.Some(20.0)
	windy := must(first.With(s))
	s.Time = scene.Some(scene.Time{})
	later := must(windy.With(s))
	if snow := windy.Field.Snow(); snow.WindFrom != 10 || snow.WindSpeed != 20 || !windy.SameScene(first) {
		t.Errorf("the snow is %+v", snow)
	}
	if later.Field != windy.Field || &later.Lamps[0] != &windy.Lamps[0] || later.Sky == windy.Sky {
		t.Error("another time should change the sky and nothing else")
	}
	if back := must(later.With(own)); back.Field != first.Field || back.Sky != first.Sky || back.Lamps[0] != first.Lamps[0] {
		t.Error("the scene's own settings should give its own snow and sky")
	}
	if again, _ := underSky(""); again.SameScene(first) {
		t.Error("a scene that was read again passes for the same")
	}
}

func TestTheClockGivesTheSameSun(t *testing.T) {
	for sky, want := range map[string]string{
		"time = 2026-01-15T23:40:00Z\nlocation = [43.0, 142.0]": "2026-01-16T08:40:00",
		"time = 2026-03-01T16:40:00":                            "2026-03-01T16:40:00",
		"sun = [200.0, 20.0]":                                   "",
		"sun = [255.0, -6.0]":                                   "",
		"sun = [40.0, 25.0]\nlocation = [-45.0, 169.0]":         "",
	} {
		w, s := underSky(sky)
		s.Time = scene.Some(w.Clock(s))
		apart := mgl64.RadToDeg(math.Acos(min(must(w.With(s)).Sky.Sun.Dot(w.Sky.Sun), 1)))
		if !(apart <= 0.5) || want != "" && s.Time.Value.String() != want || w.Clock(s) != s.Time.Value {
			t.Errorf("%s: the clock says %v, when the sun is %.2f° away", sky, s.Time.Value, apart)
		}
	}

	w, s := underSky("sun = [20.0, 15.0]")
	s.Time = scene.Some(w.Clock(s))
	if sun := must(w.With(s)).Sky.Sun; math.Abs(sun[1]-w.Sky.Sun[1]) > 0.01 || sun[0] < 0 {
		t.Errorf("a sun in the north-east should become a morning sun as high; got %v at %v", sun, s.Time.Value)
	}
}
