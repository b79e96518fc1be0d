package encode

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// testLabels holds i·step at index i.
func testLabels(step uint32, narrow bool) Labels {
	l := Labels{Width: 7, Height: 19, Narrow: narrow}
	for i := range uint32(l.Width * l.Height) {
		l.Data = append(l.Data, i*step)
	}
	return l
}

// An odd step past 2²⁴ makes values that no float32 holds.
const wideStep = 1<<24 + 1

func TestNumPyLoadsLabels(t *testing.T) {
	const script = `
import sys, numpy as np
for path in sys.argv[1:]:
    a = np.load(path)
    print(a.dtype, a.shape, np.array_equal(a.ravel(), np.arange(a.size) * int(a[0, 1])), a[0, 1])`
	var e Encoder
	got := runTool(t, "/usr/bin/python3", "-c", script,
		save(t, "id.npy", e.LabelNPY(testLabels(wideStep, false))),
		save(t, "class.npy", e.LabelNPY(testLabels(1, true))))
	if want := "uint32 (19, 7) True 16777217\nuint8 (19, 7) True 1\n"; got != want {
		t.Errorf("NumPy says\n%swant\n%s", got, want)
	}
}

func TestOpenEXRReadsLabels(t *testing.T) {
	labels := testLabels(wideStep, false)
	ours, theirs := save(t, "ours.exr", new(Encoder).LabelEXR(labels)), filepath.Join(t.TempDir(), "theirs.exr")
	if header := runTool(t, "exrheader", ours); !strings.Contains(header, "Y, 32-bit unsigned integer") {
		t.Errorf("exrheader gives another channel:\n%s", header)
	}
	runTool(t, "exrmaketiled", "-o", "-z", "none", "-t", "64", "64", ours, theirs)
	if got, err := os.ReadFile(theirs); err != nil || !bytes.HasSuffix(got, appendWords(nil, labels.Data...)) {
		t.Errorf("OpenEXR reads other values: %v", err)
	}
}

func TestLabelPNG16HoldsTheNumbersThemselves(t *testing.T) {
	labels := testLabels(496, false)
	img, err := png.Decode(bytes.NewReader(new(Encoder).LabelPNG16(labels)))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range labels.Data {
		if got := img.(*image.Gray16).Gray16At(i%labels.Width, i/labels.Width).Y; uint32(got) != want {
			t.Fatalf("label %d has code %d", want, got)
		}
	}
}
