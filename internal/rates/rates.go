// Package rates measures how fast a device copies memory, and how fast it traces a frame's rays
// when it has nothing else to do. Each function waits for the device, and takes over its OnFinished.
package rates

import (
	"image"
	"math"
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

const (
	// copyBytes is several times the largest cache of a GPU.
	copyBytes = 256 << 20
	// manyRays keep a large GPU so busy that waiting for the slowest counts for little.
	manyRays = 1 << 21
	// mostRays is what every device can trace in one dispatch of trace.comp, whose workgroups take 64.
	mostRays = int(layout.MaxGroups) * 64
	// mostRaysEach caps the rays of one work pixel.
	mostRaysEach = 8

	tries, softwareTries = 7, 2

	listBytes, rayBytes = int(unsafe.Sizeof(layout.RateList{})), int(unsafe.Sizeof(layout.ProbeRay{}))
)

// Copy returns the bytes read plus the bytes written in a second, by a copy between two buffers.
// It is the faster of the copy command and a shader, since either can be several times slower.
func Copy(d *gpu.Device) (float64, error) {
	const groupBytes = 16 * layout.RateGroup * layout.RateCopies
	groups := int(min(copyBytes, d.Info().Limits.StorageBuffer/2) / groupBytes)
	size := groups * groupBytes
	scope := d.Scope("rates")
	defer scope.Free()
	from, to, shader := scope.Buffer("from", size), scope.Buffer("to", size), scope.Compute(shaders.Load("rates/copy.comp"))
	if err := scope.Err(); err != nil {
		return 0, err
	}
	byCommand, err := best(d, 2*size, func(f *gpu.Frame) { f.Copy(to, from) })
	if err != nil {
		return 0, err
	}
	byShader, err := best(d, 2*size, func(f *gpu.Frame) { f.Compute(shader, gpu.Read(from), gpu.Write(to)).Groups(groups) })
	return max(byCommand, byShader), err
}

// Rays returns how many rays of a kind the device traces in a second, from the work grid of the
// frame that it drew last. It is 0 if that has no such rays.
func Rays(d *gpu.Device, sc *frame.Scene, grid image.Point, kind uint32) (float64, error) {
	each := 1
	if !d.Info().Software {
		each = min(max(manyRays/(grid.X*grid.Y), 1), mostRaysEach)
	}
	room := each * grid.X * grid.Y
	scope := d.Scope("rates")
	defer scope.Free()
	rays, answers, head := scope.Buffer("rays", listBytes+room*rayBytes), scope.Buffer("answers", 4*room), scope.Readback("count", listBytes)
	aim, trace := scope.Compute(shaders.Load("rates/aim.comp"), kind), scope.Compute(shaders.Load("rates/trace.comp"), kind)
	if err := scope.Err(); err != nil {
		return 0, err
	}
	_, err := timed(d, func(f *gpu.Frame) {
		sc.Compute(f, aim, gpu.Write(rays)).Over(grid.X, grid.Y, each)
		f.Copy(head, rays)
	})
	count := min(int(gpu.View[layout.RateList](head)[0].Count), mostRays)
	if err != nil || count == 0 {
		return 0, err
	}
	return best(d, count, func(f *gpu.Frame) { sc.Compute(f, trace, gpu.Read(rays), gpu.Write(answers)).Over(count) })
}

// best returns the highest rate, by the second, at which some commands do an amount of work.
func best(d *gpu.Device, amount int, record func(*gpu.Frame)) (float64, error) {
	n, least := tries, math.Inf(1)
	if d.Info().Software {
		n = softwareTries
	}
	for range n {
		ms, err := timed(d, record)
		if err != nil {
			return 0, err
		}
		if ms > 0 {
			least = min(least, ms)
		}
	}
	return 1000 * float64(amount) / least, nil
}

// timed runs some commands as a frame of their own.
func timed(d *gpu.Device, record func(*gpu.Frame)) (ms float64, err error) {
	d.OnFinished(func(_ gpu.Ticket, t *gpu.Timings) { ms = t.Total })
	f, err := d.Begin()
	if err != nil {
		return 0, err
	}
	f.Pass("rates")
	record(f)
	if _, err := f.Submit(); err != nil {
		return 0, err
	}
	err = d.Finish()
	return ms, err
}
