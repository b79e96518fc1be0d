package gltf

import (
	"encoding/binary"
	"fmt"
	"math"
)

// unpack decodes a buffer view of EXT_meshopt_compression.
func (p *packedView) unpack(data []byte, a *allowance) ([]byte, error) {
	const bestRatio = 64 // of the format: two bits for 16 bytes
	count, stride := int(p.Count), int(p.ByteStride)
	var decode func(out []byte, stride int, s *stream)
	var head byte
	switch indices := stride == 2 || stride == 4; {
	case p.Mode == "ATTRIBUTES" && stride > 0 && stride%4 == 0 && stride <= 256:
		decode, head = unpackAttributes, 0xa0
	case p.Mode == "TRIANGLES" && indices && count%3 == 0:
		decode, head = unpackTriangles, 0xe1
	case p.Mode == "INDICES" && indices:
		decode, head = unpackIndices, 0xd1
	default:
		return nil, damaged("meshopt has no mode %.20q with a stride of %d and a count of %d", p.Mode, stride, count)
	}
	if len(data) == 0 || data[0] != head || count*stride > bestRatio*len(data) {
		return nil, damaged("its %d bytes are not a meshopt stream of %d elements", len(data), count)
	}
	if a.inflated += count * stride; a.inflated > min(maxBytes, bestRatio*a.bytes) {
		return nil, fmt.Errorf("the model unpacks to over %d MiB, which is its limit; simplify or split it", min(maxBytes, bestRatio*a.bytes)>>20)
	}
	out, s := make([]byte, count*stride), &stream{rest: data[1:]}
	if decode(out, stride, s); s.short {
		return nil, damaged("its meshopt stream is cut short")
	}
	return out, unfilter(out, stride, p.Filter)
}

// A stream gives zeros once it has run out.
type stream struct {
	rest  []byte
	short bool
}

func (s *stream) take(n int) (front []byte) {
	if n > len(s.rest) {
		s.short = true
		return make([]byte, n)
	}
	front, s.rest = s.rest[:n], s.rest[n:]
	return front
}

func (s *stream) tail(n int) []byte {
	front := s.take(max(len(s.rest)-n, 0))
	back := s.take(n)
	s.rest = front
	return back
}

func (s *stream) varint() uint32 {
	v, n := binary.Uvarint(s.rest)
	if n <= 0 {
		s.short = true
		return 0
	}
	s.rest = s.rest[n:]
	return uint32(v)
}

func unzigzag[T uint8 | uint32](v T) T { return v>>1 ^ -(v & 1) }

// unpackAttributes undoes the differences of each byte of the elements, which come in blocks.
func unpackAttributes(out []byte, stride int, s *stream) {
	const groupSize, leastTail = 16, 32
	tail := s.tail(max(stride, leastTail))
	last := append([]byte(nil), tail[len(tail)-stride:]...)
	for most := min(8192/stride/groupSize*groupSize, 256); len(out) > 0 && !s.short; {
		count := min(len(out)/stride, most)
		groups := (count + groupSize - 1) / groupSize
		for b := range last {
			modes := s.take((groups + 3) / 4)
			for g := range groups {
				deltas := s.group(modes[g/4] >> (g % 4 * 2) & 3)
				for i, delta := range deltas[:min(count-g*groupSize, groupSize)] {
					last[b] += unzigzag(delta)
					out[(g*groupSize+i)*stride+b] = last[b]
				}
			}
		}
		out = out[count*stride:]
	}
}

// group reads 16 values of 0, 2, 4 or 8 bits. A narrow one with every bit set follows in full.
func (s *stream) group(mode byte) (values [16]byte) {
	switch mode {
	case 0:
		return values
	case 3:
		return [16]byte(s.take(16))
	}
	bits := 2 * int(mode)
	packed, full := s.take(2*bits), byte(1<<bits-1)
	for i := range values {
		if values[i] = packed[i*bits/8] >> (8 - bits - i*bits%8) & full; values[i] == full {
			values[i] = s.take(1)[0]
		}
	}
	return values
}

func putIndex(out []byte, stride int, index uint32) []byte {
	if stride == 2 {
		binary.LittleEndian.PutUint16(out, uint16(index))
	} else {
		binary.LittleEndian.PutUint32(out, index)
	}
	return out[stride:]
}

func unpackIndices(out []byte, stride int, s *stream) {
	s.tail(4)
	var last [2]uint32
	for len(out) > 0 && !s.short {
		v := s.varint()
		last[v&1] += unzigzag(v >> 1)
		out = putIndex(out, stride, last[v&1])
	}
}

// recent remembers the last 16 values.
type recent[T any] struct {
	values [16]T
	count  uint8
}

