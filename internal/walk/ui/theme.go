package ui

import (
	"image/color"

	"github.com/firn/firn/render/canvas"
)

// Lengths, in points.
const (
	Margin     = 12 // around and between cards
	Padding    = 14 // between a card's sides and its rows
	LineHeight = 18

	cardRadius    = 9
	controlRadius = 5
	controlHeight = 21
	controlGap    = 3
)

// The fonts.
var (
	Body   = canvas.Font{Size: 13}
	Strong = canvas.Font{Size: 13, Strong: true}
	Small  = canvas.Font{Size: 11.5}

	heading = canvas.Font{Size: 11, Strong: true}
)

// The colours. Cards are dark enough for Muted to be read over sunlit snow.
var (
	Ink     = color.NRGBA{238, 243, 249, 255}
	Muted   = color.NRGBA{166, 179, 197, 255}
	Accent  = color.NRGBA{134, 199, 255, 255}
	Warning = color.NRGBA{255, 190, 120, 255}
	Well    = color.NRGBA{190, 212, 245, 22} // behind a control or a graph

	hover    = color.NRGBA{190, 212, 245, 52}
	onAccent = color.NRGBA{10, 24, 42, 255}
	glass    = color.NRGBA{15, 21, 32, 236}
	shadow   = color.NRGBA{4, 10, 24, 56}
)

// Faded returns a colour with a share of its opacity.
func Faded(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(float64(c.A) * share)
	return c
}
