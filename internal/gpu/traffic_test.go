package gpu_test

import (
	"maps"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
)

func TestTrafficCountsEachPlaneOnceEachWay(t *testing.T) {
	d := gputest.Device(t)
	s := scope(t, d)
	x, pool, groups := newAdder(s), s.Buffer("pool", 4*words+4), s.Buffer("groups", 12)
	add := func(f *gpu.Frame, from, to *gpu.Buffer) *gpu.Dispatch {
		return f.Compute(x.pipeline, gpu.Read(from), gpu.Write(to), gpu.Write(x.out)).With(x.shared).Push(gpu.SliceBytes([]uint32{words, 0}))
	}
	f := begin(t, d)
	upload(f, groups, 0, 1, 1, 1)
	traffic := d.CountTraffic(words)
	f.Pass("twice")
	add(f, x.a, x.b).Over(words)
	add(f, x.a, x.b).Over(words)
	f.Pass("back and forth")
	add(f, x.a, x.b).Over(words)
	add(f, x.b, x.a).Over(words)
	f.Pass("from a pool")
	add(f, pool, x.b).Over(words)
	f.Pass("listed")
	f.Fill(x.a, 0)
	add(f, x.a, x.b).Indirect(groups, 0)
	f.Pass("surfaces")
	add(f, x.a, x.b).OverSurfaces(groups, 0)
	d.CountTraffic()
	f.Pass("late")
	add(f, x.a, x.b).Over(words)
	submit(t, f)
	const plane = 4 * words
	if want := map[string]int64{"twice": 2 * plane, "back and forth": 4 * plane, "from a pool": plane, "listed": plane}; !maps.Equal(traffic.Bytes, want) {
		t.Errorf("got %v, want %v", traffic.Bytes, want)
	}
	if want := map[string]int64{"surfaces": 2 * plane}; !maps.Equal(traffic.Surfaces, want) {
		t.Errorf("over the surfaces, got %v, want %v", traffic.Surfaces, want)
	}
}
