package main

import (
	"image"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/heightmap"
)

func TestTheTerrainReadsBackWithItsOverviews(t *testing.T) {
	const side = 3 * tileSide
	path := filepath.Join(t.TempDir(), "a range.tif")
	if err := generate(path, side, 1); err != nil {
		t.Fatal(err)
	}
	sc, err := scene.Load(strings.TrimSuffix(path, ".tif") + ".toml")
	if err != nil {
		t.Fatal(err)
	}
	src, err := sc.Terrain.Open(func(s string) { t.Error(s) })
	if err != nil {
		t.Fatal(err)
	}
	var maps []heightmap.Map
	for _, level := range append([]dem.Source{src}, dem.Overviews(src)...) {
		m := heightmap.New(level.Size())
		if err := level.Read(image.Rect(0, 0, m.W, m.H), m.V); err != nil {
			t.Fatal(err)
		}
		maps = append(maps, m)
	}
	if len(maps) != 3 || maps[0].W != side || maps[2].W != side/4 {
		t.Fatalf("%d levels", len(maps))
	}
	var bends [2]float64 // within tiles, and across their borders
	for j := range side / 2 {
		for n, i := range [...]int{100, tileSide} {
			bends[n] += math.Abs(float64(maps[0].At(i-1, j) - 2*maps[0].At(i, j) + maps[0].At(i+1, j)))
		}
		mean := (maps[0].At(2*j, 600) + maps[0].At(2*j+1, 600) + maps[0].At(2*j, 601) + maps[0].At(2*j+1, 601)) / 4
		if maps[1].At(j, 300) != mean {
			t.Fatalf("the overview has %g where the mean is %g", maps[1].At(j, 300), mean)
		}
	}
	if bends[0] < 0.02*side/2 || bends[1] > 2*bends[0] {
		t.Errorf("the ground bends by %g within tiles, and by %g across them", bends[0], bends[1])
	}
}
