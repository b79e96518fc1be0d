package crs

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/firn/firn/internal/calc"
)

// GeoKeys are the three tags in which a GeoTIFF describes its system.
type GeoKeys struct {
	Directory []uint16  // tag 34735
	Doubles   []float64 // tag 34736
	Text      string    // tag 34737
}

const (
	tagDoubles = 34736
	tagText    = 34737

	keyModel           = 1024
	keyRaster          = 1025
	keyCitation        = 1026
	keyGeographic      = 2048
	keyGeogCitation    = 2049
	keyDatum           = 2050
	keyMeridian        = 2051
	keyAngularUnit     = 2054
	keyAngularUnitSize = 2055
	keyEllipsoid       = 2056
	keyMajorAxis       = 2057
	keyMinorAxis       = 2058
	keyInvFlattening   = 2059
	keyMeridianAngle   = 2061
	keyToWGS84         = 2062
	keyProjected       = 3072
	keyProjCitation    = 3073
	keyConversion      = 3074
	keyMethod          = 3075
	keyLinearUnit      = 3076
	keyLinearUnitSize  = 3077
	keyVertical        = 4096
	keyVerticalUnit    = 4099

	modelProjected, modelGeographic = 1, 2
	pixelIsArea                     = 1
	userDefined                     = 32767

	// esriPrefix starts a citation that holds the whole system as WKT.
	esriPrefix = "ESRI PE String = "
)

var methodsByKey = map[int]method{
	1: transverseMercator, 3: hotine, 5: obliqueMercator, 9815: obliqueMercator, 7: mercator, 8: lambertConic,
	9: lambertConic, 10: lambertAzimuthal, 11: albers, 15: polarStereographic, 16: obliqueStereographic,
}

var otherMethodsByKey = map[int]string{
	2: "modified Alaska", 4: "Laborde", 12: "azimuthal equidistant", 13: "equidistant conic", 14: "stereographic",
	17: "equirectangular", 18: "Cassini-Soldner", 19: "gnomonic", 20: "Miller", 21: "orthographic", 22: "polyconic",
	23: "Robinson", 24: "sinusoidal", 25: "Van der Grinten", 26: "New Zealand Map Grid",
	27: "south-oriented transverse Mercator", 28: "cylindrical equal-area",
}

// parameterKeys lists where each parameter may stand. Writers differ in which they use.
var parameterKeys = [parameterCount][]uint16{
	latitude: {3081, 3085, 3089}, longitude: {3095, 3080, 3084, 3088}, parallel1: {3078}, parallel2: {3079},
	azimuth: {3094}, skew: {3096}, scale: {3092, 3093}, falseEasting: {3082, 3090, 3086}, falseNorthing: {3083, 3091, 3087},
}

// keySet is a directory taken apart.
type keySet struct {
	numbers map[uint16][]float64
	texts   map[uint16]string
}

func (g GeoKeys) parse() keySet {
	k := keySet{map[uint16][]float64{}, map[uint16]string{}}
	for n := 4; n+4 <= len(g.Directory); n += 4 {
		key, tag, count, at := g.Directory[n], g.Directory[n+1], int(g.Directory[n+2]), int(g.Directory[n+3])
		switch {
		case tag == 0:
			k.numbers[key] = []float64{float64(at)}
		case tag == tagDoubles && count > 0 && at+count <= len(g.Doubles):
			k.numbers[key] = g.Doubles[at : at+count]
		case tag == tagText && at < len(g.Text):
			k.texts[key] = strings.TrimRight(g.Text[at:min(at+count, len(g.Text))], "|\x00")
		}
	}
	return k
}

// number returns the first of the keys that is there, or NaN.
func (k keySet) number(keys ...uint16) float64 {
	for _, key := range keys {
		if values, ok := k.numbers[key]; ok {
			return values[0]
		}
	}
	return math.NaN()
}

// code returns 0 for a key that is missing or user-defined.
func (k keySet) code(key uint16) int {
	if v := k.number(key); v > 0 && v <= math.MaxUint16 && v != userDefined {
		return int(v)
	}
	return 0
}

// FromGeoKeys returns the system of a GeoTIFF, or nil if the keys describe none.
func FromGeoKeys(g GeoKeys) *System {
	k := g.parse()
	s := k.horizontal()
	if s == nil {
		return nil
	}
	s.keys = g
	if unit := k.code(keyVerticalUnit); unit != 0 {
		s.heightUnit = unitSize(unit)
	} else if code := k.code(keyVertical); code != 0 {
		s.heightUnit = verticalUnit(code)
	}
	return s.finish()
}

func (k keySet) horizontal() *System {
	model, code := k.code(keyModel), k.code(keyProjected)
	if model == modelGeographic {
		s := &System{geographic: true, code: k.code(keyGeographic), unit: k.angularUnit(), datum: k.datum()}
		if s.datum.a == 0 {
			s.datum = datum{ellipsoid: wgs84} // degrees with no datum are nearly always GPS's
		}
		return s
	}
	s := &System{name: cmp.Or(k.texts[keyProjCitation], k.texts[keyCitation]), code: code, unit: 1, parameters: noParameters()}
	known := code != 0 && s.setProjected(code)
	if !known {
		for _, key := range []uint16{keyProjCitation, keyCitation, keyGeogCitation} {
			if _, text, ok := strings.Cut(k.texts[key], esriPrefix); ok {
				if s, err := ParseWKT(text); err == nil {
					return s
				}
			}
		}
	}
	if unit := k.code(keyLinearUnit); unit != 0 {
		s.unit = unitSize(unit)
	} else if size := k.number(keyLinearUnitSize); size > 0 {
		s.unit = size
	} else if model != modelProjected && code == 0 && k.code(keyMethod) == 0 {
		return nil
	}
	if !known {
		s.datum = k.datum()
		k.readProjection(s)
	}
	return s
}

