package gltf

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// placeLight adds a node's light, whose intensity and range its scale leaves alone.
func (t *tree) placeLight(i int) error {
	at := t.Nodes[i].Extensions.Punctual.Light
	if at == 0 {
		return nil
	}
	given, err := find(t.Extensions.Punctual.Lights, at, "light")
	if err != nil {
		return err
	}
	transform, color := t.transforms[i], or(given.Color, [3]float32{1, 1, 1})
	l := Light{Place: transform.Col(3).Vec3()}
	l.Intensity, l.Range = mgl32.Vec3(color).Mul(or(given.Intensity, 1)), given.Range
	switch given.Type {
	case "point":
	case "spot":
		aim := mgl64.Vec3{0, 0, -1}
		if back := transform.Col(2).Vec3(); back.Len() > 0 {
			aim = back.Mul(-1 / back.Len())
		}
		const narrowest = 1e-3 // radians
		outer := mgl64.Clamp(or(given.Spot.OuterConeAngle, math.Pi/4), narrowest, math.Pi/2)
		inner := mgl64.Clamp(given.Spot.InnerConeAngle, 0, outer)
		l.Aim = mgl32.Vec3{float32(aim[0]), float32(aim[1]), float32(aim[2])}
		l.Inner, l.Outer = float32(2*mgl64.RadToDeg(inner)), float32(2*mgl64.RadToDeg(outer))
	case "directional":
		t.warn("a directional light is left out, since the sky gives the sun; set sky.sun in a scene to match it")
		return nil
	default:
		t.warn("a light of the unknown type %.40q is left out", given.Type)
		return nil
	}
	switch {
	case !plausible(transform[:]...) || !plausible(l.Intensity[:]...) || min(l.Intensity[0], l.Intensity[1], l.Intensity[2], l.Range) < 0:
		return damaged("light %d has a place, an intensity or a range that is negative or beyond %g", at.index(), maxMagnitude)
	case len(t.model.Lights) == maxLights:
		return fmt.Errorf("the model has over %d lights, which is the limit; remove some", maxLights)
	}
	t.model.Lights = append(t.model.Lights, l)
	return nil
}
