package walk

import (
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/window/input"
)

func TestAFailedReloadLeavesTheOldSceneAndShowsWhy(t *testing.T) {
	r := newRig(t, plain)
	old := r.world
	for text, cause := range map[string]string{
		plain + "colour = 1":                    "test.toml:12",
		plain + "[render]\nroute = \"nowhere\"": "nowhere",
		strings.Replace(plain, "0.5", "9.0", 1): "too deep",
	} {
		r.text, r.warnings = text, nil
		r.tap(input.F5)
		r.settle()
		for range 3 * noticeSeconds {
			r.update(&r.in, 1)
		}
		if r.world != old || r.site.world != old || !r.shows("fault") || !strings.Contains(r.fault.why, cause) || len(r.warnings) != 1 || r.quit {
			t.Errorf("want %q; the fault is %q and the warnings %q", cause, r.fault, r.warnings)
		}
	}
	r.text = plain
	r.tap(input.F5)
	if r.settle(); r.world == old {
		t.Error("the mended scene was not loaded")
	}
	if r.tap(); r.shows("fault") {
		t.Error("the fault stayed")
	}
}

func TestAReloadShowsTheFileAndKeepsTheRest(t *testing.T) {
	r := newRig(t, plain)
	r.tap('W', 'L', '4', input.F2)
	r.clickOn("Snow depth", 0.5)
	at := r.pilot.position
	r.text = strings.Replace(plain, "0.5", "0.25", 1) + "[render]\nspatial-budget = 1.0\nsize = \"64x64\"\n" +
		"[[body]]\nshape = \"box\"\nposition = [0.0, -2.5]\nsize = [9.0, 3.0, 1.0]"
	r.tap(input.F5)
	r.settle()
	c := r.settings
	if r.world.Field.Snow().Depth != 0.25 || c.SpatialBudget != 1 || c.SnowPath != scene.SnowLegacy || c.Debug != scene.ViewSlope ||
		c.Size.Width != 1280 || r.pilot.position[2] != at[2] {
		t.Errorf("%+v, with the camera at %v and %+v", c, r.pilot.position, r.world.Field.Snow())
	}
	for range 30 {
		r.tap('W')
	}
	if z := r.pilot.position[2]; !(z >= -1.71 && z <= -1.69) {
		t.Errorf("z is %g; the new wall should stop the walker at -1.7", z)
	}
}
