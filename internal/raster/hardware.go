package raster

import (
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// hardware draws into attachments, and moves the result to the targets.
type hardware struct {
	scope                *gpu.Scope
	config               Config
	masked               [2]*gpu.Pipeline // for the camera and the cascades; made when a scene first has masks
	camera, cascade      pipelines
	pack                 *gpu.Pipeline
	words, depth, shadow *gpu.Image
	view                 int32
}

type pipelines struct{ snow, props *gpu.Pipeline }

func newHardware(s *gpu.Scope, c Config) *hardware {
	patch, cluster := shaders.Load("raster/patch.vert"), shaders.Load("raster/cluster.vert")
	word := shaders.Load("raster/word.frag")
	return &hardware{
		scope: s, config: c,
		camera: pipelines{
			snow:  s.Graphics(gpu.GraphicsDesc{Vertex: patch, Fragment: word, Color: gpu.R32UI, Cull: gpu.CullBack}),
			props: s.Graphics(gpu.GraphicsDesc{Vertex: cluster, Fragment: word, Color: gpu.R32UI, Cull: gpu.CullBack}),
		},
		// The same faces as toScreen in shaders/raster/triangle.glsl, which says why.
		cascade: pipelines{
			snow:  s.Graphics(gpu.GraphicsDesc{Vertex: patch, Cull: gpu.CullFront}),
			props: s.Graphics(gpu.GraphicsDesc{Vertex: cluster, Cull: gpu.CullNone}),
		},
		pack:   s.Compute(shaders.Load("raster/pack.comp")),
		words:  s.Image("visibility words", c.Size.X, c.Size.Y, gpu.R32UI),
		depth:  s.Image("depth", c.Size.X, c.Size.Y, gpu.D32),
		shadow: s.Image("cascade depth", c.CascadeSize, c.CascadeSize, gpu.D32),
	}
}

func (h *hardware) draw(f *gpu.Frame, sc *frame.Scene, d frame.Draws, t frame.Targets, views int) {
	h.drawView(f, sc, d, 0, h.camera, gpu.Target{Color: h.words, Depth: h.depth})
	sc.Compute(f, h.pack, gpu.Read(h.words), gpu.Read(h.depth), gpu.Write(t.Visibility)).
		Over(h.config.Size.X, h.config.Size.Y)
	for view := 1; view < views; view++ {
		h.drawView(f, sc, d, view, h.cascade, gpu.Target{Depth: h.shadow})
		f.CopyImage(t.Cascades, (view-1)*h.config.cascadeBytes(), h.shadow)
	}
	d.Bodies.Sift(f, sc, t)
	d.Bodies.Trace(f, sc, t, views, false)
}

func (h *hardware) drawView(f *gpu.Frame, sc *frame.Scene, d frame.Draws, view int, p pipelines, t gpu.Target) {
	commands := view * layout.Strides * int(unsafe.Sizeof(layout.DrawCommand{}))
	count := int(unsafe.Offsetof(layout.DrawPlan{}.Counts)) + 4*view
	h.view = int32(view)
	draw := func(p *gpu.Pipeline, d frame.DrawLists) {
		f.Draw(p, t, gpu.Read(d.Items)).With(sc.View, sc.Snow, sc.Props).Push(gpu.Bytes(&h.view)).
			IndexedIndirect(d.Indices, d.Plan, commands, d.Plan, count, layout.Strides)
	}
	draw(p.snow, d.Snow)
	if d.Props.Plan != nil {
		t.Keep = true
		if sc.Props.Switches&layout.SwitchMasks != 0 {
			p.props = h.withMasks(f)[min(view, 1)]
		}
		draw(p.props, d.Props)
	}
}

// withMasks returns pipelines that may discard fragments, which costs the early depth test.
func (h *hardware) withMasks(f *gpu.Frame) [2]*gpu.Pipeline {
	if h.masked[0] == nil {
		vertex := shaders.Load("raster/masked.vert")
		h.masked[0] = h.scope.Graphics(gpu.GraphicsDesc{Vertex: vertex, Fragment: shaders.Load("raster/masked.frag"), Color: gpu.R32UI, Cull: gpu.CullBack})
		h.masked[1] = h.scope.Graphics(gpu.GraphicsDesc{Vertex: vertex, Fragment: shaders.Load("raster/shadow.frag"), Cull: gpu.CullNone})
	}
	if err := h.scope.Err(); err != nil {
		f.Fail(err)
	}
	return h.masked
}
