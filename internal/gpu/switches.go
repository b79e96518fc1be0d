package gpu

import (
	"encoding/binary"
	"slices"
)

// switchesID is the constant_id of the uint that takes a command's [Group] switches.
const switchesID = 100

// A remaker makes a pipeline again, from shaders that a function has changed.
type remaker func(change func(Shader) Shader) (*Pipeline, error)

// variant returns the pipeline whose shaders have some switches on. It is made on first use.
func (p *Pipeline) variant(switches uint32) (*Pipeline, error) {
	if switches == 0 {
		return p, nil
	}
	if known := p.variants[switches]; known != nil {
		return known, nil
	}
	// A shader that has no switches stays as it is, and so gives the same pipeline.
	made, err := p.remake(func(sh Shader) Shader { return withSwitches(sh, switches) })
	if err != nil {
		return nil, err
	}
	if p.variants == nil {
		p.variants = map[uint32]*Pipeline{}
	}
	p.variants[switches] = made
	return made, nil
}

// withSwitches changes the constant's default, which serves every stage alike.
func withSwitches(sh Shader, switches uint32) Shader {
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(sh.Code[4*i:]) }
	var id uint32
	// The pipeline that it came from has checked the module.
	for at := spirvHeaderWords; 4*at < len(sh.Code); at += int(word(at) >> 16) {
		switch op := word(at) & 0xffff; {
		case op == opDecorate && word(at+2) == decorationSpecID && word(at+3) == switchesID:
			id = word(at + 1)
		case op == opSpecConstant && word(at+2) == id:
			sh.Code = slices.Clone(sh.Code)
			binary.LittleEndian.PutUint32(sh.Code[4*(at+3):], switches)
			return sh
		}
	}
	return sh
}
