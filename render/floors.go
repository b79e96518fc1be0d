package render

import (
	"errors"
	"image"

	"github.com/firn/firn/internal/rates"
	"github.com/firn/firn/shaders/layout"
)

// Floors is what bounds the time of a frame's passes from below.
type Floors struct {
	// Bytes is the least that each pass moves: every buffer that holds so much for each pixel,
	// once if the pass reads it and once if it writes it. Tiles, models and lamps do not count,
	// nor does the sky in a pass that leaves it out.
	Bytes map[string]int64
	// CopyRate is the bytes read plus the bytes written in a second, by a large copy.
	CopyRate float64
	// These are rays a second from the frame's own surfaces, with nothing to do but trace them:
	// to the producers that the sampler would pick, and to the sky or a bounce. Each is 0 if there are none.
	ShadowRayRate, CosineRayRate float64
}

// MeasureFloors draws a frame, and then measures the device. It waits, and for that time takes
// up to 512 MiB more, which count in the peak of later frames' [Stats].
func (r *Renderer) MeasureFloors(fr Frame) (Floors, error) {
	if err := r.mend(); err != nil {
		return Floors{}, err
	}
	d, spec := r.device, r.main.spec
	pixels := func(p image.Point) int { return p.X * p.Y }
	traffic := d.CountTraffic(pixels(spec.size), pixels(spec.seen), pixels(spec.grid))
	err := r.Draw(fr)
	d.CountTraffic()
	if err = errors.Join(err, d.Finish()); err != nil {
		return Floors{}, err
	}
	floors, surfaces := Floors{Bytes: traffic.Bytes}, r.main.sampler.Counts(r.ledger.latest).Surface
	for pass, bytes := range traffic.Surfaces {
		floors.Bytes[pass] += bytes * int64(surfaces) / int64(pixels(spec.grid))
	}
	defer d.OnFinished(r.finished)
	if floors.CopyRate, err = rates.Copy(d); err == nil {
		floors.ShadowRayRate, err = rates.Rays(d, &r.main.scene, spec.grid, layout.RateShadow)
	}
	if err == nil {
		floors.CosineRayRate, err = rates.Rays(d, &r.main.scene, spec.grid, layout.RateCosine)
	}
	r.health.note(err)
	return floors, err
}
