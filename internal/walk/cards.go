package walk

import (
	"fmt"
	"image/color"
	"path/filepath"
	"strings"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/walk/ui"
	"github.com/firn/firn/render/canvas"
)

// The widths of the cards, in points.
const (
	panelWidth    = 296
	profilerWidth = 312
	tilesWidth    = 296
	legendWidth   = 420
	helpWidth     = 700
)

// drawCards lays out the overlay. The status and the profiler are on the left, with the tile map
// beside them, and the panel is on the right. The legend and messages are at the bottom, between.
func (s *session) drawCards() {
	u := &s.ui
	u.Need(legendWidth+2*ui.Margin, 0)
	left, right := float64(ui.Margin), u.Size.X-ui.Margin
	if !s.hidden {
		left, right = s.drawSides()
	}
	s.drawSight()
	middle := min(max(u.Size.X/2, left+legendWidth/2), right-legendWidth/2)
	at := canvas.Point{X: middle, Y: u.Size.Y - ui.Margin}
	stack := func(card ui.Card, rows func(*ui.Column)) {
		card.At, card.Anchor = at, canvas.Point{X: 0.5, Y: 1}
		at.Y -= u.Card(card, rows).H + ui.Margin
	}
	if view := s.renderer.Settings().Debug; view != scene.ViewFinal && !s.hidden && !s.open.help {
		stack(ui.Card{Name: "legend", Width: legendWidth}, func(c *ui.Column) { drawLegend(c, view) })
	}
	if s.fault != (fault{}) {
		stack(ui.Card{Name: "fault", Width: legendWidth}, s.drawFault)
	}
	if s.notice.left > 0 {
		width := min(u.Width(s.notice.text, ui.Body)+2*ui.Padding+2, legendWidth)
		stack(ui.Card{Name: "notice", Width: width, Compact: true}, s.drawNotice)
	}
	if s.open.help && !s.hidden {
		centre := canvas.Point{X: u.Size.X / 2, Y: u.Size.Y / 2}
		r := u.Card(ui.Card{Name: "help", At: centre, Anchor: canvas.Point{X: 0.5, Y: 0.5}, Width: helpWidth}, drawHelp)
		u.Need(r.W+2*ui.Margin, r.H+2*ui.Margin)
	}
}

// drawSides returns the stretch of the bottom edge that the tall cards leave free. The help takes
// their place while it is open.
func (s *session) drawSides() (left, right float64) {
	u := &s.ui
	left, right = ui.Margin, u.Size.X-ui.Margin
	if s.open.help {
		return left, right
	}
	status := s.drawStatus()
	at := canvas.Point{X: left, Y: status.Y + status.H + ui.Margin/2}
	side := func(card ui.Card, rows func(*ui.Column)) float64 {
		r := u.Card(card, rows)
		u.Need(0, r.Y+r.H+ui.Margin)
		return r.W + ui.Margin
	}
	if s.open.profiler {
		left += side(ui.Card{Name: "profiler", At: at, Width: profilerWidth}, s.drawProfiler)
	}
	if at.X = left; s.streamMap.open {
		left += side(ui.Card{Name: "streaming", At: at, Width: streamMapWidth}, s.drawStreamMap)
	}
	if at.X = left; s.open.tiles {
		side(ui.Card{Name: "tiles", At: at, Width: tilesWidth}, s.drawTiles)
	}
	if s.open.panel {
		corner := canvas.Point{X: right, Y: ui.Margin}
		right -= side(ui.Card{Name: "panel", At: corner, Anchor: canvas.Point{X: 1}, Width: panelWidth}, s.drawPanel)
	}
	u.Need(left+legendWidth+u.Size.X-right, 0)
	return left, right
}

// states names the switches that are not as they start.
func (s *session) states() (names []string) {
	for _, state := range [...]struct {
		on   bool
		name string
	}{{s.paused, "paused"}, {s.frozen, "culling frozen"}, {!s.vsync, "no vsync"}, {s.travel.waits(), "waiting for ground"}} {
		if state.on {
			names = append(names, state.name)
		}
	}
	return names
}

