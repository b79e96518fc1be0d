package vantage

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/snowmesh/field"
)

// litShare is the share of the visible ground that the sun should reach: the rest, in shadow,
// shows the relief.
const litShare = 0.56

// Sun returns the direction of a low sun that rakes the view from one side. Other things being
// equal it stands towards the equator.
func Sun(f *field.Field, eye, heading mgl64.Vec3, latitude float64) mgl64.Vec3 {
	m := newModel(f)
	ahead, _ := geo.Angles(heading)
	seen := m.visibleGround(eye, ahead)
	var best mgl64.Vec3
	bestScore := math.Inf(-1)
	for elevation := 8.0; elevation <= 26; elevation += 3 {
		for _, aside := range []float64{-100, 100, -80, 80, -120, 120, -65, 65} {
			sun := geo.Direction(ahead+aside, elevation)
			score := -math.Abs(m.share(seen, sun)-litShare) - elevation/70 - math.Abs(math.Abs(aside)-100)/400 +
				0.1*sun[2]*math.Copysign(1, latitude)
			if score > bestScore {
				best, bestScore = sun, score
			}
		}
	}
	return best
}

// visibleGround returns points of the ground that are spread evenly over the picture.
func (m *model) visibleGround(eye mgl64.Vec3, ahead float64) (points []mgl64.Vec3) {
	for aside := -40.0; aside <= 40; aside += 4 {
		way, slope := geo.Direction(ahead+aside, 0), -0.5
		for d := m.next(0); ; d = m.next(d) {
			x, z := eye[0]+way[0]*d, eye[2]+way[2]*d
			height, _, inside := m.at(x, z)
			if !inside {
				break
			}
			for ; slope < min((height-eye[1])/d, 1); slope += rowSlope {
				points = append(points, mgl64.Vec3{x, height, z})
			}
		}
	}
	return points
}

// share returns the share of points that the sun reaches.
func (m *model) share(points []mgl64.Vec3, sun mgl64.Vec3) float64 {
	lit := 0
	for _, p := range points {
		if m.reaches(p, sun) {
			lit++
		}
	}
	return float64(lit) / float64(max(len(points), 1))
}

func (m *model) reaches(p, sun mgl64.Vec3) bool {
	const grazing = 0.12 // the cosine of incidence under which lit snow is as dull as shade
	e := m.next(0)
	height := func(dx, dz float64) float64 { return m.field.Ground(p[0]+dx, p[2]+dz) }
	normal := mgl64.Vec3{height(-e, 0) - height(e, 0), 2 * e, height(0, -e) - height(0, e)}
	if normal.Normalize().Dot(sun) < grazing {
		return false
	}
	for d := m.next(0); ; d = m.next(d) {
		q := p.Add(sun.Mul(d))
		height, _, inside := m.at(q[0], q[2])
		if !inside || q[1] > m.hi[1] {
			return true
		}
		if q[1] < height {
			return false
		}
	}
}
