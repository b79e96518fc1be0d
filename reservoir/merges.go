package reservoir

import (
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

// merges are the pipelines of the temporal and spatial steps, by what may block their rays.
type merges struct {
	temporal, ambient byBlockers
	spatial           [layout.Channels]byBlockers
}

type byBlockers [layout.BlockersAll + 1]*gpu.Pipeline

func newMerges(scope *gpu.Scope) (m merges) {
	each := func(shader string, channel int, blockers ...uint32) (made byBlockers) {
		for _, b := range blockers {
			made[b] = pipeline(scope, shader, b, uint32(channel))
		}
		return made
	}
	m.temporal = each("temporal", layout.ChannelLamps, layout.BlockersBodies, layout.BlockersMovers, layout.BlockersAll)
	m.ambient = each("ambient", layout.ChannelAmbient, layout.BlockersBodies, layout.BlockersAll)
	for i := range m.spatial {
		m.spatial[i] = each("spatial", i, layout.BlockersNone, layout.BlockersAll)
	}
	return m
}

// temporalUses are those of a shader that includes reservoir/history.glsl.
func (s *Sampler) temporalUses(c *channel) [11]gpu.Use {
	return [...]gpu.Use{
		gpu.Read(s.surfaces.now), gpu.Read(s.surfaces.before), gpu.Read(s.links), gpu.Read(c.rows.before), gpu.Read(c.tints.before),
		gpu.Write(c.rays), gpu.Write(c.rows.now), gpu.Write(c.tints.now), gpu.Write(c.light), gpu.Write(c.fresh), gpu.Read(s.pathEnds()),
	}
}

// mergeHistory takes the producers' temporal step for the pixels in a queue.
func (s *Sampler) mergeHistory(f *gpu.Frame, sc *frame.Scene, queue int, blockers uint32) {
	if s.has(layout.SamplingReused) && !s.has(layout.SamplingRestart) {
		uses := s.temporalUses(s.choose(layout.ChannelLamps))
		s.runQueue(f, sc, queue, s.merge.temporal[blockers], uses[:]...)
	}
}

func (s *Sampler) mergeWary(f *gpu.Frame, sc *frame.Scene) {
	s.mergeHistory(f, sc, layout.QueueWary, layout.BlockersAll)
}

func (s *Sampler) mergeCalm(f *gpu.Frame, sc *frame.Scene) {
	blockers := layout.BlockersBodies
	if s.last.MovingProps {
		blockers = layout.BlockersMovers
	}
	s.mergeHistory(f, sc, layout.QueueCalm, blockers)
}

// mergeAmbient makes reservoirs of the paths, and takes their temporal step.
func (s *Sampler) mergeAmbient(f *gpu.Frame, sc *frame.Scene) {
	uses, blockers := s.temporalUses(s.choose(layout.ChannelAmbient)), layout.BlockersBodies
	if s.last.Exact {
		blockers = layout.BlockersAll
	}
	s.runQueue(f, sc, layout.QueueSurfaces, s.merge.ambient[blockers], uses[:]...)
}

// mergeNeighbours takes both channels' spatial step.
func (s *Sampler) mergeNeighbours(f *gpu.Frame, sc *frame.Scene) {
	for i, queue := range [...]int{layout.ChannelLamps: layout.QueueTurns, layout.ChannelAmbient: layout.QueueAmbientTurns} {
		c, blockers := s.choose(i), layout.BlockersNone
		if s.last.Exact || i == layout.ChannelLamps && !s.has(layout.SamplingThrifty) {
			blockers = layout.BlockersAll
		}
		s.runQueue(f, sc, queue, s.merge.spatial[i][blockers], gpu.Read(s.surfaces.now), gpu.Read(s.links), gpu.Read(c.rows.now),
			gpu.Read(c.tints.now), gpu.Write(c.light), gpu.Write(c.fresh), gpu.Write(c.rays))
	}
}
