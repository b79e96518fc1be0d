package geotiff

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/x448/float16"
)

// The values of the sample format tag.
const (
	unsigned = 1
	signed   = 2
	floating = 3
	untyped  = 4
)

// The values of the predictor tag.
const (
	noPredictor = 1
	horizontal  = 2
	bytePlanes  = 3 // Adobe's TIFF Technical Note 3
)

type sampleType struct{ format, bits uint64 }

func (s sampleType) bytes() int { return int(s.bits / 8) }

func (s sampleType) String() string {
	kind := "complex"
	switch s.format {
	case unsigned, signed:
		kind = "integer"
	case floating:
		kind = "floating-point"
	}
	return fmt.Sprintf("%d-bit %s", s.bits, kind)
}

func (s sampleType) check() error {
	integer := s.format == unsigned || s.format == signed
	wide := s.bits == 16 || s.bits == 32 || s.bits == 64
	if integer && (wide || s.bits == 8) || s.format == floating && wide {
		return nil
	}
	return &UnsupportedError{fmt.Sprintf("the %v sample type", s), translate + " -ot Float32"}
}

// unpack turns one row of a block into the bits of its first len(words) samples.
// It overwrites row. Bits above the width of a sample are left undefined.
func (im *Image) unpack(words []uint64, row []byte) {
	size := im.sample.bytes()
	if im.predictor == bytePlanes {
		joinPlanes(words, row, size)
		return
	}
	if im.bigEndian {
		for i := range words {
			slices.Reverse(row[i*size:][:size])
		}
	}
	switch size {
	case 1:
		for i := range words {
			words[i] = uint64(row[i])
		}
	case 2:
		for i := range words {
			words[i] = uint64(binary.LittleEndian.Uint16(row[2*i:]))
		}
	case 4:
		for i := range words {
			words[i] = uint64(binary.LittleEndian.Uint32(row[4*i:]))
		}
	default:
		for i := range words {
			words[i] = binary.LittleEndian.Uint64(row[8*i:])
		}
	}
	if im.predictor == horizontal {
		accumulate(words)
	}
}

// joinPlanes undoes the floating-point predictor: differences between adjacent
// bytes, with the most significant byte of every sample first whatever the
// file's byte order.
func joinPlanes(words []uint64, row []byte, size int) {
	accumulate(row)
	stride := len(row) / size
	for plane := 0; plane < size; plane += 2 {
		high, low := row[plane*stride:][:len(words)], row[(plane+1)*stride:][:len(words)]
		for i := range words {
			words[i] = words[i]<<16 | uint64(high[i])<<8 | uint64(low[i])
		}
	}
}

func accumulate[T byte | uint64](differences []T) {
	var sum T
	for i, d := range differences {
		sum += d
		differences[i] = sum
	}
}

// convert gives the values that the bits of samples stand for.
func (im *Image) convert(out []float32, words []uint64) {
	m, spare := im.meaning, (64-im.sample.bits)&63
	words = words[:len(out)]
	switch {
	case im.sample.format == unsigned:
		for i, w := range words {
			out[i] = m.of(float64(w << spare >> spare))
		}
	case im.sample.format == signed:
		for i, w := range words {
			out[i] = m.of(float64(int64(w<<spare) >> spare))
		}
	case im.sample.bits == 16:
		for i, w := range words {
			out[i] = m.of(float64(float16.Frombits(uint16(w)).Float32()))
		}
	case im.sample.bits == 32:
		for i, w := range words {
			out[i] = m.of(float64(math.Float32frombits(uint32(w))))
		}
	default:
		for i, w := range words {
			out[i] = m.of(math.Float64frombits(w))
		}
	}
}

// meaning relates the numbers in a file to the values that they stand for.
type meaning struct {
	noData        float64 // NaN if there is none
	scale, offset float64
}

func (m meaning) of(stored float64) float32 {
	if stored == m.noData {
		return float32(math.NaN())
	}
	return float32(stored*m.scale + m.offset)
}

// rounded returns v as a floating-point sample would hold it.
func (s sampleType) rounded(v float64) float64 {
	switch s.bits {
	case 16:
		return float64(float16.Fromfloat32(float32(v)).Float32())
	case 32:
		return float64(float32(v))
	}
	return v
}
