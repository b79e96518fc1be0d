package scene

import (
	"math"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/firn/firn/assets/dem"
)

// Terrain is an elevation file, or else a generated terrain.
type Terrain struct {
	File  string   // or a folder of tiles; relative to the working directory
	Tiles []string // more files or folders, which adjoin File

	// What the files leave unsaid, as in dem.Options. Zero leaves it to them.
	Cell     float64
	Range    [2]float64
	Encoding dem.Encoding
	Columns  int
	EPSG     int
	NoData   Optional[float64]

	Kind TerrainKind
	Seed uint64
	Size float64 // side of a generated terrain, in m
	Line int     // of the table, in the scene file
}

// Open reads the headers of the terrain's files, or plans a generated one. Warn, unless it is
// nil, is told what is assumed about them.
func (t Terrain) Open(warn func(string)) (dem.Source, error) {
	switch {
	case t.File != "":
		o := dem.Options{Cell: t.Cell, Range: t.Range, Encoding: t.Encoding, Columns: t.Columns, EPSG: t.EPSG, Warn: warn}
		if t.NoData.Set {
			o.NoData = &t.NoData.Value
		}
		return dem.OpenTiles(append([]string{t.File}, t.Tiles...), o)
	case t.Kind == TerrainAlpine:
		return dem.Alpine(t.Seed, t.Size), nil
	}
	return dem.Flat(t.Size), nil
}

func (d *decoder) terrain(t table) {
	fileKeys := []string{"cell", "range", "encoding", "columns", "crs", "nodata"}
	t.allow(append([]string{"file", "kind", "seed", "size"}, fileKeys...)...)
	terrain := &d.scene.Terrain
	terrain.Line = t.line
	if t.has("file") {
		t.refuse("this is for a generated terrain; remove it or terrain.file", "kind", "seed", "size")
		d.terrainFiles(t)
		d.terrainMeaning(t)
		return
	}
	t.refuse("this is for an elevation file; remove it or give terrain.file", fileKeys...)
	t.value("kind", &terrain.Kind)
	if terrain.Kind == TerrainFlat {
		t.refuse(`flat ground has no seed; remove it or set kind = "alpine"`, "seed")
		terrain.Size = t.number("size", terrain.Size, span{1, 1e6})
		return
	}
	terrain.Size = t.number("size", terrain.Size, span{100, 1e6})
	terrain.Seed = t.whole("seed", terrain.Seed, 0, math.MaxInt64)
}

// terrainFiles reads one path, or a list of them.
func (d *decoder) terrainFiles(t table) {
	terrain, n := &d.scene.Terrain, t.find("file")
	terrain.Line = n.line
	names := []*node{n}
	if n.kind == unstable.Array && len(n.items) > 0 {
		names = n.items
	}
	for i, name := range names {
		path := t.toFile(name, "file")
		if i == 0 {
			terrain.File = path
		} else {
			terrain.Tiles = append(terrain.Tiles, path)
		}
	}
}

// terrainMeaning reads what an elevation file may leave unsaid.
func (d *decoder) terrainMeaning(t table) {
	terrain, heights := &d.scene.Terrain, span{-1e10, 1e10} // which 32-bit codes in metres reach
	terrain.Cell = t.number("cell", 0, lengths)
	ends := t.pair("range", "[height of the lowest code, height of the highest]", heights, heights)
	if terrain.Range = ends.Value; ends.Set && ends.Value[0] == ends.Value[1] {
		t.fail(t.find("range"), "range", "both ends are %s; give the heights of black and of white", formatNumber(ends.Value[0]))
	}
	t.value("encoding", &terrain.Encoding)
	terrain.Columns = int(t.whole("columns", 0, 1, 1<<20))
	if t.has("nodata") {
		terrain.NoData = Some(t.number("nodata", 0, heights))
	}
	if n := t.find("crs"); n != nil {
		code, err := strconv.ParseUint(strings.TrimPrefix(strings.ToUpper(n.text), "EPSG:"), 10, 20)
		if terrain.EPSG = int(code); err != nil || code == 0 {
			t.fail(n, "crs", `%s is not a coordinate system; write its code, such as "EPSG:25832"`, describe(n))
		}
	}
}
