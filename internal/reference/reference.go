// Package reference is a plain, progressive path tracer. It shares the scene,
// materials, producers and rays with the real-time passes and none of their
// reuse or filters, so it is what they are measured against.
package reference

import (
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// pathsPerDispatch keeps an invocation far below the 65,000 loop iterations
// after which lavapipe 22.3 silently ends all loops.
const pathsPerDispatch = 4

// Params says which paths to follow.
type Params struct {
	Bounces int
	Samples int // paths per pixel
	First   int // the index of the first of them
	// OnGrid starts the paths at the work pixels' sites, taken as white and
	// hidden from the sun, so that they find what the sampler estimates.
	OnGrid bool
}

// Tracer follows paths from the surfaces in the visibility buffer.
type Tracer struct {
	scope *gpu.Scope
	trace *gpu.Pipeline
}

// New makes a tracer.
func New(d *gpu.Device) (*Tracer, error) {
	scope := d.Scope("reference")
	t := &Tracer{scope: scope, trace: scope.Compute(shaders.Load("reference/trace.comp"))}
	if err := scope.Err(); err != nil {
		scope.Free()
		return nil, err
	}
	return t, nil
}

// Close frees the tracer. It is safe on nil.
func (t *Tracer) Close() {
	if t != nil {
		t.scope.Free()
	}
}

// Trace leaves in mean, an RGBA32F image that holds the mean radiance
// of the samples before p.First, the mean of those and p.Samples more.
func (t *Tracer) Trace(f *gpu.Frame, sc *frame.Scene, p Params, mean *gpu.Image) {
	f.Pass("reference")
	for done := 0; done < p.Samples; done += pathsPerDispatch {
		paths := layout.Paths{
			First:   int32(p.First + done),
			Count:   int32(min(pathsPerDispatch, p.Samples-done)),
			Bounces: int32(p.Bounces),
			OnGrid:  frame.Flag(p.OnGrid),
		}
		sc.Compute(f, t.trace, gpu.Write(mean)).Push(gpu.Bytes(&paths)).Over(mean.Size())
	}
}
