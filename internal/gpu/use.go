package gpu

// #include "binding.h"
import "C"

// Resource is a *Buffer or an *Image.
type Resource interface{ use() Use }

func (b *Buffer) use() Use  { return Use{buffer: b} }
func (img *Image) use() Use { return Use{image: img} }

// Use is a resource and what a shader may do with it. The zero Use binds nothing.
type Use struct {
	buffer *Buffer
	image  *Image
	write  bool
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
	push      [maxPushBytes]byte
	pushBytes int
	switches  uint32
}

func (a *arguments) start(f *Frame, p *Pipeline, uses []Use) {
	a.frame, a.pipeline = f, p
	copy(a.uses[:], uses)
}

func (a *arguments) add(groups []Group) {
	for _, g := range groups {
		a.switches |= g.Switches
		if g.First >= 0 && g.First < bindingNumbers {
			copy(a.uses[g.First:], g.Uses)
		}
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
	for i, b := range p.bindings {
		u := a.uses[b.number]
		if fault := f.device.misfit(b, u); fault != "" {
			return f.failf("%s: binding %d %s", p.name, b.number, fault)
		}
		if !f.describe(&f.c.descriptors[i], b, u) {
			return false
		}
	}
	if !f.isolate() {
		return false
	}
	f.synchronize()
	copy(Bytes(&f.c.push), a.push[:])
	C.firnBind(f.c, &p.c)
	return true
}

// misfit says why u cannot serve b, or returns "".
func (d *Device) misfit(b binding, u Use) string {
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
	case b.kind == storageBuffer && int64(u.buffer.size) > d.offer.Limits.StorageBuffer:
		return "was given " + u.buffer.r.label() + ", which is larger than this device's shaders can reach"
	case b.kind == storageImage && u.image.r.alive && (u.image.format == D32 || b.format != formatTable[u.image.format].spirv):
		return "declares another format than the " + u.image.format.String() + " of " + u.image.r.label()
	}
	return ""
}

func (f *Frame) describe(to *C.FirnDescriptor, b binding, u Use) bool {
	how := reach{b.stages, readShader}
	if b.writable {
		how.access |= writeShader
	}
	if u.image != nil {
		if !f.claimImage(u.image, how, layoutGeneral) {
			return false
		}
		*to = C.FirnDescriptor{view: u.image.r.c.view}
		if b.kind == sampledImage {
			to.sampler = f.device.samplers[u.image.format]
		}
		return true
	}
	size := u.buffer.padded()
	if b.kind == uniformBuffer {
		how.access = readUniform
		size = min(size, f.device.offer.Limits.UniformBuffer)
	}
	*to = C.FirnDescriptor{buffer: u.buffer.r.c.buffer, _range: C.VkDeviceSize(size)}
	if !f.claimBuffer(u.buffer, how) {
		return false
	}
	if b.fetched {
		view, err := f.device.texelView(u.buffer)
		*to = C.FirnDescriptor{texels: view}
		f.Fail(err)
	}
	return f.err == nil
}
