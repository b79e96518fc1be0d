package main

import (
	"regexp"
	"strings"
)

func (t *table) datums() {
	for _, r := range query(`select code, semi_major_axis, uom_code, coalesce(inv_flattening,
		semi_major_axis / (semi_major_axis - semi_minor_axis), 0) from ellipsoid where auth_name = 'EPSG' order by code`) {
		t.line("L"+r[0], decimal(t.convert(r[1], r[2]), 4), decimal(parse(r[3]), 9))
	}
	names := datumNames()
	// The first geographic system on a datum gives it a short name, and its shifts.
	for _, r := range query(`select d.code, d.ellipsoid_code, m.longitude, m.uom_code, s.code, s.name from geodetic_datum d
		join prime_meridian m on m.auth_name = 'EPSG' and m.code = d.prime_meridian_code
		join geodetic_crs s on s.auth_name = 'EPSG' and s.code = (select code from geodetic_crs where auth_name = 'EPSG'
			and datum_code = d.code and type like 'geographic%' order by type, deprecated, code limit 1)
		where d.auth_name = 'EPSG' order by d.code`) {
		t.line("D"+r[0], r[1], decimal(t.convert(r[2], r[3]), 9), strings.ReplaceAll(r[5], ",", ""))
		t.line("N"+r[0], " "+strings.Join(names[r[0]], " ")+" ;")
		lines := shifts("EPSG:"+r[4], t.convert(r[2], r[3]))
		t.hasChoice[r[0]] = len(lines) > 1
		for _, fields := range lines {
			t.line(append([]string{"S" + r[0]}, fields...)...)
		}
	}
}

var notInName = regexp.MustCompile(`^d_|^gcs_| ensemble$|[^a-z0-9+]`)

// datumNames lists the simplified names of each datum. One that several have goes to the one with the best claim.
func datumNames() map[string][]string {
	names, taken := map[string][]string{}, map[string]bool{}
	for _, r := range query(`
		select code, name, 4 * deprecated from geodetic_datum where auth_name = 'EPSG'
		union select a.code, alt_name, 4 * deprecated + 1 + 2 * (source <> 'ESRI') from alias_name a
			join geodetic_datum d on d.auth_name = 'EPSG' and d.code = a.code where table_name = 'geodetic_datum' and a.auth_name = 'EPSG'
		union select datum_code, name, 4 * deprecated + 2 from geodetic_crs where auth_name = 'EPSG' and type = 'geographic 2D'
		union select datum_code, alt_name, 4 * deprecated + 2 from alias_name a join geodetic_crs s on s.auth_name = 'EPSG' and s.code = a.code
			where table_name = 'geodetic_crs' and a.auth_name = 'EPSG' and source = 'ESRI' and type = 'geographic 2D'
		order by 3, 1, 2`) {
		if name := notInName.ReplaceAllString(strings.ToLower(r[1]), ""); !taken[name] {
			names[r[0]], taken[name] = append(names[r[0]], name), true
		}
	}
	return names
}
