// Package suggest words the remedy in a message about a misspelt name.
package suggest

import "strings"

// Nearest returns the name that takes the fewest edits to reach from word, and whether it is
// close enough to be what was meant.
func Nearest(word string, names []string) (name string, likely bool) {
	word = strings.ToLower(word)
	best := -1
	for _, candidate := range names {
		if d := distance(word, strings.ToLower(candidate)); best < 0 || d < best {
			name, best = candidate, d
		}
	}
	return name, best >= 0 && best <= max(1, len(name)/3)
}

// OneOf joins names as "a, b or c".
func OneOf(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// distance counts the insertions, deletions, substitutions and swaps of neighbours between a and b.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range old {
		old[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			substitution := old[j-1]
			if a[i-1] != b[j-1] {
				substitution++
			}
			row[j] = min(substitution, old[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}
