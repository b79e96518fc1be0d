package toolchain

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// Numbers from the SPIR-V specification.
const (
	spirvMagic  = 0x07230203
	headerWords = 5

	opSourceContinued  = 2
	opSource           = 3
	opSourceExtension  = 4
	opName             = 5
	opString           = 7
	opLine             = 8
	opTypeArray        = 28
	opTypeRuntimeArray = 29
	opTypeStruct       = 30
	opDecorate         = 71
	opMemberDecorate   = 72
	opNoLine           = 317
	opModuleProcessed  = 330

	decorationBlock       = 2
	decorationRowMajor    = 4
	decorationArrayStride = 6
	decorationOffset      = 35
)

// instruction is the words of one instruction, the opcode's included.
type instruction []uint32

func (in instruction) opcode() uint32 { return in[0] & 0xffff }

type module struct {
	header       []uint32
	instructions []instruction
}

func parseModule(code []byte) (*module, error) {
	words := make([]uint32, len(code)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(code[4*i:])
	}
	if len(code)%4 != 0 || len(words) < headerWords || words[0] != spirvMagic {
		return nil, errors.New("not SPIR-V")
	}
	m := &module{header: words[:headerWords]}
	for rest := words[headerWords:]; len(rest) > 0; {
		n := int(rest[0] >> 16)
		if n == 0 || n > len(rest) {
			return nil, errors.New("the SPIR-V is cut short")
		}
		m.instructions = append(m.instructions, rest[:n])
		rest = rest[n:]
	}
	return m, nil
}

func appendWords(code []byte, words []uint32) []byte {
	for _, word := range words {
		code = binary.LittleEndian.AppendUint32(code, word)
	}
	return code
}

// withoutSource encodes the module with its names, but without the source text
// and line numbers, which are most of its size and change with every comment.
func (m *module) withoutSource() []byte {
	code := appendWords(nil, m.header)
	for _, in := range m.instructions {
		switch in.opcode() {
		case opSourceContinued, opSource, opSourceExtension, opString, opLine, opNoLine, opModuleProcessed:
		default:
			code = appendWords(code, in)
		}
	}
	return code
}

// spirvType is what a module says about the memory layout of one type.
type spirvType struct {
	name     string
	block    bool
	rowMajor bool     // of any member
	members  []uint32 // of a struct
	offsets  map[int]int
	element  uint32 // of an array
	stride   int
}

// types returns the module's structs and arrays in order, and all of them by id.
func (m *module) types() (ordered []*spirvType, byID map[uint32]*spirvType) {
	byID = map[uint32]*spirvType{}
	at := func(id uint32) *spirvType {
		if byID[id] == nil {
			byID[id] = &spirvType{offsets: map[int]int{}}
		}
		return byID[id]
	}
	for _, in := range m.instructions {
		switch op := in.opcode(); {
		case op == opName:
			name, _, _ := bytes.Cut(appendWords(nil, in[2:]), []byte{0})
			at(in[1]).name = string(name)
		case op == opDecorate && in[2] == decorationBlock:
			at(in[1]).block = true
		case op == opDecorate && in[2] == decorationArrayStride:
			at(in[1]).stride = int(in[3])
		case op == opMemberDecorate && in[3] == decorationOffset:
			at(in[1]).offsets[int(in[2])] = int(in[4])
		case op == opMemberDecorate && in[3] == decorationRowMajor:
			at(in[1]).rowMajor = true
		case op == opTypeStruct:
			at(in[1]).members = in[2:]
			ordered = append(ordered, at(in[1]))
		case op == opTypeArray || op == opTypeRuntimeArray:
			at(in[1]).element = in[2]
			ordered = append(ordered, at(in[1]))
		}
	}
	return ordered, byID
}

// checkOffsets compares each shared struct that the module keeps in a buffer
// or in push constants with Go's layout, and returns how many there are.
func (m *module) checkOffsets(structs map[string]*structure) (compared int, err error) {
	ordered, byID := m.types()
	shared := func(t *spirvType) *structure {
		// A struct with no offsets lives in variables only.
		if t == nil || t.block || len(t.offsets) == 0 {
			return nil
		}
		return structs[t.name]
	}
	var errs []error
	for _, t := range ordered {
		if s := shared(t); s != nil {
			compared++
			errs = append(errs, compareStruct(t, s, byID))
		}
		if s := shared(byID[t.element]); s != nil && t.stride != s.size {
			errs = append(errs, fmt.Errorf("an array of %s has a stride of %d bytes, and of %d in Go", s.name, t.stride, s.size))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return compared, fmt.Errorf("%w\nkeep blocks std430 and column-major, and give no other struct a shared struct's name", err)
	}
	return compared, nil
}

func compareStruct(t *spirvType, s *structure, byID map[uint32]*spirvType) error {
	if len(t.members) != len(s.fields) {
		return fmt.Errorf("%s has %d members, and %d in Go", s.name, len(t.members), len(s.fields))
	}
	if t.rowMajor {
		return fmt.Errorf("%s has a row-major matrix", s.name)
	}
	for i, f := range s.fields {
		if t.offsets[i] != f.offset {
			return fmt.Errorf("%s.%s is at byte %d, and at %d in Go", s.name, f.name, t.offsets[i], f.offset)
		}
		var strides []int
		for array := byID[t.members[i]]; array != nil && array.element != 0; array = byID[array.element] {
			strides = append(strides, array.stride)
		}
		if !slices.Equal(strides, f.strides) {
			return fmt.Errorf("%s.%s has array strides %v, and %v in Go", s.name, f.name, strides, f.strides)
		}
	}
	return nil
}
