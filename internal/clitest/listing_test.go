package clitest

import (
	"os"
	"path/filepath"
	"testing"
)

type counting struct {
	testing.TB
	errors int
}

func (c *counting) Errorf(string, ...any) { c.errors++ }

func TestARemovalOrAnAdditionBreaksAListing(t *testing.T) {
	t.Setenv("FIRN_UPDATE_LISTINGS", "")
	path := filepath.Join(t.TempDir(), "listing.txt")
	if err := os.WriteFile(path, []byte("a\nb\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, present := range [][]string{{"b", "a"}, {"b"}, {"b", "c"}} {
		c := &counting{TB: t}
		if KeepListing(c, path, present); c.errors != want {
			t.Errorf("%v gives %d errors, want %d", present, c.errors, want)
		}
	}
}
