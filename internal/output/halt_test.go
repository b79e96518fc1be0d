package output

import (
	"os"
	"path/filepath"
	"testing"
)

func TestHaltLeavesNoPartOfAFile(t *testing.T) {
	dir, write, exited := t.TempDir(), fill, false
	count := func() int {
		entries, _ := os.ReadDir(dir)
		return len(entries)
	}
	replaceFill(t, func(file *os.File, data []byte) error {
		before := count()
		Halt(func() {
			exited = true
			if before != 1 || count() != 0 {
				t.Errorf("the folder held %d files, and holds %d at the exit", before, count())
			}
		})
		fill = write
		return write(file, data)
	})
	if err := Write(filepath.Join(dir, "a"), []byte("firn")); err != nil || !exited || len(temps.paths) > 0 {
		t.Errorf("%v, with %v still listed; exited: %t", err, temps.paths, exited)
	}
}
