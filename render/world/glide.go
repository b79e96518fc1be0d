package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/snowmesh/field"
)

// A glide carries a camera along a recorded way, whose short legs would jolt it. The place, the
// heading and the pitch are each a B-spline, with knots further apart the higher and faster it goes.
type glide struct {
	field           *field.Field
	path            *path
	speed, altitude float64
	placeStep       float64   // m between the knots of the place
	sightStep       float64   // and between those of the heading and the pitch
	headings        []float64 // degrees at each of the latter, within 180 of the one before
}

// newGlide needs a path that has a length.
func newGlide(t *trip) *glide {
	// A whole number of steps puts a knot on each end.
	fitted := func(step float64) float64 {
		const mostKnots = 1 << 18
		return t.path.length / min(math.Ceil(t.path.length/step), mostKnots)
	}
	g := &glide{
		field: t.field, path: &t.path, speed: t.speed, altitude: t.altitude,
		placeStep: fitted(max(2, t.speed/2, t.altitude/4)), sightStep: fitted(max(5, t.speed, t.altitude/2)),
	}
	g.headings = make([]float64, 1+int(math.Round(g.path.length/g.sightStep)))
	heading := g.path.legs[0].yaw
	for i := range g.headings {
		along := float64(i) * g.sightStep
		if way := g.onPath(along + 2*g.sightStep).Sub(g.onPath(along - g.sightStep)); onMap(way).Len() > 1e-6 {
			yaw, _ := geo.Angles(way)
			heading += math.Remainder(yaw-heading, 360)
		}
		g.headings[i] = heading
	}
	return g
}

// onPath returns x, the height above the snow, and z. An open path stops at its ends.
func (g *glide) onPath(along float64) mgl64.Vec3 {
	along = mgl64.Clamp(g.path.wrap(along), 0, g.path.length)
	return g.path.legs[g.path.legAt(along)].at(along)
}

// place is onPath with its corners rounded.
func (g *glide) place(along float64) (p mgl64.Vec3) {
	if !g.path.closed {
		along = mgl64.Clamp(along, 0, g.path.length)
	}
	first := math.Floor(along/g.placeStep) - 1
	var knots [4]mgl64.Vec3
	for i := range knots {
		at := (first + float64(i)) * g.placeStep
		knots[i] = g.onPath(at)
		// A knot beyond an end mirrors one before it, so that the curve reaches that end.
		if end := mgl64.Clamp(at, 0, g.path.length); !g.path.closed && end != at {
			knots[i] = knots[i].Mul(2).Sub(g.onPath(2*end - at))
		}
	}
	for axis := range p {
		p[axis] = spline(func(i float64) float64 { return knots[int(i-first)][axis] }, along, g.placeStep)
	}
	return p
}

func (g *glide) heading(knot float64) float64 {
	last := len(g.headings) - 1
	if !g.path.closed {
		return g.headings[int(mgl64.Clamp(knot, 0, float64(last)))]
	}
	laps := math.Floor(knot / float64(last))
	return g.headings[int(knot-laps*float64(last))] + laps*(g.headings[last]-g.headings[0])
}

// pitch aims most of the way towards the ground ahead, so that neither a slope nor the sky fills the view.
func (g *glide) pitch(knot float64) float64 {
	const share, lowest, highest = 0.8, -30, 20
	reach := max(15, 2*g.sightStep, 4*g.altitude)
	here := g.onPath(knot * g.sightStep)
	ahead := here.Add(geo.Direction(g.heading(knot), 0).Mul(reach))
	rise := g.field.Ground(ahead[0], ahead[2]) - g.field.Ground(here[0], here[2]) - g.altitude
	return mgl64.Clamp(share*mgl64.RadToDeg(math.Atan2(rise, reach)), lowest, highest)
}

func (g *glide) after(distance, seconds float64) (p mgl64.Vec3, yaw, pitch float64) {
	snow := profile(func(along float64) float64 {
		at := g.place(along)
		return g.field.Surface(at[0], at[2], seconds)
	})
	p = g.place(distance)
	if g.altitude > 0 {
		p[1] += snow.lifted(distance, g.speed, g.altitude)
	} else {
		// A long stride cuts through crests, so it may take away only half the height.
		stride := max(0.7, g.speed/4)
		p[1] = max(p[1]+spline(func(i float64) float64 { return snow(i * stride) }, distance, stride), snow(distance)+p[1]/2)
	}
	return p, spline(g.heading, distance, g.sightStep), spline(g.pitch, distance, g.sightStep)
}
