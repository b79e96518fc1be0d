package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/shaders/layout"
)

// Model is a kind of sky.
type Model uint32

const (
	// Atmosphere is clear air, lit by the sun.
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
	Luminance float64    // of the Uniform sky, cd/m²
	Altitude  float64    // of the camera above sea level, m
}

// Sunlit reports whether the sun may light any ground. When it is false,
// sunIlluminance is 0 everywhere, and shadows need not be drawn.
func (p Params) Sunlit() bool {
	return p.Model == Atmosphere && p.Sun.Y() > horizonSine(layout.SkyHighestGround)-layout.SunRadius
}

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

func (p Params) layout() layout.SkyParams {
	altitude := tableAltitude(p.Altitude)
	out := layout.SkyParams{
		Sun:           mgl32.Vec3{float32(p.Sun.X()), float32(p.Sun.Y()), float32(p.Sun.Z())},
		Model:         uint32(p.Model),
		SunHeading:    mgl32.Vec2{1, 0}, // any will do for a sun overhead
		Altitude:      float32(p.Altitude),
		TableAltitude: float32(altitude),
		Horizon:       float32(math.Tan(math.Asin(horizonSine(altitude)) / 2)),
	}
	if level := math.Hypot(p.Sun.X(), p.Sun.Z()); level > 0 {
		out.SunHeading = mgl32.Vec2{float32(p.Sun.X() / level), float32(p.Sun.Z() / level)}
	}
	if p.Model == Uniform {
		out.Luminance = float32(p.Luminance)
	}
	return out
}
