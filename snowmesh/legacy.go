package snowmesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// The legacy path rebuilds everything when the camera has done one of these.
const (
	legacyMove = 0.25                  // metres
	legacyTurn = 8 * math.Pi / 180     // radians
	legacySnap = 4 * layout.FinestCell // metres between the places that its grids are centred on
)

// legacy decides when the camera-centred grids are rebuilt, and where they lie.
// It touches no GPU.
type legacy struct {
	pyramid *pyramid
	built   bool
	at      legacyState // at the last rebuild
	chosen  selection
	jobs    []job
}

// legacyState is all that the grids and their mesh were made for.
type legacyState struct {
	camera    world.Camera
	halfAngle float64 // of the cone around the view
	sun       frame.Sun
	fall      snowfall
}

func legacyStateOf(v *frame.View, fall snowfall) legacyState {
	tanX, tanY := v.Tangents(v.Culling)
	pixel := 2 * tanY / float64(v.Size.Y)
	return legacyState{v.Culling, math.Atan(math.Hypot(tanX+pixel, tanY+pixel)), v.Sun, fall}
}

// outdated reports whether a frame needs a rebuild.
func (l *legacy) outdated(now legacyState) bool {
	was, is := l.at.camera, now.camera
	snapped := func(axis int) bool {
		return math.Floor(was.Position[axis]/legacySnap) != math.Floor(is.Position[axis]/legacySnap)
	}
	return !l.built || snapped(0) || snapped(2) ||
		is.Position.Sub(was.Position).Len() >= legacyMove ||
		is.Forward.Dot(was.Forward) <= math.Cos(legacyTurn) ||
		math.Abs(float64(now.fall-l.at.fall)) >= 1 ||
		now.halfAngle > l.at.halfAngle || now.sun != l.at.sun
}

// rebuild centres a grid of each level on the camera, and lists all their parts.
func (l *legacy) rebuild(now legacyState, f focus) {
	late := onTime()
	l.built, l.at, l.chosen, l.jobs = true, now, l.pyramid.choose(f, &late), l.jobs[:0]
	for level := 0; level <= l.pyramid.top; level++ {
		origin := &l.chosen.origins[level]
		for axis, c := range f.centre {
			// In whole pairs of blocks, or the mesh would swim.
			const pair = 2 * layout.PatchCells
			if level < l.pyramid.top {
				origin[axis] = int(math.Floor(c/cellSize(level)/pair)) * pair
			}
		}
		l.pyramid.wanted(f, level, *origin, func(x, z int, _ float64) {
			first := [2]int{origin[0] + x*layout.TileCells, origin[1] + z*layout.TileCells}
			owner := key{level, first[0] >> layout.TileShift, first[1] >> layout.TileShift}
			l.jobs = append(l.jobs, job{
				level: level, first: first, versions: now.fall.around(owner),
				slot: len(l.jobs), entry: tableEntry(key{level, x, z}),
			})
		})
	}
}

// cone holds every view that the camera can reach before the next rebuild.
func (l *legacy) cone(eye mgl64.Vec3) layout.BakeCone {
	sine, cosine := math.Sincos(l.at.halfAngle + legacyTurn)
	return layout.BakeCone{
		Apex:   calc.Narrow(l.at.camera.Position.Sub(eye)),
		Axis:   calc.Narrow(l.at.camera.Forward),
		Margin: legacyMove,
		Sine:   float32(sine),
		Cosine: float32(cosine),
	}
}
