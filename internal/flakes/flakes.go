// Package flakes draws falling snow over a finished picture. It keeps no state:
// where each flake is follows from the time, the seed and the wind.
package flakes

import (
	"image"
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
)

// Params is the weather and the light that flakes fall in.
type Params struct {
	Snow  field.Snow
	Lamps []world.Lamp
	// OpenSnow is roughly the luminance of snow under the sky alone, in cd/m².
	// It sets the precision of the sums.
	OpenSnow float64
}

// Flakes draws on pictures of one size. It has device memory only while snow falls.
type Flakes struct {
	device *gpu.Device
	size   image.Point

	scope        *gpu.Scope
	splat, blend *gpu.Pipeline
	state, sums  *gpu.Buffer // the sums are zero between frames

	flurry layout.Flurry
	pixels layout.IVec2
}

// New makes a Flakes.
func New(d *gpu.Device, size image.Point) *Flakes { return &Flakes{device: d, size: size} }

// Close frees the device memory.
func (k *Flakes) Close() {
	k.scope.Free()
	k.scope = nil
}

// Draw fills spare with the radiance and the flakes in front of it, and returns it.
// If no snow falls, it returns the radiance. Both are packed as in lib/radiance.glsl.
func (k *Flakes) Draw(f *gpu.Frame, sc *frame.Scene, v *frame.View, p Params, radiance, spare *gpu.Buffer) *gpu.Buffer {
	if p.Snow.Fall <= 0 {
		k.Close()
		return radiance
	}
	if err := k.allocate(v.Size); err != nil {
		k.Close()
		f.Fail(err)
		return radiance
	}
	f.Pass("flakes")
	describe(&k.flurry, p, v.Camera.Position, v.Time)
	f.Upload(k.state, 0, gpu.Bytes(&k.flurry))
	const cells = layout.FlakeLayers * layout.FlakeSide * layout.FlakeSide * layout.FlakeSide
	sc.Compute(f, k.splat, gpu.Read(k.state), gpu.Write(k.sums)).Over(cells / layout.FlakeVisits)
	k.pixels = layout.IVec2{int32(k.size.X), int32(k.size.Y)}
	sc.Compute(f, k.blend, gpu.Read(k.state), gpu.Write(k.sums), gpu.Read(radiance), gpu.Write(spare)).
		Push(gpu.Bytes(&k.pixels)).Over(k.size.X, k.size.Y)
	if v.Size != k.size {
		f.Fill(k.sums, 0)
	}
	return spare
}

func (k *Flakes) allocate(seen image.Point) error {
	if k.scope != nil {
		return nil
	}
	s := k.device.Scope("flakes")
	k.scope = s
	k.splat = s.Compute(shaders.Load("flakes/splat.comp"))
	k.blend = s.Compute(shaders.Load("flakes/blend.comp"))
	k.state = s.Buffer("flurry", int(unsafe.Sizeof(k.flurry)))
	k.sums = s.Buffer("sums", seen.X*seen.Y*int(unsafe.Sizeof(layout.UVec4{})))
	return s.Err()
}
