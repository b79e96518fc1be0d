package export_test

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/export"
	"github.com/firn/firn/internal/gltf"
	"github.com/firn/firn/internal/testfiles"
	"github.com/firn/firn/snowmesh/field"
)

func jobOn(t *testing.T, src dem.Source) export.Job {
	t.Helper()
	f, err := field.New(src, field.Snow{Depth: 0.5, Relief: 1, WindFrom: 250, WindSpeed: 8, Line: math.Inf(-1), Fall: 0.1})
	if err != nil {
		t.Fatal(err)
	}
	return export.Job{Field: f, Terrain: src, Inputs: dem.Files(src), Seconds: 3600, Progress: io.Discard, Warn: func(text string) { t.Error(text) }}
}

func open(t *testing.T, path string) dem.Source {
	t.Helper()
	src, err := dem.Open(path, dem.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return src
}

func written(t *testing.T, job export.Job, name string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if err := export.Write(t.Context(), job, path); err != nil {
		t.Fatal(err)
	}
	return path
}

// slope is wider than a tile of the depth map, with cells of 5 × 4 m and a void in column 3.
func slope() testfiles.TIFF {
	return testfiles.TIFF{
		Width: 270, Height: 12, Texts: map[uint16]string{42113: "-1"},
		Value: func(column, row int) float64 {
			if column == 3 {
				return -1
			}
			return 1500.5 + 20*math.Sin(float64(column)/7) + float64(row)
		},
		Shorts:  map[uint16][]uint16{34735: {1, 1, 1, 3, 1024, 0, 1, 1, 1025, 0, 1, 2, 3072, 0, 1, 31287}},
		Doubles: map[uint16][]float64{33550: {5, 4, 0}, 33922: {0, 0, 0, 166000, 353000, 0}},
	}
}

func TestDepthMapHoldsTheDepths(t *testing.T) {
	terrain := open(t, slope().Write(t))
	for name, c := range map[string]struct {
		area          export.Area
		spacing       float64
		width, height int
	}{
		"whole":   {export.Area{}, 0, 270, 12},
		"finer":   {export.Area{Lo: mgl64.Vec2{-670, -10}, Hi: mgl64.Vec2{-650.2, 0}}, 1, 20, 10},
		"coarser": {export.Area{Lo: mgl64.Vec2{0, 0}, Hi: mgl64.Vec2{100, 24}}, 11, 11, 2},
	} {
		job := jobOn(t, terrain)
		job.Area, job.Spacing = c.area, c.spacing
		depths := open(t, written(t, job, "depth.tif"))
		if width, height := depths.Size(); width != c.width || height != c.height {
			t.Fatalf("%s: %d × %d samples, want %d × %d", name, width, height, c.width, c.height)
		}
		values := make([]float32, c.width*c.height)
		if err := depths.Read(image.Rect(0, 0, c.width, c.height), values); err != nil {
			t.Fatal(err)
		}
		for n, got := range values {
			// From the map's coordinates alone, back to the scene's.
			column, row := terrain.Placement().Pixel(depths.Placement().Coordinates(float64(n%c.width)+0.5, float64(n/c.width)+0.5))
			want := job.Field.Depth((column-135)*5, (row-6)*4, 3600)
			if void := int(column) == 3; void != math.IsNaN(float64(got)) || math.Abs(float64(got)-want) > 1e-6 {
				t.Fatalf("%s: at column %g and row %g the depth is %g, want %g", name, column, row, got, want)
			}
		}
	}
}

// inGDAL is where gdalinfo has a raster.
type inGDAL struct {
	Size      [2]int
	Transform []float64 `json:"geoTransform"`
	Corners   struct {
		Coordinates [][][2]float64
	} `json:"wgs84Extent"`
}

func gdalInfo(t *testing.T, path string) (where inGDAL, text string) {
	text = testfiles.GDAL(t, "gdalinfo", "-json", "-mm", path)
	if err := json.Unmarshal([]byte(text), &where); err != nil {
		t.Fatal(err)
	}
	return where, text
}

func TestDepthMapLinesUpInGDAL(t *testing.T) {
	original, dir := slope().Write(t), t.TempDir()
	grid, tile, picture := filepath.Join(dir, "a.asc"), filepath.Join(dir, "S34W071.hgt"), filepath.Join(dir, "b.tif")
	testfiles.GDAL(t, "gdal_translate", "-of", "AAIGrid", "-a_srs", "EPSG:2231", original, grid)
	unplaced := slope()
	unplaced.Shorts, unplaced.Doubles = nil, nil
	if err := errors.Join(os.WriteFile(tile, make([]byte, 2*9*9), 0o600), os.WriteFile(picture, unplaced.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	// GDAL reads only full-sized SRTM tiles.
	const half = 1.0 / 16
	srtm := inGDAL{Size: [2]int{9, 9}, Transform: []float64{-71 - half, 2 * half, 0, -33 + half, 0, -2 * half}}
	srtm.Corners.Coordinates = [][][2]float64{{{-71 - half, -33 + half}}}

	for _, input := range []string{original, grid, tile, picture} {
		want := srtm
		if input != tile {
			want, _ = gdalInfo(t, input)
		}
		got, text := gdalInfo(t, written(t, jobOn(t, open(t, input)), "depth.tif"))
		near := func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }
		corners := func(a, b [][2]float64) bool { return near(a[0][0], b[0][0]) && near(a[0][1], b[0][1]) }
		if got.Size != want.Size || !slices.EqualFunc(got.Transform, want.Transform, near) || !slices.EqualFunc(got.Corners.Coordinates, want.Corners.Coordinates, corners) {
			t.Errorf("%s lies at %v, and its depth map at %v", input, want, got)
		}
		if !strings.Contains(text, `"computedMax"`) || !strings.Contains(text, `"snow depth"`) {
			t.Errorf("%s: GDAL could not read the depths:\n%s", input, text)
		}
	}
}

func TestSurfaceLiesOnTheSnow(t *testing.T) {
	job := jobOn(t, dem.Function(100, 100, 1000, func(x, z float64) float64 { return 2000.5 + x/50 - z/100 }))
	job.Area, job.Spacing = export.Area{Lo: mgl64.Vec2{40000, -3}, Hi: mgl64.Vec2{40002, -2}}, 0.125
	model, err := gltf.Read(written(t, job, "snow.GLB"))
	if err != nil {
		t.Fatal(err)
	}
	if lo, hi := model.Bounds.Min, model.Bounds.Max; model.Triangles != 2*16*8 || len(model.Warnings) > 0 || lo.X() != 40000 || hi.X() != 40002 || lo.Z() != -3 || hi.Z() != -2 {
		t.Fatalf("%d triangles in %v, with warnings %q", model.Triangles, model.Bounds, model.Warnings)
	}
	sheet := model.Meshes[0]
	for _, v := range sheet.Vertices {
		p := mgl64.TransformCoordinate(mgl64.Vec3{float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2])}, model.Placements[0].Transform)
		if want := job.Field.Surface(p.X(), p.Z(), 3600); math.Abs(p.Y()-want) > 2e-4 {
			t.Fatalf("a vertex is at %v, and the snow at %g", p, want)
		}
	}
	for _, triangle := range sheet.Triangles {
		a, b, c := sheet.Vertices[triangle.Corners[0]], sheet.Vertices[triangle.Corners[1]], sheet.Vertices[triangle.Corners[2]]
		if front := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)).Normalize(); !(front.Y() > 0 && front.Dot(a.Normal) >= 0.9) {
			t.Fatalf("a triangle faces %v, and its normal %v", front, a.Normal)
		}
	}
}

func TestRefusalsLoseNothing(t *testing.T) {
	input := slope().Write(t)
	dir := filepath.Dir(input)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for want, c := range map[string]struct {
		name    string
		area    export.Area
		spacing float64
	}{
		"would overwrite":        {name: "terrain.tif"},
		"end the name in .tif":   {name: "snow.obj"},
		"create the folder":      {name: "gone/depth.tif"},
		"x from -675.0 to 675.0": {name: "a.glb", area: export.Area{Lo: mgl64.Vec2{166000, 353000}, Hi: mgl64.Vec2{166100, 353100}}},
		"limit of 4194304":       {name: "a.glb", spacing: export.MinSpacing},
		"canceled":               {name: "a.tif"},
	} {
		job := jobOn(t, open(t, input))
		job.Area, job.Spacing = c.area, c.spacing
		if err := export.Write(stopped, job, filepath.Join(dir, c.name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	left, _ := os.ReadDir(dir)
	if data, err := os.ReadFile(input); err != nil || len(left) != 1 || !slices.Equal(data, slope().Bytes()) {
		t.Errorf("the folder now holds %v: %v", left, err)
	}
}
