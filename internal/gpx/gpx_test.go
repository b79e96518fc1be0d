package gpx_test

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/firn/firn/internal/gpx"
	"github.com/firn/firn/internal/testfiles"
)

const sample = `<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="test" xmlns="http://www.topografix.com/GPX/1/1">
<metadata><time>2020-01-01T00:00:00Z</time></metadata>
<wpt lat="1" lon="2"><ele>9</ele></wpt>
<trk><name>Piste</name>
<trkseg>
<trkpt lat="45.000" lon="10.5"><ele>2000.5</ele><time>2026-01-15T10:00:00Z</time></trkpt>
<trkpt lat="45.001" lon="10.5"><time>2026-01-15T11:00:20+01:00</time><extensions><x:ele>5</x:ele></extensions></trkpt>
<trkpt lat="45.001" lon="10.5"><time>2026-01-15T10:30:00Z</time></trkpt>
</trkseg>
<trkseg/>
<trkseg><trkpt lon="10.5" lat="45.1"/><trkpt lat="45.1" lon="10.501"><ele>1800</ele></trkpt></trkseg>
</trk>
</gpx>
`

func read(text string) (*gpx.Track, error) { return gpx.Read("a.gpx", strings.NewReader(text)) }

func TestAsProgramsWriteIt(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(sample, "UTF-8", "UTF-16", 1))
	change := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	for name, text := range map[string]string{
		"plain":          sample,
		"version 1.0":    change("1.1", "1.0", "GPX/1/1", "GPX/1/0"),
		"Windows":        "\uFEFF" + change("\n", "\r\n"),
		"UTF-16":         utf16,
		"Latin-1":        change("UTF-8", "ISO-8859-1", "Piste", "H\xfctte"),
		"bad name":       change("Piste", "Up & down&nbsp;\x01"),
		"blank start":    "\n\n" + sample,
		"decimal commas": change("45.", "45,", "10.5", " 10,5", "2000.5", "2000,5"),
		"prefixes":       change("<trk", "<g:trk", "</trk", "</g:trk", `"`, "'"),
		"two tracks":     change("<trkseg/>", "</trk><trk>"),
		"routes":         change("<trk><name>Piste</name>", "", "</trk>", "", "trkseg", "rte", "trkpt", "rtept"),
		"no fix":         change("<trkseg/>", `<trkseg><trkpt lat="0" lon="0"/></trkseg>`),
		"a route too":    change("<trk>", `<rte><rtept lat="3" lon="4"/></rte><trk>`),
	} {
		track, err := read(text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		// At 45°, a degree is 111,132 m north; at 45.1°, one is 78,710 m east.
		lowest, highest, _ := track.Elevations()
		got := fmt.Sprintf("%d %d %.2f %.2f %g %g %v", len(track.Segments), track.Count(), track.Length(), track.Speed(), lowest, highest, track.Extent())
		if want := "2 5 189.84 5.56 1800 2000.5 latitude 45.0000 to 45.1000, longitude 10.5000 to 10.5010"; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
		if warns := name == "no fix" || name == "a route too"; warns != (len(track.Warnings) > 0) {
			t.Errorf("%s: warnings %q", name, track.Warnings)
		}
	}
}

func TestGarminRouteHasItsShape(t *testing.T) {
	track, err := read(`<gpx><rte><rtept lat="1" lon="1"><extensions><gpxx:RoutePointExtension><gpxx:rpt lat="2" lon="1"/>
		</gpxx:RoutePointExtension></extensions></rtept><rtept lat="3" lon="1"/></rte></gpx>`)
	if err != nil || track.Count() != 3 || track.Segments[0][1].Lat != 2 {
		t.Errorf("got %+v, %v", track, err)
	}
}

