package walk

import (
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/walk/ui"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/canvas"
)

const (
	tileMapColumns = 4
	tileGap        = 1 // between tiles
	levelColours   = 6 // the first keys of the level view's legend
)

// drawTiles draws a small map for each level, with the camera in its middle and north at the top.
// One map would not do: the levels differ in size a thousandfold.
func (s *session) drawTiles(c *ui.Column) {
	s.tiles = s.renderer.Tiles(s.tiles)
	c.Heading("Resident tiles", fmt.Sprintf("%d of %d", len(s.tiles), s.meter.latest.Snow.Slots))
	c.Row(4)
	levels, across := s.surveyTiles()
	side := (c.Width+6)/tileMapColumns - 6
	cell := c.Cells(levels, tileMapColumns, side+ui.LineHeight, 6, 2)
	square := func(level int) canvas.Rect {
		r := cell(level)
		r.H = side
		return r
	}
	for level := range levels {
		c.Box(square(level), 4, ui.Well)
	}
	keys, eye := scene.ViewLevel.Legend().Keys, s.pilot.position
	for _, t := range s.tiles {
		size, within := side/across, square(t.Level)
		r := canvas.Rect{X: within.Centre().X + (t.X-eye[0])/t.Side*size, Y: within.Centre().Y + (t.Z-eye[2])/t.Side*size, W: size, H: size}
		r.W, r.H = size-tileGap, size-tileGap
		if r = overlap(r, within.Grown(-2)); r.W <= 0 || r.H <= 0 {
			continue
		}
		fill := color.NRGBA(keys[t.Level%levelColours].Color)
		if !t.Needed {
			fill = ui.Faded(fill, 0.3)
		}
		c.Box(r, 0, fill)
	}
	ahead, _ := s.pilot.axes()
	for level := range levels {
		r := square(level)
		drawEye(c, r.Centre(), ahead)
		r.Y, r.H = r.Y+side, ui.LineHeight
		number, width := fmt.Sprint(level, "  "), distance(tileSide(s.tiles, level))
		r.X += (r.W - c.UI.Width(number+width, ui.Small)) / 2
		r.X += c.Label(r, ui.Left, number, ui.Small, ui.Ink)
		c.Label(r, ui.Left, width, ui.Small, ui.Muted)
	}
	c.Paragraph("Each level, and the width of its tiles. Dim ones are kept, but not needed now.", ui.Small, ui.Muted)
}

// drawEye marks the camera on a map.
func drawEye(c *ui.Column, at canvas.Point, ahead mgl64.Vec3) {
	shade := color.NRGBA{10, 16, 28, 200}
	nose := canvas.Point{X: at.X + 8*ahead[0], Y: at.Y + 8*ahead[2]}
	c.Line(at, nose, 3.5, shade)
	c.Disc(at, 3.5, shade)
	c.Line(at, nose, 1.5, ui.Ink)
	c.Disc(at, 2.5, ui.Ink)
}

// surveyTiles returns how many levels there are, and how many tiles wide their maps should be.
func (s *session) surveyTiles() (levels int, across float64) {
	const spare = 1.5 // tiles to each side, for those that are left behind
	for _, t := range s.tiles {
		levels = max(levels, t.Level+1)
	}
	return levels, 2 * (math.Ceil(float64(s.meter.latest.Snow.Reach)/render.TileCells) + spare)
}

// tileSide is the width of a level's tiles, which doubles from one to the next.
func tileSide(tiles []render.Tile, level int) float64 {
	return math.Ldexp(tiles[0].Side, level-tiles[0].Level)
}

func distance(metres float64) string {
	if metres >= 1000 {
		return fmt.Sprintf("%.0f km", metres/1000)
	}
	return fmt.Sprintf("%g m", metres)
}

func overlap(a, b canvas.Rect) canvas.Rect {
	x, y := max(a.X, b.X), max(a.Y, b.Y)
	return canvas.Rect{X: x, Y: y, W: min(a.X+a.W, b.X+b.W) - x, H: min(a.Y+a.H, b.Y+b.H) - y}
}