func (r *recent[T]) push(v T)       { r.values[r.count%16], r.count = v, r.count+1 }
func (r *recent[T]) back(n uint8) T { return r.values[(r.count-1-n)%16] }

// A triangleCoder names each corner as the next new vertex, a recent one, or a step from the last
// that was spelt out.
type triangleCoder struct {
	*stream
	next, last uint32
	edges      recent[[2]uint32]
	vertices   recent[uint32]
}

const spelt = 15

func unpackTriangles(out []byte, stride int, s *stream) {
	table, c := s.tail(16), triangleCoder{stream: s}
	for _, code := range s.take(len(out) / stride / 3) {
		var t [3]uint32
		switch {
		case code < 0xf0:
			t = c.onEdge(code>>4, code&15)
		case code < 0xfe:
			t = c.apart(0, table[code&15])
		default:
			others := s.take(1)[0]
			if others == 0 {
				c.next = 0
			}
			t = c.apart(spelt*(code&1), others)
		}
		c.edges.push([2]uint32{t[2], t[1]})
		c.edges.push([2]uint32{t[0], t[2]})
		out = putIndex(putIndex(putIndex(out, stride, t[0]), stride, t[1]), stride, t[2])
	}
}

// fresh returns a vertex that is not a recent one: the next if how is 0.
func (c *triangleCoder) fresh(how uint8) uint32 {
	switch how {
	case 0:
		c.next++
		return c.next - 1
	case 13:
		c.last--
	case 14:
		c.last++
	default:
		c.last += unzigzag(c.varint())
	}
	return c.last
}

func (c *triangleCoder) onEdge(edge, third uint8) [3]uint32 {
	e := c.edges.back(edge)
	if third > 0 && third < 13 {
		return [3]uint32{e[0], e[1], c.vertices.back(third)}
	}
	c.vertices.push(c.fresh(third))
	return [3]uint32{e[0], e[1], c.vertices.back(0)}
}

func (c *triangleCoder) apart(first, others uint8) (t [3]uint32) {
	before := c.vertices
	for i, how := range [3]uint8{first, others >> 4, others & 15} {
		if how == 0 || how == spelt {
			t[i] = c.fresh(how)
			c.vertices.push(t[i])
		} else {
			t[i] = before.back(how - 1)
		}
	}
	c.edges.push([2]uint32{t[1], t[0]})
	return t
}

// unfilter turns elements from the form in which they compress well into their own.
func unfilter(data []byte, stride int, filter string) error {
	switch {
	case filter == "" || filter == "NONE":
	case filter == "EXPONENTIAL" && stride%4 == 0:
		for ; len(data) > 0; data = data[4:] {
			v := int32(binary.LittleEndian.Uint32(data))
			binary.LittleEndian.PutUint32(data, math.Float32bits(float32(math.Ldexp(float64(v<<8>>8), int(v>>24)))))
		}
	case filter == "OCTAHEDRAL" && (stride == 4 || stride == 8):
		eachFour(data, stride/4, unfoldOctahedron)
	case filter == "QUATERNION" && stride == 8:
		eachFour(data, 2, completeQuaternion)
	default:
		return damaged("meshopt has no filter %.20q with a stride of %d", filter, stride)
	}
	return nil
}

// eachFour changes each four signed integers of a size in bytes. One is the largest of them.
func eachFour(data []byte, size int, change func(v [4]float64, one float64) [4]float64) {
	for ; len(data) > 0; data = data[4*size:] {
		var v [4]float64
		for i := range v {
			if v[i] = float64(int8(data[i])); size == 2 {
				v[i] = float64(int16(binary.LittleEndian.Uint16(data[2*i:])))
			}
		}
		for i, x := range change(v, float64(int(1)<<(8*size-1)-1)) {
			if size == 2 {
				binary.LittleEndian.PutUint16(data[2*i:], uint16(int(math.Round(x))))
			} else {
				data[i] = byte(int(math.Round(x)))
			}
		}
	}
}

func unfoldOctahedron(v [4]float64, one float64) [4]float64 {
	z := v[2] - math.Abs(v[0]) - math.Abs(v[1])
	x, y := v[0]-math.Copysign(min(z, 0), v[0]), v[1]-math.Copysign(min(z, 0), v[1])
	scale := one / max(math.Sqrt(x*x+y*y+z*z), 1e-9)
	return [4]float64{x * scale, y * scale, z * scale, v[3]}
}

func completeQuaternion(v [4]float64, one float64) (q [4]float64) {
	largest, scale, left := int(v[3])&3, 1/(math.Sqrt2*float64(int(v[3])|3)), 1.0
	for i, x := range v[:3] {
		q[(largest+1+i)%4] = x * scale * one
		left -= x * scale * x * scale
	}
	q[largest] = math.Sqrt(max(left, 0)) * one
	return q
}
