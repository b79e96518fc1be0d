package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/firn/firn/assets/dem"
)

const (
	positionForms = "[x, y, z], [x, z] or a table such as { lat = 47.1, lon = 10.2, above = 0 }"
	// farthest is how far from the terrain a place on Earth may be, in metres. A camera may look at
	// a peak beyond the edge, but one beyond the horizon is a slip.
	farthest = 200e3
)

var (
	latitudes, longitudes = span{-90, 90}, span{-180, 180}
	gridCoordinates       = span{-1e9, 1e9}
	placeKeys             = []string{"x", "z", "lat", "lon", "east", "north"}
)

// terrainMap reads the terrain's header, the first time that a place needs it.
func (d *decoder) terrainMap() (Map, bool) {
	if d.chart == nil && d.err == nil {
		src, err := d.scene.Terrain.Open(nil)
		if err != nil {
			d.err = &Error{File: d.scene.Name, Line: d.scene.Terrain.Line, Err: err}
			src = dem.Flat(0)
		}
		d.chart = new(NewMap(d.scene, src))
	}
	if d.err != nil {
		return Map{}, false
	}
	return *d.chart, true
}

// earthMap is terrainMap for a value that needs a place on Earth.
func (t table) earthMap(n *node, key string) (Map, bool) {
	m, ok := t.terrainMap()
	if !ok {
		return m, false
	}
	if err := m.Err(); err != nil {
		t.fail(n, key, "%v", err)
		return m, false
	}
	if doubt, ok := m.doubt(); ok {
		t.warnOnce(doubt)
	}
	return m, true
}

func (d *decoder) warnOnce(warning string) {
	const most = 20 // a script's thousandth slip tells nothing new
	if len(d.scene.Warnings) < most && !slices.Contains(d.scene.Warnings, warning) {
		d.scene.Warnings = append(d.scene.Warnings, warning)
	}
}

func (t table) warn(at *node, key, format string, args ...any) {
	t.warnOnce(fmt.Sprintf("%s:%d: %s: %s", t.scene.Name, at.line, t.name(key), fmt.Sprintf(format, args...)))
}

// both reads two keys that mean nothing apart, if the table has either.
func (t table) both(first, second string, a, b span) (mgl64.Vec2, bool) {
	if !t.has(first) && !t.has(second) {
		return mgl64.Vec2{}, false
	}
	for _, key := range []string{first, second} {
		if !t.has(key) {
			t.fail(t.node, key, "missing; give both %s and %s", first, second)
		}
	}
	others := slices.DeleteFunc(slices.Clone(placeKeys), func(key string) bool { return key == first || key == second })
	t.refuse(fmt.Sprintf("%s and %s already give the place; remove this or those", first, second), others...)
	return mgl64.Vec2{t.number(first, 0, a), t.number(second, 0, b)}, true
}

// place returns the x and z that the table gives, in any of the three ways.
func (t table) place() mgl64.Vec2 {
	if given, ok := t.both("lat", "lon", latitudes, longitudes); ok {
		if m, ok := t.earthMap(t.node, ""); ok {
			return t.checked(m, given, m.Locate, "lat and lon", func() string { return m.grid.Extent().String() })
		}
	} else if given, ok := t.both("east", "north", gridCoordinates, gridCoordinates); ok {
		m, ok := t.terrainMap()
		if ok && m.ownGrid {
			return t.checked(m, given, m.fromGrid, "east and north", m.gridExtent)
		}
		t.fail(t.node, "", "east and north are in the grid of the terrain's file, and this terrain has none; use x and z")
	}
	return mgl64.Vec2{t.number("x", 0, coordinates), t.number("z", 0, coordinates)}
}

