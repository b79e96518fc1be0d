package gpu

// #include "commands.h"
import "C"

import "slices"

// Timings are a frame's times on the device, in ms. They leave out presentation.
type Timings struct {
	Total  float64
	Passes []PassTime // in the order of first appearance
}

// PassTime is the time of all sections of one name.
type PassTime struct {
	Name string
	Ms   float64
}

// Pass starts a timed, labelled section, which lasts until the next. A name may
// recur, and its times add up. Past about a thousand in a frame, sections count towards the total only.
// The uploads that move to the front of the frame count towards its first section.
func (f *Frame) Pass(name string) {
	if f.err != nil || name == f.pass {
		return
	}
	f.endLabel()
	const lastSection = C.FIRN_MAX_TIMESTAMPS - 2 // one more timestamp ends the frame
	switch n := len(f.sections); {
	case len(f.script) == 0 && f.slices.current == 0:
		f.sections[0] = name
	case n < lastSection:
		f.timestamp(name)
	case n == lastSection:
		f.timestamp("")
	}
	// A timestamp drains the device, so this is the cheapest place for what the pass must wait for.
	f.addBarrier()
	f.pass = name
	f.beginLabel()
}

func (f *Frame) labelled() bool { return f.pass != "" && f.device.vk.labels != 0 }

func (f *Frame) beginLabel() {
	if f.labelled() {
		label := Bytes(&command[C.FirnLabel](&f.script, C.FIRN_BEGIN_LABEL).text)
		copy(label[:len(label)-1], f.pass)
	}
}

func (f *Frame) endLabel() {
	if f.labelled() {
		command[C.FirnHead](&f.script, C.FIRN_END_LABEL)
	}
}

// timestamp ends a section and begins one that counts towards pass, or towards none if that is empty.
func (f *Frame) timestamp(pass string) {
	f.reel.cuts = append(f.reel.cuts, len(f.script))
	command[C.FirnTimestamp](&f.script, C.FIRN_TIMESTAMP).index = C.uint32_t(len(f.sections))
	f.sections = append(f.sections, pass)
}

func (f *Frame) readTimings() *Timings {
	offer := &f.device.offer.c
	msPerTick := float64(offer.v10.limits.timestampPeriod) / 1e6
	t := &f.timings
	t.Total, t.Passes = 0, t.Passes[:0]
	for i, pass := range f.sections[:len(f.sections)-1] {
		ms := float64(elapsed(uint64(f.c.ticks[i]), uint64(f.c.ticks[i+1]), uint(offer.timestampBits))) * msPerTick
		t.Total += ms
		if pass == "" {
			continue
		}
		if j := slices.IndexFunc(t.Passes, func(p PassTime) bool { return p.Name == pass }); j >= 0 {
			t.Passes[j].Ms += ms
		} else {
			t.Passes = append(t.Passes, PassTime{pass, ms})
		}
	}
	return t
}

// elapsed returns the ticks between two readings of a counter of the given width, which may have wrapped.
// A second reading that lies just before the first counts as no time.
func elapsed(from, to uint64, bits uint) uint64 {
	unused := 64 - bits
	return uint64(max(0, int64((to-from)<<unused)>>unused))
}
