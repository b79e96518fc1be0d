package gpu

import "slices"

// stages, access and layout have the values of VkPipelineStageFlags2,
// VkAccessFlags2 and VkImageLayout, so that the rules below need no device.
type (
	stages uint32
	access uint32
	layout uint32
)

const (
	stageIndirect  stages = 0x2
	stageIndex     stages = 0x4 // vertex input, of which index input is a part
	stageVertex    stages = 0x8
	stageFragment  stages = 0x80
	stageDepthTest stages = 0x100 | 0x200 // early and late
	stageColor     stages = 0x400
	stageCompute   stages = 0x800
	stageTransfer  stages = 0x1000
	stageHost      stages = 0x4000
	stageAll       stages = 0x10000
)

const (
	readIndirect  access = 0x1
	readIndex     access = 0x2
	readUniform   access = 0x8
	readShader    access = 0x20
	writeShader   access = 0x40
	readColor     access = 0x80
	writeColor    access = 0x100
	readDepth     access = 0x200
	writeDepth    access = 0x400
	readTransfer  access = 0x800
	writeTransfer access = 0x1000
	readHost      access = 0x2000
	readMemory    access = 0x8000
	writeMemory   access = 0x10000

	anyWrite = writeShader | writeColor | writeDepth | writeTransfer
)

// Images stay in the general layout but while they are drawn to. Buffers have none, which is the zero value.
const (
	layoutUndefined layout = 0
	layoutGeneral   layout = 1
	layoutColor     layout = 2
	layoutDepth     layout = 3
)

// reach is some accesses in some stages: one side of a barrier.
type reach struct {
	stages stages
	access access
}

func (r reach) with(o reach) reach { return reach{r.stages | o.stages, r.access | o.access} }

func (r reach) covers(o reach) bool { return r.with(o) == r }

func (r reach) writes() bool { return r.access&anyWrite != 0 }

// touch is what one command does to one resource.
type touch struct {
	reach
	layout layout
}

// history is what a resource remembers of its past, across frames.
type history struct {
	layout  layout
	written reach // the last write
	read    reach // all reads since; the last write is visible to them
}

// barrier makes dst wait for src, and changes an image's layout if from and to differ.
type barrier struct {
	src, dst reach
	from, to layout
}

// between returns the barrier that must separate a resource's past from its next touch.
func between(past history, next touch) (b barrier, needed bool) {
	b = barrier{src: past.written, dst: next.reach, from: past.layout, to: next.layout}
	if next.writes() || b.from != b.to {
		// Reads leave nothing to flush: they only have to be over.
		b.src.stages |= past.read.stages
		return b, b.src.stages != 0 || b.from != b.to
	}
	// Naming the earlier readers again makes the write visible to every pair of
	// their stages and accesses, which is what covers assumes.
	b.dst = past.read.with(next.reach)
	return b, past.written.stages != 0 && !past.read.covers(next.reach)
}

// after returns the history that follows from a touch and its barrier.
func (h history) after(t touch) history {
	switch {
	case t.writes():
		return history{layout: t.layout, written: reach{t.stages, t.access & anyWrite}}
	case t.layout != h.layout:
		// A change of layout is a write that ends before t's stages, and flushes itself.
		return history{layout: t.layout, written: reach{stages: t.stages}, read: t.reach}
	}
	h.read = h.read.with(t.reach)
	return h
}

// span is the bytes or words from start up to end.
type span struct{ start, end int }

// spans is a sorted list of disjoint spans.
type spans []span

// add inserts s, unless it overlaps a member, and reports whether it did.
func (list *spans) add(s span) bool {
	i, overlaps := slices.BinarySearchFunc(*list, s, func(member, s span) int {
		switch {
		case member.end <= s.start:
			return -1
		case member.start >= s.end:
			return 1
		}
		return 0
	})
	if !overlaps {
		*list = slices.Insert(*list, i, s)
	}
	return !overlaps
}
