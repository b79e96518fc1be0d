package geotiff_test

import (
	"bytes"
	"errors"
	"image"
	"math"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/internal/geotiff"
	"github.com/firn/firn/internal/testfiles"
)

func parse(data []byte) (*geotiff.Image, error) {
	return geotiff.Parse(bytes.NewReader(data), int64(len(data)))
}

func readAll(data []byte) ([]float32, error) {
	im, err := parse(data)
	if err != nil {
		return nil, err
	}
	values := make([]float32, im.Width*im.Height)
	return values, im.Read(bytes.NewReader(data), image.Rect(0, 0, im.Width, im.Height), values)
}

func ramp() testfiles.TIFF {
	return testfiles.TIFF{Width: 20, Height: 10, Value: func(column, row int) float64 { return float64(column + 20*row) }}
}

// encodings lists every way to store samples, each in a random container.
func encodings(random *rand.Rand) (all []testfiles.TIFF) {
	for _, sample := range [][2]int{{1, 8}, {1, 16}, {1, 32}, {1, 64}, {2, 8}, {2, 16}, {2, 32}, {2, 64}, {3, 16}, {3, 32}, {3, 64}} {
		for _, scheme := range [][2]int{{1, 1}, {32773, 1}, {5, 1}, {5, 2}, {5, 3}, {8, 1}, {32946, 2}, {8, 3}, {50000, 2}, {50000, 3}} {
			if scheme[1] == 3 && sample[0] != 3 {
				continue
			}
			// Values reach the top byte of the type, and are exact in it and in float32.
			unit, offset := math.Ldexp(1, sample[1]-8-sample[1]/64), 0.0
			if sample[0] != 1 {
				offset = 128
			}
			if sample[0] == 3 {
				unit = 1.25
			}
			for _, bigEndian := range []bool{false, true} {
				all = append(all, testfiles.TIFF{
					Width: 1 + random.IntN(50), Height: 1 + random.IntN(40),
					Value:  func(column, row int) float64 { return (float64((column*37+row*101)%256) - offset) * unit },
					Format: sample[0], Bits: sample[1], Compression: scheme[0], Predictor: scheme[1],
					BigEndian: bigEndian, BigTIFF: random.IntN(2) == 0,
					TileWidth: []int{0, 0, 16, 64}[random.IntN(4)], BlockHeight: []int{1, 16, 48}[random.IntN(3)],
				})
			}
		}
	}
	return all
}

func TestEveryEncodingByWindow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, f := range encodings(random) {
		data := f.Bytes()
		im, err := parse(data)
		if err != nil {
			t.Fatalf("%+v: %v", f, err)
		}
		part := image.Rect(random.IntN(f.Width), random.IntN(f.Height), random.IntN(f.Width+1), random.IntN(f.Height+1))
		for _, window := range []image.Rectangle{image.Rect(0, 0, f.Width, f.Height), part} {
			values := make([]float32, window.Dx()*window.Dy())
			if err := im.Read(bytes.NewReader(data), window, values); err != nil {
				t.Fatalf("%+v: %v", f, err)
			}
			for n, got := range values {
				column, row := window.Min.X+n%window.Dx(), window.Min.Y+n/window.Dx()
				if want := f.Value(column, row); float64(got) != want {
					t.Fatalf("%+v: sample %d,%d of window %v is %g, want %g", f, column, row, window, got, want)
				}
			}
		}
	}
}

func TestValuesAndVoids(t *testing.T) {
	const scaled = `<GDALMetadata><Item name="OFFSET" sample="0" role="offset">1000</Item><Item name="SCALE" sample="0" role="scale">0.25</Item></GDALMetadata>`
	void := math.NaN()
	for name, c := range map[string]struct {
		change func(*testfiles.TIFF)
		want   map[int]float64
	}{
		"no-data":                  {func(f *testfiles.TIFF) { f.Texts = map[uint16]string{42113: "7"} }, map[int]float64{7: void, 8: 8}},
		"no-data of NaN":           {func(f *testfiles.TIFF) { f.Texts = map[uint16]string{42113: "-nan(ind)"} }, map[int]float64{0: 0}},
		"no-data that is rounded":  {func(f *testfiles.TIFF) { f.Value, f.Texts = constant(-99.9), map[uint16]string{42113: "-99.9"} }, map[int]float64{0: void}},
		"no-data precedes scaling": {func(f *testfiles.TIFF) { f.Texts = map[uint16]string{42112: scaled, 42113: "7"} }, map[int]float64{7: void, 8: 1002}},
		"sparse":                   {func(f *testfiles.TIFF) { f.BlockHeight, f.Omit = 2, []int{1} }, map[int]float64{39: 39, 40: 0, 79: 0, 80: 80}},
		"sparse with no-data": {
			func(f *testfiles.TIFF) { f.TileWidth, f.Omit, f.Texts = 16, []int{1}, map[uint16]string{42113: "-1"} },
			map[int]float64{15: 15, 16: void, 199: void},
		},
	} {
		f := ramp()
		c.change(&f)
		values, err := readAll(f.Bytes())
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for n, want := range c.want {
			if got := float64(values[n]); got != want && (!math.IsNaN(got) || !math.IsNaN(want)) {
				t.Errorf("%s: sample %d is %g, want %g", name, n, got, want)
			}
		}
	}
}

