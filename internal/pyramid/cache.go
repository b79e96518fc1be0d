package pyramid

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/firn/firn/assets/dem"
)

const (
	// format is part of each file's name, so that another layout or filter never reads an older file.
	format = 1
	// folderBytes caps the pyramids that are kept beside the newest. The least recently used go first.
	folderBytes = 16 << 30
	// abandoned is the age at which an unfinished file is taken to have lost its process.
	abandoned = time.Hour
)

// cached returns levels of the given sizes, from the cache if it has them.
func cached(ctx context.Context, from dem.Source, sizes []image.Point, o Options) ([]*stored, error) {
	levels, bytes := layOut(from, sizes)
	use := func(file *os.File) {
		for _, l := range levels {
			l.file = file
		}
	}
	path, err := pathFor(from, sizes, o.Folder)
	if file := reuse(path, bytes); file != nil {
		use(file)
		return levels, nil
	}
	var file *os.File
	if path != "" {
		file, err = os.CreateTemp(filepath.Dir(path), "*.unfinished")
	}
	if file == nil {
		if err != nil && o.Warn != nil {
			o.Warn(fmt.Sprintf("the terrain's pyramid cannot be kept, so it is built on every start (%v); set XDG_CACHE_HOME to a folder that you can write to, or add overviews with gdaladdo -r average", err))
		}
		path = ""
		if file, err = os.CreateTemp("", "firn-pyramid-"); err != nil {
			return nil, explain(err, bytes)
		}
	}
	use(file)
	if err = build(ctx, from, levels, o.Progress); err == nil && path != "" {
		err = keep(file, path)
	}
	_ = os.Remove(file.Name()) // an open file outlives its name, and one that was kept has another
	if err != nil {
		_ = file.Close() // it is of no use
		return nil, explain(err, bytes)
	}
	return levels, nil
}

func explain(err error, bytes int64) error {
	if system, ok := errors.AsType[*fs.PathError](err); ok && system.Op != "read" {
		return fmt.Errorf("the terrain has no overviews, and its pyramid of %d MiB could not be written: %w; make room there, or add overviews with gdaladdo -r average",
			bytes>>20+1, err)
	}
	return err
}

// pathFor names a pyramid after all that it depends on. A source with no file has no lasting name.
func pathFor(from dem.Source, sizes []image.Point, folder string) (string, error) {
	files := dem.Files(from)
	if files == nil {
		return "", nil
	}
	hash := sha256.New()
	fmt.Fprintln(hash, format, sizeOf(from), sizes, from.Step())
	for _, name := range files {
		stat, err := os.Stat(name)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(hash, name, stat.Size(), stat.ModTime().UnixNano())
	}
	// A scene's options can give the same files other heights.
	if r, ok := from.(interface{ Recipe() string }); ok {
		fmt.Fprintln(hash, r.Recipe())
	}
	if folder == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		folder = filepath.Join(cache, "firn", "pyramids")
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	return filepath.Join(folder, fmt.Sprintf("%x.pyramid", hash.Sum(nil)[:16])), nil
}

// reuse opens a finished pyramid, or returns nil.
func reuse(path string, bytes int64) *os.File {
	if stat, err := os.Stat(path); err != nil || stat.Size() != bytes {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst it is pruned early
	return file
}

// keep gives a finished file its name in one step, so that no process ever sees a part of it.
func keep(file *os.File, path string) error {
	if err := file.Sync(); err != nil {
		return err
	}
	prune(filepath.Dir(path), folderBytes)
	return os.Rename(file.Name(), path)
}

// prune is housekeeping: what it cannot see or remove, it leaves.
func prune(folder string, room int64) {
	entries, _ := os.ReadDir(folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range files {
		stale := false
		switch filepath.Ext(info.Name()) {
		case ".pyramid":
			room -= info.Size()
			stale = room < 0
		case ".unfinished":
			stale = time.Since(info.ModTime()) > abandoned
		}
		if stale {
			_ = os.Remove(filepath.Join(folder, info.Name()))
		}
	}
}
