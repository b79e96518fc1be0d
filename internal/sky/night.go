package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/shaders/layout"
)

const moonRadius = 1737.4e3 // m

// moonColor is moonlight over sunlight, at equal luminance. It is a little
// warmer: the blue of a moonlit night is in the eye.
var moonColor = mgl64.Vec3{1.06, 0.993, 0.893}

func elevation(toward mgl64.Vec3) float64 {
	_, degrees := geo.Angles(toward)
	return degrees
}

// phaseAngle lies between the sun and the Earth, seen from the moon. It is in radians.
func phaseAngle(m geo.Moon) float64 { return math.Acos(mgl64.Clamp(2*m.Lit-1, -1, 1)) }

// moonShare is the moon's illuminance over the sun's, by Allen's law of its magnitude.
func moonShare(m geo.Moon) float64 {
	const sun, fullMoon = -26.74, -12.73 // magnitudes
	if m.Distance == 0 {
		return 0
	}
	phase, nearness := mgl64.RadToDeg(phaseAngle(m)), geo.MoonDistance/m.Distance
	magnitude := fullMoon + 0.026*phase + 4e-9*phase*phase*phase*phase
	// The law was not fitted to the thinnest crescents, and never reaches 0.
	return math.Pow(10, -0.4*(magnitude-sun)) * nearness * nearness * calc.Smoothstep(0, 0.02, m.Lit)
}

// moonlight is the moonShare that lights the ground and the air. It fades in
// while twilight is still the brighter by far, which spares dusk a set of
// tables and shadows, and out where the moon's own twilight ends.
func (p Params) moonlight() float64 {
	if p.Model != Atmosphere {
		return 0
	}
	return moonShare(p.Moon) * calc.Smoothstep(-6.5, -8.5, elevation(p.Sun)) * calc.Smoothstep(-6, -4, elevation(p.Moon.Direction))
}

// clearDay is the tables' illuminance on level ground, in lux, by the sun's elevation.
var clearDay = [...]struct{ elevation, lux float64 }{
	{-16, 0.0047}, {-14, 0.006}, {-12, 0.018}, {-9, 0.27}, {-6, 6.4}, {-3, 147}, {0, 1050}, {4, 5300}, {10, 16e3}, {30, 59e3}, {60, 110e3}, {90, 128e3},
}

func clearDayLux(elevation float64) float64 {
	lux := clearDay[0].lux
	for i, to := range clearDay[1:] {
		from := clearDay[i]
		lux *= math.Pow(to.lux/from.lux, mgl64.Clamp((elevation-from.elevation)/(to.elevation-from.elevation), 0, 1))
	}
	return lux
}

// OpenSnow estimates the luminance that the sky, the sun and the moon give to
// level snow, in cd/m².
func (p Params) OpenSnow() float64 {
	const albedo = 0.8
	switch p.Model {
	case Atmosphere:
		return albedo / math.Pi * (clearDayLux(elevation(p.Sun)) + p.moonlight()*clearDayLux(elevation(p.Moon.Direction)))
	case Uniform:
		return albedo * p.Luminance
	default:
		return 0
	}
}

func (p Params) scenery() layout.Scenery {
	out := layout.Scenery{Sun: calc.Narrow(p.Sun), LandLow: calc.Narrow(p.LandLow), LandHigh: calc.Narrow(p.LandHigh)}
	if p.Model == Atmosphere {
		out.Cirrus, out.CirrusWind = float32(p.Cirrus), heading(geo.Direction(p.WindFrom, 0))
		out.CirrusEye = mgl32.Vec2{float32(p.Place[0]), float32(p.Place[1])}
	}
	if p.Stars != (mgl64.Mat3{}) {
		out.Starlight = float32(calc.Smoothstep(0, -4, elevation(p.Sun)))
		m := p.Stars.Mul3(geo.EquatorFromGalaxy())
		out.GalaxyFromWorld = mgl32.Mat3FromRows(calc.Narrow(m.Col(0)), calc.Narrow(m.Col(1)), calc.Narrow(m.Col(2))).Mat4()
	}
	if p.Moon.Distance > 0 {
		p.placeMoon(&out)
	}
	return out
}

// placeMoon turns the moon's north to the stars' pole and its lit side to the
// sun, and makes its disc as bright as its light.
func (p Params) placeMoon(out *layout.Scenery) {
	moon, radius, phase := p.Moon.Direction, moonRadius/p.Moon.Distance, phaseAngle(p.Moon)
	right := moon.Cross(p.Stars.Col(2))
	if right.Len() < 1e-6 {
		right = mgl64.Vec3{-moon.Z(), 1e-6, moon.X()}
	}
	north := right.Cross(moon).Normalize()
	right = moon.Cross(north)
	sinLimb, cosLimb := math.Sincos(math.Atan2(p.Sun.Dot(north), p.Sun.Dot(right)))
	sin, cos := math.Sincos(phase)

	out.Moon, out.MoonRadius, out.MoonNorth = calc.Narrow(moon), float32(radius), calc.Narrow(north)
	out.MoonSunward = calc.Narrow(mgl64.Vec3{sin * cosLimb, sin * sinLimb, cos})
	if share := moonShare(p.Moon); share > 0 {
		// The mean of the Lommel-Seeliger law over the disc.
		mean := 1 + math.Sin(phase/2)*math.Tan(phase/2)*math.Log(math.Tan(max(phase, 1e-9)/4))
		out.MoonRadiance = calc.Narrow(moonColor.Mul(share * solarIlluminance / (math.Pi * radius * radius * max(mean, 1e-6))))
	}
}
