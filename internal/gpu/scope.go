package gpu

import "slices"

// Scope owns resources under one owner's name. Its first error sticks: a
// constructor never returns nil, and after a failure returns a placeholder that
// no frame accepts. So make everything, then check Err once.
//
// New buffers and images read as zero, so that no result depends on what the memory held before.
type Scope struct {
	device    *Device
	owner     string
	resources []*resource
	err       error
}

// Scope returns an empty scope whose memory counts towards owner.
func (d *Device) Scope(owner string) *Scope { return &Scope{device: d, owner: owner} }

// ok reports whether the scope may make something.
func (s *Scope) ok() bool {
	if s.err == nil {
		s.err = s.device.broken
	}
	return s.err == nil
}

// own takes r if it was made without error, and reports whether it was.
func (s *Scope) own(r *resource, err error) bool {
	if s.err = err; err == nil {
		s.resources = append(s.resources, r)
	}
	return err == nil
}

// Buffer makes a device-local buffer for any use: storage, uniform, indirect, index or copy.
func (s *Scope) Buffer(name string, bytes int) *Buffer {
	b := newBuffer(s.owner, name, bytes)
	if s.ok() && s.own(&b.r, s.device.createBuffer(b, onDevice)) {
		s.device.fresh = append(s.device.fresh, b)
	}
	return b
}

// Readback makes a buffer that the host can read, through Buffer.Bytes or View.
func (s *Scope) Readback(name string, bytes int) *Buffer {
	b := newBuffer(s.owner, name, bytes)
	if s.ok() && s.own(&b.r, s.device.createBuffer(b, forReadback)) {
		clear(b.mapped)
	}
	return b
}

// Image makes an image for any use that its format allows.
func (s *Scope) Image(name string, w, h int, f Format) *Image {
	img := &Image{r: newResource(Allocation{Owner: s.owner, Name: name, Width: w, Height: h}), format: f}
	if s.ok() && s.own(&img.r, s.device.createImage(img)) {
		s.device.fresh = append(s.device.fresh, img)
	}
	return img
}

// Compute returns the pipeline of a compute shader, in which constant_id i is spec[i].
// Pipelines are made once per device, and live until it is closed.
func (s *Scope) Compute(sh Shader, spec ...uint32) *Pipeline {
	p := &Pipeline{name: sh.Name}
	if s.ok() {
		p, s.err = s.device.computePipeline(sh, spec)
	}
	return p
}

// Graphics returns a graphics pipeline, which lives as those of Compute do.
func (s *Scope) Graphics(desc GraphicsDesc) *Pipeline {
	p := &Pipeline{name: desc.Vertex.Name}
	if s.ok() {
		p, s.err = s.device.graphicsPipeline(desc)
	}
	return p
}

// Err returns the scope's first error. It matches ErrOutOfMemory or ErrTooLarge where that is the cause.
func (s *Scope) Err() error { return s.err }

// Bytes returns the device memory that the scope holds.
func (s *Scope) Bytes() int64 {
	var sum int64
	for _, r := range s.resources {
		sum += r.Bytes
	}
	return sum
}

// Free gives up the scope's resources. Each is destroyed once the last frame
// that used it has finished. It is safe on a nil scope, twice, and after Close.
func (s *Scope) Free() {
	if s == nil {
		return
	}
	for _, r := range s.resources {
		s.device.free(r)
	}
	s.resources = nil
}

// FreeAll frees the resources of every scope, and keeps the pipelines. Tests use
// it to share a device, since a software driver takes seconds to make those.
func (d *Device) FreeAll() {
	for _, r := range slices.Clone(d.ledger.live) {
		if r.Owner != stagingOwner {
			d.free(r)
		}
	}
}
