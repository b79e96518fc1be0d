package raster

import (
	"cmp"
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

const defaultQueueRoom = 1 << 19

// compute draws small triangles an invocation each, and then the large and
// clipped ones that those queued, a workgroup or more each.
type compute struct {
	small, large *gpu.Pipeline
	queue        *gpu.Buffer
	empty        layout.LargeQueue
	params       layout.RasterParams
}

func newCompute(s *gpu.Scope, c Config) *compute {
	room := cmp.Or(c.QueueRoom, defaultQueueRoom)
	return &compute{
		small:  s.Compute(shaders.Load("raster/small.comp")),
		large:  s.Compute(shaders.Load("raster/large.comp")),
		queue:  s.Buffer("large triangles", int(unsafe.Sizeof(layout.LargeQueue{}))+room*int(unsafe.Sizeof(layout.LargeWork{}))),
		empty:  layout.LargeQueue{Groups: [3]uint32{0, 1, 1}},
		params: layout.RasterParams{QueueRoom: uint32(room)},
	}
}

func (c *compute) draw(f *gpu.Frame, sc *frame.Scene, d frame.Draws, t frame.Targets, views int) {
	groups := unsafe.Offsetof(layout.DrawPlan{}.CameraGroups)
	f.Upload(c.queue, 0, gpu.Bytes(&c.empty))
	f.Fill(t.Visibility, 0)
	if views > 1 {
		groups = unsafe.Offsetof(layout.DrawPlan{}.AllGroups)
		f.Fill(t.Cascades, 0)
	}
	c.params.Views = uint32(views)
	dispatch := func(p *gpu.Pipeline, queue gpu.Use) *gpu.Dispatch {
		return sc.Compute(f, p, gpu.Read(d.Plan), gpu.Read(d.Items), gpu.Read(d.Indices),
			gpu.Write(t.Visibility), gpu.Write(t.Cascades), queue).Push(gpu.Bytes(&c.params))
	}
	dispatch(c.small, gpu.Write(c.queue)).Indirect(d.Plan, int(groups))
	dispatch(c.large, gpu.Read(c.queue)).Indirect(c.queue, 0)
}
