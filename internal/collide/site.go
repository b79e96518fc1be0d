package collide

import (
	"math"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
)

// A Site is the triangles of some props that stand still. It belongs to one goroutine at a time.
type Site struct {
	world *world.World
	props []world.Prop
	index *index
	near  nearby
}

// NewSite indexes props of a world.
func NewSite(w *world.World, props []world.Prop) *Site {
	return &Site{world: w, props: props, index: newIndex(len(props), func(i int) (mesh.Box, bool) { return propBounds(w, &props[i]), false })}
}

func (s *Site) gather(box mesh.Box) *nearby {
	s.near.triangles = s.near.triangles[:0]
	for i := range within(&s.index.tree, box) {
		s.near.addProp(s.world, &s.props[s.index.tree.Order[i]], box, false)
	}
	return &s.near
}

// Top returns the elevation of the highest surface at a place on the map, or -Inf.
func (s *Site) Top(x, z float64) float64 {
	const far = 1e7 // m; above and below any scene
	return s.gather(around(vec{x, 0, z}, vec{0, far, 0})).below(vec{x, far, z}, math.Inf(-1))
}

// Touches reports whether any surface reaches into a ball.
func (s *Site) Touches(centre vec, radius float64) bool {
	return s.gather(around(centre, vec{radius, radius, radius})).deepest(centre, radius).depth > 0
}
