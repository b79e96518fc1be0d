package frame

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// Shot is a camera on one frame.
type Shot struct {
	Camera world.Camera
	Time   float64    // seconds
	Jitter mgl64.Vec2 // of each sample from its pixel's centre
}

// View describes one frame to the passes.
type View struct {
	Shot
	State       *world.State // as of Time
	Before      Shot         // the previous frame, or this one when there is no history
	Culling     world.Camera // chooses LOD and what is drawn: Camera, unless frozen
	PropError   float64      // that a level of detail may show, in pixels
	HasHistory  bool
	Index       int // the absolute frame number
	Seed        uint64
	Size, Grid  image.Point // of the visibility buffer and of the work grid
	Picture     image.Point // its size, where the visibility buffer is smaller
	EarthRadius float64     // 0 draws the Earth flat
	Sun         Sun
	Clay        bool
}

// Tangents returns those of half a camera's horizontal and vertical fields of view.
func (v *View) Tangents(c world.Camera) (x, y float64) {
	y = math.Tan(mgl64.DegToRad(c.FOV) / 2)
	size := v.picture()
	return y * float64(size.X) / float64(size.Y), y
}

func (v *View) picture() image.Point { return cmp.Or(v.Picture, v.Size) }

// Views is how many views are rasterized: the camera's, and the cascades if
// there is a sun.
func (v *View) Views() int {
	if v.Sun.Shines {
		return layout.ViewCount
	}
	return 1
}

// Uniforms returns the frame as lib/view.glsl sees it.
func (v *View) Uniforms() layout.View {
	eye := v.Camera.Position
	place := Place(eye)
	u := layout.View{
		Lens:        v.lens(v.Shot),
		Before:      v.lens(v.Before),
		Eye:         place,
		EyeRest:     calc.Narrow(eye.Sub(Placed(place))),
		EyeShift:    calc.Narrow(eye.Sub(v.Before.Camera.Position)),
		Frame:       uint32(v.Index),
		Seed:        uint32(v.Seed) ^ uint32(v.Seed>>32)*0x9e3779b9,
		Size:        layout.IVec2{int32(v.Size.X), int32(v.Size.Y)},
		Grid:        layout.IVec2{int32(v.Grid.X), int32(v.Grid.Y)},
		CascadeSize: int32(v.Sun.CascadeSize),
		Views:       int32(v.Views()),
		HasHistory:  Flag(v.HasHistory),
		Clay:        Flag(v.Clay),
	}
	if v.EarthRadius > 0 {
		u.Curvature = float32(1 / (2 * v.EarthRadius))
	}
	_, tanY := v.Tangents(v.Culling)
	u.LodEye, u.LodAngle = calc.Narrow(v.Culling.Position.Sub(eye)), float32(v.PropError*2*tanY/float64(v.picture().Y))
	u.ClipFromWorld[0] = v.perspective(v.Camera, v.Jitter, 0)
	// A pixel to spare, so that the draw list does not depend on the jitter.
	u.CullFromWorld[0] = v.perspective(v.Culling, mgl64.Vec2{}, 1)
	for i := range v.Views() - 1 {
		u.CascadeRadii[i] = float32(CascadeRadius(i))
		u.ClipFromWorld[1+i] = v.Sun.cascade(i, v.Culling.Position, eye)
		u.CullFromWorld[1+i] = u.ClipFromWorld[1+i]
	}
	return u
}

func (v *View) lens(s Shot) layout.Lens {
	tanX, tanY := v.Tangents(s.Camera)
	return layout.Lens{
		Right: calc.Narrow(s.Camera.Right()), TanX: float32(tanX),
		Up: calc.Narrow(s.Camera.Up), TanY: float32(tanY),
		Forward: calc.Narrow(s.Camera.Forward),
		Jitter:  mgl32.Vec2{float32(s.Jitter[0]), float32(s.Jitter[1])},
	}
}

// perspective is Vulkan's clip space from shader space, with y down, depth
// reversed and no far plane, widened by a margin in pixels.
func (v *View) perspective(c world.Camera, jitter mgl64.Vec2, margin float64) mgl32.Mat4 {
	tanX, tanY := v.Tangents(c)
	width, height := float64(v.Size.X), float64(v.Size.Y)
	x := c.Right().Mul(1 / (tanX * (1 + 2*margin/width))).Sub(c.Forward.Mul(2 * jitter[0] / width))
	y := c.Up.Mul(-1 / (tanY * (1 + 2*margin/height))).Sub(c.Forward.Mul(2 * jitter[1] / height))
	from := v.Camera.Position.Sub(c.Position)
	return mgl32.Mat4FromRows(
		row(x, x.Dot(from)),
		row(y, y.Dot(from)),
		row(mgl64.Vec3{}, layout.NearPlane),
		row(c.Forward, c.Forward.Dot(from)),
	)
}

func row(axis mgl64.Vec3, offset float64) mgl32.Vec4 {
	return calc.Narrow(axis).Vec4(float32(offset))
}
