package dem

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"image"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/firn/firn/assets/crs"
)

const asciiGrid = "Esri ASCII grid"

var gridKeys = []string{"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "xllcentre", "yllcentre", "cellsize", "dx", "dy", "nodata_value"}

func isASCIIGrid(head []byte) bool {
	words := bytes.Fields(bytes.TrimPrefix(head, []byte(byteOrderMark)))
	return len(words) > 1 && slices.Contains(gridKeys, strings.ToLower(string(words[0])))
}

// newWords splits text at spaces and control characters, which covers every line
// ending and the end-of-file mark of DOS.
func newWords(r io.Reader) *bufio.Scanner {
	words := bufio.NewScanner(r)
	words.Buffer(make([]byte, 32<<10), 32<<10)
	words.Split(func(text []byte, atEOF bool) (int, []byte, error) {
		start := 0
		for start < len(text) && text[start] <= ' ' {
			start++
		}
		for end := start; end < len(text); end++ {
			if text[end] <= ' ' {
				return end, text[start:end], nil
			}
		}
		if atEOF && start < len(text) {
			return len(text), text[start:], nil
		}
		return start, nil, nil
	})
	return words
}

// A gridHeader holds the numbers of an Esri header, by their keys in lower case.
type gridHeader map[string]float64

// readGridHeader leaves words at the first sample.
func readGridHeader(words *bufio.Scanner) (gridHeader, error) {
	h := make(gridHeader)
	for words.Scan() {
		key := strings.ToLower(strings.TrimPrefix(words.Text(), byteOrderMark))
		if _, err := parseNumber(key); err == nil {
			return h, nil
		}
		if !slices.Contains(gridKeys, key) {
			return nil, damaged(asciiGrid, "its header has the unknown key %.40q", key)
		}
		if !words.Scan() {
			break
		}
		var err error
		if h[strings.Replace(key, "centre", "center", 1)], err = parseNumber(words.Text()); err != nil {
			return nil, damaged(asciiGrid, "%s: %v", key, err)
		}
	}
	return nil, cmp.Or(wordsError(words), damaged(asciiGrid, "it ends before its first sample"))
}

func wordsError(words *bufio.Scanner) error {
	if errors.Is(words.Err(), bufio.ErrTooLong) {
		return damaged(asciiGrid, "it holds something other than numbers")
	}
	return words.Err()
}

// count reads a number of rows or columns. Anything else gives 0.
func (h gridHeader) count(key string) int {
	if v := h[key]; v == math.Trunc(v) && v > 0 {
		return int(min(v, math.MaxInt32))
	}
	return 0
}

// describe gives r the header's grid and no-data value.
func (h gridHeader) describe(r *raster) error {
	if v, ok := h["nodata_value"]; ok {
		r.HasNoData, r.NoData = true, v
	}
	dx, dy := cmp.Or(h["dx"], h["cellsize"]), cmp.Or(h["dy"], h["cellsize"])
	if dx < 0 || dy < 0 {
		return damaged("grid", "its cells are %g by %g", dx, dy)
	}
	corner := func(axis string, step float64) float64 {
		if centre, ok := h[axis+"llcenter"]; ok {
			return centre - step/2
		}
		return h[axis+"llcorner"]
	}
	return r.setGrid(corner("x", dx), corner("y", dy)+dy*float64(r.size.Y), dx, -dy)
}

func (op *opener) parseASCIIGrid(f *file) (*raster, error) {
	var h gridHeader
	if err := f.read(func(text io.Reader) (err error) {
		h, err = readGridHeader(newWords(text))
		return err
	}); err != nil {
		return nil, err
	}
	r := newRaster(f, h.count("ncols"), h.count("nrows"))
	if err := checkSize(r.size.X, r.size.Y, true); err != nil {
		return nil, err
	}
	if int64(r.size.X)*int64(r.size.Y) > f.size/2 {
		return nil, damaged(asciiGrid, "it is cut short at %d bytes, too few for %d × %d samples", f.size, r.size.X, r.size.Y)
	}
	r.read = func(_ image.Rectangle, into []float32) error {
		return f.read(func(text io.Reader) error { return r.readGrid(newWords(text), into) })
	}
	// France's national survey names the system in each tile's name, and ships no .prj.
	if strings.Contains(f.stem(), "_LAMB93_") && f.sidecar(f.stem(), ".prj") == nil {
		r.place.System = crs.EPSG(2154)
		op.warn(f.name, "by its name it is taken to be in Lambert-93; set terrain.crs in a scene file to change that")
	}
	return r, h.describe(r)
}

func (r *raster) readGrid(words *bufio.Scanner, into []float32) error {
	if _, err := readGridHeader(words); err != nil {
		return err
	}
	for n := range into {
		if n > 0 && !words.Scan() {
			return cmp.Or(wordsError(words), damaged(asciiGrid, "it is cut short in row %d of %d", n/r.size.X+1, r.size.Y))
		}
		number, ok := parseDecimal(words.Bytes())
		if !ok {
			var err error
			if number, err = parseNumber(words.Text()); err != nil {
				return damaged(asciiGrid, "row %d, column %d: %v", n/r.size.X+1, n%r.size.X+1, err)
			}
		}
		into[n] = r.value(number)
	}
	if words.Scan() {
		return damaged(asciiGrid, "it has more than the %d × %d samples that its header gives", r.size.X, r.size.Y)
	}
	return wordsError(words)
}

// parseDecimal is the quick way for a plain number of up to 15 digits. Both sides
// of its division are exact, so the result is correctly rounded.
func parseDecimal(word []byte) (float64, bool) {
	sign := 1.0
	if word[0] == '-' {
		sign, word = -1, word[1:]
	}
	var digits int64
	point := -1
	for i, c := range word {
		switch {
		case c-'0' <= 9:
			digits = digits*10 + int64(c-'0')
		case (c == '.' || c == ',') && point < 0:
			point = i
		default:
			return 0, false
		}
	}
	if point < 0 {
		return sign * float64(digits), len(word) > 0 && len(word) <= 15
	}
	return sign * float64(digits) / math.Pow10(len(word)-1-point), len(word) > 1 && len(word) <= 16
}
