package gpu

import (
	"cmp"
	"slices"
)

// A spirvWriter makes new instructions for a module.
type spirvWriter struct {
	*declarations
	bound         uint32
	word          uint32 // the type
	literals      map[uint32]uint32
	globals, body []uint32
}

func (w *spirvWriter) newID() uint32 {
	w.bound++
	return w.bound - 1
}

// emit adds an instruction to the function, and returns the id of its result.
func (w *spirvWriter) emit(op, resultType uint32, operands ...uint32) uint32 {
	id := w.newID()
	w.body = encode(w.body, op, append([]uint32{resultType, id}, operands...)...)
	return id
}

// declareType finds or adds a type, since a module may hold each only once.
func (w *spirvWriter) declareType(op uint32, operands ...uint32) (id uint32) {
	for known, t := range w.byID {
		if t.op == op && slices.Equal(t.args[1:], operands) {
			id = min(cmp.Or(id, known), known)
		}
	}
	if id == 0 {
		id = w.newID()
		w.globals = encode(w.globals, op, append([]uint32{id}, operands...)...)
	}
	return id
}

func (w *spirvWriter) literal(value uint32) uint32 {
	if w.literals[value] == 0 {
		w.literals[value] = w.newID()
		w.globals = encode(w.globals, opConstant, w.word, w.literals[value], value)
	}
	return w.literals[value]
}

func encode(code []uint32, op uint32, args ...uint32) []uint32 {
	return append(append(code, uint32(len(args)+1)<<16|op), args...)
}
