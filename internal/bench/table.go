package bench

import (
	"fmt"
	"slices"
	"strings"
)

// Widths in characters of the labels, of one figure, and of a run's four figures.
const (
	labelWidth  = 24
	figureWidth = 9
	runWidth    = 4*figureWidth + 2
)

// counters are the rows under the timings.
var counters = []struct {
	label string
	value func(*Report) string
}{
	{"stutter", func(r *Report) string { return fmt.Sprintf("%.2f", r.Stutter) }},
	{"allocations, p50 and p99", func(r *Report) string { return fmt.Sprintf("%.0f, %.0f", r.Allocations.P50, r.Allocations.P99) }},
	{"full builds", func(r *Report) string { return fmt.Sprint(r.Snow.FullBuilds) }},
	{"tiles built", func(r *Report) string { return fmt.Sprint(r.Snow.TilesBuilt) }},
	{"vertices built", func(r *Report) string { return fmt.Sprint(r.Snow.VerticesBuilt) }},
	{"evictions", func(r *Report) string { return fmt.Sprint(r.Snow.Evictions) }},
	{"snow budget", func(r *Report) string { return mebibytes(r.Snow.BudgetBytes) }},
	{"snow peak", func(r *Report) string { return mebibytes(r.Snow.PeakBytes) }},
	{"work grid", func(r *Report) string { return fmt.Sprintf("%dx%d", r.Reservoir.Grid[0], r.Reservoir.Grid[1]) }},
	{"reservoir memory", func(r *Report) string { return mebibytes(r.Reservoir.Bytes) }},
	{"spatial share", func(r *Report) string { return fmt.Sprintf("%.3f", r.Reservoir.SpatialShare) }},
	{"producers", func(r *Report) string { return fmt.Sprintf("%d of %d", r.Reservoir.Producers, r.Reservoir.ManifestCap) }},
	{"queue: members applied", func(r *Report) string { return fmt.Sprint(r.Queue.MembersApplied) }},
	{"queue: longest turn", func(r *Report) string { return fmt.Sprintf("%.3f ms", r.Queue.TurnMsMax) }},
	{"device memory peak", func(r *Report) string { return mebibytes(r.VRAMPeakBytes) }},
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20)) }

// conditions says in one line what ran.
func (r *Report) conditions() string {
	return fmt.Sprintf("%dx%d, %d frames of %s, quality %s, %s raster, %s sampler",
		r.Size[0], r.Size[1], r.Frames, r.Route, r.Quality, r.Raster, r.Sampler)
}

// Table sets out one or more runs side by side, under the conditions of the first.
func Table(runs ...*Report) string {
	var out strings.Builder
	row := func(label string, cell func(*Report) string) {
		fmt.Fprintf(&out, "%-*s", labelWidth, label)
		for _, r := range runs {
			fmt.Fprintf(&out, "%*s", runWidth, cell(r))
		}
		out.WriteByte('\n')
	}
	timing := func(label string, of func(*Report) Timing) {
		row(label, func(r *Report) string {
			t := of(r)
			return fmt.Sprintf("%*.3f%*.3f%*.3f%*.3f", figureWidth, t.P50, figureWidth, t.P95, figureWidth, t.P99, figureWidth, t.Max)
		})
	}

	fmt.Fprintf(&out, "%s, %s\n%s\n\n", runs[0].Device, runs[0].Driver, runs[0].conditions())
	row("snow path", func(r *Report) string { return r.Snow.Path.String() })
	row("ms", func(*Report) string {
		return fmt.Sprintf("%*s%*s%*s%*s", figureWidth, "p50", figureWidth, "p95", figureWidth, "p99", figureWidth, "max")
	})
	timing("frame", func(r *Report) Timing { return r.FrameMs })
	var listed []string
	for _, run := range runs {
		for _, name := range run.PassOrder {
			if !slices.Contains(listed, name) {
				listed = append(listed, name)
				timing("  "+name, func(r *Report) Timing { return r.Passes[name] })
			}
		}
	}
	timing("snow_build + snow_cull", func(r *Report) Timing { return r.SnowMs })
	timing("cpu", func(r *Report) Timing { return r.CPUMs })
	out.WriteByte('\n')
	for _, counter := range counters {
		row(counter.label, counter.value)
	}
	out.WriteByte('\n')
	for _, line := range streamingRows {
		row(line.label, func(r *Report) string { return line.value(&r.Streaming) })
	}
	for _, r := range runs {
		if r.Floors != nil {
			fmt.Fprintf(&out, "\n%s snow path: %s", r.Snow.Path, r.Floors.table())
		}
	}
	return out.String()
}
