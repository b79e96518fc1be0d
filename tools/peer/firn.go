package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// capture draws a frame, and waits for it.
func capture(ctx context.Context, r *render.Renderer, f render.Frame, aovs ...render.AOV) ([]render.Plane, error) {
	pending, err := r.Capture(f, render.Request{AOVs: aovs, Context: ctx})
	if err != nil {
		return nil, err
	}
	got, err := pending.Wait()
	if err != nil {
		return nil, err
	}
	return got.AOVs, ctx.Err()
}

func radiance(ctx context.Context, r *render.Renderer, f render.Frame) (picture, error) {
	planes, err := capture(ctx, r, f, render.AOVRadiance)
	if err != nil {
		return nil, err
	}
	return planes[0].Data, nil
}

func (m *match) withFirn(s scene.Settings, use func(*render.Renderer, *world.State) error) error {
	state, err := m.open()
	if err != nil {
		return err
	}
	r, err := render.New(state.World(), render.Options{Settings: s})
	if err != nil {
		return err
	}
	return errors.Join(use(r, state), r.Close())
}

func (m *match) convergeFirn(ctx context.Context) error {
	parts := m.missing(partsOf("firn", m.firnPaths))
	if len(parts) == 0 {
		return nil
	}
	s := m.settings
	s.Sampler, s.Samples = scene.SamplerReference, parts[0].paths
	return m.withFirn(s, func(r *render.Renderer, state *world.State) error {
		for _, p := range parts {
			began := now()
			picture, err := radiance(ctx, r, render.Frame{Index: p.seed, Camera: state.Camera(), State: state})
			if err == nil {
				err = m.write(p.name, picture)
			}
			if err != nil {
				return err
			}
			fmt.Fprintf(m.log, "%s took %.0f CPU seconds\n", p.name, now().since(began).cpu)
		}
		return nil
	})
}

// raceFirn draws the same moment again and again, and judges frames 1, 2, 4 and so on. The first
// frame also builds the snow, so all that it takes beyond the others counts as set-up.
func (m *match) raceFirn(ctx context.Context, run *runner, s scene.Settings, judge func(picture) score) (device string, err error) {
	began := now()
	err = m.withFirn(s, func(r *render.Renderer, state *world.State) error {
		var first cost
		var kept []picture
		for frames := 1; frames <= m.frames; frames++ {
			p, err := radiance(ctx, r, render.Frame{Index: frames - 1, Camera: state.Camera(), State: state})
			if err != nil {
				return err
			}
			if frames == 1 {
				first = now()
			}
			if frames&(frames-1) == 0 {
				kept = append(kept, p)
			}
		}
		run.sample = now().since(first).times(1 / float64(m.frames-1))
		run.setUp, device = first.since(began).since(run.sample), r.Device().Name
		for i, p := range kept {
			run.laps = append(run.laps, lap{1 << i, judge(p)})
		}
		return nil
	})
	return device, err
}
