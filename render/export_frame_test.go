package render

import (
	"errors"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

// DrawHidden turns occlusion culling off.
func (r *Renderer) DrawHidden() {
	r.main.raster.DrawHidden()
}

// DrawnClusters counts the clusters of props that the last frame rasterized.
func (r *Renderer) DrawnClusters() (int, error) {
	heads, err := queueHeads(r, r.main.raster.Sifted(), 2)
	return int(heads[0].Count + heads[1].Count), err
}

// ShadedBlocks counts the blocks of pixels that each of the last frame's shaders ran on.
func (r *Renderer) ShadedBlocks() (snow, objects, sky int, err error) {
	heads, err := queueHeads(r, r.main.shader.Blocks(), layout.BlockLists)
	return int(heads[layout.ShowsSnow].Count), int(heads[layout.ShowsObjects].Count), int(heads[layout.ShowsSky].Count + heads[layout.ShowsCloud].Count), err
}

// BodyTiles counts the tiles in which the last frame traced bodies.
func (r *Renderer) BodyTiles() (int, error) {
	heads, err := queueHeads(r, r.main.raster.Targets().BodyTiles, 1)
	return int(heads[0].Count), err
}

// MediumTriangles counts those that the last frame shared among several invocations.
func (r *Renderer) MediumTriangles() (int, error) {
	heads, err := queueHeads(r, r.main.raster.Heads(), 2)
	return int(heads[0].Count + heads[1].Count), err
}

func queueHeads(r *Renderer, of *gpu.Buffer, count int) ([]layout.RasterQueue, error) {
	heads := make([]layout.RasterQueue, count)
	scope := r.device.Scope("test")
	defer scope.Free()
	back := scope.Readback("heads", len(gpu.SliceBytes(heads)))
	f, err := r.device.Begin()
	if err != nil {
		return heads, err
	}
	f.Copy(back, of)
	_, err = f.Submit()
	if err = errors.Join(err, r.device.Finish()); err == nil {
		copy(heads, gpu.View[layout.RasterQueue](back))
	}
	return heads, err
}
