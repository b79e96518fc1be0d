package world

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/internal/vantage"
)

// compose chooses what the scene leaves unsaid of its camera and its sun.
func (at *site) compose() {
	sc := at.scene
	at.position, at.target = sc.Camera.Position.Value, sc.Camera.LookAt.Value
	flat := sc.Terrain.File == "" && sc.Terrain.Kind == scene.TerrainFlat
	if !sc.Camera.Position.Set {
		position, target := scene.Position{Z: min(10, sc.Terrain.Size/4)}, scene.Position{}
		if !flat {
			from, to := vantage.Find(at.field.Coarse())
			position = scene.Position{X: from[0], Y: from[1] - at.field.CoarseGround(from[0], from[2]), Z: from[2], Level: scene.AboveSurface}
			target = scene.Position{X: to[0], Y: to[1], Z: to[2], Level: scene.Absolute}
		}
		at.position, at.target = position, sc.Camera.LookAt.Or(target)
	} else if !sc.Camera.LookAt.Set {
		at.target = levelNorthOf(at.position)
	}
	if sc.Sky.Model != scene.SkyAtmosphere {
		at.sun = geo.Direction(180, 45)
	} else if !sc.Sky.Sun.Set && !sc.Sky.Time.Set {
		view := LookAt(place(at.field, at.position, EyeHeight), place(at.field, at.target, 0), 0)
		if at.sunForRoute = len(at.followed) > 1 && !sc.Camera.Position.Set; at.sunForRoute {
			view = at.viewAlong(at.followed)
		}
		at.sun = vantage.Sun(at.field.Coarse(), view.Position, view.heading(), at.location.Or(alps)[0])
	}
}

// levelNorthOf returns a point at the height of a camera and far enough north of it that a
// camera moved by a flag still faces nearly north.
func levelNorthOf(camera scene.Position) scene.Position {
	const far = 1e6 // m
	target := camera
	target.Z -= far
	if camera.Level != scene.Absolute {
		target.Y, target.Level = heightOf(camera, EyeHeight), scene.AboveSurface
		target.Base = scene.Some(camera.Base.Or(mgl64.Vec2{camera.X, camera.Z}))
	}
	return target
}
