package main

import (
	"fmt"
	"log"
	"math"
	"strings"
)

// columns gives the place of each EPSG parameter in a conversion's line.
var columns = map[string]int{
	"8801": 0, "8811": 0, "8821": 0, // latitude
	"8802": 1, "8812": 1, "8822": 1, "8833": 1, // longitude
	"8823": 2, "8832": 2, "8818": 2, "8824": 3, // standard parallels
	"8813": 4, "1036": 4, "8814": 5, // azimuth, skew
	"8805": 6, "8815": 6, "8819": 6, // scale
	"8806": 7, "8816": 7, "8826": 7, "8807": 8, "8817": 8, "8827": 8, // false easting and northing
}

const columnCount, firstLength = 9, 7

func (t *table) units() {
	for _, r := range query(`select code, type, conv_factor from unit_of_measure where auth_name = 'EPSG'
		and type in ('length', 'angle', 'scale') and conv_factor is not null and name not like '% per %ear' order by code`) {
		size := parse(r[2])
		if r[1] == "angle" {
			size *= 180 / math.Pi
		}
		t.unitSizes[r[0]] = size
		if r[1] != "scale" {
			t.line("U"+r[0], fmt.Sprintf("%.13g", size))
		}
	}
	for _, r := range query(`select code, longitude, uom_code from prime_meridian where auth_name = 'EPSG' order by code`) {
		t.line("R"+r[0], decimal(t.convert(r[1], r[2]), 9))
	}
}

// convert returns a value in metres or degrees.
func (t *table) convert(value, unit string) float64 {
	const sexagesimal = "9110" // DDD.MMSSsss
	v := parse(value)
	if unit == sexagesimal {
		whole, digits, _ := strings.Cut(fmt.Sprintf("%.12f", math.Abs(v)), ".")
		return math.Copysign(parse(whole)+parse(digits[:2])/60+parse(digits[2:4]+"."+digits[4:])/3600, v)
	}
	size, ok := t.unitSizes[unit]
	if !ok {
		log.Fatalf("the unit %s has no size", unit)
	}
	return v * size
}

// firstAxis joins a system, s, to the axis that gives its unit.
const firstAxis = `join axis a on a.coordinate_system_auth_name = s.coordinate_system_auth_name
	and a.coordinate_system_code = s.coordinate_system_code and a.coordinate_system_order = 1`

func (t *table) systems() {
	const degrees = "9102"
	for _, r := range query(`select s.code, s.datum_code, a.uom_code from geodetic_crs s ` + firstAxis +
		` where s.auth_name = 'EPSG' and s.type like 'geographic%' order by s.code`) {
		if t.unitSizes[r[2]] == 0 { // a way to write degrees
			r[2] = degrees
		}
		t.line("G"+r[0], r[1], r[2])
	}
	t.conversions()
	for _, r := range query(`select s.code, s.geodetic_crs_code, a.uom_code,
		case when exists (select 1 from axis b where b.coordinate_system_auth_name = 'EPSG'
			and b.coordinate_system_code = s.coordinate_system_code and b.orientation in ('west', 'south'))
		then 0 else s.conversion_code end, g.datum_code, e.west_lon, e.south_lat, e.east_lon + 360 * (e.east_lon < e.west_lon), e.north_lat
		from projected_crs s ` + firstAxis + ` join geodetic_crs g on g.auth_name = 'EPSG' and g.code = s.geodetic_crs_code
		join usage u on u.object_table_name = 'projected_crs' and u.object_auth_name = 'EPSG' and u.object_code = s.code
		join extent e on e.auth_name = u.extent_auth_name and e.code = u.extent_code
		where s.auth_name = 'EPSG' group by s.code order by s.code`) {
		fields := []string{"P" + r[0], r[1], r[2], r[3]}
		if t.hasChoice[r[4]] && r[5] != "" {
			for _, border := range r[5:] {
				fields = append(fields, decimal(parse(border), 2))
			}
		}
		t.line(fields...)
	}
	for _, r := range query(`select s.code, a.uom_code from vertical_crs s ` + firstAxis +
		` where s.auth_name = 'EPSG' and a.uom_code <> 9001 order by s.code`) {
		t.line("V"+r[0], r[1])
	}
	for _, r := range query(`select code, horiz_crs_code, vertical_crs_code from compound_crs where auth_name = 'EPSG' order by code`) {
		t.line("K"+r[0], r[1], r[2])
	}
}

func (t *table) conversions() {
	const used = ` from conversion where auth_name = 'EPSG' and code in (select conversion_code from projected_crs where auth_name = 'EPSG')`
	for _, r := range query(`select distinct method_code, method_name` + used + ` order by 1`) {
		t.line("M"+r[0], r[1])
	}
	list := "code, method_code"
	for i := 1; i <= 7; i++ {
		list += fmt.Sprintf(", param%d_code, param%[1]d_value, param%[1]d_uom_code", i)
	}
	for _, r := range query(`select ` + list + used + ` order by code`) {
		values := make([]string, columnCount)
		for p := r[2:]; len(p) > 0; p = p[3:] {
			if column, ok := columns[p[0]]; ok && column < firstLength {
				values[column] = decimal(t.convert(p[1], p[2]), 10)
			} else if ok {
				values[column] = decimal(t.convert(p[1], p[2]), 4)
			}
		}
		t.line(append([]string{"C" + r[0], r[1]}, values...)...)
	}
}
