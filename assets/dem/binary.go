package dem

import (
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
)

// A number is a type of sample in a file of nothing else.
type number struct {
	bytes         int
	signed, float bool
	bigEndian     bool
}

func (t number) decode(b []byte) float64 {
	var wide [8]byte
	var bits uint64
	if t.bigEndian {
		copy(wide[8-t.bytes:], b[:t.bytes])
		bits = binary.BigEndian.Uint64(wide[:])
	} else {
		copy(wide[:], b[:t.bytes])
		bits = binary.LittleEndian.Uint64(wide[:])
	}
	switch spare := 64 - 8*t.bytes; {
	case t.float && t.bytes == 4:
		return float64(math.Float32frombits(uint32(bits)))
	case t.float:
		return math.Float64frombits(bits)
	case t.signed:
		return float64(int64(bits<<spare) >> spare)
	}
	return float64(bits)
}

// codes are the ends of an integer's range, and 0 and 1 for a float.
func (t number) codes() [2]float64 {
	switch count := math.Ldexp(1, 8*t.bytes); {
	case t.float:
		return [2]float64{0, 1}
	case t.signed:
		return [2]float64{-count / 2, count/2 - 1}
	default:
		return [2]float64{0, count - 1}
	}
}

// binaryRaster reads rows of samples that start skip bytes into f.
func binaryRaster(f *file, width, height int, t number, skip int64) (*raster, error) {
	if err := checkSize(width, height, f.packed()); err != nil {
		return nil, err
	}
	cutShort := damaged("raster", "it is cut short, with too few bytes for %d × %d samples", width, height)
	if skip > f.size || int64(width)*int64(height)*int64(t.bytes) > f.size-skip {
		return nil, cutShort
	}
	r := newRaster(f, width, height)
	r.whole = !t.float
	if !f.packed() {
		r.block = image.Pt(1, 1)
	}
	r.read = func(window image.Rectangle, into []float32) error {
		return f.readAt(func(from io.ReaderAt) error {
			stored := make([]byte, window.Dx()*t.bytes)
			for y := window.Min.Y; y < window.Max.Y; y++ {
				n, err := from.ReadAt(stored, skip+(int64(y)*int64(width)+int64(window.Min.X))*int64(t.bytes))
				if n < len(stored) && errors.Is(err, io.EOF) {
					return cutShort
				} else if n < len(stored) {
					return err
				}
				row := rowOf(into, window, window, y)
				for i := range row {
					row[i] = r.value(t.decode(stored[i*t.bytes:]))
				}
			}
			return nil
		})
	}
	return r, nil
}

// squareSide returns the side of the square of samples that has so many bytes, or 0.
func squareSide(bytes int64, sampleBytes int) int {
	side := int64(math.Round(math.Sqrt(float64(bytes) / float64(sampleBytes))))
	if side*side*int64(sampleBytes) != bytes {
		return 0
	}
	return int(side)
}
