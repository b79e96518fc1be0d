package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Font is a size and weight of the Go typeface, which has Latin, Greek and Cyrillic letters.
type Font struct {
	Size   float64 // points to the em
	Strong bool
}

// phases is how many places within a pixel a letter may start at. Whole pixels alone would space
// small text unevenly.
const phases = 4

var regular, medium = typeface(goregular.TTF), typeface(gomedium.TTF)

func typeface(ttf []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font {
		f, err := opentype.Parse(ttf)
		if err != nil {
			panic("the embedded font is damaged: " + err.Error())
		}
		return f
	})
}

// A face is a font at the canvas's scale, and the letters rasterized so far.
type face struct {
	font.Face
	glyphs map[rune]*glyph
}

type glyph struct {
	shown   rune
	advance float64 // pixels
	masks   [phases]*image.Alpha
}

func (c *Canvas) face(f Font) *face {
	if found, ok := c.faces[f]; ok {
		return found
	}
	outlines := regular
	if f.Strong {
		outlines = medium
	}
	const pixelPerPoint = 72 // dots per inch
	scaled, err := opentype.NewFace(outlines(), &opentype.FaceOptions{Size: f.Size * c.scale, DPI: pixelPerPoint})
	if err != nil {
		panic("the embedded font cannot be scaled: " + err.Error())
	}
	c.faces[f] = &face{scaled, map[rune]*glyph{}}
	return c.faces[f]
}

func (f *face) glyph(r rune) *glyph {
	if g, ok := f.glyphs[r]; ok {
		return g
	}
	g := &glyph{shown: r}
	if _, ok := f.GlyphAdvance(r); unicode.IsSpace(r) {
		g.shown = ' '
	} else if !ok || !unicode.IsPrint(r) {
		g.shown = '?'
	}
	advance, _ := f.GlyphAdvance(g.shown)
	g.advance, f.glyphs[r] = float64(advance)/64, g
	return g
}

// mask returns a letter's coverage, with its bounds counted from the pen.
func (f *face) mask(g *glyph, phase int) *image.Alpha {
	if g.masks[phase] == nil {
		bounds, coverage, from, _, ok := f.Glyph(fixed.Point26_6{X: fixed.Int26_6(64 * phase / phases)}, g.shown)
		if g.masks[phase] = image.NewAlpha(bounds); ok {
			draw.Draw(g.masks[phase], bounds, coverage, from, draw.Src)
		}
	}
	return g.masks[phase]
}

// Text writes one line from a point on its baseline. A character that the font lacks shows as "?".
func (c *Canvas) Text(at Point, text string, f Font, ink color.NRGBA) {
	face, x, y := c.face(f), c.snap(at.X), c.snap(at.Y)
	for _, r := range text {
		g, pen := face.glyph(r), math.Round(x*phases)/phases
		whole := math.Floor(pen)
		if mask := face.mask(g, int((pen-whole)*phases)); !mask.Rect.Empty() {
			from := Point{whole + float64(mask.Rect.Min.X), y + float64(mask.Rect.Min.Y)}
			to := Point{whole + float64(mask.Rect.Max.X), y + float64(mask.Rect.Max.Y)}
			c.marks = append(c.marks, Mark{Kind: KindMask, From: from, To: to, Left: ink, Right: ink, Mask: mask})
		}
		x += g.advance
	}
}

// Width returns how many points wide a line is.
func (c *Canvas) Width(text string, f Font) float64 {
	face, width := c.face(f), 0.0
	for _, r := range text {
		width += face.glyph(r).advance
	}
	return width / c.scale
}

// Wrap returns the first line of text that fits a width, and the rest. It breaks at a newline or
// a space, or inside a word that is too long by itself.
func (c *Canvas) Wrap(text string, f Font, width float64) (line, rest string) {
	face, room, space := c.face(f), width*c.scale, 0
	for i, r := range text {
		switch r {
		case '\n':
			return text[:i], text[i+1:]
		case ' ':
			space = i
		}
		if room -= face.glyph(r).advance; room < 0 && i > 0 {
			if space > 0 {
				i = space
			}
			return text[:i], strings.TrimLeft(text[i:], " ")
		}
	}
	return text, ""
}
