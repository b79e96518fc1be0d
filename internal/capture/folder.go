package capture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/firn/firn/internal/capture/encode"
	"github.com/firn/firn/internal/capture/manifest"
	"github.com/firn/firn/internal/output"
)

// claimName holds a folder's settings from its first run on. The manifest
// cannot, because it appears only when the sequence is complete.
const claimName = "settings.json"

// folder is a sequence on disk, which other processes may be writing too. They
// share no lock: every file is a pure function of the settings and appears
// whole, so it does no harm if two of them write it.
//
// Paths are relative to dir, with slashes.
type folder struct {
	dir      string
	subdirs  []string // where frames go
	settings manifest.Settings
	listed   map[string]manifest.File // by an earlier manifest

	mutex  sync.Mutex
	hashes map[string]string // of the files known to be whole
}

// makeFolder creates the folders and makes sure that they can be written.
func makeFolder(dir string, subdirs []string) (*folder, error) {
	f := &folder{dir: dir, subdirs: subdirs, listed: map[string]manifest.File{}, hashes: map[string]string{}}
	if err := output.MakeFolder(dir); err != nil {
		return nil, err
	}
	return f, output.Check(f.local(manifest.Name))
}

func (f *folder) local(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// claim records the settings of a new folder, and refuses one made with others.
func (f *folder) claim(settings manifest.Settings, files []manifest.File) error {
	f.settings = settings
	earlier, err := f.match(manifest.Name)
	if err != nil {
		return err
	}
	// A shard claims before it writes, so look for frames first and the claim second.
	stranger := slices.IndexFunc(files, func(file manifest.File) bool { return f.exists(file.Path) })
	claimed, err := f.match(claimName)
	if err != nil {
		return err
	}
	if earlier != nil {
		for _, file := range earlier.Files {
			f.listed[file.Path] = file
		}
	} else if claimed == nil && stranger >= 0 {
		return fmt.Errorf("%s holds %s, but no record of the settings that made it; choose another folder with -o", f.dir, files[stranger].Path)
	}
	if claimed == nil {
		err := f.record(claimName, nil, output.Create)
		if errors.Is(err, fs.ErrExist) { // another shard was quicker
			_, err = f.match(claimName)
		}
		if err != nil {
			return err
		}
	}
	for _, subdir := range f.subdirs {
		if err := output.MakeFolder(f.local(subdir)); err != nil {
			return err
		}
	}
	return nil
}

// match reads a record, or gives nil if there is none. One with other settings is an error.
func (f *folder) match(name string) (*manifest.Manifest, error) {
	m, err := manifest.Read(f.local(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if differences := m.Settings.Differences(f.settings); differences != nil {
		return nil, fmt.Errorf("%s was made with other settings: %s; use the same ones to resume it, or choose another folder with -o",
			f.dir, strings.Join(differences, ", "))
	}
	return m, nil
}

func (f *folder) record(name string, files []manifest.File, write func(string, []byte) error) error {
	data, err := (&manifest.Manifest{Version: manifest.Version, Settings: f.settings, Files: files}).Encode()
	if err != nil {
		return err
	}
	return write(f.local(name), data)
}

func (f *folder) exists(name string) bool {
	_, err := os.Lstat(f.local(name))
	return err == nil
}

// hash is empty for a file that is not known to be whole.
func (f *folder) hash(name string) string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.hashes[name]
}

func (f *folder) remember(name, hash string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.hashes[name] = hash
}

func (f *folder) write(name string, data []byte) error {
	if err := output.Write(f.local(name), data); err != nil {
		return err
	}
	f.remember(name, manifest.Hash(data))
	return nil
}

// survey prepares to write some files. It sweeps their temporary files alone,
// since other shards are at work on the rest.
func (f *folder) survey(ctx context.Context, files []manifest.File) error {
	ours := map[string]bool{}
	for _, file := range files {
		ours[file.Path] = true
	}
	f.sweep(func(path string) bool { return ours[path] })
	return f.inspect(ctx, files)
}

// inspect finds out which of the files are whole: complete in their format and,
// if an earlier manifest lists them, unchanged since.
func (f *folder) inspect(ctx context.Context, files []manifest.File) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		if ctx.Err() != nil {
			break
		}
		if f.hash(file.Path) != "" {
			continue
		}
		group.Go(func() error {
			data, err := os.ReadFile(f.local(file.Path))
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			if err != nil {
				return fmt.Errorf("%w; make it a readable file or remove it, and run the same command again", err)
			}
			hash := manifest.Hash(data)
			if encode.Whole(file.Path, data) && hash == cmp.Or(f.listed[file.Path].SHA256, hash) {
				f.remember(file.Path, hash)
			}
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// sweep removes the temporary files of those paths that stale accepts.
func (f *folder) sweep(stale func(path string) bool) {
	for _, subdir := range slices.Compact(append([]string{"."}, f.subdirs...)) {
		output.Sweep(f.local(subdir), func(name string) bool { return stale(path.Join(subdir, name)) })
	}
}

// finish writes the manifest if all the files are whole, and else gives the
// number that are not. Every shard writes its files before it looks at the
// others', so the last one to end sees them all.
func (f *folder) finish(ctx context.Context, files []manifest.File) (missing int, err error) {
	count := func(absent func(name string) bool) (n int) {
		for _, file := range files {
			if absent(file.Path) {
				n++
			}
		}
		return n
	}
	unknown := func(name string) bool { return f.hash(name) == "" }
	// Reading the other shards' files is dear, so leave it to the last one.
	if missing = count(func(name string) bool { return unknown(name) && !f.exists(name) }); missing > 0 {
		return missing, nil
	}
	all := f.withListed(files)
	if err := f.inspect(ctx, all); err != nil {
		return 0, err
	}
	if missing = count(unknown); missing > 0 {
		return missing, nil
	}
	all = slices.DeleteFunc(all, func(file manifest.File) bool { return unknown(file.Path) })
	for i := range all {
		all[i].SHA256 = f.hash(all[i].Path)
	}
	f.sweep(func(string) bool { return true })
	return 0, f.record(manifest.Name, all, output.Write)
}

// withListed adds the frames that an earlier run kept and this one does not,
// and puts all in the manifest's order.
func (f *folder) withListed(files []manifest.File) []manifest.File {
	planned := map[int]bool{}
	for _, file := range files {
		planned[file.Frame] = true
	}
	all := slices.Clone(files)
	for _, file := range f.listed {
		if !planned[file.Frame] {
			all = append(all, file)
		}
	}
	order := func(file manifest.File) int { return slices.Index(variants, Variant(file.Variant)) }
	slices.SortFunc(all, func(a, b manifest.File) int {
		return cmp.Or(a.Frame-b.Frame, order(a)-order(b), strings.Compare(a.Path, b.Path))
	})
	return all
}
