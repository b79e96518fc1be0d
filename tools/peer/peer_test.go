package main

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
)

// yard has each kind of light in a part of the picture of its own.
const yard = `
render = { quality = "low", snow-budget = 6 }
terrain = { kind = "flat", size = 24.0 }
snow = { relief = 0.0, wind = { speed = 0.0 } }
sky = { model = "uniform", luminance = 0.5 }
camera = { position = [0.0, 8.0, 6.0], look_at = [0.0, 0.0] }
lamp = [{ position = [-5.0, 2.5, -3.0], candela = 60.0, color = [1.0, 0.5, 0.2] },
        { position = [2.0, 4.0, -3.0], candela = 200.0, aim = [5.0, 0.0, -3.0], angle = 60.0 }]
body = [{ shape = "box", position = [3.0, 1.2, 2.0], size = [2.0, 1.5, 1.0], color = [0.2, 0.8, 0.3], luminance = 8.0, yaw = 30.0 }]
prop = [{ kind = "rock", position = [-3.0, 2.0], height = 1.5 }]
`

func TestCyclesSeesTheSameLight(t *testing.T) {
	if os.Getenv("FIRN_BLENDER") == "" {
		t.Skip("it needs Blender; set FIRN_BLENDER=1 to run it")
	}
	m := &match{folder: t.TempDir(), settings: scene.Settings{Size: scene.Size{Width: 24, Height: 16}}}
	file := filepath.Join(m.folder, "yard.toml")
	if err := os.WriteFile(file, []byte(yard), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("LP_NUM_THREADS", "2")
	var out strings.Builder
	err := run(t.Context(), []string{"-o", m.folder, "-scene", file, "-size", "24x16", "-firn-paths", "8", "-cycles-paths", "128", "-frames", "2"}, &out, io.Discard)
	if err != nil || !strings.Contains(out.String(), "| To PSNR 20 dB |") || !m.has("peer.png") {
		t.Fatalf("%v\n%s", err, &out)
	}
	ours, _, ourErr := m.converged("firn", 8)
	theirs, _, theirErr := m.converged("cycles", 128)
	if ourErr != nil || theirErr != nil {
		t.Fatal(ourErr, theirErr)
	}
	var sums [2][2][3][2]float64 // by quarter, channel and renderer
	for i := range ours {
		sum := &sums[i/3/24/8][i/3%24/12][i%3]
		sum[0], sum[1] = sum[0]+float64(ours[i]), sum[1]+float64(theirs[i])
	}
	for row := range sums {
		for column := range sums[row] {
			for channel, sum := range sums[row][column] {
				// Firn's finish on the snow is a few percent of this.
				if ratio := sum[1] / sum[0]; !(math.Abs(ratio-1) < 0.1) {
					t.Errorf("in quarter %d,%d Cycles has %.2f of Firn's light in channel %d", column, row, ratio, channel)
				}
			}
		}
	}
}

func TestSamplesForALevel(t *testing.T) {
	r := runner{laps: []lap{{1, score{flip: 0.8}}, {4, score{flip: 0.4}}, {16, score{flip: 0.2}}}}
	for level, want := range map[float64]float64{0.9: 1, 0.3: 8, 0.2: 16, 0.1: 0} {
		if got := r.samplesFor(level, func(s score) float64 { return s.flip }); got != want {
			t.Errorf("an error of %g takes %g samples, want %g", level, got, want)
		}
	}
}

func TestConvergedPicturesAreTheMeanOfTheirParts(t *testing.T) {
	m := &match{folder: t.TempDir(), settings: scene.Settings{Size: scene.Size{Width: 1, Height: 1}}}
	for i, p := range m.missing(partsOf("any", 4096)) {
		if err := m.write(p.name, picture{float32(i), 1, 0}); err != nil {
			t.Fatal(err)
		}
	}
	whole, halves, err := m.converged("any", 4096)
	if err != nil || !slices.Equal(whole, picture{1.5, 1, 0}) || halves[0][0] != 1 || halves[1][0] != 2 {
		t.Errorf("got %v of %v, and %v", whole, halves, err)
	}
	if more := m.missing(partsOf("any", 6144)); len(more) != 2 {
		t.Errorf("half as many paths again take the parts %v", more)
	}
}

func TestBadFlagsAreRefused(t *testing.T) {
	folder := t.TempDir()
	for args, want := range map[string]string{
		"-only race":                   "with -o",
		"-o " + folder + " -frames 1":  "2 or more",
		"-o " + folder + " -only walk": "choose from export",
		"-o " + folder + " -only race": "the stage firn makes it",
	} {
		if err := run(t.Context(), strings.Fields(args), io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
