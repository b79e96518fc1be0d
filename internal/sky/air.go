package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/shaders/layout"
)

// The air is computed at these wavelengths, in nm. Four cost a GPU no more than
// three, and three, taken as red, green and blue, turn twilight purple.
var wavelengths = [4]float64{445, 515, 565, 635}

// Ozone's absorption cross sections at those wavelengths and 233 K, in m², from
// the University of Bremen's measurements. It is ozone that makes dusk blue.
var ozoneCrossSections = [4]float64{1.582e-26, 1.602e-25, 4.266e-25, 3.215e-25}

const (
	solarIlluminance = 133e3 // lux, above the air
	solarTemperature = 5778  // K
	whiteTemperature = 5500  // K: the light that comes out neutral, as on daylight film
	// Air takes blue from sunlight and ozone takes red, which leaves snow
	// faintly green. White has this much more green, as a camera's daylight does.
	whiteTint = 1.02

	// Per metre at sea level and 550 nm. The aerosol is that of a clear winter
	// day, with an optical depth of 0.03.
	rayleighScattering = 1.21e-5
	aerosolExtinction  = 1.8e-5
	// How each falls with wavelength.
	rayleighExponent = 4.08
	aerosolExponent  = 1.2

	// Molecules per m³ at the peak of the layer: 320 Dobson units over 15 km.
	ozoneDensity = 320 * 2.687e20 / 15e3

	// The night sky at the zenith, in cd/m². It is as bright as under a thin
	// moon, and tinted the blue that eyes see at night.
	airglowLuminance = 1e-3
	airglowExponent  = 4
)

func clearAir() layout.SkyAir {
	air := layout.SkyAir{RGBFromSpectrum: rgbFromSpectrum()}
	for i, nm := range wavelengths {
		air.Rayleigh[i] = float32(rayleighScattering * math.Pow(550/nm, rayleighExponent))
		air.AerosolExtinction[i] = float32(aerosolExtinction * math.Pow(550/nm, aerosolExponent))
		air.OzoneAbsorption[i] = float32(ozoneDensity * ozoneCrossSections[i])
		air.Sunlight[i] = solarIlluminance
		air.Airglow[i] = float32(airglowLuminance * math.Pow(550/nm, airglowExponent))
	}
	return air
}

var luminanceWeights = mgl32.Vec4{0.2126, 0.7152, 0.0722}

// rgbFromSpectrum gives the colour of sunlight that is scaled by the cubic
// through four samples. Unscaled sunlight has a luminance of 1.
func rgbFromSpectrum() mgl32.Mat4 {
	var columns [4]mgl64.Vec3
	var white mgl64.Vec3
	for nm := 400.0; nm <= 700; nm += 5 {
		white = white.Add(spectralColor(nm).Mul(blackBody(nm, whiteTemperature)))
		rgb := spectralColor(nm).Mul(blackBody(nm, solarTemperature))
		for i := range columns {
			columns[i] = columns[i].Add(rgb.Mul(lagrange(i, nm)))
		}
	}
	white[1] *= whiteTint
	var m mgl32.Mat4
	for i, column := range columns {
		for channel := range column {
			m.Set(channel, i, float32(column[channel]/white[channel]))
		}
	}
	sunlight := m.Mul4x1(mgl32.Vec4{1, 1, 1, 1})
	return m.Mul(1 / sunlight.Dot(luminanceWeights))
}

// lagrange is the cubic that is 1 at wavelength i and 0 at the others.
func lagrange(i int, nm float64) float64 {
	value := 1.0
	for j, other := range wavelengths {
		if j != i {
			value *= (nm - other) / (wavelengths[i] - other)
		}
	}
	return value
}

// blackBody is Planck's law, up to a factor.
func blackBody(nm, kelvin float64) float64 {
	const secondRadiationConstant = 1.4388e7 // nm·K
	return math.Pow(nm, -5) / math.Expm1(secondRadiationConstant/(nm*kelvin))
}

// spectralColor is one wavelength in linear Rec.709, by Wyman, Sloan and
// Shirley's fit to the CIE 1931 observer.
func spectralColor(nm float64) mgl64.Vec3 {
	lobe := func(peak, below, above float64) float64 {
		width := above
		if nm < peak {
			width = below
		}
		return math.Exp(-0.5 * (nm - peak) * (nm - peak) / (width * width))
	}
	xyz := mgl64.Vec3{
		1.056*lobe(599.8, 37.9, 31.0) + 0.362*lobe(442.0, 16.0, 26.7) - 0.065*lobe(501.1, 20.4, 26.2),
		0.821*lobe(568.8, 46.9, 40.5) + 0.286*lobe(530.9, 16.3, 31.1),
		1.217*lobe(437.0, 11.8, 36.0) + 0.681*lobe(459.0, 26.0, 13.8),
	}
	return mgl64.Vec3{
		xyz.Dot(mgl64.Vec3{3.2406, -1.5372, -0.4986}),
		xyz.Dot(mgl64.Vec3{-0.9689, 1.8758, 0.0415}),
		xyz.Dot(mgl64.Vec3{0.0557, -0.2040, 1.0570}),
	}
}
