package render

import (
	"context"
	"errors"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/reference"
	"github.com/firn/firn/internal/shade"
)

const (
	// referencePlaces is how many places in each pixel the reference's paths start from.
	referencePlaces = 64
	// referenceBatch is how many paths per pixel one submission holds, so that
	// none runs long enough to trip a driver's watchdog.
	referenceBatch = 8
)

// trace replaces a stage's radiance with the path tracer's.
func (r *Renderer) trace(ctx context.Context, f *gpu.Frame, s *stage) (*gpu.Frame, error) {
	samples := r.settings.Samples
	places, place := min(samples, referencePlaces), -1
	return r.followPaths(ctx, f, samples, func(f *gpu.Frame, sample int) {
		if next := sample * places / samples; next != place {
			place = next
			r.resample(f, s, shade.Jitter(place), r.view.Before)
		}
		r.reference.Trace(f, &s.scene, reference.Params{Bounces: r.settings.Bounces, Samples: 1, First: sample}, s.shader.Mean(f))
		if sample == samples-1 {
			s.shader.ShowMean(f)
		}
	})
}

// followPaths records so many paths for each pixel. That takes many submissions,
// so it returns the frame in which recording goes on.
func (r *Renderer) followPaths(ctx context.Context, f *gpu.Frame, paths int, record func(f *gpu.Frame, path int)) (*gpu.Frame, error) {
	var err error
	if r.reference == nil && paths > 0 {
		if r.reference, err = reference.New(r.device); err != nil {
			f.Fail(err)
			return f, nil
		}
	}
	for path := range paths {
		record(f, path)
		if (path+1)%referenceBatch == 0 {
			if _, err = r.submit(f, false); err != nil || ctx.Err() != nil {
				return nil, errors.Join(err, ctx.Err())
			}
			if f, err = r.begin(); err != nil {
				return nil, err
			}
		}
	}
	return f, nil
}
