package flakes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// nearLamps picks the lamps that give the most light around the eye, and
// returns how many. Each is dimmed by the claim of the best one left out, so
// none pops in or out as the camera moves.
func nearLamps(out *[layout.FlakeLamps]layout.FlakeLamp, lamps []world.Lamp, eye mgl64.Vec3) int {
	const around = 5 // m: lamps nearer than this light about as many flakes in view
	var best [layout.FlakeLamps + 1]struct {
		lamp  *world.Lamp
		claim float64
	}
	for i := range lamps {
		lamp := &lamps[i]
		claim := (lamp.Intensity[0] + lamp.Intensity[1] + lamp.Intensity[2]) / (lamp.Position.Sub(eye).LenSqr() + around*around)
		for at := len(best) - 1; at >= 0 && best[at].claim < claim; at-- {
			if at+1 < len(best) {
				best[at+1] = best[at]
			}
			best[at].lamp, best[at].claim = lamp, claim
		}
	}
	for i := range out {
		lamp := best[i].lamp
		if lamp == nil {
			return i
		}
		out[i] = layout.FlakeLamp{
			Position:  calc.Narrow(lamp.Position.Sub(eye)),
			Radius:    float32(lamp.Radius),
			Intensity: calc.Narrow(lamp.Intensity.Mul(1 - best[len(out)].claim/best[i].claim)),
		}
		if lamp.Aim != (mgl64.Vec3{}) {
			out[i].Aim, out[i].Opening = calc.Narrow(lamp.Aim), float32(math.Cos(mgl64.DegToRad(lamp.Angle)/2))
		}
	}
	return len(out)
}
