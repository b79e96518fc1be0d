package walk

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/walk/ui"
	"github.com/firn/firn/render/canvas"
	"github.com/firn/firn/snowmesh/stream"
)

const (
	streamMapWidth = 328
	// mapPages is how many pages the map spans. On coarse levels that is the whole terrain.
	mapPages = 22
	// reliefSide is how many squares of hill shading it spans.
	reliefSide = 44
)

var (
	stateInks = [...]color.NRGBA{
		stream.Pending: {255, 150, 60, 255}, stream.Spare: {170, 150, 230, 255},
		stream.Loaded: {80, 160, 255, 255}, stream.Activated: {80, 220, 140, 255},
	}
	sourceInk = color.NRGBA{255, 230, 110, 255}
)

// streamMap is what the map of pages keeps between frames.
type streamMap struct {
	open    bool
	layer   int
	cells   []stream.Cell
	regions []stream.Region
	outline []mgl64.Vec2
}

// toggleStreamMap frees the mouse, since the map is there to be clicked.
func (s *session) toggleStreamMap() {
	s.toggle(&s.streamMap.open)
	s.mouseCaptured = s.mouseCaptured && !s.streamMap.open
}

// A chart places the world on a square of the screen, with north at the top.
type chart struct {
	canvas.Rect
	centre   mgl64.Vec2
	perMetre float64
}

func (c chart) point(p mgl64.Vec2) canvas.Point {
	return canvas.Point{X: c.Centre().X + (p[0]-c.centre[0])*c.perMetre, Y: c.Centre().Y + (p[1]-c.centre[1])*c.perMetre}
}

func (c chart) place(p canvas.Point) mgl64.Vec2 {
	return c.centre.Add(mgl64.Vec2{p.X - c.Centre().X, p.Y - c.Centre().Y}.Mul(1 / c.perMetre))
}

func (c chart) box(lo, hi mgl64.Vec2) canvas.Rect {
	a, b := c.point(lo), c.point(hi)
	return canvas.Rect{X: a.X, Y: a.Y, W: b.X - a.X, H: b.Y - a.Y}
}

// polygon draws as much of a closed line as lies on the chart.
func (c chart) polygon(u *ui.UI, corners []mgl64.Vec2, width float64, ink color.NRGBA) {
	for i, corner := range corners {
		a, b := c.point(corner), c.point(corners[(i+1)%len(corners)])
		from, to := 0.0, 1.0
		for _, axis := range [...][4]float64{{a.X, b.X - a.X, c.X, c.W}, {a.Y, b.Y - a.Y, c.Y, c.H}} {
			enter, leave := (axis[2]-axis[0])/axis[1], (axis[2]+axis[3]-axis[0])/axis[1]
			from, to = max(from, min(enter, leave)), min(to, max(enter, leave))
		}
		if along := func(t float64) canvas.Point { return canvas.Point{X: a.X + t*(b.X-a.X), Y: a.Y + t*(b.Y-a.Y)} }; from < to {
			u.Line(along(from), along(to), width, ink)
		}
	}
}

// drawStreamMap shows the pages of one layer, and what asks for them. A click teleports.
func (s *session) drawStreamMap(c *ui.Column) {
	pages, m := s.renderer.Streamer(), &s.streamMap
	stats := pages.Stats()
	c.Heading("Streaming", fmt.Sprintf("%.0f of %.0f MiB", float64(stats.Bytes)/(1<<20), s.renderer.Settings().PageBudget))
	m.cells = pages.Cells(m.cells)
	s.chooseLayer(c, pages)
	layer := pages.Layers()[m.layer]

	lo, hi := s.pilot.field.Bounds()
	terrainLo, terrainHi := mgl64.Vec2{lo[0], lo[2]}, mgl64.Vec2{hi[0], hi[2]}
	span, whole := mapPages*max(layer.Side[0], layer.Side[1]), max(hi[0]-lo[0], hi[2]-lo[2])
	on := chart{c.Row(c.Width), s.pilot.camera().OnMap(), c.Width / span}
	if span >= whole {
		on.centre, on.perMetre = mgl64.Vec2{}, c.Width/whole
	}
	land := overlap(on.box(terrainLo, terrainHi), on.Rect)
	c.Box(on.Rect, 0, ui.Well)
	s.drawRelief(c, on, land)
	for _, cell := range m.cells {
		if r := overlap(on.box(layer.Square(cell.X, cell.Z)).Grown(-0.5), land); cell.Layer == m.layer && r.W > 0 && r.H > 0 {
			c.Box(r, 0, ui.Faded(stateInks[cell.State], 0.42))
		}
	}
	s.drawSources(c, on, pages)

	hint := fmt.Sprintf("%.3g km across. Click to teleport.", c.Width/on.perMetre/1000)
	if pointer, hovered, clicked := c.Area("map", land); hovered {
		to := on.place(pointer)
		if hint = fmt.Sprintf("Click to teleport to x = %.0f, z = %.0f.", to[0], to[1]); clicked {
			s.teleportTo(to)
		}
	}
	drawStateKeys(c)
	c.Paragraph(hint, ui.Small, ui.Muted)
	s.drawGrid(c, pages, &stats)
}

