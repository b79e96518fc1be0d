package gpu

// #include "commands.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"time"
	"unsafe"
)

// FramesInFlight is how many frames the host may be ahead of the device.
const FramesInFlight = 2

// Ticket numbers the submitted frames, from 1.
type Ticket uint64

var errNotRecording = errors.New("the frame has been submitted already")

// Frame records the commands of one frame, from Begin to Submit. Its first
// error sticks: later commands do nothing, and Submit returns it.
type Frame struct {
	device *Device
	c      *C.FirnFrame
	slot   int
	ticket Ticket
	err    error

	script     script
	opening    opening
	reel       *reel
	claims     []claim
	rereads    []*resource // claims that are like an earlier one since the last write, and so wait for nothing
	latest     latestBarrier
	hostWrites reach // to read-back buffers
	work       Work
	staging    staging
	present    *Image
	showing    time.Duration
	slices     slicing

	pass     string
	sections []string // the pass that each timestamp begins
	timings  Timings
}

func newFrame(d *Device, slot int) (*Frame, error) {
	f := &Frame{device: d, slot: slot, reel: new(reel), err: errNotRecording, c: (*C.FirnFrame)(C.calloc(1, C.sizeof_FirnFrame))}
	f.script, f.opening.script = newScript(), newScript()
	if err := check("preparing a frame", C.firnCreateFrame(d.vk, f.c)); err != nil {
		return f, err
	}
	return f, f.reel.allocate(f)
}

func (f *Frame) destroy() {
	C.firnDestroyFrame(f.c)
	C.free(unsafe.Pointer(f.c))
	f.c, f.err = nil, errClosed
}

// Begin waits for the frame before last, and starts a new one in its slot.
func (d *Device) Begin() (*Frame, error) {
	if err := cmp.Or(d.submitAbandoned(), d.broken); err != nil {
		return nil, err
	}
	ticket := d.submitted + 1
	if ticket > FramesInFlight {
		if err := d.Wait(ticket - FramesInFlight); err != nil {
			return nil, err
		}
	}
	f := d.frameOf(ticket)
	*f = Frame{
		device: d, c: f.c, slot: f.slot, ticket: ticket,
		script: f.script[:0], opening: opening{script: f.opening.script[:0]},
		claims: f.claims[:0], rereads: f.rereads[:0], staging: f.staging, sections: append(f.sections[:0], ""), timings: f.timings,
		reel: f.reel,
	}
	f.reel.cuts = append(f.reel.cuts[:0], 0)
	f.staging.recycle(d)
	d.recording = f
	f.open()
	return f, nil
}

func (d *Device) frameOf(t Ticket) *Frame { return d.frames[(t-1)%FramesInFlight] }

// submitAbandoned submits a frame that was begun and left, since the resources' histories include its commands.
func (d *Device) submitAbandoned() error {
	if d.recording == nil {
		return nil
	}
	d.recording.present = nil
	return d.recording.submit()
}

// must is check for a call after whose failure the queue's state is unknown.
func (d *Device) must(doing string, result C.VkResult) error {
	if result < 0 && d.broken == nil {
		d.broken = check(doing, result)
	}
	return d.broken
}

// Slot is below FramesInFlight. No two unfinished frames share it, so it can pick a per-frame read-back buffer.
func (f *Frame) Slot() int { return f.slot }

// Work counts what a frame asks of the driver.
type Work struct {
	Commands int // dispatches, draws and transfers
	Barriers int
	Uploaded int // bytes
	// Recorded is the bytes of commands that the driver had to record, and Reused those that it had kept.
	Recorded, Reused int
}

// Work returns the counts of the frame that was begun last.
func (d *Device) Work() Work {
	if d.recording != nil {
		return d.recording.work
	}
	return d.frameOf(d.submitted).work
}

// Fail makes err the frame's error, unless it has one. It is for a pass that finds a fault while it records.
func (f *Frame) Fail(err error) { f.err = cmp.Or(f.err, err) }

// failf makes the frame fail, unless it has already. It returns false, for callers that report soundness.
func (f *Frame) failf(format string, args ...any) bool {
	if f.err == nil {
		f.err = fmt.Errorf(format, args...)
	}
	return false
}

// ready begins a command. It reports whether the frame is sound, and zeroes any new resources.
func (f *Frame) ready() bool {
	if f.err == nil && len(f.device.fresh) > 0 {
		f.zeroFresh()
	}
	return f.err == nil
}

func (f *Frame) zeroFresh() {
	fresh := f.device.fresh
	f.device.fresh = nil
	for _, r := range fresh {
		switch u := r.use(); {
		case u.buffer != nil && u.buffer.r.alive:
			f.Fill(u.buffer, 0)
		case u.image != nil && u.image.r.alive:
			f.Clear(u.image)
		}
	}
}

// Submit sends the frame to the device, and does not wait. It returns the
// frame's first error, in which case only the commands before it run, or else any validation messages.
func (f *Frame) Submit() (Ticket, error) {
	d := f.device
	if d.recording != f {
		return f.ticket, f.err
	}
	if f.present != nil && f.ready() && f.claimImage(f.present, transferRead, layoutGeneral) {
		f.synchronize()
	}
	recorded := f.err
	if recorded != nil {
		f.present = nil
	}
	return f.ticket, cmp.Or(recorded, f.submit(), d.report())
}

func (f *Frame) submit() error {
	d := f.device
	if d.broken != nil { // by an earlier slice, which left nothing to record into
		d.recording, f.err = nil, errNotRecording
		return d.broken
	}
	if f.hostWrites.stages != 0 {
		f.addBarrier()
		f.widenBarrier(f.hostWrites, reach{stageHost, readHost})
	}
	f.endLabel()
	f.timestamp("")
	d.recording, f.err = nil, errNotRecording
	if err := f.play(true); err != nil {
		return err
	}
	d.submitted = f.ticket
	if f.present == nil {
		return nil
	}
	began := time.Now()
	err := d.swapchain.show(f)
	f.showing = time.Since(began)
	return err
}

// DisplayWait returns how much of Submit's time went to presentation, which with vsync is mostly waiting.
func (f *Frame) DisplayWait() time.Duration { return f.showing }

// Wait returns once the frame with ticket t, and so each one before it, has finished.
func (d *Device) Wait(t Ticket) error {
	if d.broken == nil && t > d.submitted {
		return fmt.Errorf("waiting for frame %d, which has not been submitted", t)
	}
	for d.finished < t && d.broken == nil {
		f := d.frameOf(d.finished + 1)
		if d.must("waiting for a frame", C.firnWait(f.c, C.uint32_t(len(f.sections)))) != nil {
			break
		}
		d.finished = f.ticket
		d.collect()
		timings := f.readTimings()
		d.learn(f.slices, timings.Total)
		if d.onFinished != nil {
			d.onFinished(f.ticket, timings)
		}
	}
	return d.broken
}

// OnFinished sets the function that hears of each finished frame: in order,
// from Begin, Wait, Finish or Close, before the frame's slot is used again.
// The timings are valid during the call only.
func (d *Device) OnFinished(f func(Ticket, *Timings)) { d.onFinished = f }
