package render

import (
	"slices"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
)

// unlit runs a frame as far as its surfaces, and returns the buffer that a function then picks or fills.
func unlit[T uint32 | float32](r *Renderer, fr Frame, pick func(*gpu.Frame, *gpu.Scope, frame.Targets) *gpu.Buffer) ([]T, error) {
	if err := r.aim(fr); err != nil {
		return nil, err
	}
	r.view.Jitter = [2]float64{}
	scope := r.device.Scope("test")
	defer scope.Free()
	f, err := r.begin()
	if err != nil {
		return nil, err
	}
	from := pick(f, scope, r.drawSurfaces(f, &r.main))
	back := scope.Readback("result", from.Size())
	f.Copy(back, from)
	ticket, err := r.submit(f, true)
	if err == nil {
		err = r.device.Wait(ticket)
	}
	return slices.Clone(gpu.View[T](back)), err
}

// UnlitPlane returns an AOV that needs no light, and so compiles none of the shaders that make it.
func UnlitPlane[T uint32 | float32](r *Renderer, fr Frame, aov AOV, channels int) ([]T, error) {
	return unlit[T](r, fr, func(f *gpu.Frame, scope *gpu.Scope, _ frame.Targets) *gpu.Buffer {
		out := scope.Buffer("plane", 4*channels*r.view.Size.X*r.view.Size.Y)
		r.writePlane(f, aov, out)
		return out
	})
}

// CascadeDepths returns the texels of the sun's cascades, which are 0 where nothing casts a shadow.
func (r *Renderer) CascadeDepths(fr Frame) ([]uint32, error) {
	return unlit[uint32](r, fr, func(_ *gpu.Frame, _ *gpu.Scope, t frame.Targets) *gpu.Buffer { return t.Cascades })
}
