package clitest

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// KeepListing fails t for each line of a committed listing that is not among the present ones.
// With FIRN_UPDATE_LISTINGS set, it writes the listing instead.
func KeepListing(t testing.TB, path string, present []string) {
	t.Helper()
	present = slices.Compact(slices.Sorted(slices.Values(present)))
	if os.Getenv("FIRN_UPDATE_LISTINGS") != "" {
		text := strings.Join(present, "\n") + "\n"
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if _, found := slices.BinarySearch(present, strings.TrimSpace(line)); !found {
			t.Errorf("%s promises what is gone or changed; if that is meant, run with FIRN_UPDATE_LISTINGS=1:\n%s", path, line)
		}
	}
}
