package gltf

import (
	"image"
	"io"
	"math"

	"golang.org/x/image/webp"
)

// decodeWebP is webp.Decode with true colours. A lossy file keeps video's narrow range of codes,
// and the library passes those on in an image that stands for JPEG's full range.
func decodeWebP(r io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(r)
	switch lossy := decoded.(type) {
	case *image.YCbCr:
		widen(lossy)
	case *image.NYCbCrA:
		widen(&lossy.YCbCr)
	}
	return decoded, err
}

// widen takes luma from 16–235 and chroma from 16–240, as in BT.601, to 0–255.
func widen(picture *image.YCbCr) {
	stretch := func(plane []uint8, from, to, span float64) {
		var codes [256]uint8
		for code := range codes {
			codes[code] = uint8(max(0, min(255, math.Round(to+(float64(code)-from)*255/span))))
		}
		for i, code := range plane {
			plane[i] = codes[code]
		}
	}
	stretch(picture.Y, 16, 0, 235-16)
	stretch(picture.Cb, 128, 128, 240-16)
	stretch(picture.Cr, 128, 128, 240-16)
}
