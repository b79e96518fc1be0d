package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
)

// nearby is the few surfaces around a mover, in world space.
type nearby struct {
	triangles []triangle
	shapes    []shape
}

func (n *nearby) empty() bool { return len(n.triangles)+len(n.shapes) == 0 }

func (n *nearby) addBody(b *world.Body, box mesh.Box) {
	if bounds := bodyBounds(b); overlap(&bounds, &box) {
		n.shapes = append(n.shapes, shapeOf(b))
	}
}

// addProp adds the triangles of the full model that reach into a box, or only the first.
func (n *nearby) addProp(w *world.World, p *world.Prop, box mesh.Box, first bool) {
	axes := axesOf(p)
	back := mgl64.Diag3(vec{1 / p.Scale[0], 1 / p.Scale[1], 1 / p.Scale[2]}).Mul3(p.Rotation.Conjugate().Mat4().Mat3())
	inModel := carried(mesh.Box{Min: box.Min.Sub(p.Position), Max: box.Max.Sub(p.Position)}, back, vec{})
	lod := &mesh.Of(w)[p.Model].LODs[0]
	for i := range within(&lod.BVH, inModel) {
		var t triangle
		for j, corner := range lod.Triangles[i].Corners {
			v := lod.Vertices[corner].Position
			t.corners[j] = axes.Mul3x1(vec{float64(v[0]), float64(v[1]), float64(v[2])}).Add(p.Position)
		}
		if t.measure(); !overlap(&t.bounds, &box) {
			continue
		}
		if n.triangles = append(n.triangles, t); first {
			return
		}
	}
}

// A contact is how deep a ball is in something, and the unit vector that leads out.
type contact struct {
	depth float64
	out   vec
}

// deepest returns a ball's deepest contact. Its depth is 0 if there is none.
func (n *nearby) deepest(centre vec, radius float64) (c contact) {
	box := around(centre, vec{radius, radius, radius})
	for i := range n.triangles {
		if t := &n.triangles[i]; overlap(&t.bounds, &box) {
			away := centre.Sub(t.closest(centre))
			if distance := away.Len(); radius-distance > c.depth && distance > 0 {
				c = contact{radius - distance, away.Mul(1 / distance)}
			}
		}
	}
	for i := range n.shapes {
		if distance, out := n.shapes[i].distance(centre); radius-distance > c.depth {
			c = contact{radius - distance, out}
		}
	}
	return c
}

// below returns the elevation of the first surface under a point, down to lowest, or -Inf.
func (n *nearby) below(from vec, lowest float64) float64 {
	found := math.Inf(-1)
	take := func(y float64) {
		if y <= from[1] && y >= lowest {
			found = max(found, y)
		}
	}
	for i := range n.triangles {
		take(n.triangles[i].elevation(from[0], from[2]))
	}
	for i := range n.shapes {
		take(n.shapes[i].below(from, lowest))
	}
	return found
}
