// Package geo relates the world's axes to the compass and the sky. Angles are in degrees;
// +X is east, +Y up and -Z north.
package geo

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

const degree = math.Pi / 180

// Direction returns the unit vector at an azimuth, clockwise from north, and an elevation.
func Direction(azimuth, elevation float64) mgl64.Vec3 {
	sinA, cosA := math.Sincos(azimuth * degree)
	sinE, cosE := math.Sincos(elevation * degree)
	return mgl64.Vec3{sinA * cosE, sinE, -cosA * cosE}
}

// Angles returns the azimuth of v, from 0 up to 360, and its elevation.
func Angles(v mgl64.Vec3) (azimuth, elevation float64) {
	azimuth = math.Mod(math.Atan2(v[0], -v[2])/degree+360, 360)
	return azimuth, math.Atan2(v[1], math.Hypot(v[0], v[2])) / degree
}

// Heading returns the compass direction of a step in x and z, from -180 to 180.
func Heading(step mgl64.Vec2) float64 { return mgl64.RadToDeg(math.Atan2(step[0], -step[1])) }

// Sun returns the unit vector towards the centre of the sun, with no refraction. Longitude is
// positive to the east. The series is good to about 0.01° within two centuries of 2000.
func Sun(t time.Time, latitude, longitude float64) mgl64.Vec3 {
	c := centuries(t)

	// The sun's apparent longitude on the ecliptic: the mean, the equation of the centre,
	// aberration and the main term of nutation.
	anomaly := (357.52911 + 35999.05029*c) * degree
	centre := (1.914602-0.004817*c)*math.Sin(anomaly) + 0.019993*math.Sin(2*anomaly) + 0.000289*math.Sin(3*anomaly)
	ecliptic := 280.46646 + 36000.76983*c + centre - 0.00569
	return WorldFromEquator(t, latitude, longitude).Mul3x1(fromEcliptic(c, ecliptic, 0))
}
