package props

import (
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

// aim points each instance's record at the level of detail that is drawn, which
// spares every ray that enters it the choice.
func (p *Props) aim(f *gpu.Frame, sc *frame.Scene) {
	p.aimed = layout.Rows{First: int32(p.top.first), Count: int32(p.trees.size - p.top.first)}
	f.Compute(p.aimer, gpu.Write(p.recordBuffer)).With(sc.View, sc.Props).Push(gpu.Bytes(&p.aimed)).Over(int(p.aimed.Count))
}
