package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

type vec = mgl32.Vec3

// The lodge's materials.
const (
	plaster = iota
	timber
	shingles
	litGlass
	darkGlass
	materialCount
)

// Its size in metres. The gable and the door face +Z.
const (
	halfWidth, halfDepth = 8, 6
	storey, eaves, ridge = 3.2, 8.6, 12.2
	overhang             = 1.6
)

// A shape holds the corners of triangles, by material.
type shape [materialCount][]vec

// prism adds a convex face, anticlockwise from outside, and the solid that it sweeps going back.
func (s *shape) prism(material int, back vec, face ...vec) {
	add := func(corners ...vec) { s[material] = append(s[material], corners...) }
	for i, a := range face {
		b := face[(i+1)%len(face)]
		add(a, a.Add(back), b, b, a.Add(back), b.Add(back))
		if i > 0 && i < len(face)-1 {
			add(face[0], a, b, face[0].Add(back), b.Add(back), a.Add(back))
		}
	}
}

func (s *shape) box(material int, centre, half vec) {
	corner := func(x, y float32) vec { return centre.Add(vec{x * half[0], y * half[1], half[2]}) }
	s.prism(material, vec{0, 0, -2 * half[2]}, corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1))
}

func lodge() ([]byte, error) {
	var s shape
	s.box(plaster, vec{0, storey / 2, 0}, vec{halfWidth - 0.1, storey / 2, halfDepth - 0.1})
	s.prism(timber, vec{0, 0, -2 * halfDepth}, vec{-halfWidth, storey, halfDepth}, vec{halfWidth, storey, halfDepth},
		vec{halfWidth, eaves, halfDepth}, vec{0, ridge, halfDepth}, vec{-halfWidth, eaves, halfDepth})
	s.roof()
	s.box(plaster, vec{-3, ridge - 0.5, -2}, vec{0.5, 1.5, 0.5})
	s.box(timber, vec{0, 1.2, halfDepth}, vec{0.9, 1.2, 0.1})
	for floor := range 3 {
		y := storey + 2.7*float32(floor-1)
		s.windows(floor, y+1.4)
		if floor > 0 {
			s.balcony(y)
		}
	}
	return s.glb([]vec{{-4, storey - 0.5, halfDepth + 1}, {4, storey - 0.5, halfDepth + 1}, {0, eaves + 1.5, halfDepth + 0.8}})
}

func (s *shape) roof() {
	const front, reach = halfDepth + overhang, halfWidth + overhang
	const rim = ridge - (ridge-eaves)*reach/halfWidth
	thick, back := vec{0, 0.3, 0}, vec{0, 0, -2 * front}
	peak, left, right := vec{0, ridge, front}, vec{-reach, rim, front}, vec{reach, rim, front}
	s.prism(shingles, back, left, peak, peak.Add(thick), left.Add(thick))
	s.prism(shingles, back, peak, right, right.Add(thick), peak.Add(thick))
}

// windows goes round one floor. Every fourth is dark.
func (s *shape) windows(floor int, y float32) {
	count := floor
	add := func(centre, across, out vec) {
		glass := litGlass
		if count++; count%4 == 0 {
			glass = darkGlass
		}
		half := func(width, height, depth float32) vec {
			return across.Mul(width).Add(out.Mul(depth)).Add(vec{0, height, 0})
		}
		s.box(glass, centre, half(0.65, 0.6, 0.03))
		s.box(timber, centre, half(0.04, 0.6, 0.06))
		s.box(timber, centre, half(0.65, 0.04, 0.05))
	}
	east, south := vec{1, 0, 0}, vec{0, 0, 1}
	for _, side := range []float32{-1, 1} {
		inset := 0.1 * float32(max(0, 1-floor))
		for _, x := range []float32{-6, -3, 0, 3, 6} {
			if door := floor == 0 && x == 0 && side > 0; !door {
				add(vec{x, y, side * (halfDepth - inset)}, east, south)
			}
		}
		for _, z := range []float32{-3.5, 0, 3.5} {
			add(vec{side * (halfWidth - inset), y, z}, south, east)
		}
	}
}

func (s *shape) balcony(y float32) {
	const depth, gap = 1.3, 0.4
	s.box(timber, vec{0, y, halfDepth + depth/2}, vec{halfWidth, 0.08, depth / 2})
	s.box(timber, vec{0, y + 1, halfDepth + depth}, vec{halfWidth, 0.05, 0.06})
	for i := range int(math.Round(2*halfWidth/gap)) + 1 {
		s.box(timber, vec{-halfWidth + gap*float32(i), y + 0.5, halfDepth + depth}, vec{0.06, 0.5, 0.02})
	}
}
