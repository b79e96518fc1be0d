package dem

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const mergeRemedy = "merge them with gdalbuildvrt and gdal_translate -co TILED=YES -co COMPRESS=DEFLATE"

// companion matches the layers that Copernicus, ALOS, ASTER, NASADEM, ArcticDEM
// and others ship beside their heights, and Firn's own export.
var companion = regexp.MustCompile(`(?i)(^|[_.-])(edm|flm|hem|wbm|msk|stk|num|ql|browse|thumb|thumbnail|preview|hillshade|` +
	`shade|slope|aspect|count|countmt|mad|mindate|maxdate|datamask|bitmask|matchtag|ortho|depth)$`)

// find returns the elevation files that a path stands for.
func (op *opener) find(name string) ([]*file, error) {
	s := search{opener: op}
	if stat, err := os.Stat(name); err == nil && stat.IsDir() {
		if err := s.folder(name, 0); err != nil {
			return nil, err
		}
		return s.tiles(name)
	}
	f, err := onDisk(name)
	if err != nil {
		return nil, explain(name, err)
	}
	if err := s.add(f); err != nil {
		return nil, err
	}
	if f.ext() == ".zip" {
		return s.tiles(name)
	}
	return s.files, nil
}

// A search lists the files in folders and archives, by name.
type search struct {
	*opener
	files   []*file
	entries int
}

func (s *search) folder(name string, depth int) error {
	entries, err := os.ReadDir(name)
	if err != nil {
		return explain(name, err)
	}
	if s.entries += len(entries); s.entries > maxEntries {
		return fmt.Errorf("%s: there are more than %d files, which is the limit; name a folder that holds only the tiles", name, maxEntries)
	}
	for _, entry := range entries {
		inside := filepath.Join(name, entry.Name())
		switch {
		case hidden(entry.Name()):
		case entry.IsDir() && depth < maxDepth:
			err = s.folder(inside, depth+1)
		case !entry.IsDir():
			// Broken links, pipes and devices are no tiles.
			if f, _ := onDisk(inside); f != nil {
				err = s.add(f)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *search) add(f *file) error {
	switch f.ext() {
	case ".zip":
		members, err := unzip(f)
		s.files, s.entries = append(s.files, members...), s.entries+len(members)
		return explain(f.name, err)
	case ".gz":
		inside, err := gunzip(f)
		s.files = append(s.files, inside)
		return explain(f.name, err)
	}
	s.files = append(s.files, f)
	return nil
}

// tiles picks the heights from among all that was found in the place called name.
func (s *search) tiles(name string) ([]*file, error) {
	var best []*file
	surest := foreign
	for _, f := range s.files {
		switch standing := f.standing(); {
		case standing > surest:
			best, surest = []*file{f}, standing
		case standing == surest:
			best = append(best, f)
		}
	}
	if len(best) == 0 {
		return nil, fmt.Errorf("%s holds no elevation file, such as a .tif, .asc, .hgt or .png; if they are in an archive of another kind or within another, unpack it first", name)
	}
	isCompanion := func(f *file) bool { return companion.MatchString(f.stem()) }
	if heights := slices.DeleteFunc(slices.Clone(best), isCompanion); len(heights) > 0 && len(heights) < len(best) {
		s.warn(name, "files whose names say that they hold no heights are left out, such as %q; to have one, list it in terrain.file",
			best[slices.IndexFunc(best, isCompanion)].base())
		best = heights
	}
	// A tile often lies beside the archive that it came from.
	slices.SortStableFunc(best, func(a, b *file) int { return strings.Compare(a.base(), b.base()) })
	loose := make(map[string]bool)
	for _, f := range best {
		loose[f.base()] = loose[f.base()] || !f.packed()
	}
	best = slices.DeleteFunc(best, func(f *file) bool { return f.packed() && loose[f.base()] })
	if surest == foreign && len(best) > 1 {
		return nil, fmt.Errorf("%s: its %d files are each %s, which is not supported; %s", name, len(best), formats[best[0].ext()].name, mergeRemedy)
	}
	return best, nil
}
