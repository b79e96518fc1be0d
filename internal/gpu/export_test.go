package gpu

// DropBarriers leaves out every barrier that changes no layout.
func (d *Device) DropBarriers() { d.dropBarriers = true }

// Barriers counts the barriers that the frame has recorded.
func (f *Frame) Barriers() int { return f.barriers }

// CachePath is where the device keeps its pipeline cache.
func (d *Device) CachePath() string { return d.cache.path }
