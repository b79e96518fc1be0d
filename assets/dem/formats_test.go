package dem_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/firn/firn/assets/dem"
)

// same compares samples. Voids equal each other.
func same(got, want []float32, tolerance float64) error {
	if len(got) != len(want) {
		return fmt.Errorf("%d samples, want %d", len(got), len(want))
	}
	for n := range got {
		if a, b := float64(got[n]), float64(want[n]); math.IsNaN(a) != math.IsNaN(b) || math.Abs(a-b) > tolerance {
			return fmt.Errorf("sample %d is %g, want %g", n, a, b)
		}
	}
	return nil
}

var void = float32(math.NaN())

// files are by their paths.
type files map[string][]byte

func (all files) write(t testing.TB) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, data := range all {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// A reading is all that came of opening files and reading them.
type reading struct {
	dem.Source
	values   []float32
	warnings string
	err      error
}

// read opens the files as a folder, or those of them that are named.
func (all files) read(t testing.TB, o dem.Options, names ...string) (r reading) {
	t.Helper()
	dir := all.write(t)
	paths := []string{dir}
	if names != nil {
		paths = nil
	}
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	o.Warn = func(text string) { r.warnings += text + "\n" }
	if r.Source, r.err = dem.OpenTiles(paths, o); r.err == nil {
		width, height := r.Size()
		r.values = make([]float32, width*height)
		r.err = r.Read(image.Rect(0, 0, width, height), r.values)
	}
	return r
}

// expect wants no warning if warning is empty.
func (r reading) expect(t *testing.T, name string, values []float32, tolerance float64, warning string) bool {
	t.Helper()
	if r.err != nil {
		t.Errorf("%s: %v", name, r.err)
		return false
	}
	if err := same(r.values, values, tolerance); err != nil {
		t.Errorf("%s: %v", name, err)
	}
	if !strings.Contains(r.warnings, warning) || warning == "" && r.warnings != "" {
		t.Errorf("%s: warned %q, want %q", name, r.warnings, warning)
	}
	return true
}

// The encoders below write to memory, which cannot fail.

func zipped(all files) []byte {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		w, _ := archive.Create(name)
		_, _ = w.Write(all[name])
	}
	_ = archive.Close()
	return b.Bytes()
}

func gzipped(data []byte) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write(data)
	_ = w.Close()
	return b.Bytes()
}

func packed[T uint8 | int16 | uint16 | float32](order binary.ByteOrder, values []float32) []byte {
	var b []byte
	for _, v := range values {
		b, _ = binary.Append(b, order, T(v))
	}
	return b
}

type canvas interface {
	image.Image
	Set(x, y int, c color.Color)
}

func painted(picture canvas, values []float32, paint func(v float64) color.Color) []byte {
	width := picture.Bounds().Dx()
	for n, v := range values {
		picture.Set(n%width, n/width, paint(float64(v)))
	}
	var b bytes.Buffer
	_ = png.Encode(&b, picture)
	return b.Bytes()
}

func rgb(code float64) color.Color {
	if math.IsNaN(code) {
		return color.NRGBA{R: 1, G: 200}
	}
	n := int(math.Round(code))
	return color.NRGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), 255}
}

func terrarium(metres float64) color.Color  { return rgb((metres + 32768) * 256) }
func terrainRGB(metres float64) color.Color { return rgb((metres + 10000) * 10) }
func grey16(code float64) color.Color       { return color.Gray16{uint16(code)} }

// waves are whole numbers around a middle.
func waves(width, height int, middle, swing float64) (values []float32) {
	for n := range width * height {
		values = append(values, float32(math.Round(middle+swing*math.Sin(float64(n%width)/5)*math.Cos(float64(n/width)/6))))
	}
	return values
}

func mapped(values []float32, scale, offset float64) (out []float32) {
	for _, v := range values {
		out = append(out, float32(float64(v)*scale+offset))
	}
	return out
}

const utm32 = `PROJCS["WGS_1984_UTM_Zone_32N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],` +
	`PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],` +
	`PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",9.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]`

