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

// Sun returns the unit vector towards the centre of the sun, with no refraction. Longitude is
// positive to the east. The series is good to about 0.01° within two centuries of 2000.
func Sun(t time.Time, latitude, longitude float64) mgl64.Vec3 {
	const j2000 = 946728000 // 2000-01-01T12:00Z in Unix seconds
	days := (float64(t.Unix()-j2000) + float64(t.Nanosecond())/1e9) / 86400
	c := days / 36525 // Julian centuries

	// The sun's apparent longitude on the ecliptic: the mean, the equation of the centre,
	// aberration and the main term of nutation.
	anomaly := (357.52911 + 35999.05029*c) * degree
	centre := (1.914602-0.004817*c)*math.Sin(anomaly) + 0.019993*math.Sin(2*anomaly) + 0.000289*math.Sin(3*anomaly)
	node := (125.04 - 1934.136*c) * degree
	ecliptic := (280.46646 + 36000.76983*c + centre - 0.00569 - 0.00478*math.Sin(node)) * degree
	obliquity := (23.439291 - 0.0130042*c + 0.00256*math.Cos(node)) * degree

	sinL, cosL := math.Sincos(ecliptic)
	ascension := math.Atan2(math.Cos(obliquity)*sinL, cosL)
	sinD, cosD := math.Sincos(math.Asin(math.Sin(obliquity) * sinL))

	sidereal := (280.46061837 + 360.98564736629*days + longitude) * degree
	sinH, cosH := math.Sincos(sidereal - ascension)
	sinP, cosP := math.Sincos(latitude * degree)
	return mgl64.Vec3{-cosD * sinH, sinP*sinD + cosP*cosD*cosH, sinP*cosD*cosH - cosP*sinD}
}
