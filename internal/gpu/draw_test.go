package gpu_test

import (
	"slices"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders"
)

// drawCorners draws into 2×2 pixels, and returns their instance numbers and depths.
func drawCorners(t *testing.T, d *gpu.Device, cull gpu.CullMode, withColor bool) ([]uint32, []float32) {
	s := scope(t, d)
	desc := gpu.GraphicsDesc{Vertex: shaders.Load("gputest/place.vert"), Cull: cull}
	target := gpu.Target{Depth: s.Image("depth", 2, 2, gpu.D32)}
	if withColor {
		desc.Fragment, desc.Color, target.Color = shaders.Load("gputest/place.frag"), gpu.R32UI, s.Image("numbers", 2, 2, gpu.R32UI)
	}
	p, corners, indices, list := s.Graphics(desc), s.Buffer("corners", 9*16), s.Buffer("indices", 12), s.Buffer("list", 4+4*20)
	numbers, depths := s.Readback("numbers", 16), s.Readback("depths", 16)
	for range 2 { // the second frame starts from the layouts that the first left
		gputest.Run(t, d, func(f *gpu.Frame) {
			f.Upload(corners, 0, gpu.SliceBytes([][4]float32{
				{-1, -1, 0.5, 1}, {-1, 0.5, 0.5, 1}, {0.5, -1, 0.5, 1}, // the top left pixel, counter-clockwise
				{-9, 0, 0.25, 1}, {0, -9, 0.25, 1}, {9, 0, 0.25, 1}, // the top row, farther and clockwise
			}))
			upload(f, indices, 0, 0, 1, 2)
			upload(f, list, 0, 3, // the count; then indices, instances, first index, first vertex, first instance
				3, 1, 0, 0, 10,
				3, 1, 0, 0, 11, // ties with the first, and wins
				3, 1, 0, 3, 12,
				3, 1, 0, 0, 13) // past the count
			f.Draw(p, target, gpu.Read(corners)).IndexedIndirect(indices, list, 4, list, 0, 4)
			if withColor {
				f.CopyImage(numbers, 0, target.Color)
			}
			f.CopyImage(depths, 0, target.Depth)
		})
	}
	return gpu.View[uint32](numbers), gpu.View[float32](depths)
}

func TestDraw(t *testing.T) {
	for _, c := range []struct {
		name    string
		device  *gpu.Device
		cull    gpu.CullMode
		numbers []uint32
		depths  []float32
	}{
		{"no culling", gputest.Device(t), gpu.CullNone, []uint32{11, 12, 0, 0}, []float32{0.5, 0.25, 0, 0}},
		{"back faces culled", gputest.Device(t), gpu.CullBack, []uint32{11, 0, 0, 0}, []float32{0.5, 0, 0, 0}},
		{"depth only, front faces culled", gputest.Device(t), gpu.CullFront, nil, []float32{0.25, 0.25, 0, 0}},
		{"no indirect count", open(t, gpu.Config{Without: gpu.Features{IndirectCount: true}}), gpu.CullNone,
			[]uint32{13, 12, 0, 0}, []float32{0.5, 0.25, 0, 0}},
	} {
		numbers, depths := drawCorners(t, c.device, c.cull, c.numbers != nil)
		if c.numbers != nil && !slices.Equal(numbers, c.numbers) || !slices.Equal(depths, c.depths) {
			t.Errorf("%s: got %v at depths %v, want %v at %v", c.name, numbers, depths, c.numbers, c.depths)
		}
	}
}
