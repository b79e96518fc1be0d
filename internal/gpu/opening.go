package gpu

// #include "commands.h"
import "C"

// An opening is the front of a frame, where the uploads and small fills go that no earlier command of the
// frame can see. They share one barrier after them, in place of two each that would drain the device.
type opening struct {
	script script
	closed bool // it has been played
}

// The barriers around an opening order it against all that any command can do.
var anyAccess = reach{stageAll, readMemory | writeMemory}

// open begins a frame, after all work of the frames before it.
func (f *Frame) open() {
	s, d := &f.opening.script, f.device
	command[C.FirnBarrier](s, C.FIRN_BARRIER).dependency = dependency(reach{stageAll, writeMemory}, anyAccess)
	command[C.FirnTimestamp](s, C.FIRN_TIMESTAMP)
	d.barriers += 2
	f.latest.opened, f.work.Barriers = d.barriers, 2
}

// close returns the opening's commands, once.
func (o *opening) close(dropBarrier bool) script {
	if o.closed {
		return nil
	}
	if o.closed = true; !dropBarrier {
		command[C.FirnBarrier](&o.script, C.FIRN_BARRIER).dependency = dependency(transferWrite, anyAccess)
	}
	return o.script
}

// overwrite returns the script for a transfer that only writes a span of b, or nil if the frame has failed.
// Successive ones to disjoint spans need no barrier between them.
func (f *Frame) overwrite(b *Buffer, written span) *script {
	r, o := &b.r, &f.opening
	early := r.touched < f.latest.opened && !o.closed
	if r.alive && r.lastUse == f.ticket && len(r.uploads) > 0 && r.uploads.add(written) {
		if f.work.Commands++; early {
			return &o.script
		}
		r.touched, r.written = f.device.barriers, f.device.barriers
		return &f.script
	}
	if !f.claimBuffer(b, transferWrite) {
		return nil
	}
	s := &o.script
	if early && r.lastUse != f.ticket {
		f.claims = f.claims[:0]
		f.work.Commands++
		r.note(touch{reach: transferWrite}, f.ticket, f.latest.opened-1)
	} else {
		s = f.transfer()
	}
	r.uploads.add(written)
	return s
}
