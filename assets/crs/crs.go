// Package crs relates the coordinates of map files to latitude and longitude on WGS 84, which
// is what GPS gives. Coordinates are in the order of rasters: east or longitude first.
package crs

//go:generate go run ../../tools/crstable

import (
	"cmp"
	"fmt"
	"math"

	"github.com/firn/firn/internal/calc"
)

const degree = math.Pi / 180

// A System is a coordinate reference system. It is immutable.
//
// One whose projection is not supported still knows its units, so that a terrain in it has the
// right size; [System.Err] tells it from the others.
type System struct {
	name        string // as its file calls it
	code        int    // EPSG's, or 0
	geographic  bool
	unit        float64 // metres, or degrees if it is geographic
	heightUnit  float64 // metres
	datum       datum
	method      method
	parameters  parameters
	projection  projection
	err         error
	convertible bool

	// What it was read from, if not from a code.
	keys GeoKeys
	wkt  string
}

// Geographic reports whether coordinates are a longitude and a latitude.
func (s *System) Geographic() bool { return s.geographic }

// Unit returns the unit of the coordinates: in metres, or in degrees if they are geographic.
func (s *System) Unit() float64 { return s.unit }

// HeightUnit returns the unit of heights in metres, or 0 if the system does not say.
func (s *System) HeightUnit() float64 { return s.heightUnit }

// Code returns the EPSG code of the horizontal system, or 0 if it was given without one.
func (s *System) Code() int { return s.code }

// Err returns nil if the system can be related to latitude and longitude, and else why not.
func (s *System) Err() error { return s.err }

// Convertible reports whether a system that has an Err is complete all the same, so that a
// program which knows more projections can convert from it.
func (s *System) Convertible() bool { return s.convertible }

// Uncertainty returns by how many metres the shift from an old datum to WGS 84 may be off at a
// place, as EPSG states it. It is +Inf where no shift is known to hold. It is 0 for a modern
// datum, and for a shift that the file gives.
func (s *System) Uncertainty(lat, lon float64) float64 {
	if s.err != nil {
		return 0
	}
	return s.datum.uncertainty(lat, lon)
}

// String describes the system, such as "EPSG:31287, Lambert conformal conic on MGI".
func (s *System) String() string {
	what := s.name
	if s.err == nil {
		what = cmp.Or(string(s.method), "latitude and longitude") + " on " + cmp.Or(s.datum.name, "an unnamed datum")
	}
	switch {
	case s.code == 0:
		return cmp.Or(what, "an unnamed system")
	case what == "":
		return fmt.Sprintf("EPSG:%d", s.code)
	}
	return fmt.Sprintf("EPSG:%d, %s", s.code, what)
}

// Forward returns the coordinates of a place that is given in degrees on WGS 84. They are NaN
// if the system has an Err, and may be so half a world away from where it is used.
func (s *System) Forward(lat, lon float64) (x, y float64) {
	if s.err != nil {
		return math.NaN(), math.NaN()
	}
	return s.project(s.datum.fromWGS84(lat, lon))
}

// Inverse undoes [System.Forward].
func (s *System) Inverse(x, y float64) (lat, lon float64) {
	if s.err != nil {
		return math.NaN(), math.NaN()
	}
	lat, lon = s.datum.toWGS84(s.unproject(x, y))
	return lat, math.Remainder(lon, 360)
}

// project takes degrees on the system's own datum, with the longitude from Greenwich.
func (s *System) project(lat, lon float64) (x, y float64) {
	lon -= s.datum.meridian
	if s.geographic {
		return lon / s.unit, lat / s.unit
	}
	p := &s.parameters
	x, y = s.projection.forward(lat*degree, math.Remainder(lon-p[longitude], 360)*degree)
	return (x + p[falseEasting]) / s.unit, (y + p[falseNorthing]) / s.unit
}

func (s *System) unproject(x, y float64) (lat, lon float64) {
	if s.geographic {
		return y * s.unit, x*s.unit + s.datum.meridian
	}
	p := &s.parameters
	phi, lambda := s.projection.inverse(x*s.unit-p[falseEasting], y*s.unit-p[falseNorthing])
	return phi / degree, lambda/degree + p[longitude] + s.datum.meridian
}

// finish makes the projection, once a reader has filled in the rest.
func (s *System) finish() *System {
	if !(s.unit > 0) || !calc.Finite(s.unit) {
		s.unit = 1
		s.fail("its unit is unknown")
	}
	if !(s.heightUnit > 0) || !calc.Finite(s.heightUnit) {
		s.heightUnit = 0
	}
	if !s.datum.valid() {
		s.fail("its ellipsoid is unknown")
		s.datum = datum{ellipsoid: wgs84}
	}
	if s.err != nil || s.geographic {
		return s
	}
	s.parameters.complete(s.method)
	if len(s.datum.shifts) > 1 && !s.datum.favoured {
		if used, ok := s.usedIn(); ok {
			s.datum.favour(used)
		}
	}
	s.projection = s.method.on(s.datum.ellipsoid, &s.parameters)
	if x, y := s.project(s.parameters[parallel1]*0.99, s.parameters[longitude]+s.datum.meridian); !calc.Finite(x + y) {
		s.fail("the parameters of its projection make no map")
	}
	return s
}

// unsupported is fail for a system that is whole, and that this package cannot work in.
func (s *System) unsupported(format string, args ...any) {
	s.convertible = s.convertible || s.err == nil
	s.fail(format, args...)
}

// fail keeps the first reason why the system cannot be used.
func (s *System) fail(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
}