func (s *session) gait() string {
	switch {
	case s.onRoute && s.Settings.Route != "":
		return "route " + filepath.Base(s.Settings.Route)
	case s.pilot.flying:
		return "flying"
	}
	return "walking"
}

// title names the state that keys change, so that it can be seen with the overlays hidden.
func (s *session) title() string {
	c := s.renderer.Settings()
	parts := []string{"Firn", filepath.Base(s.Scene), c.Debug.String(), c.SnowPath.String() + " snow", c.Size.String(), s.gait()}
	return strings.Join(append(parts, s.states()...), " | ")
}

// drawStatus draws the one line that is always there.
func (s *session) drawStatus() canvas.Rect {
	const gap, capGap = 14, 5
	type item struct {
		key, text string
		font      canvas.Font
		ink       color.NRGBA
	}
	u, f, gait := &s.ui, &s.meter.shown, s.gait()
	if !s.onRoute || s.Settings.Route == "" {
		gait += " " + brief(s.pilot.speed(s.seconds), 10) + " m/s"
	}
	items := []item{{"", brief(f.rate(f.frames), 10) + " fps", ui.Strong, ui.Ink}, {"", gait, ui.Body, ui.Muted}}
	for _, state := range s.states() {
		items = append(items, item{"", state, ui.Body, ui.Warning})
	}
	items = append(items, item{"F1", "keys", ui.Body, ui.Muted}, item{"F2", "panel", ui.Body, ui.Muted})

	width := 2.0*ui.Padding - gap
	for _, it := range items {
		if width += u.Width(it.text, it.font) + gap; it.key != "" {
			width += u.KeyCapWidth(it.key) + capGap
		}
	}
	card := ui.Card{Name: "status", At: canvas.Point{X: ui.Margin, Y: ui.Margin}, Width: width, Compact: true}
	return u.Card(card, func(c *ui.Column) {
		r := c.Row(ui.LineHeight)
		for _, it := range items {
			if it.key != "" {
				r.X += u.KeyCap(r, it.key) + capGap
			}
			r.X += u.Label(r, ui.Left, it.text, it.font, it.ink) + gap
		}
	})
}

// brief writes a number with one decimal, or with none from a size on.
func brief(v, whole float64) string {
	if v >= whole {
		return fmt.Sprintf("%.0f", v)
	}
	return fmt.Sprintf("%.1f", v)
}

func (s *session) drawNotice(c *ui.Column) {
	ink := ui.Ink
	if s.notice.warning {
		ink = ui.Warning
	}
	c.Paragraph(s.notice.text, ui.Body, ink)
}

func (s *session) drawFault(c *ui.Column) {
	c.Paragraph(s.fault.what, ui.Strong, ui.Warning)
	c.Row(3)
	c.Paragraph(s.fault.why, ui.Body, ui.Ink)
	c.Row(3)
	c.Paragraph("The old scene is still running. "+s.fault.keys, ui.Small, ui.Muted)
}

func drawHelp(c *ui.Column) {
	const gutter, keysWidth, rowHeight = 28, 104, 22
	top, width := c.Y, (c.Width-gutter)/2
	for i, groups := range keyHelp {
		column := ui.Column{UI: c.UI, X: c.X + float64(i)*(width+gutter), Y: top, Width: width}
		for _, group := range groups {
			column.Heading(group.title, "")
			for _, row := range group.rows {
				r := column.Row(rowHeight)
				for key := range strings.FieldsSeq(row.keys) {
					r.X += c.KeyCap(r, key) + 3
				}
				r.X = column.X + keysWidth
				c.Label(r, ui.Left, row.does, ui.Body, ui.Ink)
			}
		}
		c.Y = max(c.Y, column.Y)
	}
}
