package output

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
)

func wantFolder(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	got := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		got[entry.Name()] = string(data)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func replaceFill(t *testing.T, with func(*os.File, []byte) error) {
	original := fill
	fill = with
	t.Cleanup(func() { fill = original })
}

func TestAFullDiskKeepsTheOldFileAndLeavesNoOther(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(filepath.Join(dir, "old.png"), []byte("old")))
	replaceFill(t, func(file *os.File, data []byte) error {
		_, _ = file.Write(data[:len(data)/2])
		return &fs.PathError{Op: "write", Path: file.Name(), Err: syscall.ENOSPC}
	})
	for _, name := range []string{"old.png", "new.png"} {
		path := filepath.Join(dir, name)
		for _, err := range []error{Check(path), Write(path, []byte("new data")), Create(path, []byte("new data"))} {
			if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), path) ||
				!strings.Contains(err.Error(), "free some space") || strings.Contains(err.Error(), tempSuffix) {
				t.Errorf("%s: the error is %q", name, err)
			}
		}
	}
	wantFolder(t, dir, map[string]string{"old.png": "old"})
}

func TestCheckNamesCauseAndRemedy(t *testing.T) {
	dir := t.TempDir()
	locked := filepath.Join(dir, "locked.png")
	must(t, os.WriteFile(locked, []byte("x"), 0o444))
	for path, want := range map[string]string{
		filepath.Join(dir, "missing", "a.png"): "create the folder",
		filepath.Join(locked, "a.png"):         "not a directory",
		dir:                                    "it is a folder",
		locked:                                 "change its permissions",
	} {
		if err := Check(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "-o") {
			t.Errorf("%s: the error is %q, want %q in it", path, err, want)
		}
	}
	must(t, Check(filepath.Join(dir, strings.Repeat("é", 125)+".png")))
	wantFolder(t, dir, map[string]string{"locked.png": "x"})
}

func TestWriteGoesThroughALink(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(filepath.Join(dir, "file"), []byte("old")))
	must(t, os.Symlink("file", filepath.Join(dir, "link")))
	must(t, Write(filepath.Join(dir, "link"), []byte("new")))
	wantFolder(t, dir, map[string]string{"file": "new", "link": "new"})
}

func TestCreateHasOneWinner(t *testing.T) {
	dir := t.TempDir()
	var winners atomic.Int32
	var winner string
	var group sync.WaitGroup
	for _, name := range strings.Split("abcdefgh", "") {
		group.Go(func() {
			if err := Create(filepath.Join(dir, "claim"), []byte(name)); err == nil {
				winners.Add(1)
				winner = name
			} else if !errors.Is(err, fs.ErrExist) {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if winners.Load() != 1 {
		t.Errorf("%d writers won", winners.Load())
	}
	wantFolder(t, dir, map[string]string{"claim": winner})
}

func TestSweepTakesOnlyTheTemporaryFilesAskedFor(t *testing.T) {
	dir := t.TempDir()
	_, err := stage(filepath.Join(dir, "mine.png"), []byte("half"))
	must(t, err)
	theirs, err := stage(filepath.Join(dir, "theirs.png"), []byte("half"))
	must(t, err)
	want := map[string]string{filepath.Base(theirs): "half"}
	for _, name := range []string{"mine.png", "mine.png.tmp", ".firn-my-mine.png.tmp"} {
		must(t, Write(filepath.Join(dir, name), []byte("keep")))
		want[name] = "keep"
	}
	Sweep(dir, func(name string) bool { return name == "mine.png" })
	wantFolder(t, dir, want)
}

func TestAWriteSurvivesBeingSwept(t *testing.T) {
	dir := t.TempDir()
	original, sweeps := fill, 2
	replaceFill(t, func(file *os.File, data []byte) error {
		if sweeps--; sweeps >= 0 {
			Sweep(dir, func(string) bool { return true })
		}
		return original(file, data)
	})
	must(t, Write(filepath.Join(dir, "a.png"), []byte("data")))
	wantFolder(t, dir, map[string]string{"a.png": "data"})
}
