package dem

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
)

func isPNG(head []byte) bool { return bytes.HasPrefix(head, []byte("\x89PNG\r\n\x1a\n")) }

// PNG's types of colour, and the samples that a pixel of each has.
const pngGrey, pngGreyAlpha = 0, 4

var pngChannels = map[byte]int{pngGrey: 1, 2: 3, 3: 1, pngGreyAlpha: 2, 6: 4}

func (op *opener) parsePNG(f *file, head []byte) (*raster, error) {
	if len(head) < 26 || string(head[12:16]) != "IHDR" {
		return nil, damaged("PNG", "it has no header")
	}
	width, height := int(binary.BigEndian.Uint32(head[16:])), int(binary.BigEndian.Uint32(head[20:]))
	depth, kind := int(head[24]), head[25]
	if pngChannels[kind] == 0 || depth == 0 || depth > 16 {
		return nil, damaged("PNG", "it has %d-bit samples of type %d", depth, kind)
	}
	if err := checkSize(width, height, true); err != nil {
		return nil, err
	}
	if int64(width*height*pngChannels[kind]*depth/8/deflateRatio) > f.size {
		return nil, damaged("PNG", "it is cut short at %d bytes, too few for %d × %d pixels", f.size, width, height)
	}
	r := newRaster(f, width, height)
	r.content, r.whole, r.codes = colours, true, [2]float64{0, 255}
	if depth == 16 {
		r.codes[1] = 65535
	}
	if depth == 16 || kind == pngGrey || kind == pngGreyAlpha {
		r.content = codes
	}
	grey := r.content == codes
	r.read = func(_ image.Rectangle, into []float32) error {
		return f.read(func(stream io.Reader) error {
			picture, err := png.Decode(bufio.NewReaderSize(stream, 32<<10))
			if _, system := errors.AsType[*fs.PathError](err); system || errors.Is(err, errDamaged) {
				return err
			} else if err != nil {
				return damaged("PNG", "%v", err)
			}
			return r.fromPicture(picture, grey, into)
		})
	}
	return r, nil
}

// errPicture refuses an image whose colours are not heights.
var errPicture = errors.New("it is a colour picture, and neither a grey heightmap nor Terrain-RGB or Terrarium; " +
	"if it is one of those two, set terrain.encoding in a scene file, and otherwise download the elevation data in its place")

// fromPicture takes the grey levels or the colours. What is transparent is void.
func (r *raster) fromPicture(picture image.Image, grey bool, into []float32) error {
	if picture.Bounds() != r.bounds() {
		return damaged("PNG", "it has changed since it was opened")
	}
	pixel, deep := pixels(picture), r.codes[1] > 255
	for n := range into {
		c := pixel(n%r.size.X, n/r.size.X)
		switch {
		case c.A == 0:
			into[n] = void
		case !grey:
			into[n] = float32(int(c.R>>8)<<16 | int(c.G>>8)<<8 | int(c.B>>8))
		case max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 512: // more than dither
			return errPicture
		case deep:
			into[n] = r.value(float64(c.G))
		default:
			into[n] = r.value(float64(c.G >> 8))
		}
	}
	return nil
}

// pixels reads colours that alpha has not been multiplied into.
func pixels(picture image.Image) func(x, y int) color.RGBA64 {
	switch p := picture.(type) {
	case *image.NRGBA:
		return (&image.RGBA{Pix: p.Pix, Stride: p.Stride, Rect: p.Rect}).RGBA64At
	case *image.NRGBA64:
		return (&image.RGBA64{Pix: p.Pix, Stride: p.Stride, Rect: p.Rect}).RGBA64At
	case *image.Paletted:
		var palette [256]color.RGBA64
		for n, entry := range p.Palette[:min(len(p.Palette), len(palette))] {
			c := color.NRGBAModel.Convert(entry).(color.NRGBA)
			palette[n] = color.RGBA64{uint16(c.R) * 257, uint16(c.G) * 257, uint16(c.B) * 257, uint16(c.A) * 257}
		}
		return func(x, y int) color.RGBA64 { return palette[p.ColorIndexAt(x, y)] }
	}
	return picture.(image.RGBA64Image).RGBA64At // as all of package image's are
}
