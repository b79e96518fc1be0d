package gpu_test

import (
	"slices"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders"
)

func TestBuffersReadTheSameAsTexels(t *testing.T) {
	// Each word holds its own index and a bias, which makes it a normal float too.
	const bias, header, item = 1 << 30, 4, 24
	numbers := make([]uint32, header+4*item)
	for i := range numbers {
		numbers[i] = bias + uint32(i)
	}
	var want []uint32
	for i := range uint32(4) {
		at := header + i*item
		for _, index := range []uint32{
			0, at + 2, at + 3, at + 4 + 9, at + 22, at + 4 + 4*i + 3, header + item + 16 + i, at + 20 + i%3,
			2*i + 1, 4 + i&1, bias + 1 + i, uint32(len(numbers)) - 4,
		} {
			want = append(want, bias+index)
		}
	}
	for texels, fetched := range map[bool][]int{false: nil, true: {1, 2, 3}} {
		d := open(t, gpu.Config{})
		d.FetchTexels(texels)
		s := d.Scope("test")
		p, in, out := s.Compute(shaders.Load("gputest/fetch.comp")), s.Buffer("in", 4*len(numbers)), s.Readback("out", 4*len(want))
		gputest.Run(t, d, func(f *gpu.Frame) {
			upload(f, in, 0, numbers...)
			f.Compute(p, gpu.Write(out), gpu.Read(in), gpu.Read(in), gpu.Read(in), gpu.Read(in)).Over(4)
		})
		if got := gpu.View[uint32](out); !slices.Equal(got, want) || !slices.Equal(p.Fetched(), fetched) {
			t.Errorf("with bindings %v fetched, want %v:\n got %x\nwant %x", p.Fetched(), fetched, got, want)
		}
	}
}

func TestUniformsAreLoadedBeforeAnyBranch(t *testing.T) {
	if before, after, err := gpu.LateUniformLoads(shaders.Load("shade/shade.comp")); err != nil || before < 50 || after != 0 {
		t.Errorf("%d loads follow a branch, of %d that did: %v", after, before, err)
	}
}
