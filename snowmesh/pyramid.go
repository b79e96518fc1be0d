package snowmesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/shaders/layout"
)

// Detail says how finely snow is kept and drawn.
type Detail struct {
	// Reach is how far from the camera each level is used, in its own cells.
	Reach int
	// Stride is how many cells apart the mesh's vertices are, away from the
	// camera: 2 or 4. Shading reads every cell whatever the stride.
	Stride int
}

// leastQuads is the shortest range of a step, in its own quads. Any shorter,
// and a patch could span both ends of the band that morphs it.
const leastQuads = 32

// A pyramid is the levels and steps that cover one terrain at one detail.
//
// A step is a level drawn at a stride, and step k has vertices 2^k finest cells
// apart. Level 0 is drawn from stride 1 up to the detail's, the levels above it
// at the detail's, and the top level goes on to stride 4.
type pyramid struct {
	Detail
	lo, hi mgl64.Vec3 // the terrain's bounds
	top    int        // the level that covers all of it
}

func newPyramid(lo, hi mgl64.Vec3, d Detail) pyramid {
	for d.Reach/d.Stride < leastQuads {
		d.Stride /= 2
	}
	p := pyramid{Detail: d, lo: lo, hi: hi}
	extent := max(hi.X()-lo.X(), hi.Z()-lo.Z())
	for extent > 2*float64(d.Reach)*cellSize(p.top) && p.top < layout.MaxLevels-1 {
		p.top++
	}
	return p
}

func cellSize(level int) float64 {
	return layout.FinestCell * float64(int(1)<<level)
}

func (p *pyramid) topStep() int {
	return p.top + layout.Strides - 1
}

// level is the one that a step draws.
func (p *pyramid) level(step int) int {
	return min(max(step-p.Stride/2, 0), p.top)
}

// lastStep is the coarsest step that draws a level below the top.
func (p *pyramid) lastStep(level int) int {
	return level + p.Stride/2
}

// stepRange is the LOD distance at which a step ends when no tile is late.
func (p *pyramid) stepRange(step int) float64 {
	if step == p.topStep() {
		return math.Inf(1)
	}
	return float64(p.Reach/p.Stride) * cellSize(step)
}

// edgeCells is how far past the terrain's edge a level is kept. A pair of
// patches may overhang it, and their last vertices belong to the tile beyond.
const edgeCells = 2*layout.PatchCells + 1

// A span is the whole numbers from first to last.
type span struct{ first, last int }

func (s span) len() int {
	return max(s.last-s.first+1, 0)
}

func (s span) meet(t span) span {
	return span{max(s.first, t.first), min(s.last, t.last)}
}

// covering is the span of squares of a size that an interval touches.
func covering(from, to, size float64) span {
	const far = 1 << 30
	return span{
		int(mgl64.Clamp(math.Floor(from/size), -far, far)),
		int(mgl64.Clamp(math.Floor(to/size), -far, far)),
	}
}

// extent is the terrain's interval along X (axis 0) or Z (axis 1).
func (p *pyramid) extent(axis int) (from, to float64) {
	return p.lo[2*axis], p.hi[2*axis]
}

// tileSpan is the tiles of a level that the terrain needs along an axis, when
// tile 0 starts at a world vertex.
func (p *pyramid) tileSpan(level, axis, origin int) span {
	from, to := p.extent(axis)
	cell := cellSize(level)
	return covering(from/cell-float64(origin+edgeCells), to/cell-float64(origin-edgeCells), layout.TileCells)
}

// patchSpan is the patches of a step that may be drawn along an axis, for a
// camera at centre. They come in pairs, as a parent gives way to all its children.
func (p *pyramid) patchSpan(step, axis int, centre, reach float64) span {
	size := layout.PatchCells * cellSize(p.level(step))
	pairs := covering(centre-reach, centre+reach, 2*size)
	from, to := p.extent(axis)
	return span{2 * pairs.first, 2*pairs.last + 1}.meet(covering(from, to, size))
}

// mostPatches bounds the length of patchSpan for any camera.
func (p *pyramid) mostPatches(step, axis int) int {
	all := p.patchSpan(step, axis, 0, math.Inf(1)).len()
	if step == p.topStep() {
		return all
	}
	size := layout.PatchCells * cellSize(p.level(step))
	return min(all, 2*(int(p.stepRange(step)/size)+3))
}

// patchQuads is how many quads lie along a patch's side at a step.
func (p *pyramid) patchQuads(step int) int {
	return layout.PatchCells >> (step - p.level(step))
}
