package world

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
)

// Sky is the light from beyond the terrain.
type Sky struct {
	Model     scene.SkyModel
	Sun       mgl64.Vec3 // unit, towards it; it does not move as frames go by
	Luminance float64    // cd/m², for scene.SkyUniform
}

// alps is the latitude and longitude of a terrain that has none.
var alps = mgl64.Vec2{47, 10}

func (at *site) sky(s scene.Settings) Sky {
	given := at.scene.Sky
	sky := Sky{Model: given.Model, Luminance: given.Luminance, Sun: at.sun}
	switch {
	case given.Sun.Set && !s.Time.Set:
		sky.Sun = geo.Direction(given.Sun.Value.Elem())
	case given.Time.Set || s.Time.Set:
		latitude, longitude := at.location.Or(alps).Elem()
		sky.Sun = geo.Sun(s.Time.Or(given.Time.Value).At(longitude), latitude, longitude)
	}
	return sky
}
