package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/snowmesh/field"
)

// cornerSeconds is how long before a corner the turn begins.
const cornerSeconds = 0.5

// trip follows one of a scene's own routes.
type trip struct {
	field    *field.Field
	path     path
	seat     scene.Seat
	speed    float64 // m/s
	altitude float64 // m
	dwell    float64 // s at each of stops
	stops    []stop  // empty unless the route dwells

	footholds *footholds
}

// stop is a point of a route that dwells, facing the next one.
type stop struct {
	position   mgl64.Vec3
	yaw, pitch float64
}

// newTrip follows route at rest metres above the snow wherever its points give no height. A
// route that goes nowhere faces yaw.
func newTrip(f *field.Field, route scene.Route, rest, yaw float64) *trip {
	t := &trip{field: f, path: newPath(f, route.Points, rest, yaw), speed: route.Speed, dwell: route.Dwell}
	t.footholds = newFootholds(0)
	t.path.closed = route.Loop && t.path.length > 0
	if route.Dwell == 0 {
		return t
	}
	way := leg{yaw: yaw}
	for i, point := range route.Points {
		if i+1 < len(route.Points) {
			way = newLeg(f, point, route.Points[i+1], rest, way.yaw)
		}
		t.stops = append(t.stops, stop{place(f, point, rest), way.yaw, way.pitch})
	}
	return t
}

func (t *trip) duration() float64 {
	if t.dwell > 0 {
		return t.dwell * float64(len(t.stops))
	}
	if t.path.closed {
		return math.Inf(1)
	}
	return t.path.length / t.speed
}

// travelled returns the distance covered by a time, in metres. Jumps cover none.
func (t *trip) travelled(seconds float64) float64 {
	if t.dwell > 0 {
		return 0
	}
	distance := max(t.seat.Start+seconds*t.speed, 0)
	if t.path.closed {
		return distance
	}
	return min(distance, t.path.length)
}

func (t *trip) at(seconds float64) (p mgl64.Vec3, yaw, pitch float64) {
	if t.dwell > 0 {
		s := t.stops[int(mgl64.Clamp(periods(seconds, t.dwell), 0, float64(len(t.stops)-1)))]
		return hover(t.field, s.position, t.altitude, seconds).Add(t.aside(s.yaw)), s.yaw, s.pitch
	}
	return t.after(t.travelled(seconds), seconds)
}

// after returns the pose at a distance from the route's start, on the snow of a given time.
func (t *trip) after(distance, seconds float64) (p mgl64.Vec3, yaw, pitch float64) {
	along := t.path.wrap(distance)
	leg := &t.path.legs[t.path.legAt(along)]
	yaw, pitch = t.path.anglesAt(along, t.speed*cornerSeconds)
	p = leg.at(along).Add(t.aside(yaw))
	switch {
	case t.altitude > 0:
		p[1] = profile(func(d float64) float64 { return t.heightAt(d, seconds) }).lifted(distance, t.speed, t.altitude)
	case leg.draped:
		p[1] += t.footing(distance, seconds).surface
	}
	return p, yaw, pitch
}

// aside returns the way from the route to the seat, at a heading.
func (t *trip) aside(yaw float64) mgl64.Vec3 {
	if t.seat.Offset == 0 {
		return mgl64.Vec3{}
	}
	return geo.Direction(yaw+90, 0).Mul(t.seat.Offset)
}

// heightAt returns the elevation of the path, or of the snow where that is higher.
func (t *trip) heightAt(along, seconds float64) float64 {
	along = mgl64.Clamp(t.path.wrap(along), 0, t.path.length)
	leg := &t.path.legs[t.path.legAt(along)]
	p := leg.at(along)
	snow := t.field.Surface(p[0], p[2], seconds)
	if leg.draped {
		p[1] += snow
	}
	return max(p[1], snow)
}
