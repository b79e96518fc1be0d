package gltf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"runtime"

	"golang.org/x/image/webp"
	"golang.org/x/sync/errgroup"

	"github.com/firn/firn/internal/mesh"
)

// A wantedTexture is a map that waits for its image.
type wantedTexture struct {
	image   ref
	content mesh.Content
	by      *mesh.Map
}

// A picture is an image whose size is known, and which is not yet decoded.
type picture struct {
	name   string
	data   []byte
	decode func(io.Reader) (image.Image, error)
	size   image.Point
	uses   map[mesh.Content][]*mesh.Map
}

// readTextures decodes the images that the materials use, shrunk if they would not fit.
func (r *reader) readTextures() error {
	pictures, err := r.findPictures()
	if err != nil {
		return err
	}
	side, shrunk := fitSide(pictures, textureBytes)
	if shrunk {
		r.warn("its textures are shrunk to at most %d texels a side, to fit %d MiB", side, textureBytes>>20)
	}
	// Each decoder holds a whole image, so their number bounds the memory.
	const mostDecoders = 8
	var decoders errgroup.Group
	decoders.SetLimit(min(runtime.GOMAXPROCS(0), mostDecoders))
	errs := make([]error, len(pictures))
	for i, p := range pictures {
		decoders.Go(func() error {
			errs[i] = p.makeTextures(side)
			return errs[i]
		})
	}
	if r.model.Textures = len(pictures); decoders.Wait() != nil {
		return cmp.Or(errs...) // the first in the file, whichever failed first
	}
	return nil
}

func (r *reader) findPictures() (pictures []*picture, err error) {
	// Deflate packs at best 1,032 bytes into one, and a PNG eight texels into a byte.
	const freeTexels, texelsPerByte = 1 << 25, 8 * 1032
	found, texels := map[ref]*picture{}, 0
	for _, w := range r.wanted {
		w.by.Texture = nil
		p, known := found[w.image]
		if !known {
			if p, err = r.openPicture(w.image); errors.Is(err, fs.ErrNotExist) {
				r.warn("a texture is left out: %v", err)
			} else if err != nil {
				return nil, err
			}
			if found[w.image] = p; p != nil {
				pictures, texels = append(pictures, p), texels+p.size.X*p.size.Y
			}
		}
		if p != nil {
			p.uses[w.content] = append(p.uses[w.content], w.by)
		}
	}
	if texels > freeTexels+texelsPerByte*r.allowance.bytes {
		return nil, damaged("its images claim %d texels, which its %d bytes cannot hold", texels, r.allowance.bytes)
	}
	return pictures, nil
}

func (r *reader) openPicture(at ref) (p *picture, err error) {
	entry := r.Images[at.index()]
	p = &picture{name: fmt.Sprintf("image %d", at.index()), uses: map[mesh.Content][]*mesh.Map{}}
	if entry.URI == "" {
		p.data, _, err = r.view(entry.BufferView)
	} else {
		p.data, err = r.fetch(entry.URI)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.name, err)
	}
	if entry.URI != "" && !isData(entry.URI) {
		p.name += fmt.Sprintf(" (%.200q)", entry.URI)
	}
	var head func(io.Reader) (image.Config, error)
	switch {
	case bytes.HasPrefix(p.data, []byte("\x89PNG")):
		head, p.decode = png.DecodeConfig, png.Decode
	case bytes.HasPrefix(p.data, []byte("\xff\xd8")):
		head, p.decode = jpeg.DecodeConfig, jpeg.Decode
	case bytes.HasPrefix(p.data, []byte("RIFF")):
		head, p.decode = webp.DecodeConfig, decodeWebP
	default:
		return nil, fmt.Errorf("%s is not PNG, JPEG or WebP; export the model with textures of those kinds", p.name)
	}
	config, err := head(bytes.NewReader(p.data))
	if p.size = image.Pt(config.Width, config.Height); err != nil || min(p.size.X, p.size.Y) < 1 {
		return nil, p.undecodable(err)
	}
	if max(p.size.X, p.size.Y) > maxImageSide {
		return nil, fmt.Errorf("%s is %d × %d texels, and the limit is %d a side; scale it down", p.name, p.size.X, p.size.Y, maxImageSide)
	}
	return p, nil
}

func (p *picture) undecodable(err error) error {
	return fmt.Errorf("%s cannot be decoded (%w); save it again as a plain PNG or JPEG", p.name, cmp.Or(err, errors.New("its size is wrong")))
}

// fitSide returns the longest side that textures may keep if they are to fit in so many bytes.
func fitSide(pictures []*picture, room int) (side int, shrunk bool) {
	for side = maxImageSide; ; side, shrunk = side/2, true {
		total := 0
		for _, p := range pictures {
			for size := p.size; size != (image.Point{}); size = size.Div(2) {
				if max(size.X, size.Y) <= side {
					total += 4 * max(size.X, 1) * max(size.Y, 1) * len(p.uses)
				}
			}
		}
		if total <= room || side == 1 {
			return side, shrunk
		}
	}
}

func (p *picture) makeTextures(side int) error {
	decoded, err := p.decode(bytes.NewReader(p.data))
	if err != nil || decoded.Bounds().Size() != p.size {
		return p.undecodable(err)
	}
	full := codesOf(decoded)
	for content, maps := range p.uses {
		t := mesh.NewTexture(full, content, side)
		for _, m := range maps {
			m.Texture = t
		}
	}
	return nil
}

// codesOf returns an image's texels, with colours that are not multiplied by alpha.
func codesOf(from image.Image) *image.RGBA {
	switch from := from.(type) {
	case *image.NRGBA:
		return (*image.RGBA)(from)
	case *image.RGBA: // the decoders give this only for an opaque image
		return from
	}
	to := image.NewRGBA(from.Bounds())
	put := func(i int, c color.NRGBA) { *(*[4]uint8)(to.Pix[4*i:]) = [4]uint8{c.R, c.G, c.B, c.A} }
	switch from := from.(type) {
	case *image.NRGBA64:
		for i := range to.Pix {
			to.Pix[i] = from.Pix[2*i]
		}
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, c := range from.Palette {
			palette[i], _ = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		for i, entry := range from.Pix {
			put(i, palette[entry])
		}
	case *image.NYCbCrA:
		draw.Draw(to, to.Rect, &from.YCbCr, image.Point{}, draw.Src)
		for i := range len(to.Pix) / 4 {
			to.Pix[4*i+3] = from.A[from.AOffset(i%to.Rect.Dx(), i/to.Rect.Dx())]
		}
	default:
		draw.Draw(to, to.Rect, from, image.Point{}, draw.Src)
	}
	return to
}
