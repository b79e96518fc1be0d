// Package measure judges image quality: between two pictures, over the frames
// and variants of a sequence, and by screen tile. It needs no GPU.
package measure

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"sync"

	"github.com/firn/firn/internal/measure/flip"
)

// maxPixels admits 8192×8192, which takes about 5 GB to compare.
const maxPixels = 1 << 26

// picture is a decoded PNG. Its FLIP filtering is done once, on first use.
type picture struct {
	name   string
	pixels *image.RGBA
	seen   func() *flip.Seen
}

func readFile(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read %s: %w", path, cause.Err)
	}
	return data, err
}

func readPicture(path string) (*picture, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; give the path of a PNG file", err)
	}
	return decodePicture(path, data)
}

// decodePicture gives 8-bit colours, over black where the file is transparent.
func decodePicture(name string, data []byte) (*picture, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s is not a PNG file; convert it to one", name)
	}
	if int64(config.Width)*int64(config.Height) > maxPixels {
		return nil, fmt.Errorf("%s is %dx%d, over the limit of %d pixels; measure it in parts", name, config.Width, config.Height, maxPixels)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); write it again", name, err)
	}
	pixels, ok := decoded.(*image.RGBA)
	if !ok {
		pixels = image.NewRGBA(decoded.Bounds())
		draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	}
	return &picture{name, pixels, sync.OnceValue(func() *flip.Seen { return flip.See(pixels) })}, nil
}

func (p *picture) size() image.Point { return p.pixels.Rect.Size() }

// at gives pixel i, counted row by row, as an opaque colour.
func (p *picture) at(i int) color.RGBA {
	rgb := p.pixels.Pix[4*i : 4*i+3]
	return color.RGBA{rgb[0], rgb[1], rgb[2], 255}
}

func sameSize(a, b *picture) error {
	if a.size() != b.size() {
		return fmt.Errorf("%s is %dx%d but %s is %dx%d; capture both with the same --size",
			a.name, a.size().X, a.size().Y, b.name, b.size().X, b.size().Y)
	}
	return nil
}

// mask selects pixels, row by row. A nil mask selects them all.
type mask []bool

// mask selects the pixels that are not black.
func (p *picture) mask() mask {
	m := make(mask, p.size().X*p.size().Y)
	for i := range m {
		c := p.at(i)
		m[i] = c.R|c.G|c.B != 0
	}
	return m
}

func (m mask) has(i int) bool { return m == nil || m[i] }

func (m mask) coverage() float64 {
	selected := 0
	for _, in := range m {
		if in {
			selected++
		}
	}
	return float64(selected) / float64(len(m))
}
