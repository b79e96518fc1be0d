package dem

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/firn/firn/internal/calc"
)

// parseDescribed reads a raw file by the Esri or ENVI header beside it.
func (op *opener) parseDescribed(f, header *file) (*raster, error) {
	text, err := header.text()
	if err != nil {
		return nil, err
	}
	parse := parseEsriHeader
	if strings.HasPrefix(text, "ENVI") {
		parse = op.parseENVIHeader
	}
	r, err := parse(f, text)
	if err != nil {
		return nil, err
	}
	r.files = append(r.files, header.onDisk)
	if formats[f.ext()].standing == picture && r.codes[0] == 0 && r.whole {
		r.content = codes
	}
	return r, nil
}

// entries splits a header by a pattern of a key and its value.
func entries(pattern *regexp.Regexp, text string) (words map[string]string, numbers gridHeader) {
	words, numbers = make(map[string]string), make(gridHeader)
	for _, entry := range pattern.FindAllStringSubmatch(text, 1000) {
		key, value := strings.ToLower(entry[1]), strings.Trim(entry[2], "{} \t\r\n")
		words[key] = value
		if v, err := parseNumber(value); err == nil {
			numbers[key] = v
		}
	}
	return words, numbers
}

func describedRaster(f *file, width, height, bands int, t number, skip int) (*raster, error) {
	if bands > 1 {
		return nil, unsupported(fmt.Sprintf("a raw file of %d bands", bands), translate+" -b 1")
	}
	if sized := t.bytes == 4 || t.bytes == 8 || !t.float && (t.bytes == 1 || t.bytes == 2); !sized {
		return nil, unsupported("the type of sample that its header gives", translate+" -ot Float32")
	}
	r, err := binaryRaster(f, width, height, t, int64(skip))
	if err == nil {
		r.codes = t.codes()
	}
	return r, err
}

var esriEntry = regexp.MustCompile(`(?m)^[ \t]*(\w+)[ \t]+(\S+)`)

// parseEsriHeader reads that of a .bil or a .flt file.
func parseEsriHeader(f *file, text string) (*raster, error) {
	words, h := entries(esriEntry, text)
	if v, ok := h["nodata"]; ok {
		h["nodata_value"] = v
	}
	kind := strings.ToUpper(words["pixeltype"])
	t := number{float: kind == "FLOAT" || kind == "" && f.ext() == ".flt", bigEndian: strings.HasPrefix(strings.ToUpper(words["byteorder"]), "M")}
	if t.bytes = cmp.Or(h.count("nbits"), 8) / 8; t.float && h.count("nbits") == 0 {
		t.bytes = 4
	}
	// Older headers leave the sign unsaid, and no height needs the top bit.
	t.signed = kind == "SIGNEDINT" || kind == "" && t.bytes > 1
	r, err := describedRaster(f, h.count("ncols"), h.count("nrows"), h.count("nbands"), t, h.count("skipbytes"))
	if err != nil {
		return nil, err
	}
	if stride := h.count("totalrowbytes"); stride != 0 && stride != r.size.X*t.bytes {
		return nil, unsupported("a raw file with padded rows", translate)
	}
	if _, ok := h["xdim"]; ok {
		h["dx"], h["dy"] = h["xdim"], h["ydim"]
		h["xllcenter"], h["yllcenter"] = h["ulxmap"], h["ulymap"]-h["ydim"]*float64(r.size.Y-1)
	}
	if h["dx"] == 0 && h["cellsize"] == 0 {
		r.NoData, r.HasNoData = h["nodata_value"]
		return r, nil
	}
	return r, h.describe(r)
}

var enviEntry = regexp.MustCompile(`(?m)^[ \t]*(\w[\w ]*?)[ \t]*=[ \t]*(\{[^}]*\}|.*)`)

// enviTypes are by the header's "data type".
var enviTypes = map[int]number{
	1: {bytes: 1}, 2: {bytes: 2, signed: true}, 3: {bytes: 4, signed: true}, 4: {bytes: 4, float: true}, 5: {bytes: 8, float: true},
	12: {bytes: 2}, 13: {bytes: 4}, 14: {bytes: 8, signed: true}, 15: {bytes: 8},
}

func (op *opener) parseENVIHeader(f *file, text string) (*raster, error) {
	words, h := entries(enviEntry, text)
	t := enviTypes[h.count("data type")]
	t.bigEndian = h["byte order"] == 1
	r, err := describedRaster(f, h.count("samples"), h.count("lines"), h.count("bands"), t, h.count("header offset"))
	if err != nil {
		return nil, err
	}
	if v, ok := h["data ignore value"]; ok {
		r.HasNoData, r.NoData = true, v
	}
	if r.Scale, r.Offset = cmp.Or(h["data gain values"], 1), h["data offset values"]; !calc.Finite(r.Scale + r.Offset) {
		return nil, damaged("header", "it gives a gain of %g and an offset of %g", r.Scale, r.Offset)
	}
	op.readSystem(r, words["coordinate system string"])
	info := words["map info"]
	if info == "" {
		return r, nil
	}
	if _, angle, rotated := strings.Cut(info, "rotation="); rotated {
		angle, _, _ = strings.Cut(angle, ",")
		if degrees, _ := parseNumber(angle); degrees != 0 {
			return nil, unsupported("a rotated grid", warp)
		}
	}
	// After the projection's name: a column and a row counted from 1, where they lie, and the cell.
	m, err := parseTransform(strings.Split(info, ",")[1:])
	if err != nil {
		return nil, err
	}
	return r, r.setGrid(m[2]-(m[0]-1)*m[4], m[3]+(m[1]-1)*m[5], m[4], -m[5])
}
