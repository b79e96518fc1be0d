package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/flakes"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/internal/sky"
)

var skyModels = map[scene.SkyModel]sky.Model{
	scene.SkyAtmosphere: sky.Atmosphere,
	scene.SkyUniform:    sky.Uniform,
	scene.SkyNone:       sky.None,
}

// levelRelief is the most metres that ground may rise and still pass for the
// sky's own plain, so that its edge needs no cloud to hide it.
const levelRelief = 1

func (r *Renderer) skyParams() sky.Params {
	s, eye := r.world.Sky, r.view.Camera.Position
	p := sky.Params{
		Model: skyModels[s.Model], Sun: s.Sun, Moon: geo.Moon(s.Moon), Stars: s.Stars, Luminance: s.Luminance,
		Altitude: eye.Y(), Snowfall: flakes.Extinction(r.world.Field.Snow()),
		Cirrus: s.Cirrus, WindFrom: r.world.Field.Snow().WindFrom, Place: mgl64.Vec2{eye.X(), eye.Z()},
	}
	if lo, hi := r.world.Field.Bounds(); hi.Y()-lo.Y() > levelRelief {
		p.LandLow, p.LandHigh = lo.Sub(eye), hi.Sub(eye)
	}
	return p
}

func (r *Renderer) flakeParams() flakes.Params {
	return flakes.Params{Snow: r.world.Field.Snow(), Lamps: r.world.Lamps, OpenSnow: r.skyParams().OpenSnow()}
}
