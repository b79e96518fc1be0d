package gpu

// #include "binding.h"
import "C"

import (
	"cmp"
	"fmt"
	"unsafe"
)

// resource is what buffers and images have in common.
type resource struct {
	Allocation
	c       *C.FirnResource
	alive   bool // made without error, and not freed
	shared  bool // its last use was a Share
	history history
	lastUse Ticket
	// The device's count of barriers at the last use, and at the last write.
	touched, written int
	claim            int   // its place among the next command's claims, if it has one
	uploads          spans // what Upload has written since its last other use
}

func newResource(a Allocation) resource { return resource{Allocation: a, c: new(C.FirnResource)} }

func (r *resource) label() string { return r.Owner + "/" + r.Name }

func (r *resource) extent() C.VkExtent2D {
	return C.VkExtent2D{width: C.uint32_t(r.Width), height: C.uint32_t(r.Height)}
}

// Buffer is a range of memory that commands use as a whole.
type Buffer struct {
	r      resource
	size   int
	mapped []byte // nil unless the host can reach it
}

// Size returns the size that was asked for, in bytes.
func (b *Buffer) Size() int { return b.size }

// Bytes returns the memory of a read-back buffer, and nil for any other. It
// holds a frame's writes once that frame has finished, and is valid until the buffer is freed.
func (b *Buffer) Bytes() []byte {
	if !b.r.alive {
		return nil
	}
	return b.mapped
}

// padded is the size of the Vulkan buffer, which cannot be empty and may be read in texels.
func (b *Buffer) padded() int {
	return cmp.Or((b.size+texelBytes-1)&^(texelBytes-1), texelBytes)
}

const (
	texelShift = 2
	texelWords = 1 << texelShift
	texelBytes = 4 * texelWords
)

// unremarkable rounds up a texel buffer's size. Lavapipe compiles a shader anew for each pattern
// of its buffers' sizes being powers of two, or having a second byte of zero, which it reads as a mip level.
func unremarkable(size int) int {
	if size&0xff00 == 0 {
		size += 0x100
	}
	if size&(size-1) == 0 {
		size += 4
	}
	return size
}

// texelView returns the view of b as texels of four words, which is made on first use.
func (d *Device) texelView(b *Buffer) (C.VkBufferView, error) {
	if b.r.c.texels == 0 {
		if result := C.firnCreateTexelView(d.vk, b.r.c); result < 0 {
			return 0, check("making a view of "+b.r.label(), result)
		}
	}
	return b.r.c.texels, nil
}

// Image is a two-dimensional image with one level.
type Image struct {
	r      resource
	format Format
}

// Size returns the image's size in pixels.
func (img *Image) Size() (w, h int) { return img.r.Width, img.r.Height }

// Format returns the type of the image's pixels.
func (img *Image) Format() Format { return img.format }

const anyBufferUsage = C.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | C.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
	C.VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | C.VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
	C.VK_BUFFER_USAGE_TRANSFER_SRC_BIT | C.VK_BUFFER_USAGE_TRANSFER_DST_BIT

func newBuffer(owner, name string, size int) *Buffer {
	return &Buffer{r: newResource(Allocation{Owner: owner, Name: name}), size: size}
}

func (d *Device) createBuffer(b *Buffer, where placement) error {
	r := &b.r
	host := where[0]&C.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT != 0
	limit := d.offer.Limits.StorageBuffer
	if host {
		limit = d.offer.Limits.Allocation
	}
	switch {
	case b.size < 0:
		return fmt.Errorf("buffer %s: a size of %d bytes", r.label(), b.size)
	case int64(b.size) > limit&^(texelBytes-1):
		return fmt.Errorf("buffer %s of %s is %w, whose limit is %s; lower --size, --quality or --snow-budget",
			r.label(), mebibytes(int64(b.size)), ErrTooLarge, mebibytes(limit))
	}
	size, usage := b.padded(), C.VkBufferUsageFlags(anyBufferUsage)
	if d.fetchesTexels && r.Owner != stagingOwner {
		usage |= C.VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT
		size = unremarkable(size)
	}
	result := C.firnCreateBuffer(d.vk, C.VkDeviceSize(size), usage, r.c)
	if result >= 0 {
		result = d.allocate(r, where)
	}
	if result >= 0 && host {
		var data unsafe.Pointer
		if result = C.firnMap(d.vk, r.c, &data); result >= 0 {
			b.mapped = unsafe.Slice((*byte)(data), b.size)
		}
	}
	return d.finishCreation(r, result, int64(b.size))
}

func (d *Device) createImage(img *Image) error {
	r, f, limits := &img.r, img.format, &d.offer.Limits
	if r.Width < 1 || r.Height < 1 || !f.valid() {
		return fmt.Errorf("image %s: %dx%d pixels of %v", r.label(), r.Width, r.Height, f)
	}
	if max(r.Width, r.Height) > limits.Image {
		return fmt.Errorf("image %s of %dx%d pixels is %w, whose limit is %d a side; lower --size",
			r.label(), r.Width, r.Height, ErrTooLarge, limits.Image)
	}
	if img.bytes() > limits.Allocation {
		return fmt.Errorf("image %s of %s is %w, whose limit is %s; lower --size",
			r.label(), mebibytes(img.bytes()), ErrTooLarge, mebibytes(limits.Allocation))
	}
	r.c.aspect = f.aspect()
	r.history.layout = layoutUndefined
	result := C.firnCreateImage(d.vk, C.uint32_t(r.Width), C.uint32_t(r.Height), formatTable[f].vk, f.usage(), r.c)
	if result >= 0 {
		result = d.allocate(r, onDevice)
	}
	if result >= 0 {
		result = C.firnCreateView(d.vk, formatTable[f].vk, r.c)
	}
	return d.finishCreation(r, result, img.bytes())
}

// bytes is the size of the pixels, tightly packed.
func (img *Image) bytes() int64 {
	return int64(img.r.Width) * int64(img.r.Height) * int64(formatTable[img.format].bytes)
}

// finishCreation names r, or takes apart what there is of it after a failure.
func (d *Device) finishCreation(r *resource, result C.VkResult, bytes int64) error {
	if result < 0 {
		d.destroyResource(r)
		return check(fmt.Sprintf("allocating %s for %s", mebibytes(bytes), r.label()), result)
	}
	r.alive = true
	d.name(C.VK_OBJECT_TYPE_BUFFER, r.c.buffer, r.label())
	d.name(C.VK_OBJECT_TYPE_IMAGE, r.c.image, r.label())
	d.name(C.VK_OBJECT_TYPE_IMAGE_VIEW, r.c.view, r.label())
	return nil
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20)) }
