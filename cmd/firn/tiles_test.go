package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTilesFormOneTerrain(t *testing.T) {
	dir := t.TempDir()
	west, east := filepath.Join(dir, "west.asc"), filepath.Join(dir, "east.asc")
	for n, path := range []string{west, east} {
		text := fmt.Sprintf("ncols 4\nnrows 2\nxllcorner %d\nyllcorner 0\ncellsize 10\n%s", 40*n, strings.Repeat(fmt.Sprint(" ", 100.5+float64(n)), 8))
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, terrain := range [][]string{{dir}, {east, west}, {sceneFile(t, succeed(t, "init", west, east))}} {
		got := succeed(t, append([]string{"probe", "--at", "-35,0", "--at", "35,0"}, terrain...)...)
		if first, second := strings.Index(got, "100.500"), strings.Index(got, "101.500"); first < 0 || second < first {
			t.Errorf("%v gives:\n%s", terrain, got)
		}
	}
	if got := succeed(t, "info", west, east); !strings.Contains(got, "8 × 2 samples") {
		t.Errorf("info gives:\n%s", got)
	}
	var out bytes.Buffer
	if status := run(t.Context(), []string{"probe", "--at", "0,0", "alpine", east}, &out, &out); status != statusUsage {
		t.Errorf("a tile after a scene gives status %d and %q", status, &out)
	}
}