// esriGrid writes samples of 2.5 m from (500000, 5000000), in a dialect picked at random.
func esriGrid(random *rand.Rand, width int, values []float32) []byte {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	marker, height := pick("-9999", "-9999.00", "-99999", "nan", "-3.4028234663852886e+38", "9999"), len(values)/width
	header := []string{
		fmt.Sprint("ncols ", width), fmt.Sprint("nrows\t", height), pick("cellsize   2.5", "dx 2.5\ndy 2.5"), "NODATA_value " + marker,
		pick("xllcorner 500000", "xllcenter 500001.25"), pick("yllcorner 5e6", "yllcenter 5000001.25"),
	}
	random.Shuffle(len(header), func(i, j int) { header[i], header[j] = header[j], header[i] })
	text, format, wrap := strings.Join(header, "\n"), pick("%g", "%.3f", "%+.7e", "%.17f"), []int{width, 1, 7}[random.IntN(3)]
	for n, v := range values {
		if n%wrap == 0 {
			text += "\n"
		}
		if math.IsNaN(float64(v)) {
			text += " " + marker
		} else {
			text += " " + fmt.Sprintf(format, v)
		}
	}
	text = pick(text, strings.ToUpper(text)) + pick("", "\n", " \n\n\x1a")
	return []byte(pick("", "\ufeff") + strings.NewReplacer("\n", pick("\n", "\r\n", "\r"), ".", pick(".", ",")).Replace(text))
}

func TestEsriGridsInEveryDialect(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 8))
	for n := range 150 {
		width := 1 + random.IntN(9)
		values := make([]float32, width*(1+random.IntN(6)))
		for i := range values {
			if values[i] = float32(random.IntN(32000)-3200) / 8; random.IntN(5) == 0 {
				values[i] = void
			}
		}
		name, grid := []string{"a.asc", "a.ASC", "a.txt"}[n%3], esriGrid(random, width, values)
		all, warning := files{name: grid}, "metres are assumed"
		if n%2 == 0 {
			all["a.PRJ"], warning = []byte(utm32), ""
		}
		if n%5 == 0 {
			all = files{"tile.zip": zipped(all)}
		}
		r := all.read(t, dem.Options{})
		if !r.expect(t, string(grid), values, 0, warning) {
			continue
		}
		if _, _, located := r.Location(); located != (n%2 == 0) || r.Placement().West != 5e5 || r.Placement().North != 5e6+2.5*float64(len(values)/width) {
			t.Errorf("%q lies at %+v", grid, r.Placement())
		}
	}
}

func TestXYZGrids(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for n, format := range []string{"%.2f %.2f %g\n", "%.2f,%.2f,%g\r\n", "%.2f, %.2f, %g\n", "%.2f;%.2f;%g\n", "  %.2f\t%.2f\t%g 2\n"} {
		values := mapped(waves(40, 7, 2000, 90), 0.25, 0)
		values[45] = void
		text := []string{"", "\ufeffX Y Z\n"}[n%2]
		for _, i := range random.Perm(len(values)) {
			if i != 45 { // in cells of a third, so that the coordinates are rounded
				text += fmt.Sprintf(format, 2.6e6+float64(i%40)*4/3, 1.2e6-float64(i/40)*2, values[i])
			}
		}
		if strings.Contains(format, ";") {
			text = strings.ReplaceAll(text, ".", ",")
		}
		if r := (files{"a.xyz": []byte(text)}).read(t, dem.Options{EPSG: 2056}); r.expect(t, format, values, 0, "") {
			p := r.Placement()
			near(t, format+": west", p.West, 2.6e6-2.0/3, 1e-6)
			near(t, format+": north", p.North, 1.2e6+1, 0)
		}
	}
}

func TestSRTM(t *testing.T) {
	stored := waves(13, 13, 100, 300)
	stored[5] = -32768
	tile, want := packed[int16](binary.BigEndian, stored), slices.Clone(stored)
	want[5] = void
	for name, c := range map[string]struct {
		data     []byte
		lat, lon float64
	}{
		"N42E001.hgt":              {tile, 42.5, 1.5},
		"s34w071.HGT":              {tile, -33.5, -70.5},
		"N60W001.hgt.gz":           {gzipped(tile), 60.5, -0.5},
		"N42E001.SRTMGL1.hgt.zip":  {zipped(files{"N42E001.hgt": tile, "__MACOSX/._N42E001.hgt": {1}}), 42.5, 1.5},
		"NASADEM_HGT_n46e010.zip":  {zipped(files{"n46e010.hgt": tile, "n46e010.num": tile, "n46e010.swb": tile}), 46.5, 10.5},
		"Pyrenees (N42E001) 2.hgt": {tile, 42.5, 1.5},
	} {
		if r := (files{name: c.data}).read(t, dem.Options{}, name); r.expect(t, name, want, 0, "") {
			lat, lon, _ := r.Location()
			near(t, name+": place", math.Hypot(lat-c.lat, lon-c.lon), 0, 1e-9)
			near(t, name+": step", r.Step(), 1, 0)
		}
		if !dem.IsFile(name) {
			t.Errorf("%s is not known for an elevation file", name)
		}
	}
	if r := (files{"home.hgt": tile}).read(t, dem.Options{}); r.expect(t, "renamed", want, 0, "first name back") {
		x, _ := r.Cell()
		near(t, "cell of a renamed tile", x, 111200.0/12, 1)
	}
}

