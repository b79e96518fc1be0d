// Package encode turns pictures and arrays into the bytes of PNG, NumPy and
// OpenEXR files, and recognises such files when they are cut short.
//
// The bytes depend on the input alone, never on what an Encoder did before.
package encode

import (
	"bytes"
	"encoding/json"
	"path/filepath"

	"github.com/klauspost/compress/zlib"
)

// Array is an image of float32 values: rows from the top, channels interleaved.
type Array struct {
	Width, Height, Channels int
	Data                    []float32
}

// Encoder keeps its buffers from file to file, so each result is valid only
// until the next call. The zero value is ready for use by one goroutine.
type Encoder struct {
	file       []byte
	raw, mixed []byte // one row or block, before and after its filter
	deflated   bytes.Buffer
	zlib       *zlib.Writer         // of the stream in progress
	writers    map[int]*zlib.Writer // by level
}

// beginDeflate starts a zlib stream in e.deflated.
func (e *Encoder) beginDeflate(level int) {
	if e.writers == nil {
		e.writers = map[int]*zlib.Writer{}
	}
	if e.writers[level] == nil {
		e.writers[level], _ = zlib.NewWriterLevel(nil, level) // fails only on a bad level
	}
	e.deflated.Reset()
	e.zlib = e.writers[level]
	e.zlib.Reset(&e.deflated)
}

// deflate and endDeflate write to memory, which cannot fail.
func (e *Encoder) deflate(data []byte) { _, _ = e.zlib.Write(data) }

func (e *Encoder) endDeflate() []byte {
	_ = e.zlib.Close()
	return e.deflated.Bytes()
}

// sized gives a slice of n bytes with undefined contents, reusing b if it can.
func sized(b []byte, n int) []byte {
	if cap(b) < n {
		return make([]byte, n)
	}
	return b[:n]
}

// Whole reports whether data is a complete file, as Firn writes it, of the
// format that name's extension gives.
func Whole(name string, data []byte) bool {
	switch filepath.Ext(name) {
	case ".png":
		return wholePNG(data)
	case ".npy":
		return wholeNPY(data)
	case ".exr":
		return wholeEXR(data)
	case ".json":
		return json.Valid(data) && bytes.HasSuffix(data, []byte("\n"))
	}
	return false
}
