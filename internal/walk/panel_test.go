package walk

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render"
)

func TestEachControlSetsItsFlag(t *testing.T) {
	r := newRig(t, plain)
	r.tap(input.F2)
	for _, step := range []struct {
		control string
		share   float64
		want    string
	}{
		{"Time of day", 0.01, "T00:00:00 "},
		{"Snow depth", 0.5, "--snow-depth=1 "},
		{"Wind speed", 0.99, "--wind-speed=25 "},
		{"Wind from", 0.5, "--wind-from=180 "},
		{"snow-path legacy", 0.5, "--snow-path=legacy "},
		{"Snow budget", 0.99, "--snow-budget=1024 "},
		{"sampler reference", 0.5, "--sampler=reference "},
		{"Reservoir scale", 0.22, "--reservoir-scale=0.35 "},
		{"Spatial budget", 0.01, "--spatial-budget=0 "},
		{"debug slope", 0.5, "--debug=slope "},
		{"Profiler", 0.5, "profiler true"},
		{"Tile map", 0.5, "tiles true"},
	} {
		before := r.state()
		if r.clickOn(step.control, step.share); strings.Contains(before, step.want) || !strings.Contains(r.state(), step.want) {
			t.Errorf("%s should bring up %q:\n%s", step.control, step.want, r.state())
		}
	}
	if snow := r.world.Field.Snow(); snow.Depth != 1 || snow.WindSpeed != 25 || snow.WindFrom != 180 || r.world.Sky.Sun[1] > 0 || r.mouseCaptured {
		t.Errorf("the renderer has %+v under %+v; the mouse is captured: %v", snow, r.world.Sky, r.mouseCaptured)
	}
}

func TestDraggingTheTimeKeepsTheSnowAndFollowsAtOnce(t *testing.T) {
	r := newRig(t, plain)
	r.tap(input.F2)
	field, from := r.world.Field, r.over("Time of day", 0.3)
	r.point(from)
	r.in.Click(true)
	r.tap()
	for i := range 20 {
		before := r.world.Sky.Sun
		r.point(from.Add(image.Pt(i+1, 15*i))) // it strays over other controls
		if r.tap(); r.world.Sky.Sun[1] <= before[1] || r.world.Field != field {
			t.Fatalf("frame %d: the morning sun went from %v to %v, or the snow changed", i, before, r.world.Sky.Sun)
		}
	}
	r.in.Click(false)
	r.point(from)
	if r.tap(); r.updates != 21 {
		t.Errorf("%d updates; the slider should have let go", r.updates)
	}
}

func TestDraggingTheSnowEndsOnTheLastValue(t *testing.T) {
	r := newRig(t, plain)
	r.tap(input.F2)
	r.point(r.over("Snow depth", 0.1))
	r.in.Click(true)
	for share := 0.1; share < 0.5; share += 0.01 {
		r.point(r.over("Snow depth", share))
		r.tap()
	}
	r.in.Click(false)
	r.clickOn("Time of day", 0.01)
	r.tap('W')
	if depth := r.world.Field.Snow().Depth; depth != r.settings.SnowDepth.Value || depth < 0.9 || r.pilot.field.Snow() != r.world.Field.Snow() || r.world.Sky.Sun[1] > 0 {
		t.Errorf("the world has %g m of snow under %v, and the panel %+v", depth, r.world.Sky.Sun, r.settings.SnowDepth)
	}
}

func TestARefusedValueIsReportedOnceAndTakenBack(t *testing.T) {
	r := newRig(t, plain)
	r.tap(input.F2)
	for control, share := range map[string]float64{"Snow budget": 0.01, "Snow depth": 0.99} {
		r.warnings = nil
		r.point(r.over(control, share))
		r.in.Click(true)
		for range 3 {
			r.settle()
		}
		r.in.Click(false)
		if r.tap(); len(r.warnings) != 1 || r.settings != live(r.Options.Settings) {
			t.Errorf("%s: warnings %q, settings %+v", control, r.warnings, r.settings)
		}
	}
}

func TestThePanelBorrowsTheMouse(t *testing.T) {
	r := newRig(t, plain)
	r.point(image.Pt(300, 400))
	for i, step := range []struct {
		do       func()
		captured bool
	}{
		{func() { r.in.Press(input.F2) }, false},
		{func() { r.in.Click(true) }, true}, // beside the panel, to look around
		{func() { r.in.Click(false) }, false},
		{func() { r.in.Press(input.F2) }, true},
	} {
		step.do()
		if r.tap(); r.mouseCaptured != step.captured {
			t.Errorf("step %d: captured is %v", i, r.mouseCaptured)
		}
	}
}

func TestAClickCountsThoughThePanelClosesOnTheSameFrame(t *testing.T) {
	r := newRig(t, plain)
	r.tap(input.F2)
	r.point(r.over("debug slope", 0.5))
	r.in.Click(true)
	r.in.Click(false)
	if r.tap(input.F2); r.settings.Debug != scene.ViewSlope {
		t.Errorf("the view is %v", r.settings.Debug)
	}
}

// busy opens every card, with a renderer's worth of figures.
func (r *rig) busy() {
	stats := render.Stats{FrameMs: 3, CPUMs: 1, Snow: render.SnowStats{Reach: 384}}
	for i := range 20 {
		stats.Passes = append(stats.Passes, render.PassTime{Name: fmt.Sprint("snow_pass", i), Ms: float64(i)})
	}
	for range graphFrames {
		r.meter.add(&stats)
	}
	r.meter.advance(readoutSeconds)
	r.tap(input.F2, 'P', 'M', '3', 'C', 'V', ' ')
}

func TestCardsFitAnyWindowAndGrowWithItsScale(t *testing.T) {
	var widths []int
	for _, c := range []struct {
		width, height int
		scale         float64
	}{{1920, 1080, 1}, {3840, 2160, 2}, {1280, 720, 1}, {1280, 720, 2}, {640, 360, 1}, {500, 1200, 1}} {
		r := newRig(t, plain)
		r.resize(scene.Size{Width: c.width, Height: c.height}, c.scale)
		r.busy()
		var others []image.Rectangle
		for _, name := range []string{"status", "profiler", "tiles", "legend", "panel"} {
			place, _ := r.ui.Place(name)
			if place.Empty() || !place.In(image.Rect(0, 0, c.width, c.height)) {
				t.Errorf("%v: %s is at %v", c, name, place)
			}
			for _, other := range others {
				if other.Overlaps(place) {
					t.Errorf("%v: %s, at %v, lies over %v", c, name, place, other)
				}
			}
			others = append(others, place)
		}
		widths = append(widths, others[4].Dx())
	}
	if widths[0] != panelWidth || widths[1] != 2*panelWidth {
		t.Errorf("the panel is %v pixels wide", widths)
	}
}

func BenchmarkLayout(b *testing.B) {
	for _, name := range []string{"status", "everything"} {
		b.Run(name, func(b *testing.B) {
			r := newRig(b, plain, sized(1920, 1080))
			if name == "everything" {
				r.busy()
			}
			for b.Loop() {
				r.update(&r.in, 0)
			}
		})
	}
}
