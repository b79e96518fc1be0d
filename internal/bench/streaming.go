package bench

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/stream"
)

// Streaming counts the streamer's work. docs/streaming.md says what each figure is.
type Streaming struct {
	Centres      int     `json:"centres"`
	CentresReady int     `json:"centres_ready"`
	RingLagMs    float64 `json:"ring_lag_ms"`

	BacklogPeak      int   `json:"backlog_peak"`
	BacklogPeakBytes int64 `json:"backlog_peak_bytes"`
	CapStops         int   `json:"cap_stops"`

	GlobalSkips            int `json:"global_skips"`
	IndependentSubmissions int `json:"independent_submissions"`
	DependentDeclines      int `json:"dependent_declines"`

	// The two start-up times include OpenMs, and are nil if the run ended first.
	OpenMs          float64  `json:"open_ms"`
	FirstWalkableMs *float64 `json:"first_walkable_ms"`
	FullSetMs       *float64 `json:"full_set_ms"`

	Workers              int     `json:"workers"`
	StartWorkerOccupancy float64 `json:"start_worker_occupancy"`
	WorkerOccupancy      float64 `json:"worker_occupancy"`

	Teleports        int     `json:"teleports"`
	TeleportMaxMs    float64 `json:"teleport_max_ms"`
	TeleportTimeOuts int     `json:"teleport_timeouts"`
	Waits            int     `json:"waits"`

	PagesMade       int   `json:"pages_made"`
	StaleResults    int   `json:"stale_results"`
	PageEvictions   int   `json:"page_evictions"`
	PagePeakBytes   int64 `json:"page_peak_bytes"`
	PageBudgetBytes int64 `json:"page_budget_bytes"`

	// Of the whole process, where the system tells: its peak, and its most in each minute.
	ResidentPeakBytes int64   `json:"resident_peak_bytes"`
	ResidentByMinute  []int64 `json:"resident_bytes_by_minute,omitempty"`
}

