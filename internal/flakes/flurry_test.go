package flakes

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
)

// corner is where the shader puts a cell's corner, from the eye.
func corner(l layout.FlakeLayer, cell layout.IVec3) (p mgl64.Vec3) {
	for axis := range p {
		p[axis] = float64((float32(cell[axis]-l.Cell[axis]) - l.Within[axis]) * l.Pitch)
	}
	return p
}

func TestFlakesRideTheWindFarFromTheOrigin(t *testing.T) {
	p := Params{Snow: field.Snow{Fall: 0.02, WindFrom: 270, WindSpeed: 6}}
	eye, step := mgl64.Vec3{50e3, 3000, -50e3}, mgl64.Vec3{0.0003, 0, 0.7}
	// The second time is 30 years, by when the cells' numbers have wrapped.
	for _, seconds := range []float64{-5, 1e9} {
		var before, after layout.Flurry
		describe(&before, p, eye, seconds)
		describe(&after, p, eye.Add(step), seconds+0.25)
		for i, layer := range before.Layers {
			moved := corner(after.Layers[i], layer.Cell).Add(step).Sub(corner(layer, layer.Cell))
			if want := (mgl64.Vec3{0.75, -0.25 * sinking[i], 0}); moved.Sub(want).Len() > 2e-6 {
				t.Errorf("at %g s, layer %d moves by %v, want %v", seconds, i, moved, want)
			}
		}
	}
}

func TestTheVeilGrowsWithTheFallUpToABlizzard(t *testing.T) {
	for fall, want := range map[float64]float64{-1: 0, 0: 0, 0.1 / 16: 0.005 / 8, 0.1: 0.005, 20: 0.005} {
		if got := Extinction(field.Snow{Fall: fall}); math.Abs(got-want) > 1e-12 {
			t.Errorf("%g m an hour stops %g of the light in a metre, want %g", fall, got, want)
		}
	}
}

func TestLampsFadeInAsTheCameraNearsThem(t *testing.T) {
	lamps := make([]world.Lamp, 300)
	for i := range lamps {
		lamps[i] = world.Lamp{Position: mgl64.Vec3{float64(i), 3, 0}, Intensity: mgl64.Vec3{1, 1, 1}}
	}
	var picked [layout.FlakeLamps]layout.FlakeLamp
	if n := nearLamps(&picked, lamps[:3], mgl64.Vec3{}); n != 3 || picked[2].Intensity[0] != 1 {
		t.Errorf("of 3 lamps, %d are picked, and the last has %v", n, picked[2].Intensity)
	}
	var before float32
	for x := 100.0; x <= 150; x += 0.125 {
		var now float32
		for _, lamp := range picked[:nearLamps(&picked, lamps, mgl64.Vec3{x, 0, 0})] {
			if lamp.Position[0] == float32(150-x) {
				now = lamp.Intensity[0]
			}
		}
		if math.Abs(float64(now-before)) > 0.02 {
			t.Fatalf("%g m from a lamp, it goes from %g to %g", 150-x, before, now)
		}
		before = now
	}
	if before < 0.95 {
		t.Errorf("the lamp overhead has %g of its light", before)
	}
}
