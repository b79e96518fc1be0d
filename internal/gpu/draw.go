package gpu

// #include "commands.h"
import "C"

// Target is what a draw writes.
type Target struct {
	Color *Image // nil if the pipeline has no colour format
	Depth *Image // D32
	Keep  bool   // draws over what the images hold; otherwise both are cleared to 0 first
}

// Drawing is a draw command in the making. IndexedIndirect records it.
type Drawing struct {
	arguments
	target Target
}

// Draw starts a draw with p to the whole of t, with y down and depth from 0 to 1. Uses bind as for Compute.
func (f *Frame) Draw(p *Pipeline, t Target, uses ...Use) *Drawing {
	c := &Drawing{target: t}
	c.start(f, p, uses)
	return c
}

// With adds the bindings of shared includes.
func (c *Drawing) With(groups ...Group) *Drawing {
	c.add(groups)
	return c
}

// Push sets the push constants to a copy of bytes.
func (c *Drawing) Push(bytes []byte) *Drawing {
	c.setPush(bytes)
	return c
}

// IndexedIndirect draws the VkDrawIndexedIndirectCommands at offset in commands,
// over uint32 indices. Their number is the uint32 at countOffset in count, and at
// most maxCount. With a nil count, or without Features.IndirectCount, it issues
// all maxCount draws, so those that are not wanted must be empty.
func (c *Drawing) IndexedIndirect(indices, commands *Buffer, offset int, count *Buffer, countOffset, maxCount int) {
	f := c.frame
	if !c.ready(C.VK_PIPELINE_BIND_POINT_GRAPHICS) || !c.claimTarget() {
		return
	}
	if limit := f.device.offer.Limits.Draws; maxCount > limit {
		f.failf("%s: a list of %d draws is %w, whose limit is %d; lower --quality", c.pipeline.name, maxCount, ErrTooLarge, limit)
		return
	}
	var counter C.VkBuffer
	if count != nil && f.device.offer.Features.IndirectCount && f.holds(count, countOffset, 4, 4) && f.claimBuffer(count, indirectRead) {
		counter = count.r.c.buffer
	}
	if !f.holds(commands, offset, maxCount*C.sizeof_VkDrawIndexedIndirectCommand, 4) ||
		!f.claimBuffer(commands, indirectRead) || !f.claimBuffer(indices, reach{stageIndex, readIndex}) || !c.bind() {
		return
	}
	draw, depth := command[C.FirnDraw](&f.script, C.FIRN_DRAW), &c.target.Depth.r
	draw.depth, draw.size = depth.c.view, depth.extent()
	if c.target.Color != nil {
		draw.color = c.target.Color.r.c.view
	}
	if draw.load = C.VK_ATTACHMENT_LOAD_OP_CLEAR; c.target.Keep {
		draw.load = C.VK_ATTACHMENT_LOAD_OP_LOAD
	}
	draw.indices, draw.commands, draw.offset = indices.r.c.buffer, commands.r.c.buffer, C.VkDeviceSize(offset)
	draw.count, draw.countOffset, draw.maxCount = counter, C.VkDeviceSize(countOffset), C.uint32_t(maxCount)
}

func (c *Drawing) claimTarget() bool {
	f, p, color, depth := c.frame, c.pipeline, c.target.Color, c.target.Depth
	var format Format
	if color != nil {
		format = color.format
	}
	switch {
	case depth == nil || depth.format != D32:
		return f.failf("%s: the target needs a D32 depth image", p.name)
	case format != p.color:
		return f.failf("%s: it draws colour in %v, but the target has %v", p.name, p.color, format)
	case color != nil && (color.r.Width != depth.r.Width || color.r.Height != depth.r.Height):
		return f.failf("%s: %s and %s differ in size", p.name, color.r.label(), depth.r.label())
	case color != nil && !f.claimImage(color, reach{stageColor, readColor | writeColor}, layoutColor):
		return false
	}
	return f.claimImage(depth, reach{stageDepthTest, readDepth | writeDepth}, layoutDepth)
}
