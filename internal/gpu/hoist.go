package gpu

import "slices"

// Old lavapipe loads a uniform once for all lanes only where no lane can have branched off.
// Anywhere else it gathers each word lane by lane. So on that driver shaders are rewritten
// to load their uniforms and push constants at the start.

// hoistUniforms moves each load whose address is the same for all invocations to the
// start of its function.
func (m *module) hoistUniforms() {
	// The ids of pointers and values that are known at the start.
	fixed := map[uint32]bool{}
	for _, v := range m.declared.variables {
		fixed[v.arg(1)] = v.arg(2) == classUniform || v.arg(2) == classPushConstant
	}
	varies := func(id uint32) bool { return !fixed[id] && m.declared.byID[id].op != opConstant }

	code, moved := slices.Clone(m.code[:spirvHeaderWords]), []uint32(nil)
	start := 0 // of the function's code, after its first label and its variables
	for in := range instructions(m.code[spirvHeaderWords:]) {
		switch in.op {
		case opAccessChain, opInBoundsAccessChain:
			fixed[in.arg(1)] = !slices.ContainsFunc(in.args[2:], varies)
		case opLoad:
			fixed[in.arg(1)] = fixed[in.arg(2)]
		case opFunction:
			code, moved, start = slices.Insert(code, start, moved...), nil, 0
		}
		if (in.op == opAccessChain || in.op == opInBoundsAccessChain || in.op == opLoad) && fixed[in.arg(1)] {
			moved = encode(moved, in.op, in.args...)
			continue
		}
		code = encode(code, in.op, in.args...)
		if in.op == opLabel && start == 0 || in.op == opVariable && start != 0 {
			start = len(code)
		}
	}
	m.code = slices.Insert(code, start, moved...)
}
