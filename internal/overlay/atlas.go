package overlay

import (
	"fmt"
	"image"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// The atlas holds Latin-1, so that a character is its own glyph number and fits a byte.
const glyphs = unicode.MaxLatin1 + 1

// atlas is every glyph at one size, drawn for exactly that many pixels so that no filter blurs it.
type atlas struct {
	cell     image.Point
	coverage []byte // the cells, one below the other
}

// fontPixels returns the font's size for a picture of the given height: 15 pixels at 720 lines.
func fontPixels(height int) int {
	const linesPerPixel, smallest, largest = 48, 11, 64
	return min(max(height/linesPerPixel, smallest), largest)
}

func newAtlas(pixels int) (atlas, error) {
	mono, err := opentype.Parse(gomono.TTF)
	if err != nil {
		return atlas{}, fmt.Errorf("reading the overlay's font: %w", err)
	}
	const pointsPerInch = 72 // at this resolution a point is a pixel
	face, err := opentype.NewFace(mono, &opentype.FaceOptions{Size: float64(pixels), DPI: pointsPerInch, Hinting: font.HintingFull})
	if err != nil {
		return atlas{}, fmt.Errorf("scaling the overlay's font: %w", err)
	}
	advance, _ := face.GlyphAdvance('M')
	metrics := face.Metrics()
	cell := image.Pt(advance.Ceil(), metrics.Ascent.Ceil()+metrics.Descent.Ceil())

	sheet := image.NewAlpha(image.Rect(0, 0, cell.X, glyphs*cell.Y))
	for r := range rune(glyphs) {
		if !unicode.IsPrint(r) {
			continue
		}
		top := int(r) * cell.Y
		pen := font.Drawer{
			Dst:  sheet.SubImage(image.Rect(0, top, cell.X, top+cell.Y)).(*image.Alpha),
			Src:  image.Opaque,
			Face: face,
			Dot:  fixed.P(0, top+metrics.Ascent.Ceil()),
		}
		pen.DrawString(string(r))
	}
	return atlas{cell, sheet.Pix}, nil
}
