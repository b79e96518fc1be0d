package render

import (
	"fmt"
	"slices"
	"time"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/snowmesh"
)

// Stats describes a finished frame. It is valid only during the call to OnFrame.
type Stats struct {
	Index   int
	FrameMs float64 // on the device, by timestamps
	CPUMs   float64 // to prepare and submit it
	Passes  []PassTime

	Snow      SnowStats
	Reservoir ReservoirStats
	Queue     QueueStats

	VRAMBytes, VRAMPeakBytes int64 // all device memory
}

// PassTime is the device's time in one pass.
type PassTime struct {
	Name string
	Ms   float64
	Rays int // that the light sampler sent through the whole scene in it, as the device counted
}

// SnowStats counts the snow's work on one frame, and what it holds.
type SnowStats struct {
	Path scene.SnowPath // as it ran
	// FullBuilds is 1 if the frame could keep nothing, as on first entry.
	FullBuilds, TilesBuilt, VerticesBuilt, Evictions int

	Resident, Slots int
	Late            int // tiles that wait for a later frame
	Reach           int // of each level, in cells; a tight budget shortens it

	Independent int // tiles that were built while some page was pending
	Declined    int // tiles that waited for a page of their own
	GlobalSkips int // 1 if the global gate held tiles back

	BudgetBytes, PeakBytes int64
}

// ReservoirStats describes the sampler on one frame.
type ReservoirStats struct {
	Grid  [2]int
	Bytes int64
	// SurfacePixels show a surface, and SpatialPixels of them spent spatial
	// reuse. The device counts both.
	SurfacePixels, SpatialPixels int
	Producers, ManifestCap       int
}

// A ledger follows submissions until the device has finished them.
type ledger struct {
	began   time.Time
	cpu     time.Duration // of the frame being recorded
	flights [gpu.FramesInFlight]flight
	latest  int   // the slot of the last submission
	sum     Stats // of the frame being finished, which may take several submissions
}

type flight struct {
	ticket gpu.Ticket
	ends   bool // it is its frame's last
	stats  Stats
}

func (r *Renderer) begin() (*gpu.Frame, error) {
	f, err := r.device.Begin()
	r.ledger.began = time.Now()
	return f, err
}

func (r *Renderer) submit(f *gpu.Frame, ends bool) (gpu.Ticket, error) {
	l := &r.ledger
	l.latest = f.Slot()
	fl := &l.flights[l.latest]
	ticket, err := f.Submit()
	r.health.note(err)
	l.cpu += time.Since(l.began) - f.DisplayWait()
	if tracer := r.options.Tracer; tracer != nil {
		tracer.Span("frames", fmt.Sprint("frame ", r.view.Index), l.began, time.Now())
	}
	*fl = flight{ticket: ticket, ends: ends && err == nil}
	if ends {
		fl.stats = r.recorded()
		l.cpu = 0
	}
	return ticket, err
}

// recorded is what is known of a frame before the device has run it.
func (r *Renderer) recorded() Stats {
	snow, spec := r.main.snow.Stats(), r.main.spec
	producers, manifestCap := r.lamps.Producers()
	return Stats{
		Index: r.view.Index,
		CPUMs: r.ledger.cpu.Seconds() * 1000,
		Queue: r.queueStats(),
		Snow:  snowStats(snow, r.Settings().SnowPath, spec.budget),
		Reservoir: ReservoirStats{
			Grid: [2]int{spec.grid.X, spec.grid.Y}, Bytes: r.main.sampler.Bytes(),
			Producers: producers, ManifestCap: manifestCap,
		},
	}
}

func snowStats(snow snowmesh.Stats, path scene.SnowPath, budget int64) SnowStats {
	return SnowStats{
		Path:       path,
		FullBuilds: snow.FullBuilds, TilesBuilt: snow.Tiles, VerticesBuilt: snow.Vertices, Evictions: snow.Evictions,
		Resident: snow.Resident, Slots: snow.Slots, Late: snow.Waiting, Reach: snow.Reach,
		Independent: snow.Independent, Declined: snow.Declined, GlobalSkips: snow.GlobalSkips,
		BudgetBytes: budget, PeakBytes: snow.Bytes,
	}
}

// finished is called by the device, in order.
func (r *Renderer) finished(ticket gpu.Ticket, t *gpu.Timings) {
	l := &r.ledger
	slot := slices.IndexFunc(l.flights[:], func(f flight) bool { return f.ticket == ticket })
	if slot < 0 {
		return
	}
	if !r.warnedOfProps && r.props.Overflowed(slot) {
		r.warnedOfProps = true
		r.options.Warn("more props are in view than the draw lists hold, so they are drawn more coarsely; " +
			"scatter fewer, or use simpler models")
	}
	if tracer := r.options.Tracer; tracer != nil {
		tracer.Count("device ms", time.Now(), t.Total)
	}
	if r.options.OnFrame == nil {
		return
	}
	l.sum.add(t)
	if !l.flights[slot].ends {
		return
	}
	s, memory := &l.flights[slot].stats, r.device.Memory()
	s.FrameMs, s.Passes = l.sum.FrameMs, l.sum.Passes
	s.VRAMBytes, s.VRAMPeakBytes = memory.Bytes, memory.Peak
	counts := r.main.sampler.Counts(slot)
	s.Reservoir.SurfacePixels, s.Reservoir.SpatialPixels = counts.Surface, counts.Spatial
	for i := range s.Passes {
		s.Passes[i].Rays = counts.Rays(s.Passes[i].Name)
	}
	r.options.OnFrame(s)
	l.sum = Stats{Passes: l.sum.Passes[:0]}
}

func (s *Stats) add(t *gpu.Timings) {
	s.FrameMs += t.Total
	for _, p := range t.Passes {
		i := slices.IndexFunc(s.Passes, func(q PassTime) bool { return q.Name == p.Name })
		if i < 0 {
			i, s.Passes = len(s.Passes), append(s.Passes, PassTime{Name: p.Name})
		}
		s.Passes[i].Ms += p.Ms
	}
}
