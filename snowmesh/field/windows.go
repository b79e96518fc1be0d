package field

import (
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/internal/memo"
)

const (
	// chunkSide divides the sides of the usual tiles, so a chunk lies in one of them.
	chunkSide = 128
	// chunkBudget caps the repaired heights that are kept, in bytes.
	chunkBudget = 24 << 20
)

// A chunkKey names a square of one mip.
type chunkKey struct{ mip, x, z int }

func (k chunkKey) area() image.Rectangle {
	return image.Rect(0, 0, chunkSide, chunkSide).Add(image.Pt(k.x, k.z).Mul(chunkSide))
}

// eachChunk calls visit for the chunks of a mip that an area inside it touches.
func eachChunk(mip int, area image.Rectangle, visit func(chunkKey)) {
	for z := area.Min.Y / chunkSide; z*chunkSide < area.Max.Y; z++ {
		for x := area.Min.X / chunkSide; x*chunkSide < area.Max.X; x++ {
			visit(chunkKey{mip, x, z})
		}
	}
}

// A chunk is repaired heights, in whole HeightUnits.
type chunk struct {
	heights heightmap.Map
	void    []bool // nil when nothing was filled
}

// windows makes the mips that are not held, a chunk at a time.
type windows struct {
	ground *ground
	levels []dem.Source
	step   float32 // to which heights were rounded, or 0
	rough  float32 // of the base mip, from one sample to the next, in metres
	chunks *memo.Cache[chunkKey, chunk]

	mutex sync.Mutex
	// failed chunks are never read again: ground that came and went would not meet its neighbours.
	failed map[chunkKey]bool
	warn   func(string)
}

func newWindows(g *ground, levels []dem.Source, step float32, warn func(string)) *windows {
	w := &windows{ground: g, levels: levels, step: step, failed: map[chunkKey]bool{}, warn: warn}
	void := g.void
	if void == nil {
		void = make([]bool, len(g.mips[0].V))
	}
	w.rough = roughness(g.mips[0], void, 1)
	w.chunks = memo.New(chunkBudget, func(k chunkKey) (chunk, int) {
		c := w.make(k)
		return c, 4*len(c.heights.V) + len(c.void)
	})
	return w
}

func (w *windows) gather(into heightmap.Map, mip int, corner image.Point) {
	grid := w.ground.grids[mip].bounds()
	eachChunk(mip, nearest(image.Rect(0, 0, into.W, into.H).Add(corner), grid), func(k chunkKey) {
		copyWindow(into, corner, w.chunks.Get(k).heights, k.area().Min, grid)
	})
}

// void reports whether a sample of mip 0 was filled.
func (w *windows) void(i, j int) bool {
	c := w.chunks.Get(chunkKey{0, i / chunkSide, j / chunkSide})
	return c.void != nil && c.void[j%chunkSide*c.heights.W+i%chunkSide]
}

func (w *windows) make(k chunkKey) chunk {
	grid := w.ground.grids[k.mip].bounds()
	area := k.area().Intersect(grid)
	heights, ok := w.read(k, area)
	c := chunk{heights, findVoids(heights)}
	if c.void != nil || w.step > 0 {
		wider := area.Inset(-repairReach).Intersect(grid)
		around := heightmap.New(wider.Dx(), wider.Dy())
		eachChunk(k.mip, wider, func(near chunkKey) {
			part, piece := near.area().Intersect(wider), heights
			if near != k {
				piece, _ = w.read(near, part)
			}
			copyWindow(around, wider.Min, piece, part.Min, grid)
		})
		copyWindow(heights, area.Min, w.repair(around, k.mip, wider.Min, ok), wider.Min, grid)
	}
	roundToUnits(heights.V, max(w.ground.lo[1], -math.MaxInt16), min(w.ground.hi[1], math.MaxInt16))
	return c
}

// read returns a part of a chunk as the source has it. What cannot be read is a void.
func (w *windows) read(k chunkKey, part image.Rectangle) (m heightmap.Map, ok bool) {
	m = heightmap.New(part.Dx(), part.Dy())
	w.mutex.Lock()
	failed := w.failed[k]
	w.mutex.Unlock()
	if !failed {
		err := w.levels[k.mip].Read(part, m.V)
		if err == nil {
			return m, true
		}
		w.fail(k, err)
	}
	for n := range m.V {
		m.V[n] = float32(math.NaN())
	}
	return m, false
}

func (w *windows) fail(k chunkKey, err error) {
	w.mutex.Lock()
	first := len(w.failed) == 0
	w.failed[k] = true
	w.mutex.Unlock()
	if g, at := w.ground.grids[k.mip], k.area().Min; first && w.warn != nil {
		w.warn(fmt.Sprintf("the ground is coarser near x = %.0f, z = %.0f, and wherever else it cannot be read: %v",
			g.X0+float64(at.X+chunkSide/2)*g.DX, g.Z0+float64(at.Y+chunkSide/2)*g.DZ, err))
	}
}
