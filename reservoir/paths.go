package reservoir

import (
	"cmp"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

// paths holds a frame's cosine rays, between the passes that follow them.
type paths struct {
	device       *gpu.Device
	cast, bounce *gpu.Pipeline

	scope *gpu.Scope
	each  int         // how many a work pixel has room for
	many  *gpu.Buffer // layout.Path, if it has more than one
	hits  *gpu.Buffer // a layout.Queue of the paths that hit something
}

// reserve makes room for so many paths from each work pixel. If it fails, the old room stays.
func (s *Sampler) reserve(each int) error {
	p := &s.paths
	if each = max(each, 1); each == p.each {
		return nil
	}
	scope, count := p.device.Scope("reservoir"), each*s.grid.X*s.grid.Y
	hits := scope.Buffer("bounce queue", sizeOf[layout.Queue]()+count*sizeOf[uint32]())
	var many *gpu.Buffer
	if each > 1 {
		many = scope.Buffer("paths", count*sizeOf[layout.Path]())
	}
	if err := scope.Err(); err != nil {
		scope.Free()
		return err
	}
	p.free()
	p.scope, p.each, p.many, p.hits = scope, each, many, hits
	return nil
}

func (p *paths) free() {
	if p.scope != nil {
		p.scope.Free()
	}
}

// pathEnds is where this frame's paths lie. One each fits in the history that the denoiser will write next.
func (s *Sampler) pathEnds() *gpu.Buffer { return cmp.Or(s.paths.many, s.history.before) }

// castPaths traces the cosine rays.
func (s *Sampler) castPaths(f *gpu.Frame, sc *frame.Scene) {
	p, c := &s.paths, s.choose(layout.ChannelAmbient)
	s.runQueue(f, sc, layout.QueueCasters, p.cast, gpu.Read(s.surfaces.now), gpu.Write(s.pathEnds()), gpu.Write(c.rays), gpu.Write(p.hits))
}

// lightBounces lights what they hit.
func (s *Sampler) lightBounces(f *gpu.Frame, sc *frame.Scene) {
	p, c := &s.paths, s.choose(layout.ChannelAmbient)
	s.withQueues(f, sc, gpu.Read(s.queues), p.bounce, gpu.Read(s.surfaces.now), gpu.Write(s.pathEnds()), gpu.Write(c.rays), gpu.Read(p.hits)).
		Indirect(p.hits, 0)
}
