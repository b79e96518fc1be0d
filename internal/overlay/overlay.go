// Package overlay blends a canvas's marks over a finished picture, in one compute pass that
// visits only the tiles that they touch.
package overlay

import (
	"image"
	"image/color"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/render/canvas"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

const owner = "overlay"

// Overlay holds the marks and their letters on a device.
type Overlay struct {
	device *gpu.Device
	blend  *gpu.Pipeline

	packed []layout.OverlayMark
	bins   bins
	atlas  atlas
	count  uint32 // of tiles

	marks, tiles, listed, coverage store
}

// New prepares an overlay on d.
func New(d *gpu.Device) (*Overlay, error) {
	s := d.Scope(owner)
	return &Overlay{device: d, blend: s.Compute(shaders.Load("overlay/marks.comp"))}, s.Err()
}

// Close frees the overlay's memory.
func (o *Overlay) Close() {
	for _, s := range []*store{&o.marks, &o.tiles, &o.listed, &o.coverage} {
		s.scope.Free()
	}
}

// Draw blends marks onto out, an RGBA8 image of sRGB codes.
func (o *Overlay) Draw(f *gpu.Frame, out *gpu.Image, marks []canvas.Mark) {
	if o.bins.sort(marks, image.Pt(out.Size())); len(o.bins.tiles) == 0 {
		return
	}
	o.pack(marks)
	f.Pass("overlay")
	ok := o.marks.put(o.device, f, "marks", gpu.SliceBytes(o.packed)) &&
		o.tiles.put(o.device, f, "tiles", gpu.SliceBytes(o.bins.tiles)) &&
		o.listed.put(o.device, f, "lists", gpu.SliceBytes(o.bins.listed)) &&
		(o.atlas.uploaded || o.coverage.put(o.device, f, "atlas", o.atlas.coverage))
	if !ok {
		return
	}
	// An 8K picture has more tiles than one axis of a dispatch is sure to take.
	const row = 256
	count := len(o.bins.tiles)
	o.count, o.atlas.uploaded = uint32(count), true
	f.Compute(o.blend, gpu.Read(o.marks.buffer), gpu.Read(o.tiles.buffer), gpu.Read(o.listed.buffer), gpu.Read(o.coverage.buffer), gpu.Write(out)).
		Push(gpu.Bytes(&o.count)).Groups(min(count, row), (count+row-1)/row)
}

var kinds = [...]uint32{canvas.KindBox: layout.MarkBox, canvas.KindLine: layout.MarkLine, canvas.KindMask: layout.MarkMask}

func (o *Overlay) pack(marks []canvas.Mark) {
	narrow := func(p canvas.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }
	word := func(c color.NRGBA) uint32 { return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24 }
	o.packed = o.packed[:0]
	o.atlas.begin()
	for i := range marks {
		m := &marks[i]
		o.packed = append(o.packed, layout.OverlayMark{
			Kind: kinds[m.Kind], From: narrow(m.From), To: narrow(m.To), Radius: float32(m.Radius), Blur: float32(m.Blur),
			Left: word(m.Left), Right: word(m.Right), Mask: o.atlas.place(m.Mask),
		})
	}
}

// A store is a buffer that grows to hold what is put in it.
type store struct {
	scope  *gpu.Scope
	buffer *gpu.Buffer
}

// put uploads data, or fails the frame.
func (s *store) put(d *gpu.Device, f *gpu.Frame, name string, data []byte) (ok bool) {
	if s.buffer == nil || s.buffer.Size() < len(data) {
		const least = 1 << 16
		scope := d.Scope(owner)
		buffer := scope.Buffer(name, max(least, 1<<bits.Len(uint(len(data)))))
		if err := scope.Err(); err != nil {
			f.Fail(err)
			return false
		}
		s.scope.Free()
		s.scope, s.buffer = scope, buffer
	}
	f.Upload(s.buffer, 0, data)
	return true
}
