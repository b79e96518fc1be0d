package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

var (
	up    = mgl64.Vec3{0, 1, 0}
	east  = mgl64.Vec3{1, 0, 0}
	north = mgl64.Vec3{0, 0, -1}
)

// Camera is a pinhole camera. Forward and Up are unit vectors at right angles.
type Camera struct {
	Position, Forward, Up mgl64.Vec3
	FOV                   float64 // vertical, in degrees
}

// LookAt returns a level camera at from that faces to. Looking straight down, north is up in
// the picture. If the two points are the same it faces north.
func LookAt(from, to mgl64.Vec3, fov float64) Camera {
	return facing(from, to.Sub(from), fov)
}

func facing(from, direction mgl64.Vec3, fov float64) Camera {
	c := Camera{Position: from, Forward: north, FOV: fov}
	if direction.Len() > 0 {
		c.Forward = direction.Normalize()
	}
	right := c.Forward.Cross(up)
	if right.Len() < 1e-9 {
		right = east
	}
	c.Up = right.Cross(c.Forward).Normalize()
	return c
}

// Right returns the unit vector towards the right of the picture.
func (c Camera) Right() mgl64.Vec3 { return c.Forward.Cross(c.Up) }

// heading returns the level unit vector that the camera faces, even when it looks straight down.
func (c Camera) heading() mgl64.Vec3 { return up.Cross(c.Right()).Normalize() }

// turned returns the camera turned clockwise, as seen from above.
func (c Camera) turned(degrees float64) Camera {
	sin, cos := math.Sincos(mgl64.DegToRad(math.Mod(degrees, 360)))
	turn := func(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v[0]*cos - v[2]*sin, v[1], v[0]*sin + v[2]*cos} }
	c.Forward, c.Up = turn(c.Forward), turn(c.Up)
	return c
}
