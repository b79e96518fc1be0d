package reservoir

import (
	"unsafe"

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
	ends  *gpu.Buffer // layout.Path
	queue *gpu.Buffer // layout.BounceQueue, and then the paths that hit something
}

var emptyQueue = layout.BounceQueue{Groups: [3]uint32{0, 1, 1}}

// reserve makes room for so many paths from each work pixel. If it fails, the old room stays.
func (s *Sampler) reserve(each int) error {
	p := &s.paths
	if each = max(each, 1); each == p.each {
		return nil
	}
	scope, count := p.device.Scope("reservoir"), each*s.grid.X*s.grid.Y
	ends := scope.Buffer("paths", count*int(unsafe.Sizeof(layout.Path{})))
	queue := scope.Buffer("bounce queue", int(unsafe.Sizeof(emptyQueue))+4*count)
	if err := scope.Err(); err != nil {
		scope.Free()
		return err
	}
	p.free()
	p.scope, p.each, p.ends, p.queue = scope, each, ends, queue
	return nil
}

func (p *paths) free() {
	if p.scope != nil {
		p.scope.Free()
	}
}

// followPaths traces the cosine rays, and lights what they hit.
func (s *Sampler) followPaths(f *gpu.Frame, sc *frame.Scene) {
	p := &s.paths
	s.choose(layout.ChannelAmbient)
	surfaces, push := gpu.Read(s.surfaces.now), gpu.Bytes(&s.sampling)
	sc.Compute(f, p.cast, surfaces, gpu.Write(p.ends), gpu.Write(p.queue)).Push(push).Over(s.grid.X, s.grid.Y, p.each)
	sc.Compute(f, p.bounce, surfaces, gpu.Write(p.ends), gpu.Read(p.queue)).Push(push).Indirect(p.queue, 0)
}
