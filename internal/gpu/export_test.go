package gpu

// DropBarriers leaves out every barrier that changes no layout.
func (d *Device) DropBarriers() { d.dropBarriers = true }

// Barriers counts the barriers that the frame has recorded.
func (f *Frame) Barriers() int { return f.barriers }

// CachePath is where the device keeps its pipeline cache.
func (d *Device) CachePath() string { return d.cache.path }

// FetchTexels says how the shaders of a new device read their buffers.
func (d *Device) FetchTexels(on bool) { d.fetchesTexels = on }

// Fetched lists the bindings that are read as texels.
func (p *Pipeline) Fetched() (numbers []int) {
	for _, b := range p.bindings {
		if b.fetched {
			numbers = append(numbers, b.number)
		}
	}
	return numbers
}
