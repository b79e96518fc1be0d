package clitest

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// KeepListing fails t unless a committed listing holds just the present lines: one that is gone
// breaks a promise, and one that is not listed could go unnoticed.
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
	listed := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n")
	for _, line := range listed {
		if _, found := slices.BinarySearch(present, line); !found {
			t.Errorf("%s promises what is gone or changed; if that is meant, run with FIRN_UPDATE_LISTINGS=1:\n%s", path, line)
		}
	}
	if added := slices.DeleteFunc(present, func(line string) bool { return slices.Contains(listed, line) }); len(added) > 0 {
		t.Errorf("%s lacks these; to promise them, run with FIRN_UPDATE_LISTINGS=1:\n%s", path, strings.Join(added, "\n"))
	}
}
