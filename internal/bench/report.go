package bench

import (
	"slices"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
)

// Report is the result of one run. First entry counts in its peaks and in nothing else.
type Report struct {
	Device  string        `json:"device"`
	Driver  string        `json:"driver"`
	Size    [2]int        `json:"size"`
	Frames  int           `json:"frames"`
	Route   string        `json:"route"`
	Quality scene.Quality `json:"quality"`
	Raster  scene.Raster  `json:"raster"`
	Sampler scene.Sampler `json:"sampler"`

	FrameMs   Timing            `json:"frame_ms"`
	CPUMs     Timing            `json:"cpu_ms"`
	SnowMs    Timing            `json:"snow_ms"` // snow_build plus snow_cull, added frame by frame
	Passes    map[string]Timing `json:"passes"`
	PassOrder []string          `json:"pass_order"` // as they run

	Snow          Snow      `json:"snow"`
	Reservoir     Reservoir `json:"reservoir"`
	Queue         Queue     `json:"queue"`
	Streaming     Streaming `json:"streaming"`
	Stutter       float64   `json:"stutter"`
	VRAMPeakBytes int64     `json:"vram_peak_bytes"`
	Allocations   Timing    `json:"allocations"` // objects that Go allocates in a frame, in the whole process
	Floors        *Floors   `json:"floors,omitempty"`

	snowMs []float64 // per frame
}

// Snow counts the work of the snow path.
type Snow struct {
	Path          scene.SnowPath `json:"path"` // as it ran
	FullBuilds    int            `json:"full_builds"`
	TilesBuilt    int            `json:"tiles_built"`
	VerticesBuilt int            `json:"vertices_built"`
	Evictions     int            `json:"evictions"`
	BudgetBytes   int64          `json:"budget_bytes"`
	PeakBytes     int64          `json:"peak_bytes"`
}

// Reservoir describes the light sampler.
type Reservoir struct {
	Grid         [2]int  `json:"grid"`
	Bytes        int64   `json:"bytes"`
	SpatialShare float64 `json:"spatial_share"` // of the surface pixels of all frames
	Producers    int     `json:"producers"`
	ManifestCap  int     `json:"manifest_cap"`
}

// Queue counts the work of the queue, and the members of parties that it made bodies.
type Queue struct {
	MembersApplied int     `json:"members_applied"`
	TurnMsMax      float64 `json:"turn_ms_max"`
	PendingPeak    int     `json:"pending_peak"`
	Faulted        int     `json:"faulted"` // at the end
	PresentPeak    int     `json:"present_peak"`
}

func (q *Queue) add(s render.QueueStats) {
	q.MembersApplied, q.Faulted = q.MembersApplied+s.Applied, s.Faulted
	q.TurnMsMax, q.PendingPeak, q.PresentPeak = max(q.TurnMsMax, s.TurnMs), max(q.PendingPeak, s.Pending), max(q.PresentPeak, s.Present)
}

// The passes that every report lists, whether or not they ran.
const (
	snowBuild = "snow_build"
	snowCull  = "snow_cull"
	raster    = "raster"
)

// tally adds up the frames of a run as the GPU finishes them.
type tally struct {
	Report
	entry            int // the number of frames of first entry, which have the lowest indices
	frameMs, cpuMs   []float64
	passMs, passRays map[string][]float64
	surface, spatial int
}

func newTally(entry, frames int) *tally {
	return &tally{
		entry: entry, frameMs: make([]float64, 0, frames), cpuMs: make([]float64, 0, frames),
		passMs: map[string][]float64{}, passRays: map[string][]float64{},
	}
}

// pass returns a pass's time on every frame of the run, which is 0 where it did not run.
func (t *tally) pass(name string) []float64 {
	if _, known := t.passMs[name]; !known {
		t.passMs[name], t.PassOrder = make([]float64, cap(t.frameMs)), append(t.PassOrder, name)
		t.passRays[name] = make([]float64, cap(t.frameMs))
	}
	return t.passMs[name]
}

func (t *tally) add(s *render.Stats) {
	if len(t.frameMs) == cap(t.frameMs) {
		return // it is the frame that floors are measured on
	}
	t.VRAMPeakBytes = max(t.VRAMPeakBytes, s.VRAMPeakBytes)
	t.Snow.PeakBytes = max(t.Snow.PeakBytes, s.Snow.PeakBytes)
	if s.Index < t.entry {
		return
	}
	for _, p := range s.Passes {
		t.pass(p.Name)[len(t.frameMs)] += p.Ms
		t.passRays[p.Name][len(t.frameMs)] += float64(p.Rays)
	}
	t.frameMs, t.cpuMs = append(t.frameMs, s.FrameMs), append(t.cpuMs, s.CPUMs)

	t.Snow.Path, t.Snow.BudgetBytes = s.Snow.Path, s.Snow.BudgetBytes
	t.Snow.FullBuilds += s.Snow.FullBuilds
	t.Snow.TilesBuilt += s.Snow.TilesBuilt
	t.Snow.VerticesBuilt += s.Snow.VerticesBuilt
	t.Snow.Evictions += s.Snow.Evictions
	t.Streaming.add(&s.Snow)

	t.Queue.add(s.Queue)

	r := s.Reservoir
	t.Reservoir = Reservoir{Grid: r.Grid, Bytes: r.Bytes, Producers: r.Producers, ManifestCap: r.ManifestCap}
	t.surface += r.SurfacePixels
	t.spatial += r.SpatialPixels
}

func (t *tally) report() *Report {
	for _, name := range []string{snowBuild, snowCull, raster} {
		t.pass(name)
	}
	r := t.Report
	r.Frames = len(t.frameMs)
	r.FrameMs, r.CPUMs, r.Stutter = timingOf(t.frameMs), timingOf(t.cpuMs), stutter(t.frameMs)
	r.Passes = map[string]Timing{}
	for name, ms := range t.passMs {
		r.Passes[name] = timingOf(ms[:r.Frames])
	}
	r.snowMs = slices.Clone(t.passMs[snowBuild][:r.Frames])
	for i := range r.snowMs {
		r.snowMs[i] += t.passMs[snowCull][i]
	}
	r.SnowMs = timingOf(r.snowMs)
	if t.surface > 0 {
		r.Reservoir.SpatialShare = float64(t.spatial) / float64(t.surface)
	}
	return &r
}
