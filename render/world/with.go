package world

import (
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/snowmesh/field"
)

// With returns the same scene on the same ground under other settings. It reads no file. If the
// snow stays as it is, the result shares w's Field and all that stands on it, and takes
// microseconds to make.
func (w *World) With(s scene.Settings) (*World, error) {
	if w.site.snow(s) != w.Field.Snow() {
		other, err := w.site.world(s, w.Field)
		if err != nil {
			return nil, err
		}
		other.resumes = w.resumes
		return other, other.aim(s)
	}
	if err := s.Check(); err != nil {
		return nil, err
	}
	other := *w
	other.Sky = w.site.sky(s)
	if err := other.aim(s); err != nil {
		return nil, err
	}
	return &other, nil
}

// SameScene reports whether two worlds come from one call to New. They then have the same ground,
// models and props.
func (w *World) SameScene(other *World) bool { return w.site == other.site }

// SceneSettings returns the scene's own settings, before any flag overrode them.
func (w *World) SceneSettings() scene.Settings { return w.site.scene.Settings }

// snow is the scene's, with the settings' overrides.
func (at *site) snow(s scene.Settings) field.Snow {
	snow := at.field.Snow()
	snow.Depth = s.SnowDepth.Or(snow.Depth)
	snow.WindFrom = s.WindFrom.Or(at.scene.Snow.WindFrom) + at.chart.North()
	snow.WindSpeed = s.WindSpeed.Or(snow.WindSpeed)
	return snow
}

// under returns the site's ground under snow. Drifts are slow to work out, so it takes the
// scene's own if the wind is the scene's, and else those of like if it can.
func (at *site) under(snow field.Snow, like *field.Field) *field.Field {
	switch own := at.field.Snow(); {
	case snow == own:
		return at.field
	case snow.WindFrom == own.WindFrom && snow.WindSpeed == own.WindSpeed:
		like = at.field
	}
	return like.WithSnow(snow)
}
