package encode

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// noisyPicture is a gradient with noise of the given amplitude in codes.
func noisyPicture(width, height, amplitude int) *image.RGBA {
	random := rand.New(rand.NewPCG(1, uint64(amplitude)))
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			code := func(base int) uint8 { return uint8(base + x/16 + y/16 + random.IntN(amplitude+1)) }
			img.SetRGBA(x, y, color.RGBA{code(10), code(30), code(50), 255})
		}
	}
	return img
}

// testArray holds i/4 at index i, and +Inf at the end.
func testArray(width, height, channels int) Array {
	a := Array{width, height, channels, make([]float32, width*height*channels)}
	for i := range a.Data {
		a.Data[i] = float32(i) / 4
	}
	a.Data[len(a.Data)-1] = float32(math.Inf(1))
	return a
}

func save(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func runTool(t *testing.T, name string, args ...string) string {
	t.Helper()
	out, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v (tools/test.sh installs it)\n%s", name, err, out)
	}
	return string(out)
}

func TestPNGDecodesToTheSamePixels(t *testing.T) {
	var e Encoder
	for _, img := range []*image.RGBA{
		noisyPicture(1, 1, 255),
		noisyPicture(321, 181, 8),
		noisyPicture(321, 181, 0),
		noisyPicture(700, 600, 255), // more than one IDAT chunk
		noisyPicture(40, 40, 8).SubImage(image.Rect(3, 5, 20, 30)).(*image.RGBA),
	} {
		got, err := png.Decode(bytes.NewReader(e.PNG(img)))
		if err != nil || got.Bounds().Size() != img.Rect.Size() {
			t.Fatalf("%v: cannot decode to that size: %v", img.Rect, err)
		}
		for y := range img.Rect.Dy() {
			for x := range img.Rect.Dx() {
				if want := img.RGBAAt(img.Rect.Min.X+x, img.Rect.Min.Y+y); got.(*image.RGBA).RGBAAt(x, y) != want {
					t.Fatalf("%v: pixel %d,%d is %v, want %v", img.Rect, x, y, got.At(x, y), want)
				}
			}
		}
	}
}

func TestPNGShrinksBothFlatAndNoisyPictures(t *testing.T) {
	const raw = 3 * 640 * 360
	if flat := len(new(Encoder).PNG(noisyPicture(640, 360, 0))); flat > raw/20 {
		t.Errorf("a flat picture takes %d of %d bytes", flat, raw)
	}
	if noisy := len(new(Encoder).PNG(noisyPicture(640, 360, 31))); noisy > raw*3/4 {
		t.Errorf("5 bits of noise take %d of %d bytes", noisy, raw)
	}
}

func TestPNG16KeepsZeroForWhatDoesNotFit(t *testing.T) {
	values := []float32{1.2344, 65.535, 0.0001, 65.6, float32(math.Inf(1)), float32(math.NaN()), -1, 0.3}
	want := []uint16{1234, 65535, 1, 0, 0, 0, 0, 300}
	img, err := png.Decode(bytes.NewReader(new(Encoder).PNG16(Array{2, 4, 1, values}, 0.001)))
	if err != nil {
		t.Fatal(err)
	}
	for i, code := range want {
		if got := img.(*image.Gray16).Gray16At(i%2, i/2).Y; got != code {
			t.Errorf("%g has code %d, want %d", values[i], got, code)
		}
	}
}

func TestNumPyLoadsNPY(t *testing.T) {
	const script = `
import sys, numpy as np
for path in sys.argv[1:]:
    a = np.load(path, mmap_mode="r")
    want = np.arange(a.size) / 4
    want[-1] = np.inf
    print(a.dtype, a.shape, np.array_equal(a.ravel(), want), a.offset % 64)`
	var e Encoder
	got := runTool(t, "/usr/bin/python3", "-c", script,
		save(t, "a.npy", e.NPY(testArray(5, 3, 1))),
		save(t, "b.npy", e.NPY(testArray(1, 1, 2))),
		save(t, "c.npy", e.NPY(testArray(321, 181, 3))))
	want := "float32 (3, 5) True 0\nfloat32 (1, 1, 2) True 0\nfloat32 (181, 321, 3) True 0\n"
	if got != want {
		t.Errorf("NumPy says\n%swant\n%s", got, want)
	}
}

