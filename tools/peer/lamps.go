package main

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/parallel"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// meanCopies is how many more lamps there are for each one, once they are weighted.
const meanCopies = 8

// A lamp may be split into copies that share its light. Cycles before 3.5 picks every lamp
// equally often, so that is the only way to have it prefer those that matter.
type lamp struct {
	world.Lamp
	Copies int
}

func (v *view) addLamps(state *world.State) {
	add := func(l world.Lamp) {
		if l.Position = l.Position.Sub(v.eye); l.Intensity != (mgl64.Vec3{}) {
			v.Lamps = append(v.Lamps, lamp{l, 1})
		}
	}
	for _, l := range state.World().Lamps {
		add(l)
	}
	for slot := range state.LampSlots() {
		l, _ := state.LooseLamp(slot)
		add(l)
	}
}

// weighLamps gives each lamp copies by the root mean square of its share in the pixels' light,
// without shadows. Of all chances that are the same for every pixel, those have the least variance.
func (v *view) weighLamps(ctx context.Context, r *render.Renderer) error {
	got, err := capture(ctx, r, render.Frame{Camera: v.Camera}, render.AOVPosition, render.AOVNormal, render.AOVRadiance)
	if err != nil {
		return err
	}
	vector := func(plane, pixel int) mgl64.Vec3 {
		x, y, z := mgl32.Vec3(got[plane].Data[3*pixel:]).Elem()
		return mgl64.Vec3{float64(x), float64(y), float64(z)}
	}
	pixels, ambient := v.Size[0]*v.Size[1], picture(got[2].Data).median()
	light := func(l *lamp, pixel int) float64 { return l.lightOn(vector(0, pixel).Sub(v.eye), vector(1, pixel)) }
	totals, weights := make([]float64, pixels), make([]float64, len(v.Lamps))
	parallel.Rows(pixels, func(pixel int) {
		for i := range v.Lamps {
			totals[pixel] += light(&v.Lamps[i], pixel)
		}
	})
	parallel.Rows(len(v.Lamps), func(i int) {
		for pixel, total := range totals {
			if total > 0 {
				share := light(&v.Lamps[i], pixel) / (total + ambient)
				weights[i] += share * share
			}
		}
		weights[i] = math.Sqrt(weights[i])
	})
	sum := math.SmallestNonzeroFloat64
	for _, weight := range weights {
		sum += weight
	}
	for i, weight := range weights {
		v.Lamps[i].Copies += int(weight / sum * meanCopies * float64(len(weights)))
	}
	return nil
}

// lightOn returns the luminance of a white surface.
func (l *lamp) lightOn(position, normal mgl64.Vec3) float64 {
	to := l.Position.Sub(position)
	distance := max(to.Len(), l.Radius, 0.01)
	if l.Angle > 0 && -to.Dot(l.Aim) < distance*math.Cos(mgl64.DegToRad(l.Angle)/2) {
		return 0
	}
	return l.Intensity.Dot(luminanceOf) * max(to.Dot(normal), 0) / (math.Pi * distance * distance * distance)
}
