package main

import (
	"context"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// emptyScene leaves nothing but the sky to see.
const emptyScene = `
terrain = { kind = "flat", size = 16 }
render = { quality = "low", snow-budget = 6 }
`

// addSky photographs the sky from the camera's place, with its cirrus and without.
func (v *view) addSky(ctx context.Context, w *world.World) error {
	sc, err := scene.Parse("sky", []byte(emptyScene))
	if err != nil {
		return err
	}
	side := int(2 / v.pixelAngle())
	sc.Snow.WindFrom, sc.Settings.Size = w.Field.Snow().WindFrom, scene.Size{Width: side, Height: side}
	empty, err := world.New(sc, sc.Settings)
	if err != nil {
		return err
	}
	seen, lit := *empty, *empty
	seen.Sky, lit.Sky = w.Sky, w.Sky
	lit.Sky.Cirrus = 0
	r, err := render.New(&seen, render.Options{Settings: sc.Settings})
	if err != nil {
		return err
	}
	if v.SeenSky, err = v.panorama(ctx, r, side); err == nil {
		err = r.SetWorld(&lit)
	}
	if err == nil {
		v.LitSky, err = v.panorama(ctx, r, side)
	}
	return errors.Join(err, r.Close())
}

// panorama turns a cube of pictures into Blender's equirectangular map: bottom row first,
// with east in the middle and north to the left of it.
func (v *view) panorama(ctx context.Context, r *render.Renderer, side int) (bitmap, error) {
	width, height := 4*side, 2*side
	texels := make([]mgl32.Vec4, width*height)
	for _, axis := range []mgl64.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}} {
		camera := world.LookAt(v.eye, v.eye.Add(axis), 90)
		r.Reset()
		face, err := radiance(ctx, r, render.Frame{Camera: camera})
		if err != nil {
			return bitmap{}, err
		}
		right := camera.Right()
		for i := range texels {
			sinA, cosA := math.Sincos(2 * math.Pi * (0.5 - (float64(i%width)+0.5)/float64(width)))
			sinE, cosE := math.Sincos(math.Pi * ((float64(i/width)+0.5)/float64(height) - 0.5))
			dir := mgl64.Vec3{cosE * cosA, sinE, -cosE * sinA}
			ahead, x, y := dir.Dot(axis), dir.Dot(right), -dir.Dot(camera.Up)
			if ahead >= max(math.Abs(x), math.Abs(y)) {
				pixel := func(offset float64) int { return min(int((offset/ahead+1)/2*float64(side)), side-1) }
				texels[i] = mgl32.Vec3(face[3*(pixel(y)*side+pixel(x)):]).Vec4(1)
			}
		}
	}
	return bitmap{width, height, pack(v, texels)}, nil
}
