package crs

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// keywordDatums holds the EPSG codes of the datums that ArcInfo has short names for.
var keywordDatums = map[string]int{"nad27": 6267, "nad83": 6269, "wgs84": 6326, "wgs72": 6322, "ed50": 6230, "gda94": 6283}

var keywordEllipsoids = map[string]int{"grs80": 7019, "grs1980": 7019, "wgs84": 7030, "clarke1866": 7008, "bessel": 7004, "international1909": 7022}

// keywordMethods gives the order of each projection's parameters.
var keywordMethods = map[string]struct {
	method method
	order  []parameter
}{
	"transverse": {transverseMercator, []parameter{scale, longitude, latitude, falseEasting, falseNorthing}},
	"lambert":    {lambertConic, []parameter{parallel1, parallel2, longitude, latitude, falseEasting, falseNorthing}},
	"albers":     {albers, []parameter{parallel1, parallel2, longitude, latitude, falseEasting, falseNorthing}},
}

func inKeywords(text string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(text, "\t", " "), " ")
	return strings.EqualFold(first, "projection")
}

// parseKeywords reads the .prj of ArcInfo, which still comes with some ASCII grids. It has a
// keyword and a value on each line, and then the parameters.
func parseKeywords(text string) *System {
	words, values := splitKeywords(text)
	s := &System{name: words["projection"], parameters: noParameters()}
	s.unit = map[string]float64{"": 1, "meters": 1, "feet": 1200.0 / 3937, "dd": 1, "ds": 1.0 / 3600}[words["units"]]
	if perMetre, err := strconv.ParseFloat(words["units"], 64); err == nil {
		s.unit = 1 / perMetre
	}
	s.heightUnit = map[string]float64{"meters": 1, "feet": 1200.0 / 3937}[words["zunits"]]
	var known bool
	if s.datum, known = datumByCode(keywordDatums[words["datum"]]); !known {
		s.datum = datum{name: words["datum"], ellipsoid: ellipsoidByCode(keywordEllipsoids[words["spheroid"]])}
	}
	zone, _ := strconv.Atoi(words["zone"])
	switch form, listed := keywordMethods[s.name]; {
	case s.name == "geographic":
		s.geographic = true
	case s.name == "utm" && zone != 0 && zone >= -60 && zone <= 60:
		const north, south = 16000, 16100 // EPSG's conversions are these plus the zone
		if shift, _ := strconv.ParseFloat(words["yshift"], 64); zone < 0 || shift == 1e7 {
			s.setConversion(south + max(zone, -zone))
		} else {
			s.setConversion(north + zone)
		}
	case listed && len(values) >= len(form.order):
		s.method = form.method
		for i, which := range form.order {
			s.parameters[which] = values[i]
		}
	default:
		s.unsupported("ArcInfo's projection %.40q is not supported", s.name)
	}
	s.finish().wkt = s.asWKT()
	return s
}

func splitKeywords(text string) (words map[string]string, values []float64) {
	words = map[string]string{}
	for line := range strings.Lines(strings.ToLower(text)) {
		line, _, _ = strings.Cut(line, "/*")
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		v, err := strconv.ParseFloat(fields[0], 64)
		if err != nil {
			words[fields[0]] = strings.Join(fields[1:], " ")
			continue
		}
		for i, field := range fields[1:] { // minutes and seconds
			part, _ := strconv.ParseFloat(field, 64)
			v += math.Copysign(part/math.Pow(60, float64(i+1)), v)
		}
		values = append(values, v)
	}
	return words, values
}

// asWKT writes a system that was read from keywords, so that it can go into a GeoTIFF.
func (s *System) asWKT() string {
	if s.err != nil {
		return fmt.Sprintf(`LOCAL_CS["Unknown",UNIT["unit",%g]]`, s.unit)
	}
	angle := degree
	if s.geographic {
		angle *= s.unit
	}
	text := fmt.Sprintf(`GEOGCS[%[1]q,DATUM[%[1]q,SPHEROID["Spheroid",%.4f,%.9f]],PRIMEM["Greenwich",0],UNIT["unit",%g]]`,
		strings.ReplaceAll(s.datum.name, `"`, ""), s.datum.a, 1/(1-math.Sqrt(1-s.datum.e*s.datum.e)), angle)
	if s.geographic {
		return text
	}
	p := &s.parameters
	name, shape := "Transverse_Mercator", fmt.Sprintf(`PARAMETER["Scale_Factor",%g]`, p[scale])
	if s.method != transverseMercator {
		name = map[method]string{lambertConic: "Lambert_Conformal_Conic", albers: "Albers"}[s.method]
		shape = fmt.Sprintf(`PARAMETER["Standard_Parallel_1",%g],PARAMETER["Standard_Parallel_2",%g]`, p[parallel1], p[parallel2])
	}
	return fmt.Sprintf(`PROJCS["Grid",%s,PROJECTION[%q],%s,PARAMETER["Latitude_Of_Origin",%g],PARAMETER["Central_Meridian",%g],`+
		`PARAMETER["False_Easting",%f],PARAMETER["False_Northing",%f],UNIT["unit",%g]]`,
		text, name, shape, p[latitude], p[longitude], p[falseEasting]/s.unit, p[falseNorthing]/s.unit, s.unit)
}
