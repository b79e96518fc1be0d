package crs

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/firn/firn/internal/calc"
)

const epsgWebMercator = 3857

// Keywords of WKT 1, with Esri's, and of WKT 2.
var (
	projectedKeywords  = []string{"PROJCS", "PROJCRS", "PROJECTEDCRS"}
	geographicKeywords = []string{"GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHICCRS", "GEODETICCRS", "BASEGEOGCRS", "BASEGEODCRS"}
	localKeywords      = []string{"LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"}
	verticalKeywords   = []string{"VERT_CS", "VERTCS", "VERTCRS", "VERTICALCRS"}
	wrapperKeywords    = []string{"COMPD_CS", "COMPOUNDCRS", "BOUNDCRS", "SOURCECRS"}
	unitKeywords       = []string{"UNIT", "LENGTHUNIT", "ANGLEUNIT", "SCALEUNIT"}
)

// methodsByName and parametersByName hold simplified names: OGC's, Esri's and EPSG's.
var methodsByName = byEachName(map[method]string{
	transverseMercator:   "transversemercator gausskruger transversemercatorcomplex",
	mercator:             "mercator mercator1sp mercator2sp mercatorvarianta mercatorvariantb",
	webMercator:          "mercatorauxiliarysphere popularvisualisationpseudomercator",
	lambertConic:         "lambertconformalconic lambertconformalconic1sp lambertconformalconic2sp lambertconicconformal1sp lambertconicconformal2sp",
	lambertAzimuthal:     "lambertazimuthalequalarea",
	albers:               "albers albersconicequalarea albersequalarea",
	obliqueMercator:      "hotineobliquemercatorazimuthcenter hotineobliquemercatorvariantb obliquemercator swissobliquecylindrical swissobliquemercator rectifiedskeworthomorphiccenter",
	hotine:               "hotineobliquemercator hotineobliquemercatorazimuthnaturalorigin hotineobliquemercatorvarianta rectifiedskeworthomorphicnaturalorigin",
	obliqueStereographic: "obliquestereographic doublestereographic",
	polarStereographic:   "polarstereographic polarstereographicvarianta polarstereographicvariantb stereographicnorthpole stereographicsouthpole",
	krovak:               "krovak krovaknorthorientated",
})

var parametersByName = byEachName(map[parameter]string{
	latitude:      "latitudeoforigin latitudeofcenter latitudeofnaturalorigin latitudeoffalseorigin latitudeofprojectioncentre centralparallel",
	longitude:     "centralmeridian longitudeofcenter longitudeoforigin longitudeofnaturalorigin longitudeoffalseorigin longitudeofprojectioncentre",
	parallel1:     "standardparallel1 pseudostandardparallel1 latitudeof1ststandardparallel latitudeofstandardparallel latitudeofpseudostandardparallel",
	parallel2:     "standardparallel2 latitudeof2ndstandardparallel",
	azimuth:       "azimuth azimuthofinitialline azimuthatprojectioncentre colatitudeofconeaxis",
	skew:          "rectifiedgridangle anglefromrectifiedtoskewgrid xyplanerotation",
	scale:         "scalefactor scalefactoratnaturalorigin scalefactoroninitialline scalefactoratprojectioncentre scalefactoronpseudostandardparallel",
	falseEasting:  "falseeasting eastingatfalseorigin eastingatprojectioncentre",
	falseNorthing: "falsenorthing northingatfalseorigin northingatprojectioncentre",
})

func byEachName[T comparable](names map[T]string) map[string]T {
	index := map[string]T{}
	for value, list := range names {
		for name := range strings.FieldsSeq(list) {
			index[name] = value
		}
	}
	return index
}

// ParseWKT reads the text of a .prj file: well-known text in Esri's form or OGC's, version 1 or 2,
// or ArcInfo's keywords. It fails only for text that describes no system.
func ParseWKT(text string) (*System, error) {
	if len(text) > maxWKT {
		return nil, fmt.Errorf("the coordinate system is longer than %d bytes, which is the limit", maxWKT)
	}
	if decoded, _, err := transform.String(unicode.BOMOverride(transform.Nop), text); err == nil {
		text = decoded
	}
	if text = strings.TrimSpace(text); inKeywords(text) {
		return parseKeywords(text), nil
	}
	root, err := parseNodes(text)
	if err != nil {
		return nil, fmt.Errorf("the coordinate system is not well-known text: %w", err)
	}
	s := &System{wkt: text, parameters: noParameters()}
	if n := find(root, projectedKeywords); n != nil {
		s.readProjected(n)
	} else if n := find(root, geographicKeywords); n != nil {
		s.geographic, s.name, s.code, s.unit, s.datum = true, n.text(0), epsgCode(n), angularUnit(n), readDatum(n)
	} else if n := find(root, localKeywords); n != nil {
		s.name, s.unit = n.text(0), unitOf(n, 1)
		s.fail("it is a local grid, with no place on Earth")
	} else {
		return nil, errors.New("the text describes no projected or geographic coordinate system")
	}
	if n := find(root, verticalKeywords); n != nil {
		s.heightUnit = unitOf(n, 0)
	}
	if bound := find(root, []string{"ABRIDGEDTRANSFORMATION"}); bound != nil {
		s.datum.readBound(bound)
	}
	return s.finish(), nil
}

// find looks for a system inside those that only wrap others.
func find(n *node, keywords []string) *node {
	if found := n.child(keywords...); found != nil {
		return found
	}
	for _, wrapper := range n.all(wrapperKeywords...) {
		if found := find(wrapper, keywords); found != nil {
			return found
		}
	}
	return nil
}

