package gpu

// #include "commands.h"
import "C"

import "math"

// A desktop driver resets the GPU when one submission runs for about 2 s. So a long frame
// goes out in slices, cut between dispatches or through them. Where the cuts fall changes no result.

// sliceMs is how long a slice should run. The estimate of work is rough, so it leaves a wide margin.
const sliceMs = 50

// pace is the work that a device does in a millisecond. Work is invocations times bytes of SPIR-V.
type pace float64

// slowestPace is a hundredth of what an H200 does in the reference's path tracer.
const slowestPace pace = 4e8

// noWatchdog is the pace of a software device, whose frames are never cut.
var noWatchdog = pace(math.Inf(1))

func firstPace(device Info) pace {
	if device.Software {
		return noWatchdog
	}
	return slowestPace
}

// after returns the pace that a finished frame shows. Draws, and indirect dispatches whose size
// was not read back, count as time but not as work, which errs towards short slices.
func (p pace) after(work, ms float64) pace {
	if p == noWatchdog || work == 0 || ms == 0 {
		return p
	}
	return max(pace(work/ms), slowestPace)
}

// slicing is the work in a frame's slices.
type slicing struct {
	current     int
	work, total float64 // of the current slice, and of all
	indirect    bool    // the frame has an indirect dispatch
}

// learn takes the device's pace from a finished frame.
func (d *Device) learn(s slicing, ms float64) {
	d.pace = d.pace.after(s.total, ms)
	if s.indirect { // the frames that only set things up say nothing of those that draw
		d.ranLong = ms > longMs
	}
}

// weigh notes a compute pipeline's work, and lets its dispatches be cut unless the shader would notice.
func (p *Pipeline) weigh(sh Shader, m module) {
	p.groupWork = float64(len(sh.Code) * m.localSize[0] * m.localSize[1] * m.localSize[2])
	if !m.countsGroups {
		p.c.flags = C.VK_PIPELINE_CREATE_DISPATCH_BASE_BIT
	}
}

// dispatch runs the bound pipeline, in as many slices as that takes.
func (c *Dispatch) dispatch(groups [3]int) {
	f, p, axis := c.frame, c.pipeline, 0
	for i, n := range groups {
		if n > groups[axis] {
			axis = i
		}
	}
	s, room, rows := &f.slices, float64(f.device.pace)*sliceMs, groups[axis]
	rowWork := p.groupWork * float64(groups[0]) * float64(groups[1]) * float64(groups[2]) / float64(rows)
	perSlice := rows
	if p.c.flags != 0 {
		perSlice = int(min(max(room/rowWork, 1), float64(rows)))
	}
	for first := [3]int{}; first[axis] < rows; first[axis] += perSlice {
		groups[axis] = min(perSlice, rows-first[axis])
		work := rowWork * float64(groups[axis])
		if s.work > 0 && s.work+work > room {
			if !f.nextSlice() {
				return
			}
			f.orderParts()
			c.writeBinding()
		}
		s.work, s.total = s.work+work, s.total+work
		run := command[C.FirnDispatch](&f.script, C.FIRN_DISPATCH)
		for i := range groups {
			run.first[i], run.groups[i] = C.uint32_t(first[i]), C.uint32_t(groups[i])
		}
	}
}

// orderParts keeps synchronization validation, which cannot know that the parts of a dispatch write to different
// places, from reporting them. It does not count among the frame's barriers, since it does not cover the parts to come.
func (f *Frame) orderParts() {
	shaders := reach{stageCompute, readShader | writeShader}
	command[C.FirnBarrier](&f.script, C.FIRN_BARRIER).dependency = dependency(shaders, shaders)
}

// nextSlice submits what has been recorded, and reports whether the frame is still sound.
func (f *Frame) nextSlice() bool {
	s := &f.slices
	if s.current+1 == len(f.reel.once) {
		f.Fail(f.reel.addOnce(f))
	}
	if f.err == nil {
		// Vulkan lets a label span command buffers, but Mesa keeps a stack of them in each, and crashes.
		f.endLabel()
		f.Fail(f.play(false))
		f.beginLabel()
	}
	if f.err == nil {
		s.current, s.work = s.current+1, 0
	}
	return f.err == nil
}
