// Package simplify makes coarser levels of detail of any triangle mesh.
//
// It moves one end of an edge onto the other, wherever that strays least from the planes that the
// vertex has stood for, as quadrics measure it. Borders, and seams of texture, colour
// or material, count as planes too, so a mesh that is all seams still gets coarser.
package simplify

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
)

// growth is the factor by which the error that is allowed rises in one step.
const growth = 1.6

// Level is a mesh, and about how far it is off the full one.
type Level struct {
	mesh.Mesh
	Error float32
}

// Levels returns up to count coarser meshes, by rising error. Pinned vertices stay where they are.
// The same mesh always gives the same levels.
func Levels(m mesh.Mesh, pinned []bool, count int) (levels []Level) {
	const fewest, leastRatio, mostRatio = 24, 2, 5
	last := len(m.Triangles)
	if last <= fewest {
		return nil
	}
	ratio := mgl64.Clamp(math.Pow(float64(last)/fewest, 1/float64(count)), leastRatio, mostRatio)
	s := newSurface(m, pinned)
	leaves := s.shedLeaves()
	s.weigh()
	for allowed := s.size / (1 << 13); len(levels) < count && allowed < s.size && last > fewest/2; allowed *= growth {
		s.collapseWithin(allowed)
		left, goal := s.alive+leaves.count(allowed), float64(last)/ratio
		if allowed*growth >= s.size { // pins have kept it from the goal
			goal = float64(last) / 1.5
		}
		if left == 0 {
			break
		}
		if float64(left) <= goal {
			level := Level{s.mesh(), float32(allowed)}
			leaves.addTo(&level.Mesh, allowed)
			levels, last = append(levels, level), left
		}
	}
	return levels
}

// Within returns a mesh that is about so far off the one given, at most.
func Within(m mesh.Mesh, pinned []bool, allowed float64) mesh.Mesh {
	s := newSurface(m, pinned)
	s.weigh()
	s.collapseWithin(allowed / (growth * growth))
	s.collapseWithin(allowed)
	return s.mesh()
}
