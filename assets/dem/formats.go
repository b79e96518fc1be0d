package dem

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// A standing says how surely a file with some ending is a tile of a terrain. Of
// the files in a folder, only the surest are taken.
type standing int

const (
	notElevation standing = iota
	foreign               // known, and only converted by GDAL
	picture               // may be a preview of the real thing
	certain
)

type format struct {
	standing
	name string // of a foreign format
}

var formats = map[string]format{
	".tif": {certain, ""}, ".tiff": {certain, ""}, ".gtif": {certain, ""}, ".hgt": {certain, ""},
	".asc": {certain, ""}, ".bil": {certain, ""}, ".flt": {certain, ""}, ".xyz": {certain, ""},

	".png": {picture, ""}, ".pngraw": {picture, ""}, ".r16": {picture, ""}, ".r32": {picture, ""}, ".raw": {picture, ""},

	".adf":  {foreign, "an Esri binary grid"},
	".bt":   {foreign, "a Binary Terrain file"},
	".dem":  {foreign, "a USGS DEM"},
	".dt0":  {foreign, "a DTED file"},
	".dt1":  {foreign, "a DTED file"},
	".dt2":  {foreign, "a DTED file"},
	".exr":  {foreign, "an OpenEXR image"},
	".gpkg": {foreign, "a GeoPackage"},
	".grd":  {foreign, "a Surfer or GMT grid"},
	".img":  {foreign, "an Erdas Imagine raster"},
	".jp2":  {foreign, "a JPEG 2000 image"},
	".nc":   {foreign, "a NetCDF file"},
	".sdat": {foreign, "a SAGA grid"},
	".ter":  {foreign, "a Terragen terrain"},
	".vrt":  {foreign, "a GDAL virtual raster"},
	".webp": {foreign, "a WebP image"},
}

// beyondGDAL holds what to do about downloads that gdal_translate cannot help with.
var beyondGDAL = map[string]string{
	".7z": unpackRemedy, ".rar": unpackRemedy, ".tar": unpackRemedy, ".tgz": unpackRemedy,
	".las": cloudRemedy, ".laz": cloudRemedy,
}

const (
	unpackRemedy = "this kind of archive is not supported; unpack it, and name the folder"
	cloudRemedy  = "a point cloud is not supported; download the terrain model (DTM) that was made from it"
)

// headBytes is enough to know any format by.
const headBytes = 64

// IsFile reports whether name is meant for [Open]: a folder, a zip archive, or a
// file that is named or starts as an elevation file does. For some of these, Open
// only says how to convert them.
func IsFile(name string) bool {
	ext := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	if ext == ".zip" || beyondGDAL[ext] != "" || formats[ext].standing != notElevation {
		return true
	}
	if stat, err := os.Stat(name); err == nil && stat.IsDir() {
		return true
	}
	f, err := onDisk(name)
	if err != nil {
		return false
	}
	head, err := f.head(headBytes)
	return err == nil && (isTIFF(head) || isASCIIGrid(head))
}

// standing looks into the files that Esri's tools leave with other endings.
func (f *file) standing() standing {
	if ext := f.ext(); ext == ".txt" || ext == ".grd" || ext == ".agr" {
		if head, err := f.head(headBytes); err == nil && isASCIIGrid(head) {
			return certain
		}
	}
	if f.ext() == ".dem" && f.sidecar(f.stem(), ".hdr") != nil {
		return certain
	}
	return formats[f.ext()].standing
}

// parse reads a file's header. Its first bytes count for more than its name.
func (op *opener) parse(f *file) (*raster, error) {
	head, err := f.head(headBytes)
	if err != nil {
		return nil, err
	}
	start := bytes.ToLower(bytes.TrimSpace(head))
	switch {
	case len(head) == 0:
		return nil, damaged("file", "it is empty")
	case isTIFF(head):
		return op.parseTIFF(f)
	case isPNG(head):
		return op.parsePNG(f, head)
	case isASCIIGrid(head):
		return op.parseASCIIGrid(f)
	case bytes.HasPrefix(start, []byte("<!doctype")) || bytes.HasPrefix(start, []byte("<html")) || bytes.HasPrefix(start, []byte("<?xml")) && f.ext() != ".vrt":
		return nil, errors.New("it is a web page and not an elevation file; log in to the site if it asks for that, and download it again")
	case bytes.HasPrefix(start, []byte("version https://git-lfs")):
		return nil, errors.New("it is a Git LFS pointer and not an elevation file; fetch the file with: git lfs pull")
	case f.ext() == ".xyz":
		return op.parseXYZ(f)
	case f.ext() == ".hgt":
		return op.parseSRTM(f)
	}
	if header := f.sidecar(f.stem(), ".hdr", f.ext()+".hdr"); header != nil {
		return op.parseDescribed(f, header)
	}
	switch ext := f.ext(); {
	case ext == ".r16" || ext == ".r32" || ext == ".raw":
		return op.parseRaw(f)
	case ext == ".bil" || ext == ".flt":
		return nil, errors.New("its header is missing; put " + f.stem() + ".hdr beside it")
	case beyondGDAL[ext] != "":
		return nil, errors.New(beyondGDAL[ext])
	case formats[ext].standing == foreign:
		return nil, unsupported(formats[ext].name, translate)
	}
	return nil, unsupported("a file that is not a TIFF file, a PNG image or an Esri ASCII grid", translate)
}
