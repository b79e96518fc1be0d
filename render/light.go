package render

import (
	"context"
	"errors"
	"fmt"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/reference"
	"github.com/firn/firn/reservoir"
	"github.com/firn/firn/shaders/layout"
)

// Effort is how much work the sampler does for a work pixel, for experiments.
// A zero keeps the default.
type Effort struct {
	Candidates int // producers weighed for each shadow ray, up to 16
	LampRays   int // fresh samples of the producers, up to 64
	Paths      int // fresh samples of the sky and the bounce, up to 64
	Taps       int // neighbours merged in a spatial step, up to 8
	Confidence int // the most frames that a reservoir counts for, up to 30
	// Exact makes every merge trace the whole scene, and every work pixel follow paths of its own.
	Exact bool
}

// SetEffort changes the sampler's work from the next frame on.
func (r *Renderer) SetEffort(e Effort) error {
	for _, limit := range [...]struct {
		name       string
		have, most int
	}{
		{"Candidates", e.Candidates, layout.MaxCandidates}, {"LampRays", e.LampRays, 64}, {"Paths", e.Paths, 64},
		{"Taps", e.Taps, 8}, {"Confidence", e.Confidence, 30},
	} {
		if limit.have < 0 || limit.have > limit.most {
			return fmt.Errorf("the effort's %s is %d; use 1 to %d, or 0 for the default", limit.name, limit.have, limit.most)
		}
	}
	r.effort = e
	return nil
}

var reuses = map[scene.Sampler]reservoir.Reuse{scene.SamplerNative: reservoir.Native, scene.SamplerTexel: reservoir.Texel}

func (r *Renderer) samplerParams() reservoir.Params {
	s, e := &r.settings, r.effort
	if e.Candidates == 0 {
		e.Candidates = presets[s.Quality].candidates
	}
	return reservoir.Params{
		Reuse: reuses[s.Sampler], SpatialBudget: s.SpatialBudget, Adaptive: s.BudgetMode == scene.BudgetAdaptive,
		Bounces: s.Bounces, Denoise: !s.NoDenoise, MovingProps: r.props.Move(),
		Effort: reservoir.Effort(e), Unweighted: r.options.faults.unweighted, EdgeBlind: r.options.faults.edgeBlind,
	}
}

// WorkLight is the light on the work grid, top row first: all but the direct
// sun, as the radiance of a white surface in cd/m².
type WorkLight struct {
	Width, Height int
	Pixels        []WorkPixel
}

// A WorkPixel is one sample point of a [WorkLight].
type WorkPixel struct {
	Sampled     [3]float32 // by the sampler, before the denoiser
	Traced      [3]float32 // by the reference, at the same point and with the same normal
	Surface     bool       // false for the sky
	Disoccluded bool       // the disocclusion view is not black here
}

// WorkLight reads back the light of the frame drawn last, and follows so many
// paths from each of its points with the reference. It waits, and leaves the
// history as it was.
func (r *Renderer) WorkLight(ctx context.Context, paths int) (*WorkLight, error) {
	if !r.hasHistory || r.main.film == nil {
		return nil, errors.New("there is no frame to read the light of; draw one first")
	}
	s, grid := &r.main, r.main.spec.grid
	scope := r.device.Scope("work light")
	defer scope.Free()
	mean := scope.Image("mean", grid.X, grid.Y, gpu.RGBA32F)
	if err := scope.Err(); err != nil {
		return nil, err
	}
	room := Pending{renderer: r, size: grid}
	defer room.giveBack()
	if err := room.reserve(&room.planes, 4, 4); err != nil {
		return nil, err
	}
	sampled, traced := room.planes[0].buffer, room.planes[1].buffer

	f, err := r.begin()
	if err != nil {
		return nil, err
	}
	r.uploadView(f, s, &r.view)
	s.scene.Lamps = r.lamps.Update(f, &s.scene)
	s.sampler.Export(f, &s.scene, sampled)
	f, err = r.followPaths(ctx, f, paths, func(f *gpu.Frame, path int) {
		r.reference.Trace(f, &s.scene, reference.Params{Bounces: r.settings.Bounces, Samples: 1, First: path, OnGrid: true}, mean)
	})
	if err != nil {
		return nil, err
	}
	f.CopyImage(traced, 0, mean)
	if _, err := r.submit(f, false); err != nil {
		return nil, err
	}
	if err := r.device.Finish(); err != nil {
		return nil, err
	}
	// This time belongs to no frame.
	r.ledger.cpu, r.ledger.sum = 0, Stats{Passes: r.ledger.sum.Passes[:0]}
	return &WorkLight{grid.X, grid.Y, workPixels(gpu.View[[4]float32](sampled), gpu.View[[4]float32](traced))}, nil
}

func workPixels(sampled, traced [][4]float32) []WorkPixel {
	pixels := make([]WorkPixel, len(sampled))
	for i, s := range sampled {
		p := &pixels[i]
		p.Sampled, p.Traced = [3]float32(s[:3]), [3]float32(traced[i][:3])
		p.Surface, p.Disoccluded = s[3] >= 0, s[3] > 0 && s[3] != float32(layout.RejectEdge)
	}
	return pixels
}
