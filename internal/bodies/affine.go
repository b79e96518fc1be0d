package bodies

import (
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

// invert makes a the inverse of another map.
func (a *affine) invert(of *affine) {
	m, in := &a.axes, &of.axes
	x, y, z := in[4]*in[8]-in[5]*in[7], in[2]*in[7]-in[1]*in[8], in[1]*in[5]-in[2]*in[4]
	per := 1 / (in[0]*x + in[3]*y + in[6]*z)
	m[0], m[1], m[2] = x*per, y*per, z*per
	m[3], m[4], m[5] = (in[5]*in[6]-in[3]*in[8])*per, (in[0]*in[8]-in[2]*in[6])*per, (in[2]*in[3]-in[0]*in[5])*per
	m[6], m[7], m[8] = (in[3]*in[7]-in[4]*in[6])*per, (in[1]*in[6]-in[0]*in[7])*per, (in[0]*in[4]-in[1]*in[3])*per
	a.origin[0], a.origin[1], a.origin[2] = a.turn(-of.origin[0], -of.origin[1], -of.origin[2])
}

// putRows writes the map's three rows, for points that are first moved by an offset.
func (a *affine) putRows(rows []mgl32.Vec4, offset *vec) {
	for i := range a.origin {
		x, y, z, row := a.axes[i], a.axes[3+i], a.axes[6+i], &rows[i]
		row[0], row[1], row[2] = float32(x), float32(y), float32(z)
		row[3] = float32(a.origin[i] + x*offset[0] + y*offset[1] + z*offset[2])
	}
}
