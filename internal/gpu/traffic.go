package gpu

import "slices"

// widestPlane is the most bytes for each pixel that a plane holds.
const widestPlane = 64

// Traffic is the least that each pass moves. It counts planes only: buffers and images that hold
// the same number of bytes for each pixel of a picture. Of any other, a pass may touch any share.
// A plane counts once in a pass that reads it, and once in a pass that writes it. Indirect
// dispatches work through lists, so they count only if they say that theirs is [Dispatch.OverSurfaces].
type Traffic struct {
	Bytes map[string]int64 // by pass
	// Surfaces is the size of further planes, of which a pass touches the pixels that show a surface.
	Surfaces map[string]int64

	pixels  []int
	counted map[sweep]bool
}

type sweep struct {
	pass   string
	plane  *resource
	writes bool
}

// CountTraffic counts the traffic of the commands from now on, in pictures of so many pixels. With none it stops.
func (d *Device) CountTraffic(pixels ...int) *Traffic {
	if d.traffic = nil; len(pixels) > 0 {
		d.traffic = &Traffic{Bytes: map[string]int64{}, Surfaces: map[string]int64{}, pixels: pixels, counted: map[sweep]bool{}}
	}
	return d.traffic
}

// countDispatch counts the uses of a command that has been bound.
func (a *arguments) countDispatch(surfacesOnly bool) {
	if a.frame.device.traffic == nil {
		return
	}
	for _, b := range a.pipeline.bindings {
		u := a.uses[b.number]
		u.write = b.writable
		a.frame.count(u, surfacesOnly)
	}
}

func (f *Frame) count(u Use, surfacesOnly bool) {
	t := f.device.traffic
	if t == nil {
		return
	}
	s, bytes := sweep{pass: f.pass, writes: u.write}, int64(0)
	switch {
	case u.image != nil && slices.Contains(t.pixels, u.image.r.Width*u.image.r.Height):
		s.plane, bytes = &u.image.r, u.image.bytes()
	case u.buffer != nil && slices.ContainsFunc(t.pixels, func(n int) bool { return u.buffer.size%n == 0 && u.buffer.size/n <= widestPlane }):
		s.plane, bytes = &u.buffer.r, int64(u.buffer.size)
	}
	if bytes == 0 || t.counted[s] {
		return
	}
	t.counted[s] = true
	if surfacesOnly {
		t.Surfaces[f.pass] += bytes
	} else {
		t.Bytes[f.pass] += bytes
	}
}
