// Package vantage chooses a camera and a sun for a terrain that comes with neither.
package vantage

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/snowmesh/field"
)

// Find returns a camera position and the point that it looks at.
func Find(f *field.Field) (from, to mgl64.Vec3) {
	_, hi := f.Bounds()
	z := hi[2] / 2
	return mgl64.Vec3{0, f.Ground(0, z) + z/5, z}, mgl64.Vec3{0, f.Ground(0, 0), 0}
}

// Sun returns the direction of a low sun to one side of a camera.
func Sun(_ *field.Field, _, heading mgl64.Vec3, _ float64) mgl64.Vec3 {
	azimuth, _ := geo.Angles(heading)
	return geo.Direction(azimuth-105, 14)
}
