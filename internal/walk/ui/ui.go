// Package ui is a small immediate-mode interface on a canvas: cards that hold rows of text,
// sliders and choices. One function both draws a control and returns what the mouse did to it.
// It needs no window and no device.
package ui

import (
	"image"
	"math"

	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render/canvas"
)

// UI is a canvas, and what must be remembered between frames. Lengths are in points.
type UI struct {
	canvas.Canvas
	Size canvas.Point // of the picture

	scale   float64
	need    canvas.Point // the room that the last pass asked for
	heights map[string]float64
	places  map[string]canvas.Rect
	settled bool // the last pass drew every card at its right height

	pointer  canvas.Point
	pressed  bool    // the button went down just now
	held     string  // the control that it went down on
	reported float64 // by the held slider
	overCard bool
}

// Screen says what a UI is drawn on.
type Screen struct {
	Size  image.Point // in pixels
	Scale float64     // the pixels to a point that the desktop asks for
}

// Draw calls cards to draw a frame, with the pointer where it is now. It calls it again if a card
// changed its size. The scale is the screen's, or less if the cards would not fit.
func (u *UI) Draw(s Screen, p input.Pointer, cards func()) {
	const mostPasses = 3
	for range mostPasses {
		if u.pass(s, p, cards); u.settled && u.fit(s) == u.scale {
			return
		}
	}
}

// Click is Draw for the moment at which the pointer's button went down or up. It reports whether
// that was over a card.
func (u *UI) Click(s Screen, p input.Pointer, cards func()) (taken bool) {
	u.Draw(s, p, cards)
	if u.held = ""; p.Down {
		u.pressed = true
		u.pass(s, p, cards)
		u.pressed = false
	}
	return u.overCard
}

// Nowhere is the pointer to give while the mouse is captured.
var Nowhere = input.Pointer{X: -1, Y: -1}

// Release lets go of any control that is held.
func (u *UI) Release() { u.held = "" }

func (u *UI) pass(s Screen, p input.Pointer, cards func()) {
	if u.heights == nil {
		u.heights, u.places = map[string]float64{}, map[string]canvas.Rect{}
	}
	u.scale = u.fit(s)
	u.Reset(u.scale)
	clear(u.places)
	u.Size = canvas.Point{X: float64(s.Size.X) / u.scale, Y: float64(s.Size.Y) / u.scale}
	u.pointer = canvas.Point{X: p.X / u.scale, Y: p.Y / u.scale}
	u.need, u.settled, u.overCard = canvas.Point{}, true, false
	cards()
}

// fit shrinks in steps, so that letters are not rasterized anew on each frame of a resize.
func (u *UI) fit(s Screen) float64 {
	const steps, least = 32, 0.25
	room := min(float64(s.Size.X)/max(u.need.X, 1), float64(s.Size.Y)/max(u.need.Y, 1))
	return max(min(s.Scale, math.Floor(room*steps)/steps), least)
}

// Need asks for a picture of at least this many points.
func (u *UI) Need(width, height float64) {
	u.need = canvas.Point{X: max(u.need.X, width), Y: max(u.need.Y, height)}
}

// Place returns where a card or a control was drawn last, in pixels. A choice is named by its
// control and its own name, with a space between.
func (u *UI) Place(name string) (r image.Rectangle, drawn bool) {
	p, drawn := u.places[name]
	pixel := func(points float64) int { return int(math.Round(points * u.scale)) }
	return image.Rect(pixel(p.X), pixel(p.Y), pixel(p.X+p.W), pixel(p.Y+p.H)), drawn
}

// Card says where a card goes.
type Card struct {
	Name    string
	At      canvas.Point
	Anchor  canvas.Point // the point of the card that is At, in shares of its size
	Width   float64
	Compact bool // it has less padding
}

// Card draws a card as tall as its rows, and returns where it is.
func (u *UI) Card(c Card, rows func(*Column)) canvas.Rect {
	height, padY := u.heights[c.Name], Padding-2.0
	if c.Compact {
		padY = Padding / 2
	}
	r := canvas.Rect{X: math.Round(c.At.X - c.Anchor.X*c.Width), Y: math.Round(c.At.Y - c.Anchor.Y*height), W: c.Width, H: height}
	u.Shadow(canvas.Rect{X: r.X, Y: r.Y + 3, W: r.W, H: r.H}, cardRadius, 10, shadow)
	u.Box(r, cardRadius, glass)
	column := Column{UI: u, X: r.X + Padding, Y: r.Y + padY, Width: r.W - 2*Padding}
	rows(&column)
	r.H = math.Round(column.Y + padY - r.Y)
	u.heights[c.Name], u.places[c.Name] = r.H, r
	u.settled, u.overCard = u.settled && r.H == height, u.overCard || r.Holds(u.pointer)
	return r
}

// touch tracks the pointer over a control.
func (u *UI) touch(name string, r canvas.Rect) (hovered, pressed bool) {
	u.places[name] = r
	hovered = r.Holds(u.pointer) && u.held == ""
	if pressed = hovered && u.pressed; pressed {
		u.held, u.reported = name, math.NaN()
	}
	return hovered || u.held == name, pressed
}
