package gpu

// #include "binding.h"
import "C"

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
// Successive uploads to disjoint ranges of a buffer share one barrier.
func (f *Frame) Upload(b *Buffer, offset int, data []byte) {
	if !f.ready() || !f.holds(b, offset, len(data), 1) || len(data) == 0 {
		return
	}
	src, srcOffset, err := f.staging.put(f.device, data)
	if err != nil {
		f.err = err
		return
	}
	r, written := &b.r, span{offset, offset + len(data)}
	if continues := r.alive && r.lastUse == f.ticket && len(r.uploads) > 0 && r.uploads.add(written); !continues {
		if !f.claimBuffer(b, transferWrite) {
			return
		}
		f.synchronize()
		r.uploads.add(written)
	}
	C.firnCopy(f.c, r.c.buffer, C.VkDeviceSize(offset), src.r.c.buffer, C.VkDeviceSize(srcOffset), C.VkDeviceSize(len(data)))
}

// Fill sets every 32-bit word of b to value.
func (f *Frame) Fill(b *Buffer, value uint32) {
	if f.ready() && f.claimBuffer(b, transferWrite) {
		f.synchronize()
		C.firnFill(f.c, b.r.c.buffer, C.uint32_t(value))
	}
}

// Clear sets every pixel of img to zero.
func (f *Frame) Clear(img *Image) {
	if f.ready() && f.claimImage(img, transferWrite, layoutGeneral) {
		f.synchronize()
		C.firnClear(f.c, img.r.c.image, img.r.c.aspect)
	}
}

// Copy copies the start of src to the start of dst: as much as both hold.
func (f *Frame) Copy(dst, src *Buffer) {
	if !f.ready() || !f.claimBuffer(dst, transferWrite) || !f.claimBuffer(src, transferRead) {
		return
	}
	f.synchronize()
	if size := min(dst.size, src.size); size > 0 && dst != src {
		C.firnCopy(f.c, dst.r.c.buffer, 0, src.r.c.buffer, 0, C.VkDeviceSize(size))
	}
}

// CopyImage copies the pixels of src to dst, tightly packed and top row first.
// The offset must be a multiple of the size of a pixel.
func (f *Frame) CopyImage(dst *Buffer, offset int, src *Image) {
	if !f.ready() || !f.claimBuffer(dst, transferWrite) || !f.claimImage(src, transferRead, layoutGeneral) ||
		!f.holds(dst, offset, int(src.bytes()), formatTable[src.format].bytes) {
		return
	}
	f.synchronize()
	r := &src.r
	C.firnCopyImage(f.c, dst.r.c.buffer, C.VkDeviceSize(offset), r.c.image, r.c.aspect, C.uint32_t(r.Width), C.uint32_t(r.Height))
}
