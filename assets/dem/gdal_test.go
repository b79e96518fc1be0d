package dem_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/testfiles"
)

// hills is 70 × 50 samples in UTM, with voids in one corner.
func hills() testfiles.TIFF {
	f := centred(5e5, 5e6, 5, 1024, 1, 3072, 32632)
	f.Width, f.Height, f.Texts = 70, 50, map[uint16]string{42113: "0"}
	f.Value = func(column, row int) float64 {
		if column < 34 && row < 18 {
			return 0
		}
		return 60 + 40*math.Sin(float64(column)/9)*math.Cos(float64(row)/7)
	}
	return f
}

// reencodings lists options of gdal_translate: every type, compression and predictor in every
// container, or unless all is set a few of those, picked at random.
func reencodings(all bool) (list []string) {
	random := rand.New(rand.NewPCG(1, 8))
	var containers []string
	for _, size := range []string{"NO", "YES"} {
		for _, order := range []string{"LITTLE", "BIG"} {
			for _, blocks := range []string{"-co BLOCKYSIZE=7", "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 -co SPARSE_OK=YES", "-co TILED=YES"} {
				containers = append(containers, fmt.Sprintf("-co BIGTIFF=%s -co ENDIANNESS=%s %s", size, order, blocks))
			}
		}
	}
	for n, kind := range []string{"Float32", "Float64", "Byte", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64"} {
		for m, scheme := range []string{"NONE", "PACKBITS", "LZW", "DEFLATE", "ZSTD"} {
			for predictor := 1; predictor == 1 || m > 1 && (predictor == 2 || predictor == 3 && n < 2); predictor++ {
				options := fmt.Sprintf("x.tif -ot %s -co COMPRESS=%s -co PREDICTOR=%d ", kind, scheme, predictor)
				for _, container := range containers {
					if all || random.IntN(20*len(containers)) == 0 {
						list = append(list, options+container)
					}
				}
			}
		}
	}
	return list
}

// variants are the other things that GDAL can make of a raster. Sidecars follow the options.
var variants = []string{
	"x.tif -of COG -co BLOCKSIZE=16 -co COMPRESS=ZSTD -co PREDICTOR=YES",
	"x.tif -co COMPRESS=LZW -co PREDICTOR=3 -co ENDIANNESS=BIG",
	"x.tif -ot Byte -mo AREA_OR_POINT=Point",
	"x.tif -ot Int16 -scale 0 100 0 2000 -a_scale 0.05 -a_offset 1000",
	"x.tif -ot Int16 -a_scale 0.5 -a_offset 1000 -co PROFILE=BASELINE",
	"x.tif -ot UInt16 -scale 0 100 0 100 -co NBITS=11 -co COMPRESS=LZW",
	"x.tif -co NBITS=16",
	"x.tif -a_nodata none -mask mask --config GDAL_TIFF_INTERNAL_MASK YES -co COMPRESS=DEFLATE",
	"x.tif -a_nodata none -mask mask --config GDAL_TIFF_INTERNAL_MASK NO",
	"x.tif -a_nodata none -ot UInt16 -b 1 -b mask -co ALPHA=YES -co COMPRESS=LZW -co PREDICTOR=2",
	"x.tif -b 1 -b mask -b mask -co COMPRESS=DEFLATE -co PREDICTOR=3",
	"x.tif -b 1 -b mask -co INTERLEAVE=BAND -co BLOCKYSIZE=16",
	"x.asc -of AAIGrid",
	"x.png -of PNG -ot UInt16",
	"x.bil -of EHdr -ot Int16",
	"x.raw -of ENVI",
}

