package gpu

import "slices"

// DropBarriers leaves out every barrier that changes no layout.
func (d *Device) DropBarriers() { d.dropBarriers = true }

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

// SetSlice makes the next frame's slices hold so many workgroups of p.
func (d *Device) SetSlice(p *Pipeline, groups float64) {
	d.pace, d.ranLong = pace(groups*p.groupWork/sliceMs), true
}

// Slices counts the submissions that the frame has taken so far.
func (f *Frame) Slices() int { return f.slices.current + 1 }

// Forget loses track of a resource without destroying it.
func (d *Device) Forget(b *Buffer) { d.ledger.remove(&b.r) }

// CompileEagerly makes the device compile as a GPU does.
func (d *Device) CompileEagerly() { d.compilers.eager = true }

// LateUniformLoads counts a shader's loads of a constant place in a uniform block or the push
// constants that come after its first branch, as it is and once they are hoisted.
func LateUniformLoads(sh Shader) (before, after int, err error) {
	m, err := reflectModule(sh.Code, nil)
	if err != nil {
		return 0, 0, err
	}
	count := func() (late int) {
		constant, labels := map[uint32]bool{}, 0
		for in := range instructions(m.code[spirvHeaderWords:]) {
			switch {
			case in.op == opVariable:
				constant[in.arg(1)] = in.arg(2) == classUniform || in.arg(2) == classPushConstant
			case in.op == opConstant:
				constant[in.arg(1)] = true
			case in.op == opAccessChain:
				constant[in.arg(1)] = !slices.ContainsFunc(in.args[2:], func(id uint32) bool { return !constant[id] })
			case in.op == opLabel:
				labels++
			case in.op == opLoad && constant[in.arg(2)] && labels > 1:
				late++
			}
		}
		return late
	}
	before = count()
	m.hoistUniforms()
	return before, count(), nil
}
