package dem

import (
	"fmt"
	"math"
	"slices"
)

// rawSampleBytes is how much of a raw file is looked at to tell its type.
const rawSampleBytes = 1 << 20

// parseRaw reads the headerless heightmap of a game engine or a terrain editor.
// Of the types that fit its size, it takes the one that gives the smoothest ground.
func (op *opener) parseRaw(f *file) (*raster, error) {
	u16, f32 := number{bytes: 2}, number{bytes: 4, float: true}
	types := []number{u16, {bytes: 2, bigEndian: true}}
	switch f.ext() {
	case ".r32":
		types = []number{f32}
	case ".raw":
		types = append(types, f32, number{bytes: 1})
	}
	square := slices.DeleteFunc(slices.Clone(types), func(t number) bool { return squareSide(f.size, t.bytes) != op.Columns })
	if op.Columns > 0 && len(square) > 0 {
		types = square
	}
	head, err := f.head(rawSampleBytes)
	if err != nil {
		return nil, err
	}
	var best number
	var width int
	least := math.Inf(1)
	for _, t := range types {
		columns := squareSide(f.size, t.bytes)
		if op.Columns > 0 {
			if columns = op.Columns; f.size%(int64(columns)*int64(t.bytes)) != 0 {
				continue
			}
		}
		// The usual type comes first, and another must be clearly better.
		if rough := t.roughness(head); columns > 0 && (width == 0 || rough < least/2) {
			best, width, least = t, columns, rough
		}
	}
	switch {
	case width == 0 && op.Columns > 0:
		return nil, fmt.Errorf("its %d bytes are not whole rows of %d samples; check terrain.columns", f.size, op.Columns)
	case width == 0:
		return nil, fmt.Errorf("its %d bytes are not a square of samples; if it is whole, set terrain.columns to its width in a scene file", f.size)
	}
	r, err := binaryRaster(f, width, int(f.size/int64(width*best.bytes)), best, 0)
	if err != nil {
		return nil, err
	}
	if r.codes = best.codes(); !best.float {
		r.content = codes
	}
	if op.Columns == 0 {
		op.guess.Columns = width
	}
	if op.Columns == 0 || best != types[0] || types[0].bytes != types[len(types)-1].bytes {
		op.warn(f.name, "it has no header, so it is taken for %d × %d %v, with north at the top; set terrain.columns in a scene file for another width", r.size.X, r.size.Y, best)
	}
	return r, nil
}

func (t number) String() string {
	kind, order := "integers", "little-endian "
	if t.float {
		kind = "floats"
	}
	if t.bigEndian {
		order = "big-endian "
	}
	if t.bytes == 1 {
		order = ""
	}
	return fmt.Sprintf("%s%d-bit %s", order, 8*t.bytes, kind)
}

// roughness is the mean step between samples of type t, as a share of all its codes
// or of the floats' range. The wrong type reads noise, which has about a third.
func (t number) roughness(stored []byte) float64 {
	lo, hi, steps := math.Inf(1), math.Inf(-1), 0.0
	var count int
	var last float64
	for ; len(stored) >= t.bytes; stored = stored[t.bytes:] {
		v := t.decode(stored)
		if size := math.Abs(v); t.float && (size > 1e6 && size < 1e38 || size > 0 && size < 1e-20) {
			return math.Inf(1) // other bytes, read as floats
		} else if !(size < 1e38) {
			continue
		}
		if count++; count > 1 {
			steps += math.Abs(v - last)
		}
		lo, hi, last = min(lo, v), max(hi, v), v
	}
	if !t.float {
		lo, hi = t.codes()[0], t.codes()[1]
	}
	if !(hi > lo) || count == 0 {
		return 0
	}
	return steps / float64(count) / (hi - lo)
}
