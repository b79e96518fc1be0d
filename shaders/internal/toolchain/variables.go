package toolchain

import (
	"fmt"
	"slices"
)

// Numbers from the SPIR-V specification.
const (
	opTypePointer = 32
	opVariable    = 59

	storageWorkgroup = 4
	storagePrivate   = 6
	storageFunction  = 7
)

// checkVariables reports a variable outside any buffer whose type has a buffer's layout. That is invalid, but
// Debian 12's glslc gives it to the inner array of an array of arrays, and its spirv-val lets it pass.
func (m *module) checkVariables() error {
	_, byID := m.types()
	var laidOut func(id uint32) bool
	laidOut = func(id uint32) bool {
		t := byID[id]
		return t != nil && (t.stride != 0 || len(t.offsets) > 0 || laidOut(t.element) || slices.ContainsFunc(t.members, laidOut))
	}
	pointees := map[uint32]uint32{}
	for _, in := range m.instructions {
		switch op := in.opcode(); {
		case op == opTypePointer:
			pointees[in[1]] = in[3]
		case op == opVariable && slices.Contains([]uint32{storageWorkgroup, storagePrivate, storageFunction}, in[3]) && laidOut(pointees[in[1]]):
			name := "a variable"
			if named := byID[in[2]]; named != nil {
				name = named.name
			}
			return fmt.Errorf("the compiler gave %s the layout of a buffer, which newer validators refuse; give its arrays one dimension", name)
		}
	}
	return nil
}
