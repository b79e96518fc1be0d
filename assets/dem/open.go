package dem

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/firn/firn/assets/geotiff"
)

// Options holds what a file may leave unsaid.
type Options struct {
	// Cell, unless it is 0, is the distance between samples in metres. It overrides
	// what the file says.
	Cell float64
	// CacheBytes caps the decoded blocks that the source and its overviews keep. 0
	// means 64 MiB.
	CacheBytes int
	// Warn, if set, is told of each assumption that is made about the file. Reading
	// may call it too, from any goroutine.
	Warn func(string)
}

// otherFormats are the elevation formats that are known and not read.
var otherFormats = map[string]string{
	".asc": "an Esri ASCII grid",
	".bil": "an Esri BIL raster",
	".dem": "a USGS DEM",
	".dt0": "a DTED file",
	".dt1": "a DTED file",
	".dt2": "a DTED file",
	".flt": "an Esri float grid",
	".hgt": "an SRTM tile",
	".img": "an Erdas Imagine raster",
	".nc":  "a NetCDF file",
	".png": "a PNG image",
	".r16": "a raw raster",
	".raw": "a raw raster",
	".vrt": "a GDAL virtual raster",
	".xyz": "an XYZ grid",
}

func extension(name string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".zip"))
}

// IsFile reports whether name ends as that of an elevation file does. For some
// of these, [Open] only says how to convert them.
func IsFile(name string) bool {
	ext := filepath.Ext(strings.ToLower(name))
	return ext == ".tif" || ext == ".tiff" || otherFormats[ext] != "" || extension(name) == ".hgt"
}

// Open reads the header of a GeoTIFF. Its samples are read when they are needed.
func Open(path string, o Options) (Source, error) {
	if o.Cell < 0 || math.IsNaN(o.Cell) || math.IsInf(o.Cell, 0) {
		return nil, fmt.Errorf("%s: a cell cannot be %g m wide; set terrain.cell to a positive number of metres", path, o.Cell)
	}
	stat, err := os.Stat(path)
	if err != nil {
		return nil, explain(path, err)
	}
	if !stat.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file; name a GeoTIFF", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, explain(path, err)
	}
	defer func() { _ = file.Close() }() // it was only read
	header, err := geotiff.Parse(file, stat.Size())
	if err != nil {
		return nil, explain(path, err)
	}
	return newTIFF(path, header, o)
}

// explain adds the file's name and a remedy to an error.
func explain(path string, err error) error {
	var unsupported *geotiff.UnsupportedError
	var system *fs.PathError
	switch ext := extension(path); {
	case errors.As(err, &unsupported):
		return fmt.Errorf("%s: %w; convert it with: %s", path, err, command(unsupported.Command, path))
	case errors.Is(err, geotiff.ErrDamaged):
		return fmt.Errorf("%s: %w; download or export it again", path, err)
	case errors.As(err, &system):
		return fmt.Errorf("%s: %w; check the path and its permissions", path, system.Err)
	case !errors.Is(err, geotiff.ErrNotTIFF):
		return fmt.Errorf("%s: %w", path, err)
	case ext == ".r16" || ext == ".raw":
		return fmt.Errorf("%s is %s, and only GeoTIFF is read; describe it in an ENVI .hdr file, then convert it with: %s",
			path, otherFormats[ext], command("gdal_translate", path))
	case ext == ".png":
		return fmt.Errorf("%s is %s, and only GeoTIFF is read; if it is grey, convert it, with the heights of black and white for LOW and HIGH: %s",
			path, otherFormats[ext], command("gdal_translate -ot Float32 -scale 0 65535 LOW HIGH", path))
	case otherFormats[ext] != "":
		return fmt.Errorf("%s is %s, and only GeoTIFF is read; convert it with: %s", path, otherFormats[ext], command("gdal_translate", path))
	}
	return fmt.Errorf("%s: %w; if GDAL reads it, convert it with: %s", path, err, command("gdal_translate", path))
}

// command completes a GDAL command line with path and the name of a new GeoTIFF
// in the working directory.
func command(start, path string) string {
	name := filepath.Base(path)
	return start + " " + shellWord(path) + " " + shellWord(strings.TrimSuffix(name, filepath.Ext(name))+"-converted.tif")
}

var plainWord = regexp.MustCompile(`^[\w./+,:@-]+$`)

// shellWord makes a path safe to paste: neither shell syntax nor an option.
func shellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if plainWord.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
