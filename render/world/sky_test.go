package world

import (
	"math"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
)

func TestWhereTheMoonComesFrom(t *testing.T) {
	skyOf := func(keys string) Sky {
		sc, err := scene.Parse("t.toml", []byte("terrain.size = 20\n[sky]\n"+keys))
		if err != nil {
			t.Fatal(err)
		}
		return (&site{scene: sc}).sky(sc.Settings)
	}
	// The middle of a total eclipse of the moon.
	const eclipse = "time = 2019-01-21T05:12:00Z\n"
	if sky := skyOf(eclipse); sky.Moon.Lit < 0.999 || sky.Moon.Direction.Dot(sky.Sun) > -0.999 {
		t.Errorf("a full moon is %+v with the sun at %v", sky.Moon, sky.Sun)
	}
	if moon := skyOf(eclipse + "moon = [90, 10, 0.3]").Moon; moon.Direction != geo.Direction(90, 10) || moon.Lit != 0.3 {
		t.Errorf("the key gives %+v", moon)
	}
	if moon := skyOf(eclipse + `moon = "none"`).Moon; moon != (Moon{}) {
		t.Errorf("none gives %+v", moon)
	}
	if sky := skyOf("sun = [290, -20]"); sky.Moon.Direction.Y() < 0.3 || sky.Moon.Lit < 0.8 || math.Abs(sky.Stars.Det()-1) > 1e-9 {
		t.Errorf("a night with no time has %+v", sky)
	}
}
