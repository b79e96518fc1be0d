package world

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
)

// Clock returns the local date and time under the settings' sky. A scene that places its sun by
// direction has none, and gets the moment at which the real sun comes closest.
func (w *World) Clock(s scene.Settings) scene.Time {
	given, location := w.site.scene.Sky, w.site.location.Or(alps)
	if !s.Time.Set && (s.Sun.Set || given.Sun.Set || !given.Time.Set) {
		return momentOf(w.site.trueSky(s).Sun, location)
	}
	instant := s.Time.Or(given.Time.Value).At(location[1])
	zone := instant.Sub(scene.Time{Clock: instant, Local: true}.At(location[1]))
	return scene.Time{Clock: instant.Add(zone), Local: true}
}

// momentOf finds the minute, between a December solstice and the next in June, whose sun is most
// like a given one.
func momentOf(sun mgl64.Vec3, location mgl64.Vec2) scene.Time {
	const day, halfYear = 24 * time.Hour, 183
	latitude, longitude := location.Elem()
	best := func(from time.Time, step time.Duration, count int, cost func(mgl64.Vec3) float64) (found time.Time) {
		least := math.Inf(1)
		for i := range count {
			t := scene.Time{Clock: from.Add(time.Duration(i) * step), Local: true}
			if c := cost(geo.Sun(t.At(longitude), latitude, longitude)); c < least {
				found, least = t.Clock, c
			}
		}
		return found
	}
	// All day, the sun keeps its angle from the celestial pole.
	pole := geo.Direction(0, latitude)
	noon := best(time.Date(2025, time.December, 21, 12, 0, 0, 0, time.UTC), day, halfYear, func(at mgl64.Vec3) float64 {
		return math.Abs(at.Sub(sun).Dot(pole))
	})
	// Where the real sun never goes, its height matters more to the light than its bearing.
	const heightWeight = 8
	minute := best(noon.Add(-day/2), time.Minute, int(day/time.Minute), func(at mgl64.Vec3) float64 {
		return at.Sub(sun).Len() + heightWeight*math.Abs(at.Y()-sun.Y())
	})
	return scene.Time{Clock: minute, Local: true}
}
