package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// row spaces things along a line.
type row struct {
	line     *trace
	from, to float64   // m along the line
	spacing  float64   // m
	offsets  []float64 // m to the right, taken in turn
}

// station is the place of one member of a row.
type station struct {
	at     mgl64.Vec2
	facing float64 // compass degrees: towards the line, or to its right from a place on it
	span   float64 // m between the ends of a panel
}

func (d *decoder) row(t table, spacing float64) row {
	r := row{line: new(trace), spacing: t.number("spacing", spacing, lengths), offsets: t.offsets()}
	for _, p := range d.chain(t, "along") {
		r.line.add(p.onMap())
	}
	if len(r.line.points) == 0 { // the error is on record
		r.line.add(mgl64.Vec2{})
	}
	stretch := t.interval("stretch", Range{0, math.Inf(1)}, span{0, coordinates.hi})
	r.from, r.to = stretch.Lo, min(stretch.Hi, r.line.length())
	if r.from > r.to {
		t.fail(t.find("stretch"), "stretch", "the line is only %.1f m long; start the stretch sooner", r.to)
		r.from = r.to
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
		return compass(heading) - 90
	}
	return compass(heading) + 90
}

func tooMany(t table, count float64, room int) bool {
	if count > float64(room) {
		t.fail(t.node, "spacing", "this row has %.0f members, and there is room for %d; space them wider", count, room)
	}
	return t.err != nil
}

// stations returns a place at the start of the row, and then one every spacing.
func (r row) stations(t table, room int) []station {
	// Rounding must not lose the end of a line that is a whole number of spacings.
	count := math.Floor((r.to-r.from)/r.spacing+1e-9) + 1
	if tooMany(t, count, room) {
		return nil
	}
	stations := make([]station, int(count))
	for i := range stations {
		p, heading := r.line.at(r.from + float64(i)*r.spacing)
		offset := r.offsets[i%len(r.offsets)]
		stations[i] = station{at: p.Add(rightOf(heading).Mul(offset)), facing: facing(heading, offset)}
	}
	return stations
}

// panels returns pieces of about the spacing that meet end to end, in a run at each offset.
// One always ends at a corner.
func (r row) panels(t table, room int) []station {
	const corner = 0.94 // the cosine of 20°
	var panels []station
	for _, offset := range r.offsets {
		line, from := r.line.beside(r.from, r.to, offset), 0.0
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
				panels = append(panels, station{a.Add(b).Mul(0.5), facing(b.Sub(a), offset), b.Sub(a).Len()})
			}
			from = to
		}
	}
	if len(panels) == 0 {
		t.fail(t.find("along"), "along", "the line has no length to fill; give two points that differ")
	}
	return panels
}
