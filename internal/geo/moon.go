package geo

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// MoonDistance is the moon's mean distance from the Earth's centre, in metres.
const MoonDistance = 385000.56e3

// Moon is the moon as one place sees it.
type Moon struct {
	Direction mgl64.Vec3 // unit, towards it
	Distance  float64    // m; 0 means that there is no moon
	Lit       float64    // the share of its disc, 0 to 1
}

// MoonAt returns the moon from sea level, with parallax and no refraction. Its direction is
// good to a few hundredths of a degree.
func MoonAt(t time.Time, latitude, longitude float64) Moon {
	const (
		earthRadius = 6371e3   // m
		sunDistance = 1.496e11 // m
		// The series runs on dynamical time, which in the 2020s is this far ahead of clocks.
		clockLag = 69 * time.Second
	)
	c := centuries(t.Add(clockLag))
	along, above, distance := moonOnEcliptic(c)
	position := WorldFromEquator(t, latitude, longitude).Mul3x1(fromEcliptic(c, along, above)).Mul(distance)
	position[1] -= earthRadius
	direction := position.Normalize()
	sunward := Sun(t, latitude, longitude).Mul(sunDistance).Sub(position).Normalize()
	return Moon{Direction: direction, Distance: position.Len(), Lit: (1 - sunward.Dot(direction)) / 2}
}

// A lunarTerm is a wave whose phase is a sum of multiples of four angles: the moon's mean
// elongation, the sun's anomaly, the moon's anomaly, and its argument of latitude.
type lunarTerm struct {
	multiples mgl64.Vec4
	degrees   float64 // times the sine
	km        float64 // times the cosine
}

// The terms of ELP-2000/82 above 0.004°, as in Meeus's Astronomical Algorithms, chapter 47.
var (
	longitudeTerms = [...]lunarTerm{
		{mgl64.Vec4{0, 0, 1, 0}, 6.288774, -20905},
		{mgl64.Vec4{2, 0, -1, 0}, 1.274027, -3699},
		{mgl64.Vec4{2, 0, 0, 0}, 0.658314, -2956},
		{mgl64.Vec4{0, 0, 2, 0}, 0.213618, -570},
		{mgl64.Vec4{0, 1, 0, 0}, -0.185116, 49},
		{mgl64.Vec4{0, 0, 0, 2}, -0.114332, -3},
		{mgl64.Vec4{2, 0, -2, 0}, 0.058793, 246},
		{mgl64.Vec4{2, -1, -1, 0}, 0.057066, -152},
		{mgl64.Vec4{2, 0, 1, 0}, 0.053322, -171},
		{mgl64.Vec4{2, -1, 0, 0}, 0.045758, -205},
		{mgl64.Vec4{0, 1, -1, 0}, -0.040923, -130},
		{mgl64.Vec4{1, 0, 0, 0}, -0.034720, 109},
		{mgl64.Vec4{0, 1, 1, 0}, -0.030383, 105},
		{mgl64.Vec4{2, 0, 0, -2}, 0.015327, 10},
		{mgl64.Vec4{0, 0, 1, 2}, -0.012528, 0},
		{mgl64.Vec4{0, 0, 1, -2}, 0.010980, 80},
		{mgl64.Vec4{4, 0, -1, 0}, 0.010675, -35},
		{mgl64.Vec4{0, 0, 3, 0}, 0.010034, -23},
		{mgl64.Vec4{4, 0, -2, 0}, 0.008548, -22},
		{mgl64.Vec4{2, 1, -1, 0}, -0.007888, 24},
		{mgl64.Vec4{2, 1, 0, 0}, -0.006766, 31},
		{mgl64.Vec4{1, 0, -1, 0}, -0.005163, -8},
		{mgl64.Vec4{1, 1, 0, 0}, 0.004987, -17},
		{mgl64.Vec4{2, -1, 1, 0}, 0.004036, -13},
	}
	latitudeTerms = [...]lunarTerm{
		{mgl64.Vec4{0, 0, 0, 1}, 5.128122, 0},
		{mgl64.Vec4{0, 0, 1, 1}, 0.280602, 0},
		{mgl64.Vec4{0, 0, 1, -1}, 0.277693, 0},
		{mgl64.Vec4{2, 0, 0, -1}, 0.173237, 0},
		{mgl64.Vec4{2, 0, -1, 1}, 0.055413, 0},
		{mgl64.Vec4{2, 0, -1, -1}, 0.046271, 0},
		{mgl64.Vec4{2, 0, 0, 1}, 0.032573, 0},
		{mgl64.Vec4{0, 0, 2, 1}, 0.017198, 0},
		{mgl64.Vec4{2, 0, 1, -1}, 0.009266, 0},
		{mgl64.Vec4{0, 0, 2, -1}, 0.008822, 0},
		{mgl64.Vec4{2, -1, 0, -1}, 0.008216, 0},
		{mgl64.Vec4{2, 0, -2, -1}, 0.004324, 0},
		{mgl64.Vec4{2, 0, 1, 1}, 0.004200, 0},
	}
)

// moonOnEcliptic is the moon from the Earth's centre. The distance is in metres.
func moonOnEcliptic(c float64) (longitude, latitude, distance float64) {
	angles := mgl64.Vec4{
		297.8501921 + 445267.1114034*c,
		357.5291092 + 35999.0502909*c,
		134.9633964 + 477198.8675055*c,
		93.2720950 + 483202.0175233*c,
	}.Mul(degree)
	longitude, distance = 218.3164477+481267.88123421*c, MoonDistance
	for _, term := range longitudeTerms {
		sin, cos := math.Sincos(term.multiples.Dot(angles))
		longitude += term.degrees * sin
		distance += term.km * 1e3 * cos
	}
	for _, term := range latitudeTerms {
		latitude += term.degrees * math.Sin(term.multiples.Dot(angles))
	}
	return longitude, latitude, distance
}
