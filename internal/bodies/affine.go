package bodies

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

type vec = mgl64.Vec3

// An affine map takes p to axes·p + origin. Its products are written out and
// made in place: with mgl64's, copying matrices takes most of the time of a pose.
type affine struct {
	axes   mgl64.Mat3
	origin vec
}

func shifted(by vec) affine { return affine{mgl64.Ident3(), by} }

func scaled(by vec) affine { return affine{axes: mgl64.Diag3(by)} }

func (a *affine) turn(x, y, z float64) (float64, float64, float64) {
	m := &a.axes
	return m[0]*x + m[3]*y + m[6]*z, m[1]*x + m[4]*y + m[7]*z, m[2]*x + m[5]*y + m[8]*z
}

func (a *affine) apply(p vec) vec {
	x, y, z := a.turn(p[0], p[1], p[2])
	return vec{x + a.origin[0], y + a.origin[1], z + a.origin[2]}
}

// compose makes a the map that applies inner and then outer, neither of which may be a.
func (a *affine) compose(outer, inner *affine) {
	m, in := &a.axes, &inner.axes
	m[0], m[1], m[2] = outer.turn(in[0], in[1], in[2])
	m[3], m[4], m[5] = outer.turn(in[3], in[4], in[5])
	m[6], m[7], m[8] = outer.turn(in[6], in[7], in[8])
	x, y, z := outer.turn(inner.origin[0], inner.origin[1], inner.origin[2])
	a.origin[0], a.origin[1], a.origin[2] = x+outer.origin[0], y+outer.origin[1], z+outer.origin[2]
}

// after is the map that applies inner and then a.
func (a *affine) after(inner affine) (both affine) {
	both.compose(a, &inner)
	return both
}

// putRows writes the map's three rows.
func (a *affine) putRows(rows []mgl32.Vec4) {
	for i := range a.origin {
		row := &rows[i]
		row[0], row[1], row[2], row[3] = float32(a.axes[i]), float32(a.axes[3+i]), float32(a.axes[6+i]), float32(a.origin[i])
	}
}

// A triple is a vector that the compiler keeps in registers, as it does no array.
type triple struct{ x, y, z float64 }

// between is the way from one point to another.
func between(from, to *vec) triple { return triple{to[0] - from[0], to[1] - from[1], to[2] - from[2]} }

// sum is that of the lengths along the axes.
func (p triple) sum() float64 { return math.Abs(p.x) + math.Abs(p.y) + math.Abs(p.z) }

func (p triple) cross(q triple) triple {
	return triple{p.y*q.z - p.z*q.y, p.z*q.x - p.x*q.z, p.x*q.y - p.y*q.x}
}

func (p triple) dot(q triple) float64 { return p.x*q.x + p.y*q.y + p.z*q.z }

// putInverse writes the three rows of the map's inverse.
func (a *affine) putInverse(rows *[3]mgl32.Vec4) {
	m, origin := &a.axes, triple{a.origin[0], a.origin[1], a.origin[2]}
	x, y, z := triple{m[0], m[1], m[2]}, triple{m[3], m[4], m[5]}, triple{m[6], m[7], m[8]}
	per := 1 / x.dot(y.cross(z))
	put := func(row *mgl32.Vec4, r triple) {
		row[0], row[1], row[2], row[3] = float32(r.x*per), float32(r.y*per), float32(r.z*per), float32(-r.dot(origin)*per)
	}
	put(&rows[0], y.cross(z))
	put(&rows[1], z.cross(x))
	put(&rows[2], x.cross(y))
}
