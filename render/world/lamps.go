package world

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
)

// maxLamps caps what rows can multiply into.
const maxLamps = 1 << 20

// Lamp is a point or a sphere that shines equally in every direction.
type Lamp struct {
	Position  mgl64.Vec3
	Intensity mgl64.Vec3 // cd per channel
	Radius    float64    // m
}

func (w *World) placeLamps() error {
	for _, given := range w.site.scene.Lamps {
		lamp := Lamp{Intensity: given.Color.Mul(given.Candela), Radius: given.Radius}
		if len(given.Along) == 0 {
			lamp.Position = place(w.Field, given.Position, given.Radius)
			w.Lamps = append(w.Lamps, lamp)
		} else if err := w.placeRow(given, lamp); err != nil {
			return err
		}
	}
	return nil
}

// placeRow puts a lamp at the start of the row's line and then one every Spacing metres.
func (w *World) placeRow(row scene.Lamp, lamp Lamp) error {
	rest := 0.0
	if row.Above == 0 {
		rest = row.Radius
	}
	line := newPath(w.Field, row.Along, rest, 0)
	// Rounding must not lose the lamp at the end of a line that is a whole number of spacings.
	count := math.Floor(line.length/row.Spacing+1e-9) + 1
	if !(count <= float64(maxLamps-len(w.Lamps))) {
		return &scene.Error{File: w.site.scene.Name, Line: row.Along[0].Line, Err: fmt.Errorf(
			"lamp.spacing: this row has %.0f lamps, and a scene holds %d; space them wider", count, maxLamps)}
	}
	for i := range int(count) {
		along := min(float64(i)*row.Spacing, line.length)
		leg := &line.legs[line.legAt(along)]
		p := leg.at(along).Add(geo.Direction(leg.yaw+90, 0).Mul(row.Offset))
		if leg.draped {
			p[1] += w.Field.Surface(p[0], p[2], 0)
		}
		p[1] += row.Above
		lamp.Position = p
		w.Lamps = append(w.Lamps, lamp)
	}
	return nil
}
