package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/firn/firn/internal/testfiles"
)

func TestRoutesOnTheCommandLine(t *testing.T) {
	// The terrain's centre is at 47° N, 9° E, where a thousandth of a degree is 111.17 m north.
	terrain := testfiles.TIFF{Width: 8, Height: 8, Value: func(int, int) float64 { return 9 }}.Placed(32632, 499960, 5205204.11, 10).Write(t)
	t.Chdir(t.TempDir())
	way := testfiles.GPX([][2]float64{{47.01, 9}, {47.011, 9}}, [][2]float64{{47.02, 9.5}})
	for name, text := range map[string]string{"my way.GPX": way, "cut.gpx": way[:70]} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"info", "my way.GPX"}, 0, "points 3 segments 2 length 111.2 m latitude 47.01000 to 47.02000 longitude 9.00000 to 9.50000"},
		{[]string{"info", "my way.GPX", "--json"}, 0, `"points": 3, "segments": 2, "length": 111.17`},
		{[]string{"info", "cut.gpx"}, 1, "cut.gpx:2: the file is cut short"},
		{[]string{"probe", terrain, "--at", "0,0"}, 0, "47.0000000 9.0000000"},
		{[]string{"capture", "my way.GPX", "-o", "a.png"}, 1, "add --route 'my way.GPX'"},
		{[]string{"capture", terrain, "--route", "my way.GPX", "-o", "a.png"}, 1, "latitude 47.0100 to 47.0200, longitude 9.0000 to 9.5000, and the terrain latitude 46.9996 to 47.0004"},
	} {
		var out bytes.Buffer
		status := run(t.Context(), c.args, &out, &out)
		if got := strings.Join(strings.Fields(out.String()), " "); status != c.status || !strings.Contains(got, c.want) {
			t.Errorf("%q: status %d and %q, want %d and %q", c.args, status, got, c.status, c.want)
		}
	}
}
