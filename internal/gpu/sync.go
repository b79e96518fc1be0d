package gpu

// #include "commands.h"
import "C"

// claim is a touch that the next command makes.
type claim struct {
	r *resource
	touch
	shared bool
}

// claimBuffer declares that the next command touches b. It reports whether the frame is still sound.
func (f *Frame) claimBuffer(b *Buffer, how reach) bool {
	if b == nil {
		return f.failf("a command was given a nil buffer")
	}
	if h := &b.r.history; b.r.alive && h.read.covers(how) {
		f.rereads = append(f.rereads, &b.r)
		return f.err == nil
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
	if r.claim >= len(f.claims) || f.claims[r.claim].r != r {
		r.claim, f.claims = len(f.claims), append(f.claims, claim{r: r, touch: t})
		return f.err == nil
	}
	c := &f.claims[r.claim]
	if c.layout != t.layout {
		return f.failf("%s is both the target of a draw and bound to its shaders", r.label())
	}
	c.reach = c.with(t.reach)
	return f.err == nil
}

// latestBarrier is the last one in a frame's script. Until the script is played, it can be widened.
type latestBarrier struct {
	at       int // in the script
	editable bool
	opened   int // the device's count of barriers once the frame had opened
}

// synchronize makes the next command wait for all that its claims must. It takes a new barrier only if the
// command clashes with one since the latest, and otherwise widens that, so independent commands run side by side.
// Drivers do not synchronize by address, so all but the changes of layout merge into one global dependency.
func (f *Frame) synchronize() {
	d := f.device
	var src, dst reach
	clashes := false
	for i := range f.claims {
		c := &f.claims[i]
		b, needed := between(c.r.history, c.touch)
		last := c.r.written
		if c.writes() {
			last = c.r.touched
		}
		switch {
		case b.from != b.to:
			f.changeLayout(c.r, b)
		case c.shared && c.r.shared:
		case needed && last >= f.latest.opened && !d.dropBarriers:
			src, dst, clashes = src.with(b.src), dst.with(b.dst), clashes || last == d.barriers
		}
	}
	switch {
	case dst.stages == 0:
	case clashes || !f.latest.editable:
		f.addBarrier()
		fallthrough
	default:
		f.widenBarrier(src, dst)
	}
	for i := range f.claims {
		f.claims[i].r.note(f.claims[i].touch, f.ticket, d.barriers)
		f.claims[i].r.shared = f.claims[i].shared
	}
	for _, r := range f.rereads {
		r.lastUse, r.touched = f.ticket, d.barriers
	}
	f.claims, f.rereads = f.claims[:0], f.rereads[:0]
}

// note adds a touch to the resource's past.
func (r *resource) note(t touch, frame Ticket, barriers int) {
	if t.writes() || t.layout != r.history.layout {
		r.written = barriers
	}
	r.history, r.lastUse, r.touched, r.uploads, r.shared = r.history.after(t), frame, barriers, r.uploads[:0], false
}

func (f *Frame) changeLayout(r *resource, b barrier) {
	c := command[C.FirnTransition](&f.script, C.FIRN_TRANSITION)
	c.dependency, c.image, c.aspect = dependency(b.src, b.dst), r.c.image, r.c.aspect
	c.from, c.to = C.VkImageLayout(b.from), C.VkImageLayout(b.to)
	f.work.Barriers++
}

// addBarrier starts a new latest barrier, which does nothing until it is widened.
func (f *Frame) addBarrier() {
	f.latest.at, f.latest.editable = len(f.script), true
	f.device.barriers++
	command[C.FirnBarrier](&f.script, C.FIRN_BARRIER)
}

func (f *Frame) widenBarrier(src, dst reach) {
	d, more := &commandAt[C.FirnBarrier](f.script, f.latest.at).dependency, dependency(src, dst)
	if d.dstStages == 0 {
		f.work.Barriers++
	}
	d.srcStages, d.srcAccess = d.srcStages|more.srcStages, d.srcAccess|more.srcAccess
	d.dstStages, d.dstAccess = d.dstStages|more.dstStages, d.dstAccess|more.dstAccess
}

func dependency(src, dst reach) C.FirnDependency {
	return C.FirnDependency{
		srcStages: C.VkPipelineStageFlags2(src.stages), srcAccess: C.VkAccessFlags2(src.access),
		dstStages: C.VkPipelineStageFlags2(dst.stages), dstAccess: C.VkAccessFlags2(dst.access),
	}
}