func TestImagesAndRawFiles(t *testing.T) {
	const side = 24
	area, le := image.Rect(0, 0, side, side), binary.LittleEndian
	deep, shallow, metres := waves(side, side, 40000, 25535), waves(side, side, 128, 127), waves(side, side, 2000, 3)
	holed := slices.Concat([]float32{void}, metres[1:])
	ranged := dem.Options{Cell: 5, Range: [2]float64{1000, 3000}}
	fromDeep, fromShallow, unit := mapped(deep, 2000.0/65535, 1000), mapped(shallow, 2000.0/255, 1000), mapped(deep, 1.0/65535, 0)
	grey8 := func(code float64) color.Color { return color.Gray{uint8(code)} }
	var greys color.Palette
	for n := range 256 {
		greys = append(greys, grey8(float64(255-n)))
	}
	floats, narrow := hills(), ranged
	floats.Width, floats.Height, floats.Doubles, floats.Texts = side, side, nil, nil
	floats.Value = func(column, row int) float64 { return float64(unit[row*side+column]) }
	narrow.Columns = 18
	for name, c := range map[string]struct {
		data    []byte
		options dem.Options
		want    []float32
		warning string
	}{
		"16 bits.png":      {painted(image.NewGray16(area), deep, grey16), ranged, fromDeep, ""},
		"16-bit RGB.png":   {painted(image.NewRGBA64(area), deep, grey16), ranged, fromDeep, ""},
		"8 bits.png":       {painted(image.NewGray(area), shallow, grey8), ranged, fromShallow, ""},
		"8-bit RGB.png":    {painted(image.NewRGBA(area), shallow, grey8), ranged, fromShallow, ""},
		"palette.png":      {painted(image.NewPaletted(area, greys), shallow, grey8), ranged, fromShallow, ""},
		"metres.png":       {painted(image.NewGray16(area), metres, grey16), dem.Options{}, metres, "taken for a metre"},
		"found.png":        {painted(image.NewNRGBA(area), holed, terrarium), dem.Options{}, holed, "taken to be terrarium"},
		"also found.png":   {painted(image.NewNRGBA(area), holed, terrainRGB), dem.Options{}, holed, "taken to be terrain-rgb"},
		"named.png":        {painted(image.NewNRGBA(area), holed, terrainRGB), dem.Options{Cell: 5, Encoding: dem.TerrainRGB}, holed, ""},
		"misnamed.png":     {painted(image.NewNRGBA(area), holed, terrainRGB), dem.Options{Encoding: dem.Terrarium}, mapped(holed, math.NaN(), 0), "check terrain.encoding"},
		"square.r16":       {packed[uint16](le, deep), ranged, fromDeep, "24 × 24 little-endian 16-bit"},
		"oblong.r16":       {packed[uint16](le, deep), narrow, fromDeep, ""},
		"from a Mac.raw":   {packed[uint16](binary.BigEndian, deep), ranged, fromDeep, "big-endian"},
		"8 bits.raw":       {packed[uint8](le, shallow), ranged, fromShallow, "24 × 24 8-bit"},
		"floats.raw":       {packed[float32](le, metres), dem.Options{}, metres, "32-bit floats"},
		"from 0 to 1.r32":  {packed[float32](le, unit), ranged, fromDeep, "32-bit floats"},
		"heights.r32":      {packed[float32](le, metres), dem.Options{Cell: 5, Columns: side, Range: ranged.Range}, metres, "terrain.range is for grey levels"},
		"also heights.png": {painted(image.NewNRGBA(area), holed, terrarium), dem.Options{Cell: 5, Encoding: dem.Terrarium, Range: ranged.Range}, holed, "terrain.range is for grey levels"},
		"not RGB.r16":      {packed[uint16](le, deep), dem.Options{Cell: 5, Columns: side, Encoding: dem.Terrarium, Range: ranged.Range}, fromDeep, "terrain.encoding is for RGB"},
		"from 0 to 1.tiff": {floats.Bytes(), ranged, fromDeep, ""},
	} {
		files{name: c.data}.read(t, c.options, name).expect(t, name, c.want, 3e-4, c.warning)
	}

	// With nothing said the ground is as steep as mountains are, and what was assumed gives it again.
	for name, data := range (files{"a.r16": packed[uint16](le, deep), "a.r32": packed[float32](le, unit), "a.png": painted(image.NewRGBA(area), waves(side, side, 2000, 150), terrarium)}) {
		r := files{name: data}.read(t, dem.Options{})
		if !r.expect(t, name, r.values, 0, "gives no cell size") {
			continue
		}
		guess := dem.Guessed(r.Source)
		if relief := float64(slices.Max(r.values)-slices.Min(r.values)) / (side * guess.Cell); !(relief >= 0.1 && relief <= 0.8) {
			t.Errorf("%s is %g times as high as it is wide", name, relief)
		}
		told := dem.Options{Cell: guess.Cell, Range: guess.Range, Encoding: guess.Encoding, Columns: guess.Columns}
		files{name: data}.read(t, told).expect(t, name+", as guessed", r.values, 0, "")
	}
}

