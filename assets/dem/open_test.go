package dem_test

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/testfiles"
)

func readAll(t testing.TB, src dem.Source) []float32 {
	t.Helper()
	width, height := src.Size()
	values := make([]float32, width*height)
	if err := src.Read(image.Rect(0, 0, width, height), values); err != nil {
		t.Fatal(err)
	}
	return values
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > tolerance {
		t.Errorf("%s is %.9g, want %.9g", what, got, want)
	}
}

// expected returns what GDAL reads in each real file, by the names of the columns.
func expected(t *testing.T) (rows []map[string]string) {
	text, err := os.ReadFile(testfiles.Path(t, "dem/EXPECTED.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(strings.NewReader(string(text)))
	reader.Comma = '\t'
	table, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	if len(table) < 2 {
		t.Fatal("dem/EXPECTED.tsv lists no file")
	}
	for _, cells := range table[1:] {
		row := make(map[string]string)
		for n, cell := range cells {
			row[table[0][n]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

func TestRealFiles(t *testing.T) {
	for _, row := range expected(t) {
		t.Run(row["file"], func(t *testing.T) {
			path := testfiles.Path(t, "dem/"+row["file"])
			if !dem.IsFile(path) {
				t.Error("not known for an elevation file")
			}
			var warnings []string
			src, err := dem.Open(path, dem.Options{Warn: func(text string) { warnings = append(warnings, text) }})
			if row["compression"] == "LERC" {
				if err == nil || !strings.Contains(err.Error(), "gdal_translate") || !strings.Contains(err.Error(), "LERC compression") {
					t.Errorf("want it refused by name, with a remedy; got %v", err)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if silent := row["crs"] == "-"; silent != (len(warnings) > 0) {
				t.Errorf("its system is %q, and it warned %q", row["crs"], warnings)
			}
			if guess := dem.Guessed(src); guess.Codes != nil {
				src = guess.Codes
			}
			checkAgainstGDAL(t, src, row)
		})
	}
}

func checkAgainstGDAL(t *testing.T, src dem.Source, row map[string]string) {
	number := func(key string) float64 {
		v, err := strconv.ParseFloat(strings.Replace(row[key], "nodata", "NaN", 1), 64)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	unit := 1.0
	if row["z_units"] == "US survey foot" {
		unit = 1200.0 / 3937
	}
	width, height := src.Size()
	near(t, "width", float64(width), number("width"), 0)
	near(t, "height", float64(height), number("height"), 0)
	if p := src.Placement(); row["origin_x"] != "-" {
		near(t, "west", p.West, number("origin_x"), 1e-8)
		near(t, "north", p.North, number("origin_y"), 1e-8)
		near(t, "step in x", p.DX, number("pixel_x"), 1e-12)
		near(t, "step in y", p.DY, -number("pixel_y"), 1e-12)
	}
	if x, z := src.Cell(); strings.Contains(row["note"], "ground pixel") {
		near(t, "cell x", x, 61.76, 0.1) // the note's is on a sphere
		near(t, "cell z", z, 61.76, 0.25)
	} else if row["xy_units"] != "degree" && row["pixel_x"] != "-" {
		near(t, "cell x", x, number("pixel_x")*unit, 1e-9)
		near(t, "cell z", z, -number("pixel_y")*unit, 1e-9)
	}
	stats, err := dem.Measure(t.Context(), src)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "voids", float64(stats.Voids), number("nodata_count"), 0)
	near(t, "min", stats.Min, number("min")*unit, 3e-4)
	near(t, "max", stats.Max, number("max")*unit, 3e-4)
	near(t, "mean", stats.Mean, number("mean")*unit, 6e-5)
	for _, p := range []string{"p1", "p2", "p3"} {
		at, sample := image.Pt(int(number(p+"_col")), int(number(p+"_row"))), make([]float32, 1)
		if err := src.Read(image.Rectangle{at, at.Add(image.Pt(1, 1))}, sample); err != nil {
			t.Fatal(err)
		}
		near(t, p, float64(sample[0]), number(p)*unit, 3e-4)
	}
	if unit != 1 {
		return // the hash is of feet
	}
	var raw []byte
	for _, v := range readAll(t, src) {
		if math.IsNaN(float64(v)) {
			v = -9999
		}
		raw = binary.LittleEndian.AppendUint32(raw, math.Float32bits(v))
	}
	if got := fmt.Sprintf("%x", sha256.Sum256(raw)); got != row["sha256_f32le_nodata_as_-9999"] {
		t.Errorf("the samples hash to %s, which is not what GDAL reads", got)
	}
}

// open also returns the warnings, which go on growing while the source is read.
func open(t *testing.T, f testfiles.TIFF, cell float64) (dem.Source, *[]string) {
	t.Helper()
	var warnings []string
	src, err := dem.Open(f.Write(t), dem.Options{Cell: cell, Warn: func(text string) { warnings = append(warnings, text) }})
	if err != nil {
		t.Fatal(err)
	}
	return src, &warnings
}

// centred is 4 × 2 samples of 1,000 around (x, y), with the GeoKeys given as pairs.
func centred(x, y, step float64, keys ...uint16) testfiles.TIFF {
	table := []uint16{1, 1, 1, uint16(len(keys) / 2)}
	for pair := range slices.Chunk(keys, 2) {
		table = append(table, pair[0], 0, 1, pair[1])
	}
	return testfiles.TIFF{
		Width: 4, Height: 2, Value: func(int, int) float64 { return 1000 },
		Shorts:  map[uint16][]uint16{34735: table},
		Doubles: map[uint16][]float64{33550: {step, step, 0}, 33922: {2, 1, 0, x, y, 0}},
	}
}

func TestTrueMetres(t *testing.T) {
	// A degree at 60° north on WGS 84, and where the Mercator projections put that latitude.
	const east, north, spherical, ellipsoidal = 55800.0, 111412.3, 8399737.89, 8362698.55
	const degree = 111319.4908 // at the equator
	bare := testfiles.TIFF{Width: 4, Height: 2, Value: func(int, int) float64 { return 1000 }}
	named := centred(5e5, 5e6, 10, 1024, 1, 3072, 32632)
	named.Texts = map[uint16]string{42112: `<GDALMetadata><Item role="unittype">ft</Item></GDALMetadata>`}
	for name, c := range map[string]struct {
		file         testfiles.TIFF
		cell         float64
		x, z, y, lat float64
		warning      string
	}{
		"degrees":            {centred(10, 60, 1e-3, 1024, 2), 0, east / 1000, north / 1000, 1000, 60, ""},
		"undeclared degrees": {centred(10, 60, 1e-3), 0, east / 1000, north / 1000, 1000, 60, "degrees are assumed"},
		"undeclared metres":  {centred(10, 60, 5), 0, 5, 5, 1000, 0, "metres are assumed"},
		"Web Mercator":       {centred(10*degree, spherical, 10, 1024, 1, 3072, 3857), 0, 10 * east / degree, 5 * north / degree, 1000, 60, ""},
		"World Mercator":     {centred(10*degree, ellipsoidal, 10, 1024, 1, 3072, 3395), 0, 10 * east / degree, 10 * east / degree, 1000, 60, ""},
		"feet":               {centred(1e6, 1e6, 10, 1024, 1, 3072, 2992), 0, 3.048, 3.048, 304.8, 0, "taken to be in feet"},
		"feet and metres":    {centred(1e6, 1e6, 10, 1024, 1, 3072, 2992, 4099, 9001), 0, 3.048, 3.048, 1000, 0, ""},
		"metres and feet":    {named, 0, 10, 10, 304.8, 0, ""},
		"a map of the world": {centred(1e6, 5e6, 10, 1024, 1, 3072, 4087), 0, 10, 10, 1000, 0, "stretches the ground"},
		"no placement":       {bare, 0, 1, 1, 1000, 0, "1 m is assumed"},
		"a given cell":       {bare, 7, 7, 7, 1000, 0, ""},
	} {
		src, warnings := open(t, c.file, c.cell)
		x, z := src.Cell()
		near(t, name+": cell x", x, c.x, 1e-3)
		near(t, name+": cell z", z, c.z, 1e-3)
		near(t, name+": height", float64(readAll(t, src)[0]), c.y, 1e-3)
		if lat, lon, ok := src.Location(); c.lat != 0 && (!ok || !(math.Hypot(lat-c.lat, lon-10) <= 1e-6)) {
			t.Errorf("%s: located at %g, %g: %v", name, lat, lon, ok)
		}
		if all := strings.Join(*warnings, "\n"); !strings.Contains(all, c.warning) || c.warning == "" && all != "" {
			t.Errorf("%s: warned %q, want %q", name, all, c.warning)
		}
	}
}

func TestNoDataOfEveryKind(t *testing.T) {
	for _, marker := range []float64{-9999, -32768, -3.4e38, -math.MaxFloat32, math.NaN(), 1.70141e38, 65535, math.Inf(1)} {
		for _, declared := range []bool{true, false} {
			f := centred(5e5, 5e6, 10, 1024, 1)
			f.Value = func(column, _ int) float64 { return []float64{10, marker, 20, 60}[column] }
			if declared {
				f.Texts = map[uint16]string{42113: fmt.Sprintf("%.6g", marker)}
			}
			src, warnings := open(t, f, 0)
			if stats, err := dem.Measure(t.Context(), src); err != nil || stats != (dem.Statistics{Min: 10, Max: 60, Mean: 30, Voids: 2}) {
				t.Errorf("%g, declared %v: %+v, %v", marker, declared, stats, err)
			}
			if guessed := !declared && !math.IsNaN(marker); guessed != (len(*warnings) == 1) {
				t.Errorf("%g, declared %v: warned %q", marker, declared, *warnings)
			}
		}
	}
}

func TestSouthUpIsTurnedOver(t *testing.T) {
	src, _ := open(t, testfiles.TIFF{
		Width: 1, Height: 4, Value: func(_, row int) float64 { return float64(row) },
		Doubles: map[uint16][]float64{34264: {5, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}},
	}, 0)
	got := make([]float32, 3)
	if err := src.Read(image.Rect(0, 0, 1, 3), got); err != nil || !slices.Equal(got, []float32{3, 2, 1}) {
		t.Errorf("the northern rows are %v, %v", got, err)
	}
}

func TestErrorsGiveTheRemedy(t *testing.T) {
	t.Chdir(t.TempDir())
	good := centred(5e5, 5e6, 10, 1024, 1).Bytes()
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"missing.tif": {nil, "check the path"},
		"cut.tif":     {good[:len(good)/2], "download or export it again"},
		"page.tif":    {[]byte("<html>Not found</html>"), "a web page"},
		"noise.tif":   {[]byte("neither this nor that"), "not a TIFF file"},
		"far.tif":     {centred(5e5, 5e6, 10, 1024, 2).Bytes(), "claims to be in degrees"},
		"it's $x.NC":  {[]byte("0 0 1\n"), `=DEFLATE 'it'\''s $x.NC' 'it'\''s $x-converted.tif'`},
		"-n42.dt1":    {make([]byte, 18), "a DTED file is not supported; convert it with: gdal_translate -co COMPRESS=DEFLATE ./-n42.dt1 ./-n42-converted.tif"},
	} {
		if c.data != nil {
			if err := os.WriteFile(name, c.data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := dem.Open(name, dem.Options{}); err == nil || !strings.HasPrefix(err.Error(), name) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestOverviewsCoverTheSameGround(t *testing.T) {
	src, err := dem.Open(testfiles.Path(t, "dem/derived/f32_cog_overviews_point.tif"), dem.Options{})
	if err != nil {
		t.Fatal(err)
	}
	overviews := dem.Overviews(src)
	if len(overviews) != 1 {
		t.Fatalf("%d overviews, want 1", len(overviews))
	}
	width, height := overviews[0].Size()
	x, z := overviews[0].Cell()
	near(t, "extent in x", float64(width)*x, 201*5, 1e-9)
	near(t, "extent in z", float64(height)*z, 150*5, 1e-9)
	stats, err := dem.Measure(t.Context(), overviews[0])
	if err != nil {
		t.Fatal(err)
	}
	near(t, "mean", stats.Mean, 2491.3, 0.5)
}
