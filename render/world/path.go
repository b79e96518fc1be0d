package world

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/snowmesh/field"
)

// path is a chain of straight legs. It has at least one, which may have no length.
type path struct {
	legs   []leg
	length float64 // m
	closed bool    // its end leads on to its start
}

// leg joins two points. Between points that are both measured from the snow under them it is
// draped over the surface: y is then a height above the snow, and length is as on a map.
type leg struct {
	from, to      mgl64.Vec3
	draped        bool
	start, length float64 // m along the path
	yaw, pitch    float64 // degrees; yaw is within 180 of the leg before
}

// newPath joins points, of which there must be at least one. Those with no height get rest,
// and a path that goes nowhere faces yaw.
func newPath(f *field.Field, points []scene.Position, rest, yaw float64) path {
	var p path
	for i := 1; i < len(points); i++ {
		l := newLeg(f, points[i-1], points[i], rest, yaw)
		if l.length > 0 {
			l.start, yaw = p.length, l.yaw
			p.legs, p.length = append(p.legs, l), p.length+l.length
		}
	}
	if len(p.legs) == 0 {
		p.legs = []leg{newLeg(f, points[0], points[0], rest, yaw)}
	}
	return p
}

func newLeg(f *field.Field, a, b scene.Position, rest, yawBefore float64) leg {
	follows := func(p scene.Position) bool { return p.Level != scene.Absolute && !p.Base.Set }
	l := leg{draped: follows(a) && follows(b), yaw: yawBefore}
	var way mgl64.Vec3
	if l.draped {
		l.from, l.to = mgl64.Vec3{a.X, heightOf(a, rest), a.Z}, mgl64.Vec3{b.X, heightOf(b, rest), b.Z}
		way = mgl64.Vec3{b.X - a.X, 0, b.Z - a.Z}
		if way.Len() == 0 {
			way = l.to.Sub(l.from)
		}
	} else {
		l.from, l.to = place(f, a, rest), place(f, b, rest)
		way = l.to.Sub(l.from)
	}
	l.length = way.Len()
	yaw, pitch := geo.Angles(way)
	l.pitch = pitch
	if way[0] != 0 || way[2] != 0 {
		l.yaw += math.Remainder(yaw-yawBefore, 360)
	}
	return l
}

// at returns the point that lies a distance along the path, on the line through this leg.
func (l *leg) at(along float64) mgl64.Vec3 {
	if l.length == 0 {
		return l.from
	}
	return l.from.Add(l.to.Sub(l.from).Mul((along - l.start) / l.length))
}

// wrap takes whole laps off a distance along a closed path.
func (p *path) wrap(distance float64) float64 {
	if !p.closed {
		return distance
	}
	return distance - p.length*math.Floor(distance/p.length)
}

// legAt returns the index of the leg that holds a distance, or of the nearer end leg.
func (p *path) legAt(along float64) int {
	return sort.Search(len(p.legs)-1, func(i int) bool { return along < p.legs[i+1].start })
}

// anglesAt returns the direction of travel, which swings round each corner over up to reach
// metres on either side of it.
func (p *path) anglesAt(along, reach float64) (yaw, pitch float64) {
	i := p.legAt(along)
	if along > p.legs[i].start+p.legs[i].length/2 {
		i++
	}
	last, corner := len(p.legs)-1, p.length
	if i <= last {
		corner = p.legs[i].start
	}
	if !p.closed && (i == 0 || i > last) {
		end := &p.legs[max(i-1, 0)]
		return end.yaw, end.pitch
	}
	before, after := &p.legs[(i+last)%len(p.legs)], &p.legs[i%len(p.legs)]
	reach = min(reach, before.length/2, after.length/2)
	share := calc.Smoothstep(-reach, reach, along-corner)
	turn := after.yaw - before.yaw
	if i == 0 || i > last {
		turn = math.Remainder(turn, 360)
	}
	return before.yaw + turn*share, calc.Mix(before.pitch, after.pitch, share)
}