func (s *Streaming) add(frame *render.SnowStats) {
	s.GlobalSkips += frame.GlobalSkips
	s.IndependentSubmissions += frame.Independent
	s.DependentDeclines += frame.Declined
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// A tour takes a camera along a route, and holds it at each jump until the destination has loaded.
// The streamer hears of a jump only when it is due.
type tour struct {
	route, scout *world.Route
	pages        *stream.Streamer
	escort       stream.Escort
	options      *Options
	steps        int // that the camera has taken, which falls behind the frames at a jump
	begun        bool
	entry        stream.Stats // when first entry ended
}

func newTour(w *world.World, o *Options, pages *stream.Streamer) (*tour, error) {
	t := &tour{pages: pages, escort: stream.Escort{Streamer: pages, Timeout: o.Settings.TeleportPatience()}, options: o}
	var err error
	if t.route, err = w.Route(o.Settings); err != nil {
		return nil, err
	}
	t.scout, err = w.Scout(o.Settings)
	return t, err
}

func (t *tour) seconds(steps int) float64 {
	return t.options.Settings.Start + float64(steps)/t.options.Settings.FPS
}

func (t *tour) camera() world.Camera { return t.route.At(t.seconds(t.steps)) }

// advance moves on to the next measured frame. The first of them shows the start.
func (t *tour) advance() {
	if !t.begun {
		t.begun, t.entry = true, t.pages.Stats()
		return
	}
	passes := t.options.Settings.Streaming == scene.StreamingBlock
	if !passes {
		var err error
		if passes, err = t.escort.Pass(t.scout.At(t.seconds(t.steps)).OnMap(), t.scout.At(t.seconds(t.steps+1)).OnMap()); err != nil && t.options.Warn != nil {
			t.options.Warn(err.Error())
		}
	}
	if passes {
		t.steps++
	}
}

// count fills in what the streamer has counted.
func (t *tour) count(r *Streaming) {
	s, entry, opening := t.pages.Stats(), &t.entry, t.options.Opening
	since := func(d time.Duration) *float64 {
		if d < 0 {
			return nil
		}
		return new(milliseconds(opening + d))
	}
	r.Centres, r.CentresReady, r.RingLagMs = s.Centres, s.CentresReady, milliseconds(s.RingLag)
	r.BacklogPeak, r.BacklogPeakBytes, r.CapStops = s.BacklogPeak, s.BacklogPeakBytes, s.CapStops-entry.CapStops
	r.OpenMs, r.FirstWalkableMs, r.FullSetMs = milliseconds(opening), since(s.FirstWalkable), since(s.FullSet)
	r.Workers, r.StartWorkerOccupancy, r.WorkerOccupancy = s.Workers, s.StartOccupancy, s.Occupancy
	r.Teleports, r.TeleportMaxMs, r.TeleportTimeOuts, r.Waits = s.Teleports, milliseconds(s.SlowestTeleport), s.TimeOuts, s.Waits-entry.Waits
	r.PagesMade, r.StaleResults, r.PageEvictions = s.Made-entry.Made, s.Stale-entry.Stale, s.Evictions-entry.Evictions
	r.PagePeakBytes, r.PageBudgetBytes = s.PeakBytes, t.pages.Config().Budget
	r.ResidentPeakBytes = residentBytes("VmHWM")
}

// StreamingReport is the result of a run with no rendering.
type StreamingReport struct {
	Frames    int           `json:"frames"`
	Route     string        `json:"route"`
	Quality   scene.Quality `json:"quality"`
	CPUMs     Timing        `json:"cpu_ms"` // of the thread that would render, the route's queries included
	Snow      Snow          `json:"snow"`   // what would be built
	Streaming Streaming     `json:"streaming"`
}

// Stream runs the streamer along a route in real time, with no device. The camera sets off as soon
// as it is walkable, and Frames counts from there.
func Stream(ctx context.Context, w *world.World, o Options) (*StreamingReport, error) {
	s := &o.Settings
	s.Route, s.Streaming = cmp.Or(s.Route, "walk"), cmp.Or(s.Streaming, scene.StreamingAsync)
	var sum *tally // nil during first entry
	r, err := render.NewRehearsal(w, render.Options{Settings: *s, Warn: o.Warn, Tracer: o.Tracer, OnFrame: func(stats *render.Stats) {
		if sum != nil {
			sum.add(stats)
		}
	}})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	t, err := newTour(w, &o, r.Streamer())
	if err != nil {
		return nil, err
	}
	cpuMs, began := make([]float64, 0, o.Frames), time.Now()
	var memory memoryLog
	for i := 0; len(cpuMs) < o.Frames; i++ {
		if err := sleepUntil(ctx, began.Add(time.Duration(float64(i)/s.FPS*float64(time.Second)))); err != nil {
			return nil, err
		}
		start := time.Now()
		if sum == nil && r.Streamer().Stats().FirstWalkable >= 0 {
			sum = newTally(0, o.Frames)
		}
		if sum != nil {
			t.advance()
		}
		if err := r.Draw(render.Frame{Index: i, Time: t.seconds(len(cpuMs)), Camera: t.camera()}); err != nil {
			return nil, err
		}
		if sum != nil {
			cpuMs = append(cpuMs, milliseconds(time.Since(start)))
			if o.Progress != nil {
				o.Progress()
			}
		}
		memory.note(time.Since(began))
	}
	t.count(&sum.Streaming)
	sum.Streaming.ResidentByMinute = memory.minutes
	return &StreamingReport{o.Frames, s.Route, r.Settings().Quality, timingOf(cpuMs), sum.Snow, sum.Streaming}, nil
}

func sleepUntil(ctx context.Context, due time.Time) error {
	select {
	case <-ctx.Done():
	case <-time.After(time.Until(due)):
	}
	return ctx.Err()
}

// streamingRows are the streamer's rows of a table.
var streamingRows = []struct {
	label string
	value func(*Streaming) string
}{
	{"centres ready", func(s *Streaming) string { return fmt.Sprintf("%d of %d", s.CentresReady, s.Centres) }},
	{"ring lag", func(s *Streaming) string { return duration(&s.RingLagMs) }},
	{"scene opened", func(s *Streaming) string { return duration(&s.OpenMs) }},
	{"first walkable", func(s *Streaming) string { return duration(s.FirstWalkableMs) }},
	{"full set", func(s *Streaming) string { return duration(s.FullSetMs) }},
	{"busy workers, until then", func(s *Streaming) string { return fmt.Sprintf("%.2f of %d", s.StartWorkerOccupancy, s.Workers) }},
	{"busy workers", func(s *Streaming) string { return fmt.Sprintf("%.2f of %d", s.WorkerOccupancy, s.Workers) }},
	{"teleports", func(s *Streaming) string {
		return fmt.Sprintf("%d within %s, %d timed out", s.Teleports, duration(&s.TeleportMaxMs), s.TeleportTimeOuts)
	}},
	{"frames that waited", func(s *Streaming) string { return fmt.Sprint(s.Waits) }},
	{"backlog peak", func(s *Streaming) string { return fmt.Sprintf("%d, %s", s.BacklogPeak, mebibytes(s.BacklogPeakBytes)) }},
	{"cap stops", func(s *Streaming) string { return fmt.Sprint(s.CapStops) }},
	{"global skips", func(s *Streaming) string { return fmt.Sprint(s.GlobalSkips) }},
	{"independent submissions", func(s *Streaming) string { return fmt.Sprint(s.IndependentSubmissions) }},
	{"dependent declines", func(s *Streaming) string { return fmt.Sprint(s.DependentDeclines) }},
	{"pages made", func(s *Streaming) string { return fmt.Sprintf("%d, %d stale", s.PagesMade, s.StaleResults) }},
	{"page memory peak", func(s *Streaming) string { return mebibytes(s.PagePeakBytes) }},
	{"process memory peak", func(s *Streaming) string { return mebibytes(s.ResidentPeakBytes) }},
}

func duration(ms *float64) string {
	if ms == nil {
		return "not reached"
	}
	return fmt.Sprintf("%.0f ms", *ms)
}

// Table sets the report out for reading.
func (r *StreamingReport) Table() string {
	var out strings.Builder
	row := func(label, value string) { fmt.Fprintf(&out, "%-*s%*s\n", labelWidth, label, runWidth, value) }
	fmt.Fprintf(&out, "%d frames of %s, quality %s, with no rendering\n\n", r.Frames, r.Route, r.Quality)
	row("cpu ms: p50, p99, max", fmt.Sprintf("%.3f, %.3f, %.3f", r.CPUMs.P50, r.CPUMs.P99, r.CPUMs.Max))
	row("tiles chosen", fmt.Sprint(r.Snow.TilesBuilt))
	for _, line := range streamingRows {
		row(line.label, line.value(&r.Streaming))
	}
	for minute, bytes := range r.Streaming.ResidentByMinute {
		row(fmt.Sprint("  in minute ", minute+1), mebibytes(bytes))
	}
	return out.String()
}
