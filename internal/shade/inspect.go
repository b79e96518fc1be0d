package shade

import (
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

var inspectModes = map[scene.View]uint32{
	scene.ViewLevel:     layout.InspectLevel,
	scene.ViewStride:    layout.InspectStride,
	scene.ViewMorph:     layout.InspectMorph,
	scene.ViewBuilt:     layout.InspectBuilt,
	scene.ViewCascade:   layout.InspectCascade,
	scene.ViewWireframe: layout.InspectWireframe,
	scene.ViewNormal:    layout.InspectNormal,
	scene.ViewSun:       layout.InspectSun,
}

// Inspects reports whether [Shader.Inspect] draws a view.
func Inspects(view scene.View) bool {
	_, inspected := inspectModes[view]
	_, mapped := maps[view]
	return inspected || mapped
}

// Inspect paints a map, or a debug view of the snow or the sun.
func (s *Shader) Inspect(f *gpu.Frame, sc *frame.Scene, d frame.Draws, view scene.View, out *gpu.Image) {
	if _, ok := maps[view]; ok {
		s.drawMap(f, sc, view, out)
		return
	}
	s.mode = inspectModes[view]
	sc.Compute(f, s.inspect, gpu.Read(d.Snow.Items), gpu.Write(out), gpu.Read(s.painter.answers)).Push(gpu.Bytes(&s.mode)).Over(s.size.X, s.size.Y)
}

// Split paints the pictures of both snow paths side by side, with their difference.
func (s *Shader) Split(f *gpu.Frame, cached, legacy, out *gpu.Image) {
	f.Compute(s.split, gpu.Read(cached), gpu.Read(legacy), gpu.Write(out)).Over(s.size.X, s.size.Y)
}

// Plane writes one AOV into a buffer, row by row, as float32.
func (s *Shader) Plane(f *gpu.Frame, sc *frame.Scene, p layout.PlaneParams, out *gpu.Buffer) {
	s.plane = p
	sc.Compute(f, s.aov, gpu.Read(s.picture), gpu.Write(out)).Push(gpu.Bytes(&s.plane)).Over(s.size.X, s.size.Y)
}

// Labels writes each pixel's id or class into a buffer, row by row, as uint32.
func (s *Shader) Labels(f *gpu.Frame, sc *frame.Scene, p layout.LabelParams, out *gpu.Buffer) {
	s.labels = p
	sc.Compute(f, s.label, gpu.Write(out)).Push(gpu.Bytes(&s.labels)).Over(s.size.X, s.size.Y)
}
