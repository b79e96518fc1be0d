package snowmesh

import (
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// A culler lists, on the GPU, the patches that each view draws.
type culler struct {
	cull, compact *gpu.Pipeline
	ballots       *gpu.Buffer
	draws         frame.DrawLists
	listRoom      uint32
	indices       []uint32 // until they are uploaded
}

func newCuller(s *gpu.Scope, groups int) *culler {
	indices := patchIndices()
	return &culler{
		cull:    s.Compute(shaders.Load("snowmesh/cull.comp")),
		compact: s.Compute(shaders.Load("snowmesh/compact.comp")),
		ballots: s.Buffer("ballots", groups*ballotBytes),
		draws: frame.DrawLists{
			Plan:    s.Buffer("draw plan", int(unsafe.Sizeof(layout.DrawPlan{}))),
			Items:   s.Buffer("draw lists", groups*listBytes),
			Indices: s.Buffer("patch indices", 4*len(indices)),
		},
		listRoom: uint32(groups * layout.CullGroup),
		indices:  indices,
	}
}

func (c *culler) run(f *gpu.Frame, sc *frame.Scene, groups int) frame.DrawLists {
	if c.indices != nil {
		f.Upload(c.draws.Indices, 0, gpu.SliceBytes(c.indices))
		c.indices = nil
	}
	sc.Compute(f, c.cull, gpu.Write(c.ballots)).Groups(groups)
	sc.Compute(f, c.compact, gpu.Read(c.ballots), gpu.Write(c.draws.Items), gpu.Write(c.draws.Plan)).
		Push(gpu.Bytes(&c.listRoom)).Groups(groups + 1)
	return c.draws
}

// patchIndices returns the index lists of strides 1, 2 and 4, in the form that
// lib/patch.glsl reads. Both triangles of a quad start at its first corner, and
// wind counter-clockwise seen from above.
func patchIndices() []uint32 {
	const alongX, alongZ, secondHalf = 1, 1 << 4, 1 << 8
	var indices []uint32
	for stride := range layout.Strides {
		quads := uint32(layout.PatchCells) >> stride
		for quad := range quads * quads {
			first := quad%quads*alongX + quad/quads*alongZ
			opposite := first + alongX + alongZ
			indices = append(indices, first, first+alongZ, opposite, first|secondHalf, opposite, first+alongX)
		}
	}
	return indices
}
