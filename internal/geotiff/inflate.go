package geotiff

import (
	"encoding/binary"
	"hash/adler32"
	"math/bits"
)

// Spare bytes after a decoder's input and output, which let it move 8 at a time
// and check its bounds once for several symbols.
const (
	inputSlack  = 24
	outputSlack = 258 + 16
)

// An inflater expands a whole zlib stream (RFC 1950 and 1951) from memory into
// memory. That is up to 1.8 times as fast as a decoder that can pause anywhere, and
// Deflate is most of the time that a large raster takes to read.
type inflater struct {
	in             []byte
	next           int    // the first byte of in that is not in bits
	bits           uint64 // the lowest comes first
	count          uint   // of bits
	lengths, reach codeTable
}

// A codeTable is indexed by the next bits of input. Longer codes go on in a second
// level, after the first.
type codeTable [1 << 13]symbol

const lengthBits, reachBits = 11, 8 // of the first levels

// A symbol holds the length of its code in bits 0 to 5, the number of extra bits
// that follow in 8 to 11, its kind in 12 to 15 and its value from 16.
type symbol uint32

const (
	isLiteral symbol = 1 << (12 + iota)
	isCopy           // a length or a distance
	isEnd
	isLink // to a second level, which the extra bits index
)

func (s symbol) width() uint   { return uint(s & 63) }
func (s symbol) extra() uint   { return uint(s >> 8 & 15) }
func (s symbol) value() uint64 { return uint64(s >> 16) }

// The symbols of RFC 1951, section 3.2.5.
var lengthAlphabet, reachAlphabet = func() (lengths [288]symbol, reaches [32]symbol) {
	for n := range symbol(256) {
		lengths[n] = isLiteral | n<<16
	}
	run := func(symbols []symbol, value symbol, perStep int) {
		for n := range symbols {
			extra := symbol(max(n/perStep-1, 0))
			symbols[n], value = isCopy|extra<<8|value<<16, value+1<<extra
		}
	}
	lengths[256], lengths[285] = isEnd, isCopy|258<<16
	run(lengths[257:285], 3, 4)
	run(reaches[:30], 1, 2)
	return lengths, reaches
}()

// build makes the canonical code that gives each symbol a width. Bits that are no
// code lead to a symbol of no kind.
func (t *codeTable) build(widths []uint8, alphabet []symbol, first uint) bool {
	var counts, codes [17]int
	for _, width := range widths {
		counts[width]++
	}
	longest := first
	for width := 1; width <= 15; width++ {
		if codes[width+1] = (codes[width] + counts[width]) << 1; codes[width+1] > 2<<width {
			return false
		}
		if counts[width] > 0 {
			longest = max(longest, uint(width))
		}
	}
	clear(t[:1<<first])
	second, used := longest-first, 1<<first
	for n, w := range widths {
		if w == 0 {
			continue
		}
		width, level := uint(w), t[:1<<first]
		code := int(bits.Reverse16(uint16(codes[w])) >> (16 - width))
		codes[w]++
		if width > first {
			link := &level[code&(1<<first-1)]
			if *link == 0 {
				*link = isLink | symbol(used<<16) | symbol(second<<8|first)
				clear(t[used:][:1<<second])
				used += 1 << second
			}
			level, code, width = t[link.value():][:1<<second], code>>first, width-first
		}
		for entry := alphabet[n] | symbol(width); code < len(level); code += 1 << width {
			level[code] = entry
		}
	}
	return true
}

// take returns the next n bits, at most 32. Past the end of the input they are 0.
func (f *inflater) take(n uint) int {
	if f.next+8 <= len(f.in) {
		f.bits |= binary.LittleEndian.Uint64(f.in[f.next:]) << f.count
	}
	f.next, f.count = f.next+int(63-f.count)>>3, f.count|56
	v := f.bits & (1<<n - 1)
	f.bits, f.count = f.bits>>n, f.count-n
	return int(v)
}

// takeBytes skips to the next whole byte and returns n of them, or nil.
func (f *inflater) takeBytes(n int) []byte {
	start := f.next - int(f.count/8)
	if f.next, f.bits, f.count = start+n, 0, 0; f.next > len(f.in)-inputSlack {
		return nil
	}
	return f.in[start:f.next]
}

// inflate expands in, and returns how much of out it filled. Both end in their
// slack. It is not ok if the stream is damaged or does not fit.
func (f *inflater) inflate(out, in []byte) (n int, ok bool) {
	f.in, f.next, f.bits, f.count = in, 0, 0, 0
	const method, dictionary = 8, 1 << 5
	if h := f.takeBytes(2); h == nil || h[0]&15 != method || h[0]>>4 > 7 || h[1]&dictionary != 0 || binary.BigEndian.Uint16(h)%31 != 0 {
		return 0, false
	}
	for last := false; !last; {
		last = f.take(1) == 1
		switch kind := f.take(2); {
		case kind == 0:
			n, ok = f.copyStored(out, n)
		case kind == 1 && f.fixedCodes(), kind == 2 && f.readCodes():
			n, ok = f.expandBlock(out, n)
		default:
			ok = false
		}
		if !ok {
			return 0, false
		}
	}
	sum := f.takeBytes(4)
	return n, sum != nil && binary.BigEndian.Uint32(sum) == adler32.Checksum(out[:n])
}

