package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/shaders/layout"
)

// Model is a kind of sky.
type Model uint32

const (
	// Atmosphere is clear air, lit by the sun and the moon.
	Atmosphere = Model(layout.SkyModelAtmosphere)
	// Uniform has the same white radiance in all directions, and no sun.
	Uniform = Model(layout.SkyModelUniform)
	// None is black.
	None = Model(layout.SkyModelNone)
)

// Params describes the sky on one frame.
type Params struct {
	Model     Model
	Sun       mgl64.Vec3 // unit, towards the sun
	Moon      geo.Moon
	Stars     mgl64.Mat3 // world from equatorial coordinates; zero for no stars
	Luminance float64    // of the Uniform sky, cd/m²
	Altitude  float64    // of the camera above sea level, m
	Snowfall  float64    // the extinction of falling snow, per metre
	Cirrus    float64    // from 0, a clear sky, to 1
	WindFrom  float64    // the compass angle that the cirrus streams from
	Place     mgl64.Vec2 // the camera's x and z, m
	// The bounds of the terrain, from the camera. A sea of cloud surrounds
	// them, unless they are zero.
	LandLow, LandHigh mgl64.Vec3
}

// Key is the unit vector towards the light that casts shadows: the sun, or at
// night the moon.
func (p Params) Key() mgl64.Vec3 {
	if p.moonlight() > 0 {
		return p.Moon.Direction
	}
	return p.Sun
}

// Sunlit reports whether the key light may reach any ground. When it is false,
// sunIlluminance is 0 everywhere, and shadows need not be drawn.
func (p Params) Sunlit() bool {
	return p.Model == Atmosphere && p.Key().Y() > horizonSine(layout.SkyHighestGround)-layout.SunRadius
}

// Moonlit reports whether the moon lights the sky.
func (p Params) Moonlit() bool { return p.moonlight() > 0 }

// horizonSine is the sine of the elevation of the sea's horizon.
func horizonSine(altitude float64) float64 {
	return -math.Sqrt(altitude*(2*layout.SkyPlanetRadius+altitude)) / (layout.SkyPlanetRadius + altitude)
}

const (
	// The horizon dips with the root of altitude, so the root is what is
	// rounded. One step moves the horizon by 0.004°, a tenth of a pixel, and
	// is 11 m of climb at 2,000 m.
	altitudeRootStep = 0.125
	// Cameras outside this range, in metres, see the sky of its nearer end.
	lowestCamera, highestCamera = 1, 60e3
)

func tableAltitude(altitude float64) float64 {
	root := math.Sqrt(mgl64.Clamp(altitude, lowestCamera, highestCamera))
	root = math.Round(root/altitudeRootStep) * altitudeRootStep
	return root * root
}

func (p Params) viewpoint(light int32, toward mgl64.Vec3) layout.SkyViewpoint {
	altitude := tableAltitude(p.Altitude)
	return layout.SkyViewpoint{
		Light:    light,
		Sine:     float32(toward.Y()),
		Altitude: float32(altitude),
		Horizon:  float32(math.Tan(math.Asin(horizonSine(altitude)) / 2)),
	}
}

func (p Params) layout() layout.SkyParams {
	out := layout.SkyParams{
		Key:         calc.Narrow(p.Key()),
		KeyLight:    layout.SkySun,
		KeyShare:    mgl32.Vec3{1, 1, 1},
		Model:       uint32(p.Model),
		Moonlight:   calc.Narrow(moonColor.Mul(p.moonlight())),
		Snowfall:    float32(p.Snowfall),
		SunHeading:  heading(p.Sun),
		MoonHeading: heading(p.Moon.Direction),
		Altitude:    float32(p.Altitude),
		Horizon:     p.viewpoint(layout.SkySun, p.Sun).Horizon,
	}
	if p.moonlight() > 0 {
		out.KeyLight, out.KeyShare = layout.SkyMoon, out.Moonlight
	}
	if p.Snowfall > 0 {
		out.KeyShare = out.KeyShare.Mul(float32(math.Exp(-p.Snowfall * layout.SnowfallReach / math.Abs(p.Key().Y()))))
	}
	if p.Model == Uniform {
		out.Luminance = float32(p.Luminance)
	}
	return out
}

func heading(toward mgl64.Vec3) mgl32.Vec2 {
	level := math.Hypot(toward.X(), toward.Z())
	if level == 0 {
		return mgl32.Vec2{1, 0} // any will do for a light overhead
	}
	return mgl32.Vec2{float32(toward.X() / level), float32(toward.Z() / level)}
}
