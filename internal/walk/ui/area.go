package ui

import "github.com/firn/firn/render/canvas"

// Area is a control that its caller draws. It returns where the pointer is, whether that is over
// it, and whether it was clicked there.
func (u *UI) Area(name string, r canvas.Rect) (at canvas.Point, hovered, clicked bool) {
	hovered, clicked = u.touch(name, r)
	return u.pointer, hovered && r.Holds(u.pointer), clicked
}
