package capture

import (
	"context"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render/world"
)

// A replay ticks a world's state through a run's frames from the first, with no GPU. So a frame
// shows the same state whichever others are drawn.
type replay struct {
	world    *world.World
	settings scene.Settings
	route    *world.Route
	cuts     bool // its first frame does not follow from a save, even one of the same time

	state *world.State
	frame int // that the state is at
}

func newReplay(w *world.World, s scene.Settings) (*replay, error) {
	route, err := w.Route(s)
	return &replay{world: w, settings: s, route: route}, err
}

// reach brings the replay's state to a frame, from the start again if it is past it.
func (p *replay) reach(ctx context.Context, frame int) (err error) {
	if p.state == nil || frame < p.frame {
		if p.state, err = world.NewState(p.world); err != nil {
			return err
		}
		start := frameTime(p.settings, 0)
		if p.frame = 0; p.cuts || start != p.state.Time() {
			p.state.Cut(start, p.route.At(start))
		}
		p.state.Advance(start, p.route.At(start))
	}
	for p.frame < frame && ctx.Err() == nil {
		p.frame++
		seconds := frameTime(p.settings, p.frame)
		p.state.Advance(seconds, p.route.At(seconds))
	}
	return ctx.Err()
}

// fork returns a state of its own for drawing from a frame on. Spans overlap, so the replay's has
// to stay behind for the next.
func (p *replay) fork(ctx context.Context, frame int, warn func(string)) (*world.State, error) {
	if err := p.reach(ctx, frame); err != nil {
		return nil, err
	}
	for _, warning := range p.state.Warnings() {
		warn(warning)
	}
	state, err := world.Resume(p.world, p.state.Save())
	if err == nil {
		state.Warnings() // the replay's state has told of these
	}
	return state, err
}
