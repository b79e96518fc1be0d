package geo

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

const centuryDays = 36525

// centuries is the time since noon on 1 January 2000, in Julian centuries.
func centuries(t time.Time) float64 {
	const j2000 = 946728000 // in Unix seconds
	return (float64(t.Unix()-j2000) + float64(t.Nanosecond())/1e9) / 86400 / centuryDays
}

// onSphere is the unit vector at a longitude from +X towards +Y, and a latitude towards +Z.
func onSphere(longitude, latitude float64) mgl64.Vec3 {
	sinL, cosL := math.Sincos(longitude * degree)
	sinB, cosB := math.Sincos(latitude * degree)
	return mgl64.Vec3{cosB * cosL, cosB * sinL, sinB}
}

// fromEcliptic returns equatorial coordinates, with the main term of nutation.
func fromEcliptic(c, longitude, latitude float64) mgl64.Vec3 {
	sinN, cosN := math.Sincos((125.04 - 1934.136*c) * degree)
	obliquity := 23.439291 - 0.0130042*c + 0.00256*cosN
	return mgl64.Rotate3DX(obliquity * degree).Mul3x1(onSphere(longitude-0.00478*sinN, latitude))
}

// WorldFromEquator is the rotation that carries the stars round. It takes equatorial
// coordinates, whose +X is the vernal equinox and +Z the north pole, to the world's axes.
func WorldFromEquator(t time.Time, latitude, longitude float64) mgl64.Mat3 {
	sidereal := 280.46061837 + 360.98564736629*centuryDays*centuries(t) + longitude
	east, up := onSphere(sidereal+90, 0), onSphere(sidereal, latitude)
	return mgl64.Mat3FromRows(east, up, east.Cross(up))
}

// EquatorFromGalaxy takes galactic coordinates, whose +X is the Milky Way's centre and +Z its
// north pole, to the equatorial ones of 2000.
func EquatorFromGalaxy() mgl64.Mat3 {
	pole := onSphere(192.85948, 27.12825)
	across := pole.Cross(onSphere(266.405, -28.936)).Normalize()
	return mgl64.Mat3FromCols(across.Cross(pole), across, pole)
}
