package render

import (
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

var labelPlanes = map[AOV]uint32{AOVID: layout.LabelID, AOVClass: layout.LabelClass}

// IsLabel reports whether an AOV's plane holds Labels in place of Data.
func (a AOV) IsLabel() bool {
	_, ok := labelPlanes[a]
	return ok
}

// writePlane writes an AOV of the surfaces that were last drawn.
func (r *Renderer) writePlane(f *gpu.Frame, aov AOV, out *gpu.Buffer) {
	s := &r.main
	if label, ok := labelPlanes[aov]; ok {
		s.shader.Labels(f, &s.scene, layout.LabelParams{Label: label, FirstProp: r.bodies.NextID()}, out)
		return
	}
	s.shader.Plane(f, &s.scene, planes[aov], out)
}
