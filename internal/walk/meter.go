package walk

import (
	"slices"

	"github.com/firn/firn/render"
)

const (
	// Figures are averaged over this many seconds: any faster, and they cannot be read.
	readoutSeconds = 0.5
	graphFrames    = 128
)

// meter keeps the statistics of finished frames.
type meter struct {
	sum, shown figures
	latest     render.Stats // without its passes
	fullBuilds int          // since the start

	history [graphFrames]frameTime // a ring
	frames  int                    // since the start
}

type frameTime struct{ gpuMs, cpuMs float64 }

// figures are sums over some frames.
type figures struct {
	frameTime
	seconds    float64
	frames     int
	tilesBuilt int
	passes     []render.PassTime // in the order in which they first ran
}

func (m *meter) add(s *render.Stats) {
	m.sum.frames++
	m.sum.gpuMs += s.FrameMs
	m.sum.cpuMs += s.CPUMs
	m.sum.tilesBuilt += s.Snow.TilesBuilt
	for _, p := range s.Passes {
		i := slices.IndexFunc(m.sum.passes, func(q render.PassTime) bool { return q.Name == p.Name })
		if i < 0 {
			i, m.sum.passes = len(m.sum.passes), append(m.sum.passes, render.PassTime{Name: p.Name})
		}
		m.sum.passes[i].Ms += p.Ms
	}
	m.fullBuilds += s.Snow.FullBuilds
	m.latest = *s
	m.latest.Passes = nil
	m.history[m.frames%graphFrames] = frameTime{s.FrameMs, s.CPUMs}
	m.frames++
}

// advance lets dt seconds pass. Passes keep their places, so that rows do not jump about when one
// runs only now and then.
func (m *meter) advance(dt float64) {
	if m.sum.seconds += dt; m.sum.seconds < readoutSeconds || m.sum.frames == 0 {
		return
	}
	m.shown, m.sum = m.sum, figures{passes: m.shown.passes[:0]}
	for _, p := range m.shown.passes {
		m.sum.passes = append(m.sum.passes, render.PassTime{Name: p.Name})
	}
}

// recent returns the frame that finished so many frames before the last, or zero.
func (m *meter) recent(age int) frameTime {
	return m.history[(m.frames+graphFrames-1-age)%graphFrames]
}

// mean turns one of the sums into a figure per frame.
func (f *figures) mean(sum float64) float64 { return sum / float64(max(f.frames, 1)) }

// rate turns a count into a figure per second.
func (f *figures) rate(count int) float64 { return float64(count) / max(f.seconds, readoutSeconds) }
