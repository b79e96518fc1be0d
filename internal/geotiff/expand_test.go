package geotiff

import (
	"bytes"
	"compress/zlib"
	"io"
	"math/rand/v2"
	"testing"

	"golang.org/x/image/tiff/lzw"
)

func inflateAll(stream []byte, size int) ([]byte, bool) {
	out := make([]byte, size+outputSlack)
	n, ok := new(inflater).inflate(out, append(stream[:len(stream):len(stream)], make([]byte, inputSlack)...))
	return out[:n], ok
}

// deflated mixes literals so skewed that some get the longest codes with copies of
// every length and distance.
func deflated(random *rand.Rand, size, level int) (plain, stream []byte) {
	for skew := 1 + 30*random.Float64(); len(plain) < size; {
		plain = append(plain, byte(random.ExpFloat64()*skew))
		if random.IntN(20) == 0 {
			distance := 1 + random.IntN(min(len(plain), 1<<random.IntN(16)))
			for range random.IntN(1 << random.IntN(10)) {
				plain = append(plain, plain[len(plain)-distance])
			}
		}
	}
	var b bytes.Buffer
	w, _ := zlib.NewWriterLevel(&b, level) // to memory, at a valid level
	_, _ = w.Write(plain)
	_ = w.Close()
	return plain, b.Bytes()
}

func TestInflate(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for n := range 60 {
		level := []int{zlib.NoCompression, zlib.HuffmanOnly, 1, 6}[n%4]
		plain, stream := deflated(random, random.IntN(1<<(n%19)), level)
		if got, ok := inflateAll(stream, len(plain)); !ok || !bytes.Equal(got, plain) {
			t.Fatalf("%d bytes at level %d came back as %d, ok %v", len(plain), level, len(got), ok)
		}
		if _, ok := inflateAll(stream[:len(stream)-1], len(plain)); ok {
			t.Errorf("%d bytes at level %d: took a stream that was cut short", len(plain), level)
		}
		if _, ok := inflateAll(stream, len(plain)-1); ok {
			t.Errorf("%d bytes at level %d fitted into one less", len(plain), level)
		}
	}
}

func FuzzInflate(f *testing.F) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, level := range []int{zlib.NoCompression, zlib.HuffmanOnly, 1, 9} {
		for _, size := range []int{10, 900} {
			_, stream := deflated(random, size, level)
			f.Add(stream)
		}
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		const size = 1 << 12
		got, ok := inflateAll(stream, size)
		r, err := zlib.NewReader(bytes.NewReader(stream))
		if err != nil {
			return
		}
		want, err := io.ReadAll(io.LimitReader(r, size+1))
		if hasDictionary := stream[1]&32 != 0; err == nil && len(want) <= size && !hasDictionary && (!ok || !bytes.Equal(got, want)) {
			t.Errorf("got %d bytes, ok %v; zlib gets %d", len(got), ok, len(want))
		}
	})
}

// lzwCodes makes a valid stream of codes picked at random, with the newest entry often among them.
func lzwCodes(random *rand.Rand, count int) (stream []byte) {
	var pending, bits uint
	emit := func(code, width int) {
		for pending, bits = pending<<width|uint(code), bits+uint(width); bits >= 8; bits -= 8 {
			stream = append(stream, byte(pending>>(bits-8)))
		}
	}
	width, strings := 9, 0
	for range count {
		if strings == 3836 {
			emit(256, width)
			width, strings = 9, 0
		}
		code := random.IntN(256)
		if strings > 0 && random.IntN(4) > 0 {
			code = 258 + strings - 1 - random.IntN(min(strings, 1<<random.IntN(13)))
		}
		emit(code, width)
		if strings++; strings == 254 || strings == 766 || strings == 1790 {
			width++
		}
	}
	emit(257, width)
	return append(stream, byte(pending<<(8-bits)))
}

func FuzzLZW(f *testing.F) {
	random := rand.New(rand.NewPCG(9, 10))
	longLZW := lzwCodes(random, 9000)
	for _, stream := range [][]byte{lzwCodes(random, 0), lzwCodes(random, 5), lzwCodes(random, 300), longLZW} {
		f.Add(stream)
	}
	out := make([]byte, 1<<18+outputSlack)
	f.Fuzz(func(t *testing.T, stream []byte) {
		n, ok := new(lzwTable).expand(out, append(stream[:len(stream):len(stream)], make([]byte, inputSlack)...))
		want, err := io.ReadAll(io.LimitReader(lzw.NewReader(bytes.NewReader(stream), lzw.MSB, 8), 1<<18))
		// It may pass a stream on only if that could have filled its table or its output.
		mayPass := len(want) == 1<<18 || len(stream) > 4096 && !bytes.Equal(stream, longLZW)
		if err == nil && (ok && !bytes.Equal(out[:n], want) || !ok && !mayPass) {
			t.Errorf("got %d bytes, ok %v; the general decoder gets %d", n, ok, len(want))
		}
	})
}
