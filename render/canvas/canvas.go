// Package canvas describes what to draw over a window's picture: a list of boxes, lines and
// letters. It needs no device.
//
// Callers work in points. A canvas turns them into pixels at its scale, puts the edges of boxes
// on whole pixels and rasterizes letters at their true size, so all is sharp on any screen.
package canvas

import (
	"image"
	"image/color"
	"math"
)

// Point is a place, with x to the right and y down from the picture's top left corner.
type Point struct{ X, Y float64 }

// Rect is a rectangle: its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Holds reports whether p lies in r.
func (r Rect) Holds(p Point) bool { return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H }

// Grown returns r with each edge moved outwards.
func (r Rect) Grown(by float64) Rect { return Rect{r.X - by, r.Y - by, r.W + 2*by, r.H + 2*by} }

// Centre returns the middle of r.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Kind is the shape of a Mark.
type Kind int

// The kinds of marks.
const (
	KindBox  Kind = iota // from corner From to corner To, with corners of Radius
	KindLine             // all within Radius of the segment between From and To
	KindMask             // Mask, with its top left pixel at From
)

// Mark is one shape, in pixels. Colours are sRGB codes, and are blended as such.
type Mark struct {
	Kind        Kind
	From, To    Point
	Radius      float64
	Blur        float64     // how far to either side of the edge the shape fades; 0 is crisp
	Left, Right color.NRGBA // the colour runs from one to the other
	Mask        *image.Alpha
}

// Canvas is a list of marks, the later over the earlier. Call Reset before each use.
type Canvas struct {
	marks []Mark
	scale float64
	faces map[Font]*face
}

// Reset empties the canvas, and sets how many pixels make a point.
func (c *Canvas) Reset(scale float64) {
	if c.marks = c.marks[:0]; scale != c.scale {
		c.scale, c.faces = scale, map[Font]*face{}
	}
}

// Marks returns all that has been drawn, until the next Reset. It is safe on nil. A mark's mask
// never changes, so it may be cached by its address.
func (c *Canvas) Marks() []Mark {
	if c == nil {
		return nil
	}
	return c.marks
}

// Box fills a rectangle with rounded corners. It is at least a pixel wide and high.
func (c *Canvas) Box(r Rect, radius float64, fill color.NRGBA) { c.Gradient(r, radius, fill, fill) }

// Gradient is Box with a colour that runs from left to right.
func (c *Canvas) Gradient(r Rect, radius float64, left, right color.NRGBA) {
	from := Point{c.snap(r.X), c.snap(r.Y)}
	to := Point{max(c.snap(r.X+r.W), from.X+1), max(c.snap(r.Y+r.H), from.Y+1)}
	radius = min(radius*c.scale, (to.X-from.X)/2, (to.Y-from.Y)/2)
	c.marks = append(c.marks, Mark{Kind: KindBox, From: from, To: to, Radius: radius, Left: left, Right: right})
}

// Shadow is Box with an edge that fades over blur points to either side.
func (c *Canvas) Shadow(r Rect, radius, blur float64, fill color.NRGBA) {
	c.Box(r, radius, fill)
	c.marks[len(c.marks)-1].Blur = blur * c.scale
}

// Line draws a straight stroke with round ends.
func (c *Canvas) Line(from, to Point, width float64, ink color.NRGBA) {
	pixels := func(p Point) Point { return Point{p.X * c.scale, p.Y * c.scale} }
	c.marks = append(c.marks, Mark{Kind: KindLine, From: pixels(from), To: pixels(to), Radius: width * c.scale / 2, Left: ink, Right: ink})
}

// Disc fills a circle.
func (c *Canvas) Disc(centre Point, radius float64, fill color.NRGBA) {
	c.Line(centre, centre, 2*radius, fill)
}

func (c *Canvas) snap(points float64) float64 { return math.Round(points * c.scale) }
