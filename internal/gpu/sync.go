package gpu

// #include "binding.h"
import "C"

// claim is a touch that the next command makes.
type claim struct {
	r *resource
	touch
}

// claimBuffer declares that the next command touches b. It reports whether the frame is still sound.
func (f *Frame) claimBuffer(b *Buffer, how reach) bool {
	if b == nil {
		return f.failf("a command was given a nil buffer")
	}
	if b.mapped != nil && how.writes() {
		f.hostWrites = f.hostWrites.with(reach{how.stages, how.access & anyWrite})
	}
	return f.claim(&b.r, touch{reach: how})
}

// claimImage is claimBuffer for an image, which the command needs in a given layout.
func (f *Frame) claimImage(img *Image, how reach, in layout) bool {
	if img == nil {
		return f.failf("a command was given a nil image")
	}
	return f.claim(&img.r, touch{how, in})
}

func (f *Frame) claim(r *resource, t touch) bool {
	if !r.alive {
		return f.failf("%s was freed, or could not be made", r.label())
	}
	for i := range f.claims {
		if c := &f.claims[i]; c.r == r {
			if c.layout != t.layout {
				return f.failf("%s is both the target of a draw and bound to its shaders", r.label())
			}
			c.reach = c.with(t.reach)
			return f.err == nil
		}
	}
	f.claims = append(f.claims, claim{r, t})
	return f.err == nil
}

// synchronize records the one barrier that the claims need, if they need any.
// Drivers do not synchronize by address, so all but the changes of layout merge into one global dependency.
func (f *Frame) synchronize() {
	var src, dst reach
	for _, c := range f.claims {
		b, needed := between(c.r.history, c.touch)
		needed = needed && !f.fenced(c.r, b)
		c.r.history, c.r.lastUse, c.r.uploads = c.r.history.after(c.touch), f.ticket, c.r.uploads[:0]
		switch {
		case b.from != b.to:
			f.c.transitions[f.c.transitionCount] = C.FirnTransition{
				dependency: dependency(b.src, b.dst), image: c.r.c.image, aspect: c.r.c.aspect,
				from: C.VkImageLayout(b.from), to: C.VkImageLayout(b.to),
			}
			f.c.transitionCount++
		case needed && !f.device.dropBarriers:
			src, dst = src.with(b.src), dst.with(b.dst)
		}
	}
	f.barrier(src, dst)
	for _, c := range f.claims {
		c.r.barriers = f.barriers
	}
	clear(f.claims)
	f.claims = f.claims[:0]
}

// fenced reports whether the frame's last barrier already does what b would, for
// a resource that only compute shaders have touched, and not since that barrier.
// Dispatches with no written resource in common then run side by side.
func (f *Frame) fenced(r *resource, b barrier) bool {
	touchedSince := r.lastUse == f.ticket && r.barriers == f.barriers
	return !touchedSince && b.src.stages == stageCompute && f.latest.src.covers(b.src) && f.latest.dst.covers(b.dst)
}

// barrier records a global dependency together with the pending changes of layout.
func (f *Frame) barrier(src, dst reach) {
	if dst.stages == 0 && f.c.transitionCount == 0 {
		return
	}
	f.c.dependency = dependency(src, dst)
	C.firnBarrier(f.c)
	f.c.transitionCount = 0
	f.barriers++
	f.latest = barrier{src: src, dst: dst}
}

func dependency(src, dst reach) C.FirnDependency {
	return C.FirnDependency{
		srcStages: C.VkPipelineStageFlags2(src.stages), srcAccess: C.VkAccessFlags2(src.access),
		dstStages: C.VkPipelineStageFlags2(dst.stages), dstAccess: C.VkAccessFlags2(dst.access),
	}
}
