package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
)

// A triangle is solid from both sides.
type triangle struct {
	corners [3]vec
	bounds  mesh.Box
}

func (t *triangle) measure() {
	a, b, c := &t.corners[0], &t.corners[1], &t.corners[2]
	for i := range a {
		t.bounds.Min[i], t.bounds.Max[i] = min(a[i], b[i], c[i]), max(a[i], b[i], c[i])
	}
}

// closest returns the triangle's nearest point to p: on an edge that p lies outside of, or else
// straight across from p.
func (t *triangle) closest(p vec) vec {
	a := t.corners[0]
	normal := t.corners[1].Sub(a).Cross(t.corners[2].Sub(a))
	best, least := a, math.Inf(1)
	for i, from := range t.corners {
		edge, offset := t.corners[(i+1)%3].Sub(from), p.Sub(from)
		if edge.Cross(offset).Dot(normal) > 0 {
			continue
		}
		along := mgl64.Clamp(offset.Dot(edge)/max(edge.Dot(edge), math.SmallestNonzeroFloat32), 0, 1)
		away := offset.Sub(edge.Mul(along))
		if square := away.Dot(away); square < least {
			best, least = p.Sub(away), square
		}
	}
	if math.IsInf(least, 1) {
		return p.Sub(normal.Mul(p.Sub(a).Dot(normal) / normal.Dot(normal)))
	}
	return best
}

// elevation returns where the vertical through x and z meets the triangle, or -Inf.
func (t *triangle) elevation(x, z float64) float64 {
	a := t.corners[0]
	e, f := t.corners[1].Sub(a), t.corners[2].Sub(a)
	area := e[0]*f[2] - e[2]*f[0]
	x, z = x-a[0], z-a[2]
	u, v := (x*f[2]-z*f[0])/area, (z*e[0]-x*e[2])/area
	const seam = 1e-9 // so that nobody drops between two triangles
	if u >= -seam && v >= -seam && u+v <= 1+seam {
		return a[1] + u*e[1] + v*f[1]
	}
	return math.Inf(-1)
}

// A shape stands in for a body: a box, or an ellipsoid that is swept along its Y axis.
type shape struct {
	centre   vec
	rotation mgl64.Quat
	box      bool
	half     vec     // of the box or the ellipsoid
	sweep    float64 // to either side of the centre
}

func shapeOf(b *world.Body) shape {
	s := shape{centre: b.Position, rotation: b.Rotation, half: b.Size.Mul(0.5)}
	switch b.Shape {
	case scene.ShapeBox, scene.ShapeSled:
		s.box = true
	case scene.ShapeSphere:
	default:
		radius := min(s.half[0], s.half[1], s.half[2])
		s.sweep, s.half[1] = s.half[1]-radius, radius
	}
	return s
}

// distance returns how far p is from the surface, negative inside, and the way out. For an
// ellipsoid it is right to first order, and so exact on the surface.
func (s *shape) distance(p vec) (distance float64, out vec) {
	p = s.rotation.Conjugate().Rotate(p.Sub(s.centre))
	if s.box {
		distance, out = boxDistance(p, s.half)
		return distance, s.rotation.Rotate(out)
	}
	p[1] -= mgl64.Clamp(p[1], -s.sweep, s.sweep)
	unit := vec{p[0] / s.half[0], p[1] / s.half[1], p[2] / s.half[2]}
	size := unit.Len()
	if size == 0 {
		return -s.half[0], s.rotation.Rotate(vec{1, 0, 0})
	}
	gradient := vec{unit[0] / s.half[0], unit[1] / s.half[1], unit[2] / s.half[2]}.Mul(1 / size)
	return (size - 1) / gradient.Len(), s.rotation.Rotate(gradient.Normalize())
}

func boxDistance(p, half vec) (distance float64, out vec) {
	nearest, gap := 0, math.Inf(-1)
	for i, x := range p {
		past := math.Abs(x) - half[i]
		if out[i] = math.Copysign(max(past, 0), x); past > gap {
			nearest, gap = i, past
		}
	}
	if gap > 0 {
		return out.Len(), out.Normalize()
	}
	out[nearest] = math.Copysign(1, p[nearest])
	return gap, out
}

// below returns the elevation of the shape under a point outside it, down to lowest, or -Inf.
func (s *shape) below(p vec, lowest float64) float64 {
	// Newton's method, which closes in from outside because the shape is convex.
	const mostSteps, touching = 16, 1e-5
	for range mostSteps {
		distance, out := s.distance(p)
		if math.Abs(distance) < touching {
			return p[1]
		}
		if out[1] <= 0 || p[1] < lowest {
			break
		}
		p[1] -= distance / out[1]
	}
	return math.Inf(-1)
}
