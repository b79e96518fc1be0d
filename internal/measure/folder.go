package measure

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture/manifest"
)

// Folder is a finished sequence on disk.
type Folder struct {
	dir      string
	settings manifest.Settings
	frames   []int
	variants []string // those with a final picture, in the manifest's order
	pictures map[pictureKey]manifest.File

	reference             string // the variant that error is measured against, or ""
	maskVariant, maskView string // one mask serves all variants, so that they can be compared
}

type pictureKey struct {
	frame         int
	variant, view string
}

var finalView = scene.ViewFinal.String()

// OpenFolder reads the manifest of a sequence.
func OpenFolder(dir string) (*Folder, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; give the one that firn sequence -o wrote", dir)
	}
	m, err := manifest.Read(filepath.Join(dir, manifest.Name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s; run firn sequence on it to the end, with every shard", dir, manifest.Name)
	}
	if err != nil {
		return nil, err
	}

	f := &Folder{dir: dir, settings: m.Settings, pictures: map[pictureKey]manifest.File{}}
	frames := map[int]bool{}
	for _, file := range m.Files {
		if file.Kind != manifest.Picture {
			continue
		}
		f.pictures[pictureKey{file.Frame, file.Variant, file.View}] = file
		if file.View == finalView {
			frames[file.Frame] = true
			if !slices.Contains(f.variants, file.Variant) {
				f.variants = append(f.variants, file.Variant)
			}
		}
	}
	if len(frames) == 0 {
		return nil, fmt.Errorf("%s has no final pictures; capture it with final among its --views", dir)
	}
	f.frames = slices.Sorted(maps.Keys(frames))
	f.chooseReference()
	f.chooseMask()
	return f, nil
}

func (f *Folder) chooseReference() {
	for _, name := range []string{manifest.Reference, manifest.Wide} {
		if slices.Contains(f.variants, name) {
			f.reference = name
			return
		}
	}
}

func (f *Folder) chooseMask() {
	for _, view := range []scene.View{scene.ViewDisocclusion, scene.ViewRejection} {
		for _, variant := range f.variants {
			if _, ok := f.pictures[pictureKey{f.frames[0], variant, view.String()}]; ok {
				f.maskVariant, f.maskView = variant, view.String()
				return
			}
		}
	}
}

// Frames gives the number of frames to measure.
func (f *Folder) Frames() int { return len(f.frames) }

// Paths lists the files of the sequence's pictures, in no order.
func (f *Folder) Paths() []string {
	var paths []string
	for _, file := range f.pictures {
		paths = append(paths, f.path(file))
	}
	return paths
}

func (f *Folder) path(file manifest.File) string {
	return filepath.Join(f.dir, filepath.FromSlash(file.Path))
}

// judged lists the variants that have an error: all but the reference.
func (f *Folder) judged() []string {
	if f.reference == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(f.variants), func(v string) bool { return v == f.reference })
}

// read gives a picture's file, checked against the manifest.
func (f *Folder) read(key pictureKey) (path string, data []byte, err error) {
	const remedy = "run firn sequence on the folder again to restore it"
	file, ok := f.pictures[key]
	if !ok {
		return "", nil, fmt.Errorf("%s lists no %s view of %s for frame %d; %s", f.dir, key.view, key.variant, key.frame, remedy)
	}
	path = f.path(file)
	if data, err = readFile(path); err != nil {
		return "", nil, fmt.Errorf("%w; %s", err, remedy)
	}
	if manifest.Hash(data) != file.SHA256 {
		return "", nil, fmt.Errorf("%s does not have the hash that the manifest lists; %s", path, remedy)
	}
	return path, data, nil
}

// loadedFrame is one frame in memory.
type loadedFrame struct {
	number int
	time   float64
	finals map[string]*picture // by variant
	mask   mask                // nil if the folder has none
}

// load decodes the final pictures of some variants, and the mask, side by side.
func (f *Folder) load(number int, variants []string) (*loadedFrame, error) {
	var keys []pictureKey
	for _, variant := range variants {
		keys = append(keys, pictureKey{number, variant, finalView})
	}
	if f.maskView != "" {
		keys = append(keys, pictureKey{number, f.maskVariant, f.maskView})
	}
	pictures := make([]*picture, len(keys))
	var group errgroup.Group
	for i, key := range keys {
		group.Go(func() error {
			path, data, err := f.read(key)
			if err == nil {
				pictures[i], err = decodePicture(path, data)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	frame := &loadedFrame{number: number, time: f.pictures[keys[0]].Time, finals: map[string]*picture{}}
	for i, p := range pictures {
		if err := sameSize(pictures[0], p); err != nil {
			return nil, err
		}
		if i < len(variants) {
			frame.finals[variants[i]] = p
		} else {
			frame.mask = p.mask()
		}
	}
	return frame, nil
}
