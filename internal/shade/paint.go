package shade

import (
	"image"
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

const listBytes = int(unsafe.Sizeof(layout.RasterQueue{}))

// A painter shades one frame. It sorts blocks of pixels by what they show, and
// gives each kind a shader of its own.
type painter struct {
	sort, far       *gpu.Pipeline
	sunlit, sunless [layout.BlockLists]*gpu.Pipeline
	lists           *gpu.Buffer
	answers         *gpu.Buffer // of the sun's rays, on the work grid
	blocks          image.Point
	empty           [layout.BlockLists]layout.RasterQueue
	params          layout.BlockParams
}

func newPainter(s *gpu.Scope, seen, grid image.Point) painter {
	const perColumn = int(layout.MaxGroups) * layout.ShadeGroup / (layout.BlockWidth * layout.BlockHeight)
	blocks := image.Pt((seen.X+layout.BlockWidth-1)/layout.BlockWidth, (seen.Y+layout.BlockHeight-1)/layout.BlockHeight)
	room := blocks.X * blocks.Y
	p := painter{
		sort:    s.Compute(shaders.Load("shade/sort.comp")),
		far:     s.Compute(shaders.Load("shade/far.comp")),
		sunlit:  kindShaders(s, true),
		sunless: kindShaders(s, false),
		lists:   s.Buffer("block lists", layout.BlockLists*(listBytes+4*room)),
		answers: s.Buffer("far shadows", 4*grid.X*grid.Y),
		blocks:  blocks,
		params:  layout.BlockParams{Room: uint32(room), Columns: uint32((room + perColumn - 1) / perColumn)},
	}
	for i := range p.empty {
		p.empty[i].Groups = [3]uint32{p.params.Columns, 0, 1}
	}
	return p
}

func kindShaders(s *gpu.Scope, sunlit bool) [layout.BlockLists]*gpu.Pipeline {
	shade, scenery, sun := shaders.Load("shade/shade.comp"), shaders.Load("shade/scenery.comp"), frame.Flag(sunlit)
	return [...]*gpu.Pipeline{
		layout.ShowsSnow:    s.Compute(shade, sun, frame.Flag(false)),
		layout.ShowsObjects: s.Compute(shade, sun, frame.Flag(true)),
		layout.ShowsSky:     s.Compute(scenery, sun, frame.Flag(false)),
		layout.ShowsCloud:   s.Compute(scenery, sun, frame.Flag(true)),
	}
}

// paint leaves the frame's radiance in the scene's scratch.
func (p *painter) paint(f *gpu.Frame, sc *frame.Scene, v *frame.View) {
	params, kinds := gpu.Bytes(&p.params), &p.sunless
	f.Upload(p.lists, 0, gpu.Bytes(&p.empty))
	if v.Sun.Shines || v.Sun.Moonlit {
		kinds = &p.sunlit
	}
	if v.Sun.Shines {
		sc.Compute(f, p.far, gpu.Write(p.answers)).Over(v.Grid.X, v.Grid.Y)
	}
	sc.Compute(f, p.sort, gpu.Write(p.lists)).Push(params).Over(p.blocks.X, p.blocks.Y)
	shade := func(kind int, shaded gpu.Use) {
		sc.Compute(f, kinds[kind], gpu.Read(p.lists), shaded, gpu.Read(p.answers)).Push(params).Indirect(p.lists, kind*listBytes)
	}
	shade(layout.ShowsObjects, gpu.Share(sc.Scratch))
	shade(layout.ShowsSnow, gpu.Share(sc.Scratch))
	shade(layout.ShowsSky, gpu.Share(sc.Scratch))
	// The cloud goes over the surfaces.
	shade(layout.ShowsCloud, gpu.Write(sc.Scratch))
}

// Blocks starts with a [layout.RasterQueue] for each kind, which counts the blocks that the last frame shaded.
func (s *Shader) Blocks() *gpu.Buffer {
	return s.painter.lists
}
