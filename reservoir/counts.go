package reservoir

import (
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

// counts is what the device counts on each frame.
type counts struct {
	clear, tally *gpu.Pipeline
	work         *gpu.Buffer                     // layout.WorkCounts
	tallies      [gpu.FramesInFlight]*gpu.Buffer // layout.Tally
}

func newCounts(scope *gpu.Scope) counts {
	c := counts{clear: pipeline(scope, "clear"), tally: pipeline(scope, "tally"), work: scope.Buffer("counts", sizeOf[layout.WorkCounts]())}
	for i := range c.tallies {
		c.tallies[i] = scope.Readback("counts", sizeOf[layout.Tally]())
	}
	return c
}

// clearCounts is a dispatch, since a fill would put a barrier before each of the counts' first users.
func (s *Sampler) clearCounts(f *gpu.Frame, sc *frame.Scene) {
	lamps, ambient := &s.channels[layout.ChannelLamps], s.choose(layout.ChannelAmbient)
	sc.Compute(f, s.counts.clear, gpu.Write(s.counts.work), gpu.Write(lamps.rays), gpu.Write(ambient.rays),
		gpu.Write(s.queues), gpu.Write(s.paths.hits)).Push(gpu.Bytes(&s.sampling)).Groups(1)
}

func (s *Sampler) tally(f *gpu.Frame) {
	f.Compute(s.counts.tally, gpu.Read(s.queues), gpu.Read(s.channels[layout.ChannelLamps].rays),
		gpu.Read(s.channels[layout.ChannelAmbient].rays), gpu.Write(s.counts.tallies[f.Slot()])).Groups(1)
}

// Counts describes a finished frame.
type Counts struct {
	Surface, Spatial int // work pixels that showed a surface, and those of them that spent spatial reuse
	rays             [layout.Channels]layout.RayCounts
}

// Counts returns those of the finished frame that had this slot.
func (s *Sampler) Counts(slot int) Counts {
	t := &gpu.View[layout.Tally](s.counts.tallies[slot])[0]
	return Counts{int(t.Surface), int(t.Spatial), t.Rays}
}

// Rays returns how many rays a pass sent through the whole scene.
func (c *Counts) Rays(pass string) int {
	lamps, ambient := &c.rays[layout.ChannelLamps], &c.rays[layout.ChannelAmbient]
	switch pass {
	case "sample":
		return int(lamps.Initial + ambient.Initial)
	case "bounce":
		return int(lamps.Temporal + ambient.Bounce)
	case "temporal":
		return int(ambient.Temporal)
	case "spatial":
		return int(lamps.Spatial + ambient.Spatial)
	}
	return 0
}
