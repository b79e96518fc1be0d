package walk

import (
	"fmt"
	"math"

	"github.com/firn/firn/internal/walk/ui"
	"github.com/firn/firn/render/canvas"
)

const mebibyte = 1 << 20

func (s *session) drawProfiler(c *ui.Column) {
	f, latest := &s.meter.shown, &s.meter.latest
	c.Heading("Frame", "")
	drawGraph(c, &s.meter)

	c.Heading("Passes", milliseconds(f.mean(f.gpuMs))+" ms")
	drawBars(c, len(f.passes), func(i int) (string, float64) { return f.passes[i].Name, f.mean(f.passes[i].Ms) }, milliseconds)

	s.memory = s.renderer.Memory(s.memory)
	c.Heading("Memory", brief(float64(latest.VRAMBytes)/mebibyte, 100)+" MiB")
	drawBars(c, len(s.memory), func(i int) (string, float64) { return s.memory[i].Owner, float64(s.memory[i].Bytes) / mebibyte },
		func(size float64) string { return brief(size, 100) })

	snow, light, at := &latest.Snow, &latest.Reservoir, s.pilot.position
	c.Heading("Counters", "")
	c.Pair("Snow memory", fmt.Sprintf("%.0f of %.0f MiB", float64(snow.PeakBytes)/mebibyte, float64(snow.BudgetBytes)/mebibyte), ui.Small)
	c.Pair("Tiles built", fmt.Sprintf("%.0f a second, %d late", f.rate(f.tilesBuilt), snow.Late), ui.Small)
	c.Pair("Full builds", fmt.Sprint(s.meter.fullBuilds), ui.Small)
	c.Pair("Spatial reuse", fmt.Sprintf("%.0f%% of %d×%d",
		100*float64(light.SpatialPixels)/float64(max(light.SurfacePixels, 1)), light.Grid[0], light.Grid[1]), ui.Small)
	c.Pair("Camera", fmt.Sprintf("%.1f, %.1f, %.1f", at[0], at[1], at[2]), ui.Small)
}

func milliseconds(ms float64) string {
	if ms < 10 {
		return fmt.Sprintf("%.2f", ms)
	}
	return brief(ms, 100)
}

// drawGraph draws a bar for each recent frame's time on the device, and a line for its time on the CPU.
func drawGraph(c *ui.Column, m *meter) {
	longest := 0.0
	for _, t := range m.history {
		longest = max(longest, t.gpuMs, t.cpuMs)
	}
	top := roundUp(longest)
	words, plot := c.Row(ui.LineHeight), c.Row(56)
	c.Label(words, ui.Right, fmt.Sprintf("0 to %g ms", top), ui.Small, ui.Muted)
	words.X += c.Label(words, ui.Left, "GPU "+milliseconds(m.shown.mean(m.shown.gpuMs)), ui.Small, ui.Accent) + 12
	c.Label(words, ui.Left, "CPU "+milliseconds(m.shown.mean(m.shown.cpuMs)), ui.Small, ui.Warning)
	c.Box(plot, 3, ui.Well)
	c.Box(canvas.Rect{X: plot.X, Y: plot.Centre().Y, W: plot.W, H: 1}, 0, ui.Well)

	width, frames := plot.W/graphFrames, min(m.frames, graphFrames)
	at := func(age int, ms float64) canvas.Point {
		return canvas.Point{X: plot.X + plot.W - (float64(age)+0.5)*width, Y: plot.Y + plot.H*(1-ms/top)}
	}
	for age := range frames {
		p := at(age, m.recent(age).gpuMs)
		c.Box(canvas.Rect{X: p.X - width/2, Y: p.Y, W: width, H: plot.Y + plot.H - p.Y}, 0, ui.Faded(ui.Accent, 0.6))
	}
	for age := 1; age < frames; age++ {
		c.Line(at(age, m.recent(age).cpuMs), at(age-1, m.recent(age-1).cpuMs), 1.25, ui.Warning)
	}
	c.Row(2)
}

// roundUp returns the next of 1, 2, 5, 10, 20 and so on.
func roundUp(v float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(max(v, 1))))
	for _, step := range [...]float64{1, 2, 5} {
		if v <= step*decade {
			return step * decade
		}
	}
	return 10 * decade
}

// drawBars lists figures in two columns, each on a bar that compares it with the largest.
func drawBars(c *ui.Column, count int, item func(i int) (name string, value float64), format func(float64) string) {
	largest := math.SmallestNonzeroFloat64
	for i := range count {
		_, value := item(i)
		largest = max(largest, value)
	}
	cell, rows := c.Cells(count, 2, 15, 8, 2), (count+1)/2
	for i := range count {
		name, value := item(i)
		r := cell(i%rows*2 + i/rows) // down, then across
		c.Box(r, 3, ui.Faded(ui.Well, 0.6))
		if bar := (canvas.Rect{X: r.X, Y: r.Y, W: r.W * value / largest, H: r.H}); bar.W >= 1 {
			c.Box(bar, 3, ui.Faded(ui.Accent, 0.26))
		}
		r.X, r.W = r.X+5, r.W-10
		c.Label(r, ui.Left, name, ui.Small, ui.Muted)
		c.Label(r, ui.Right, format(value), ui.Small, ui.Ink)
	}
}
