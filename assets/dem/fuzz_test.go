package dem_test

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/firn/firn/assets/dem"
)

// fuzzFile puts each input in a folder, under a name and beside some other files. Whatever it
// holds, the folder must give a sound raster or an error, in memory that its size can explain.
func fuzzFile(f *testing.F, name string, beside files, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	dir := beside.write(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if err := readCorner(t, dir); err != nil && !strings.Contains(err.Error(), dir) {
			t.Errorf("an error that names no file: %v", err)
		}
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 64<<20+uint64(len(data))<<17 {
			t.Errorf("%d bytes took %d MiB", len(data), allocated>>20)
		}
	})
}

func readCorner(t *testing.T, path string) error {
	src, err := dem.Open(path, dem.Options{})
	if err != nil {
		return err
	}
	for _, level := range append([]dem.Source{src}, dem.Overviews(src)...) {
		width, height := level.Size()
		if x, z := level.Cell(); width < 1 || height < 1 || !(x > 0 && z > 0) {
			t.Fatalf("%d × %d samples of %g × %g m", width, height, x, z)
		}
		window := image.Rect(0, 0, min(width, 64), min(height, 64))
		values := make([]float32, window.Dx()*window.Dy())
		if err := level.Read(window, values); err != nil {
			return err
		}
		for _, v := range values {
			if math.Abs(float64(v)) > dem.MaxHeight+1 {
				t.Fatalf("a height of %g m", v)
			}
		}
	}
	return nil
}

func FuzzGeoTIFF(f *testing.F) {
	tiled := centred(10, 60, 1e-3, 1024, 2, 2048, 4326, 4096, 6360)
	tiled.Compression, tiled.Predictor, tiled.TileWidth, tiled.BlockHeight = 8, 3, 16, 16
	tiled.Texts = map[uint16]string{42113: "-9999", 42112: `<GDALMetadata><Item role="scale">2</Item></GDALMetadata>`}
	colour := hills()
	colour.Width, colour.Height, colour.Format, colour.Bits = 8, 2, 1, 8
	colour.Shorts = map[uint16][]uint16{256: {2}, 262: {2}, 277: {4}, 338: {2}}
	fuzzFile(f, "a.tif", nil, examples()["a.tif"], tiled.Bytes(), colour.Bytes())
}

func FuzzEsriGrid(f *testing.F) {
	random := rand.New(rand.NewPCG(6, 8))
	values := []float32{1, void, -2.5, 300}
	fuzzFile(f, "a.asc", nil, examples()["a.asc"], esriGrid(random, 2, values), esriGrid(random, 1, values))
}

func FuzzXYZ(f *testing.F) {
	fuzzFile(f, "a.xyz", nil, []byte("X Y Z\n0 0 1\n2 0 2.5\n0 2 -9999\n"), []byte("0,5;0;1\r\n1,5;1;2e2"))
}

func FuzzSRTM(f *testing.F) { fuzzFile(f, "N42E001.hgt", nil, examples()["N42E001.hgt"]) }

func FuzzPNG(f *testing.F) {
	area, values := image.Rect(0, 0, 3, 2), waves(3, 2, 20000, 900)
	fuzzFile(f, "a.png", nil, examples()["a.png"], painted(image.NewGray16(area), values, grey16), painted(image.NewNRGBA64(area), values, grey16),
		painted(image.NewPaletted(area, color.Palette{color.Black, color.Transparent}), values, grey16))
}

func FuzzRaw(f *testing.F) {
	values := waves(3, 3, 100, 90)
	fuzzFile(f, "a.raw", nil, packed[uint16](binary.LittleEndian, values), packed[float32](binary.LittleEndian, values))
}

func FuzzRawHeader(f *testing.F) {
	fuzzFile(f, "a.hdr", files{"a.bil": examples()["N42E001.hgt"]},
		[]byte("BYTEORDER M\nNROWS 4\nNCOLS 4\nNBITS 16\nULXMAP 9\nULYMAP 9\nXDIM 1\nYDIM 1\nNODATA -9\nSKIPBYTES 0"),
		[]byte("ENVI\nsamples = 2\nlines = 2\ndata type = 4\nmap info = {UTM, 1, 1, 5e5, 5e6, 5, 5, rotation=0}\ndata gain values = {2}"))
}

func FuzzZip(f *testing.F) {
	fuzzFile(f, "a.zip", nil, examples()["a.zip"], zipped(files{"a.asc": examples()["a.asc"], "a.prj": []byte(utm32)}), zipped(files{"a.tif": examples()["a.tif"]}))
}

func FuzzGzip(f *testing.F) {
	fuzzFile(f, "N42E001.hgt.gz", nil, examples()["N42E001.hgt.gz"], gzipped(examples()["a.asc"]))
}

func FuzzWorldFile(f *testing.F) {
	// The second tile makes this a test of mosaics too.
	picture := examples()["a.png"]
	fuzzFile(f, "a.pgw", files{"a.png": picture, "b.png": picture, "b.pgw": []byte("5 0 0 -5 0 0")}, []byte("5 0 0 -5 20 0"), []byte("7.5\n0\n0\n7,5\n21\n-20"))
}

func FuzzAuxiliary(f *testing.F) {
	fuzzFile(f, "a.tif.aux.xml", files{"a.tif": examples()["a.tif"]}, []byte(`<PAMDataset><SRS>`+utm32+`</SRS><GeoTransform>0,5,0,0,0,-4</GeoTransform>`+
		`<PAMRasterBand band="1"><NoDataValue>2</NoDataValue><Scale>2</Scale><Offset>1</Offset><UnitType>ft</UnitType></PAMRasterBand></PAMDataset>`))
}
