package raster

import (
	"cmp"
	"image"
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// mostRoom, which fills the scene's scratch with the shares of large triangles, holds the
// shadows of a village's trees in the nearest cascades.
const mostRoom = frame.ScratchBytes / int(unsafe.Sizeof(layout.LargeShare{}))

const headBytes = int(unsafe.Sizeof(layout.RasterQueue{}))

// compute draws small triangles an invocation each. It queues those that need clipping, the
// medium ones, which get a few invocations each, and the large ones, which get a workgroup or more.
//
// Clusters of props that look small are drawn last, unless the rest hides them.
type compute struct {
	camera, allViews               drawers
	clip, late, lateMedium         *gpu.Pipeline
	siftEarly, siftLate, reduce    *gpu.Pipeline
	clusterQueue, clipQueue, heads *gpu.Buffer
	pyramid                        *gpu.Buffer
	tiles                          image.Point // the pyramid's finest
	empty                          [3]layout.RasterQueue
	room                           int
	drawsHidden                    bool
	params                         layout.RasterParams
}

// drawers are the pipelines that are quicker when there are no cascades.
type drawers struct{ snow, props, medium, large *gpu.Pipeline }

func newDrawers(s *gpu.Scope, cameraOnly bool) drawers {
	small, only := shaders.Load("raster/small.comp"), frame.Flag(cameraOnly)
	return drawers{
		snow:   s.Compute(small, only, frame.Flag(false)),
		props:  s.Compute(small, only, frame.Flag(true)),
		medium: s.Compute(shaders.Load("raster/medium.comp"), only, frame.Flag(false)),
		large:  s.Compute(shaders.Load("raster/large.comp"), only),
	}
}

func newCompute(s *gpu.Scope, c Config) *compute {
	const tile = 1 << layout.PyramidShift
	room, tiles := cmp.Or(c.QueueRoom, mostRoom), c.Size.Add(image.Pt(tile-1, tile-1)).Div(tile)
	sift, yes := shaders.Load("raster/sift.comp"), frame.Flag(true)
	empty := layout.RasterQueue{Groups: [3]uint32{0, 1, 1}}
	return &compute{
		camera:       newDrawers(s, true),
		allViews:     newDrawers(s, false),
		late:         s.Compute(shaders.Load("raster/small.comp"), yes, yes, yes),
		lateMedium:   s.Compute(shaders.Load("raster/medium.comp"), yes, yes),
		heads:        s.Buffer("queue heads", int(unsafe.Sizeof(layout.RasterQueues{}))),
		clip:         s.Compute(shaders.Load("raster/clip.comp")),
		siftEarly:    s.Compute(sift, frame.Flag(false)),
		siftLate:     s.Compute(sift, frame.Flag(true)),
		reduce:       s.Compute(shaders.Load("raster/pyramid.comp")),
		clusterQueue: s.Buffer("cluster queue", 2*headBytes+4*layout.ListRoom),
		clipQueue:    s.Buffer("clip queue", headBytes+4*room),
		pyramid:      s.Buffer("depth pyramid", 4*tiles.X*(2*tiles.Y+layout.PyramidLevels)),
		tiles:        tiles,
		empty:        [3]layout.RasterQueue{empty, empty, empty},
		room:         room,
	}
}

func (c *compute) draw(f *gpu.Frame, sc *frame.Scene, d frame.Draws, t frame.Targets, views int) {
	mediums := min(2*c.room, sc.Spare.Size()/int(unsafe.Sizeof(layout.MediumTriangle{})))
	c.params = layout.RasterParams{QueueRoom: uint32(c.room), MediumRoom: uint32(mediums), Views: uint32(views)}
	f.Upload(c.heads, 0, gpu.Bytes(&c.empty))
	f.Upload(c.clipQueue, 0, gpu.Bytes(&c.empty[0]))
	f.Upload(c.clusterQueue, 0, gpu.SliceBytes(c.empty[:2]))
	const cameraGroups = int(unsafe.Offsetof(layout.DrawPlan{}.CameraGroups))
	with, groups := c.camera, cameraGroups
	if views > 1 {
		with, groups = c.allViews, int(unsafe.Offsetof(layout.DrawPlan{}.AllGroups))
		f.Fill(t.Cascades, 0)
	}
	f.Fill(t.Visibility, 0)
	draw := func(p *gpu.Pipeline, clipQueue gpu.Use) *gpu.Dispatch {
		return sc.Compute(f, p, gpu.Share(t.Visibility), gpu.Share(t.Cascades), gpu.Share(sc.Scratch), gpu.Read(d.Snow.Plan),
			gpu.Read(d.Snow.Items), gpu.Read(d.Snow.Indices), clipQueue, gpu.Read(c.clusterQueue), gpu.Share(c.heads), gpu.Share(sc.Spare)).Push(gpu.Bytes(&c.params))
	}
	sift := func(p *gpu.Pipeline) *gpu.Dispatch {
		uses := [...]gpu.Use{gpu.Read(d.Props.Plan), gpu.Read(c.pyramid), 7: gpu.Write(c.clusterQueue)}
		return sc.Compute(f, p, uses[:]...).Push(gpu.Bytes(&c.params))
	}

	if d.Props.Plan != nil {
		sift(c.siftEarly).Indirect(d.Props.Plan, groups)
		draw(with.props, gpu.Share(c.clipQueue)).Indirect(c.clusterQueue, 0)
	}
	d.Bodies.Sift(f, sc, t)
	draw(with.snow, gpu.Share(c.clipQueue)).Indirect(d.Snow.Plan, groups)
	draw(c.clip, gpu.Read(c.clipQueue)).Indirect(c.clipQueue, 0)
	draw(with.large, gpu.Use{}).Indirect(c.heads, int(unsafe.Offsetof(layout.RasterQueues{}.Large)))
	d.Bodies.Trace(f, sc, t, views, true)
	draw(with.medium, gpu.Use{}).Indirect(c.heads, 0)
	if d.Props.Plan == nil {
		return
	}

	if c.drawsHidden {
		f.Fill(c.pyramid, 0)
	} else {
		sc.Compute(f, c.reduce, gpu.Read(t.Visibility), gpu.Write(c.pyramid)).Over(c.tiles.X, c.tiles.Y)
	}
	sift(c.siftLate).Indirect(d.Props.Plan, cameraGroups)
	draw(c.late, gpu.Write(c.clipQueue)).Indirect(c.clusterQueue, headBytes)
	draw(c.lateMedium, gpu.Use{}).Indirect(c.heads, headBytes)
}

// DrawHidden turns the compute rasterizer's occlusion culling off, so that tests can compare.
func (r *Rasterizer) DrawHidden() {
	r.method.(*compute).drawsHidden = true
}

// Sifted starts with two [layout.RasterQueue], which count the clusters that the
// compute rasterizer drew early and late.
func (r *Rasterizer) Sifted() *gpu.Buffer {
	return r.method.(*compute).clusterQueue
}

// Heads holds the compute rasterizer's [layout.RasterQueues].
func (r *Rasterizer) Heads() *gpu.Buffer {
	return r.method.(*compute).heads
}
