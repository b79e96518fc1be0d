package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/mesh"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
)

// showcase frames the models from files on flat ground, unless the scene has a camera. It sees
// their fronts and right sides, and the sun lights the fronts from the left.
func (at *site) showcase(shop *workshop) {
	const (
		bearing, sunBearing, sunHeight = 152, 222, 19 // degrees
		lowest, highest                = 9, 30        // degrees above a tower, and above a flat site
		filled                         = 0.88         // of the picture
	)
	sc, box := at.scene, mesh.NoBox()
	for i, given := range at.given {
		if m, p := shop.props[given], &at.props[i]; m != nil && !p.Moving {
			transform := mgl64.Translate3D(p.Position.Elem()).Mul4(p.Rotation.Mat4()).Mul4(mgl64.Scale3D(p.Scale.Elem()))
			box = box.Union(m.Extent.Transformed(transform))
		}
	}
	if box == mesh.NoBox() || sc.Camera.Position.Set || sc.Camera.LookAt.Set || sc.Terrain.File != "" || sc.Terrain.Kind != scene.TerrainFlat {
		return
	}
	const snow = 0.4 // m on a roof
	box.Max[1] += snow
	centre, half := box.Min.Add(box.Max).Mul(0.5), box.Max.Sub(box.Min).Mul(0.5)
	back := geo.Direction(bearing, mix(highest, lowest, min(2*half[1]/(max(half[0], half[2])+snow), 1)))
	view := facing(centre, back.Mul(-1), 0)
	tanY := filled * math.Tan(mgl64.DegToRad(sc.Settings.FOV/2))
	tanX, distance := tanY*float64(sc.Settings.Size.Width)/float64(sc.Settings.Size.Height), 3.0
	for i := range 8 {
		corner := times(half, mgl64.Vec3{float64(i&1*2 - 1), float64(i&2 - 1), float64(i&4/2 - 1)})
		distance = max(distance, corner.Dot(back)+max(math.Abs(corner.Dot(view.Right()))/tanX, math.Abs(corner.Dot(view.Up))/tanY))
	}
	eye := centre.Add(back.Mul(distance))
	at.position = scene.Position{X: eye[0], Y: max(eye[1]-sc.Snow.Depth, EyeHeight), Z: eye[2], Level: scene.AboveSurface}
	at.target = scene.Position{X: centre[0], Y: centre[1], Z: centre[2], Level: scene.Absolute}
	if sc.Sky.Model == scene.SkyAtmosphere {
		at.sun = geo.Direction(sunBearing, sunHeight)
	}
}
