package reservoir

import (
	"image"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

// Glare draws the lamps themselves, which no ray hits.
type Glare struct {
	scope          *gpu.Scope
	splat, convert *gpu.Pipeline
	sums           *gpu.Buffer
	image          *gpu.Image
}

// NewGlare makes the glare of a work grid.
func NewGlare(d *gpu.Device, grid image.Point) (*Glare, error) {
	scope := d.Scope("glare")
	g := &Glare{
		scope:   scope,
		splat:   pipeline(scope, "splat"),
		convert: pipeline(scope, "glare"),
		sums:    scope.Buffer("sums", grid.X*grid.Y*layout.GlareWords*4),
		image:   scope.Image("glare", grid.X, grid.Y, gpu.RGBA32F),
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

// Draw returns the lamps that the eye sees as soft discs on the work grid, in cd/m².
func (g *Glare) Draw(f *gpu.Frame, sc *frame.Scene, m *Manifest) *gpu.Image {
	f.Pass("glare")
	f.Fill(g.sums, 0)
	sc.Compute(f, g.splat, gpu.Write(g.sums)).Over(int(m.head.Lamps))
	sc.Compute(f, g.convert, gpu.Read(g.sums), gpu.Write(g.image)).Over(g.image.Size())
	return g.image
}