func TestSidecars(t *testing.T) {
	values := waves(6, 4, 2000, 3)
	picture := painted(image.NewGray16(image.Rect(0, 0, 6, 4)), values, grey16)
	const aux = `<PAMDataset><GeoTransform>500000, 5, 0, 5000000, 0, -4</GeoTransform><PAMRasterBand band="1">` +
		`<NoDataValue>2000</NoDataValue><Scale>2</Scale><Offset>10</Offset><UnitType>ft</UnitType></PAMRasterBand></PAMDataset>`
	feet := mapped(values, 2*0.3048, 10*0.3048)
	for n, v := range values {
		if v == 2000 {
			feet[n] = void
		}
	}
	const flt = "ncols 6\nnrows 4\nxllcorner 500000\nyllcorner 4999984\ndx 5\ndy 4\nbyteorder MSBFIRST\n"
	for name, c := range map[string]struct {
		files
		want    []float32
		warning string
	}{
		"world file": {files{"a.png": picture, "a.pgw": []byte("5,0\r\n0\r\n0\r\n-4\r\n500002,5\r\n4999998\r\n")}, values, "taken for a metre"},
		"aux.xml":    {files{"a.png": picture, "a.png.aux.xml": []byte(aux)}, feet, ""},
		"float grid": {files{"a.flt": packed[float32](binary.BigEndian, values), "a.hdr": []byte(flt)}, values, ""},
	} {
		c.files["a.prj"] = []byte(utm32)
		if r := c.read(t, dem.Options{}); r.expect(t, name, c.want, 1e-4, c.warning) {
			if p := r.Placement(); p.West != 5e5 || p.North != 5e6 || p.DX != 5 || p.DY != 4 || p.System == nil || len(dem.Files(r.Source)) != 3 {
				t.Errorf("%s: placed at %+v, by %v", name, p, dem.Files(r.Source))
			}
		}
	}
}

func TestWallsOfZeroAreReported(t *testing.T) {
	f := centred(5e5, 5e6, 10, 1024, 1, 3072, 32632)
	f.Height, f.Value = 1, func(column, _ int) float64 { return []float64{0, 0, 1500, 1502}[column] }
	files{"a.tif": f.Bytes()}.read(t, dem.Options{}).expect(t, "cut out", []float32{0, 0, 1500, 1502}, 0, "terrain.nodata")
	files{"a.tif": f.Bytes()}.read(t, dem.Options{NoData: new(0.0)}).expect(t, "told", []float32{void, void, 1500, 1502}, 0, "")
}

const gridHeader = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 5\n"

