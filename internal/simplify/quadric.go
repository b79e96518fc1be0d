package simplify

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// vec lives in registers, unlike mathgl's arrays.
type vec struct{ x, y, z float64 }

func widen(v *mgl32.Vec3) vec     { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(k float64) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }
func (a vec) cross(b vec) vec     { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }

// A quadric is a weighted sum of squared distances from planes.
type quadric struct {
	xx, yy, zz, xy, xz, yz float64
	linear                 vec
	constant, weight       float64
}

func (q *quadric) addPlane(normal, through vec, weight float64) {
	n, d := normal.times(weight), -normal.dot(through)
	q.add(&quadric{
		n.x * normal.x, n.y * normal.y, n.z * normal.z, n.x * normal.y, n.x * normal.z, n.y * normal.z,
		n.times(d), weight * d * d, weight,
	})
}

func (q *quadric) add(o *quadric) {
	q.xx, q.yy, q.zz, q.xy, q.xz, q.yz = q.xx+o.xx, q.yy+o.yy, q.zz+o.zz, q.xy+o.xy, q.xz+o.xz, q.yz+o.yz
	q.linear = vec{q.linear.x + o.linear.x, q.linear.y + o.linear.y, q.linear.z + o.linear.z}
	q.constant, q.weight = q.constant+o.constant, q.weight+o.weight
}

// mean returns a point's mean squared distance from the planes.
func (q *quadric) mean(p vec) float64 {
	sum := q.xx*p.x*p.x + q.yy*p.y*p.y + q.zz*p.z*p.z + 2*(q.xy*p.x*p.y+q.xz*p.x*p.z+q.yz*p.y*p.z+q.linear.dot(p)) + q.constant
	return sum / (q.weight + 1e-30)
}
