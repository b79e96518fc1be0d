package bench

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
)

func TestPercentiles(t *testing.T) {
	var ms []float64
	for i := range 200 {
		ms = append(ms, float64(200-i))
	}
	if got, want := timingOf(ms), (Timing{100, 190, 198, 200}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := timingOf([]float64{7}), (Timing{7, 7, 7, 7}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStutterSeesHitchesAndNotLoad(t *testing.T) {
	ms := slices.Concat(slices.Repeat([]float64{2}, 100), slices.Repeat([]float64{8}, 100))
	if got := stutter(ms); got != 1 {
		t.Errorf("a step in load stutters by %g", got)
	}
	ms[0], ms[40], ms[199] = 6, 6, 24
	if got := stutter(ms); got != 3 {
		t.Errorf("three frames of thrice the time stutter by %g", got)
	}
}

// tallied is a run of 100 frames after two of first entry. Every tenth frame builds.
func tallied(path scene.SnowPath) *Report {
	t := newTally(2, 100)
	for i := range 2 {
		t.add(&render.Stats{
			Index: i, FrameMs: 500, VRAMPeakBytes: 9000, Passes: []render.PassTime{{Name: "entry only", Ms: 400}},
			Snow: render.SnowStats{FullBuilds: 1, TilesBuilt: 300, PeakBytes: 800},
		})
	}
	for i := range 100 {
		s := render.Stats{
			Index: 2 + i, FrameMs: 4, CPUMs: 1, VRAMPeakBytes: 10,
			Passes:    []render.PassTime{{Name: snowCull, Ms: 0.25}, {Name: "shade", Ms: 2}},
			Snow:      render.SnowStats{Path: path, PeakBytes: 700, BudgetBytes: 1000},
			Reservoir: render.ReservoirStats{SurfacePixels: 40, SpatialPixels: 10},
		}
		if i%10 == 9 {
			s.Passes = append(s.Passes, render.PassTime{Name: snowBuild, Ms: 1})
			s.Snow.TilesBuilt, s.Snow.VerticesBuilt, s.Snow.Evictions = 2, 50, 1
		}
		t.add(&s)
	}
	t.Device = "A <b> & C"
	return t.report()
}

func TestFirstEntryCountsOnlyInThePeaks(t *testing.T) {
	r := tallied(scene.SnowCached)
	if want := (Snow{TilesBuilt: 20, VerticesBuilt: 500, Evictions: 10, BudgetBytes: 1000, PeakBytes: 800}); r.Snow != want {
		t.Errorf("got %+v, want %+v", r.Snow, want)
	}
	if r.Frames != 100 || r.FrameMs.Max != 4 || r.VRAMPeakBytes != 9000 || r.Reservoir.SpatialShare != 0.25 || len(r.Passes) != 4 {
		t.Errorf("got %+v", r)
	}
	if r.Passes[snowBuild] != (Timing{0, 1, 1, 1}) || r.SnowMs != (Timing{0.25, 1.25, 1.25, 1.25}) {
		t.Errorf("snow_build is %v, and with snow_cull %v", r.Passes[snowBuild], r.SnowMs)
	}
}

func TestJSONKeys(t *testing.T) {
	text, err := json.Marshal(tallied(scene.SnowLegacy))
	if err != nil {
		t.Fatal(err)
	}
	for key := range strings.FieldsSeq(`device size frames quality raster frame_ms cpu_ms passes snow_build snow_cull p50 p95 p99 max
		snow path full_builds tiles_built vertices_built evictions budget_bytes peak_bytes
		reservoir grid bytes spatial_share producers manifest_cap stutter vram_peak_bytes`) {
		if !bytes.Contains(text, []byte(`"`+key+`":`)) {
			t.Errorf("no %s in %s", key, text)
		}
	}
}

func TestTableSetsRunsSideBySide(t *testing.T) {
	table := strings.Join(strings.Fields(Table(tallied(scene.SnowCached), tallied(scene.SnowLegacy))), " ")
	for _, row := range []string{"snow path cached legacy", "snow_build 0.000 1.000 1.000 1.000 0.000 1.000 1.000 1.000 raster", "tiles built 20 20"} {
		if !strings.Contains(table, row) {
			t.Errorf("no %q in %s", row, table)
		}
	}
}

func TestPlotsAreValidFiles(t *testing.T) {
	plot := func(name string) io.Reader {
		format, err := PlotFormatOf(name)
		if err != nil {
			t.Fatal(err)
		}
		file, err := Plot(format, tallied(scene.SnowCached), tallied(scene.SnowLegacy))
		if err != nil {
			t.Fatal(err)
		}
		return bytes.NewReader(file)
	}
	if _, err := png.Decode(plot("a.PNG")); err != nil {
		t.Error(err)
	}
	var words strings.Builder
	for decoder := xml.NewDecoder(plot("a.svg")); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			words.Write(text)
		}
	}
	if !strings.Contains(words.String(), "A <b> & C") || !strings.Contains(words.String(), "legacy: p50 0.250 ms, p99 1.250 ms") {
		t.Errorf("the SVG says %q", words.String())
	}
}
