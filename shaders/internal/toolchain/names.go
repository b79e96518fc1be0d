package toolchain

import (
	"slices"
	"strings"
	"unicode"
)

// words splits a Go name at its capitals, keeping an initialism and its plural
// whole: "BVHNodeIDs" gives "BVH", "Node", "IDs".
func words(name string) []string {
	runes := []rune(name)
	lowerAt := func(i int) bool { return i < len(runes) && unicode.IsLower(runes[i]) }
	var parts []string
	start := 0
	for i := 1; i < len(runes); i++ {
		startsWord := lowerAt(i+1) && (runes[i+1] != 's' || lowerAt(i+2))
		if unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || startsWord) {
			parts = append(parts, string(runes[start:i]))
			start = i
		}
	}
	return append(parts, string(runes[start:]))
}

func lowerCamel(name string) string {
	parts := words(name)
	parts[0] = strings.ToLower(parts[0])
	return strings.Join(parts, "")
}

func upperSnake(name string) string { return strings.ToUpper(strings.Join(words(name), "_")) }

// The GLSL keywords that make plausible field names. The compiler would refuse
// them too, but with a bare "syntax error" in a generated file.
var keywords = strings.Fields(`active attribute buffer cast centroid class coherent common default discard double
	external filter fixed flat half in inline input interface invariant layout long out output partition patch
	precise precision public resource restrict sample sampler shared short smooth static template uniform
	union varying volatile`)

func reserved(name string) bool { return slices.Contains(keywords, name) }
