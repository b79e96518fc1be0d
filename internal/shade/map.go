package shade

import (
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

var maps = map[scene.View]uint32{
	scene.ViewSnowDepth: layout.MapSnowDepth,
	scene.ViewSlope:     layout.MapSlope,
	scene.ViewContours:  layout.MapContours,
}

// drawMap paints the terrain in the colours of a view's legend.
func (s *Shader) drawMap(f *gpu.Frame, sc *frame.Scene, view scene.View, out *gpu.Image) {
	keys := view.Legend().Keys
	s.legend = layout.MapParams{Map: maps[view], Keys: int32(len(keys))}
	for i, k := range keys {
		s.legend.Colors[i] = uint32(k.Color.R) | uint32(k.Color.G)<<8 | uint32(k.Color.B)<<16
		s.legend.Values[i] = float32(k.Value)
	}
	sc.Compute(f, s.chart, gpu.Write(out)).Push(gpu.Bytes(&s.legend)).Over(s.size.X, s.size.Y)
}
