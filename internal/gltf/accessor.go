package gltf

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

// The types of component.
const (
	signedByte    = 5120
	unsignedByte  = 5121
	signedShort   = 5122
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126
)

var (
	componentBytes = map[whole]int{signedByte: 1, unsignedByte: 1, signedShort: 2, unsignedShort: 2, unsignedInt: 4, float: 4}
	widths         = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
)

// An array is an accessor's elements, known to lie inside their bytes. They are read where they
// are, since many primitives may each use a little of one large accessor.
type array struct {
	data                 []byte
	count, stride, width int
	component            whole
	normalized           bool
}

// array returns an accessor that serves as something, and must be of one of some types.
func (r *reader) array(at ref, use string, types ...string) (array, error) {
	a, err := find(r.Accessors, at, "accessor")
	if err != nil {
		return array{}, err
	}
	if !slices.Contains(types, a.Type) || componentBytes[a.ComponentType] == 0 {
		return array{}, damaged("accessor %d is a %.20q of component type %d, which cannot be %s", at.index(), a.Type, a.ComponentType, use)
	}
	out := array{count: int(a.Count), width: widths[a.Type], component: a.ComponentType, normalized: a.Normalized}
	if a.BufferView != 0 {
		err = r.locate(&out, a.BufferView, a.ByteOffset)
	} else {
		out.data, err = make([]byte, out.size()), r.allowance.spend(out.count) // zeros, with a stride of 0
	}
	if err == nil && a.Sparse != nil {
		out, err = r.substitute(out, a)
	}
	if err != nil {
		return array{}, fmt.Errorf("accessor %d (%s): %w", at.index(), use, err)
	}
	return out, nil
}

func (a *array) size() int { return a.width * componentBytes[a.component] }

// locate finds an array's bytes in a buffer view.
func (r *reader) locate(a *array, view ref, offset whole) error {
	const longestStride = 1 << 16
	data, stride, err := r.view(view)
	if err != nil {
		return err
	}
	if a.stride = stride; stride == 0 {
		a.stride = a.size()
	}
	if a.stride < a.size() || a.stride > longestStride {
		return damaged("its elements of %d bytes have a stride of %d", a.size(), a.stride)
	}
	if end := int(offset) + max((a.count-1)*a.stride+a.size(), 0); end > len(data) {
		return damaged("its %d elements end at byte %d of a buffer view of %d", a.count, end, len(data))
	}
	a.data = data[offset:]
	return nil
}

// substitute returns a copy of an array with the values of a sparse accessor in their places.
func (r *reader) substitute(base array, a *accessor) (array, error) {
	s := a.Sparse
	places := array{count: int(s.Count), width: 1, component: s.Indices.ComponentType}
	values := array{count: int(s.Count), width: base.width, component: base.component}
	if !places.holdsIndices() {
		return base, damaged("its sparse indices are of component type %d", places.component)
	}
	if err := r.locate(&places, s.Indices.BufferView, s.Indices.ByteOffset); err != nil {
		return base, err
	}
	if err := r.locate(&values, s.Values.BufferView, s.Values.ByteOffset); err != nil {
		return base, err
	}
	if err := r.allowance.spend(base.count + places.count); err != nil {
		return base, err
	}
	out, size := base, base.size()
	out.data, out.stride = make([]byte, base.count*size), size
	for i := range base.count {
		copy(out.data[i*size:][:size], base.data[i*base.stride:])
	}
	for i := range places.count {
		place := places.index(i, 0)
		if place >= base.count {
			return base, damaged("a sparse value replaces element %d of %d", place, base.count)
		}
		copy(out.data[place*size:][:size], values.data[i*values.stride:])
	}
	return out, nil
}

func (a *array) holdsIndices() bool {
	return a.component == unsignedByte || a.component == unsignedShort || a.component == unsignedInt
}

// index returns one component of an element of an array that holds indices.
func (a *array) index(i, component int) int {
	element := a.data[i*a.stride:]
	switch a.component {
	case unsignedByte:
		return int(element[component])
	case unsignedShort:
		return int(binary.LittleEndian.Uint16(element[2*component:]))
	}
	return int(binary.LittleEndian.Uint32(element[4*component:]))
}

// get fills as much of a slice as an element has components. The zero array has none.
func (a *array) get(i int, into []float32) {
	element := a.data[i*a.stride:]
	for c := range min(a.width, len(into)) {
		var one float32
		switch a.component {
		case float:
			into[c] = math.Float32frombits(binary.LittleEndian.Uint32(element[4*c:]))
			continue
		case signedByte:
			into[c], one = float32(int8(element[c])), math.MaxInt8
		case signedShort:
			into[c], one = float32(int16(binary.LittleEndian.Uint16(element[2*c:]))), math.MaxInt16
		case unsignedByte:
			into[c], one = float32(element[c]), math.MaxUint8
		case unsignedShort:
			into[c], one = float32(a.index(i, c)), math.MaxUint16
		default:
			into[c], one = float32(a.index(i, c)), math.MaxUint32
		}
		if a.normalized {
			into[c] = max(into[c]/one, -1)
		}
	}
}

// plausible reports whether numbers are neither NaN nor beyond all use.
func plausible[T float32 | float64](numbers ...T) bool {
	for _, v := range numbers {
		if !(v >= -maxMagnitude && v <= maxMagnitude) {
			return false
		}
	}
	return true
}