func TestErrors(t *testing.T) {
	change := func(from, to string) string { return strings.Replace(sample, from, to, 1) }
	for _, c := range [][2]string{
		{"", "a.gpx is empty"},
		{"lat,lon", "a.gpx: this is not a GPX file"},
		{"<kml><Document/></kml>", "gpsbabel"},
		{"<!DOCTYPE html><html><body>Sign in</body></html>", "not a GPX file"},
		{"<gpx/>", "has no points"},
		{`<gpx><wpt lat="1" lon="1"/></gpx>`, "only waypoints"},
		{change("45.000", "NaN"), `a.gpx:7: lat="NaN" is not a number of degrees`},
		{change("45.001", "91"), `a.gpx:8: lat="91"`},
		{change("10.501", "-Inf"), `a.gpx:12: lon="-Inf"`},
		{change(`lat="45.000"`, ""), "a.gpx:7: this <trkpt> has no lat"},
		{change("</trkpt>", ""), "a.gpx:8: the <trkpt> before this one is not closed"},
		{change("</trk>", "</trk><<"), "a.gpx:13: not valid XML"},
		{"<gpx>" + strings.Repeat("<a>", 1e5), "deeper than 64"},
	} {
		if _, err := read(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v, want %q", err, c[1])
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	for end := strings.Index(sample, "<metadata>"); end < len(strings.TrimSpace(sample)); end++ {
		if _, err := read(sample[:end]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("cut after %q: got %v", sample[end-20:end], err)
		}
	}
}

func TestLimits(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.gpx")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, gpx.MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{path: "over 256 MiB", filepath.Dir(path): "not a regular file", path + "x": "no such file"} {
		if _, err := gpx.Open(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	many := io.MultiReader(strings.NewReader("<gpx><rte>"), strings.NewReader(strings.Repeat(`<rtept lat=1 lon=1 />`, gpx.MaxPoints+1)))
	if _, err := gpx.Read("many.gpx", many); err == nil || !strings.Contains(err.Error(), "over 1048576 points") {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	for seed := range uint64(100) {
		dice := rand.New(rand.NewPCG(seed, 0))
		want := make([][]gpx.Point, 1+dice.IntN(4))
		text := "<gpx><trk>"
		for i := range want {
			text += []string{"", "</trk><trk>"}[dice.IntN(2)] + "<trkseg>"
			for range 1 + dice.IntN(20) {
				p := gpx.Point{Lat: dice.Float64()*180 - 90, Lon: dice.Float64()*360 - 180, Elevation: dice.NormFloat64() * 1000}
				text += fmt.Sprintf(`<trkpt lat="%v" lon="%v"><ele>%v</ele>`, p.Lat, p.Lon, p.Elevation)
				if dice.IntN(2) == 0 {
					p.Time = time.UnixMilli(dice.Int64N(1 << 41)).UTC()
					text += "<time>" + p.Time.Format(time.RFC3339Nano) + "</time>"
				}
				want[i], text = append(want[i], p), text+"</trkpt>"
			}
			text += "</trkseg>"
		}
		if got, err := read(text + "</trk></gpx>"); err != nil || !slices.EqualFunc(got.Segments, want, slices.Equal) {
			t.Fatalf("seed %d: got %v, %v", seed, got, err)
		}
	}
}

// The length is that of GDAL's SQLite dialect: ST_Length(geometry, 1).
func TestRealRoute(t *testing.T) {
	track, err := gpx.Open(testfiles.Path(t, "gpx/andorra_route.gpx"))
	if err != nil {
		t.Fatal(err)
	}
	if track.Count() != 21 || math.Abs(track.Length()-676.68) > 0.01 {
		t.Errorf("got %d points and %.2f m", track.Count(), track.Length())
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add(`<gpx><rte><rtept lat="1" lon="1"><extensions><RoutePointExtension><rpt lat="0" lon="0"/></RoutePointExtension></extensions><ele>1</ele></rtept></rte></gpx>`)
	f.Fuzz(func(t *testing.T, text string) {
		track, err := read(text)
		if err != nil {
			return
		}
		if e := track.Extent(); track.Count() == 0 || !(track.Length() >= 0) || !(track.Speed() >= 0) || !(e.South >= -90 && e.North <= 90) {
			t.Errorf("%d points, %g m, %g m/s, %v", track.Count(), track.Length(), track.Speed(), e)
		}
	})
}