func (f *inflater) copyStored(out []byte, n int) (int, bool) {
	h := f.takeBytes(4)
	if h == nil || h[0] != ^h[2] || h[1] != ^h[3] {
		return 0, false
	}
	stored := f.takeBytes(int(binary.LittleEndian.Uint16(h)))
	return n + copy(out[n:], stored), stored != nil && n+len(stored) <= len(out)-outputSlack
}

func (f *inflater) fixedCodes() bool {
	var widths [288 + 32]uint8
	start := 0
	for _, run := range [][2]int{{144, 8}, {256, 9}, {280, 7}, {288, 8}, {len(widths), 5}} {
		for ; start < run[0]; start++ {
			widths[start] = uint8(run[1])
		}
	}
	return f.setCodes(widths[:288], widths[288:])
}

func (f *inflater) setCodes(lengths, reaches []uint8) bool {
	return f.lengths.build(lengths, lengthAlphabet[:], lengthBits) && f.reach.build(reaches, reachAlphabet[:], reachBits)
}

// readCodes reads the widths of a block's codes, which have a code of their own.
func (f *inflater) readCodes() bool {
	lengths, reaches, listed := 257+f.take(5), 1+f.take(5), 4+f.take(4)
	var own [19]uint8
	for _, n := range []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}[:listed] {
		own[n] = uint8(f.take(3))
	}
	const ownBits = 7
	if !f.reach.build(own[:], lengthAlphabet[:], ownBits) {
		return false
	}
	widths := make([]uint8, 0, 288+32+138)
	for len(widths) < lengths+reaches {
		f.take(0)
		s := f.reach[f.bits&(1<<ownBits-1)]
		f.take(s.width())
		width, times := uint8(s.value()), 1
		switch {
		case s == 0 || width == 16 && len(widths) == 0:
			return false
		case width == 16:
			width, times = widths[len(widths)-1], 3+f.take(2)
		case width == 17:
			width, times = 0, 3+f.take(3)
		case width == 18:
			width, times = 0, 11+f.take(7)
		}
		for range times {
			widths = append(widths, width)
		}
	}
	return len(widths) == lengths+reaches && f.setCodes(widths[:lengths], widths[lengths:])
}

// expandBlock goes on from out[n]. It keeps the reader's state in variables, which
// stay in registers.
func (f *inflater) expandBlock(out []byte, n int) (int, bool) {
	const tableMask = uint64(len(codeTable{}) - 1)
	in, next, bits, count := f.in, f.next, f.bits, f.count
	for next+16 <= len(in) && n <= len(out)-outputSlack {
		// 56 bits hold three short literals and a look at the next code, or a length and a
		// distance with their extra bits.
		bits |= binary.LittleEndian.Uint64(in[next:next+8]) << (count & 63)
		next, count = next+int(63-count)>>3, count|56
		s := f.lengths[bits&(1<<lengthBits-1)]
		if s&isLiteral != 0 {
			out[n], n, bits, count = byte(s.value()), n+1, bits>>s.width(), count-s.width()
			if s = f.lengths[bits&(1<<lengthBits-1)]; s&isLiteral != 0 {
				out[n], n, bits, count = byte(s.value()), n+1, bits>>s.width(), count-s.width()
				if s = f.lengths[bits&(1<<lengthBits-1)]; s&isLiteral != 0 {
					out[n], n, bits, count = byte(s.value()), n+1, bits>>s.width(), count-s.width()
					continue
				}
			}
			bits |= binary.LittleEndian.Uint64(in[next:next+8]) << (count & 63)
			next, count = next+int(63-count)>>3, count|56
		}
		if s&isLink != 0 {
			bits, count = bits>>lengthBits, count-lengthBits
			s = f.lengths[(s.value()+bits&(1<<s.extra()-1))&tableMask]
		}
		bits, count = bits>>s.width(), count-s.width()
		if s&isLiteral != 0 {
			out[n], n = byte(s.value()), n+1
			continue
		}
		if s&isCopy == 0 {
			f.next, f.bits, f.count = next, bits, count
			return n, s&isEnd != 0
		}
		length := int(s.value() + bits&(1<<s.extra()-1))
		bits, count = bits>>s.extra(), count-s.extra()

		if s = f.reach[bits&(1<<reachBits-1)]; s&isLink != 0 {
			bits, count = bits>>reachBits, count-reachBits
			s = f.reach[(s.value()+bits&(1<<s.extra()-1))&tableMask]
		}
		bits >>= s.width()
		distance := int(s.value() + bits&(1<<s.extra()-1))
		bits, count = bits>>s.extra(), count-s.width()-s.extra()
		if s&isCopy == 0 || distance > n {
			break
		}
		from, end := n-distance, n+length
		if length <= 8 && length <= distance {
			binary.LittleEndian.PutUint64(out[n:n+8], binary.LittleEndian.Uint64(out[from:from+8]))
		} else {
			for n < end { // a copy that overlaps itself doubles each time
				n += copy(out[n:end], out[from:n])
			}
		}
		n = end
	}
	return 0, false
}