// examples holds a small, whole file of each format.
var examples = sync.OnceValue(func() files {
	values := waves(4, 4, 2000, 9)
	tile := packed[int16](binary.BigEndian, values)
	return files{
		"a.tif": centred(5e5, 5e6, 10, 1024, 1).Bytes(), "a.asc": []byte(gridHeader + "1 2\n3 4"), "N42E001.hgt": tile,
		"a.png": painted(image.NewRGBA(image.Rect(0, 0, 4, 4)), values, terrarium),
		"a.zip": zipped(files{"N42E001.hgt": tile, "N42E002.hgt": tile}), "N42E001.hgt.gz": gzipped(tile),
	}
})

func TestFilesThatAreCutShort(t *testing.T) {
	for name, data := range examples() {
		for n := 0; n < len(data); n += 1 + len(data)/40 {
			if square := name == "N42E001.hgt" && (n == 8 || n == 18); square {
				continue // a coarser tile, for all that anyone can tell
			}
			if r := (files{name: data[:n]}).read(t, dem.Options{}, name); r.err == nil || !strings.Contains(r.err.Error(), name) || !strings.Contains(r.err.Error(), "; ") {
				t.Errorf("%s, cut to %d bytes: got %v, want its name and a remedy", name, n, r.err)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 8))
	photo := painted(image.NewRGBA(image.Rect(0, 0, 9, 9)), make([]float32, 81), func(float64) color.Color { return rgb(float64(random.IntN(1 << 24))) })
	claim := func(side uint32) []byte {
		data := slices.Clone(photo)
		binary.BigEndian.PutUint32(data[16:], side)
		binary.BigEndian.PutUint32(data[20:], side)
		return data
	}
	grid := func(old, replacement string) files {
		return files{"a.asc": []byte(strings.Replace(gridHeader+"1 2 3 4", old, replacement, 1))}
	}
	rotten := zipped(files{"N42E001.hgt": examples()["N42E001.hgt"]})
	rotten[50] ^= 1
	for want, c := range map[string]struct {
		files
		dem.Options
	}{
		"colour picture":             {files: files{"a.png": photo}},
		"too few for 9000 × 9000":    {files: files{"a.png": claim(9000)}},
		"limit of 268435456":         {files: files{"a.png": claim(20000)}},
		"limit of 1048576":           {files: grid("ncols 2", "ncols 2000000")},
		"too few for 90000 × 2":      {files: grid("ncols 2", "ncols 90000")},
		"more than the 1 × 2":        {files: grid("ncols 2", "ncols 1")},
		"from (NaN, 10)":             {files: grid("xllcorner 0", "xllcorner nan")},
		"cells are 0":                {files: grid("cellsize 5", "")},
		`row 2, column 1: "x"`:       {files: grid("3", "x")},
		"terrain.columns is for":     {grid("", ""), dem.Options{Columns: 4}},
		"set terrain.columns":        {files: files{"a.r16": make([]byte, 20)}},
		"needs coordinates":          {files{"a.r16": make([]byte, 18)}, dem.Options{EPSG: 4326}},
		"rotated grid":               {files: files{"a.r16": make([]byte, 18), "a.wld": []byte("1 1 1 -1 0 0")}},
		"put a.hdr beside it":        {files: files{"a.bil": make([]byte, 18)}},
		"damaged archive":            {files: files{"a.zip": rotten}},
		"holds no elevation file":    {files: files{"a.zip": zipped(files{"readme.txt": nil})}},
		"DEFLATE /vsizip/":           {files: files{"a.zip": zipped(files{"a.nc": []byte("CDF")})}},
		"2 files are each a DTED":    {files: files{"a.dt1": nil, "b.dt1": nil}},
		"do not fill a regular grid": {files: files{"a.xyz": []byte("0 0 1\n1 1 1\n2.5 0 1")}},
		"line 3 is not three":        {files: files{"a.xyz": []byte("0 0 1\n1 1 1\nnan 0 1")}},
		"git lfs pull":               {files: files{"a.tif": []byte("version https://git-lfs.example/spec/v1")}},
		"a.png.aux.xml: damaged si":  {files: files{"a.png": photo, "a.png.aux.xml": []byte("<PAMDataset>")}},
	} {
		if r := c.read(t, c.Options); r.err == nil || !strings.Contains(r.err.Error(), want) {
			t.Errorf("got %v, want %q", r.err, want)
		}
	}
}