// exrmaketiled decodes our file and writes it as one uncompressed tile, so its
// output ends with the values as OpenEXR read them.
func TestOpenEXRReadsTheSameValues(t *testing.T) {
	incompressible := testArray(9, 17, 2)
	random := rand.New(rand.NewPCG(3, 4))
	for i := range incompressible.Data {
		incompressible.Data[i] = math.Float32frombits(random.Uint32())
	}
	for names, a := range map[string]Array{
		"Z": testArray(1, 1, 1), "Y": testArray(64, 32, 1), "RG": incompressible, "RGB": testArray(45, 37, 3),
	} {
		ours := save(t, "ours.exr", new(Encoder).EXR(a, names))
		header := runTool(t, "exrheader", ours)
		if window := fmt.Sprintf("(0 0) - (%d %d)", a.Width-1, a.Height-1); !strings.Contains(header, window) {
			t.Errorf("%s: exrheader does not give the window %s:\n%s", names, window, header)
		}
		theirs := filepath.Join(t.TempDir(), "theirs.exr")
		runTool(t, "exrmaketiled", "-o", "-z", "none", "-t", "64", "64", ours, theirs)
		got, err := os.ReadFile(theirs)
		if err != nil {
			t.Fatal(err)
		}
		var want []byte
		for y := range a.Height {
			for _, name := range slices.Sorted(slices.Values([]byte(names))) {
				for x := range a.Width {
					want = appendWords(want, math.Float32bits(a.Data[(y*a.Width+x)*a.Channels+strings.IndexByte(names, name)]))
				}
			}
		}
		if !bytes.HasSuffix(got, want) {
			t.Errorf("%s: OpenEXR reads other values", names)
		}
	}
}

// Which worker encodes a frame is a matter of timing, so it must not show.
func TestBytesDoNotDependOnEarlierFiles(t *testing.T) {
	var used Encoder
	for round := range 3 {
		for _, amplitude := range []int{0, 255, 3, 40} {
			img := noisyPicture(300+round, 200, amplitude)
			if !bytes.Equal(used.PNG(img), new(Encoder).PNG(img)) {
				t.Fatalf("PNG differs in round %d at amplitude %d", round, amplitude)
			}
			a := testArray(50+amplitude, 40, 3)
			if !bytes.Equal(used.EXR(a, "RGB"), new(Encoder).EXR(a, "RGB")) {
				t.Fatalf("EXR differs in round %d", round)
			}
		}
	}
}

func sampleFiles() map[string][]byte {
	return map[string][]byte{
		"a.png":  new(Encoder).PNG(noisyPicture(9, 7, 30)),
		"b.png":  new(Encoder).PNG16(testArray(9, 7, 1), 0.01),
		"a.npy":  new(Encoder).NPY(testArray(4, 3, 2)),
		"a.exr":  new(Encoder).EXR(testArray(5, 35, 3), "RGB"),
		"b.npy":  new(Encoder).LabelNPY(testLabels(1, true)),
		"c.npy":  new(Encoder).LabelNPY(testLabels(1, false)),
		"a.json": []byte("{\"a\": [1]}\n"),
	}
}

func TestWholeRefusesEveryTruncation(t *testing.T) {
	for name, data := range sampleFiles() {
		if !Whole(name, data) {
			t.Errorf("%s is not taken as whole", name)
		}
		if Whole(name, append(slices.Clone(data), 0)) {
			t.Errorf("%s is taken as whole with a byte added", name)
		}
		for n := range data {
			if Whole(name, data[:n]) {
				t.Errorf("%s is taken as whole at %d of %d bytes", name, n, len(data))
			}
		}
	}
}

func TestWholeSeesAnyChangedByteOfAPNG(t *testing.T) {
	data := sampleFiles()["a.png"]
	for i := range data {
		data[i] ^= 0x10
		if Whole("a.png", data) {
			t.Errorf("a change to byte %d went unseen", i)
		}
		data[i] ^= 0x10
	}
}

func FuzzWhole(f *testing.F) {
	for _, data := range sampleFiles() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"a.png", "a.npy", "a.exr"} {
			if Whole(name, data) && Whole(name, data[:len(data)-1]) {
				t.Errorf("%s is whole both with and without its last byte", name)
			}
		}
	})
}

func BenchmarkPNG1080p(b *testing.B) {
	for _, amplitude := range []int{2, 32} {
		img := noisyPicture(1920, 1080, amplitude)
		b.Run(fmt.Sprintf("noise=%d", amplitude), func(b *testing.B) {
			var e Encoder
			size := len(e.PNG(img))
			for b.Loop() {
				e.PNG(img)
			}
			b.ReportMetric(float64(size)/1e6, "MB/file")
		})
	}
}
