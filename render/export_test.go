package render

import (
	"math"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh"
)

// WithSnowFaults turns safeguards of the snow off.
func (r *Renderer) WithSnowFaults(f snowmesh.Faults) error {
	r.options.faults.snow = f
	return r.apply(r.options.Settings)
}

// WithQueueRoom shortens the compute rasterizer's queues.
func (r *Renderer) WithQueueRoom(room int) error {
	r.options.faults.queueRoom = room
	return r.apply(r.options.Settings)
}

// NewOn is New on a device that the test has opened.
func NewOn(d *gpu.Device, w *world.World, o Options) (*Renderer, error) {
	return newOn(d, w, o)
}

// GPU is the device.
func (r *Renderer) GPU() *gpu.Device {
	return r.device
}

// FreezeAt sets the camera that frames with FreezeCulling take their detail from.
func (r *Renderer) FreezeAt(c world.Camera) {
	r.view.Culling = c
}

// Surfaces is a frame's visibility buffer.
type Surfaces struct {
	Depth []float64 // +Inf for the sky
	Words []uint32
}

// Surfaces runs the frame as far as the visibility buffer, without jitter.
// Leaving the lighting out makes it many times quicker on a software device.
func (r *Renderer) Surfaces(fr Frame) (Surfaces, error) {
	if err := r.aim(fr); err != nil {
		return Surfaces{}, err
	}
	r.view.Jitter = [2]float64{}
	pixels := r.view.Size.X * r.view.Size.Y
	scope := r.device.Scope("test")
	defer scope.Free()
	out := scope.Readback("visibility", 8*pixels)

	f, err := r.begin()
	if err != nil {
		return Surfaces{}, err
	}
	f.Copy(out, r.drawSurfaces(f, &r.main).Visibility)
	r.hasHistory = true
	ticket, err := r.submit(f, true)
	if err == nil {
		err = r.device.Wait(ticket)
	}
	s := Surfaces{make([]float64, pixels), make([]uint32, pixels)}
	for i, seen := range gpu.View[[2]uint32](out) {
		s.Words[i], s.Depth[i] = seen[0], layout.NearPlane/float64(math.Float32frombits(seen[1]))
	}
	return s, err
}
