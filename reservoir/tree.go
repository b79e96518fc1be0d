package reservoir

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/shaders/layout"
)

// ticketsPerLamp is how many tickets a lamp of the mean power gets. Every lamp
// gets at least one, so there are at most this many plus one for each.
const ticketsPerLamp = 4

// cluster is a node of a binary tree over the lamps, as seen from above.
type cluster struct {
	low, high mgl64.Vec2 // bounds
	middle    mgl64.Vec2 // centre of power
	power     float64
	end       uint32 // one past its last ticket
	children  int32  // index of the first of two; 0 in a leaf
}

// lampTree lists lamps so that each cluster is one run of tickets. A ticket
// drawn evenly from a run picks a lamp roughly by its power, with no search.
type lampTree struct {
	clusters []cluster // the root first
	tickets  []int32   // each names a lamp
}

type point struct {
	at    mgl64.Vec2
	power float64 // as a multiple of the mean
	lamp  int32
}

// newLampTree needs at least one lamp.
func newLampTree(lamps []layout.Producer) *lampTree {
	points := make([]point, len(lamps))
	var total float64
	for i, l := range lamps {
		// Never zero, so that clusters of unlit lamps have a centre too.
		power, at := max(float64(l.Intensity[0]+l.Intensity[1]+l.Intensity[2]), 1e-20), frame.Placed(l.Place)
		if l.Domain == layout.DomainTriangle {
			power /= 2 // it shines to one side
		}
		points[i] = point{mgl64.Vec2{at.X(), at.Z()}, power, int32(i)}
		total += power
	}
	for i := range points {
		points[i].power *= float64(len(points)) / total
	}
	t := &lampTree{clusters: make([]cluster, 1, 2*len(lamps))}
	t.build(0, points)
	return t
}

func (t *lampTree) build(index int32, points []point) {
	c := enclose(points)
	if len(points) == 1 {
		for range max(1, int(math.Round(c.power*ticketsPerLamp))) {
			t.tickets = append(t.tickets, points[0].lamp)
		}
	} else {
		c.children = int32(len(t.clusters))
		t.clusters = append(t.clusters, cluster{}, cluster{})
		n := partition(points, c)
		t.build(c.children, points[:n])
		t.build(c.children+1, points[n:])
	}
	c.end = uint32(len(t.tickets))
	t.clusters[index] = c
}

func enclose(points []point) cluster {
	c := cluster{low: points[0].at, high: points[0].at}
	for _, p := range points {
		for axis, x := range p.at {
			c.low[axis], c.high[axis] = min(c.low[axis], x), max(c.high[axis], x)
			c.middle[axis] += x * p.power
		}
		c.power += p.power
	}
	c.middle = c.middle.Mul(1 / c.power)
	return c
}

// partition moves the points on the low side of the cluster's longer axis to
// the front and counts them. Points that coincide are simply halved.
func partition(points []point, c cluster) int {
	axis := 0
	if size := c.high.Sub(c.low); size[1] > size[0] {
		axis = 1
	}
	n, middle := 0, (c.low[axis]+c.high[axis])/2
	for i, p := range points {
		if p.at[axis] < middle {
			points[i], points[n] = points[n], p
			n++
		}
	}
	if n == 0 || n == len(points) {
		return len(points) / 2
	}
	return n
}

// anyWithin reports whether a lamp of a cluster lies in the square that reaches
// so far from a centre.
func (t *lampTree) anyWithin(index int32, centre mgl64.Vec2, reach float64) bool {
	c := &t.clusters[index]
	for axis, x := range centre {
		if c.low[axis] > x+reach || c.high[axis] < x-reach {
			return false
		}
	}
	return c.children == 0 || t.anyWithin(c.children, centre, reach) || t.anyWithin(c.children+1, centre, reach)
}
