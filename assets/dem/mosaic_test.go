package dem_test

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/assets/dem"
)

// plane is the height of the ground at a place in UTM.
func plane(east, north float64) float64 { return 1000 + (east-5e5)/4 - (north-5e6)/8 }

// planeTile has cells of some size, counted from (500000, 5000000).
func planeTile(area image.Rectangle, cell float64, epsg uint16) []byte {
	west, north := 5e5+cell*float64(area.Min.X), 5e6-cell*float64(area.Min.Y)
	f := centred(west+2*cell, north-cell, cell, 1024, 1, 3072, epsg)
	f.Width, f.Height = area.Dx(), area.Dy()
	f.Value = func(column, row int) float64 {
		return plane(west+cell*(float64(column)+0.5), north-cell*(float64(row)+0.5))
	}
	return f.Bytes()
}

func planeValues(area image.Rectangle, cell float64) (values []float32) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			values = append(values, float32(plane(5e5+cell*(float64(x)+0.5), 5e6-cell*(float64(y)+0.5))))
		}
	}
	return values
}

// part cuts an area out of values that have some width.
func part(values []float32, width int, area image.Rectangle) (out []float32) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		out = append(out, values[y*width+area.Min.X:][:area.Dx()]...)
	}
	return out
}

func TestTilesGiveTheRasterThatTheyWereCutFrom(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 8))
	for n := range 25 {
		whole, overlap := image.Rect(0, 0, 20+random.IntN(20), 20+random.IntN(20)), random.IntN(3)
		cut := image.Pt(5+random.IntN(10), 5+random.IntN(10))
		all := files{"notes.txt": []byte("licence"), "preview.png": examples()["a.png"], "aux/tile_WBM.tif": planeTile(whole, 2, 32632)}
		for _, corner := range []image.Point{{}, {X: whole.Max.X}, {Y: whole.Max.Y}, whole.Max} {
			// The two codes are one system to within a metre.
			tile := planeTile(image.Rectangle{corner, cut}.Canon().Inset(-overlap).Intersect(whole), 2, []uint16{32632, 25832}[n%2*random.IntN(2)])
			if name := fmt.Sprint("tiles/", random.Int()); random.IntN(3) == 0 {
				all[name+".zip"] = zipped(files{"data/" + name + ".tif": tile})
			} else {
				all[name+".tif"] = tile
			}
		}
		want := planeValues(whole, 2)
		r := all.read(t, dem.Options{})
		if !r.expect(t, fmt.Sprint(whole, cut), want, 0, `left out, such as "tile_WBM.tif"`) {
			continue
		}
		window := image.Rect(random.IntN(20), random.IntN(20), 20, 20)
		got := make([]float32, window.Dx()*window.Dy())
		if err := r.Read(window, got); err != nil || !slices.Equal(got, part(want, whole.Dx(), window)) {
			t.Errorf("window %v differs: %v", window, err)
		}
		if p := r.Placement(); p.West != 5e5 || p.North != 5e6 || len(dem.Files(r.Source)) != 4 {
			t.Errorf("placed at %+v, from %v", p, dem.Files(r.Source))
		}
	}
}

func TestTilesThatOnlyTheirNamesPlace(t *testing.T) {
	shared, web := waves(9, 5, 2000, 9), waves(512, 256, 2000, 90)
	west, east := part(shared, 9, image.Rect(0, 0, 5, 5)), part(shared, 9, image.Rect(4, 0, 9, 5))
	srtm := func(values []float32) []byte { return packed[int16](binary.BigEndian, values) }
	picture := func(left int) []byte {
		return painted(image.NewRGBA(image.Rect(0, 0, 256, 256)), part(web, 512, image.Rect(left, 0, left+256, 256)), terrarium)
	}
	for name, c := range map[string]struct {
		files
		want    []float32
		lon     float64
		warning string
	}{
		"SRTM":          {files{"N42W001.hgt": srtm(west), "N42W001.hgt.zip": zipped(files{"N42W001.hgt": srtm(west)}), "N42E000.hgt": srtm(east)}, shared, 0, ""},
		"the date line": {files{"N65E179.hgt": srtm(west), "N65W180.hgt": srtm(east)}, shared, 180, ""},
		"an editor's":   {files{"h_x0_y0.r16": srtm(west), "h_x1_y0.r16": srtm(east)}, shared, 0, "no cell size"},
		"a web map's":   {files{"2/2/1.png": picture(0), "2/3/1.png": picture(256)}, web, 90, "web map tile 2/2/1"},
	} {
		if r := c.read(t, dem.Options{}); r.expect(t, name, c.want, 0, c.warning) {
			_, lon, _ := r.Location()
			near(t, name+": longitude", math.Abs(lon), c.lon, 1e-9)
		}
	}
}

func TestUnevenTiles(t *testing.T) {
	fine := planeTile(image.Rect(0, 0, 8, 8), 2, 32632)
	r := files{"coarse.tif": planeTile(image.Rect(4, 0, 8, 4), 4, 32632), "fine.tif": fine}.read(t, dem.Options{})
	want := planeValues(image.Rect(0, 0, 16, 8), 2)
	if r.expect(t, "two cell sizes", want, 0.76, "interpolated") {
		inner := image.Rect(9, 1, 15, 7) // between the coarse samples
		if err := same(part(r.values, 16, inner), part(want, 16, inner), 1e-4); err != nil {
			t.Error(err)
		}
	}

	want = planeValues(image.Rect(0, 0, 16, 16), 2)
	for n := range want {
		if n%16/8 != n/16/8 {
			want[n] = void
		}
	}
	files{"a.tif": fine, "b.tif": planeTile(image.Rect(8, 8, 16, 16), 2, 32632)}.read(t, dem.Options{}).expect(t, "gaps", want, 0, "cover 50%")

	layers := files{"a.asc": []byte(gridHeader + "1 2 3 4"), "b.asc": []byte(gridHeader + "nodata_value 0\n5 0 0 8")}
	layers.read(t, dem.Options{Cell: 5}, "a.asc", "b.asc").expect(t, "a list of layers", []float32{5, 2, 3, 8}, 0, "")

	for want, other := range map[string][]byte{
		"cover the same ground": fine,
		"lies far from":         planeTile(image.Rect(80, 80, 88, 88), 2, 32632),
		"more than 1048576":     planeTile(image.Rect(2e6, 0, 2e6+8, 8), 2, 32632),
		"gdalwarp":              planeTile(image.Rect(8, 0, 16, 8), 2, 32633),
		"nothing says where":    examples()["a.png"],
	} {
		if r := (files{"a.tif": fine, "b.tif": other}).read(t, dem.Options{}); r.err == nil || !strings.Contains(r.err.Error(), want) {
			t.Errorf("got %v, want %q", r.err, want)
		}
	}
}
