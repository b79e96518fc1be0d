package ui

import (
	"image/color"
	"math"
	"strings"

	"github.com/firn/firn/render/canvas"
)

// Column lays rows from the top down.
type Column struct {
	*UI
	X, Y, Width float64 // Y is the top of the next row
	begun       bool
}

// Row takes the room for a row.
func (c *Column) Row(height float64) canvas.Rect {
	c.Y, c.begun = c.Y+height, true
	return canvas.Rect{X: c.X, Y: c.Y - height, W: c.Width, H: height}
}

// Align is where a label lies across its rectangle.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// Label writes a line halfway down a rectangle, and returns its width.
func (u *UI) Label(r canvas.Rect, a Align, text string, f canvas.Font, ink color.NRGBA) float64 {
	const capitals = 0.72 // of an em
	width := u.Width(text, f)
	u.Text(canvas.Point{X: r.X + float64(a)*(r.W-width), Y: r.Y + (r.H+capitals*f.Size)/2}, text, f, ink)
	return width
}

// Heading starts a section, with a note on its right.
func (c *Column) Heading(title, note string) {
	if c.begun {
		c.Row(8)
	}
	r := c.Row(LineHeight + 2)
	from := r.X + c.Label(r, Left, strings.ToUpper(title), heading, Accent) + 8
	to := r.X + r.W
	if note != "" {
		to -= c.Label(r, Right, note, Small, Ink) + 8
	}
	c.Box(canvas.Rect{X: from, Y: r.Centre().Y, W: to - from, H: 1}, 0, Well)
}

func leading(f canvas.Font) float64 { return math.Ceil(f.Size) + 5 }

// Pair writes a name on the left and its value on the right.
func (c *Column) Pair(name, value string, f canvas.Font) {
	r := c.Row(leading(f))
	c.Label(r, Left, name, f, Muted)
	c.Label(r, Right, value, f, Ink)
}

// Paragraph wraps text over as many as a dozen rows.
func (c *Column) Paragraph(text string, f canvas.Font, ink color.NRGBA) {
	const mostLines = 12
	for n := 1; text != ""; n++ {
		var line string
		if line, text = c.Wrap(text, f, c.Width); n == mostLines && text != "" {
			line, text = "…", ""
		}
		c.Label(c.Row(leading(f)), Left, line, f, ink)
	}
}

// KeyCap draws a key's name on a cap at the left of r, and returns the cap's width.
func (u *UI) KeyCap(r canvas.Rect, name string) float64 {
	const height = 17
	face := canvas.Rect{X: r.X, Y: r.Centre().Y - height/2.0, W: u.KeyCapWidth(name), H: height}
	u.Box(face, 4, hover)
	u.Label(face, Centre, name, Small, Ink)
	return face.W
}

// KeyCapWidth returns the width of a key's cap.
func (u *UI) KeyCapWidth(name string) float64 { return max(u.Width(name, Small)+10, 18) }

// Cells takes the rows for a grid, and returns where its nth cell is. They run across, then down.
func (c *Column) Cells(count, columns int, height, gapX, gapY float64) func(n int) canvas.Rect {
	all := c.Row(float64((count+columns-1)/columns) * (height + gapY))
	width := (all.W+gapX)/float64(columns) - gapX
	return func(n int) canvas.Rect {
		return canvas.Rect{X: all.X + float64(n%columns)*(width+gapX), Y: all.Y + float64(n/columns)*(height+gapY), W: width, H: height}
	}
}
