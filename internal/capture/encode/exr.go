package encode

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"github.com/klauspost/compress/zlib"
)

const (
	exrMagic      = "\x76\x2f\x31\x01\x02\x00\x00\x00" // version 2, one part, scan lines
	exrUint       = 0                                  // pixel type
	exrFloat      = 2                                  // pixel type
	exrZIP        = 3                                  // compression
	exrBlockLines = 16                                 // fixed by that compression
	exrBlockHead  = 8                                  // bytes: first line and size
)

// EXR encodes an array as an OpenEXR scan-line image of 32-bit floats with
// lossless ZIP compression. names holds one letter for each channel, as in "RGB".
func (e *Encoder) EXR(a Array, names string) []byte {
	return e.exr(a, names, exrFloat, func(i int) uint32 { return math.Float32bits(a.Data[i]) })
}

// exr encodes an image of an array's shape, whose value i has the bits that word gives.
func (e *Encoder) exr(a Array, names string, pixelType uint32, word func(i int) uint32) []byte {
	// The format stores channels in alphabetical order.
	order := make([]int, a.Channels)
	for c := range order {
		order[c] = c
	}
	slices.SortFunc(order, func(i, j int) int { return int(names[i]) - int(names[j]) })

	e.exrHeader(a, names, pixelType, order)
	table := len(e.file)
	blocks := exrBlocks(a.Height)
	e.file = append(e.file, make([]byte, 8*blocks)...)
	for block := range blocks {
		binary.LittleEndian.PutUint64(e.file[table+8*block:], uint64(len(e.file)))
		top := block * exrBlockLines
		data := e.exrBlock(a, word, order, top, min(top+exrBlockLines, a.Height))
		e.file = append(appendWords(e.file, uint32(top), uint32(len(data))), data...)
	}
	return e.file
}

func exrBlocks(height int) int { return (height + exrBlockLines - 1) / exrBlockLines }

func (e *Encoder) exrHeader(a Array, names string, pixelType uint32, order []int) {
	var channels []byte
	for _, c := range order {
		// Name, type, the linear flag with padding, and sampling in x and y.
		channels = appendWords(append(channels, names[c], 0), pixelType, 0, 1, 1)
	}
	window := appendWords(nil, 0, 0, uint32(a.Width-1), uint32(a.Height-1))
	one := appendWords(nil, math.Float32bits(1))

	e.file = append(e.file[:0], exrMagic...)
	e.exrAttribute("channels", "chlist", append(channels, 0))
	e.exrAttribute("compression", "compression", []byte{exrZIP})
	e.exrAttribute("dataWindow", "box2i", window)
	e.exrAttribute("displayWindow", "box2i", window)
	e.exrAttribute("lineOrder", "lineOrder", []byte{0}) // top first
	e.exrAttribute("pixelAspectRatio", "float", one)
	e.exrAttribute("screenWindowCenter", "v2f", appendWords(nil, 0, 0))
	e.exrAttribute("screenWindowWidth", "float", one)
	e.file = append(e.file, 0)
}

func (e *Encoder) exrAttribute(name, kind string, value []byte) {
	e.file = append(e.file, name+"\x00"+kind+"\x00"...)
	e.file = append(appendWords(e.file, uint32(len(value))), value...)
}

// exrBlock gives the lines from top to bottom, deflated unless that makes
// them no smaller: readers tell the two apart by size.
func (e *Encoder) exrBlock(a Array, word func(i int) uint32, order []int, top, bottom int) []byte {
	e.raw = e.raw[:0]
	for y := top; y < bottom; y++ {
		row := a.Width * a.Channels
		for _, c := range order {
			for i := y*row + c; i < (y+1)*row; i += a.Channels {
				e.raw = binary.LittleEndian.AppendUint32(e.raw, word(i))
			}
		}
	}

	// ZIP's predictor: even bytes before odd ones, each less the one before it.
	e.mixed = sized(e.mixed, len(e.raw))
	half := len(e.raw) / 2
	for i := range half {
		e.mixed[i], e.mixed[half+i] = e.raw[2*i], e.raw[2*i+1]
	}
	for i := len(e.mixed) - 1; i > 0; i-- {
		e.mixed[i] += 128 - e.mixed[i-1]
	}

	e.beginDeflate(zlib.BestSpeed)
	e.deflate(e.mixed)
	if deflated := e.endDeflate(); len(deflated) < len(e.raw) {
		return deflated
	}
	return e.raw
}

func appendWords(b []byte, words ...uint32) []byte {
	for _, w := range words {
		b = binary.LittleEndian.AppendUint32(b, w)
	}
	return b
}

// wholeEXR checks that the blocks lie where the offset table says, end to end,
// up to the end of the file.
func wholeEXR(data []byte) bool {
	height, table := exrHeight(data)
	blocks := exrBlocks(height)
	if height < 1 || blocks > len(table)/8 {
		return false
	}
	end := uint64(len(data))
	at := end - uint64(len(table)-8*blocks)
	for block := range blocks {
		if binary.LittleEndian.Uint64(table[8*block:]) != at || at+exrBlockHead > end ||
			int(binary.LittleEndian.Uint32(data[at:])) != block*exrBlockLines {
			return false
		}
		at += exrBlockHead + uint64(binary.LittleEndian.Uint32(data[at+4:]))
	}
	return at == end
}

// exrHeight reads the header and gives what follows it. The height is 0 if the
// header is damaged.
func exrHeight(data []byte) (height int, rest []byte) {
	rest, ok := bytes.CutPrefix(data, []byte(exrMagic))
	for ok && len(rest) > 0 {
		var name []byte
		if name, rest, _ = bytes.Cut(rest, []byte{0}); len(name) == 0 {
			return height, rest
		}
		_, rest, _ = bytes.Cut(rest, []byte{0})
		if len(rest) < 4 {
			break
		}
		size := uint64(binary.LittleEndian.Uint32(rest))
		if rest = rest[4:]; size > uint64(len(rest)) {
			break
		}
		if string(name) == "dataWindow" && size == 16 {
			height = int(binary.LittleEndian.Uint32(rest[12:])) + 1
		}
		rest = rest[size:]
	}
	return 0, nil
}
