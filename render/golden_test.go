package render_test

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/measure/flip"
)

var updateGoldens = flag.Bool("update-goldens", false, "write the golden images instead of comparing with them")

// goldenTolerance is the mean FLIP that another driver's rounding may cause.
const goldenTolerance = 0.03

func TestBuiltInScenesLookAsTheyDid(t *testing.T) {
	for _, name := range []string{"village", "alpine"} {
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(filepath.Join("..", "assets", "scenes", name+".toml"))
			must(t, err)
			r := newRig(t, string(text), sized(256, 144))
			// Models and pages are sent ahead. Staged by the first frame, they would count in the peak memory.
			if r.draw(0, 1); r.GPU().Work().Uploaded > 4<<20 {
				t.Errorf("the first frame uploads %d bytes", r.GPU().Work().Uploaded)
			}
			r.draw(1, 3)
			got, path := r.view(r.frame(3), scene.ViewFinal), filepath.Join("testdata", name+".png")
			if *updateGoldens {
				var file bytes.Buffer
				must(t, png.Encode(&file, got))
				must(t, os.WriteFile(path, file.Bytes(), 0o600))
			}

			file, err := os.ReadFile(path)
			must(t, err)
			decoded, err := png.Decode(bytes.NewReader(file))
			must(t, err)
			want := image.NewRGBA(got.Rect)
			draw.Draw(want, want.Rect, decoded, image.Point{}, draw.Src)
			mean := flip.Mean(want, got)
			if mean > goldenTolerance {
				t.Errorf("mean FLIP is %.4f; if the change is meant, look at it and run this test with -update-goldens", mean)
			}

			// The negative control: the same picture, a twentieth darker.
			for i := range got.Pix {
				if i%4 != 3 {
					got.Pix[i] -= got.Pix[i] / 20
				}
			}
			darker := flip.Mean(want, got)
			if darker <= goldenTolerance {
				t.Errorf("a darker picture passes, at %.4f", darker)
			}
			t.Logf("mean FLIP %.4f, and %.4f when darkened", mean, darker)
		})
	}
}
