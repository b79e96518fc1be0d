package render

import (
	"errors"

	"github.com/firn/firn/internal/bodies"
	"github.com/firn/firn/internal/props"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/reservoir"
)

// SetWorld draws another world from now on, and resets. If that fails, the old
// world stays.
func (r *Renderer) SetWorld(w *world.World) error {
	if err := r.mend(); err != nil {
		return err
	}
	old := r.world
	err := r.load(w)
	if err == nil {
		err = r.apply(r.options.Settings)
	}
	if err != nil {
		err = errors.Join(err, r.load(old), r.apply(r.options.Settings))
	}
	r.Reset()
	return err
}

// UpdateWorld is SetWorld for a world that [world.World.With] made from the
// present one, but does not reset: the picture's history and its exposure carry
// on. A new sky costs nothing. New snow remakes the tiles and what rests on
// them, and keeps the props. A world of another scene is simply set.
func (r *Renderer) UpdateWorld(w *world.World) error {
	if err := r.mend(); err != nil {
		return err
	}
	old := r.world
	switch {
	case !w.SameScene(old):
		return r.SetWorld(w)
	case w.Field == old.Field:
		r.world = w
		return nil
	}
	if err := r.changeSnow(w); err != nil {
		return errors.Join(err, r.changeSnow(old))
	}
	return nil
}

func (r *Renderer) changeSnow(w *world.World) error {
	if err := r.loadOnSnow(w); err != nil {
		return err
	}
	r.props.Follow(w)
	return r.apply(r.options.Settings)
}

func (r *Renderer) load(w *world.World) error {
	meshes, err := props.New(r.device, w, r.options.faults.listRoom, r.options.Warn)
	if err != nil {
		return err
	}
	if err := r.loadOnSnow(w); err != nil {
		meshes.Close()
		return err
	}
	if r.props != nil {
		r.props.Close()
	}
	r.props = meshes
	return nil
}

// loadOnSnow takes on a world, and remakes all that its snow can lift.
func (r *Renderer) loadOnSnow(w *world.World) error {
	shapes, err := bodies.New(r.device, w)
	if err != nil {
		return err
	}
	lamps, err := reservoir.NewManifest(r.device, w, shapes.Emitters(), w.LanternSlots(), r.options.faults.manifest)
	if err != nil {
		shapes.Close()
		return err
	}
	if r.bodies != nil {
		r.bodies.Close()
		r.lamps.Close()
	}
	r.world, r.bodies, r.lamps = w, shapes, lamps
	return nil
}

const (
	earthRadius = 6371000 // metres

	// curvedWidth is the width, in metres, above which a terrain is drawn
	// curved. Across less, the Earth drops by under a pixel and a half at 1080p.
	curvedWidth = 20000
)

// EarthRadius is the radius that the world is drawn on, in metres, or 0 if it is
// drawn flat. The picture and the depth AOV lower each point by d²/2R, where d
// is its horizontal distance from the camera. The position AOV does not.
func (r *Renderer) EarthRadius() float64 {
	lo, hi := r.world.Field.Bounds()
	if max(hi.X()-lo.X(), hi.Z()-lo.Z()) > curvedWidth {
		return earthRadius
	}
	return 0
}
