package ui

// Action is a button that does something once. One that is not live is dim, and takes no click.
type Action struct {
	Text string
	Live bool
}

// Actions draws a row of them, and returns the index of the one that was clicked, or -1. Each is
// named by the row's name and its text, with a space between.
func (c *Column) Actions(name string, actions ...Action) (clicked int) {
	c.Row(2)
	cell := c.Cells(len(actions), len(actions), controlHeight, controlGap, controlGap)
	clicked = -1
	for i, a := range actions {
		r := cell(i)
		lit, pressed := c.touch(name+" "+a.Text, r)
		fill, ink := hover, Ink
		switch {
		case !a.Live:
			fill, ink = Faded(Well, 0.5), Faded(Muted, 0.45)
		case lit:
			fill, ink = Accent, onAccent
		}
		c.Box(r, controlRadius, fill)
		c.Label(r, Centre, a.Text, Small, ink)
		if pressed && a.Live {
			clicked = i
		}
	}
	return clicked
}
