// Package raster turns draw lists into the visibility buffer and the sun's
// cascades, by compute or with the GPU's own rasterizer. Both give the same result.
package raster

import (
	"image"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

// Config is what a [Rasterizer] is made for.
type Config struct {
	Hardware    bool
	Size        image.Point
	CascadeSize int
	// QueueRoom is how many clipped triangles, and how many shares of large
	// ones, the compute rasterizer can queue. Tests set it to see an overflow;
	// 0 means plenty.
	QueueRoom int
}

// A method fills the targets of the first few views.
type method interface {
	draw(f *gpu.Frame, sc *frame.Scene, d frame.Draws, t frame.Targets, views int)
}

// A Rasterizer owns the targets of one picture size.
type Rasterizer struct {
	device               *gpu.Device
	config               Config
	scope                *gpu.Scope
	sunlit               *gpu.Scope // holds the cascades, from the first frame that draws them
	method               method
	targets              frame.Targets
	visibility, cascades gpu.Group
}

// New allocates the targets.
func New(d *gpu.Device, c Config) (*Rasterizer, error) {
	s := d.Scope("raster")
	r := &Rasterizer{device: d, config: c, scope: s, targets: frame.Targets{
		Size:       c.Size,
		Visibility: s.Buffer("visibility", 8*c.Size.X*c.Size.Y),
		Cascades:   s.Buffer("no cascades", 4),
		BodyTiles:  s.Buffer("body tiles", headBytes+4*(c.Size.X/layout.BodyTile+1)*(c.Size.Y/layout.BodyTile+1)),
	}}
	if c.Hardware {
		r.method = newHardware(s, c)
	} else {
		r.method = newCompute(s, c)
	}
	if err := s.Err(); err != nil {
		s.Free()
		return nil, err
	}
	r.visibility = frame.Reads(layout.VisibilityBinding, r.targets.Visibility)
	r.cascades = frame.Reads(layout.CascadesBinding, r.targets.Cascades)
	return r, nil
}

func (c Config) cascadeBytes() int {
	return 4 * c.CascadeSize * c.CascadeSize
}

// Close frees the targets.
func (r *Rasterizer) Close() {
	r.scope.Free()
	if r.sunlit != nil {
		r.sunlit.Free()
	}
}

// makeCascades waits for a sun or a moon, since the cascades are the largest targets by far.
func (r *Rasterizer) makeCascades() error {
	s := r.device.Scope("raster")
	cascades := s.Buffer("cascades", layout.CascadeCount*r.config.cascadeBytes())
	if err := s.Err(); err != nil {
		s.Free()
		return err
	}
	r.sunlit, r.targets.Cascades, r.cascades = s, cascades, frame.Reads(layout.CascadesBinding, cascades)
	return nil
}

// Draw rasterizes the camera's view alone, or all layout.ViewCount views, and
// binds the targets in sc.
func (r *Rasterizer) Draw(f *gpu.Frame, sc *frame.Scene, d frame.Draws, views int) frame.Targets {
	f.Pass("raster")
	if views > 1 && r.sunlit == nil {
		if err := r.makeCascades(); err != nil {
			f.Fail(err)
		}
	}
	r.method.draw(f, sc, d, r.targets, views)
	sc.Visibility, sc.Cascades = r.visibility, r.cascades
	return r.targets
}

// Targets returns what the last Draw filled.
func (r *Rasterizer) Targets() frame.Targets {
	return r.targets
}
