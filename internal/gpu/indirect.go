package gpu

// #include "commands.h"
import "C"

// Only the device knows the size of an indirect dispatch, and Vulkan cannot start one part of the way
// through. So a long frame waits for the device, reads the size back, and dispatches it in slices.

// longMs is the time past which a frame does so. The waits would be felt in a shorter one, which is in no danger.
const longMs = 250

const indirectBytes = C.sizeof_VkDispatchIndirectCommand

var indirectRead = reach{stageIndirect, readIndirect}

// Indirect runs as many workgroups as the three uint32 values at offset in b say.
func (c *Dispatch) Indirect(b *Buffer, offset int) {
	f := c.frame
	if !c.ready(C.VK_PIPELINE_BIND_POINT_COMPUTE) || !f.holds(b, offset, indirectBytes, 4) {
		return
	}
	f.slices.indirect = true
	if f.mayRunLong() {
		if groups := f.readGroups(b, offset); f.err == nil && c.bind() && min(groups[0], groups[1], groups[2]) > 0 {
			c.dispatch(groups)
		}
	} else if f.claimBuffer(b, indirectRead) && c.bind() {
		run := command[C.FirnDispatchIndirect](&f.script, C.FIRN_DISPATCH_INDIRECT)
		run.buffer, run.offset = b.r.c.buffer, C.VkDeviceSize(offset)
	}
}

// OverSurfaces is Indirect for a list of all the pixels that show a surface, which [Traffic] can count.
func (c *Dispatch) OverSurfaces(b *Buffer, offset int) {
	if c.Indirect(b, offset); c.frame.err == nil {
		c.countDispatch(true)
	}
}

// mayRunLong judges by the last frame, and by this one's work so far, since the picture may have grown.
func (f *Frame) mayRunLong() bool {
	d := f.device
	return d.pace != noWatchdog && (d.ranLong || f.slices.total > float64(d.pace)*longMs)
}

// readGroups runs the frame so far, and returns the size of dispatch that it leaves in b. The frame may fail.
func (f *Frame) readGroups(b *Buffer, offset int) (groups [3]int) {
	d := f.device
	var words [3]uint32
	host, at, err := f.staging.put(d, Bytes(&words))
	if f.Fail(err); err != nil || !f.claimBuffer(b, transferRead) {
		return groups
	}
	f.transfer().copy(host, at, b, offset, indirectBytes)
	f.addBarrier()
	f.widenBarrier(transferWrite, reach{stageHost, readHost})
	if !f.nextSlice() {
		return groups
	}
	f.Fail(d.must("waiting for part of a frame", C.firnWaitIdle(d.vk)))
	copy(Bytes(&words), host.mapped[at:])
	return [3]int{int(words[0]), int(words[1]), int(words[2])}
}
