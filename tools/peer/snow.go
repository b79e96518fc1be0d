package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/parallel"
	"github.com/firn/firn/snowmesh/edit"
	"github.com/firn/firn/snowmesh/field"
)

const finestCell = 1.0 / 32 // m

// Albedos, as in shaders/lib/surface.glsl and finish.glsl.
var (
	snowAlbedo    = mgl32.Vec3{0.90, 0.92, 0.94}
	troddenAlbedo = mgl32.Vec3{0.72, 0.77, 0.84}
	rockAlbedo    = mgl32.Vec3{0.106, 0.097, 0.092}
)

// addSnow adds the whole terrain as rings about the camera, with cells about a pixel wide.
func (v *view) addSnow(f *field.Field) {
	const mostSpokes = 2048
	lo, hi := f.Bounds()
	spokes := min(int(2*math.Pi/v.pixelAngle()), mostSpokes)
	angle := 2 * math.Pi / float64(spokes)
	farthest := math.Hypot(max(hi[0]-v.eye[0], v.eye[0]-lo[0]), max(hi[2]-v.eye[2], v.eye[2]-lo[2]))
	cellAt := func(radius float64) float64 { return max(finestCell, radius*angle) }
	radii := []float64{0}
	for r := 0.0; r < farthest; radii = append(radii, r) {
		r += cellAt(r)
	}

	count := len(radii) * spokes
	s := &surface{positions: make([]mgl32.Vec3, count), colours: make([]mgl32.Vec3, count)}
	depths, packed := make([]float64, count), make([]float64, count)
	parallel.Rows(len(radii), func(ring int) {
		level := int(math.Log2(cellAt(radii[ring]) / finestCell))
		for spoke := range spokes {
			sin, cos := math.Sincos(float64(spoke) * angle)
			x, z := mgl64.Clamp(v.eye[0]+radii[ring]*cos, lo[0], hi[0]), mgl64.Clamp(v.eye[2]+radii[ring]*sin, lo[2], hi[2])
			at := ring*spokes + spoke
			depths[at], packed[at] = f.Sample(edit.Query{At: mgl64.Vec2{x, z}, Level: level})
			s.positions[at] = calc.Narrow(mgl64.Vec3{x, f.Ground(x, z) + depths[at], z}.Sub(v.eye))
		}
	})
	for at := range count {
		next := at - at%spokes + (at+1)%spokes
		s.colours[at] = snowAlbedo
		if at+spokes >= count {
			continue
		}
		a, b, c, d := uint32(at), uint32(next), uint32(next+spokes), uint32(at+spokes)
		p := s.positions
		if normal := p[c].Sub(p[a]).Cross(p[d].Sub(p[b])); normal.Len() > 0 {
			s.triangles = append(s.triangles, [3]uint32{a, b, c}, [3]uint32{a, c, d})
			s.colours[at] = groundAlbedo(depths[at], packed[at], float64(normal.Normalize().Y()))
		}
	}
	s.materials = []int{v.addMaterial(material{Colour: white, Texture: -1})}
	v.place(v.addMesh("snow", s), mgl64.Translate3D(v.eye.Elem()))
}

func (v *view) pixelAngle() float64 {
	return 2 * math.Tan(mgl64.DegToRad(v.Camera.FOV)/2) / float64(v.Size[1])
}

// groundAlbedo has no crags. Rise is the y of its normal.
func groundAlbedo(depth, packed, rise float64) mgl32.Vec3 {
	const smoothGround, roughGround, allBuried = 0.015, 0.2, 1.32
	buried := depth / (roughGround + (smoothGround-roughGround)*calc.Smoothstep(0.68, 0.86, rise))
	return mix(rockAlbedo, mix(snowAlbedo, troddenAlbedo, packed), calc.Smoothstep(0, allBuried, buried))
}

func mix(a, b mgl32.Vec3, share float64) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(float32(share))) }