func (k keySet) readProjection(s *System) {
	code := k.code(keyMethod)
	switch {
	case namesWebMercator(k.texts[keyCitation] + k.texts[keyProjCitation]):
		s.setProjected(epsgWebMercator)
		return
	case s.setConversion(k.code(keyConversion)):
		return
	case code == 0 && s.code != 0:
		s.unsupported("its code is not in version %s of the EPSG dataset", tableVersion())
	case code == 0:
		s.fail("it names no projection")
	case methodsByKey[code] == "":
		s.failMethod(cmp.Or(otherMethodsByKey[code], fmt.Sprint("number ", code)))
	}
	s.method = methodsByKey[code]
	// GDAL writes these angles in degrees, whatever the angular unit, and most files are GDAL's.
	for which, keys := range parameterKeys {
		s.parameters[which] = k.number(keys...)
	}
	s.parameters[falseEasting] *= s.unit
	s.parameters[falseNorthing] *= s.unit
}

// angularUnit is in degrees.
func (k keySet) angularUnit() float64 {
	if unit := k.code(keyAngularUnit); unit != 0 {
		return unitSize(unit)
	}
	if size := k.number(keyAngularUnitSize); size > 0 {
		return size / degree
	}
	if r, ok := lookUp("G", k.code(keyGeographic)); ok {
		return unitSize(r.code(1))
	}
	return 1
}

func (k keySet) datum() datum {
	if r, ok := lookUp("G", k.code(keyGeographic)); ok {
		d, _ := datumByCode(r.code(0))
		return d
	}
	d, known := datumByCode(k.code(keyDatum))
	// A citation reads "GCS Name = …|Datum = …|Ellipsoid = …", or is a bare name.
	for part := range strings.SplitSeq(k.texts[keyGeogCitation], "|") {
		if !known {
			d, known = datumNamed(strings.TrimPrefix(strings.TrimPrefix(part, "GCS Name = "), "Datum = "))
		}
	}
	if a := k.number(keyMajorAxis); !known && a > 0 {
		d.ellipsoid = flattened(a, 0)
		if b := k.number(keyMinorAxis); b > 0 && b < a {
			d.ellipsoid = flattened(a, a/(a-b))
		} else if f := k.number(keyInvFlattening); f > 0 {
			d.ellipsoid = flattened(a, f)
		}
	} else if code := k.code(keyEllipsoid); !known && code != 0 {
		d.ellipsoid = ellipsoidByCode(code)
	}
	if angle := k.number(keyMeridianAngle); calc.Finite(angle) && !known {
		d.meridian = angle * k.angularUnit()
	} else if r, ok := lookUp("R", k.code(keyMeridian)); ok {
		d.meridian = r.number(0)
	}
	if values := k.numbers[keyToWGS84]; len(values) >= 3 {
		d.shiftBy(values)
	}
	return d
}

// GeoKeys returns tags that give a GeoTIFF this system, with pixels as areas and no heights.
func (s *System) GeoKeys() GeoKeys {
	k := s.keys.parse()
	set := func(key uint16, v int) { k.numbers[key] = []float64{float64(v)} }
	switch {
	case s.keys.Directory != nil:
	case s.code == 0 || s.code >= userDefined:
		set(keyModel, userDefined)
		k.texts[keyProjCitation] = esriPrefix + s.wkt
	case s.geographic:
		set(keyModel, modelGeographic)
		set(keyGeographic, s.code)
	default:
		set(keyModel, modelProjected)
		set(keyProjected, s.code)
	}
	set(keyRaster, pixelIsArea)
	return k.encode()
}

func (k keySet) encode() GeoKeys {
	g := GeoKeys{Directory: []uint16{1, 1, 0, 0}}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(k.numbers)), maps.Keys(k.texts))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		values, isNumber := k.numbers[key]
		switch {
		case key >= keyVertical:
			continue
		case !isNumber:
			text := k.texts[key] + "|"
			g.Directory = append(g.Directory, key, tagText, uint16(len(text)), uint16(len(g.Text)))
			g.Text += text
		case holdsCode(key):
			g.Directory = append(g.Directory, key, 0, 1, uint16(values[0]))
		default:
			g.Directory = append(g.Directory, key, tagDoubles, uint16(len(values)), uint16(len(g.Doubles)))
			g.Doubles = append(g.Doubles, values...)
		}
		g.Directory[3]++
	}
	return g
}

// holdsCode tells the keys that the standard types as shorts from those that are doubles.
func holdsCode(key uint16) bool {
	const keyGeogLinearUnit, keyAzimuthUnit = 2052, 2060
	return key <= keyGeogLinearUnit || key == keyAngularUnit || key == keyEllipsoid || key == keyAzimuthUnit ||
		keyProjected <= key && key <= keyLinearUnit
}
