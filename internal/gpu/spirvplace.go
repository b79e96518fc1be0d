package gpu

import "slices"

// place is where a pointer leads in a buffer, in words.
type place struct {
	variable     uint32
	typeID       uint32
	offset       uint32
	steps        []step // what indices add to the offset
	matrixStride uint32 // bytes
}

type step struct{ index, stride uint32 }

// plain reports whether a type is made of a fixed number of 32-bit numbers.
func (d *declarations) plain(id uint32) bool {
	switch t := d.byID[id]; t.op {
	case opTypeInt, opTypeFloat:
		return t.arg(1) == 32
	case opTypeVector, opTypeMatrix:
		return d.plain(t.arg(1))
	case opTypeArray:
		return d.byID[t.arg(2)].op == opConstant && d.plain(t.arg(1))
	case opTypeStruct:
		for member, typeID := range t.args[1:] {
			if !d.plain(typeID) || d.has(id, uint32(member), decorationRowMajor) {
				return false
			}
		}
		return true
	}
	return false
}

// index goes down into p by the value with an id.
func (d *declarations) index(p place, id uint32) place {
	if known := d.byID[id]; known.op == opConstant {
		return d.part(p, known.arg(2))
	}
	first, second := d.part(p, 0), d.part(p, 1)
	first.steps = append(slices.Clip(first.steps), step{id, second.offset - first.offset})
	return first
}

// part is the nth member, element, column or component of what is at p.
func (d *declarations) part(p place, n uint32) place {
	t := d.byID[p.typeID]
	var bytes uint32
	inner := t.arg(1)
	switch t.op {
	case opTypeStruct:
		inner, bytes = t.arg(1+int(n)), d.decorations[decorated{p.typeID, n, decorationOffset}]
		p.matrixStride = d.decorations[decorated{p.typeID, n, decorationMatrixStride}]
		if d.has(p.typeID, n, decorationRowMajor) {
			inner = 0 // which is not plain
		}
	case opTypeArray, opTypeRuntimeArray:
		bytes = n * d.decorations[decorated{p.typeID, noMember, decorationArrayStride}]
	case opTypeMatrix:
		bytes = n * p.matrixStride
	case opTypeVector:
		bytes = 4 * n
	}
	p.typeID, p.offset = inner, p.offset+bytes/4
	return p
}

// parts is how many parts a type has, and 0 for a number.
func (d *declarations) parts(id uint32) uint32 {
	switch t := d.byID[id]; t.op {
	case opTypeStruct:
		return uint32(len(t.args) - 1)
	case opTypeArray:
		return d.byID[t.arg(2)].arg(2)
	case opTypeVector, opTypeMatrix:
		return t.arg(2)
	}
	return 0
}
