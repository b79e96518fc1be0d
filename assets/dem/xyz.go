package dem

import (
	"bufio"
	"bytes"
	"errors"
	"image"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/firn/firn/internal/calc"
)

const xyzGrid = "XYZ grid"

var errScattered = errors.New("its points do not fill a regular grid; make a GeoTIFF of them with gdal_grid")

// eachPoint reads lines of east, north and height. The first may name the columns.
func eachPoint(text io.Reader, visit func(x, y, z float64) error) error {
	lines := bufio.NewScanner(text)
	for line := 1; lines.Scan(); line++ {
		rest := bytes.Trim(lines.Bytes(), " \t\r\x1a"+byteOrderMark)
		if len(rest) == 0 {
			continue
		}
		point, ok := parsePoint(rest)
		if !ok && line == 1 {
			continue
		}
		if !ok || !calc.Finite(point[0]+point[1]) {
			return damaged(xyzGrid, "line %d is not three numbers", line)
		}
		if err := visit(point[0], point[1], point[2]); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return damaged(xyzGrid, "it holds something other than lines of numbers")
	}
	return lines.Err()
}

// parsePoint takes commas for decimal marks unless they are needed to part the numbers.
func parsePoint(line []byte) (point [3]float64, ok bool) {
	words := bytes.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' || r == ';' })
	if len(words) < len(point) {
		words = bytes.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == ',' })
	}
	if len(words) < len(point) {
		return point, false
	}
	for n := range point {
		word := bytes.TrimSuffix(words[n], []byte(","))
		if len(word) == 0 {
			return point, false
		}
		if point[n], ok = parseDecimal(word); !ok {
			var err error
			if point[n], err = parseNumber(string(word)); err != nil {
				return point, false
			}
		}
	}
	return point, true
}

// A lattice is evenly spaced coordinates.
type lattice struct {
	first, step float64
	count       int
}

// latticeOf finds the one that holds some coordinates, which may have been rounded.
func latticeOf(seen map[float64]struct{}) (l lattice, ok bool) {
	values := slices.Sorted(maps.Keys(seen))
	if len(values) < 2 {
		return l, false
	}
	least, steps := math.Inf(1), 0.0
	for n := range values[1:] {
		least = min(least, values[n+1]-values[n])
	}
	for n := range values[1:] {
		steps += math.Round((values[n+1] - values[n]) / least)
	}
	if !(steps < maxSide) {
		return l, false
	}
	l = lattice{values[0], (values[len(values)-1] - values[0]) / steps, int(steps) + 1}
	const slack = 0.05 // of a step
	return l, !slices.ContainsFunc(values, func(v float64) bool { return !(math.Abs(math.Remainder((v-l.first)/l.step, 1)) < slack) })
}

func (l lattice) index(v float64) int { return int(math.Round((v - l.first) / l.step)) }

// parseXYZ reads the whole file, since only its points tell its grid. They may come in
// any order, and those that are missing are voids.
func (op *opener) parseXYZ(f *file) (*raster, error) {
	easts, norths, points := make(map[float64]struct{}), make(map[float64]struct{}), 0
	if err := f.read(func(text io.Reader) error {
		return eachPoint(text, func(x, y, _ float64) error {
			easts[x], norths[y] = struct{}{}, struct{}{}
			if points++; len(easts)+len(norths) > maxSide {
				return errScattered
			}
			return nil
		})
	}); err != nil {
		return nil, err
	}
	// Cells for each point. Scattered points with rounded coordinates lie on a grid too, but a far emptier one.
	const sparsest = 10
	columns, evenInX := latticeOf(easts)
	rows, evenInY := latticeOf(norths)
	if !evenInX || !evenInY || columns.count*rows.count > sparsest*points {
		return nil, errScattered
	}
	r := newRaster(f, columns.count, rows.count)
	r.read = func(_ image.Rectangle, into []float32) error {
		for n := range into {
			into[n] = void
		}
		return f.read(func(text io.Reader) error {
			return eachPoint(text, func(x, y, z float64) error {
				at := image.Pt(columns.index(x), rows.count-1-rows.index(y))
				if !at.In(r.bounds()) {
					return damaged(xyzGrid, "it has changed since it was opened")
				}
				into[at.Y*columns.count+at.X] = r.value(z)
				return nil
			})
		})
	}
	if err := checkSize(r.size.X, r.size.Y, true); err != nil {
		return nil, err
	}
	return r, r.setGrid(columns.first-columns.step/2, rows.first+(float64(rows.count)-0.5)*rows.step, columns.step, -rows.step)
}
