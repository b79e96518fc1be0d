package world

import (
	"fmt"
	"math"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/mesh"
)

// leastPenumbra keeps the edge of a model's spot from being a step, in degrees.
const leastPenumbra = 0.2

// lightProps adds the lamps that come with the props that stand still.
func (w *World) lightProps() error {
	for i := range w.Props {
		p := &w.Props[i]
		lights, brightness := mesh.Of(w)[p.Model].Lights, 1.0
		if i < len(w.site.given) {
			brightness = w.site.given[i].Brightness
		}
		if len(lights) == 0 || p.Moving || brightness == 0 {
			continue
		}
		if len(w.Lamps)+len(lights) > maxLamps {
			return fmt.Errorf("%s: with those that come with its props, the scene has over %d lamps; place fewer", w.site.scene.Name, maxLamps)
		}
		least := min(math.Abs(p.Scale[0]), math.Abs(p.Scale[1]), math.Abs(p.Scale[2]))
		for _, light := range lights {
			w.Lamps = append(w.Lamps, Lamp{
				Position: p.FromModel(calc.Widen(light.Position)), Intensity: calc.Widen(light.Intensity).Mul(brightness),
				Radius: float64(light.Radius) * least, Range: float64(light.Range) * least,
			})
			if lamp := &w.Lamps[len(w.Lamps)-1]; light.Outer > 0 {
				lamp.Aim = p.Rotation.Rotate(times(calc.Widen(light.Aim), p.Scale)).Normalize()
				lamp.Angle, lamp.Penumbra = float64(light.Outer), max(float64(light.Outer-light.Inner), leastPenumbra)
			}
		}
	}
	return nil
}
