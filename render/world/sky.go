package world

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
)

// Sky is the light from beyond the terrain. Nothing in it moves as frames go by.
type Sky struct {
	Model     scene.SkyModel
	Sun       mgl64.Vec3 // unit, towards it
	Moon      Moon
	Stars     mgl64.Mat3 // takes equatorial coordinates to the world's axes
	Luminance float64    // cd/m², for scene.SkyUniform
	Cirrus    float64    // from 0, a clear sky, to 1
}

// Moon is the moon as the scene sees it. It is zero in a sky that has none.
type Moon struct {
	Direction mgl64.Vec3 // unit, towards it
	Distance  float64    // m
	Lit       float64    // the share of its disc, 0 to 1
}

// alps is the latitude and longitude of a terrain that has none.
var alps = mgl64.Vec2{47, 10}

// starryEvening gives its stars to a scene with no time. The Milky Way then arches overhead.
var starryEvening = time.Date(2026, time.December, 1, 18, 0, 0, 0, time.UTC)

// sky turns the sky from true north to the terrain's grid.
func (at *site) sky(s scene.Settings) Sky {
	sky, turn := at.trueSky(s), at.gridFromTrue()
	sky.Sun, sky.Moon.Direction, sky.Stars = turn.Mul3x1(sky.Sun), turn.Mul3x1(sky.Moon.Direction), turn.Mul3(sky.Stars)
	return sky
}

func (at *site) gridFromTrue() mgl64.Mat3 { return mgl64.Rotate3DY(-mgl64.DegToRad(at.chart.North())) }

// trueSky is the sky in axes whose -Z is true north.
func (at *site) trueSky(s scene.Settings) Sky {
	given := at.scene.Sky
	sky := Sky{Model: given.Model, Luminance: given.Luminance, Cirrus: given.Cirrus, Sun: at.gridFromTrue().Transpose().Mul3x1(at.sun)}
	latitude, longitude := at.location.Or(alps).Elem()
	if s.Sun.Set {
		given.Sun = s.Sun
	}
	if s.Time.Set || given.Time.Set && !given.Sun.Set {
		when := s.Time.Or(given.Time.Value).At(longitude)
		sky.Sun, sky.Moon = geo.Sun(when, latitude, longitude), Moon(geo.MoonAt(when, latitude, longitude))
		sky.Stars = geo.WorldFromEquator(when, latitude, longitude)
	} else {
		if given.Sun.Set {
			sky.Sun = geo.Direction(given.Sun.Value.Elem())
		}
		sky.Moon, sky.Stars = companion(sky.Sun), geo.WorldFromEquator(starryEvening, latitude, 0)
	}
	if given.NoMoon {
		sky.Moon = Moon{}
	} else if given.Moon.Set {
		azimuth, elevation, lit := given.Moon.Value.Elem()
		sky.Moon = Moon{Direction: geo.Direction(azimuth, elevation), Distance: geo.MoonDistance, Lit: lit}
	}
	return sky
}

// companion is the moon of a scene with no time: low enough to model the snow, and with the
// phase that its angle from the sun gives it. It sets as the sun climbs.
func companion(sun mgl64.Vec3) Moon {
	azimuth, elevation := geo.Angles(sun)
	direction := geo.Direction(azimuth-140, mgl64.Clamp(20-2*elevation, -28, 28))
	return Moon{Direction: direction, Distance: geo.MoonDistance, Lit: (1 - direction.Dot(sun)) / 2}
}
