package render

import (
	"slices"
	"unsafe"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// WithFullDetail draws and traces every prop at its finest level of detail.
func (r *Renderer) WithFullDetail() {
	r.options.faults.fullDetail = true
}

// WithListRoom shortens the props' draw lists, and says where the warning goes.
func (r *Renderer) WithListRoom(room int, warn func(string)) error {
	r.options.faults.listRoom, r.options.Warn = room, warn
	return r.SetWorld(r.world)
}

// Probe traces rays, which start from the camera's position plus their origin,
// through the world as it is on a frame. The frame's "probe" pass times them.
func (r *Renderer) Probe(fr Frame, kind uint32, rays []layout.ProbeRay) ([]layout.ProbeHit, error) {
	scope := r.device.Scope("test")
	defer scope.Free()
	in, out := scope.Buffer("rays", len(gpu.SliceBytes(rays))), scope.Buffer("hits", int(unsafe.Sizeof(layout.ProbeHit{}))*len(rays))
	back, probe := scope.Readback("hits", out.Size()), scope.Compute(shaders.Load("trace/probe.comp"), kind)
	if err := r.aim(fr); err != nil {
		return nil, err
	}
	f, err := r.begin()
	if err != nil {
		return nil, err
	}
	f.Upload(in, 0, gpu.SliceBytes(rays))
	r.drawSurfaces(f, &r.main)
	r.main.scene.Sky = r.sky.Update(f, r.skyParams())
	f.Pass("probe")
	r.main.scene.Compute(f, probe, gpu.Read(in), gpu.Write(out)).Over(len(rays))
	f.Pass("readback")
	f.Copy(back, out)
	ticket, err := r.submit(f, true)
	if err == nil {
		err = r.device.Wait(ticket)
	}
	return slices.Clone(gpu.View[layout.ProbeHit](back)), err
}
