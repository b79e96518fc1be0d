package crs_test

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"github.com/firn/firn/assets/crs"
)

func mustParse(t *testing.T, text string) *crs.System {
	t.Helper()
	s, err := crs.ParseWKT(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const (
	nad83      = `GEOGCS["GCS_North_American_1983",DATUM["D_North_American_1983",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]`
	utm11      = `PROJCS["x",` + nad83 + `,PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["Central_Meridian",-117.0],PARAMETER["Scale_Factor",0.9996],UNIT["Meter",1.0]]`
	surveyFoot = 1200.0 / 3937
)

func TestOtherSpellings(t *testing.T) {
	utf16 := []byte{0xFF, 0xFE}
	for _, c := range []byte(utm11) {
		utf16 = append(utf16, c, 0)
	}
	for _, c := range []struct {
		text       string
		code       int
		lat, lon   float64
		heightUnit float64
	}{
		{"\uFEFF" + strings.ReplaceAll(utm11, ",", ",\r\n  ") + "\r\n", 26911, 38, -119, 0},
		{string(utf16), 26911, 38, -119, 0},
		{strings.NewReplacer("[", "(", "]", ")", "PROJCS", "projcs").Replace(utm11), 26911, 38, -119, 0},
		{utm11 + `,VERTCS["NAVD_1988",VDATUM["x"],PARAMETER["Direction",1.0],UNIT["Foot_US",0.3048006096012192]]`, 26911, 38, -119, surveyFoot},
		{`COMPD_CS["both",` + utm11 + `,VERT_CS["h",VERT_DATUM["x",2005],UNIT["foot",0.3048]]]`, 26911, 38, -119, 0.3048},
		{"Projection    UTM\r\nZone          11\r\nDatum         NAD27\r\nZunits        FEET\r\nUnits         METERS\r\nParameters\r\n", 26711, 38, -119, surveyFoot},
		{"Projection UTM\nZone 19\nDatum WGS84\nYshift 10000000\n", 32719, -33, -70, 0},
		{"Projection GEOGRAPHIC\nDatum WGS84\nUnits DD\n", 4326, 47, 11, 0},
		{"Projection ALBERS\nDatum NAD83\nUnits METERS\nParameters\n 29 30 0.0 /* 1st\n 45 30 0.0\n-96 0 0.0\n 23 0 0.0\n0.0\n0.0\n", 5070, 40, -106, 0},
		{`PROJCS["x",GEOGCS["y",DATUM["z",SPHEROID["Bessel",6377397.155,299.1528128],TOWGS84[674.374,15.056,405.346]],UNIT["degree",0.01745329252]],` +
			`PROJECTION["Hotine_Oblique_Mercator"],PARAMETER["latitude_of_center",46.95240555555556],PARAMETER["longitude_of_center",7.439583333333333],` +
			`PARAMETER["azimuth",90],PARAMETER["false_easting",2600000],PARAMETER["false_northing",1200000],UNIT["metre",1]]`, 2056, 46, 9, 0},
	} {
		s, like := mustParse(t, c.text), crs.EPSG(c.code)
		x, y := like.Forward(c.lat, c.lon)
		for _, s := range []*crs.System{s, crs.FromGeoKeys(s.GeoKeys())} {
			if lat, lon := s.Inverse(x, y); !(apart(lat, lon, c.lat, c.lon) < 0.05) {
				t.Errorf("%.60q gives %g, %g for %g, %g (%v)", c.text, lat, lon, c.lat, c.lon, s.Err())
			}
		}
		if math.Abs(s.HeightUnit()-c.heightUnit) > 1e-12 {
			t.Errorf("%.60q has heights in %g m, want %g", c.text, s.HeightUnit(), c.heightUnit)
		}
	}
}

func TestCompoundCode(t *testing.T) {
	s := crs.EPSG(8720) // Colorado North and NAVD88, both in US survey feet
	if s.Code() != 2231 || math.Abs(s.Unit()-surveyFoot) > 1e-12 || math.Abs(s.HeightUnit()-surveyFoot) > 1e-12 {
		t.Errorf("got %v in %g m, with heights in %g m", s, s.Unit(), s.HeightUnit())
	}
}

func TestUnsupportedSystemsKeepTheirUnits(t *testing.T) {
	for _, c := range []struct {
		s    *crs.System
		why  string
		unit float64
	}{
		{crs.EPSG(27200), "New Zealand Map Grid", 1},
		{crs.EPSG(6200), "Michigan", surveyFoot},
		{crs.EPSG(5513), "axes", 1},
		{crs.EPSG(9), "EPSG dataset", 1},
		{mustParse(t, `LOCAL_CS["site",UNIT["foot",0.3048]]`), "local grid", 0.3048},
		{mustParse(t, strings.Replace(utm11, "Transverse_Mercator", "Bonne", 1)), "Bonne", 1},
		{mustParse(t, strings.Replace(utm11, "0.9996", "NaN", 1)), "Scale_Factor", 1},
		{mustParse(t, strings.Replace(utm11, "Transverse_Mercator", "Albers", 1)), "make no map", 1},
		{mustParse(t, "Projection STATEPLANE\nFipszone 501\nDatum NAD83\nUnits FEET\n"), "stateplane", surveyFoot},
		{crs.FromGeoKeys(crs.GeoKeys{Directory: []uint16{1, 1, 0, 3, 1024, 0, 1, 1, 3075, 0, 1, 24, 3076, 0, 1, 9002}}), "sinusoidal", 0.3048},
	} {
		p := crs.Placement{System: c.s, DX: 10, DY: 10, Width: 5, Height: 5}
		_, _, located := p.Centre()
		cell, _ := p.Cell()
		if err := c.s.Err(); err == nil || !strings.Contains(err.Error(), c.why) || located || !(math.Abs(cell-10*c.unit) <= 1e-9) || p.Convergence() != 0 {
			t.Errorf("%v: error %v, cells of %g m, located %v; want %q and %g m", c.s, err, cell, located, c.why, 10*c.unit)
		}
	}
}

func TestUncertainty(t *testing.T) {
	modern := strings.ReplaceAll(utm11, "North_American_1983", "Nowhere")
	old := strings.Replace(modern, "6378137.0", "6377397.155", 1)
	for name, c := range map[string]struct {
		s              *crs.System
		lat, lon, want float64
	}{
		"NAD83":                  {crs.EPSG(26911), 38, -119, 0},
		"unknown and modern":     {mustParse(t, modern), 38, -119, 0},
		"unknown and old":        {mustParse(t, old), 38, -119, math.Inf(1)},
		"shifted by its file":    {mustParse(t, strings.Replace(old, "298.257222101]", "298.257222101],TOWGS84[1,2,3]", 1)), 38, -119, 0},
		"MGI":                    {crs.EPSG(31287), 47, 11, 1.5},
		"NAD27":                  {crs.EPSG(26712), 40, -111, 7},
		"Beijing 1954, in Tibet": {crs.EPSG(4214), 30, 90, math.Inf(1)},
	} {
		if got := c.s.Uncertainty(c.lat, c.lon); got != c.want {
			t.Errorf("%s: got %g m, want %g", name, got, c.want)
		}
	}
}

func TestBadText(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "no projected or geographic",
		"hello":                       "not well-known text",
		utm11[:len(utm11)-20]:         "ends before",
		`A["x" "y"]`:                  "comma",
		strings.Repeat("A[", 1000):    "deeper than 32",
		strings.Repeat(" ", 1<<20):    "60000 bytes",
		`VERT_CS["h",UNIT["foot",1]]`: "no projected or geographic",
	} {
		if _, err := crs.ParseWKT(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

// The figures are those of PROJ's "proj -V", and for degrees the lengths of a degree on WGS 84.
func TestCellsAndNorth(t *testing.T) {
	for _, c := range []struct {
		code                           int
		lat, lon                       float64
		cellX, cellZ, north, closeness float64
	}{
		{4326, 45, 10, 78846.8, 111131.8, 0, 0.1},
		{3857, 60, 10, 0.501260, 0.500417, 0, 1e-5},
		{3395, 5, 10, 0.996220, 0.996220, 0, 1e-5},
		{32632, 47, 12, 1, 1, -2.19500, 1e-4},
		{32719, -45, -72, 1, 1, -2.12230, 1e-4},
		{5070, 37.5, -119, 1, 1, 13.8668, 1e-3},
		{3413, 60, -45, 0.962060, 0.962060, 0, 1e-4},
		{3413, 70, 45, 1, 1, -90, 1e-4},
		{2231, 40.5, -105.5, surveyFoot, surveyFoot, 0, 1e-6},
	} {
		s := crs.EPSG(c.code)
		x, y := s.Forward(c.lat, c.lon)
		p := crs.Placement{System: s, West: x - 1, North: y + 1, DX: 1, DY: 1, Width: 2, Height: 2}
		cellX, cellZ := p.Cell()
		lat, lon, ok := p.Centre()
		if miss := max(math.Abs(cellX-c.cellX), math.Abs(cellZ-c.cellZ), math.Abs(p.Convergence()-c.north)); !(miss <= c.closeness) || !ok || !(apart(lat, lon, c.lat, c.lon) <= 0.01) {
			t.Errorf("EPSG:%d: cells %.6f by %.6f and north at %.5f°, at %g, %g; want %+v", c.code, cellX, cellZ, p.Convergence(), lat, lon, c)
		}
	}
}

func TestRasterAcrossTheDateLine(t *testing.T) {
	p := crs.Placement{System: crs.EPSG(4326), West: 179.5, North: 52, DX: 0.01, DY: 0.01, Width: 100, Height: 100}
	if column, row := p.Pixel(p.System.Forward(51.75, -179.75)); !(math.Abs(column-75)+math.Abs(row-25) <= 1e-6) {
		t.Errorf("got pixel %g, %g; want 75, 25", column, row)
	}
	if got, want := p.Extent().String(), "latitude 51.0000 to 52.0000, longitude 179.5000 to -179.5000"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// exercise calls all that a terrain calls.
func exercise(t *testing.T, s *crs.System) {
	p := crs.Placement{System: s, West: 10, North: 50, DX: 0.1, DY: 0.1, Width: 10, Height: 10}
	p.Cell()
	p.Centre()
	p.Extent()
	p.Pixel(s.Forward(47, 11))
	if !(s.Unit() > 0) || math.IsInf(s.Unit(), 0) || math.IsNaN(p.Convergence()) || s.String() == "" {
		t.Errorf("%q has a unit of %g and north at %g", s, s.Unit(), p.Convergence())
	}
	crs.FromGeoKeys(s.GeoKeys())
}

func FuzzParseWKT(f *testing.F) {
	for _, r := range references(f) {
		for _, text := range r.WKT {
			f.Add(text)
		}
	}
	f.Add("Projection LAMBERT\nDatum NAD83\nUnits 3.28\nParameters\n 29 30 0\n 45 30 0\n-96 0 0\n 23 0 0\n0\n0\n")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := crs.ParseWKT(text); err == nil {
			exercise(t, s)
		}
	})
}

func FuzzGeoKeys(f *testing.F) {
	for _, r := range references(f) {
		for _, keys := range r.Keys {
			directory, _ := binary.Append(nil, binary.LittleEndian, keys.Directory)
			doubles, _ := binary.Append(nil, binary.LittleEndian, keys.Doubles)
			f.Add(directory, doubles, keys.Text)
		}
	}
	f.Fuzz(func(t *testing.T, directory, doubles []byte, text string) {
		keys := crs.GeoKeys{Directory: make([]uint16, len(directory)/2), Doubles: make([]float64, len(doubles)/8), Text: text}
		_, _ = binary.Decode(directory, binary.LittleEndian, keys.Directory) // they are sized to fit
		_, _ = binary.Decode(doubles, binary.LittleEndian, keys.Doubles)
		if s := crs.FromGeoKeys(keys); s != nil {
			exercise(t, s)
		}
	})
}
