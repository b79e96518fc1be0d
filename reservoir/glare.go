package reservoir

import (
	"image"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

// Glare draws the lamps themselves, which no ray hits.
type Glare struct {
	scope  *gpu.Scope
	splat  *gpu.Pipeline
	sums   *gpu.Buffer
	height int32 // of the picture
}

// NewGlare makes the glare of a picture with a work grid.
func NewGlare(d *gpu.Device, size, grid image.Point) (*Glare, error) {
	scope := d.Scope("glare")
	tiles := grid.Add(image.Pt(layout.GlareTile-1, layout.GlareTile-1)).Div(layout.GlareTile)
	g := &Glare{
		scope:  scope,
		splat:  pipeline(scope, "splat"),
		sums:   scope.Buffer("sums", 4*(grid.X*grid.Y*layout.GlareWords+tiles.X*tiles.Y)),
		height: int32(size.Y),
	}
	if err := scope.Err(); err != nil {
		scope.Free()
		return nil, err
	}
	return g, nil
}

// Close frees the glare. It is safe on nil.
func (g *Glare) Close() {
	if g != nil {
		g.scope.Free()
	}
}

// Draw returns the lamps that the eye sees, as lib/glare.glsl reads them. They are
// exposed by meter, which holds a [layout.MeterState].
func (g *Glare) Draw(f *gpu.Frame, sc *frame.Scene, m *Manifest, meter *gpu.Buffer) *gpu.Buffer {
	f.Pass("glare")
	f.Fill(g.sums, 0)
	sc.Compute(f, g.splat, gpu.Write(g.sums), gpu.Read(meter)).Push(gpu.Bytes(&g.height)).Over(int(m.head.Lamps))
	return g.sums
}
