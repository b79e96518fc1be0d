package gpu

import "slices"

const (
	// The first chunk serves a steady frame. Later ones take bursts, such as first entry.
	firstChunkBytes = 1 << 20
	laterChunkBytes = 4 << 20
	// Allocation can take a millisecond, so a chunk outlasts this many idle turns of its slot.
	chunkPatience = 30
	// Copies are fastest from aligned offsets.
	stagingAlignment = 16
)

// staging is a frame's arena of host memory, through which uploads pass.
type staging struct{ chunks []chunk }

type chunk struct {
	buffer *Buffer
	used   int // bytes, on this turn
	idle   int // turns without use
}

// put copies data into the arena and returns where it is.
func (s *staging) put(d *Device, data []byte) (b *Buffer, offset int, err error) {
	i := slices.IndexFunc(s.chunks, func(c chunk) bool { return c.used+len(data) <= c.buffer.size })
	if i < 0 {
		i = len(s.chunks)
		size := laterChunkBytes
		if i == 0 {
			size = firstChunkBytes
		}
		b := newBuffer(stagingOwner, "uploads", max(size, len(data)))
		if err := d.createBuffer(b, forUpload); err != nil {
			return nil, 0, err
		}
		s.chunks = append(s.chunks, chunk{buffer: b})
	}
	c := &s.chunks[i]
	offset = c.used
	copy(c.buffer.mapped[offset:], data)
	c.used += (len(data) + stagingAlignment - 1) &^ (stagingAlignment - 1)
	return c.buffer, offset, nil
}

// recycle empties the arena of a finished frame, and frees what a past burst left behind.
func (s *staging) recycle(d *Device) {
	kept := s.chunks[:0]
	for _, c := range s.chunks {
		// A large chunk that holds only what a first chunk could is idle too.
		if c.idle++; c.used > firstChunkBytes || c.buffer.size <= firstChunkBytes || len(kept) > 0 && c.used > 0 {
			c.idle = 0
		}
		if c.idle > chunkPatience {
			d.free(&c.buffer.r)
			continue
		}
		c.used = 0
		kept = append(kept, c)
	}
	s.chunks = kept
}

// stagingOwner is the owner that uploads count towards.
const stagingOwner = "staging"
