package capture

import (
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture/plan"
	"github.com/firn/firn/internal/capture/progress"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// take is one span of frames, rendered from empty history.
type take struct {
	settings scene.Settings
	route    *world.Route
	state    *world.State // at the span's first frame
	span     plan.Span
	targets  func(frame int) []target
}

func frameTime(s scene.Settings, frame int) float64 { return s.Start + float64(frame)/s.FPS }

func (t take) frame(index int) render.Frame {
	time := frameTime(t.settings, index)
	return render.Frame{Index: index, Time: time, Camera: t.route.At(time), State: t.state}
}

// frameCost weighs a frame for the progress bar, in samples per pixel.
func frameCost(s scene.Settings) int64 {
	if s.Sampler == scene.SamplerReference {
		return int64(s.Samples)
	}
	return 1
}

func (t take) cost() int64 { return int64(t.span.Length()) * frameCost(t.settings) }

// render draws the span and hands the frames to write to the pool. The
// renderer must have no history.
func (t take) render(r *render.Renderer, pool *pool, bar *progress.Bar) error {
	// A frame is collected only once the next is submitted, so that the GPU stays busy.
	var waiting *readback
	for index, writes := t.span.First, t.span.Writes; len(writes) > 0; index++ {
		err := pool.ctx.Err()
		if err != nil {
			return err
		}
		var next *readback
		if index == writes[0] {
			writes = writes[1:]
			next, err = t.capture(r, index, pool)
		} else {
			err = r.Draw(t.frame(index))
		}
		if err != nil {
			return err
		}
		if err := waiting.collect(pool); err != nil {
			return err
		}
		waiting = next
		bar.Add(frameCost(t.settings))
	}
	return waiting.collect(pool)
}

// readback is a frame on its way from the GPU.
type readback struct {
	pending *render.Pending
	frame   captured
}

func (t take) capture(r *render.Renderer, index int, pool *pool) (*readback, error) {
	frame := t.frame(index)
	request := render.Request{Views: pool.layout.views, AOVs: pool.layout.aovs.names, Context: pool.ctx}
	if index > 0 {
		// Named outright, since the reference sampler has not drawn it.
		request.Previous = new(t.frame(index - 1))
	}
	pending, err := r.Capture(frame, request)
	if err != nil {
		return nil, err
	}
	camera := describeCamera(frame, t.settings.Size, r.EarthRadius())
	return &readback{pending, captured{camera: camera, targets: t.targets(index)}}, nil
}

// collect waits for the frame and queues its files. A nil readback has none.
func (b *readback) collect(pool *pool) (err error) {
	if b == nil {
		return nil
	}
	if b.frame.picture, err = b.pending.Wait(); err != nil {
		return err
	}
	return pool.add(b.frame)
}
