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

// SkyParams is the sky as one camera sees it.
type SkyParams struct {
	Sun        mgl32.Vec3 // unit, towards the sun
	Model      uint32
	SunHeading mgl32.Vec2 // unit: the x and z of Sun
	Luminance  float32    // of the uniform sky, cd/m²
	Altitude   float32    // of the camera, m
	// The tables are made for this altitude, which is the camera's, rounded.
	TableAltitude float32
	Horizon       float32 // tan(elevation / 2) of the horizon from TableAltitude
	_             [2]uint32
}

// SkyState is the buffer of lib/sky.glsl. The CPU writes Params and the GPU
// the rest.
type SkyState struct {
	Params SkyParams
	Disc   mgl32.Vec4 // the sun's mean radiance from the camera, cd/m²
	// The sun's illuminance in lux, by the square root of altitude.
	Sunlight [SkySunlightSteps]mgl32.Vec4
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