func constant(v float64) func(int, int) float64 { return func(int, int) float64 { return v } }

// placed has cells of 2 × 3 units, and the GeoKeys given as pairs.
func placed(keys ...uint16) testfiles.TIFF {
	f, table := ramp(), []uint16{1, 1, 1, uint16(len(keys) / 2)}
	for n := 0; n < len(keys); n += 2 {
		table = append(table, keys[n], 0, 1, keys[n+1])
	}
	f.Shorts = map[uint16][]uint16{34735: table}
	f.Doubles = map[uint16][]float64{33550: {2, 3, 0}, 33922: {1, 1, 0, 102, 47, 0}}
	return f
}

func TestGeoreference(t *testing.T) {
	const foot, surveyFoot = 0.3048, 1200.0 / 3937
	for _, c := range []struct {
		keys []uint16
		want [4]float64 // the units of the grid and the heights, and the corner
	}{
		{nil, [4]float64{0, 0, 100, 50}},
		{[]uint16{1024, 1, 3072, 32632}, [4]float64{1, 0, 100, 50}},
		{[]uint16{1024, 1, 1025, 2, 3072, 32632}, [4]float64{1, 0, 99, 51.5}},
		{[]uint16{1024, 1, 3072, 2231, 4096, 6360}, [4]float64{surveyFoot, surveyFoot, 100, 50}},
		{[]uint16{1024, 1, 3072, 2992, 4096, 5703}, [4]float64{foot, 1, 100, 50}},
		{[]uint16{1024, 1, 3072, 32767, 3076, 9002, 4099, 9003}, [4]float64{foot, surveyFoot, 100, 50}},
	} {
		im, err := parse(placed(c.keys...).Bytes())
		if err != nil {
			t.Fatalf("keys %v: %v", c.keys, err)
		}
		got := [4]float64{0, im.HeightUnit, im.X0, im.Y0}
		if im.CRS != nil {
			got[0] = im.CRS.Unit()
		}
		if !slices.EqualFunc(got[:], c.want[:], func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) || im.DX != 2 || im.DY != -3 {
			t.Errorf("keys %v: got %v with cells of %g by %g, want %v", c.keys, got, im.DX, im.DY, c.want)
		}
	}
}

func TestRefusedByName(t *testing.T) {
	with := func(shorts map[uint16][]uint16) testfiles.TIFF {
		f := ramp()
		f.Shorts = shorts
		return f
	}
	rotated, pinned := ramp(), ramp()
	rotated.Doubles = map[uint16][]float64{34264: {4, 3, 0, 0, 3, -4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}}
	pinned.Doubles = map[uint16][]float64{33922: make([]float64, 18)}
	for name, f := range map[string]testfiles.TIFF{
		"LERC":           with(map[uint16][]uint16{259: {34887}}),
		"scheme 99":      with(map[uint16][]uint16{259: {99}}),
		"17 bands":       with(map[uint16][]uint16{277: {17}}),
		"colour table":   with(map[uint16][]uint16{262: {3}}),
		"24-bit integer": with(map[uint16][]uint16{258: {24}, 339: {1}}),
		"complex":        with(map[uint16][]uint16{339: {6}}),
		"predictor 3":    with(map[uint16][]uint16{259: {8}, 317: {3}, 339: {2}}),
		"tile of 65535":  with(map[uint16][]uint16{322: {65535}, 323: {65535}}),
		"16777216":       with(map[uint16][]uint16{256: {65535}, 257: {65535}, 322: {1}, 323: {1}}),
		"rotated":        rotated,
		"control points": pinned,
	} {
		_, err := parse(f.Bytes())
		unsupported, ok := errors.AsType[*geotiff.UnsupportedError](err)
		if !ok || !strings.Contains(unsupported.What, name) || !strings.HasPrefix(unsupported.Command, "gdal") {
			t.Errorf("want %q refused with a remedy, got %v", name, err)
		}
	}
}

