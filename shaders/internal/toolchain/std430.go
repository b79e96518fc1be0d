package toolchain

import (
	"fmt"
	"go/types"
)

// shape is a GLSL type with its size and alignment under std430, in bytes.
type shape struct {
	base        string // the GLSL type, without array lengths
	lengths     string // such as "[4][2]"
	strides     []int  // of each array dimension, outermost first
	size, align int
	nested      *structure // when base is a struct
}

type field struct {
	shape
	name   string // in GLSL
	offset int
	object *types.Var
}

// structure is a struct that Go and std430 lay out alike.
type structure struct {
	name        string
	fields      []field
	size, align int
	object      *types.TypeName
}

var scalars = map[types.BasicKind]string{types.Float32: "float", types.Int32: "int", types.Uint32: "uint"}

var vectors = map[string]shape{
	"mgl32.Vec2":   {base: "vec2", size: 8, align: 8},
	"mgl32.Vec3":   {base: "vec3", size: 12, align: 16},
	"mgl32.Vec4":   {base: "vec4", size: 16, align: 16},
	"mgl32.Mat4":   {base: "mat4", size: 64, align: 16},
	"layout.IVec2": {base: "ivec2", size: 8, align: 8},
	"layout.IVec3": {base: "ivec3", size: 12, align: 16},
	"layout.IVec4": {base: "ivec4", size: 16, align: 16},
	"layout.UVec2": {base: "uvec2", size: 8, align: 8},
	"layout.UVec3": {base: "uvec3", size: 12, align: 16},
	"layout.UVec4": {base: "uvec4", size: 16, align: 16},
}

func typeName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

// padding is the blank field that fills the bytes up to a multiple of align,
// or "" if there are none.
func padding(offset, align int) string {
	switch words := (align - offset%align) % align / 4; words {
	case 0:
		return ""
	case 1:
		return "_ uint32"
	default:
		return fmt.Sprintf("_ [%d]uint32", words)
	}
}

func (l *layouts) shapeOf(t types.Type) (shape, error) {
	t = types.Unalias(t)
	if s, ok := vectors[typeName(t)]; ok {
		return s, nil
	}
	named, _ := t.(*types.Named)
	ours := named == nil || named.Obj().Pkg() == l.pkg
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if name, ok := scalars[u.Kind()]; ok {
			return shape{base: name, size: 4, align: 4}, nil
		}
	case *types.Array:
		if ours && u.Len() > 0 {
			return l.arrayShape(u)
		}
	case *types.Struct:
		if ours && named != nil && named.Obj().Exported() {
			s, err := l.structure(named.Obj())
			if err != nil {
				return shape{}, err
			}
			return shape{base: s.name, size: s.size, align: s.align, nested: s}, nil
		}
	}
	return shape{}, fmt.Errorf("%s has no GLSL twin; use float32, int32, uint32, a vector, mgl32.Mat4, an exported struct or an array", typeName(t))
}

func (l *layouts) arrayShape(array *types.Array) (shape, error) {
	s, err := l.shapeOf(array.Elem())
	if err != nil {
		return shape{}, err
	}
	if s.size%s.align != 0 {
		return shape{}, fmt.Errorf("std430 pads each %s of an array to 16 bytes and Go does not; use vectors of four", s.base)
	}
	s.lengths = fmt.Sprintf("[%d]%s", array.Len(), s.lengths)
	s.strides = append([]int{s.size}, s.strides...)
	s.size *= int(array.Len())
	return s, nil
}

// structure lays out a struct. Every allowed type is made of 4-byte words,
// which Go packs with no gaps, so the two layouts agree exactly when std430
// needs no gaps either.
func (l *layouts) structure(object *types.TypeName) (*structure, error) {
	if s := l.structs[object.Name()]; s != nil {
		return s, nil
	}
	s := &structure{name: object.Name(), align: 4, object: object}
	declared, _ := object.Type().Underlying().(*types.Struct)
	if declared == nil || declared.NumFields() == 0 {
		return nil, l.errorAt(object, "%s has no fields, which GLSL does not allow", s.name)
	}
	pads := 0
	for v := range declared.Fields() {
		f := field{name: lowerCamel(v.Name()), offset: s.size, object: v}
		var err error
		if f.shape, err = l.shapeOf(v.Type()); err != nil {
			return nil, l.errorAt(v, "%s.%s: %w", s.name, v.Name(), err)
		}
		if pad := padding(f.offset, f.align); pad != "" {
			return nil, l.errorAt(v, "%s.%s is at byte %d, and std430 aligns it to %d; put `%s` before it, or reorder the fields",
				s.name, v.Name(), f.offset, f.align, pad)
		}
		if reserved(f.name) {
			return nil, l.errorAt(v, "%s.%s: %q is a reserved word in GLSL; rename the field", s.name, v.Name(), f.name)
		}
		if v.Name() == "_" {
			f.name = fmt.Sprintf("pad%d", pads)
			pads++
		}
		s.fields = append(s.fields, f)
		s.size += f.size
		s.align = max(s.align, f.align)
	}
	if pad := padding(s.size, s.align); pad != "" {
		return nil, l.errorAt(object, "%s has %d bytes, and std430 rounds that up to a multiple of %d; end it with `%s`",
			s.name, s.size, s.align, pad)
	}
	l.structs[s.name] = s
	return s, nil
}
