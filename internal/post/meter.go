package post

import (
	"math"
	"unsafe"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// meter sets each frame's exposure. Automatic exposure is a plain mean of
// recent readings, not a decay: a decay never quite forgets, so a sequence
// that restarts a few frames early would not give the same bytes.
type meter struct {
	pipeline *gpu.Pipeline
	state    *gpu.Buffer
	frames   int // metered since the last reset
	params   layout.MeterParams
}

func newMeter(scope *gpu.Scope) meter {
	return meter{
		pipeline: scope.Compute(shaders.Load("post/expose.comp")),
		state:    scope.Buffer("meter", int(unsafe.Sizeof(layout.MeterState{}))),
	}
}

// begin makes sure that the histogram is empty.
func (m *meter) begin(f *gpu.Frame) {
	if m.frames == 0 {
		f.Fill(m.state, 0)
	}
}

// expose reads the histogram. It does so under a fixed exposure too, so that
// a switch to automatic starts from a full memory.
func (m *meter) expose(f *gpu.Frame, p Params) {
	m.params = layout.MeterParams{Frames: uint32(max(1, min(p.Memory, m.frames+1, layout.MeterMemory)))}
	if p.Auto {
		m.params.Night, m.params.OpenSnow = nightVision(p.OpenSnow), float32(p.OpenSnow)
	} else {
		m.params.Manual = exposureAt(p.EV)
	}
	m.frames++
	f.Compute(m.pipeline, gpu.Write(m.state)).Push(gpu.Bytes(&m.params)).Groups(1)
}

// nightVision rises from 0 to 1 through twilight. It is 0 if openSnow is.
func nightVision(openSnow float64) float32 {
	const dusk, night = 1.0, 0.08 // cd/m²
	if openSnow <= 0 {
		return 0
	}
	return float32(max(0, min(math.Log(dusk/openSnow)/math.Log(dusk/night), 1)))
}

// exposureAt follows a reflected-light meter with the usual constant of 12.5:
// at ISO 100, a luminance of 2^EV / 8 cd/m² becomes middle grey.
func exposureAt(ev float64) float32 {
	const middleGrey = 0.18
	const limit = 60 // stops; beyond it all is black or white, and a float32 would overflow
	return float32(middleGrey * 8 * math.Exp2(-max(-limit, min(ev, limit))))
}
