// Tutorial writes the files that docs/tutorial.md starts from into a folder: an elevation model,
// a glTF lodge and a GPX piste. All three are made up, and lie at a real place in Tyrol.
package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/crs"
	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/geotiff"
	"github.com/firn/firn/internal/heightmap"
)

const austriaLambert = 31287

// The piste's ends, in metres east and north on that grid.
var top, bottom = mgl64.Vec2{168200, 351130}, mgl64.Vec2{168660, 350470}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./tools/tutorial FOLDER")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "tutorial:", err)
		os.Exit(1)
	}
}

// write leaves alone the files that are there already, which may be the user's own.
func write(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for name, content := range map[string]func() ([]byte, error){"mountain.tif": mountain, "lodge.glb": lodge, "piste.gpx": piste} {
		path := filepath.Join(folder, name)
		if _, err := os.Lstat(path); !errors.Is(err, os.ErrNotExist) {
			fmt.Fprintln(os.Stderr, "tutorial: kept the existing", path)
			continue
		}
		data, err := content()
		if err == nil {
			err = os.WriteFile(path, data, 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mountain is a generated range, turned and placed so that the piste comes down the side of its valley.
func mountain() ([]byte, error) {
	const (
		side, cell = 640, 12.5 // samples, and metres
		turn       = 40        // degrees clockwise
		floorEdge  = -330      // the x at which the valley's western side begins
	)
	src := dem.Alpine(1, 12000)
	size, _ := src.Size()
	step, _ := src.Cell()
	heights := heightmap.New(size, size)
	if err := src.Read(image.Rect(0, 0, size, size), heights.V); err != nil {
		return nil, err
	}
	back, middle := mgl64.Rotate2D(mgl64.DegToRad(-turn)), float64(size-1)/2
	turned := dem.Function(side, side, cell, func(x, z float64) float64 {
		at := back.Mul2x1(mgl64.Vec2{x, z}).Add(mgl64.Vec2{floorEdge, 0}).Mul(1 / step)
		return heights.Cubic(middle+at[0], middle+at[1])
	})
	return geotiff.Layer{
		Width: side, Height: side, Name: "elevation", Unit: "m", Read: turned.Read,
		Georeference: geotiff.Georeference{CRS: crs.EPSG(austriaLambert), X0: bottom[0] - side*cell/2, Y0: bottom[1] + side*cell/2, DX: cell, DY: -cell},
	}.Encode()
}

// piste is a run in wide turns, as a watch would record it.
func piste() ([]byte, error) {
	const seconds, turns, swing = 120, 2, 45 // swing is in metres to either side
	start, grid := time.Date(2026, time.January, 15, 17, 0, 0, 0, time.UTC), crs.EPSG(austriaLambert)
	way := bottom.Sub(top)
	aside := mgl64.Vec2{way[1], -way[0]}.Normalize()
	text := []byte(`<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="Firn's tutorial" xmlns="http://www.topografix.com/GPX/1/1">
<trk><name>Piste</name><trkseg>
`)
	for i := range seconds + 1 {
		share := float64(i) / seconds
		lat, lon := grid.Inverse(top.Add(way.Mul(share)).Add(aside.Mul(swing * math.Sin(2*math.Pi*turns*share))).Elem())
		text = fmt.Appendf(text, "<trkpt lat=\"%.7f\" lon=\"%.7f\"><time>%s</time></trkpt>\n", lat, lon, start.Add(time.Duration(i)*time.Second).Format(time.RFC3339))
	}
	return append(text, "</trkseg></trk>\n</gpx>\n"...), nil
}
