package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// vec is a point, a direction or a linear colour. Unlike mathgl's arrays it lives in registers.
type vec struct{ x, y, z float64 }

var up = vec{0, 1, 0}

const turn = 2 * math.Pi

func (a vec) add(b vec) vec         { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec         { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(k float64) vec   { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) raised(dy float64) vec { return vec{a.x, a.y + dy, a.z} }
func (a vec) dot(b vec) float64     { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float64       { return math.Sqrt(a.dot(a)) }
func (a vec) cross(b vec) vec       { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }

func (a vec) mix(b vec, t float64) vec {
	return vec{mix(a.x, b.x, t), mix(a.y, b.y, t), mix(a.z, b.z, t)}
}

// unit leaves the zero vector as it is.
func (a vec) unit() vec { return a.times(1 / (a.length() + 1e-30)) }

func (a vec) single() mgl32.Vec3 { return mgl32.Vec3{float32(a.x), float32(a.y), float32(a.z)} }
func (a vec) double() mgl64.Vec3 { return mgl64.Vec3{a.x, a.y, a.z} }
func widen(a *mgl32.Vec3) vec    { return vec{float64(a[0]), float64(a[1]), float64(a[2])} }

func grey(v float64) vec { return vec{v, v, v} }

// heading is the level direction at an angle from +Z towards +X.
func heading(angle float64) vec {
	sin, cos := math.Sincos(angle)
	return vec{sin, 0, cos}
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }

func ratio(i, n int) float64 { return float64(i) / float64(n) }

// hash is a number in [0, 1) for each point of a lattice.
func hash(i, j int) float64 {
	h := (uint64(i)*0x9e3779b97f4a7c15 + 1) ^ uint64(j)*0xc2b2ae3d27d4eb4f
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return float64(int64(h>>11)) / (1 << 53)
}

// noise is smooth, lies in [-1, 1] and has nu by nv cells in the unit square, which it repeats.
// Both counts are powers of two.
func noise(u, v float64, nu, nv int) float64 {
	x, y := u*float64(nu), v*float64(nv)
	fx, fy := math.Floor(x), math.Floor(y)
	i, j := int(fx), int(fy)
	i0, i1, j0, j1 := i&(nu-1)+nu, (i+1)&(nu-1)+nu, j&(nv-1)+nv, (j+1)&(nv-1)+nv
	x, y = x-fx, y-fy
	x, y = x*x*(3-2*x), y*y*(3-2*y)
	return 2*mix(mix(hash(i0, j0), hash(i1, j0), x), mix(hash(i0, j1), hash(i1, j1), x), y) - 1
}

// bumps is noise with cells of size 1 that does not repeat within a model.
func bumps(x, y float64) float64 {
	const period = 1 << 12
	return noise(x/period, y/period, period, period)
}
