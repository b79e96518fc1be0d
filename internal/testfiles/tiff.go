package testfiles

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/x448/float16"
)

// A TIFF describes a raster of one band for a test to read. Left at zero, the
// options give little-endian float32 in one uncompressed strip.
type TIFF struct {
	Width, Height int
	Value         func(column, row int) float64

	Format, Bits           int // as in the tags: 1 unsigned, 2 signed, 3 floating point
	Compression, Predictor int // as in the tags
	BigEndian, BigTIFF     bool
	TileWidth              int // 0 for strips
	BlockHeight            int
	Omit                   []int // blocks to leave out, as in a sparse file

	// Tags to add, or to put in place of those that describe the above.
	Shorts  map[uint16][]uint16
	Doubles map[uint16][]float64
	Texts   map[uint16]string
}

// Write puts the file in a temporary folder and returns its path.
func (f TIFF) Write(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "terrain.tif")
	if err := os.WriteFile(path, f.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type tiffTag struct {
	kind, size int // TIFF's code for the type, and its bytes
	values     []uint64
}

func tagOf[T int | uint16 | byte](kind, size int, values ...T) tiffTag {
	tag := tiffTag{kind: kind, size: size}
	for _, v := range values {
		tag.values = append(tag.values, uint64(v))
	}
	return tag
}

// Bytes returns the file: its header, its blocks, long values, and the directory.
func (f TIFF) Bytes() []byte {
	f.Format, f.Bits, f.BlockHeight = cmp.Or(f.Format, 3), cmp.Or(f.Bits, 32), cmp.Or(f.BlockHeight, f.Height)
	out, word := f.put([]byte("II"), 42, 2), 4
	if f.BigTIFF {
		out, word = f.put(f.put([]byte("II"), 43, 2), 8, 2), 8
	}
	if f.BigEndian {
		copy(out, "MM")
	}
	out = append(out, make([]byte, 2*word-len(out))...)

	var offsets, counts []int
	for top := 0; top < f.Height; top += f.BlockHeight {
		for left := 0; left < f.Width; left += cmp.Or(f.TileWidth, f.Width) {
			offset, block := len(out), f.compress(f.block(left, top))
			if slices.Contains(f.Omit, len(offsets)) {
				offset, block = 0, nil
			}
			offsets, counts, out = append(offsets, offset), append(counts, len(block)), append(out, block...)
		}
	}

	tags := f.tags(offsets, counts)
	directory := f.put(nil, uint64(len(tags)), 2+6*(word/8))
	for _, id := range slices.Sorted(maps.Keys(tags)) {
		tag := tags[id]
		var field []byte
		for _, v := range tag.values {
			field = f.put(field, v, tag.size)
		}
		if len(field) > word {
			out, field = append(out, field...), f.put(nil, uint64(len(out)), word)
		}
		directory = f.put(f.put(f.put(directory, uint64(id), 2), uint64(tag.kind), 2), uint64(len(tag.values)), word)
		directory = append(append(directory, field...), make([]byte, word-len(field))...)
	}
	copy(out[word:], f.put(nil, uint64(len(out)), word))
	return f.put(append(out, directory...), 0, word)
}

func (f TIFF) tags(offsets, counts []int) map[uint16]tiffTag {
	short := func(v int) tiffTag { return tagOf(3, 2, v) }
	long := func(v ...int) tiffTag {
		if f.BigTIFF {
			return tagOf(16, 8, v...)
		}
		return tagOf(4, 4, v...)
	}
	tags := map[uint16]tiffTag{
		256: long(f.Width), 257: long(f.Height), 258: short(f.Bits), 259: short(cmp.Or(f.Compression, 1)),
		262: short(1), 277: short(1), 317: short(cmp.Or(f.Predictor, 1)), 339: short(f.Format),
	}
	if f.TileWidth > 0 {
		tags[322], tags[323], tags[324], tags[325] = long(f.TileWidth), long(f.BlockHeight), long(offsets...), long(counts...)
	} else {
		tags[278], tags[273], tags[279] = long(f.BlockHeight), long(offsets...), long(counts...)
	}
	for id, values := range f.Shorts {
		tags[id] = tagOf(3, 2, values...)
	}
	for id, text := range f.Texts {
		tags[id] = tagOf(2, 1, []byte(text+"\x00")...)
	}
	for id, values := range f.Doubles {
		tag := tiffTag{kind: 12, size: 8}
		for _, v := range values {
			tag.values = append(tag.values, math.Float64bits(v))
		}
		tags[id] = tag
	}
	return tags
}

// put appends the low size bytes of v in the file's byte order.
func (f TIFF) put(b []byte, v uint64, size int) []byte {
	b = binary.LittleEndian.AppendUint64(b, v)[:len(b)+size]
	if f.BigEndian {
		slices.Reverse(b[len(b)-size:])
	}
	return b
}

func (f TIFF) sample(column, row int) uint64 {
	if column >= f.Width || row >= f.Height {
		return 0
	}
	switch v := f.Value(column, row); {
	case f.Format != 3:
		return uint64(int64(v))
	case f.Bits == 16:
		return uint64(float16.Fromfloat32(float32(v)))
	case f.Bits == 32:
		return uint64(math.Float32bits(float32(v)))
	default:
		return math.Float64bits(v)
	}
}

func (f TIFF) block(left, top int) (out []byte) {
	width, bottom, size := f.TileWidth, top+f.BlockHeight, f.Bits/8
	if width == 0 {
		width, bottom = f.Width, min(bottom, f.Height)
	}
	for row := top; row < bottom; row++ {
		if f.Predictor == 3 {
			var last byte
			for n := range width * size {
				b := byte(f.sample(left+n%width, row) >> (8 * (size - 1 - n/width)))
				out, last = append(out, b-last), b
			}
			continue
		}
		var last uint64
		for column := range width {
			v := f.sample(left+column, row)
			out = f.put(out, v-last, size)
			if f.Predictor == 2 {
				last = v
			}
		}
	}
	return out
}

// compress writes to memory, which cannot fail.
func (f TIFF) compress(raw []byte) []byte {
	switch f.Compression {
	case 5:
		return lzw(raw)
	case 8, 32946:
		var out bytes.Buffer
		w, _ := zlib.NewWriterLevel(&out, zlib.HuffmanOnly)
		_, _ = w.Write(raw)
		_ = w.Close()
		return out.Bytes()
	case 32773:
		return packBits(raw)
	case 50000:
		return zstd.EncodeTo(nil, raw)
	}
	return raw
}

func packBits(raw []byte) (out []byte) {
	for len(raw) > 0 {
		n := 1
		for n < min(len(raw), 128) && raw[n] == raw[0] {
			n++
		}
		if n > 1 {
			out = append(out, byte(1-n), raw[0])
		} else {
			n = min(len(raw), 5)
			out = append(append(out, byte(n-1)), raw[:n]...)
		}
		raw = raw[n:]
	}
	return out
}

// lzw writes every byte as a literal, and clears the table before codes would
// grow past 9 bits.
func lzw(raw []byte) (out []byte) {
	const clearTable, end = 256, 257
	var pending, bits uint
	emit := func(code uint) {
		for pending, bits = pending<<9|code, bits+9; bits >= 8; bits -= 8 {
			out = append(out, byte(pending>>(bits-8)))
		}
	}
	for n, b := range raw {
		if n%200 == 0 {
			emit(clearTable)
		}
		emit(uint(b))
	}
	emit(end)
	return append(out, byte(pending<<(8-bits)))
}
