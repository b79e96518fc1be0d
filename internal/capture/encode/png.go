package encode

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"math"

	"github.com/klauspost/compress/zlib"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"

	pngGrey = 0 // colour types
	pngRGB  = 2

	pngFilterUp      = 2
	pngFilterAverage = 3

	pngChunkOverhead = 12      // length, type and CRC
	pngMaxChunk      = 1 << 20 // bytes; some readers refuse very long chunks
)

// PNG encodes an opaque picture as 8-bit sRGB.
//
// Every row takes the Average filter, which suits noise and gradients alike.
// Trying all five filters on each row would cost more than the deflate.
func (e *Encoder) PNG(img *image.RGBA) []byte {
	size := img.Rect.Size()
	e.mixed = sized(e.mixed, 1+3*size.X)
	e.mixed[0] = pngFilterAverage
	e.raw = sized(e.raw, 4*size.X)
	clear(e.raw)
	above := e.raw
	e.beginDeflate(deflateLevel(img))
	for y := range size.Y {
		row := img.Pix[y*img.Stride:][:4*size.X]
		filterAverage(e.mixed[1:], row, above)
		e.deflate(e.mixed)
		above = row
	}
	e.beginPNG(size, 8, pngRGB)
	e.pngChunk("sRGB", []byte{0}) // perceptual intent
	return e.endPNG()
}

// deflateLevel searches for repeats only in a picture that is mostly flat, such
// as a debug view. On a rendered one, Huffman coding alone is a third faster
// and a tenth smaller.
func deflateLevel(img *image.RGBA) int {
	const sampleEvery = 16 // rows
	var pixels, repeats int
	for y := 0; y < img.Rect.Dy(); y += sampleEvery {
		for row := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]; len(row) >= 8; row = row[4:] {
			pixels++
			if [3]byte(row) == [3]byte(row[4:]) {
				repeats++
			}
		}
	}
	if 4*repeats > 3*pixels {
		return zlib.BestSpeed
	}
	return zlib.HuffmanOnly
}

// filterAverage reads RGBA and writes RGB.
func filterAverage(out, row, above []byte) {
	var r, g, b uint // of the pixel to the left
	for len(out) >= 3 && len(row) >= 4 && len(above) >= 4 {
		out[0] = row[0] - byte((r+uint(above[0]))/2)
		out[1] = row[1] - byte((g+uint(above[1]))/2)
		out[2] = row[2] - byte((b+uint(above[2]))/2)
		r, g, b = uint(row[0]), uint(row[1]), uint(row[2])
		out, row, above = out[3:], row[4:], above[4:]
	}
}

// PNG16 encodes one channel as 16-bit grey, in multiples of unit. Code 0 is
// kept for values that do not fit, infinity among them.
func (e *Encoder) PNG16(a Array, unit float64) []byte {
	return e.grey16(image.Pt(a.Width, a.Height), func(i int) uint16 { return code16(float64(a.Data[i]) / unit) })
}

func (e *Encoder) grey16(size image.Point, codeAt func(i int) uint16) []byte {
	e.mixed = sized(e.mixed, 1+2*size.X)
	e.mixed[0] = pngFilterUp
	e.raw = sized(e.raw, 2*size.X)
	clear(e.raw)
	e.beginDeflate(zlib.BestSpeed)
	for y := range size.Y {
		for x := range size.X {
			code := codeAt(y*size.X + x)
			high, low := byte(code>>8), byte(code)
			e.mixed[1+2*x], e.mixed[2+2*x] = high-e.raw[2*x], low-e.raw[2*x+1]
			e.raw[2*x], e.raw[2*x+1] = high, low
		}
		e.deflate(e.mixed)
	}
	e.beginPNG(size, 16, pngGrey)
	return e.endPNG()
}

func code16(v float64) uint16 {
	if code := math.Round(v); code >= 0 && code <= math.MaxUint16 {
		return max(1, uint16(code))
	}
	return 0
}

func (e *Encoder) beginPNG(size image.Point, bits, colourType byte) {
	header := [13]byte{8: bits, 9: colourType}
	binary.BigEndian.PutUint32(header[0:], uint32(size.X))
	binary.BigEndian.PutUint32(header[4:], uint32(size.Y))
	e.file = append(e.file[:0], pngSignature...)
	e.pngChunk("IHDR", header[:])
}

func (e *Encoder) endPNG() []byte {
	for data := e.endDeflate(); len(data) > 0; {
		n := min(len(data), pngMaxChunk)
		e.pngChunk("IDAT", data[:n])
		data = data[n:]
	}
	e.pngChunk("IEND", nil)
	return e.file
}

func (e *Encoder) pngChunk(kind string, data []byte) {
	e.file = binary.BigEndian.AppendUint32(e.file, uint32(len(data)))
	start := len(e.file)
	e.file = append(append(e.file, kind...), data...)
	e.file = binary.BigEndian.AppendUint32(e.file, crc32.ChecksumIEEE(e.file[start:]))
}

// wholePNG checks every chunk's CRC, up to an IEND that ends the file.
func wholePNG(data []byte) bool {
	data, ok := bytes.CutPrefix(data, []byte(pngSignature))
	for ok && len(data) >= pngChunkOverhead {
		length := uint64(binary.BigEndian.Uint32(data))
		if length > uint64(len(data)-pngChunkOverhead) {
			return false
		}
		chunk, rest := data[4:8+length], data[8+length:]
		ok, data = crc32.ChecksumIEEE(chunk) == binary.BigEndian.Uint32(rest), rest[4:]
		if string(chunk) == "IEND" {
			return ok && len(data) == 0
		}
	}
	return false
}
