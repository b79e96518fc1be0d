package walk

import (
	"fmt"
	"image/color"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/walk/ui"
	"github.com/firn/firn/render/canvas"
)

// outline sets a black swatch off from its card.
var outline = ui.Faded(ui.Ink, 0.3)

func drawLegend(c *ui.Column, view scene.View) {
	legend := view.Legend()
	c.Heading(view.String(), fmt.Sprintf("--debug %d", view))
	c.Paragraph(legend.About, ui.Small, ui.Muted)
	c.Row(5)
	if legend.Blends {
		drawRamp(c, legend.Keys)
	} else {
		drawSwatches(c, legend.Keys)
	}
}

func drawRamp(c *ui.Column, keys []scene.Key) {
	bar, words := c.Row(10), c.Row(ui.LineHeight+2)
	c.Box(bar.Grown(1), 2, outline)
	last := len(keys) - 1
	width := bar.W / float64(last)
	for i, k := range keys {
		x, align := bar.X+float64(i)*width, ui.Centre
		switch i {
		case 0:
			align = ui.Left
		case last:
			align = ui.Right
		}
		if i < last {
			c.Gradient(canvas.Rect{X: x, Y: bar.Y, W: width, H: bar.H}, 0, color.NRGBA(k.Color), color.NRGBA(keys[i+1].Color))
		}
		c.Label(canvas.Rect{X: x, Y: words.Y + 2, H: words.H}, align, k.Meaning, ui.Small, ui.Ink)
	}
}

// drawSwatches sets the keys like words, in as many rows as they take.
func drawSwatches(c *ui.Column, keys []scene.Key) {
	const side, inner, outer = 10, 6, 13
	r := c.Row(ui.LineHeight)
	for _, k := range keys {
		if r.X > c.X && r.X+side+inner+c.UI.Width(k.Meaning, ui.Small) > c.X+c.Width {
			r = c.Row(ui.LineHeight)
		}
		swatch := canvas.Rect{X: r.X + 1, Y: r.Centre().Y - side/2, W: side, H: side}
		c.Box(swatch.Grown(1), 3, outline)
		c.Box(swatch, 2, color.NRGBA(k.Color))
		r.X += side + inner
		r.X += c.Label(r, ui.Left, k.Meaning, ui.Small, ui.Ink) + outer
	}
}
