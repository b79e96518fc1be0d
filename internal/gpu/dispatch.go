package gpu

// #include "commands.h"
import "C"

// Dispatch is a compute command in the making. Over, Groups or Indirect records it.
type Dispatch struct{ arguments }

// Compute starts a dispatch of p, with uses at bindings 0, 1, 2 and so on. A use
// that the shader does not declare is ignored. A declared binding with no use,
// or with one that does not fit it, makes the frame fail. The Dispatch is the
// frame's, and is reused once several more have been started.
func (f *Frame) Compute(p *Pipeline, uses ...Use) *Dispatch {
	d := f.device
	d.started++
	c := &d.dispatches[d.started%uint(len(d.dispatches))]
	c.start(f, p, uses)
	return c
}

// With adds the bindings of shared includes.
func (c *Dispatch) With(groups ...Group) *Dispatch {
	c.add(groups)
	return c
}

// Push sets the push constants to a copy of bytes.
func (c *Dispatch) Push(bytes []byte) *Dispatch {
	c.setPush(bytes)
	return c
}

// Over runs enough workgroups to cover the invocations along one to three axes. A size of 0 runs nothing.
func (c *Dispatch) Over(invocations ...int) {
	if c.ready(C.VK_PIPELINE_BIND_POINT_COMPUTE) {
		c.run(invocations, c.pipeline.localSize)
	}
}

// Groups runs the given numbers of workgroups along one to three axes.
func (c *Dispatch) Groups(groups ...int) {
	if c.ready(C.VK_PIPELINE_BIND_POINT_COMPUTE) {
		c.run(groups, [3]int{1, 1, 1})
	}
}

func (c *Dispatch) run(sizes []int, perGroup [3]int) {
	f, groups := c.frame, [3]int{1, 1, 1}
	if len(sizes) < 1 || len(sizes) > len(groups) {
		f.failf("%s: a dispatch has 1 to 3 axes, not %d", c.pipeline.name, len(sizes))
		return
	}
	for axis, size := range sizes {
		groups[axis] = (size + perGroup[axis] - 1) / perGroup[axis]
		if limit := f.device.offer.Limits.Groups[axis]; size < 0 {
			f.failf("%s: a dispatch of size %d", c.pipeline.name, size)
		} else if groups[axis] > limit {
			f.failf("%s: a dispatch of %d workgroups along one axis is %w, whose limit is %d; lower --size or --quality",
				c.pipeline.name, groups[axis], ErrTooLarge, limit)
		}
	}
	if f.err == nil && min(groups[0], groups[1], groups[2]) > 0 && c.bind() {
		c.countDispatch(false)
		c.dispatch(groups)
	}
}
