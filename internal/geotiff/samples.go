package geotiff

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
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

// packed reports whether samples share bytes.
func (s sampleType) packed() bool { return s.bits%8 != 0 }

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
	// Writers disagree on the order of the bytes of a 24-bit sample.
	narrow := s.format == unsigned && s.bits > 0 && s.bits < 32 && s.bits != 24
	if integer && (wide || s.bits == 8) || s.format == floating && wide || narrow {
		return nil
	}
	return &UnsupportedError{fmt.Sprintf("the %v sample type", s), translate + " -ot Float32"}
}

// unpack turns one row of a block into the bits of its first len(words) samples.
// It overwrites row. Bits above the width of a sample are left undefined.
func (b band) unpack(words []uint64, row []byte) {
	size := b.sample.bytes()
	switch {
	case b.sample.packed():
		b.splitBits(words, row)
		return
	case b.predictor == bytePlanes:
		joinPlanes(words, b.pick(row, 1), size)
		for i := 0; b.swapped && i < len(words); i++ {
			words[i] = bits.ReverseBytes64(words[i]) >> (64 - b.sample.bits)
		}
		return
	}
	row = b.pick(row, size)
	if b.bigEndian {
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
	if b.predictor == horizontal {
		accumulate(words)
	}
}

// pick moves the band's share of a row to its start. The bands take turns, size
// bytes at a time.
func (b band) pick(row []byte, size int) []byte {
	if b.interleaved == 1 {
		return row
	}
	picked := row[:len(row)/b.interleaved]
	for i := 0; i < len(picked); i += size {
		copy(picked[i:i+size], row[i*b.interleaved+b.index*size:])
	}
	return picked
}

// splitBits unpacks samples that follow each other bit by bit, high bit first.
func (b band) splitBits(words []uint64, row []byte) {
	width := int(b.sample.bits)
	for i := range words {
		start := (i*b.interleaved + b.index%b.interleaved) * width
		end := (start + width + 7) / 8
		var word uint64
		for _, part := range row[start/8 : end] {
			word = word<<8 | uint64(part)
		}
		words[i] = word >> (8*end - start - width)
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
func (s sampleType) convert(out []float32, words []uint64, m Meaning) {
	spare := (64 - s.bits) & 63
	words = words[:len(out)]
	switch {
	case s.format == unsigned:
		for i, w := range words {
			out[i] = m.of(float64(w << spare >> spare))
		}
	case s.format == signed:
		for i, w := range words {
			out[i] = m.of(float64(int64(w<<spare) >> spare))
		}
	case s.bits == 16:
		for i, w := range words {
			out[i] = m.of(float64(float16.Frombits(uint16(w)).Float32()))
		}
	case s.bits == 32:
		for i, w := range words {
			out[i] = m.of(float64(math.Float32frombits(uint32(w))))
		}
	default:
		for i, w := range words {
			out[i] = m.of(math.Float64frombits(w))
		}
	}
}

// rounded returns v as a floating-point sample would hold it. Integers are left alone.
func (s sampleType) rounded(v float64) float64 {
	switch s {
	case sampleType{floating, 16}:
		return float64(float16.Fromfloat32(float32(v)).Float32())
	case sampleType{floating, 32}:
		return float64(float32(v))
	}
	return v
}
