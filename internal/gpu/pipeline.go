package gpu

// #include "binding.h"
import "C"

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"unsafe"
)

// Shader is a named SPIR-V module whose entry point is main. It is an alias of
// an unnamed struct, so that the package that embeds shaders need not import this one.
type Shader = struct {
	Name string
	Code []byte
}

// CullMode says which triangles a draw leaves out. Front faces run counter-clockwise on the screen.
type CullMode int

// The cull modes.
const (
	CullNone  CullMode = C.VK_CULL_MODE_NONE
	CullFront CullMode = C.VK_CULL_MODE_FRONT_BIT
	CullBack  CullMode = C.VK_CULL_MODE_BACK_BIT
)

// GraphicsDesc describes a pipeline that draws triangle lists with no vertex
// input into a D32 image, where a greater or equal depth wins.
type GraphicsDesc struct {
	Vertex   Shader
	Fragment Shader // optional
	Color    Format // optional
	Cull     CullMode
}

// Pipeline is a compiled compute shader, or a pair of graphics shaders.
type Pipeline struct {
	c         C.FirnPipeline
	name      string
	bindings  []binding // by rising number
	declared  uint64    // a bit for the number of each
	localSize [3]int
	groupWork float64
	color     Format
	compile   func() error // nil once the driver has compiled it
	ahead     chan error   // the result of compiling it on another thread, until that is taken
	remake    remaker
	variants  map[uint32]*Pipeline // by their switches
}

// pipelineKey is a digest of all that goes into a pipeline.
type pipelineKey [sha256.Size]byte

func keyOf(settings []uint32, shaders ...Shader) (key pipelineKey) {
	h := sha256.New()
	_, _ = fmt.Fprint(h, settings) // a hash never fails to write
	for _, sh := range shaders {
		_, _ = fmt.Fprintf(h, "%q %d:", sh.Name, len(sh.Code))
		h.Write(sh.Code)
	}
	h.Sum(key[:0])
	return key
}

// memoize returns the pipeline of a key, which describe checks and lays out on first demand.
func (d *Device) memoize(key pipelineKey, name string, describe func(*Pipeline) error) (*Pipeline, error) {
	if p := d.pipelines[key]; p != nil {
		return p, nil
	}
	p := &Pipeline{name: name}
	if err := describe(p); err != nil {
		return p, fmt.Errorf("shader %s: %w", name, err)
	}
	if d.compilers.eager {
		d.compileAhead(p)
	}
	d.pipelines[key] = p
	return p, nil
}

func (d *Device) computePipeline(sh Shader, spec []uint32) (*Pipeline, error) {
	return d.memoize(keyOf(spec, sh), sh.Name, func(p *Pipeline) error {
		if len(spec) > C.FIRN_MAX_CONSTANTS {
			return fmt.Errorf("%d specialization constants, of at most %d", len(spec), C.FIRN_MAX_CONSTANTS)
		}
		m, err := p.include(sh, stageCompute, spec, d.fetchesTexels)
		if err != nil {
			return err
		}
		p.localSize = m.localSize
		size, limit := m.localSize[0]*m.localSize[1]*m.localSize[2], d.offer.Limits.Invocations
		if size > limit {
			return fmt.Errorf("a workgroup of %d invocations is %w, whose limit is %d", size, ErrTooLarge, limit)
		}
		p.weigh(sh, m)
		if err := p.layOut(); err != nil {
			return err
		}
		spec := slices.Clone(spec)
		p.remake = func(change func(Shader) Shader) (*Pipeline, error) { return d.computePipeline(change(sh), spec) }
		p.c.point, p.compile = C.VK_PIPELINE_BIND_POINT_COMPUTE, func() error {
			return check("compiling", C.firnCreateCompute(d.vk, &p.c, cWords(m.code), C.size_t(len(m.code)), cWords(spec), C.uint32_t(len(spec))))
		}
		return nil
	})
}

