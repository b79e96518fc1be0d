package bench

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/firn/firn/assets/scene"
)

// pathColors stay apart for readers who do not tell red from green.
var pathColors = map[scene.SnowPath]color.Color{
	scene.SnowCached: color.RGBA{R: 0, G: 100, B: 180, A: 255},
	scene.SnowLegacy: color.RGBA{R: 230, G: 130, B: 40, A: 255},
}

// PlotFormat is a kind of picture file.
type PlotFormat string

// PlotFormatOf returns the format that a file's name asks for.
func PlotFormatOf(name string) (PlotFormat, error) {
	extension := strings.ToLower(filepath.Ext(name))
	if extension != ".svg" && extension != ".png" {
		return "", fmt.Errorf("%q is not a kind of file that plots are written to; end its name in .svg or .png", name)
	}
	return PlotFormat(extension), nil
}

// Plot draws each run's snow cost, frame by frame.
func Plot(format PlotFormat, runs ...*Report) ([]byte, error) {
	p, err := snowPlot(runs)
	if err != nil {
		return nil, err
	}
	const width, height, margin = 9 * vg.Inch, 4 * vg.Inch, vg.Inch / 6
	var canvas interface {
		vg.CanvasSizer
		io.WriterTo
	} = vgsvg.New(width, height)
	if format == ".png" {
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(144))}
	}
	page := draw.New(canvas)
	page.SetColor(color.White) // an SVG is otherwise transparent, and unreadable on a dark page
	page.Fill(page.Path())
	p.Draw(draw.Crop(page, margin, -margin, margin, -margin))
	var file bytes.Buffer
	_, err = canvas.WriteTo(&file)
	return file.Bytes(), err
}

func snowPlot(runs []*Report) (*plot.Plot, error) {
	p := plot.New()
	p.Title.Text = "Snow cost per frame on " + runs[0].Device + "\n" + runs[0].conditions()
	p.Title.Padding = vg.Points(8)
	p.X.Label.Text, p.Y.Label.Text = "frame", "snow_build + snow_cull (ms)"
	for _, style := range []*draw.TextStyle{
		&p.Title.TextStyle, &p.Legend.TextStyle, &p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label,
	} {
		style.Font.Variant, style.Font.Size = "Sans", vg.Points(11)
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, color.Gray{Y: 228}
	p.Add(grid)
	p.Legend.Top, p.Legend.Padding = true, vg.Points(4)
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(plainTicks), plot.TickerFunc(plainTicks)

	// The first run is drawn last, on top.
	for _, r := range slices.Backward(runs) {
		points := make(plotter.XYs, len(r.snowMs))
		for i, ms := range r.snowMs {
			points[i] = plotter.XY{X: float64(i), Y: ms}
		}
		line, err := plotter.NewLine(points)
		if err != nil {
			return nil, err
		}
		line.Color, line.Width = pathColors[r.Snow.Path], vg.Points(0.9)
		p.Add(line)
		p.Legend.Add(fmt.Sprintf("%s: p50 %.3f ms, p99 %.3f ms ", r.Snow.Path, r.SnowMs.P50, r.SnowMs.P99), line)
	}
	p.Y.Min, p.Y.Max = 0, p.Y.Max*1.25 // room for the legend
	return p, nil
}

// plainTicks labels the usual ticks with no trailing zeros: frame 25, and not 25.00.
func plainTicks(lo, hi float64) []plot.Tick {
	ticks := plot.DefaultTicks{}.Ticks(lo, hi)
	for i, tick := range ticks {
		if !tick.IsMinor() {
			ticks[i].Label = fmt.Sprintf("%.7g", tick.Value)
		}
	}
	return ticks
}
