package render

import (
	"errors"
	"fmt"
	"time"

	"github.com/firn/firn/internal/gpu"
)

// ErrDeviceLost matches the error of a call that found the GPU gone, as after its driver
// reset it. The [Renderer] opens the device anew for the next call. Only the picture's
// history and captures that were not yet waited for are lost: every edit is intact.
var ErrDeviceLost = gpu.ErrDeviceLost

const (
	// A renderer gives up on a device that is lost mostLosses times with fewer than soundFrames between them.
	mostLosses, soundFrames = 3, 600

	// A driver may need a moment after a reset.
	reopenTries, reopenPause = 5, 500 * time.Millisecond
)

// health says what must be remade before the next frame.
type health struct {
	// spoilt is the error of a frame that stopped part way, which leaves the passes
	// believing in work that was never done. It is nil while all is well.
	spoilt         error
	lost           bool  // the device must be replaced too
	losses, frames int   // in a row; since the last of them
	starts         int   // how often everything was remade
	cause          error // of the last time
}

// note takes the result of a submission.
func (h *health) note(err error) {
	if h.frames++; err != nil && !errors.Is(err, gpu.ErrValidation) {
		h.spoilt = err
	}
}

// mend remakes all that is on the device if a frame has failed, and the device too if that was lost.
func (r *Renderer) mend() error {
	h := &r.health
	if r.device.Broken() {
		if h.frames >= soundFrames {
			h.losses = 0
		}
		h.spoilt, h.lost, h.losses, h.frames = r.device.Close(), true, h.losses+1, 0
	}
	if h.spoilt == nil {
		return nil
	}
	h.starts, h.cause = h.starts+1, h.spoilt
	r.main.close()
	r.other.close()
	if err := r.clearDevice(); err != nil {
		return err
	}
	*r = Renderer{
		options: r.options, settings: r.settings, effort: r.effort, device: r.device, world: r.world, feed: r.feed, own: r.own,
		fastest: r.fastest, unsynced: r.unsynced, warnedOfProps: r.warnedOfProps, health: r.health,
	}
	r.feed.entered = false // every tile is to be built again
	h.spoilt = r.start(r.world)
	return h.spoilt
}

// clearDevice leaves the renderer with a sound device that holds nothing.
func (r *Renderer) clearDevice() error {
	h := &r.health
	if !h.lost {
		r.device.OnFinished(nil)
		r.device.FreeAll()
		return r.device.Finish()
	}
	was := r.device.Info()
	if h.losses >= mostLosses {
		return fmt.Errorf("%s was lost %d times in a row; lower --size or --quality, or update its driver", was.Name, h.losses)
	}
	d, err := open(r.options)
	for try := 1; try < reopenTries && (err != nil || d.Info().UUID != was.UUID); try++ {
		if err == nil {
			_ = d.Close() // another device stood in, and has done nothing
		}
		time.Sleep(reopenPause)
		d, err = open(r.options)
	}
	if err != nil {
		return fmt.Errorf("%s was lost, and did not come back: %w", was.Name, err)
	}
	r.options.Warn(fmt.Sprintf("the GPU was lost; going on with every edit, on %s", d.Info().Name))
	r.device, h.lost = d, false
	return nil
}
