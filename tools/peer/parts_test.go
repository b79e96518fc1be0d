package main

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

// The table states the paths that the flags give, so the parts must hold them all.
func TestPathsThatThePartsCannotHoldAreRefused(t *testing.T) {
	t.Setenv("LP_NUM_THREADS", "2")
	for _, paths := range []int{2, 3, 7, 128, 2046, 2048, 2049, 3000, 3072, 4096} {
		held := 0
		for _, p := range partsOf("any", paths) {
			held += p.paths
		}
		for _, name := range []string{"-firn-paths", "-cycles-paths"} {
			// With the flags accepted, the race stops at its first missing picture.
			err := run(t.Context(), []string{"-o", t.TempDir(), "-only", "race", name, fmt.Sprint(paths)}, io.Discard, io.Discard)
			if refused := err != nil && strings.Contains(err.Error(), "equal parts"); refused != (held != paths) {
				t.Errorf("%s %d: the parts hold %d, and the error is %v", name, paths, held, err)
			}
		}
	}
}
