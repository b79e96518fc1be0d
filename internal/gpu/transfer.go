package gpu

// #include "commands.h"
import "C"

// inlineBytes is the most that an upload carries in the command buffer itself, which spares the
// device a trip to the host's memory, but costs the host more for each byte than staging does.
const inlineBytes = 4096

var (
	transferRead  = reach{stageTransfer, readTransfer}
	transferWrite = reach{stageTransfer, writeTransfer}
)

// holds reports whether size bytes at offset, a multiple of alignment, lie in b, and fails the frame if not.
func (f *Frame) holds(b *Buffer, offset, size, alignment int) bool {
	switch {
	case b == nil:
		return f.failf("a command was given a nil buffer")
	case offset < 0 || size < 0 || size > b.size-offset:
		return f.failf("%d bytes at offset %d lie outside %s, which has %d", size, offset, b.r.label(), b.size)
	case offset%alignment != 0:
		return f.failf("offset %d in %s is not a multiple of %d", offset, b.r.label(), alignment)
	}
	return true
}

// Upload writes data to b at offset. It copies data at once, so the caller may reuse it.
func (f *Frame) Upload(b *Buffer, offset int, data []byte) {
	if !f.ready() || !f.holds(b, offset, len(data), 1) || len(data) == 0 {
		return
	}
	f.work.Uploaded += len(data)
	if len(data) <= inlineBytes && (offset|len(data))%4 == 0 {
		if s := f.overwrite(b, span{offset, offset + len(data)}); s != nil {
			c := command[C.FirnUpdate](s, C.FIRN_UPDATE, data)
			c.buffer, c.offset, c.size = b.r.c.buffer, C.VkDeviceSize(offset), C.VkDeviceSize(len(data))
		}
		return
	}
	src, srcOffset, err := f.staging.put(f.device, data)
	if f.Fail(err); err != nil {
		return
	}
	if s := f.overwrite(b, span{offset, offset + len(data)}); s != nil {
		s.copy(b, offset, src, srcOffset, len(data))
	}
}

func (s *script) copy(dst *Buffer, dstOffset int, src *Buffer, srcOffset, size int) {
	c := command[C.FirnCopy](s, C.FIRN_COPY)
	c.dst, c.src = dst.r.c.buffer, src.r.c.buffer
	c.region = C.VkBufferCopy{srcOffset: C.VkDeviceSize(srcOffset), dstOffset: C.VkDeviceSize(dstOffset), size: C.VkDeviceSize(size)}
}

// Fill sets every 32-bit word of b to value.
func (f *Frame) Fill(b *Buffer, value uint32) {
	if !f.ready() || !f.holds(b, 0, 0, 1) {
		return
	}
	// A larger buffer is filled just before its use, so that it is still in the cache then.
	const mostEarly = 64 << 10
	var s *script
	if b.size <= mostEarly {
		s = f.overwrite(b, span{0, b.padded()})
	} else if f.claimBuffer(b, transferWrite) {
		s = f.transfer()
	}
	if s != nil {
		f.count(Write(b), false)
		c := command[C.FirnFill](s, C.FIRN_FILL)
		c.buffer, c.value = b.r.c.buffer, C.uint32_t(value)
	}
}

// transfer synchronizes the claims of a transfer, and returns the script for it.
func (f *Frame) transfer() *script {
	f.synchronize()
	f.work.Commands++
	return &f.script
}

// Clear sets every pixel of img to zero.
func (f *Frame) Clear(img *Image) {
	if f.ready() && f.claimImage(img, transferWrite, layoutGeneral) {
		c := command[C.FirnClear](f.transfer(), C.FIRN_CLEAR)
		c.image, c.aspect = img.r.c.image, img.r.c.aspect
	}
}

// Copy copies the start of src to the start of dst: as much as both hold.
func (f *Frame) Copy(dst, src *Buffer) {
	if !f.ready() || !f.claimBuffer(dst, transferWrite) || !f.claimBuffer(src, transferRead) {
		return
	}
	if s, size := f.transfer(), min(dst.size, src.size); size > 0 && dst != src {
		s.copy(dst, 0, src, 0, size)
	}
}

// CopyImage copies the pixels of src to dst, tightly packed and top row first.
// The offset must be a multiple of the size of a pixel.
func (f *Frame) CopyImage(dst *Buffer, offset int, src *Image) {
	if !f.ready() || !f.claimBuffer(dst, transferWrite) || !f.claimImage(src, transferRead, layoutGeneral) ||
		!f.holds(dst, offset, int(src.bytes()), formatTable[src.format].bytes) {
		return
	}
	c := command[C.FirnCopyImage](f.transfer(), C.FIRN_COPY_IMAGE)
	c.dst, c.offset = dst.r.c.buffer, C.VkDeviceSize(offset)
	c.src, c.aspect, c.size = src.r.c.image, src.r.c.aspect, src.r.extent()
}
