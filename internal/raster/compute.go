package raster

import (
	"cmp"
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// defaultQueueRoom is the most workgroups that every device can dispatch along an axis.
const defaultQueueRoom = 65535

// compute draws small triangles an invocation each. It queues those that need
// clipping, and then the large ones, which get a workgroup or more each.
type compute struct {
	small, clip, large    *gpu.Pipeline
	clipQueue, largeQueue *gpu.Buffer
	empty                 layout.RasterQueue
	params                layout.RasterParams
}

func newCompute(s *gpu.Scope, c Config) *compute {
	const head = int(unsafe.Sizeof(layout.RasterQueue{}))
	room := cmp.Or(c.QueueRoom, defaultQueueRoom)
	return &compute{
		small:      s.Compute(shaders.Load("raster/small.comp")),
		clip:       s.Compute(shaders.Load("raster/clip.comp")),
		large:      s.Compute(shaders.Load("raster/large.comp")),
		clipQueue:  s.Buffer("clip queue", head+4*room),
		largeQueue: s.Buffer("large queue", head+room*int(unsafe.Sizeof(layout.LargeShare{}))),
		empty:      layout.RasterQueue{Groups: [3]uint32{0, 1, 1}},
		params:     layout.RasterParams{QueueRoom: uint32(room)},
	}
}

func (c *compute) draw(f *gpu.Frame, sc *frame.Scene, d frame.Draws, t frame.Targets, views int) {
	groups := unsafe.Offsetof(layout.DrawPlan{}.CameraGroups)
	f.Upload(c.clipQueue, 0, gpu.Bytes(&c.empty))
	f.Upload(c.largeQueue, 0, gpu.Bytes(&c.empty))
	f.Fill(t.Visibility, 0)
	if views > 1 {
		groups = unsafe.Offsetof(layout.DrawPlan{}.AllGroups)
		f.Fill(t.Cascades, 0)
	}
	c.params.Views = uint32(views)
	dispatch := func(p *gpu.Pipeline, clipQueue gpu.Use) *gpu.Dispatch {
		return sc.Compute(f, p, gpu.Write(t.Visibility), gpu.Write(t.Cascades), gpu.Write(c.largeQueue),
			gpu.Read(d.Plan), gpu.Read(d.Items), gpu.Read(d.Indices), clipQueue).Push(gpu.Bytes(&c.params))
	}
	dispatch(c.small, gpu.Write(c.clipQueue)).Indirect(d.Plan, int(groups))
	dispatch(c.clip, gpu.Read(c.clipQueue)).Indirect(c.clipQueue, 0)
	dispatch(c.large, gpu.Use{}).Indirect(c.largeQueue, 0)
}
