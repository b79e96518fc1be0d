package shots

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/collide"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
)

// A site is what a scene takes from glTF files, but for trees. One such file may hold a whole
// town with its streets, so it is met triangle by triangle, and cameras may stand on it.
type site struct {
	*collide.Site
	subjects []mgl64.Vec3 // spread over its triangles, and so mostly where it has detail
}

func ofSite(w *world.World, prop *world.Prop) bool {
	cover := mesh.Of(w)[prop.Model].Cover
	return cover != nil && !cover.Tree && !prop.Moving
}

func siteOf(w *world.World) site {
	const subjects = 256
	var props []world.Prop
	triangles := 0
	for _, prop := range w.Props {
		if ofSite(w, &prop) {
			props, triangles = append(props, prop), triangles+len(mesh.Of(w)[prop.Model].LODs[0].Triangles)
		}
	}
	s, next := site{Site: collide.NewSite(w, props)}, 0
	for _, prop := range props {
		lod := &mesh.Of(w)[prop.Model].LODs[0]
		for ; next < len(lod.Triangles); next += 1 + triangles/subjects {
			var sum mgl64.Vec3
			for _, corner := range lod.Triangles[next].Corners {
				sum = sum.Add(calc.Widen(lod.Vertices[corner].Position))
			}
			s.subjects = append(s.subjects, prop.FromModel(sum.Mul(1.0/3)))
		}
		next -= len(lod.Triangles)
	}
	return s
}

// span is about how wide the site is, in metres.
func (s site) span() (metres float64) {
	for _, subject := range s.subjects {
		metres = max(metres, subject.Sub(s.subjects[0]).Len())
	}
	return metres
}

// clear reports whether the site leaves a camera room all round and ahead.
func (s site) clear(from, forward mgl64.Vec3) bool {
	for distance := clearance; distance <= clearView; distance += clearance {
		if s.Touches(from.Add(forward.Mul(distance)), clearance/2) {
			return false
		}
	}
	return !s.Touches(from, clearance)
}
