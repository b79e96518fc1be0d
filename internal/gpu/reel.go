package gpu

// #cgo noescape firnRecord
// #cgo nocallback firnRecord
// #cgo noescape firnSubmit
// #cgo nocallback firnSubmit
// #include "commands.h"
import "C"

// Recording commands is most of what a driver does on the host, and most of a frame's are the same as last
// time. So the passes that have stopped changing are kept in command buffers, which are submitted again.
const (
	// mostRuns are reused in one frame, with a new command buffer before, between and after them.
	mostRuns = (C.FIRN_MAX_SUBMITTED - 1) / 2
	// mostRecordings are kept for one slot.
	mostRecordings = 3 * mostRuns
)

// A reel is the command buffers of one slot, and what it remembers of the slot's last frame.
type reel struct {
	once       []C.VkCommandBuffer // for a slice each, or for what lies around the runs
	recordings [mostRecordings]recording
	destroyed  int // the device's count of resources when the recordings were last valid

	cuts []int // where each section starts in the frame's script
	past past
}

type recording struct {
	commands C.VkCommandBuffer
	script   script
	used     Ticket
}

func (r *reel) allocate(f *Frame) error {
	r.past.script = newScript()
	for i := range r.recordings {
		r.recordings[i].script = newScript()
		if err := check("preparing a frame", C.firnAllocateCommands(f.c, f.c.keptPool, &r.recordings[i].commands)); err != nil {
			return err
		}
	}
	for range mostRuns + 1 {
		if err := r.addOnce(f); err != nil {
			return err
		}
	}
	return nil
}

func (r *reel) addOnce(f *Frame) error {
	var commands C.VkCommandBuffer
	err := check("preparing a frame", C.firnAllocateCommands(f.c, f.c.pool, &commands))
	if err == nil {
		r.once = append(r.once, commands)
	}
	return err
}

// play submits what has been written since the last call, as the frame's current slice.
func (f *Frame) play(ends bool) error {
	d, r := f.device, f.reel
	var runs []span
	if f.slices.current == 0 {
		_ = d.must("beginning a frame", C.firnReset(f.c)) // the error sticks
		if ends {
			r.cuts = append(r.cuts, len(f.script))
			runs = r.past.calmRuns(f.script, r.cuts)
		}
	}
	var room [C.FIRN_MAX_SUBMITTED]C.VkCommandBuffer
	list, opening, done := room[:0], f.opening.close(d.dropBarriers), 0
	for i := 0; i <= len(runs); i++ {
		run := span{len(f.script), len(f.script)}
		if i < len(runs) {
			run = runs[i]
		}
		if i == 0 || run.start > done {
			list = append(list, r.once[f.slices.current+i])
			f.record(list[len(list)-1], C.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, opening, f.script[done:run.start])
		}
		if opening, done = nil, run.end; i < len(runs) {
			list = append(list, f.kept(f.script[run.start:run.end]))
		}
	}
	f.script, f.latest.editable = f.script[:0], false
	if d.broken != nil {
		return d.broken
	}
	return d.must("submitting a frame", C.firnSubmit(f.c, &list[0], C.uint32_t(len(list)), vkBool(ends && f.present == nil)))
}

func (f *Frame) record(to C.VkCommandBuffer, usage C.VkCommandBufferUsageFlags, first, second script) {
	if d := f.device; d.broken == nil {
		a, aWords := first.c()
		b, bWords := second.c()
		_ = d.must("recording a frame", C.firnRecord(f.c, to, usage, a, aWords, b, bWords)) // the error sticks
		f.work.Recorded += 8 * (len(first) + len(second))
	}
}

// kept returns a command buffer that holds a script. If there is none, it takes the one that has gone unused longest.
func (f *Frame) kept(s script) C.VkCommandBuffer {
	r := f.reel
	// A new resource may have the handle of a destroyed one.
	if r.destroyed != f.device.destroyed {
		r.destroyed = f.device.destroyed
		for i := range r.recordings {
			r.recordings[i].script = r.recordings[i].script[:0]
		}
	}
	oldest := &r.recordings[0]
	for i := range r.recordings {
		switch kept := &r.recordings[i]; {
		case kept.script.equal(s):
			kept.used = f.ticket
			f.work.Reused += 8 * len(s)
			return kept.commands
		case kept.used < oldest.used:
			oldest = kept
		}
	}
	oldest.script, oldest.used = append(oldest.script[:0], s...), f.ticket
	f.record(oldest.commands, 0, nil, s)
	return oldest.commands
}
