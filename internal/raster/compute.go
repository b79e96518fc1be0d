package raster

import (
	"cmp"
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// defaultQueueRoom holds the shadows of a village's trees in the nearest cascades.
const defaultQueueRoom = 1 << 18

// compute draws small triangles an invocation each. It queues those that need
// clipping, and then the large ones, which get a workgroup or more each.
type compute struct {
	snow, props           setUp
	large                 *gpu.Pipeline
	clipQueue, largeQueue *gpu.Buffer
	empty                 layout.RasterQueue
	params                layout.RasterParams
}

// setUp takes the triangles of one kind of list to the screen.
type setUp struct{ small, clip *gpu.Pipeline }

func newSetUp(s *gpu.Scope, props bool) setUp {
	return setUp{
		small: s.Compute(shaders.Load("raster/small.comp"), frame.Flag(props)),
		clip:  s.Compute(shaders.Load("raster/clip.comp"), frame.Flag(props)),
	}
}

func newCompute(s *gpu.Scope, c Config) *compute {
	const head = int(unsafe.Sizeof(layout.RasterQueue{}))
	room := cmp.Or(c.QueueRoom, defaultQueueRoom)
	return &compute{
		snow:       newSetUp(s, false),
		props:      newSetUp(s, true),
		large:      s.Compute(shaders.Load("raster/large.comp")),
		clipQueue:  s.Buffer("clip queue", head+4*room),
		largeQueue: s.Buffer("large queue", head+room*int(unsafe.Sizeof(layout.LargeShare{}))),
		empty:      layout.RasterQueue{Groups: [3]uint32{0, 1, 1}},
		params:     layout.RasterParams{QueueRoom: uint32(room)},
	}
}

func (c *compute) draw(f *gpu.Frame, sc *frame.Scene, d frame.Draws, t frame.Targets, views int) {
	c.params.Views = uint32(views)
	f.Upload(c.largeQueue, 0, gpu.Bytes(&c.empty))
	f.Fill(t.Visibility, 0)
	if views > 1 {
		f.Fill(t.Cascades, 0)
	}
	c.drawLists(f, sc, c.snow, d.Snow, t)
	if d.Props.Plan != nil {
		c.drawLists(f, sc, c.props, d.Props, t)
	}
	sc.Compute(f, c.large, gpu.Write(t.Visibility), gpu.Write(t.Cascades), gpu.Write(c.largeQueue)).
		Push(gpu.Bytes(&c.params)).Indirect(c.largeQueue, 0)
}

func (c *compute) drawLists(f *gpu.Frame, sc *frame.Scene, with setUp, d frame.DrawLists, t frame.Targets) {
	groups := unsafe.Offsetof(layout.DrawPlan{}.CameraGroups)
	if c.params.Views > 1 {
		groups = unsafe.Offsetof(layout.DrawPlan{}.AllGroups)
	}
	dispatch := func(p *gpu.Pipeline, clipQueue gpu.Use) *gpu.Dispatch {
		return sc.Compute(f, p, gpu.Write(t.Visibility), gpu.Write(t.Cascades), gpu.Write(c.largeQueue),
			gpu.Read(d.Plan), gpu.Read(d.Items), gpu.Read(d.Indices), clipQueue).Push(gpu.Bytes(&c.params))
	}
	f.Upload(c.clipQueue, 0, gpu.Bytes(&c.empty))
	dispatch(with.small, gpu.Write(c.clipQueue)).Indirect(d.Plan, int(groups))
	dispatch(with.clip, gpu.Read(c.clipQueue)).Indirect(c.clipQueue, 0)
}
