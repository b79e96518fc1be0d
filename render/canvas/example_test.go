package canvas_test

import (
	"fmt"
	"image/color"

	"github.com/firn/firn/render/canvas"
)

// A canvas goes into render.Frame.Overlay, to be laid over the window's picture.
func ExampleCanvas() {
	var c canvas.Canvas
	c.Reset(1)
	card := canvas.Rect{X: 10, Y: 10, W: 120, H: 40}
	c.Box(card, 6, color.NRGBA{A: 160})
	c.Disc(card.Centre(), 8, color.NRGBA{R: 255, A: 255})
	fmt.Println(len(c.Marks()))
	// Output: 2
}
