package measure

import (
	"bytes"
	"html/template"
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

const (
	plotWidth  vg.Length = 330
	plotHeight vg.Length = 170

	// maxMarkers is the most frames that still get a dot each.
	maxMarkers = 40
)

// curveColours are Okabe and Ito's, which colour-blind readers can tell apart.
var curveColours = []color.RGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255},
	{204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255},
}

func curveColour(i int) color.RGBA { return curveColours[i%len(curveColours)] }

// curve gives a frame's value. One that is not finite leaves a gap.
type curve func(Measures) float64

// figure is a plot over the frames. It holds no text but its axes' numbers.
type figure struct {
	Caption     string
	Image       template.URL
	First, Last float64 // where the first and last frames lie, as shares of its width
}

// plot draws the curves, and gives nil if they have no point at all.
func (s *Sequence) plot(caption string, fromZero bool, curves []curve) (*figure, error) {
	p := plot.New()
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, color.Gray{228}
	p.Add(grid)
	empty := true
	for i, c := range curves {
		for _, points := range s.runs(c) {
			line, dots, err := plotter.NewLinePoints(points)
			if err != nil {
				return nil, err
			}
			line.Color, line.Width = curveColour(i), 1.3
			dots.Color, dots.Radius, dots.Shape = curveColour(i), 1.6, draw.CircleGlyph{}
			p.Add(line)
			if len(s.Frames) <= maxMarkers || len(points) == 1 {
				p.Add(dots)
			}
			empty = false
		}
	}
	if empty {
		return nil, nil
	}

	first, last := float64(s.Frames[0].Frame), float64(s.Frames[len(s.Frames)-1].Frame)
	p.X.Min, p.X.Max, p.X.Label.Text = first, last, "frame"
	if fromZero {
		p.Y.Min = 0
		if p.Y.Max == 0 {
			p.Y.Max = 1
		}
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = roundTicks{finest: 1}, roundTicks{finest: 1e-9}
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Color, axis.Tick.Color = color.Gray{150}, color.Gray{150}
		axis.Tick.Length = 3
		axis.Tick.Label.Font.Variant, axis.Label.TextStyle.Font.Variant = "Sans", "Sans"
		axis.Tick.Label.Font.Size, axis.Label.TextStyle.Font.Size = 9, 9
	}

	canvas := vgsvg.New(plotWidth, plotHeight)
	area := draw.Crop(draw.New(canvas), 2, -4, 2, -4)
	p.Draw(area)
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return nil, err
	}
	data := p.DataCanvas(area)
	x, _ := p.Transforms(&data)
	return &figure{caption, dataURL("image/svg+xml", svg.Bytes()), float64(x(first) / plotWidth), float64(x(last) / plotWidth)}, nil
}

// runs splits a curve at its gaps.
func (s *Sequence) runs(c curve) []plotter.XYs {
	var runs []plotter.XYs
	gap := true
	for _, frame := range s.Frames {
		v := c(frame.Measures)
		if math.IsNaN(v) || math.IsInf(v, 0) {
			gap = true
			continue
		}
		if gap {
			runs, gap = append(runs, nil), false
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], plotter.XY{X: float64(frame.Frame), Y: v})
	}
	return runs
}

// roundTicks marks multiples of 1, 2 or 5 times a power of ten. Unlike the
// library's ticks, they never fall between two frames.
type roundTicks struct{ finest float64 }

// Ticks gives at most seven marks from lo to hi.
func (r roundTicks) Ticks(lo, hi float64) []plot.Tick {
	least := max((hi-lo)/6, r.finest)
	decade := math.Pow(10, math.Floor(math.Log10(least)))
	step := 10 * decade
	for _, factor := range []float64{5, 2, 1} {
		if factor*decade >= least {
			step = factor * decade
		}
	}
	decimals := max(0, int(-math.Floor(math.Log10(step)+1e-9)))
	var ticks []plot.Tick
	for i := int64(math.Ceil(lo / step)); float64(i)*step <= hi; i++ {
		v := float64(i) * step
		ticks = append(ticks, plot.Tick{Value: v, Label: strconv.FormatFloat(v, 'f', decimals, 64)})
	}
	return ticks
}
