package crs_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"testing"

	"github.com/firn/firn/assets/crs"
)

var referenceFile = flag.String("reference", "testdata/gdal.jsonl", "the output of tools/crstable/reference.py")

// A reference is a system as GDAL writes it, and places as GDAL transforms them.
type reference struct {
	Code   int
	Name   string
	Points [][4]float64 // latitude, longitude, x, y
	WKT    []string     // Esri's, OGC's and version 2, with no codes
	Keys   []crs.GeoKeys
}

func references(t testing.TB) (all []reference) {
	t.Helper()
	file, err := os.Open(*referenceFile)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var r reference
		if err := decoder.Decode(&r); err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	if len(all) == 0 {
		t.Fatalf("%s holds no system", *referenceFile)
	}
	return all
}

const metresPerDegree = 111320

func apart(lat0, lon0, lat1, lon1 float64) float64 {
	return metresPerDegree * math.Hypot(lat1-lat0, math.Remainder(lon1-lon0, 360)*math.Cos(lat0*math.Pi/180))
}

// miss returns the greatest distance in metres from GDAL's results, there and back.
func (r reference) miss(s *crs.System) (worst float64) {
	if len(r.Points) == 0 {
		return math.NaN()
	}
	for _, p := range r.Points {
		x, y := s.Forward(p[0], p[1])
		there := math.Hypot(x-p[2], y-p[3]) * s.Unit()
		if s.Geographic() {
			there = apart(y*s.Unit(), x*s.Unit(), p[3]*s.Unit(), p[2]*s.Unit())
		}
		lat, lon := s.Inverse(p[2], p[3])
		worst = max(worst, there, apart(p[0], p[1], lat, lon))
	}
	return worst
}

func (r reference) forms(t testing.TB) map[string]*crs.System {
	t.Helper()
	forms := map[string]*crs.System{"its code": crs.EPSG(r.Code)}
	for i, text := range r.WKT {
		s, err := crs.ParseWKT(text)
		if err != nil {
			t.Fatalf("EPSG:%d: %v", r.Code, err)
		}
		forms[fmt.Sprint("WKT ", i)] = s
	}
	for i, keys := range r.Keys {
		if s := crs.FromGeoKeys(keys); s != nil || keys.Directory != nil {
			forms[fmt.Sprint("GeoKeys ", i)] = s
		}
	}
	return forms
}

func TestAgreesWithGDAL(t *testing.T) {
	const allowed = 2 // metres
	all := references(t)
	everySystem := len(all) > 1000
	var worst float64
	var refused, unshifted, near int
	for _, r := range all {
		if crs.EPSG(r.Code).Err() != nil && everySystem {
			refused++
			continue
		}
		if len(r.Points) == 0 && everySystem {
			unshifted++
			continue
		}
		var most float64
		for form, s := range r.forms(t) {
			miss := r.miss(s)
			if most = max(most, miss); !(miss <= allowed) {
				t.Errorf("EPSG:%d (%s) from %s is %.2f m from GDAL (%v)", r.Code, r.Name, form, miss, s.Err())
			}
		}
		if most <= allowed {
			near, worst = near+1, max(worst, most)
		}
	}
	t.Logf("of %d systems, %d are refused, GDAL knows no shift for %d, and %d are within %.2f m in every form", len(all), refused, unshifted, near, worst)
}

func TestWrittenKeysGiveTheSameSystem(t *testing.T) {
	for _, r := range references(t) {
		for form, s := range r.forms(t) {
			if s.Err() != nil {
				continue
			}
			if before, after := r.miss(s), r.miss(crs.FromGeoKeys(s.GeoKeys())); math.IsNaN(before) != math.IsNaN(after) || math.Abs(before-after) > 1e-6 {
				t.Errorf("EPSG:%d from %s: off by %g m, and by %g m once written and read", r.Code, form, before, after)
			}
		}
	}
}
