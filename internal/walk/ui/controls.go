package ui

import (
	"math"

	"github.com/firn/firn/render/canvas"
)

// Range is the values of a slider.
type Range struct{ Low, High, Step float64 }

func (r Range) share(v float64) float64 { return min(max((v-r.Low)/(r.High-r.Low), 0), 1) }

// at divides last, so that steps of 0.05 give 0.35 and not 0.35000000000000003.
func (r Range) at(share float64) float64 {
	v := r.Low + min(max(share, 0), 1)*(r.High-r.Low)
	if r.Step < 1 {
		return math.Round(v/r.Step) / math.Round(1/r.Step)
	}
	return math.Round(v/r.Step) * r.Step
}

// Slider draws a value, which reading puts into words. While it is dragged it returns each new
// value once, so one that the caller refuses is not offered again and again.
func (c *Column) Slider(name, reading string, value float64, r Range) (next float64, moved bool) {
	const knob, thickness = 6, 4
	c.Pair(name, reading, Body)
	row := c.Row(LineHeight)
	track := canvas.Rect{X: row.X + knob, Y: row.Centre().Y - 1 - thickness/2, W: row.W - 2*knob, H: thickness}
	lit, _ := c.touch(name, row.Grown(2))
	if c.held == name {
		next = r.at((c.pointer.X - track.X) / track.W)
		moved, c.reported = next != c.reported && next != value, next
	}
	at := canvas.Point{X: track.X + r.share(value)*track.W, Y: track.Centre().Y}
	c.Box(canvas.Rect{X: row.X, Y: track.Y, W: row.W, H: thickness}, thickness, hover)
	c.Box(canvas.Rect{X: row.X, Y: track.Y, W: at.X - row.X, H: thickness}, thickness, Accent)
	if lit {
		c.Disc(at, knob+4, Faded(Accent, 0.25))
	}
	c.Disc(at, knob, Ink)
	return next, moved
}

// Choice draws a grid of options, and returns one that was clicked and is not the chosen one.
func (c *Column) Choice(name string, options []string, chosen string, columns int) (clicked string, ok bool) {
	c.Row(2)
	cell := c.Cells(len(options), columns, controlHeight, controlGap, controlGap)
	for i, option := range options {
		if c.Button(name+" "+option, cell(i), option, option == chosen) && option != chosen {
			clicked, ok = option, true
		}
	}
	c.Row(2)
	return clicked, ok
}

// Button draws a button that is on or off, and reports a click on it.
func (u *UI) Button(name string, r canvas.Rect, text string, on bool) bool {
	lit, pressed := u.touch(name, r)
	fill, ink, font := Well, Muted, Small
	switch {
	case on:
		fill, ink, font.Strong = Accent, onAccent, true
	case lit:
		fill, ink = hover, Ink
	}
	u.Box(r, controlRadius, fill)
	u.Label(r, Centre, text, font, ink)
	return pressed
}

// Switch is a button's name, and what it turns on and off.
type Switch struct {
	Name string
	On   *bool
}

// Switches draws a row of them.
func (c *Column) Switches(switches ...Switch) {
	c.Row(2)
	cell := c.Cells(len(switches), len(switches), controlHeight, controlGap, controlGap)
	for i, s := range switches {
		if c.Button(s.Name, cell(i), s.Name, *s.On) {
			*s.On = !*s.On
		}
	}
}
