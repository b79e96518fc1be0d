package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/bench"
)

func TestBenchComparesThePaths(t *testing.T) {
	site := sceneFile(t, "terrain = { kind = 'flat', size = 16 }\nsky = { model = 'none' }\nlamp = [{ position = { above = 3 } }]")
	plot := filepath.Join(t.TempDir(), "snow.svg")
	// At 2 frames a second each step is 0.7 m, so the legacy path rebuilds on all frames but the first.
	runs := decodeRun[map[string]bench.Report](t, []string{"FIRN_FRAMES=99"},
		"bench", site, "--ab", "--json", "--plot", plot, "--size", "96x54", "--quality", "low", "--snow-budget", "6", "--fps", "2", "--duration", "2", "--aov", "normal")
	for name, want := range map[string]bench.Snow{"cached": {Path: scene.SnowCached}, "legacy": {Path: scene.SnowLegacy, FullBuilds: 3}} {
		r := runs[name]
		if r.Frames != 4 || r.Route != "walk" || r.Size != [2]int{96, 54} || r.Raster == scene.RasterAuto || r.Device == "" {
			t.Errorf("%s ran as %+v", name, r)
		}
		if r.Snow.Path != want.Path || r.Snow.FullBuilds != want.FullBuilds || r.Snow.PeakBytes <= 0 || r.VRAMPeakBytes <= r.Snow.PeakBytes {
			t.Errorf("%s: %+v, with %d bytes in all", name, r.Snow, r.VRAMPeakBytes)
		}
		if r.Reservoir.Grid != [2]int{48, 27} || math.Abs(r.Reservoir.SpatialShare-0.5) > 0.03 || r.Reservoir.Producers == 0 {
			t.Errorf("%s: %+v", name, r.Reservoir)
		}
		if raster := r.Passes["raster"]; raster.P50 <= 0 || raster.Max > r.FrameMs.Max || r.CPUMs.P50 <= 0 || r.Passes["readback"].P50 <= 0 {
			t.Errorf("%s: raster %+v, frame %+v, CPU %+v", name, raster, r.FrameMs, r.CPUMs)
		}
		if r.Quality != scene.QualityLow || r.Snow.TilesBuilt+r.Snow.FullBuilds == 0 || r.Snow.VerticesBuilt <= r.Snow.TilesBuilt || r.Snow.BudgetBytes != 6<<20 ||
			r.Reservoir.Bytes <= 0 || r.Reservoir.ManifestCap < r.Reservoir.Producers || r.Stutter < 1 || r.Passes["snow_build"].Max <= 0 ||
			r.Passes["snow_cull"].P50 <= 0 || r.FrameMs.P50 > r.FrameMs.P95 || r.FrameMs.P95 > r.FrameMs.P99 || r.Streaming.FirstWalkableMs == nil {
			t.Errorf("%s counted %+v", name, r)
		}
		if drawn, err := os.ReadFile(plot); err != nil || !strings.Contains(string(drawn), name+": p50") {
			t.Errorf("the plot lacks %s: %v", name, err)
		}
	}
}
