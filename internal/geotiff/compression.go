package geotiff

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"
)

// The values of the compression tag that can be read.
const (
	uncompressed = 1
	lempelZiv    = 5
	deflate      = 8
	packBits     = 32773
	oldDeflate   = 32946
	zstandard    = 50000
)

// maxZstdWindow is what the highest level of Zstandard uses, in bytes.
const maxZstdWindow = 1 << 27

var otherCompressions = map[uint64]string{
	2: "CCITT", 3: "CCITT", 4: "CCITT", 6: "JPEG", 7: "JPEG", 34712: "JPEG 2000",
	34887: "LERC", 34925: "LZMA", 50001: "WebP", 50002: "JPEG XL", 52546: "JPEG XL",
}

// bestRatios bounds how many bytes each scheme can make of one: its longest run,
// over the shortest code for it.
var bestRatios = map[uint64]uint64{
	uncompressed: 1, packBits: 64, deflate: 1032, oldDeflate: 1032, lempelZiv: 4096, zstandard: 32768,
}

func checkCompression(scheme uint64) error {
	if bestRatios[scheme] > 0 {
		return nil
	}
	if name, ok := otherCompressions[scheme]; ok {
		return &UnsupportedError{name + " compression", translate}
	}
	return &UnsupportedError{fmt.Sprintf("compression scheme %d", scheme), translate}
}

// An expander decompresses one block after another, and reuses its tables.
type expander struct {
	in   *bufio.Reader
	zlib io.ReadCloser
	zstd *zstd.Decoder

	inflater         inflater
	lzw              lzwTable
	stored, expanded []byte
}

// maxWhole is the size of the largest block that is expanded in one piece, in bytes.
// That is faster, and a larger one is not worth the memory.
const maxWhole = 16 << 20

// open returns what a block of at most size bytes expands to.
func (e *expander) open(scheme uint64, block *io.SectionReader, size int) (io.Reader, error) {
	if scheme == zstandard && e.zstd == nil {
		// With a concurrency of 1 it starts no goroutine, and so needs no Close.
		var err error
		e.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow), zstd.WithDecodeAllCapLimit(true))
		if err != nil {
			return nil, err
		}
	}
	size = min(size, int(block.Size())*int(bestRatios[scheme]))
	if scheme == uncompressed || scheme == packBits || max(int64(size), block.Size()) > maxWhole {
		return e.stream(scheme, block)
	}
	in, out := resize(&e.stored, int(block.Size())+inputSlack), resize(&e.expanded, size+outputSlack)
	if n, err := block.ReadAt(in, 0); int64(n) < block.Size() {
		return nil, err
	}
	var n int
	var ok bool
	switch scheme {
	case zstandard:
		whole, err := e.zstd.DecodeAll(in[:block.Size()], out[:0:len(out)])
		return bytes.NewReader(whole), err
	case lempelZiv:
		n, ok = e.lzw.expand(out, in)
	default:
		n, ok = e.inflater.inflate(out, in)
	}
	if !ok { // the general decoder says what is wrong, or reads what there is
		return e.stream(scheme, block)
	}
	return bytes.NewReader(out[:n]), nil
}

func (e *expander) stream(scheme uint64, block io.Reader) (io.Reader, error) {
	if e.in == nil {
		e.in = bufio.NewReaderSize(nil, 64<<10)
	}
	e.in.Reset(block)
	var err error
	switch scheme {
	case lempelZiv:
		return lzw.NewReader(e.in, lzw.MSB, 8), nil
	case packBits:
		return &packBitsReader{in: e.in}, nil
	case deflate, oldDeflate:
		if used, ok := e.zlib.(zlib.Resetter); ok {
			return e.zlib, used.Reset(e.in, nil)
		}
		e.zlib, err = zlib.NewReader(e.in)
		return e.zlib, err
	case zstandard:
		return e.zstd, e.zstd.Reset(e.in)
	}
	return e.in, nil
}

// packBitsReader expands the run-length code of TIFF 6, section 9.
type packBitsReader struct {
	in      *bufio.Reader
	left    int // bytes to come from the present run
	literal bool
	value   byte // what a run that is not literal repeats
}

func (p *packBitsReader) Read(b []byte) (int, error) {
	for p.left == 0 {
		code, err := p.in.ReadByte()
		if err != nil {
			return 0, err
		}
		switch {
		case code < 128:
			p.left, p.literal = int(code)+1, true
		case code > 128:
			if p.value, err = p.in.ReadByte(); err != nil {
				return 0, err
			}
			p.left, p.literal = 257-int(code), false
		}
	}
	b = b[:min(len(b), p.left)]
	if p.literal {
		n, err := p.in.Read(b)
		p.left -= n
		return n, err
	}
	for i := range b {
		b[i] = p.value
	}
	p.left -= len(b)
	return len(b), nil
}
