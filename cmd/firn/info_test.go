package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/testfiles"
)

func TestInfo(t *testing.T) {
	terrain := testfiles.TIFF{
		Width: 3, Height: 2, Value: func(column, row int) float64 { return []float64{10, 20, -1, 30, 40, 50.5}[3*row+column] },
		Shorts:  map[uint16][]uint16{34735: {1, 1, 1, 1, 1024, 0, 1, 1}},
		Doubles: map[uint16][]float64{33550: {50, 25, 0}},
		Texts:   map[uint16]string{42113: "-1"},
	}.Write(t)
	site := filepath.Join(filepath.Dir(terrain), "site.toml")
	const text = "[terrain]\nfile = 'terrain.tif'\n[snow]\ndepth = 0.7\nline = 5\n[[lamp]]\nposition = [0, 60, 0]\ncandela = 9\n" +
		"[[prop]]\nkind = 'lamp-post'\nseed = 1\nalong = [[0, 0], [10, 0]]\nvariants = 1\n[[tube]]\npoints = [[0, 0], [1, 0]]\n"
	post, err := mesh.Generate("lamp-post", 1)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(site, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	g := &testfiles.GLTF{}
	model := g.Write(t, `"materials":[{}],"meshes":[{"primitives":[`+g.Box([3]float32{-1, 0, 0}, [3]float32{1, 2, 3}, 0)+`]}],
		"extensions":{"KHR_lights_punctual":{"lights":[{"type":"point"}]}},
		"nodes":[{"mesh":0},{"mesh":0,"translation":[10,0,0],"extensions":{"KHR_lights_punctual":{"light":0}}}]`)
	const summary = `{"width":3,"height":2,"cell":[50,25],"min":10,"max":50.5,"mean":30.1,"nodata_count":1,"crs":"an unnamed system","grid_bounds":[0,-50,150,0]`
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{terrain, "--json"}, 0, summary + `}`},
		{[]string{terrain, "--json", "--pixel", "0,1"}, 0, summary + `,"value":30}`},
		{[]string{terrain, "--json", "--pixel", "2,0"}, 0, summary + `,"value":null}`},
		{[]string{terrain, "--pixel", "2,1"}, 0, "value    50.500 m\n"},
		{[]string{terrain, "--pixel", "3,0"}, 1, "column from 0 to 2 and a row from 0 to 1"},
		{[]string{terrain, "--pixel", "-1,0"}, 2, "give COL,ROW"},
		{[]string{site}, 0, "150 × 50 m\nsnow       0.7 m deep, thinning below 5 m\n"},
		{[]string{site, "--json"}, 0, fmt.Sprintf(`"lamps":3,"bodies":0,"tubes":1,"props":2,"paged_rules":0,"models":1,"triangles":%d,"lights":4`, 2*len(post.LODs[0].Triangles))},
		{[]string{site, "--pixel", "0,0"}, 2, "firn probe"},
		{[]string{model, "--json"}, 0, `{"triangles":24,"lights":1,"bounds":{"min":[-1,0,0],"max":[11,2,3]},"meshes":1,"instances":2,`},
		{[]string{model}, 0, "size       12 × 2 × 3\n"},
		{[]string{site + ".tif"}, 1, "check the path"},
	} {
		var out, compact bytes.Buffer
		status := run(t.Context(), append([]string{"info"}, c.args...), &out, &out)
		got := out.String()
		if json.Compact(&compact, out.Bytes()) == nil {
			got = compact.String()
		}
		if status != c.status || !strings.Contains(got, c.want) {
			t.Errorf("info %v: status %d and %q, want %d and %q", c.args, status, got, c.status, c.want)
		}
	}
}
