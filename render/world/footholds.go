package world

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/snowmesh/field"
)

// leastStride is the shortest distance between the knots of a smoothed profile, in metres.
const leastStride = 0.7

// footholds remembers the snow under the knots of a trip that were asked for last. A traveller
// asks for the same few on frame after frame. It changes no result, and is safe for concurrent use.
type footholds struct {
	mutex    sync.Mutex
	ring     []foothold // by distance along the trip
	searches int        // of the field
}

type foothold struct {
	trip           *trip // a copy may have another seat
	along, seconds float64
	snow           underfoot
	column         field.Column
}

// newFootholds has room for the knots of a stretch of so many metres, and for those around its ends.
func newFootholds(metres float64) *footholds {
	const around, most = 12, 1024
	return &footholds{ring: make([]foothold, int(min(metres/leastStride+around, most)))}
}

// foothold returns the snow at the knot that lies a distance along the trip. The caller holds the mutex.
func (t *trip) foothold(along, seconds float64) underfoot {
	h := t.footholds
	knot := &h.ring[uint64(int64(math.Floor(along/leastStride+0.5)))%uint64(len(h.ring))]
	switch {
	case knot.trip != t || knot.along != along:
		d := t.path.wrap(along)
		leg := &t.path.legs[t.path.legAt(d)]
		p := leg.at(d).Add(t.aside(leg.yaw))
		knot.trip, knot.along, knot.column = t, along, t.field.Column(0, p[0], p[2])
		h.searches++
	case knot.seconds == seconds || t.field.Snow().Fall == 0:
		return knot.snow
	}
	knot.seconds, knot.snow = seconds, underfootIn(t.field, &knot.column, seconds)
	return knot.snow
}

// underfoot is the snow's elevation, and how far a traveller sinks into it, in metres.
type underfoot struct{ surface, sinking float64 }

func underfootIn(f *field.Field, c *field.Column, seconds float64) underfoot {
	depth, packed := f.SampleColumn(c, seconds)
	return underfoot{c.Ground() + depth, sinking(depth, packed)}
}

// underfoot is smoothed as the footing is. A trip that dwells covers no distance, and goes by where it is.
func (t *trip) underfoot(along float64, at mgl64.Vec2, seconds float64) underfoot {
	if t.dwell > 0 {
		column := t.field.Column(0, at[0], at[1])
		return underfootIn(t.field, &column, seconds)
	}
	return t.footing(along, seconds)
}

// footing returns the smoothed snow under the path.
func (t *trip) footing(along, seconds float64) (sum underfoot) {
	stride := strideAt(t.speed)
	first, weights := splineKnots(along, stride)
	t.footholds.mutex.Lock()
	defer t.footholds.mutex.Unlock()
	for i, weight := range weights {
		knot := t.foothold((first+float64(i))*stride, seconds)
		sum.surface, sum.sinking = sum.surface+weight*knot.surface, sum.sinking+weight*knot.sinking
	}
	return sum
}
