package gpu

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
)

// bindingKind has the values of VkDescriptorType.
type bindingKind uint32

const (
	sampledImage  bindingKind = 1 // with its sampler
	storageImage  bindingKind = 3
	texelBuffer   bindingKind = 4 // a uniform one
	uniformBuffer bindingKind = 6
	storageBuffer bindingKind = 7
)

// binding is a resource that a shader declares.
type binding struct {
	number   int
	kind     bindingKind
	stages   stages
	writable bool
	format   uint32 // of a storage image, as SPIR-V numbers it
	fetched  bool   // a storage buffer that the shader reads as texels
}

// module is what a pipeline needs to know of a shader.
type module struct {
	code         []uint32
	declared     *declarations
	stage        stages
	bindings     []binding
	localSize    [3]int
	pushBytes    int
	countsGroups bool // it reads gl_NumWorkGroups
}

var errNotSPIRV = errors.New("it is not valid SPIR-V; run go generate ./shaders")

// instruction is an opcode and its operands.
type instruction struct {
	op   uint32
	args []uint32
}

// arg returns operand i, or 0, which is no id, if there is none.
func (in instruction) arg(i int) uint32 {
	if i < len(in.args) {
		return in.args[i]
	}
	return 0
}

// decorated names one decoration of an id, or of a member of a struct.
type decorated struct{ id, member, decoration uint32 }

const noMember = ^uint32(0)

// declarations is the part of a module before its functions.
type declarations struct {
	spec        []uint32
	byID        map[uint32]instruction // types and constants
	decorations map[decorated]uint32
	variables   []instruction
	stage       stages
	sizeMode    instruction // what gives the local size
	sizeBuiltIn uint32      // a constant that overrides it, or 0
}

// reflectModule reads a shader's interface, with constant_id i set to spec[i].
func reflectModule(code []byte, spec []uint32) (module, error) {
	m := module{code: make([]uint32, len(code)/4)}
	for i := range m.code {
		m.code[i] = binary.LittleEndian.Uint32(code[4*i:])
	}
	if len(code)%4 != 0 || len(m.code) < spirvHeaderWords || m.code[0] != spirvMagic {
		return m, errNotSPIRV
	}
	d := declarations{spec: spec, byID: map[uint32]instruction{}, decorations: map[decorated]uint32{}}
	if err := d.parse(m.code[spirvHeaderWords:]); err != nil {
		return m, err
	}
	m.declared, m.stage, m.localSize = &d, d.stage, d.localSize()
	if m.stage == stageCompute && min(m.localSize[0], m.localSize[1], m.localSize[2]) < 1 {
		return m, errors.New("its local size must be a positive literal or specialization constant")
	}
	for _, v := range d.variables {
		id, class, pointee := v.arg(1), v.arg(2), d.byID[v.arg(0)].arg(2)
		if d.decorations[decorated{id, noMember, decorationBuiltIn}] == builtInNumWorkgroups {
			m.countsGroups = true
		}
		switch class {
		case classPushConstant:
			m.pushBytes = d.sizeOf(pointee, 0)
		case classUniformConstant, classUniform, classStorageBuffer:
			b, err := d.binding(id, class, pointee)
			if err != nil {
				return m, err
			}
			m.bindings = append(m.bindings, b)
		}
	}
	return m, nil
}

// instructions splits words up, as far as they are well formed.
func instructions(words []uint32) iter.Seq[instruction] {
	return func(yield func(instruction) bool) {
		for len(words) > 0 {
			length := int(words[0] >> 16)
			if length == 0 || length > len(words) || !yield(instruction{words[0] & 0xffff, words[1:length]}) {
				return
			}
			words = words[length:]
		}
	}
}

func (d *declarations) parse(words []uint32) error {
	for in := range instructions(words) {
		if in.op == opFunction {
			return nil
		}
		d.declare(in)
	}
	return errNotSPIRV
}

