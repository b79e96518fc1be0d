package bodies

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/shaders/layout"
)

// A part is a convex piece of a shape. In its own space it stands along Y, about the origin.
type part struct {
	kind         uint32
	half         vec     // of a box; of a cone, only y: from its middle to each end's centre
	lower, upper float64 // a cone's radii
	place        affine  // into its shape, at rest
	colour       vec
	joint        joint
}

func block(centre, size, colour vec) part {
	return part{kind: layout.PartBox, half: size.Mul(0.5), place: shifted(centre), colour: colour}
}

func ball(centre vec, radius float64, colour vec) part {
	return part{kind: layout.PartRoundCone, lower: radius, upper: radius, place: shifted(centre), colour: colour}
}

// rod is the hull of two spheres. Neither may hold the other.
func rod(from, to vec, lower, upper float64, colour vec) part {
	y := to.Sub(from).Normalize()
	x := vec{1, 0, 0}
	if math.Abs(y.X()) > 0.9 {
		x = vec{0, 1, 0}
	}
	z := x.Cross(y).Normalize()
	return part{
		kind: layout.PartRoundCone, half: vec{1: to.Sub(from).Len() / 2}, lower: lower, upper: upper,
		place: affine{mgl64.Mat3FromCols(y.Cross(z), y, z), from.Add(to).Mul(0.5)}, colour: colour,
	}
}

// drum is a cone with flat ends.
func drum(from, to vec, lower, upper float64, colour vec) part {
	p := rod(from, to, lower, upper, colour)
	p.kind = layout.PartCone
	return p
}

// stretched scales a part about its middle, along its shape's axes.
func (p part) stretched(x, y, z float64) part {
	p.place.axes = mgl64.Diag3(vec{x, y, z}).Mul3(p.place.axes)
	return p
}

func (p part) on(j joint) part {
	p.joint = j
	return p
}

// bounds is the least box around the part when a map places it.
func (p *part) bounds(at affine) (b mesh.Box) {
	for i, centre := range at.origin {
		x, y, z := at.axes[i], at.axes[3+i], at.axes[6+i]
		along, perRadius := y*p.half[1], 0.0
		switch p.kind {
		case layout.PartBox:
			along = math.Abs(x*p.half[0]) + math.Abs(along) + math.Abs(z*p.half[2])
		case layout.PartCone:
			perRadius = math.Sqrt(x*x + z*z)
		default:
			perRadius = math.Sqrt(x*x + y*y + z*z)
		}
		b.Min[i] = centre + min(-along-p.lower*perRadius, along-p.upper*perRadius)
		b.Max[i] = centre + max(-along+p.lower*perRadius, along+p.upper*perRadius)
	}
	return b
}

// area estimates the surface of the part when a map places it, in m².
func (p *part) area(at affine) float64 {
	x, y, z := at.axes.Col(0).Len(), at.axes.Col(1).Len(), at.axes.Col(2).Len()
	if p.kind == layout.PartBox {
		x, y, z = x*p.half[0], y*p.half[1], z*p.half[2]
		return 8 * (x*y + y*z + z*x)
	}
	wall, ends := math.Pi*(p.lower+p.upper)*p.half[1]*y*(x+z), math.Pi*(p.lower*p.lower+p.upper*p.upper)
	if p.kind == layout.PartCone {
		return wall + ends*x*z
	}
	return wall + 2*ends*(x*y+y*z+z*x)/3
}

// pack is the part as shaders see it, but for its pose.
func (p *part) pack(name uint32) layout.Part {
	h := p.half[1]
	wall := [4]float64{(p.lower + p.upper) / 2, 0, -h, h}
	switch {
	case p.kind == layout.PartBox:
		wall[0], wall[1] = p.half[0], p.half[2]
	case p.kind == layout.PartCone:
		wall[1] = (p.upper - p.lower) / (2 * h)
	case h > 0:
		// The wall touches each sphere on a circle that is off its equator.
		sin := (p.lower - p.upper) / (2 * h)
		cos := math.Sqrt(1 - sin*sin)
		wall = [4]float64{wall[0] / cos, -sin / cos, p.lower*sin - h, p.upper*sin + h}
	}
	return layout.Part{
		Kind: p.kind, Name: name, Albedo: calc.Narrow(p.colour), Ends: calc.Narrow(vec{h, p.lower, p.upper}),
		Wall: mgl32.Vec4{float32(wall[0]), float32(wall[1]), float32(wall[2]), float32(wall[3])},
	}
}

// nothing is the box that changes no union.
var nothing = mesh.Box{Min: vec{math.Inf(1), math.Inf(1), math.Inf(1)}, Max: vec{math.Inf(-1), math.Inf(-1), math.Inf(-1)}}
