package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/internal/mesh"
)

// showcase frames the models from files on flat ground, unless the scene has a camera. It sees
// their fronts and right sides, and the sun lights the fronts from the left.
func (at *site) showcase(shop *workshop) {
	const (
		bearing, sunBearing, sunHeight = 152, 222, 19 // degrees
		lowest, highest                = 8, 22        // degrees above a tower, and above a flat site
		filled                         = 0.72         // of the picture
		nearest                        = 2            // m
	)
	sc := at.scene
	if sc.Camera.Position.Set || sc.Camera.LookAt.Set || sc.Terrain.File != "" || sc.Terrain.Kind != scene.TerrainFlat {
		return
	}
	points, box := at.outline(shop), mesh.NoBox()
	if len(points) == 0 {
		return
	}
	for _, p := range points {
		box = box.Union(mesh.Box{Min: p, Max: p})
	}
	size := box.Max.Sub(box.Min)
	back := geo.Direction(bearing, calc.Mix(highest, lowest, min(2*size[1]/max(size[0], size[2], 1), 1)))
	view := facing(mgl64.Vec3{}, back.Mul(-1), 0)
	tanY := filled * math.Tan(mgl64.DegToRad(sc.Settings.FOV/2))
	across, far := enclose(points, view.Right(), back, tanY*float64(sc.Settings.Size.Width)/float64(sc.Settings.Size.Height))
	above, farther := enclose(points, view.Up, back, tanY)
	middle := box.Min.Add(box.Max).Mul(0.5).Dot(back)
	distance := max(far-middle, farther-middle, nearest)
	// The axis that has room to spare is centred too.
	across, above = centred(points, view.Right(), back, across, middle+distance), centred(points, view.Up, back, above, middle+distance)
	target := view.Right().Mul(across).Add(view.Up.Mul(above)).Add(back.Mul(middle))
	eye := target.Add(back.Mul(distance))
	at.position = scene.Position{X: eye[0], Y: max(eye[1]-sc.Snow.Depth, EyeHeight), Z: eye[2], Level: scene.AboveSurface}
	at.target = scene.Position{X: target[0], Y: target[1], Z: target[2], Level: scene.Absolute}
	if sc.Sky.Model == scene.SkyAtmosphere {
		at.sun = geo.Direction(sunBearing, sunHeight)
	}
}

// enclose returns, along two axes, the tip of the nearest wedge that holds the points.
func enclose(points []mgl64.Vec3, side, back mgl64.Vec3, tangent float64) (aside, behind float64) {
	one, other := math.Inf(-1), math.Inf(-1)
	for _, p := range points {
		one, other = max(one, p.Dot(back)+p.Dot(side)/tangent), max(other, p.Dot(back)-p.Dot(side)/tangent)
	}
	return tangent * (one - other) / 2, (one + other) / 2
}

// centred moves an eye along one axis until the points reach equally far to both sides of it.
func centred(points []mgl64.Vec3, side, back mgl64.Vec3, aside, behind float64) float64 {
	for range 4 {
		tangent := 1e-6
		for _, p := range points {
			tangent = max(tangent, math.Abs(p.Dot(side)-aside)/max(behind-p.Dot(back), 1e-3))
		}
		aside, _ = enclose(points, side, back, tangent)
	}
	return aside
}

// outline returns a sample of the vertices of the files that stand still.
func (at *site) outline(shop *workshop) (points []mgl64.Vec3) {
	const most = 1 << 17
	for i, given := range at.given {
		m, p := shop.props[given], &at.props[i]
		if m == nil || p.Moving {
			continue
		}
		each := max(most/len(at.given)/(1+len(m.Parts)), 1)
		add := func(model int, part Prop) {
			vertices := m.Models[model].LODs[0].Vertices
			for n := 0; n < len(vertices); n += 1 + len(vertices)/each {
				points = append(points, p.FromModel(part.FromModel(calc.Widen(vertices[n].Position))))
			}
		}
		add(0, Prop{Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}})
		for n := 0; n < len(m.Parts); n += 1 + len(at.given)*len(m.Parts)/most {
			part := &m.Parts[n]
			add(part.Model, Prop{Position: part.Position, Rotation: part.Rotation, Scale: part.Scale})
		}
	}
	return points
}