// checked converts a place, and speaks of one that is off the terrain in the terms that it was given in.
func (t table) checked(m Map, given mgl64.Vec2, convert func(a, b float64) mgl64.Vec2, keys string, extent func() string) mgl64.Vec2 {
	at := convert(given.Elem())
	if m.Holds(at) {
		return at
	}
	off := fmt.Sprintf("%s, %s is off the terrain, which spans %s", formatNumber(given[0]), formatNumber(given[1]), extent())
	switch {
	case m.Holds(convert(given[1], given[0])):
		t.fail(t.node, "", "%s; swap %s", off, keys)
	case !(at.Len() < m.size.Len()/2+farthest):
		t.fail(t.node, "", "%s; correct %s", off, keys)
	default:
		t.warn(t.node, "", "%s", off)
		return at
	}
	return mgl64.Vec2{}
}

// spot reads a place on the map, which has no height.
func (t table) spot(key string) Optional[mgl64.Vec2] {
	n := t.find(key)
	if n == nil || n.kind != unstable.Table {
		return t.pair(key, "[x, z] or a table such as { lat = 47.1, lon = 10.2 }", coordinates, coordinates)
	}
	at := t.sub(key)
	at.allow(placeKeys...)
	return Some(at.place())
}

// location reads a latitude and a longitude.
func (t table) location(key string) Optional[mgl64.Vec2] {
	if n := t.find(key); n == nil || n.kind != unstable.Table {
		return t.pair(key, "[latitude, longitude]", latitudes, longitudes)
	}
	at := t.sub(key)
	at.allow("lat", "lon")
	given, ok := at.both("lat", "lon", latitudes, longitudes)
	return Optional[mgl64.Vec2]{given, ok}
}

func (t table) toPosition(n *node, key string) Position {
	p := Position{Line: n.line}
	switch {
	case n.kind == unstable.Table:
		at := t.table(n, t.name(key))
		at.allow(slices.Concat(placeKeys, []string{"above", "y", "base"})...)
		p.X, p.Z = at.place().Elem()
		p.Mapped, p.Base = at.has("lat") || at.has("east"), at.spot("base")
		if at.has("y") {
			at.refuse("y is an elevation, and this measures from the snow; remove one of the two", "above", "base")
			p.Y, p.Level = at.number("y", 0, coordinates), Absolute
		} else if at.has("above") {
			p.Y, p.Level = at.number("above", 0, coordinates), AboveSurface
		}
	case len(n.items) == 2:
		p.X, p.Z, _ = t.toNumbers(n, key, positionForms, coordinates, coordinates).Elem()
		t.warnOfBareDegrees(n, key, p)
	default:
		p.X, p.Y, p.Z = t.toNumbers(n, key, positionForms, coordinates, coordinates, coordinates).Elem()
		p.Level = Absolute
	}
	return p
}

// warnOfBareDegrees knows a latitude and a longitude that were pasted from a map in place of [x, z]:
// they have more decimals than metres need, and would land on the terrain.
func (t table) warnOfBareDegrees(n *node, key string, p Position) {
	for _, item := range n.items {
		if _, decimals, _ := strings.Cut(item.text, "."); len(decimals) < 3 {
			return
		}
	}
	if t.scene.Terrain.File == "" || math.Abs(p.X) > 90 || math.Abs(p.Z) > 180 {
		return
	}
	if m, ok := t.terrainMap(); ok && m.Holds(m.Locate(p.X, p.Z)) {
		t.warn(n, key, "these are taken for metres from the terrain's centre; for degrees, write { lat = %s, lon = %s }", formatNumber(p.X), formatNumber(p.Z))
	}
}

func (t table) position(key string) Optional[Position] {
	if n := t.find(key); n != nil {
		return Some(t.toPosition(n, key))
	}
	return Optional[Position]{}
}

// points reads a list of positions that is not empty.
func (t table) points(key string) []Position {
	n := t.find(key)
	const form = "a list of positions, such as [[0, 0], [30, 0]], or the name of a GPX file"
	switch {
	case n == nil:
		t.fail(t.node, key, "missing; give %s", form)
	case n.kind != unstable.Array || len(n.items) == 0 || isNumber(n.items[0]):
		t.fail(n, key, "%s will not do; give %s", describe(n), form)
	default:
		points := make([]Position, len(n.items))
		for i, item := range n.items {
			points[i] = t.toPosition(item, key)
		}
		return points
	}
	return nil
}
