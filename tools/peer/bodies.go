package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/bodies"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

const (
	roundSides = 16
	tubeSides  = 6
	tubeAlbedo = 0.5
)

// addBodies adds a mesh for each part of each body, and of each party's members.
func (v *view) addBodies(state *world.State) {
	all := state.Bodies(0, nil)
	for slot := range state.MembersEnd() {
		if member, present := state.Member(slot, 0); present {
			all = append(all, member.Body)
		}
	}
	for i, body := range all {
		for _, piece := range bodies.Pieces(body, i) {
			s := pieceSurface(piece)
			s.materials = []int{v.addMaterial(material{calc.Narrow(piece.Colour), -1, calc.Narrow(piece.Colour.Mul(body.Luminance))})}
			v.place(v.addMesh(body.Shape.String(), s), piece.WorldFromPiece)
		}
	}
}

func pieceSurface(p bodies.Piece) *surface {
	h := p.Half.Y()
	switch p.Kind {
	case layout.PartBox:
		s := turned([]mgl64.Vec2{{0, -h}, {math.Sqrt2, -h}, {math.Sqrt2, h}, {0, h}}, 4)
		for i, corner := range s.positions {
			s.positions[i] = mgl32.Vec3{corner[0] * float32(p.Half[0]), corner[1], corner[2] * float32(p.Half[2])}
		}
		s.normals = make([]mgl32.Vec3, len(s.positions))
		return s
	case layout.PartCone:
		// The rims are given twice, which keeps them sharp.
		return turned([]mgl64.Vec2{{0, -h}, {p.Lower, -h}, {p.Lower, -h}, {p.Upper, h}, {p.Upper, h}, {0, h}}, roundSides)
	}
	// The wall touches both spheres at this latitude.
	const steps = 5
	touch := math.Asin((p.Lower - p.Upper) / max(2*h, 1e-9))
	var outline []mgl64.Vec2
	arc := func(centre, radius, from, to float64) {
		for i := range steps + 1 {
			sin, cos := math.Sincos(from + (to-from)*float64(i)/steps)
			outline = append(outline, mgl64.Vec2{radius * cos, centre + radius*sin})
		}
	}
	arc(-h, p.Lower, -math.Pi/2, touch)
	arc(h, p.Upper, touch, math.Pi/2)
	return turned(outline, roundSides)
}

// turned sweeps an outline of radii and rising heights round the Y axis.
func turned(outline []mgl64.Vec2, sides int) *surface {
	s := &surface{}
	for ring, point := range outline {
		for side := range sides {
			sin, cos := math.Sincos(2 * math.Pi * (float64(side) + 0.5) / float64(sides))
			s.positions = append(s.positions, calc.Narrow(mgl64.Vec3{point[0] * cos, point[1], -point[0] * sin}))
			s.colours = append(s.colours, white)
			if ring > 0 && point != outline[ring-1] {
				d, c, below := uint32(ring*sides+side), uint32(ring*sides+(side+1)%sides), uint32(sides)
				s.triangles = append(s.triangles, [3]uint32{d - below, c - below, c}, [3]uint32{d - below, c, d})
			}
		}
	}
	return s
}

// addTubes adds each segment as a prism of one colour, which casts no shadow.
func (v *view) addTubes(w *world.World) {
	for i, tube := range w.Tubes {
		// It has the cylinder's area, and so its light.
		radius := tube.Radius * math.Pi / (tubeSides * math.Sin(math.Pi/tubeSides))
		for _, segment := range w.Segments(i, 0, nil) {
			along := segment.B.Sub(segment.A)
			if along.Len() == 0 {
				continue
			}
			s := turned([]mgl64.Vec2{{radius, 0}, {radius, along.Len()}}, tubeSides)
			glow := segment.ColorA.Add(segment.ColorB).Mul(tube.Luminance / 2)
			s.materials = []int{v.addMaterial(material{white.Mul(tubeAlbedo), -1, calc.Narrow(glow)})}
			turn := mgl64.QuatBetweenVectors(mgl64.Vec3{0, 1, 0}, along)
			v.place(v.addMesh("tube", s), mgl64.Translate3D(segment.A.Elem()).Mul4(turn.Mat4())).Unshading = true
		}
	}
}
