package gpu

import "slices"

// Old lavapipe reads a storage buffer one lane and one word at a time, in a loop that is
// slow to run and slower to compile, but fetches texels for all lanes at once. So on that
// driver shaders are rewritten to read their readonly buffers as uniform texel buffers.

// texelRewrite is one module on its way to texel fetches.
type texelRewrite struct {
	spirvWriter
	places map[uint32]place // by the id of a pointer
	kept   map[uint32]bool  // the bindings that stay as they are

	texel, image uint32 // types
}

// fetchTexels rewrites a module that reflectModule has read. A buffer that is used for
// anything but plain loads of 32-bit numbers stays as it is.
func (m *module) fetchTexels() {
	r := texelRewrite{
		spirvWriter: spirvWriter{declarations: m.declared, bound: m.code[boundWord], literals: map[uint32]uint32{}},
		places:      map[uint32]place{}, kept: map[uint32]bool{},
	}
	for _, b := range m.bindings {
		if b.writable || b.kind != storageBuffer {
			r.kept[uint32(b.number)] = true
		}
	}
	for _, v := range r.variables {
		if v.arg(2) == classStorageBuffer {
			r.places[v.arg(1)] = place{variable: v.arg(1), typeID: r.byID[v.arg(0)].arg(2)}
		}
	}
	all := slices.Collect(instructions(m.code[spirvHeaderWords:]))
	for _, in := range all {
		r.survey(in)
	}
	changed := false
	for i := range m.bindings {
		if b := &m.bindings[i]; !r.kept[uint32(b.number)] {
			b.fetched, changed = true, true
		}
	}
	if changed {
		m.code = r.rewrite(m.code[:spirvHeaderWords], all)
	}
}

func (r *texelRewrite) bindingOf(p place) uint32 {
	return r.decorations[decorated{p.variable, noMember, decorationBinding}]
}

// fetched reports whether a pointer leads into a buffer that is to be fetched.
func (r *texelRewrite) fetched(id uint32) bool {
	p, ok := r.places[id]
	return ok && !r.kept[r.bindingOf(p)]
}

// survey follows pointers, and finds the buffers that must stay as they are.
func (r *texelRewrite) survey(in instruction) {
	var spoilt []uint32
	switch p, ours := r.places[in.arg(2)]; in.op {
	case opAccessChain, opInBoundsAccessChain:
		if ours {
			for _, index := range in.args[3:] {
				p = r.index(p, index)
			}
			r.places[in.arg(1)] = p
		}
	case opLoad:
		if ours && !r.plain(p.typeID) {
			spoilt = in.args[2:3]
		}
	case opArrayLength, opAtomicLoad, opCopyObject:
		spoilt = in.args[2:3]
	case opCopyMemory:
		spoilt = in.args[:2]
	case opFunctionCall:
		spoilt = in.args[3:]
	}
	for _, id := range spoilt {
		if p, ours := r.places[id]; ours {
			r.kept[r.bindingOf(p)] = true
		}
	}
}

func (r *texelRewrite) rewrite(header []uint32, all []instruction) []uint32 {
	r.word = r.declareType(opTypeInt, 32, 0)
	r.texel = r.declareType(opTypeVector, r.word, 4)
	r.image = r.declareType(opTypeImage, r.word, dimensionBuffer, 0, 0, 0, imageIsSampled, 0)
	pointer := r.declareType(opTypePointer, classUniformConstant, r.image)

	head := encode(slices.Clone(header), opCapability, capabilitySampledBuffer)
	to := &head
	for _, in := range all {
		if in.op == opFunction {
			to = &r.body
		}
		switch {
		case in.op == opVariable && r.fetched(in.arg(1)):
			r.globals = encode(r.globals, opVariable, pointer, in.arg(1), classUniformConstant)
		case in.op == opLoad && r.fetched(in.arg(2)):
			r.load(in.arg(1), r.places[in.arg(2)])
		case !r.obsolete(in):
			*to = encode(*to, in.op, in.args...)
		}
	}
	head[boundWord] = r.bound
	return slices.Concat(head, r.globals, r.body)
}

// obsolete reports whether an instruction only makes sense for a storage buffer that is one no more.
func (r *texelRewrite) obsolete(in instruction) bool {
	switch in.op {
	case opAccessChain, opInBoundsAccessChain:
		return r.fetched(in.arg(1))
	case opName:
		return r.fetched(in.arg(0))
	case opDecorate:
		return r.fetched(in.arg(0)) && in.arg(1) != decorationBinding && in.arg(1) != decorationSet
	}
	return false
}

// load makes the value with an id from the texels at p.
func (r *texelRewrite) load(id uint32, p place) {
	// One fetch serves the largest part of a texel that divides every stride. If that
	// is all of it, each word lies in a known channel.
	unit := uint32(texelWords)
	for _, s := range p.steps {
		unit = min(unit, s.stride&-s.stride)
	}
	first := r.literal(0)
	for _, s := range p.steps {
		first = r.emit(opIAdd, r.word, first, r.emit(opIMul, r.word, s.index, r.literal(s.stride)))
	}
	image := r.emit(opLoad, r.image, p.variable)
	type fetch struct{ texel, channel uint32 }
	fetches := map[uint32]fetch{}
	wordAt := func(offset uint32) uint32 {
		start, rest := offset-offset%unit, offset%unit
		f, done := fetches[start]
		if !done {
			at := r.emit(opIAdd, r.word, first, r.literal(start))
			f.texel = r.emit(opImageFetch, r.texel, image, r.emit(opShiftRightLogical, r.word, at, r.literal(texelShift)))
			f.channel = r.emit(opBitwiseAnd, r.word, at, r.literal(texelWords-1))
			fetches[start] = f
		}
		if unit == texelWords {
			return r.emit(opCompositeExtract, r.word, f.texel, rest)
		}
		return r.emit(opVectorExtractDynamic, r.word, f.texel, r.emit(opIAdd, r.word, f.channel, r.literal(rest)))
	}
	r.body = encode(r.body, opCopyObject, p.typeID, id, r.assemble(p, wordAt))
}

func (r *texelRewrite) assemble(p place, wordAt func(offset uint32) uint32) uint32 {
	parts := make([]uint32, r.parts(p.typeID))
	for n := range parts {
		parts[n] = r.assemble(r.part(p, uint32(n)), wordAt)
	}
	switch {
	case len(parts) > 0:
		return r.emit(opCompositeConstruct, p.typeID, parts...)
	case p.typeID == r.word:
		return wordAt(p.offset)
	}
	return r.emit(opBitcast, p.typeID, wordAt(p.offset))
}
