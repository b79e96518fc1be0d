package gpu

import (
	"slices"
	"testing"
)

func TestTheLongestRunsOfCalmSectionsAreKept(t *testing.T) {
	const n = leastKeptWords
	// The first, a short calm one, and then calm ones of 1, 2+1 and 2 times the least length, with changing ones between them.
	cuts := []int{0, n, n + 1, n + 2, 2*n + 2, 2*n + 3, 4*n + 3, 5*n + 3, 5*n + 4, 7*n + 4}
	var p past
	s := make(script, cuts[len(cuts)-1])
	for turn := range calmTurns + 2 {
		for _, changing := range []int{2, 4, 7} {
			s[cuts[changing]] = uint64(turn)
		}
		var want []span
		if turn >= calmTurns {
			want = []span{{cuts[5], cuts[7]}, {cuts[8], cuts[9]}}
		}
		if got := p.calmRuns(s, cuts); !slices.Equal(got, want) {
			t.Errorf("turn %d keeps %v, want %v", turn, got, want)
		}
	}
}
