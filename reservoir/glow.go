package reservoir

import (
	"math"
	"slices"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// glowReach bounds the distance at which a cosine ray can find glow that samples
// leave to it, in metres. For a producer that is less than its radius.
func glowReach(w *world.World, emitters []frame.Emitter, c *catalogue) float64 {
	if c.sampledProps < len(w.Props) || slices.ContainsFunc(mesh.Of(w), hasUnsampledGlow) {
		return math.MaxFloat32
	}
	reach := layout.PlaceUnit // 0 would make a shadow ray, which passes through glass
	for _, e := range emitters {
		if e.Kind == frame.EmitterBody {
			reach = max(reach, e.Max.Sub(e.Min).Len()/2)
		}
	}
	for _, row := range slices.Concat(c.roamers, c.triangles) {
		if row.Domain == layout.DomainTriangle {
			reach = max(reach, float64(row.Radius))
		}
	}
	return reach
}

func hasUnsampledGlow(m *mesh.Model) bool {
	return slices.ContainsFunc(m.Materials, func(m mesh.Material) bool { return m.Finish != nil && m.Finish.Unsampled })
}
