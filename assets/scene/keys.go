package scene

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"
)

func (t table) flag(key string, fallback bool) bool {
	n := t.find(key)
	if n == nil {
		return fallback
	}
	if n.kind != unstable.Bool {
		t.fail(n, key, "%s will not do; write true or false", describe(n))
	}
	return n.text == "true"
}

func (t table) wordOr(key, fallback string) string { return cmp.Or(t.word(key), fallback) }

// whole reads a whole number. It stays in range even if the file's does not.
func (t table) whole(key string, fallback, lo, hi uint64) uint64 {
	n := t.find(key)
	if n == nil {
		return fallback
	}
	v, err := parseWhole(spelling(n), lo, hi)
	if err != nil {
		t.fail(n, key, "%v", err)
		return lo
	}
	return v
}

// sizes reads three numbers, or one that stands for all three.
func (t table) sizes(key, form string, fallback mgl64.Vec3, valid span) mgl64.Vec3 {
	if n := t.find(key); n != nil && isNumber(n) {
		v := t.toNumber(n, key, valid)
		return mgl64.Vec3{v, v, v}
	}
	return t.triple(key, form, fallback, valid)
}

// ends reads two numbers, or one that stands for both.
func (t table) ends(key string, fallback float64, valid span) (first, last float64) {
	if n := t.find(key); n != nil && !isNumber(n) {
		return t.pair(key, "[from, to] or one number", valid, valid).Value.Elem()
	}
	v := t.number(key, fallback, valid)
	return v, v
}

func (t table) interval(key string, fallback Range, valid span) Range {
	ends := t.pair(key, "[least, most]", valid, valid)
	if !ends.Set {
		return fallback
	}
	lo, hi := ends.Value.Elem()
	if lo > hi {
		t.fail(t.find(key), key, "%s is more than %s; put the lesser first", formatNumber(lo), formatNumber(hi))
	}
	return Range{lo, max(lo, hi)}
}
