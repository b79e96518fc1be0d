package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/geo"
)

// maxLamps caps what rows can multiply into.
const maxLamps = 1 << 20

// Lamp is a point or a sphere. It shines equally in every direction, or in those of a cone.
type Lamp struct {
	Position  mgl64.Vec3
	Intensity mgl64.Vec3 // cd per channel
	Radius    float64    // m
	Aim       mgl64.Vec3 // unit axis of a spot's cone; zero for none
	Angle     float64    // the full cone, in degrees
	// Only the lamps of models from files have these.
	Penumbra float64 // degrees of Angle over which the light fades, as in glTF
	Range    float64 // m at which it has faded to nothing; 0 for no end
}

func (w *World) placeLamps() (err error) {
	for i := range w.site.scene.Lamps {
		given := &w.site.scene.Lamps[i]
		if len(given.Along) > 0 {
			err = w.placeRow(given)
		} else {
			err = w.addLamp(given, 0, place(w.Field, given.Position, given.Radius), mgl64.Vec3{})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addLamp adds the nth lamp of a table. Beside is the point of a row's line that it belongs to.
func (w *World) addLamp(given *scene.Lamp, n int, position, beside mgl64.Vec3) error {
	lamp := Lamp{Position: position, Intensity: given.Colors[n%len(given.Colors)].Mul(given.Candela), Radius: given.Radius}
	if given.Aim.Set || given.AimAtLine {
		target := beside
		if given.Aim.Set {
			target = place(w.Field, given.Aim.Value, 0)
		}
		if target.Sub(position).Len() < 1e-9 {
			return w.site.faultAt(given.Position.Line, "lamp.aim: the lamp is at the point that it aims at; move one of them")
		}
		lamp.Aim, lamp.Angle = target.Sub(position).Normalize(), given.Angle
	}
	w.Lamps = append(w.Lamps, lamp)
	return nil
}

// placeRow puts a lamp at the start of the row's line and then one every Spacing metres.
func (w *World) placeRow(row *scene.Lamp) error {
	rest := 0.0
	if row.Above == 0 {
		rest = row.Radius
	}
	line := newPath(w.Field, row.Along, rest, 0)
	// Rounding must not lose the lamp at the end of a line that is a whole number of spacings.
	count := math.Floor(line.length/row.Spacing+1e-9) + 1
	if !(count <= float64(maxLamps-len(w.Lamps))) {
		return w.site.faultAt(row.Position.Line, "lamp.spacing: this row has %.0f lamps, and a scene holds %d; space them wider", count, maxLamps)
	}
	for i := range int(count) {
		along := min(float64(i)*row.Spacing, line.length)
		leg := &line.legs[line.legAt(along)]
		onLine, share := leg.at(along), (along-leg.start)/max(leg.length, 1e-9)
		aside := geo.Direction(leg.yaw+90, 0).Mul(row.Offsets[i%len(row.Offsets)])
		p := onLine.Add(aside).Add(up.Mul(row.Above - row.Sag*slack(share)))
		snowAt := func(q mgl64.Vec3) float64 { return w.Field.Surface(q[0], q[2], 0) }
		switch {
		case !leg.draped:
		case row.Sag > 0: // a string hangs from its ends, whatever lies between them
			p[1] += calc.Mix(snowAt(leg.from.Add(aside)), snowAt(leg.to.Add(aside)), share)
		default:
			p[1] += snowAt(p)
		}
		if leg.draped && row.AimAtLine {
			onLine[1] += snowAt(onLine)
		}
		if err := w.addLamp(row, i, p, onLine); err != nil {
			return err
		}
	}
	return nil
}
