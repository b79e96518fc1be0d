package bodies

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/world"
)

// A Piece is a convex part of a body, for programs that need its shape on the CPU. In its own
// space it stands along Y, about the origin.
type Piece struct {
	Kind           uint32     // layout.PartBox, PartCone or PartRoundCone
	Half           mgl64.Vec3 // of a box; of a cone, only y: from its middle to each end's centre
	Lower, Upper   float64    // a cone's radii
	WorldFromPiece mgl64.Mat4
	Colour         mgl64.Vec3
}

// Pieces poses a body, in full stride if it travels. Its index among the world's picks its scarf and cap.
func Pieces(b world.Body, index int) []Piece {
	s, vigour := newShape(b, index), 0.0
	if b.Moving {
		vigour = 1
	}
	joints := s.joints(affine{b.Rotation.Mat4().Mat3(), b.Position}, b.Travelled, vigour)
	pieces := make([]Piece, len(s.parts))
	for i, p := range s.parts {
		at := joints[p.joint].after(p.place)
		pieces[i] = Piece{p.kind, p.half, p.lower, p.upper, mgl64.Translate3D(at.origin.Elem()).Mul4(at.axes.Mat4()), p.colour}
	}
	return pieces
}
