package layout

import "github.com/go-gl/mathgl/mgl32"

// The values of SkyParams.Model.
const (
	SkyModelAtmosphere uint32 = iota
	SkyModelUniform
	SkyModelNone
)

const (
	// SkyBinding is the first of the four bindings of lib/sky.glsl.
	SkyBinding = 29
	// SunRadius is the sun's angular radius in radians.
	SunRadius = 0.00465
	// SkyPlanetRadius is the Earth's mean radius in metres.
	SkyPlanetRadius = 6371e3
	// SkyTop is the altitude where the air ends, in metres.
	SkyTop = 100e3
	// SkyHighestGround is the altitude in metres up to which sunlight is tabled.
	SkyHighestGround = 9e3
	// SkyHazeRange is the longest distance in the haze tables, in metres.
	SkyHazeRange = 200e3
)

// The sizes of the tables that lib/sky.glsl reads, in texels.
const (
	SkyViewWidth     = 96
	SkyViewHeight    = 160
	SkyHazeWidth     = 32
	SkyHazeHeight    = 64
	SkyHazeSlices    = 32
	SkySunlightSteps = 64
)

// The air is tabled once for each of two lights. The moon's tables are those of
// a sun in its place, and lie below the sun's in the same images.
const (
	SkySun = iota
	SkyMoon
	SkyLights
)

// CirrusAltitude is in metres above sea level.
const CirrusAltitude = 9e3

// SnowfallReach is the scale height of falling snow above and below the camera, in metres.
const SnowfallReach = 400.0

// SkyParams is the sky as one camera sees it.
type SkyParams struct {
	// The key light is the one that casts shadows: the sun, or at night the moon.
	Key         mgl32.Vec3 // unit, towards it
	KeyLight    int32      // SkySun or SkyMoon
	KeyShare    mgl32.Vec3 // of the light in its tables
	Model       uint32
	Moonlight   mgl32.Vec3 // as a share of sunlight
	Snowfall    float32    // its extinction at the camera, per metre
	SunHeading  mgl32.Vec2 // unit: the x and z of its direction
	MoonHeading mgl32.Vec2
	Luminance   float32 // of the uniform sky, cd/m²
	Altitude    float32 // of the camera, m
	Horizon     float32 // tan(elevation / 2) of the horizon in the tables
	_           uint32
}

// Scenery is what only the camera sees of the sky.
type Scenery struct {
	GalaxyFromWorld mgl32.Mat4
	Sun             mgl32.Vec3 // unit, towards it
	Starlight       float32    // 0 by day and 1 at night
	Moon            mgl32.Vec3
	MoonRadius      float32    // in radians; 0 for none
	MoonNorth       mgl32.Vec3 // unit, in the plane of the disc
	_               uint32
	MoonSunward     mgl32.Vec3 // unit: to the disc's right, to its north, and towards the camera
	_               uint32
	MoonRadiance    mgl32.Vec3 // above the air, where light and sight meet the ground alike, cd/m²
	_               uint32
	// The terrain's bounds, from the camera. They are equal if no cloud surrounds it.
	LandLow  mgl32.Vec3
	_        uint32
	LandHigh mgl32.Vec3
	Cirrus   float32 // from 0, a clear sky, to 1
	// The x and z of the way that it streams, and of the camera in metres.
	CirrusWind, CirrusEye mgl32.Vec2
}

// SkyLight is what the GPU tables of one light, besides its images.
type SkyLight struct {
	Disc     mgl32.Vec4 // its mean radiance from the camera, cd/m²
	Daylight mgl32.Vec4 // all its light on level ground at the camera, lux
	// Its direct illuminance in lux, by the square root of altitude.
	Direct [SkySunlightSteps]mgl32.Vec4
}

// SkyState is the buffer of lib/sky.glsl. The GPU writes Lights, and the CPU the rest.
type SkyState struct {
	Params  SkyParams
	Scenery Scenery
	Lights  [SkyLights]SkyLight
}

// SkyViewpoint is all that one light's tables depend on.
type SkyViewpoint struct {
	Light    int32   // SkySun or SkyMoon
	Sine     float32 // of its elevation
	Altitude float32 // the camera's, rounded
	Horizon  float32 // tan(elevation / 2) of the horizon from there
}

// SkyAir is the optics of the air at four wavelengths. Coefficients are per
// metre, where each constituent is densest.
type SkyAir struct {
	// Takes a spectrum, as a share of the sun's, to linear Rec.709.
	RGBFromSpectrum   mgl32.Mat4
	Rayleigh          mgl32.Vec4
	AerosolExtinction mgl32.Vec4
	OzoneAbsorption   mgl32.Vec4
	Sunlight          mgl32.Vec4 // above the air, lux
	Airglow           mgl32.Vec4 // at the zenith, cd/m²
}
