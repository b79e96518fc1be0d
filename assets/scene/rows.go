package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/geo"
)

// row spaces things along a line.
type row struct {
	line    *trace
	pieces  []Range   // m along the line; there are several only if it has gaps
	spacing float64   // m
	offsets []float64 // m to the right, taken in turn
}

// station is the place of one member of a row.
type station struct {
	at       mgl64.Vec2
	facing   float64 // compass degrees: towards the line, or to its right from a place on it
	span     float64 // m between the ends of a panel
	afterGap bool
}

func (d *decoder) row(t table, spacing float64) row {
	r := row{line: new(trace), spacing: t.number("spacing", spacing, lengths), offsets: t.offsets()}
	var whole []Range
	for _, run := range runs(d.chain(t, "along")) {
		for i, p := range run {
			if r.line.add(p.onMap()); i == 0 {
				whole = append(whole, Range{Lo: r.line.length()})
			}
			whole[len(whole)-1].Hi = r.line.length()
		}
	}
	stretch := t.interval("stretch", Range{0, math.Inf(1)}, span{0, coordinates.hi})
	for _, piece := range whole {
		if piece = (Range{max(piece.Lo, stretch.Lo), min(piece.Hi, stretch.Hi)}); piece.Lo <= piece.Hi {
			r.pieces = append(r.pieces, piece)
		}
	}
	if len(r.pieces) == 0 && t.err == nil {
		t.fail(t.find("stretch"), "stretch", "the line is only %.1f m long, or has a gap there; start the stretch sooner", r.line.length())
	}
	return r
}

// offsets reads one number or a list of them.
func (t table) offsets() []float64 {
	valid := span{-lengths.hi, lengths.hi}
	n := t.find("offset")
	if n == nil || len(n.items) == 0 {
		return []float64{t.number("offset", 0, valid)}
	}
	offsets := make([]float64, len(n.items))
	for i, item := range n.items {
		offsets[i] = t.toNumber(item, "offset", valid)
	}
	return offsets
}

func facing(heading mgl64.Vec2, offset float64) float64 {
	if offset > 0 {
		return geo.Heading(heading) - 90
	}
	return geo.Heading(heading) + 90
}

func tooMany(t table, count float64, room int) bool {
	if count > float64(room) {
		t.fail(t.node, "spacing", "this row has %.0f members, and there is room for %d; space them wider", count, room)
	}
	return t.err != nil
}

// stations returns a place at the start of each piece of the row, and then one every spacing.
func (r row) stations(t table, room int) (stations []station) {
	for _, piece := range r.pieces {
		// Rounding must not lose the end of a line that is a whole number of spacings.
		count := math.Floor((piece.Hi-piece.Lo)/r.spacing+1e-9) + 1
		if tooMany(t, float64(len(stations))+count, room) {
			return nil
		}
		stations = slices.Grow(stations, int(count))
		for i := range int(count) {
			p, heading := r.line.at(piece.Lo + float64(i)*r.spacing)
			offset := r.offsets[i%len(r.offsets)]
			stations = append(stations, station{at: p.Add(rightOf(heading).Mul(offset)), facing: facing(heading, offset), afterGap: i == 0 && len(stations) > 0})
		}
	}
	return stations
}

// panels returns pieces of about the spacing that meet end to end, in a run at each offset.
func (r row) panels(t table, room int) (panels []station) {
	for _, offset := range r.offsets {
		for _, piece := range r.pieces {
			if t.err == nil {
				panels = r.fill(t, panels, r.line.beside(piece.Lo, piece.Hi, offset), offset, room)
			}
		}
	}
	if len(panels) == 0 && t.err == nil {
		t.fail(t.find("along"), "along", "the line has no length to fill; give two points that differ")
	}
	return panels
}

// fill adds the panels of one line. One always ends at a corner.
func (r row) fill(t table, panels []station, line *trace, offset float64, room int) []station {
	const corner = 0.94 // the cosine of 20°
	from := 0.0
	for i := 1; i < len(line.points); i++ {
		if i < len(line.points)-1 && line.heading(i-1).Dot(line.heading(i)) > corner {
			continue
		}
		to := line.starts[i]
		count := max(1, math.Round((to-from)/r.spacing))
		if tooMany(t, float64(len(panels))+count, room) {
			return nil
		}
		for k := range int(count) {
			a, _ := line.at(from + (to-from)*float64(k)/count)
			b, _ := line.at(from + (to-from)*float64(k+1)/count)
			panels = append(panels, station{at: a.Add(b).Mul(0.5), facing: facing(b.Sub(a), offset), span: b.Sub(a).Len()})
		}
		from = to
	}
	return panels
}
