package gpu

// #include "binding.h"
import "C"

import (
	"maps"
	"slices"
)

// Usage is an amount of device memory in bytes, now and at its highest.
type Usage struct{ Bytes, Peak int64 }

func (u Usage) plus(bytes int64) Usage {
	return Usage{Bytes: u.Bytes + bytes, Peak: max(u.Peak, u.Bytes+bytes)}
}

// Memory is a snapshot of what the driver has allocated for buffers and images,
// padding, staging and read-back included. Freed resources count until they are destroyed.
type Memory struct {
	Usage
	Owners map[string]Usage // must not be changed
}

// Allocation describes one live buffer or image.
type Allocation struct {
	Name, Owner   string
	Bytes         int64
	Width, Height int // zero for a buffer
}

// Memory returns the device's memory use. It is cheap enough to call on every frame.
func (d *Device) Memory() Memory { return d.ledger.Memory }

// Allocations lists the live resources, oldest first.
func (d *Device) Allocations() []Allocation {
	list := make([]Allocation, len(d.ledger.live))
	for i, r := range d.ledger.live {
		list[i] = r.Allocation
	}
	return list
}

// FailAllocations makes each allocation for which fail returns true act as if
// the device were out of memory. It is a hook for tests; nil removes it.
func (d *Device) FailAllocations(fail func(owner, name string) bool) { d.failAllocation = fail }

// ledger counts memory per owner.
type ledger struct {
	Memory
	live []*resource
}

func (l *ledger) add(r *resource) {
	l.live = append(l.live, r)
	l.count(r.Owner, r.Bytes)
}

func (l *ledger) remove(r *resource) {
	if i := slices.Index(l.live, r); i >= 0 {
		l.live = slices.Delete(l.live, i, i+1)
		l.count(r.Owner, -r.Bytes)
	}
}

// count replaces the map of owners, so that snapshots can share it.
func (l *ledger) count(owner string, bytes int64) {
	owners := map[string]Usage{}
	maps.Copy(owners, l.Owners)
	owners[owner] = owners[owner].plus(bytes)
	l.Memory = Memory{l.plus(bytes), owners}
}

// placement says which memory a resource wants: the first of these sets of properties that a type has.
type placement []C.VkMemoryPropertyFlags

const hostMemory = C.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | C.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT

// Vulkan promises a type for the last entry of each.
var (
	onDevice    = placement{C.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT}
	forUpload   = placement{hostMemory}
	forReadback = placement{hostMemory | C.VK_MEMORY_PROPERTY_HOST_CACHED_BIT, hostMemory}
)

// allocate gives r, whose buffer or image exists, its memory.
func (d *Device) allocate(r *resource, where placement) C.VkResult {
	if d.failAllocation != nil && d.failAllocation(r.Owner, r.Name) {
		return C.VK_ERROR_OUT_OF_DEVICE_MEMORY
	}
	if len(d.ledger.live) >= d.offer.Limits.Allocations {
		return C.VK_ERROR_TOO_MANY_OBJECTS
	}
	memory := &d.vk.memory
	for _, wanted := range where {
		// Drivers list types with fewer properties, and faster ones, first.
		for i, t := range memory.memoryTypes[:memory.memoryTypeCount] {
			if r.c.needs.memoryTypeBits>>i&1 == 0 || t.propertyFlags&wanted != wanted || r.c.needs.size > memory.memoryHeaps[t.heapIndex].size {
				continue
			}
			result := C.firnAllocate(d.vk, C.uint32_t(i), r.c)
			if result >= 0 {
				r.Bytes = int64(r.c.needs.size)
				d.ledger.add(r)
			}
			return result
		}
	}
	return C.VK_ERROR_OUT_OF_DEVICE_MEMORY
}

// free destroys r as soon as no frame uses it.
func (d *Device) free(r *resource) {
	if !r.alive {
		return
	}
	r.alive = false
	if r.lastUse > d.finished {
		d.doomed = append(d.doomed, r)
		return
	}
	d.destroyResource(r)
}

// collect destroys the freed resources whose last frame has finished.
func (d *Device) collect() {
	d.doomed = slices.DeleteFunc(d.doomed, func(r *resource) bool {
		done := r.lastUse <= d.finished
		if done {
			d.destroyResource(r)
		}
		return done
	})
}

func (d *Device) destroyResource(r *resource) {
	r.alive = false
	d.destroyed++
	d.ledger.remove(r)
	C.firnDestroyResource(d.vk, r.c)
}
