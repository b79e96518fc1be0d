// Package overlay draws lines of text on a translucent panel over a finished picture.
package overlay

import (
	"image"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

const owner = "overlay"

// Overlay holds the font and the text on a device.
type Overlay struct {
	device *gpu.Device
	scope  *gpu.Scope
	blend  *gpu.Pipeline
	text   *gpu.Buffer
	page   page

	// The font is rasterized on first use, and again when the picture's height asks for another size.
	fontScope *gpu.Scope
	atlas     *gpu.Buffer
	pixels    int
	cell      image.Point
}

// New prepares an overlay on d.
func New(d *gpu.Device) (*Overlay, error) {
	s := d.Scope(owner)
	o := &Overlay{device: d, scope: s, blend: s.Compute(shaders.Load("overlay/text.comp")), text: s.Buffer("text", maxColumns*maxRows)}
	if err := s.Err(); err != nil {
		s.Free()
		return nil, err
	}
	return o, nil
}

// Close frees the overlay's memory.
func (o *Overlay) Close() {
	o.scope.Free()
	o.fontScope.Free()
}

// Draw blends lines onto the top left of out, an RGBA8 image of sRGB codes, in
// letters that grow with its height. Long lines wrap, and characters outside Latin-1 show as "?".
func (o *Overlay) Draw(f *gpu.Frame, out *gpu.Image, lines []string) {
	if len(lines) == 0 {
		return
	}
	size := image.Pt(out.Size())
	if err := o.useFont(f, fontPixels(size.Y)); err != nil {
		f.Fail(err)
		return
	}
	padding := o.cell.X
	room := size.Sub(image.Pt(padding, padding).Mul(4)) // a margin and a padding on each side
	o.page.set(lines, image.Pt(room.X/o.cell.X, room.Y/o.cell.Y))
	if len(o.page.cells) == 0 {
		return
	}
	grid := o.page.size
	extent := image.Pt(grid.X*o.cell.X+2*padding, grid.Y*o.cell.Y+2*padding)
	panel := layout.OverlayPanel{
		Corner: ivec(image.Pt(padding, padding)), Size: ivec(extent), Cell: ivec(o.cell), Grid: ivec(grid), Padding: int32(padding),
	}
	f.Upload(o.text, 0, o.page.cells)
	f.Compute(o.blend, gpu.Read(o.atlas), gpu.Read(o.text), gpu.Write(out)).Push(gpu.Bytes(&panel)).Over(extent.X, extent.Y)
}

func (o *Overlay) useFont(f *gpu.Frame, pixels int) error {
	if pixels == o.pixels {
		return nil
	}
	a, err := newAtlas(pixels)
	if err != nil {
		return err
	}
	s := o.device.Scope(owner)
	buffer := s.Buffer("atlas", len(a.coverage))
	if err := s.Err(); err != nil {
		return err
	}
	f.Upload(buffer, 0, a.coverage)
	o.fontScope.Free()
	o.fontScope, o.atlas, o.pixels, o.cell = s, buffer, pixels, a.cell
	return nil
}

func ivec(p image.Point) layout.IVec2 { return layout.IVec2{int32(p.X), int32(p.Y)} }
