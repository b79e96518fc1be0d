package props

import (
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

// aim points each instance's record at the level of detail that is drawn, which
// spares every ray that enters it the choice.
func (p *Props) aim(f *gpu.Frame, sc *frame.Scene) {
	p.aimed = layout.AimParams{Cull: p.culler.params, First: uint32(p.top.first), Count: uint32(p.trees.size - p.top.first)}
	uses := [...]gpu.Use{gpu.Write(p.recordBuffer), 3: gpu.Read(p.culler.totals)}
	f.Compute(p.aimer, uses[:]...).With(sc.View, sc.Props).Push(gpu.Bytes(&p.aimed)).Over(int(p.aimed.Count))
}
