package main

import (
	"bytes"
	"encoding/json"
	"math"
	"path/filepath"
	"strings"
	"testing"
)

func TestExportHasEditsAndFallenSnow(t *testing.T) {
	site := sceneFile(t, "[snow]\ndepth = 0.5\nrelief = 0\nfall = 0.2\n[[edit]]\nkey = 'a'\nkind = 'carve'\npath = [[0, -9], [0, 9]]\nwidth = 3\ndepth = 0.3\nat = 3599\n")
	out := filepath.Join(t.TempDir(), "depth.tif")
	succeed(t, "export", site, "--area", "10,-2,-10,2", "--spacing", "0.5", "--start", "3600", "-o", out)
	var got struct{ Width, Height, Min, Max float64 }
	if err := json.Unmarshal([]byte(succeed(t, "info", out, "--json")), &got); err != nil {
		t.Fatal(err)
	}
	if got.Width != 40 || got.Height != 8 || math.Abs(got.Min-0.4) > 0.01 || got.Max < 0.699 {
		t.Errorf("got %+v, want 40 × 8 samples, with 0.7 m and 0.4 m in the cut", got)
	}
}

func TestExportUsage(t *testing.T) {
	for flags, want := range map[string]string{
		"-o a.png":                "end the name in .tif",
		"-o a.glb --area 1,2":     "two opposite corners",
		"-o a.glb --area 0,0,0,5": "two opposite corners",
		"-o a.glb --area nan,0,5": "two opposite corners",
		"-o a.glb --spacing 0":    "give metres from",
	} {
		var out bytes.Buffer
		if status := run(t.Context(), append([]string{"export"}, strings.Fields(flags)...), &out, &out); status != statusUsage || !strings.Contains(out.String(), want) {
			t.Errorf("%s: status %d and %q, want %q", flags, status, &out, want)
		}
	}
}
