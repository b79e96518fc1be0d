package crs

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
)

// A datum ties latitudes and longitudes to the ground. Those of old surveys differ from
// WGS 84's by up to a kilometre.
type datum struct {
	name string
	code int // EPSG's, or 0
	ellipsoid
	meridian float64 // the prime one, in degrees east of Greenwich
	shifts   []shift // the best first; the last holds wherever no other does
	favoured bool    // they have been put in order for one grid
}

// A region is in degrees. East is past 180 if it crosses the date line.
type region struct{ west, south, east, north float64 }

// eastward returns the degrees from the western border to a longitude.
func (r region) eastward(lon float64) float64 {
	return math.Remainder(lon-r.west-180, 360) + 180
}

func (r region) holds(lat, lon float64) bool {
	return r.south <= lat && lat <= r.north && r.eastward(lon) <= r.east-r.west
}

func (r region) surrounds(o region) bool {
	return r.west < o.west && o.east < r.east && r.south < o.south && o.north < r.north
}

// overlap returns a measure of the area that two regions share.
func (r region) overlap(o region) (area float64) {
	height := math.Sin(min(r.north, o.north)*degree) - math.Sin(max(r.south, o.south)*degree)
	for _, turn := range []float64{-360, 0, 360} {
		area += max(0, height) * max(0, min(r.east, o.east+turn)-max(r.west, o.west+turn))
	}
	return area
}

// A shift leads from a datum to WGS 84, within a region.
type shift struct {
	region
	accuracy float64 // metres
	helmert  helmert
	lattice  lattice // in place of helmert, if it has nodes
}

// helmert is a translation in metres, a rotation of the position vector in arcseconds, and a
// change of scale in parts per million.
type helmert [7]float64

// A lattice holds what to add to latitude and longitude, at even steps across a shift's region.
type lattice struct {
	columns int
	nodes   []mgl64.Vec2 // degrees, in rows from the south-west
}

// uncertainty takes a datum for a modern one if it has a modern ellipsoid.
func (d *datum) uncertainty(lat, lon float64) float64 {
	const unstated = 999 // metres; the table ranks last the shifts that have no accuracy
	switch s := d.shiftAt(lat, lon); {
	case d.a == wgs84.a || s != nil && s.region == region{}:
		return 0
	case s == nil || !s.holds(lat, lon) || s.accuracy >= unstated:
		return math.Inf(1)
	default:
		return s.accuracy
	}
}

// shiftAt returns the best shift for a place. Of two that are as good, an island's beats that of
// the country around it.
func (d *datum) shiftAt(lat, lon float64) (best *shift) {
	for i := range d.shifts {
		s := &d.shifts[i]
		if best == nil && (s.holds(lat, lon) || i == len(d.shifts)-1) ||
			best != nil && s.accuracy == best.accuracy && s.holds(lat, lon) && best.surrounds(s.region) {
			best = s
		}
	}
	return best
}

// favour keeps the shifts that reach the region where a grid is used. Of equally good ones, it
// puts first that which covers most of it.
func (d *datum) favour(used region) {
	d.favoured = true
	kept := slices.DeleteFunc(slices.Clone(d.shifts), func(s shift) bool { return s.overlap(used) == 0 })
	if len(kept) == 0 {
		return
	}
	widest := func(a, b shift) int { return cmp.Compare(b.overlap(used), a.overlap(used)) }
	slices.SortStableFunc(kept, func(a, b shift) int { return cmp.Or(cmp.Compare(a.accuracy, b.accuracy), widest(a, b)) })
	fallback := slices.MinFunc(kept, func(a, b shift) int { return cmp.Or(a.lattice.columns-b.lattice.columns, widest(a, b)) })
	d.shifts = slices.Concat(kept, []shift{fallback})
}

func (d *datum) toWGS84(lat, lon float64) (float64, float64) {
	return d.shifted(lat, lon, d.ellipsoid, wgs84, 1)
}

func (d *datum) fromWGS84(lat, lon float64) (float64, float64) {
	return d.shifted(lat, lon, wgs84, d.ellipsoid, -1)
}

// shifted applies a shift forwards or backwards. Shifts are so small that one with its sign
// changed undoes itself to a few centimetres.
func (d *datum) shifted(lat, lon float64, from, to ellipsoid, sign float64) (float64, float64) {
	s := d.shiftAt(lat, lon)
	switch {
	case s == nil || !calc.Finite(lat+lon):
		return lat, lon
	case s.lattice.nodes != nil:
		by := s.lattice.at(s.eastward(lon)/(s.east-s.west), (lat-s.south)/(s.north-s.south))
		return lat + sign*by[0], lon + sign*by[1]
	}
	const arcsecond = degree / 3600
	h, p := s.helmert, from.geocentric(lat*degree, lon*degree)
	move := mgl64.Vec3{h[0], h[1], h[2]}.Add(mgl64.Vec3{h[3], h[4], h[5]}.Mul(arcsecond).Cross(p)).Add(p.Mul(h[6] / 1e6))
	phi, lambda := to.geodetic(p.Add(move.Mul(sign)))
	return phi / degree, lambda / degree
}

// at interpolates. U and v run from 0 to 1 across the region.
func (l lattice) at(u, v float64) mgl64.Vec2 {
	split := func(share float64, nodes int) (int, float64) {
		t := mgl64.Clamp(share, 0, 1) * float64(nodes-1)
		i := min(int(t), nodes-2)
		return i, t - float64(i)
	}
	i, s := split(u, l.columns)
	j, t := split(v, len(l.nodes)/l.columns)
	row := func(j int) mgl64.Vec2 {
		return l.nodes[j*l.columns+i].Mul(1 - s).Add(l.nodes[j*l.columns+i+1].Mul(s))
	}
	return row(j).Mul(1 - t).Add(row(j + 1).Mul(t))
}

// shiftBy gives the datum one shift for everywhere, from the three or seven numbers of a file.
func (d *datum) shiftBy(values []float64) {
	var s shift
	copy(s.helmert[:], values)
	d.shifts = []shift{s}
}
