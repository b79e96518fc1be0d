package geotiff

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

type tag uint16

const (
	tagSubfileType     tag = 254
	tagWidth           tag = 256
	tagHeight          tag = 257
	tagBitsPerSample   tag = 258
	tagCompression     tag = 259
	tagPhotometric     tag = 262
	tagFillOrder       tag = 266
	tagStripOffsets    tag = 273
	tagSamplesPerPixel tag = 277
	tagRowsPerStrip    tag = 278
	tagStripByteCounts tag = 279
	tagPlanar          tag = 284
	tagPredictor       tag = 317
	tagTileWidth       tag = 322
	tagTileHeight      tag = 323
	tagTileOffsets     tag = 324
	tagTileByteCounts  tag = 325
	tagExtraSamples    tag = 338
	tagSampleFormat    tag = 339
	tagPixelScale      tag = 33550
	tagTiepoints       tag = 33922
	tagTransformation  tag = 34264
	tagGeoKeys         tag = 34735
	tagGeoDoubles      tag = 34736
	tagGeoText         tag = 34737
	tagGDALMetadata    tag = 42112
	tagGDALNoData      tag = 42113
)

// The types of a tag's values.
const (
	typeByte   = 1
	typeASCII  = 2
	typeShort  = 3
	typeLong   = 4
	typeOpaque = 7
	typeSShort = 8
	typeSLong  = 9
	typeDouble = 12
	typeLong8  = 16
	typeSLong8 = 17
)

var integerBytes = map[uint64]int{typeByte: 1, typeShort: 2, typeSShort: 2, typeLong: 4, typeSLong: 4, typeLong8: 8, typeSLong8: 8}

// file is the container: what is needed to follow an offset.
type file struct {
	r         io.ReaderAt
	size      uint64
	bigEndian bool
	word      int // bytes in an offset: 4, or 8 in BigTIFF
}

// readHeader also returns the offset of the first directory.
func readHeader(r io.ReaderAt, size int64) (*file, uint64, error) {
	f := &file{r: r, size: uint64(max(size, 0))}
	if f.size < 8 {
		return nil, 0, ErrNotTIFF
	}
	magic, err := f.read(0, 4)
	if err != nil {
		return nil, 0, err
	}
	switch string(magic) {
	case "II*\x00", "MM\x00*":
		f.word = 4
	case "II+\x00", "MM\x00+":
		f.word = 8
	default:
		return nil, 0, ErrNotTIFF
	}
	f.bigEndian = magic[0] == 'M'
	first, err := f.read(uint64(f.word), uint64(f.word))
	return f, f.number(first), err
}

func (f *file) holds(offset, n uint64) bool { return offset <= f.size && n <= f.size-offset }

func (f *file) read(offset, n uint64) ([]byte, error) {
	if !f.holds(offset, n) {
		return nil, damaged(fmt.Sprintf("it is cut short at %d bytes, before the end of its header", f.size))
	}
	b := make([]byte, n)
	if got, err := f.r.ReadAt(b, int64(offset)); got < len(b) {
		return nil, err
	}
	return b, nil
}

// number decodes an unsigned integer of up to 8 bytes.
func (f *file) number(b []byte) uint64 {
	var wide [8]byte
	if f.bigEndian {
		copy(wide[8-len(b):], b)
		return binary.BigEndian.Uint64(wide[:])
	}
	copy(wide[:], b)
	return binary.LittleEndian.Uint64(wide[:])
}

// A directory holds the tags of one image. A tag's values are read when they are
// asked for, so damage in a tag that nobody needs does no harm.
type directory struct {
	file    *file
	entries map[tag]entry
	next    uint64 // offset of the next directory, or 0
	err     error  // the first tag that could not be read
}

type entry struct {
	kind, count uint64
	field       []byte // the values if they fit, or else their offset
}

func (f *file) directory(offset uint64) (*directory, error) {
	countBytes, entryBytes := uint64(2), uint64(4+2*f.word)
	if f.word == 8 {
		countBytes = 8
	}
	b, err := f.read(offset, countBytes)
	if err != nil {
		return nil, err
	}
	count := f.number(b)
	if count > maxEntries {
		return nil, damaged(fmt.Sprintf("it claims %d tags, over the limit of %d", count, maxEntries))
	}
	if b, err = f.read(offset+countBytes, count*entryBytes+uint64(f.word)); err != nil {
		return nil, err
	}
	d := &directory{file: f, entries: make(map[tag]entry)}
	for range count {
		d.entries[tag(f.number(b[:2]))] = entry{f.number(b[2:4]), f.number(b[4 : 4+f.word]), b[4+f.word : entryBytes]}
		b = b[entryBytes:]
	}
	d.next = f.number(b)
	return d, nil
}

func (d *directory) has(t tag) bool { return d.entries[t].count > 0 }

// values returns the bytes of a tag's first values, at most limit of them. A
// width of 0 says that the tag has a type that the caller cannot use.
func (d *directory) values(t tag, width int, limit uint64) []byte {
	e := d.entries[t]
	if e.count == 0 || d.err != nil {
		return nil
	}
	if width == 0 {
		d.err = damaged(fmt.Sprintf("tag %d has the wrong type, %d", t, e.kind))
		return nil
	}
	n := min(e.count, limit) * uint64(width)
	if e.count <= uint64(len(e.field)/width) {
		return e.field[:n]
	}
	var b []byte
	b, d.err = d.file.read(d.file.number(e.field), n)
	return b
}

func (d *directory) integers(t tag, limit uint64) []uint64 {
	width := integerBytes[d.entries[t].kind]
	b := d.values(t, width, limit)
	list := make([]uint64, len(b)/max(width, 1))
	for i := range list {
		list[i] = d.file.number(b[i*width:][:width])
	}
	return list
}

func (d *directory) integer(t tag, otherwise uint64) uint64 {
	if list := d.integers(t, 1); len(list) > 0 {
		return list[0]
	}
	return otherwise
}

func (d *directory) doubles(t tag) []float64 {
	b := d.values(t, d.widthIf(t, 8, typeDouble), maxValues)
	list := make([]float64, len(b)/8)
	for i := range list {
		list[i] = math.Float64frombits(d.file.number(b[8*i:][:8]))
	}
	return list
}

func (d *directory) text(t tag) string {
	return strings.TrimRight(string(d.values(t, d.widthIf(t, 1, typeASCII, typeByte, typeOpaque), maxValues)), "\x00")
}

func (d *directory) widthIf(t tag, width int, kinds ...uint64) int {
	if !slices.Contains(kinds, d.entries[t].kind) {
		return 0
	}
	return width
}
