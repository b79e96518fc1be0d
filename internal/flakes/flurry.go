package flakes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
)

const (
	// blizzard is the fall, in metres per hour, that fills every cell. Scenes
	// pile snow up far faster to show it grow, and look no thicker for that.
	blizzard = 0.1
	// blizzardExtinction is the veil of that fall, per metre: sight ends at 600 m.
	blizzardExtinction = 0.005

	finestPitch = 0.2 // m
	// Near the ground the wind has about this share of its speed.
	groundWind = 0.5
)

// Layers sink at different speeds, in m/s, and so pass through one another.
var sinking = [layout.FlakeLayers]float64{0.85, 1.15, 1, 0.9, 1.1}

// heaviness runs from 0 to 1. It grows slower than the fall, since heavy snow
// comes in larger flakes, which have less area for their weight.
func heaviness(s field.Snow) float64 {
	return math.Pow(mgl64.Clamp(s.Fall/blizzard, 0, 1), 0.75)
}

// Extinction is the share of light that the falling snow stops in each metre.
func Extinction(s field.Snow) float64 { return blizzardExtinction * heaviness(s) }

func describe(out *layout.Flurry, p Params, eye mgl64.Vec3, seconds float64) {
	// A sum then holds from a thousandth of the ambient light to 65,000 times
	// it. Lamps do not dim with the sky, so the step stops at moonlight's.
	const stepsToOpenSnow, leastOpenSnow = 1024, 0.01
	out.Unit = float32(max(p.OpenSnow, leastOpenSnow) / stepsToOpenSnow)
	out.Filled = float32(heaviness(p.Snow))
	out.Phase = float32(math.Mod(seconds/layout.FlakeCycle, 1))
	wind := geo.Direction(p.Snow.WindFrom, 0).Mul(-groundWind * p.Snow.WindSpeed)
	for i := range out.Layers {
		out.Layers[i] = layerAt(math.Ldexp(finestPitch, i), wind.Sub(mgl64.Vec3{0, sinking[i], 0}), eye, seconds)
	}
	out.LampCount = int32(nearLamps(&out.Lamps, p.Lamps, eye))
}

// layerAt splits the eye's place in a drifting lattice into a whole cell and
// a fraction, so that no large coordinate or time reaches a float32.
func layerAt(pitch float64, velocity, eye mgl64.Vec3, seconds float64) layout.FlakeLayer {
	layer := layout.FlakeLayer{Pitch: float32(pitch), Velocity: calc.Narrow(velocity)}
	for axis, metres := range eye.Sub(velocity.Mul(seconds)) {
		cell := math.Floor(metres / pitch)
		// Cells are only hashed, so their numbers may wrap.
		layer.Cell[axis] = int32(int64(math.Mod(cell, 1<<32)))
		layer.Within[axis] = float32(metres/pitch - cell)
	}
	return layer
}
