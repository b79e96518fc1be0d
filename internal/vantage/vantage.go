// Package vantage chooses a camera and a sun for a terrain that comes with neither. It marches
// rays over a coarse copy of the ground, and scores what each candidate would show.
package vantage

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/snowmesh/field"
)

// standpoints is the number of candidate positions along each side of the terrain.
const standpoints = 14

// lifts are the candidate heights above the ground, as shares of the terrain's extent.
var lifts = [...]float64{0.03, 0.045, 0.065}

// Find returns a camera position, in the open over real data, and the point that it looks at.
func Find(f *field.Field) (from, to mgl64.Vec3) {
	m := newModel(f)
	best := shot{score: math.Inf(-1)}
	var around panorama
	for _, foot := range m.standpoints() {
		for _, lift := range lifts {
			eye := foot
			eye[1] += max(2, lift*m.extent)
			around.survey(m, eye)
			if s := around.bestShot(m); s.score > best.score {
				best, from = s, eye
			}
		}
	}
	return from, from.Add(geo.Direction(best.azimuth, best.pitch).Mul(best.distance))
}

// standpoints spreads points evenly over the real ground. There is always at least one.
func (m *model) standpoints() []mgl64.Vec3 {
	var points []mgl64.Vec3
	for j := range standpoints {
		for i := range standpoints {
			x := m.realLo[0] + (m.realHi[0]-m.realLo[0])*(float64(i)+0.5)/standpoints
			z := m.realLo[2] + (m.realHi[2]-m.realLo[2])*(float64(j)+0.5)/standpoints
			if m.field.Real(x, z) {
				points = append(points, mgl64.Vec3{x, m.field.Ground(x, z), z})
			}
		}
	}
	if len(points) == 0 {
		return []mgl64.Vec3{m.summit}
	}
	return points
}
