package scene

import (
	"encoding"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/firn/firn/internal/suggest"
)

// decoder turns a tree into a Scene. It keeps the first error, so that the code for each table
// reads as a list of its keys.
type decoder struct {
	scene      *Scene
	err        error
	seedsTaken map[string]int // by kind of prop, for those that give none
	partyNames map[string]bool
	chart      *Map               // nil until a place needs it
	tracks     map[string]Route   // by the path of their GPX files
	paces      map[string]float64 // m/s, of the lines and routes that come from GPX files, by name
	pointsUsed int
}

// table is a TOML table being read.
type table struct {
	*decoder
	*node
	path string // such as "snow.wind"; empty for the root
}

// table starts on n, which is nil if the file leaves the table out.
func (d *decoder) table(n *node, path string) table {
	t := table{decoder: d, node: &node{}, path: path}
	switch {
	case n == nil:
	case n.kind == unstable.Table:
		t.node = n
	case n.kind == unstable.Array && !strings.Contains(path, "."):
		t.fail(n, "", "there is only one; write [%s] above its keys", path)
	default:
		t.fail(n, "", "%s is not a table; write it as { key = value, ... }", describe(n))
	}
	return t
}

// name returns the dotted name of a key, as a message may show it.
func (t table) name(key string) string {
	if strings.ContainsFunc(key, unicode.IsControl) {
		key = strconv.Quote(key)
	}
	return strings.Trim(t.path+"."+key, ".")
}

func (t table) sub(key string) table { return t.table(t.find(key), t.name(key)) }

// each returns the tables of [[key]].
func (t table) each(key string) []table {
	n := t.find(key)
	if n == nil {
		return nil
	}
	if n.kind != unstable.Array || slices.ContainsFunc(n.items, func(item *node) bool { return item.kind != unstable.Table }) {
		t.fail(n, key, "a scene may have many; write [[%s]] above each", key)
		return nil
	}
	tables := make([]table, len(n.items))
	for i, item := range n.items {
		tables[i] = t.table(item, key)
	}
	return tables
}

func (t table) fail(at *node, key, format string, args ...any) {
	if t.err == nil {
		t.err = &Error{File: t.scene.Name, Line: at.line, Err: fmt.Errorf("%s: %s", t.name(key), fmt.Sprintf(format, args...))}
	}
}

// synonyms leads from what people may call a key to its name.
var synonyms = map[string]string{
	"latitude": "lat", "longitude": "lon", "lng": "lon", "long": "lon", "easting": "east", "northing": "north",
	"height": "above", "altitude": "above", "elevation": "y", "ele": "y", "pos": "position", "target": "look_at",
	"path": "file", "filename": "file", "model": "file", "dem": "file", "gpx": "points", "epsg": "crs",
	"rotation": "yaw", "heading": "yaw", "light": "lamp", "lights": "lamp", "intensity": "candela",
	"date": "time", "direction": "from", "center": "centre", "type": "kind",
}

// allow refuses any key but those given.
func (t table) allow(keys ...string) {
	for _, item := range t.items {
		if slices.Contains(keys, item.key) {
			continue
		}
		switch nearest, likely := suggest.Nearest(item.key, keys); {
		case slices.Contains(keys, synonyms[strings.ToLower(item.key)]):
			t.fail(item, item.key, "unknown key; did you mean %q?", synonyms[strings.ToLower(item.key)])
		case likely:
			t.fail(item, item.key, "unknown key; did you mean %q?", nearest)
		default:
			t.fail(item, item.key, "unknown key; the nearest is %q, of %s", nearest, suggest.OneOf(keys))
		}
	}
}

// refuse fails on the first of keys that is present.
func (t table) refuse(reason string, keys ...string) {
	for _, key := range keys {
		if n := t.find(key); n != nil {
			t.fail(n, key, "%s", reason)
		}
	}
}

func (t table) has(key string) bool { return t.find(key) != nil }

func describe(n *node) string {
	switch n.kind {
	case unstable.Table:
		return "a table"
	case unstable.Array:
		return fmt.Sprintf("a list of %d", len(n.items))
	case unstable.String:
		return "the text " + strconv.Quote(n.text)
	}
	return n.text
}

func isNumber(n *node) bool { return n.kind == unstable.Integer || n.kind == unstable.Float }

func (t table) toNumber(n *node, key string, valid span) float64 {
	v, err := valid.parse(n.text)
	if n.kind == unstable.String && err == nil {
		t.fail(n, key, "%s is not a number; remove its quotes", describe(n))
	} else if !isNumber(n) || err != nil {
		t.fail(n, key, "%s is not a number from %s", describe(n), valid)
	}
	return v
}

// number returns the value of key, or fallback if it is absent.
func (t table) number(key string, fallback float64, valid span) float64 {
	if n := t.find(key); n != nil {
		return t.toNumber(n, key, valid)
	}
	return fallback
}

// toNumbers reads a list with one number per span. Form shows the user what is wanted.
func (t table) toNumbers(n *node, key, form string, valid ...span) (v mgl64.Vec3) {
	if n.kind != unstable.Array || len(n.items) != len(valid) {
		t.fail(n, key, "%s will not do; write %s", describe(n), form)
		return v
	}
	for i, item := range n.items {
		v[i] = t.toNumber(item, key, valid[i])
	}
	return v
}

func (t table) pair(key, form string, first, second span) Optional[mgl64.Vec2] {
	if n := t.find(key); n != nil {
		return Some(t.toNumbers(n, key, form, first, second).Vec2())
	}
	return Optional[mgl64.Vec2]{}
}

func (t table) triple(key, form string, fallback mgl64.Vec3, valid span) mgl64.Vec3 {
	if n := t.find(key); n != nil {
		return t.toNumbers(n, key, form, valid, valid, valid)
	}
	return fallback
}

// word returns the string at key, or the empty string if it is absent.
func (t table) word(key string) string {
	n := t.find(key)
	if n == nil {
		return ""
	}
	if n.kind != unstable.String || n.text == "" {
		t.fail(n, key, "%s is not a name; write one in quotes", describe(n))
	}
	return n.text
}

// value reads key into a type that parses its own text, and reports whether key is present.
func (t table) value(key string, into encoding.TextUnmarshaler) bool {
	n := t.find(key)
	if n == nil {
		return false
	}
	if err := into.UnmarshalText([]byte(spelling(n))); err != nil {
		t.fail(n, key, "%v", err)
	}
	return true
}

// spelling returns a value as a flag would take it.
func spelling(n *node) string {
	switch n.kind {
	case unstable.Table:
		return "{...}"
	case unstable.Array:
		parts := make([]string, len(n.items))
		for i, item := range n.items {
			parts[i] = spelling(item)
		}
		return strings.Join(parts, ",")
	case unstable.Float:
		if v, err := strconv.ParseFloat(n.text, 64); err == nil {
			return formatNumber(v)
		}
	}
	return n.text
}
