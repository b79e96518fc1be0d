package main

import (
	"bytes"
	"encoding/xml"
	"image"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/firn/firn/internal/measure/flip"
	"github.com/firn/firn/render"
)

func TestScores(t *testing.T) {
	dark, marked := image.NewRGBA(image.Rect(0, 0, 2, 2)), image.NewRGBA(image.Rect(0, 0, 2, 2))
	copy(marked.Pix, []byte{51, 51, 51})
	one, three := [3]float32{1, 1, 1}, [3]float32{3, 3, 3}
	light := &render.WorkLight{Pixels: []render.WorkPixel{
		{Sampled: three, Traced: one, Surface: true, Disoccluded: true}, {Sampled: one, Traced: one, Surface: true}, {Sampled: three},
	}}
	truth := truth{light: light, picture: dark, seen: flip.See(dark), mask: marked}
	got := truth.judge(light, marked)
	for measure, want := range map[int]float64{
		luminanceError: 2 / 1.01, colourError: 2 / 1.01, maskedError: 4 / 1.01, sumError: 1, wholeMSE: 0.01, maskedMSE: 0.04,
	} {
		if !(math.Abs(got[measure]-want) <= 1e-6) {
			t.Errorf("measure %d is %g, want %g", measure, got[measure], want)
		}
	}
	if !(math.Abs(got.psnr()-20) <= 1e-6 && got[wholeFLIP] > 0) {
		t.Errorf("PSNR is %g dB and FLIP %g", got.psnr(), got[wholeFLIP])
	}
}

func TestPlot(t *testing.T) {
	svg := plot([]*result{{name: "a", timing: timing{sampling: 1}, score: score{0.1}}, {name: "b", timing: timing{sampling: 2}, score: score{1}}})
	if err := xml.Unmarshal(svg, new(struct{})); err != nil || !bytes.Contains(svg, []byte(`cx="345.0" cy="165.0"`)) {
		t.Errorf("the second point should lie in the middle: %v\n%s", err, svg)
	}
}

func TestBadUsage(t *testing.T) {
	for arg, want := range map[string]string{"-only=speed": "choose from reuse", "-seeds=0": "1 or more", "-scene=nowhere": "nowhere"} {
		if err := run(t.Context(), []string{arg}, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", arg, err)
		}
	}
}
