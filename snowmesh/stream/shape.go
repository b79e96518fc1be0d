package stream

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Shape is an area on the map. With a Size it is a box, and else a disc, or with an Angle a
// sector of one. Lengths are in metres.
type Shape struct {
	Centre  mgl64.Vec2 // x, z
	Radius  float64
	Size    mgl64.Vec2 // across the heading, and along it
	Heading float64    // degrees clockwise from north
	Angle   float64    // the sector's full width around the heading, in degrees
}

func (s Shape) isBox() bool    { return s.Size != mgl64.Vec2{} }
func (s Shape) isSector() bool { return !s.isBox() && s.Angle > 0 && s.Angle < 360 }

func towards(degrees float64) mgl64.Vec2 {
	sin, cos := math.Sincos(mgl64.DegToRad(degrees))
	return mgl64.Vec2{sin, -cos}
}

// bounds is the box around the shape.
func (s Shape) bounds() (lo, hi mgl64.Vec2) {
	reach := mgl64.Vec2{s.Radius, s.Radius}
	if s.isBox() {
		ahead := towards(s.Heading)
		sin, cos := math.Abs(ahead[0]), math.Abs(ahead[1])
		reach = mgl64.Vec2{cos*s.Size[0] + sin*s.Size[1], sin*s.Size[0] + cos*s.Size[1]}.Mul(0.5)
	}
	return s.Centre.Sub(reach), s.Centre.Add(reach)
}

func (s Shape) area() float64 {
	switch {
	case s.isBox():
		return s.Size[0] * s.Size[1]
	case s.isSector():
		return math.Pi * s.Radius * s.Radius * s.Angle / 360
	}
	return math.Pi * s.Radius * s.Radius
}

// gap is the distance from a point to a box.
func gap(p, lo, hi mgl64.Vec2) float64 {
	x, z := max(lo[0]-p[0], p[0]-hi[0], 0), max(lo[1]-p[1], p[1]-hi[1], 0)
	return math.Sqrt(x*x + z*z)
}

// touches reports whether the shape reaches a box that touches its bounds. Near a sector's
// corners it may say so of a box that is just outside.
func (s Shape) touches(lo, hi mgl64.Vec2) bool {
	// farthest is how far the box goes from the centre, in the direction of a heading.
	farthest := func(degrees float64) (sum float64) {
		for axis, d := range towards(degrees) {
			sum += max(d*(lo[axis]-s.Centre[axis]), d*(hi[axis]-s.Centre[axis]))
		}
		return sum
	}
	switch {
	case s.isBox():
		return min(farthest(s.Heading), farthest(s.Heading+180)) >= -s.Size[1]/2 &&
			min(farthest(s.Heading+90), farthest(s.Heading-90)) >= -s.Size[0]/2
	case gap(s.Centre, lo, hi) > s.Radius:
		return false
	case !s.isSector():
		return true
	}
	left, right := farthest(s.Heading-s.Angle/2+90) >= 0, farthest(s.Heading+s.Angle/2-90) >= 0
	if s.Angle > 180 {
		return left || right
	}
	return left && right && farthest(s.Heading) >= 0
}

// Outline appends the corners of a polygon that follows the shape.
func (s Shape) Outline(into []mgl64.Vec2) []mgl64.Vec2 {
	if s.isBox() {
		ahead, aside := towards(s.Heading).Mul(s.Size[1]/2), towards(s.Heading+90).Mul(s.Size[0]/2)
		front, back := s.Centre.Add(ahead), s.Centre.Sub(ahead)
		return append(into, front.Sub(aside), front.Add(aside), back.Add(aside), back.Sub(aside))
	}
	const degreesPerSide = 12
	angle := 360.0
	if s.isSector() {
		angle, into = s.Angle, append(into, s.Centre)
	}
	sides := math.Ceil(angle / degreesPerSide)
	for n := 0.0; n <= sides; n++ {
		into = append(into, s.Centre.Add(towards(s.Heading+angle*(n/sides-0.5)).Mul(s.Radius)))
	}
	return into
}