func TestDamage(t *testing.T) {
	f := ramp()
	f.Compression, f.BlockHeight = 8, 4
	data := f.Bytes()
	for n := range data {
		if _, err := readAll(data[:n]); !errors.Is(err, geotiff.ErrDamaged) && !errors.Is(err, geotiff.ErrNotTIFF) {
			t.Fatalf("cut to %d bytes: %v", n, err)
		}
	}
	// The header is followed by the first block.
	for n := 10; n < 90; n++ {
		data[n] ^= 0x10
		if _, err := readAll(data); !errors.Is(err, geotiff.ErrDamaged) || !strings.Contains(err.Error(), "block 0") {
			t.Errorf("with byte %d changed: %v", n, err)
		}
		data[n] ^= 0x10
	}
}

func TestSamplesThatWereWrittenBackwards(t *testing.T) {
	for _, step := range []float32{1, 0.37} {
		height := func(n int) float32 { return 1500 + step*float32(n) }
		f := ramp()
		f.BigEndian, f.Compression, f.Predictor = true, 8, 3
		f.Value = func(column, row int) float64 {
			if v := math.Float32frombits(bits.ReverseBytes32(math.Float32bits(height(column + 20*row)))); !math.IsNaN(float64(v)) {
				return float64(v)
			}
			return 0 // the conversion would change its bits
		}
		if values, err := readAll(f.Bytes()); err != nil || values[0] != height(0) || values[150] != height(150) {
			t.Errorf("in steps of %g: got %v, %v", step, values, err)
		}
	}
}

func TestDirectoriesInARing(t *testing.T) {
	data := ramp().Bytes()
	copy(data[len(data)-4:], data[4:8]) // the first is also the next
	if values, err := readAll(data); err != nil || values[21] != 21 {
		t.Errorf("got %v, %v", values, err)
	}
}

func TestBlocksTooSmallForTheirSamples(t *testing.T) {
	f := ramp()
	f.Compression, f.Shorts = 8, map[uint16][]uint16{256: {16000}, 257: {16000}, 278: {16000}}
	if _, err := parse(f.Bytes()); !errors.Is(err, geotiff.ErrDamaged) {
		t.Errorf("a small file that claims a gigabyte gave %v", err)
	}
}

func TestClaimsCostNoMemory(t *testing.T) {
	f := ramp()
	f.Shorts = map[uint16][]uint16{256: {65535}, 257: {65535}, 322: {16}, 323: {16}}
	data := f.Bytes()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := parse(data)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, geotiff.ErrDamaged) || allocated > 1<<16 {
		t.Errorf("a header that claims 16 million tiles took %d bytes and gave %v", allocated, err)
	}
}

func FuzzRead(f *testing.F) {
	for n, file := range encodings(rand.New(rand.NewPCG(3, 4))) {
		if n%7 == 0 {
			file.Width, file.Height, file.TileWidth, file.BlockHeight = 5, 3, min(file.TileWidth, 16), 2
			f.Add(file.Bytes())
		}
	}
	full := placed(1024, 1, 3072, 2231, 4096, 6360)
	full.Width, full.Height = 2, 2
	full.Texts = map[uint16]string{42113: "-9999", 42112: `<GDALMetadata><Item role="scale">2</Item></GDALMetadata>`}
	f.Add(full.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		im, err := parse(data)
		if err != nil {
			return
		}
		window := image.Rect(0, 0, min(im.Width, 100), min(im.Height, 100))
		values := make([]float32, window.Dx()*window.Dy())
		if err := im.Read(bytes.NewReader(data), window, values); err != nil && !errors.Is(err, geotiff.ErrDamaged) {
			t.Errorf("an error that blames something other than the file: %v", err)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	const side = 2048
	data := testfiles.TIFF{
		Width: side, Height: side, Compression: 8, Predictor: 3, TileWidth: 256, BlockHeight: 256,
		Value: func(column, row int) float64 {
			return 2000 + 500*math.Sin(float64(column)/90)*math.Cos(float64(row)/70)
		},
	}.Bytes()
	b.SetBytes(4 * side * side)
	for b.Loop() {
		if _, err := readAll(data); err != nil {
			b.Fatal(err)
		}
	}
}
