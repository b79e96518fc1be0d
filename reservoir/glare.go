package reservoir

import (
	"image"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// Glare draws the lamps themselves, which no ray hits. It holds no memory of its own.
type Glare struct {
	wipe, splat *gpu.Pipeline
	quads       uint32 // of words
	height      int32  // of the picture
}

// GlareBytes is how much of the scene's scratch the glare takes on a work grid.
func GlareBytes(grid image.Point) int {
	tiles := grid.Div(layout.GlareTile).Add(image.Pt(1, 1))
	return (4*(grid.X*grid.Y*layout.GlareWords+2*tiles.X*tiles.Y) + 15) &^ 15
}

// NewGlare makes the glare of a picture with a work grid.
func NewGlare(d *gpu.Device, size, grid image.Point) (*Glare, error) {
	scope := d.Scope("glare")
	g := &Glare{
		wipe:   scope.Compute(shaders.Load("post/wipe.comp")),
		splat:  pipeline(scope, "splat"),
		quads:  uint32(GlareBytes(grid) / 16),
		height: int32(size.Y),
	}
	return g, scope.Err()
}

// Draw returns the scene's scratch, with the lamps that the eye sees in it, as lib/glare.glsl
// reads them. They are exposed by meter, which holds a [layout.MeterState].
func (g *Glare) Draw(f *gpu.Frame, sc *frame.Scene, m *Manifest, meter *gpu.Buffer) *gpu.Buffer {
	const row = 1 << 14 // of invocations
	// Before the pass starts, so that it runs beside the meter.
	f.Compute(g.wipe, gpu.Write(sc.Scratch)).Push(gpu.Bytes(&g.quads)).Over(row, (int(g.quads)+row-1)/row)
	f.Pass("glare")
	sc.Compute(f, g.splat, gpu.Write(sc.Scratch), gpu.Read(meter)).Push(gpu.Bytes(&g.height)).
		Groups((int(m.head.Lamps) + layout.GlareLamps - 1) / layout.GlareLamps)
	return sc.Scratch
}
