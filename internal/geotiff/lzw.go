package geotiff

import "encoding/binary"

// An lzwTable knows each code's string by where the output first had it, so that
// it is one copy and not a walk from byte to byte. Entry n starts where the nth
// string since the last clear did, and ends one byte into the next.
type lzwTable [1 << 12]int32

// expand decodes a whole LZW stream (TIFF 6, section 13), and returns how much of
// out it filled. Both end in their slack. It is not ok if the stream is damaged,
// does not fit, or goes on with a full table.
func (starts *lzwTable) expand(out, in []byte) (n int, ok bool) {
	const clearTable, end, firstCode = 256, 257, 258
	size, last := len(out)-outputSlack, 8*(len(in)-inputSlack)
	strings, width := 0, 9
	for bit := 0; bit+width <= last && n < size; {
		code := int(binary.BigEndian.Uint32(in[bit>>3:]) << (bit & 7) >> (32 - width))
		bit += width
		starts[strings] = int32(n)
		switch entry := code - firstCode; {
		case code < clearTable:
			out[n] = byte(code)
			n++
		case code == clearTable:
			strings, width = 0, 9
			continue
		case code == end:
			return n, true
		case entry >= strings:
			return 0, false
		default:
			from, length := int(starts[entry]), int(starts[entry+1]-starts[entry])
			if n+length >= size {
				return 0, false
			}
			if length <= 8 {
				binary.LittleEndian.PutUint64(out[n:], binary.LittleEndian.Uint64(out[from:]))
			} else {
				copy(out[n:], out[from:from+length])
			}
			// The newest entry ends in the byte that was only now written.
			out[n+length] = out[from+length]
			n += length + 1
		}
		// Codes widen one entry early.
		if strings++; firstCode+strings >= 1<<width && width < 12 {
			width++
		}
		if strings == len(starts) {
			return 0, false
		}
	}
	return n, true
}
