package world

import (
	"math"
	"regexp"
	"testing"

	"github.com/firn/firn/assets/scene"
)

const oneOfEach = `
sky.sun = [0, 9]
line = [{ name = 'ring', around = [1, 2], radius = [9, 4], turns = 1, above = 3, width = 1 }, { name = 'zigzag', along = 'ring', spacing = 5, offset = [1, -1] }]
route = [{ name = 'round', points = [[0, 0], [9, 1], [4, 8]], speed = 2, smooth = true, loop = true }]
lamp = [{ along = [[0, 0], [9, 0]], spacing = 3, above = 2, sag = 1, offset = 1, aim = 'line', lumens = 9, angle = 40 }]
tube = [{ points = 'zigzag', sag = 1, sway = 1, radius = 1 }, { route = 'round', seconds = 2, start = 1, offset = 1, above = 1 }]
body = [{ shape = 'capsule', height = 2, route = 'round', start = 3 }]
prop = [
	{ kind = 'fence', along = [[0, 0], [5, 0], [0, 1]], offset = 1, stretch = [1, 8], spacing = 2, seed = 1, variants = 1, clear = 1 },
	{ kind = 'fence', position = [3, 4, 5], scale = [1, 2, 3], level = true, seed = 1 },
]
scatter = [{ kind = 'fence', seed = 1, variants = 1, count = 5, area = { centre = [90, 2], radius = 30 }, edge = 3, clump = 0.5, clump_size = 9, spacing = 2, clear = 1 }]
`

// Each number in turn takes an extreme value. The scene may be refused, but nothing that it
// gives a renderer may be infinite or NaN.
func TestExtremeNumbersAreRefusedOrHarmless(t *testing.T) {
	accepted := 0
	for _, at := range regexp.MustCompile(`-?[0-9.]+`).FindAllStringIndex(oneOfEach, -1) {
		for _, value := range []string{"0", "-1e-200", "1e3"} {
			text := oneOfEach[:at[0]] + value + oneOfEach[at[1]:]
			sc, err := scene.Parse("s.toml", []byte(plain+text))
			if err != nil {
				continue
			}
			w, err := New(sc, sc.Settings)
			if err != nil {
				continue
			}
			accepted++
			sum := w.Field.Ground(3, 5) + w.Bodies(1, nil)[0].Position.Len()
			for _, l := range w.Lamps {
				sum += l.Position.Len() + l.Aim.Len() + l.Intensity.Len()
			}
			for _, p := range w.Props {
				sum += p.FromModel(up).Len()
			}
			for i := range w.Tubes {
				for _, s := range w.Segments(i, 1, nil) {
					sum += s.A.Len() + s.B.Len() + s.ColorB.Len()
				}
			}
			if math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Errorf("%s after %q gives %g", value, oneOfEach[max(0, at[0]-30):at[0]], sum)
			}
		}
	}
	if accepted < 100 {
		t.Errorf("only %d scenes were accepted", accepted)
	}
}