// chooseLayer offers the layers that have pages, but for those that are too coarse to tell anything.
func (s *session) chooseLayer(c *ui.Column, pages *stream.Streamer) {
	m, layers := &s.streamMap, pages.Layers()
	m.layer = min(m.layer, len(layers)-1)
	var names []string
	for i, l := range layers {
		if i == 0 || i == m.layer || l.Pages[0]*l.Pages[1] > 4 && slices.ContainsFunc(m.cells, func(c stream.Cell) bool { return c.Layer == i }) {
			names = append(names, l.Name)
		}
	}
	if name, ok := c.Choice("layer", names, layers[m.layer].Name, 4); ok {
		m.layer = slices.IndexFunc(layers, func(l *stream.Layer) bool { return l.Name == name })
	}
	c.Row(2)
}

// drawRelief shades the terrain's overview from the north-west, in squares that are fixed to the ground.
func (s *session) drawRelief(c *ui.Column, on chart, land canvas.Rect) {
	side, f := on.W/on.perMetre/reliefSide, s.pilot.field
	corner := on.place(canvas.Point{X: on.X, Y: on.Y})
	first := mgl64.Vec2{math.Floor(corner[0] / side), math.Floor(corner[1] / side)}
	for n := range (reliefSide + 1) * (reliefSide + 1) {
		lo := first.Add(mgl64.Vec2{float64(n % (reliefSide + 1)), float64(n / (reliefSide + 1))}).Mul(side)
		hi := lo.Add(mgl64.Vec2{side, side})
		if r := overlap(on.box(lo, hi), land); r.W > 0 && r.H > 0 {
			rise := (f.CoarseGround(hi.Elem()) - f.CoarseGround(lo.Elem())) / side
			grey := uint8(78 + 56*math.Tanh(1.5*rise))
			c.Box(r, 0, color.NRGBA{grey, grey + 4, grey + 12, 255})
		}
	}
}

func (s *session) drawSources(c *ui.Column, on chart, pages *stream.Streamer) {
	m := &s.streamMap
	outline := func(shape stream.Shape, width float64, ink color.NRGBA) {
		if !math.IsInf(shape.Radius, 0) {
			m.outline = shape.Outline(m.outline[:0])
			on.polygon(c.UI, m.outline, width, ink)
		}
	}
	m.regions = pages.Regions(m.regions[:0], m.layer)
	for _, region := range m.regions {
		outline(region.Shape, 1, ui.Faded(stateInks[region.State], 0.9))
	}
	for _, h := range pages.Sources() {
		if source := h.Source(); source.Levels == nil || slices.Contains(source.Levels, pages.Layers()[m.layer].Level) {
			outline(source.Shape, 1.5, sourceInk)
		}
	}
	at := s.pilot.camera().OnMap()
	lo, hi := pages.Ring(at)
	outline(stream.Shape{Centre: lo.Add(hi).Mul(0.5), Size: hi.Sub(lo)}, 1.5, ui.Ink)
	if eye := on.point(at); on.Holds(eye) {
		ahead, _ := s.pilot.axes()
		drawEye(c, eye, ahead)
	}
}

func drawStateKeys(c *ui.Column) {
	c.Row(3)
	r := c.Row(ui.LineHeight)
	for _, state := range [...]stream.State{stream.Activated, stream.Loaded, stream.Pending, stream.Spare} {
		c.Disc(canvas.Point{X: r.X + 4, Y: r.Centre().Y}, 4, stateInks[state])
		r.X += 12
		r.X += c.Label(r, ui.Left, state.String(), ui.Small, ui.Ink) + 14
	}
}

// drawGrid gives the grid's settings, the streamer's counts and the first sources.
func (s *session) drawGrid(c *ui.Column, pages *stream.Streamer, stats *stream.Stats) {
	const mostListed = 4
	settings, loadingRange := s.renderer.Settings(), "as far as drawn"
	if settings.LoadingRange > 0 {
		loadingRange = fmt.Sprintf("%g m", settings.LoadingRange)
	}
	c.Heading("Grid", fmt.Sprintf("%.3g m cells", pages.Config().CellSize))
	c.Pair("Loading range", loadingRange, ui.Small)
	c.Pair("Ring ready on entry", fmt.Sprintf("%d of %d", stats.CentresReady, stats.Centres), ui.Small)
	c.Pair("Pending, backlog", fmt.Sprintf("%d, %d", stats.Pending, stats.Backlog), ui.Small)
	for _, h := range pages.Sources()[:min(len(pages.Sources()), mostListed)] {
		progress := "complete"
		if done, total := h.Progress(); !h.Complete() {
			progress = fmt.Sprintf("%d of %d pages", done, total)
		}
		name, _ := c.Wrap(h.Source().Name, ui.Small, c.Width/2)
		c.Pair(name, progress, ui.Small)
	}
	blocks := settings.BlockWhenSlow
	if c.Switches(ui.Switch{Name: "Block when slow", On: &blocks}); blocks != settings.BlockWhenSlow {
		s.configure(func(c *scene.Settings) { c.BlockWhenSlow = blocks })
	}
}
