package world

import (
	"fmt"

	"github.com/firn/firn/assets/scene"
)

// positions lists those that the scene gives to things.
func (at *site) positions() []scene.Position {
	positions := []scene.Position{at.position}
	for _, lamp := range at.scene.Lamps {
		positions = append(append(positions, lamp.Position), lamp.Along...)
	}
	for _, body := range at.scene.Bodies {
		positions = append(positions, body.Position)
	}
	for _, tube := range at.scene.Tubes {
		positions = append(positions, tube.Points...)
	}
	for _, prop := range at.scene.Props {
		positions = append(positions, prop.Position)
	}
	for _, route := range at.scene.Routes {
		positions = append(positions, route.Points...)
	}
	return positions
}

// warnOfStrays names the first thing that stands on the surface where there is no terrain,
// which is usually a position in map coordinates.
func (at *site) warnOfStrays() {
	lo, hi := at.field.Bounds()
	for _, p := range at.positions() {
		if p.Level != scene.Absolute && !p.Mapped && (p.X < lo[0] || p.X > hi[0] || p.Z < lo[2] || p.Z > hi[2]) {
			at.warnAt(p.Line, "x = %.1f, z = %.1f is off the terrain, which spans x from %.1f to %.1f and z from %.1f to %.1f",
				p.X, p.Z, lo[0], hi[0], lo[2], hi[2])
			return
		}
	}
}

// warnOfBuried names the first thing far below all of the terrain, whose elevation was usually
// meant as a height over the ground.
func (at *site) warnOfBuried(s scene.Settings) {
	const margin = 10 // m
	lo, _ := at.field.Bounds()
	explain := func(y float64) string {
		return fmt.Sprintf("y = %g is an elevation, and lies below the terrain, whose lowest is %.0f m", y, lo[1])
	}
	if y := s.Camera.Value[1]; s.Camera.Set && y < lo[1]-margin {
		at.warnings = append(at.warnings, "the camera's "+explain(y)+"; firn probe gives the ground's at any place")
	}
	for _, p := range at.positions() {
		if p.Level == scene.Absolute && p.Y < lo[1]-margin {
			at.warnAt(p.Line, "%s; for a height over the snow, write { x = %g, z = %g, above = %g }", explain(p.Y), p.X, p.Z, p.Y)
			return
		}
	}
}
