package vantage

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/snowmesh/field"
)

// modelSide is the number of samples on each side of the coarse ground.
const modelSide = 160

// model is a copy of the ground that is small enough to stay in the processor's cache.
type model struct {
	field          *field.Field
	lo, hi         mgl64.Vec3 // the raster's bounds
	realLo, realHi mgl64.Vec3 // bounds of the real data
	summit         mgl64.Vec3 // the highest real sample
	extent         float64    // side of a square as large as the real data's bounds, in m
	perX, perZ     float64    // samples per metre
	heights        [modelSide * modelSide]float32
	isReal         [modelSide * modelSide]bool
}

func newModel(f *field.Field) *model {
	m := &model{field: f}
	m.lo, m.hi = f.Bounds()
	m.perX, m.perZ = modelSide/(m.hi[0]-m.lo[0]), modelSide/(m.hi[2]-m.lo[2])
	found := false
	for n := range m.heights {
		x, z := m.lo[0]+(float64(n%modelSide)+0.5)/m.perX, m.lo[2]+(float64(n/modelSide)+0.5)/m.perZ
		p := mgl64.Vec3{x, f.Ground(x, z), z}
		m.heights[n], m.isReal[n] = float32(p[1]), f.Real(x, z)
		if !m.isReal[n] {
			continue
		}
		if !found {
			found, m.realLo, m.realHi, m.summit = true, p, p, p
		}
		if p[1] > m.summit[1] {
			m.summit = p
		}
		for axis := range p {
			m.realLo[axis], m.realHi[axis] = min(m.realLo[axis], p[axis]), max(m.realHi[axis], p[axis])
		}
	}
	if !found { // the data slips between the samples
		m.realLo, m.realHi, m.summit = m.lo, m.hi, mgl64.Vec3{0, f.Ground(0, 0), 0}
	}
	size := m.realHi.Sub(m.realLo)
	m.extent = math.Sqrt((size[0] + 1/m.perX) * (size[2] + 1/m.perZ))
	return m
}

// at interpolates the ground. Inside is false beyond the outermost samples.
func (m *model) at(x, z float64) (height float64, isReal, inside bool) {
	u, v := (x-m.lo[0])*m.perX-0.5, (z-m.lo[2])*m.perZ-0.5
	if !(u >= 0 && u < modelSide-1 && v >= 0 && v < modelSide-1) {
		return 0, false, false
	}
	i, j := int(u), int(v)
	n, s, t := j*modelSide+i, float32(u)-float32(i), float32(v)-float32(j)
	north := m.heights[n] + (m.heights[n+1]-m.heights[n])*s
	south := m.heights[n+modelSide] + (m.heights[n+modelSide+1]-m.heights[n+modelSide])*s
	return float64(north + (south-north)*t), m.isReal[int(v+0.5)*modelSide+int(u+0.5)], true
}

// next returns the distance of the sample after the one at distance: steps grow as they recede.
func (m *model) next(distance float64) float64 {
	return distance + max(m.extent/250, distance/16)
}

// farness rises from 0 to 1 at the distance from which a slope is seen as part of a whole.
func (m *model) farness(distance float64) float64 { return min(1, 4*distance/m.extent) }