// gdalReads returns the samples of a file after its scale and mask, and its west and north edges.
func gdalReads(t *testing.T, path string) (values []float32, edges [2]float64) {
	raw := filepath.Join(t.TempDir(), "values.bil")
	testfiles.GDAL(t, "gdal_translate", "-of", "EHdr", "-ot", "Float32", "-unscale", "-b", "1", "-b", "mask", path, raw)
	data, err := os.ReadFile(raw)
	header, headerErr := os.ReadFile(strings.TrimSuffix(raw, "bil") + "hdr")
	if err != nil || headerErr != nil {
		t.Fatal(err, headerErr)
	}
	number := func(key string) (v float64) {
		_, rest, _ := strings.Cut(string(header), key)
		if _, err := fmt.Sscan(rest, &v); err != nil {
			t.Fatal(key, err)
		}
		return v
	}
	width := int(number("NCOLS"))
	at := func(n int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(data[4*n:])) }
	for n := range len(data) / 8 {
		// Each row of values is followed by its mask.
		if v := at(n/width*2*width + n%width); at((n/width*2+1)*width+n%width) != 0 {
			values = append(values, v)
		} else {
			values = append(values, float32(math.NaN()))
		}
	}
	return values, [2]float64{number("ULXMAP") - number("XDIM")/2, number("ULYMAP") + number("YDIM")/2}
}

// FIRN_ENCODINGS=TEXT tries all that have TEXT among their options in place of a few. With x it is
// the whole matrix, which takes minutes.
func TestReencodingsGiveGDALsValues(t *testing.T) {
	original := hills().Write(t)
	only := os.Getenv("FIRN_ENCODINGS")
	chosen := slices.DeleteFunc(append(reencodings(only != ""), variants...), func(options string) bool { return !strings.Contains(options, only) })
	if len(chosen) == 0 {
		t.Fatalf("no encoding has %q among its options", only)
	}
	for _, options := range chosen {
		words := strings.Fields(options)
		path := filepath.Join(t.TempDir(), words[0])
		testfiles.GDAL(t, "gdal_translate", append(words[1:], original, path)...)
		src, err := dem.Open(path, dem.Options{})
		if err != nil {
			t.Errorf("%s: %v", options, err)
			continue
		}
		if strings.Contains(options, "PREDICTOR=3") && strings.Contains(options, "ENDIANNESS=BIG") {
			path = original // some versions of GDAL cannot read back what they wrote
		}
		want, edges := gdalReads(t, path)
		if err := same(readAll(t, src), want, 0); err != nil {
			t.Errorf("%s: %v", options, err)
		}
		if p := src.Placement(); [2]float64{p.West, p.North} != edges || p.DX != 5 || p.DY != 5 {
			t.Errorf("%s: placed at %+v, and by GDAL at %v", options, p, edges)
		}
		if lat, lon, _ := src.Location(); !(max(math.Abs(lat-45.1524), math.Abs(lon-9.0021)) <= 1e-3) {
			t.Errorf("%s: lies at %g, %g", options, lat, lon)
		}
	}
}

func TestOverviewsInAFileOfTheirOwn(t *testing.T) {
	path := hills().Write(t)
	testfiles.GDAL(t, "gdaladdo", "-ro", "-r", "average", path, "2", "4")
	src, err := dem.Open(path, dem.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(dem.Overviews(src)) != 2 || len(dem.Files(src)) != 2 {
		t.Fatalf("%d overviews, in %v", len(dem.Overviews(src)), dem.Files(src))
	}
	want, _ := gdalReads(t, testfiles.Translated(t, path, "-outsize", "18", "13"))
	if err := same(readAll(t, dem.Overviews(src)[1]), want, 0); err != nil {
		t.Error(err)
	}
}

func TestColoursInAGeoTIFF(t *testing.T) {
	picture := files{"a.png": examples()["a.png"]}
	path := testfiles.Translated(t, filepath.Join(picture.write(t), "a.png"), "-co", "COMPRESS=LZW", "-co", "PREDICTOR=2")
	src, err := dem.Open(path, dem.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := same(readAll(t, src), waves(4, 4, 2000, 9), 0); err != nil {
		t.Error(err)
	}
}