func (d *Device) graphicsPipeline(desc GraphicsDesc) (*Pipeline, error) {
	key := keyOf([]uint32{uint32(desc.Color), uint32(desc.Cull)}, desc.Vertex, desc.Fragment)
	return d.memoize(key, desc.Vertex.Name, func(p *Pipeline) error {
		if p.color = desc.Color; p.color < 0 || p.color >= D32 {
			return fmt.Errorf("%v is not a colour format", p.color)
		}
		var vertex, fragment module
		var err error
		if desc.Fragment.Code != nil {
			fragment, err = p.include(desc.Fragment, stageFragment, nil, false)
		}
		if err == nil {
			// Two stages that share a buffer would have to agree on its texels.
			vertex, err = p.include(desc.Vertex, stageVertex, nil, d.fetchesTexels && len(fragment.bindings) == 0)
		}
		if err := cmp.Or(err, p.layOut()); err != nil {
			return err
		}
		p.remake = func(change func(Shader) Shader) (*Pipeline, error) {
			return d.graphicsPipeline(GraphicsDesc{Vertex: change(desc.Vertex), Fragment: change(desc.Fragment), Color: desc.Color, Cull: desc.Cull})
		}
		p.c.point, p.compile = C.VK_PIPELINE_BIND_POINT_GRAPHICS, func() error {
			return check("compiling", C.firnCreateGraphics(d.vk, &p.c, cWords(vertex.code), C.size_t(len(vertex.code)),
				cWords(fragment.code), C.size_t(len(fragment.code)), formatTable[p.color].vk, C.VkCullModeFlags(desc.Cull)))
		}
		return nil
	})
}

// include adds what a shader declares to the pipeline.
func (p *Pipeline) include(sh Shader, stage stages, spec []uint32, texels bool) (module, error) {
	m, err := reflectModule(sh.Code, spec)
	if err != nil {
		return m, err
	}
	if m.stage != stage {
		return m, fmt.Errorf("%s is for another stage", sh.Name)
	}
	if texels {
		m.fetchTexels()
		m.hoistUniforms()
	}
	for _, b := range m.bindings {
		i, found := slices.BinarySearchFunc(p.bindings, b.number, func(b binding, n int) int { return b.number - n })
		if !found {
			p.bindings = slices.Insert(p.bindings, i, b)
			continue
		}
		// Two stages, or two views of one buffer, share the binding.
		first := &p.bindings[i]
		if first.kind != b.kind || first.format != b.format {
			return m, fmt.Errorf("binding %d is declared twice, with different types", b.number)
		}
		first.stages |= b.stages
		first.writable = first.writable || b.writable
	}
	if m.pushBytes > 0 {
		p.c.pushStages |= shaderStages(stage)
		p.c.pushBytes = max(p.c.pushBytes, C.uint32_t(m.pushBytes))
	}
	return m, nil
}

// layOut checks the bindings against what every usable device takes, and hands them to C.
func (p *Pipeline) layOut() error {
	count := map[bindingKind]int{}
	for _, b := range p.bindings {
		if count[b.kind]++; b.number >= bindingNumbers {
			return fmt.Errorf("binding %d is past the last, %d", b.number, bindingNumbers-1)
		}
	}
	for _, l := range []struct {
		what      string
		has, most int
	}{
		{"bindings", len(p.bindings), C.FIRN_MAX_DESCRIPTORS},
		{"storage buffers", count[storageBuffer], maxStorageBuffers},
		{"storage images", count[storageImage], maxStorageImages},
		{"uniform blocks", count[uniformBuffer], maxUniformBuffers},
		{"samplers", count[sampledImage], maxSamplers},
		{"bytes of push constants", int(p.c.pushBytes), maxPushBytes},
	} {
		if l.has > l.most {
			return fmt.Errorf("%d %s, of at most %d", l.has, l.what, l.most)
		}
	}
	p.c.bindingCount = C.uint32_t(len(p.bindings))
	for i, b := range p.bindings {
		if p.declared |= 1 << b.number; b.fetched {
			b.kind = texelBuffer
		}
		p.c.bindings[i] = C.FirnBinding{binding: C.uint32_t(b.number), kind: C.VkDescriptorType(b.kind), stages: shaderStages(b.stages)}
	}
	return nil
}

func shaderStages(s stages) (flags C.VkShaderStageFlags) {
	if s&stageVertex != 0 {
		flags |= C.VK_SHADER_STAGE_VERTEX_BIT
	}
	if s&stageFragment != 0 {
		flags |= C.VK_SHADER_STAGE_FRAGMENT_BIT
	}
	if s&stageCompute != 0 {
		flags |= C.VK_SHADER_STAGE_COMPUTE_BIT
	}
	return flags
}

func cWords(words []uint32) *C.uint32_t { return (*C.uint32_t)(unsafe.SliceData(words)) }
