package render

import (
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/reservoir"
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
	for _, warning := range state.Warnings() {
		r.options.Warn(warning)
	}
	return state, r.fitLamps(state.LampSlots())
}

// fitLamps remakes the manifest if it has another number of loose lamps than a state. That
// renumbers the producers, so no sample can be kept.
func (r *Renderer) fitLamps(slots int) error {
	if slots == r.lamps.LooseSlots() {
		return nil
	}
	lamps, err := reservoir.NewManifest(r.device, r.world, r.bodies.Emitters(), slots, r.options.faults.manifest)
	if err != nil {
		return err
	}
	r.lamps.Close()
	r.lamps = lamps
	r.forgetPictures()
	return nil
}

// QueueStats describes the state's queue on one frame.
type QueueStats struct {
	TurnMs           float64 // on the CPU; 0 if the frame was paused or the line empty
	Applied          int     // members, by that turn
	Pending, Faulted int     // operations
	Present          int     // members of parties that are bodies
}

func (r *Renderer) queueStats() (s QueueStats) {
	q := r.view.State.Queue()
	s.Pending, s.Faulted = q.Waiting()
	if r.view.Time != r.view.Before.Time {
		s.TurnMs, s.Applied = q.Counters().LastTurn.Seconds()*1000, q.Counters().LastApplied
	}
	s.Present = r.view.State.MembersPresent()
	return s
}
