package render

import (
	"github.com/firn/firn/render/world"
)

// advance brings a frame's state to its time, and returns it.
func (r *Renderer) advance(fr Frame) (state *world.State, err error) {
	if state = fr.State; state == nil {
		// Starting over keeps a frame of an earlier time free of later tracks.
		if r.own == nil || fr.Time < r.own.Time() {
			if r.own, err = world.NewState(r.world); err != nil {
				return nil, err
			}
		}
		state = r.own
	}
	if state.World() != r.world {
		if err := state.SetWorld(r.world); err != nil {
			return nil, err
		}
	}
	state.Advance(fr.Time, fr.Camera)
	return state, nil
}
