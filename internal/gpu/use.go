package gpu

// #include "commands.h"
import "C"

import "math/bits"

// Resource is a *Buffer or an *Image.
type Resource interface{ use() Use }

func (b *Buffer) use() Use  { return Use{buffer: b} }
func (img *Image) use() Use { return Use{image: img} }

// Use is a resource and what a shader may do with it. The zero Use binds nothing.
type Use struct {
	buffer *Buffer
	image  *Image
	write  bool
	shared bool
}

// Read declares that a shader only reads r: as a uniform block, a sampler2D, or a readonly buffer or image.
// Samplers clamp to the edge, and filter linearly where the format allows.
func Read(r Resource) Use {
	if r == nil {
		return Use{}
	}
	return r.use()
}

// Write declares that a shader writes r, and may read it too.
func Write(r Resource) Use {
	u := Read(r)
	u.write = true
	return u
}

// Share is Write for a shader whose writes are atomic, or go to a part of b that is its own.
// Dispatches that follow each other and all share b may run side by side. Under validation
// they do not, since the layer cannot tell such writes from clashing ones.
func Share(b *Buffer) Use {
	return Use{buffer: b, write: true, shared: true}
}

// Group is the uses for bindings First, First+1 and so on: what a shared GLSL include declares.
type Group struct {
	First int
	Uses  []Use
	// Switches turn on code in the include. A shader has those of all its groups in its uint
	// with constant_id 100, so what is off costs nothing.
	Switches uint32
}

// Binding numbers stay below bindingNumbers, and push constants within the size that every device takes.
const (
	bindingNumbers = 48
	maxPushBytes   = 128
)

// arguments is what a dispatch or a draw hands to its shaders.
type arguments struct {
	frame     *Frame
	pipeline  *Pipeline
	uses      [bindingNumbers]Use
	given     uint64 // a bit for each of uses that is this command's
	push      [maxPushBytes]byte
	pushBytes int
	switches  uint32
}

func (a *arguments) start(f *Frame, p *Pipeline, uses []Use) {
	a.frame, a.pipeline, a.given, a.pushBytes, a.switches = f, p, 0, 0, 0
	a.give(0, uses)
}

func (a *arguments) add(groups []Group) {
	for i := range groups {
		g := &groups[i]
		if a.switches |= g.Switches; g.First >= 0 && g.First < bindingNumbers {
			a.give(g.First, g.Uses)
		}
	}
}

// give keeps the uses that the pipeline declares, of those for bindings first, first+1 and so on.
func (a *arguments) give(first int, uses []Use) {
	if a.pipeline == nil {
		return
	}
	wanted := a.pipeline.declared >> first & (1<<len(uses) - 1)
	for a.given |= wanted << first; wanted != 0; wanted &= wanted - 1 {
		i := bits.TrailingZeros64(wanted)
		a.uses[first+i] = uses[i]
	}
}

func (a *arguments) setPush(bytes []byte) { a.pushBytes = copy(a.push[:], bytes) }

// ready begins the command, and reports whether the frame is sound and the pipeline is for that kind of work.
func (a *arguments) ready(point C.VkPipelineBindPoint) bool {
	f, p := a.frame, a.pipeline
	switch {
	case !f.ready():
		return false
	case p == nil:
		return f.failf("a command was given a nil pipeline")
	case p.compile == nil && p.c.pipeline == 0:
		return f.failf("%s: its pipeline could not be made", p.name)
	case p.c.point != point:
		return f.failf("%s: compute pipelines are for Compute, and graphics pipelines for Draw", p.name)
	case a.pushBytes < int(p.c.pushBytes):
		return f.failf("%s: it declares %d bytes of push constants and was given %d", p.name, p.c.pushBytes, a.pushBytes)
	}
	return true
}

// bind claims the resources that the shaders declare, records the barrier for
// these and the earlier claims, and binds the pipeline. It reports whether the frame is still sound.
func (a *arguments) bind() bool {
	f := a.frame
	p, err := a.pipeline.variant(a.switches)
	if err == nil {
		err = f.device.compile(p)
	}
	if err != nil {
		f.Fail(err)
		return false
	}
	a.pipeline = p
	for i := range p.bindings {
		b := &p.bindings[i]
		if a.given>>b.number&1 == 0 {
			a.uses[b.number] = Use{}
		}
		if fault := f.describe(&f.device.descriptors[i], b, &a.uses[b.number]); fault != "" || f.err != nil {
			return f.failf("%s: binding %d %s", p.name, b.number, fault)
		}
	}
	if !f.isolate() {
		return false
	}
	f.synchronize()
	a.writeBinding()
	f.work.Commands++
	return true
}

func (a *arguments) writeBinding() {
	f, p := a.frame, &a.pipeline.c
	c := command[C.FirnBind](&f.script, C.FIRN_BIND, SliceBytes(f.device.descriptors[:p.bindingCount]), a.push[:p.pushBytes])
	c.point, c.pipeline, c.layout, c.writer = p.point, p.pipeline, p.layout, p.writer
	c.descriptors, c.pushStages, c.pushBytes = p.bindingCount, p.pushStages, p.pushBytes
}

// describe claims the resource of a use and writes its descriptor, or says why it cannot serve a binding.
func (f *Frame) describe(to *C.FirnDescriptor, b *binding, u *Use) (fault string) {
	wantsBuffer := b.kind == uniformBuffer || b.kind == storageBuffer
	switch {
	case u.buffer == nil && u.image == nil:
		return "is declared, but was given no resource"
	case wantsBuffer && u.buffer == nil:
		return "is a buffer, but was given the image " + u.image.r.label()
	case !wantsBuffer && u.image == nil:
		return "is an image, but was given the buffer " + u.buffer.r.label()
	case b.writable && !u.write:
		return "is not readonly, but was given a Read"
	}
	how := reach{b.stages, readShader}
	if b.writable {
		how.access |= writeShader
	}
	if wantsBuffer {
		fault = f.describeBuffer(to, b, u.buffer, how)
		if u.shared && b.writable && fault == "" && f.err == nil {
			f.claims[u.buffer.r.claim].shared = !f.device.validates
		}
		return fault
	}
	return f.describeImage(to, b, u.image, how)
}

func (f *Frame) describeBuffer(to *C.FirnDescriptor, b *binding, buffer *Buffer, how reach) (fault string) {
	size, limits := buffer.padded(), &f.device.offer.Limits
	if b.kind == uniformBuffer {
		how.access, size = readUniform, min(size, limits.UniformBuffer)
	} else if int64(buffer.size) > limits.StorageBuffer {
		return "was given " + buffer.r.label() + ", which is larger than this device's shaders can reach"
	}
	to.words[0], to.words[1], to.words[2] = buffer.r.c.buffer, 0, C.uint64_t(size)
	if f.claimBuffer(buffer, how) && b.fetched {
		view, err := f.device.texelView(buffer)
		to.words[0] = view
		f.Fail(err)
	}
	return ""
}

func (f *Frame) describeImage(to *C.FirnDescriptor, b *binding, img *Image, how reach) (fault string) {
	if !f.claimImage(img, how, layoutGeneral) {
		return ""
	}
	var sampler C.VkSampler
	if b.kind == sampledImage {
		sampler = f.device.samplers[img.format]
	} else if img.format == D32 || b.format != formatTable[img.format].spirv {
		return "declares another format than the " + img.format.String() + " of " + img.r.label()
	}
	to.words[0], to.words[1], to.words[2] = sampler, img.r.c.view, C.VK_IMAGE_LAYOUT_GENERAL
	return ""
}
