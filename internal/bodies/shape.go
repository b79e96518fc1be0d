package bodies

import (
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render/world"
)

// A shape is one body's parts. Neighbours in the list should be near each
// other, since a moving body's tree splits it in order.
type shape struct {
	parts   []part
	fit     affine // scales the parts at rest to fill the body's size, about its centre
	jointed bool
}

// newShape models a body. The variant picks the colours that the scene does not give.
func newShape(b world.Body, variant int) shape {
	s := shape{fit: shifted(vec{})}
	switch b.Shape {
	case scene.ShapeBox:
		s.parts = []part{block(vec{}, b.Size, b.Color)}
		return s
	case scene.ShapeSphere:
		s.parts = []part{ball(vec{}, b.Size.X()/2, b.Color)}
	case scene.ShapeCapsule:
		capsule := ball(vec{}, min(b.Size.X(), b.Size.Y(), b.Size.Z())/2, b.Color)
		capsule.half[1] = b.Size.Y()/2 - capsule.lower
		s.parts = []part{capsule}
	case scene.ShapeSnowman:
		s.parts = snowman(b.Color, wools[variant%len(wools)])
	case scene.ShapeSled:
		s.parts = sled(b.Color)
	case scene.ShapeWalker:
		s.parts, s.jointed = walker(b.Color, wools[variant%len(wools)]), true
	}
	all := nothing
	for i := range s.parts {
		all = all.Union(s.parts[i].bounds(s.parts[i].place))
	}
	extent := all.Max.Sub(all.Min)
	scale := scaled(vec{b.Size[0] / extent[0], b.Size[1] / extent[1], b.Size[2] / extent[2]})
	s.fit = scale.after(shifted(all.Min.Add(all.Max).Mul(-0.5)))
	return s
}

// wools are the albedos of scarves and caps.
var wools = []vec{{0.55, 0.03, 0.03}, {0.70, 0.42, 0.05}, {0.04, 0.25, 0.30}, {0.72, 0.68, 0.58}, {0.06, 0.22, 0.07}}

// joints returns the map from each joint's parts at rest to the body's space,
// turned by an outer map.
func (s *shape) joints(outer affine, travelled, vigour float64) (joints [jointCount]affine) {
	joints[trunk] = outer.after(s.fit)
	if s.jointed {
		// A stride is stretched with the body, so that feet do not slide.
		stride(&joints, travelled/s.fit.axes.At(2, 2), vigour)
	}
	return joints
}

func (s *shape) jointsInUse() int {
	if s.jointed {
		return jointCount
	}
	return 1
}

// halfSize is half of a box about the body's centre that holds it in every pose.
func (s *shape) halfSize(b world.Body) vec {
	half := b.Size.Mul(0.5)
	if s.jointed && b.Moving {
		half[1] *= 1 + strideRise
		half[2] = strideReach * s.fit.axes.At(2, 2)
	}
	return half
}