func (d *declarations) declare(in instruction) {
	switch in.op {
	case opEntryPoint:
		d.stage = map[uint32]stages{modelVertex: stageVertex, modelFragment: stageFragment, modelCompute: stageCompute}[in.arg(0)]
	case opExecutionMode, opExecutionModeID:
		if mode := in.arg(1); mode == modeLocalSize || mode == modeLocalSizeID {
			d.sizeMode = in
		}
	case opDecorate:
		d.decorations[decorated{in.arg(0), noMember, in.arg(1)}] = in.arg(2)
		if in.arg(1) == decorationBuiltIn && in.arg(2) == builtInWorkgroupSize {
			d.sizeBuiltIn = in.arg(0)
		}
	case opMemberDecorate:
		d.decorations[decorated{in.arg(0), in.arg(1), in.arg(2)}] = in.arg(3)
	case opTypeInt, opTypeFloat, opTypeVector, opTypeMatrix, opTypeImage, opTypeSampledImage, opTypeArray, opTypeRuntimeArray,
		opTypeStruct, opTypePointer:
		d.byID[in.arg(0)] = in
	case opConstant, opConstantComposite, opSpecConstant, opSpecConstantComposite:
		d.byID[in.arg(1)] = in
	case opVariable:
		d.variables = append(d.variables, in)
	}
}

func (d *declarations) has(id, member, decoration uint32) bool {
	_, ok := d.decorations[decorated{id, member, decoration}]
	return ok
}

// constant returns the value of a 32-bit constant after specialization.
func (d *declarations) constant(id uint32) int {
	if i, ok := d.decorations[decorated{id, noMember, decorationSpecID}]; ok && int(i) < len(d.spec) {
		return int(d.spec[i])
	}
	return int(d.byID[id].arg(2))
}

func (d *declarations) localSize() (size [3]int) {
	for axis := range size {
		switch operand := d.sizeMode.arg(2 + axis); {
		case d.sizeBuiltIn != 0:
			size[axis] = d.constant(d.byID[d.sizeBuiltIn].arg(2 + axis))
		case d.sizeMode.op == opExecutionModeID:
			size[axis] = d.constant(operand)
		default:
			size[axis] = int(operand)
		}
	}
	return size
}

// sizeOf returns the bytes that a type in a block spans.
func (d *declarations) sizeOf(id, matrixStride uint32) int {
	switch t := d.byID[id]; t.op {
	case opTypeInt, opTypeFloat:
		return int(t.arg(1) / 8)
	case opTypeVector:
		return int(t.arg(2) * d.byID[t.arg(1)].arg(1) / 8)
	case opTypeMatrix:
		return int(t.arg(2) * matrixStride)
	case opTypeArray:
		return d.constant(t.arg(2)) * int(d.decorations[decorated{id, noMember, decorationArrayStride}])
	case opTypeStruct:
		size := 0
		for i := 1; i < len(t.args); i++ {
			member := uint32(i - 1)
			offset := int(d.decorations[decorated{id, member, decorationOffset}])
			size = max(size, offset+d.sizeOf(t.args[i], d.decorations[decorated{id, member, decorationMatrixStride}]))
		}
		return size
	}
	return 0
}

func (d *declarations) binding(variable, class, typeID uint32) (binding, error) {
	b := binding{number: int(d.decorations[decorated{variable, noMember, decorationBinding}]), stages: d.stage}
	if set := d.decorations[decorated{variable, noMember, decorationSet}]; set != 0 {
		return b, fmt.Errorf("binding %d is in set %d; use set 0", b.number, set)
	}
	switch t := d.byID[typeID]; {
	case t.op == opTypeStruct && class == classUniform:
		b.kind = uniformBuffer
	case t.op == opTypeStruct && class == classStorageBuffer:
		b.kind = storageBuffer
		for member := range uint32(max(len(t.args), 1) - 1) {
			b.writable = b.writable || !d.has(typeID, member, decorationNonWritable)
		}
	case t.op == opTypeSampledImage:
		b.kind = sampledImage
	case t.op == opTypeImage && t.arg(6) == imageIsStorage:
		b.kind, b.writable, b.format = storageImage, true, t.arg(7)
	default:
		return b, fmt.Errorf("binding %d must be one uniform block, buffer, image2D or sampler2D", b.number)
	}
	b.writable = b.writable && !d.has(variable, noMember, decorationNonWritable)
	return b, nil
}