func epsgCode(n *node) int {
	id := n.child("AUTHORITY", "ID")
	code, err := strconv.Atoi(id.text(1))
	if err != nil || code < 0 || !strings.EqualFold(id.text(0), "EPSG") {
		return 0
	}
	return code
}

// unitOf returns the metres or radians of a node's unit, or of its first axis's.
func unitOf(n *node, fallback float64) float64 {
	for _, holder := range []*node{n, n.child("AXIS")} {
		if unit := holder.child(unitKeywords...); unit != nil {
			return unit.number(1)
		}
	}
	return fallback
}

// angularUnit is in degrees. Files round π/180, so what is close to a degree is one.
func angularUnit(n *node) float64 {
	unit := unitOf(n, degree) / degree
	if math.Abs(unit-1) < 1e-6 {
		return 1
	}
	return unit
}

func (s *System) readProjected(n *node) {
	base := n.child(geographicKeywords...)
	s.name, s.code, s.unit, s.datum = n.text(0), epsgCode(n), unitOf(n, 1), readDatum(base)
	conversion := n
	if c := n.child("CONVERSION"); c != nil {
		conversion = c
	}
	for _, p := range conversion.all("PARAMETER") {
		which, ok := parametersByName[simplified(p.text(0))]
		switch {
		case !ok:
		case math.IsNaN(p.number(1)):
			s.fail("its parameter %.40q is %.20q", p.text(0), p.text(1))
		case which < scale && p.child(unitKeywords...) != nil:
			s.parameters[which] = p.number(1) * angularUnit(p)
		case which < scale:
			s.parameters[which] = p.number(1) * angularUnit(base)
		case which == scale:
			s.parameters[which] = p.number(1) * unitOf(p, 1)
		default:
			s.parameters[which] = p.number(1) * unitOf(p, s.unit)
		}
	}
	name := conversion.child("PROJECTION", "METHOD").text(0)
	s.method = methodsByName[simplified(name)]
	switch {
	case s.method == mercator && namesWebMercator(s.name):
		s.setProjected(epsgWebMercator)
	case simplified(name) == "stereographic" && math.Abs(s.parameters[latitude]) == 90:
		s.method = polarStereographic
	case s.method == "":
		s.failMethod(name)
	case !pointsEastAndNorth(n, s.method):
		s.unsupported("its axes do not point east and north")
	}
}

func pointsEastAndNorth(n *node, m method) bool {
	for _, p := range n.all("PARAMETER") {
		if simplified(p.text(0)) == "xscale" && p.number(1) > 0 { // Esri's Krovak to the south and west
			return false
		}
	}
	for _, axis := range n.all("AXIS") {
		// Around a pole both axes point south, or both north.
		direction := strings.ToLower(axis.text(1))
		if direction == "west" || direction == "south" && m != polarStereographic && m != lambertAzimuthal {
			return false
		}
	}
	return true
}

// namesWebMercator knows the projection in files that call it Mercator's and give it no code.
func namesWebMercator(name string) bool {
	name = simplified(name)
	return strings.Contains(name, "pseudomercator") || strings.Contains(name, "webmercator") || strings.Contains(name, "googlemaps")
}

func readDatum(geographic *node) datum {
	n := geographic.child("DATUM", "ENSEMBLE", "GEODETICDATUM", "TRF")
	d, coded := datumByCode(epsgCode(n))
	known, meridian := coded, primeMeridian(geographic)
	for _, name := range []string{n.text(0), geographic.text(0)} {
		// Esri gives a datum one name, whichever meridian it counts from.
		if other, ok := datumNamed(name); ok && (!known || math.Abs(d.meridian-meridian) > 1e-6) {
			d, known = other, true
		}
	}
	figure := n.child("SPHEROID", "ELLIPSOID")
	given := flattened(figure.number(1)*unitOf(figure, 1), figure.number(2))
	if !known || math.Abs(given.a-d.a) > 1 {
		d, known = datum{name: strings.TrimPrefix(n.text(0), "D_"), ellipsoid: given}, false
	}
	if calc.Finite(meridian) {
		d.meridian = meridian
	}
	// Beside a code, a shift is only what its writer chose from the table, for want of room for more.
	if shift := n.child("TOWGS84"); shift != nil && (!coded || !known || len(d.shifts) == 0) {
		var values []float64
		for i := range shift.values {
			values = append(values, shift.number(i))
		}
		d.shiftBy(values)
	}
	return d
}

// primeMeridian is in degrees. So it is in WKT 1, whatever the unit; but some writers give Paris in grads.
func primeMeridian(geographic *node) float64 {
	const parisGrads, parisDegrees = 2.5969213, 2.33722917
	prime := geographic.child("PRIMEM", "PRIMEMERIDIAN")
	if math.Abs(prime.number(1)-parisGrads) < 1e-6 {
		return parisDegrees
	}
	return prime.number(1) * angularUnit(prime)
}

// readBound takes the shift that WKT 2 binds to a system.
func (d *datum) readBound(n *node) {
	var values []float64
	for _, p := range n.all("PARAMETER") {
		values = append(values, p.number(1))
	}
	if len(values) == len(helmert{}) {
		values[6] = (values[6] - 1) * 1e6
		if strings.Contains(simplified(n.child("METHOD").text(0)), "coordinateframe") {
			values[3], values[4], values[5] = -values[3], -values[4], -values[5]
		}
	} else if len(values) != 3 {
		return
	}
	d.shiftBy(values)
}
