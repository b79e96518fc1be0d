package walk

import (
	"errors"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// rig is a session whose renderer refuses small budgets, wide pictures and the split view.
type rig struct {
	*session
	settings scene.Settings
	synced   bool
	warnings []string
	in       input.State
}

func (r *rig) Settings() scene.Settings { return r.settings }
func (r *rig) SetVSync(on bool)         { r.synced = on }

func (r *rig) Configure(s scene.Settings) error {
	if s.SnowBudget < 64 || s.Size.Width > 2000 || s.Debug == scene.ViewSplit {
		return errors.New("refused")
	}
	r.settings = s
	return nil
}

// newRig's route goes north at 10 m/s.
func newRig(route string) *rig {
	r := &rig{settings: scene.DefaultSettings(), synced: true}
	r.settings.Route = route
	north := func(seconds float64) world.Camera {
		c := facingNorth(world.EyeHeight, 0)
		c.Position[2] = -10 * seconds
		return c
	}
	r.session = newSession(r, hill(0), north, func(message string) { r.warnings = append(r.warnings, message) })
	return r
}

// tap presses and releases keys within one frame of 0.1 s.
func (r *rig) tap(keys ...input.Key) {
	for _, k := range keys {
		r.in.Press(k)
	}
	for _, k := range keys {
		r.in.Release(k)
	}
	r.update(&r.in, 0.1)
	r.in.Next()
}

func (r *rig) text() string { return strings.Join(r.overlay(new(meter)), "\n") }

func TestKeysChangeWhatTheOverlaySays(t *testing.T) {
	r := newRig("")
	for _, step := range []struct {
		keys []input.Key
		want string
	}{
		{[]input.Key{'1'}, "19 disocclusion"},
		{[]input.Key{'2'}, "20 spatial-budget"},
		{[]input.Key{'0'}, "0 final"},
		{[]input.Key{input.Shift, input.Tab}, "22 lighting"},
		{[]input.Key{input.Tab, input.Tab}, "1 level"},
		{[]input.Key{'P'}, "legacy"},
		{[]input.Key{'P'}, "cached"},
		{[]input.Key{']'}, "of 256 MiB"},
		{[]input.Key{'[', '['}, "of 64 MiB"},
		{[]input.Key{'-'}, "spatial budget 0.375,"},
		{[]input.Key{'=', '=', '=', '=', '=', '='}, "spatial budget 1,"},
		{[]input.Key{'C'}, "culling frozen"},
		{[]input.Key{'F'}, "flying"},
		{[]input.Key{'F'}, "walking at 1.4 m/s"},
		{[]input.Key{input.F1}, "save a screenshot"},
	} {
		before := r.text()
		r.changed = false
		if r.tap(step.keys...); strings.Contains(before, step.want) || !strings.Contains(r.text(), step.want) || !r.changed {
			t.Errorf("keys %v should bring up %q:\n%s", step.keys, step.want, r.text())
		}
	}
	if r.tap('V', input.F2, input.F12); r.synced || r.text() != "" || !r.screenshot || len(r.warnings) > 0 {
		t.Errorf("vsync %v, screenshot %v, warnings %q, overlay %q", r.synced, r.screenshot, r.warnings, r.text())
	}
}

func TestARefusalIsShownForAWhileAndChangesNothing(t *testing.T) {
	r := newRig("")
	r.tap('[', '[')
	for range 2 {
		r.resize(scene.Size{Width: 3000, Height: 100})
	}
	if r.settings.SnowBudget != 64 || r.settings.Size.Width != 1280 || len(r.warnings) != 2 || !strings.Contains(r.text(), "refused") || r.quit {
		t.Errorf("settings %+v, warnings %q, overlay:\n%s", r.settings, r.warnings, r.text())
	}
	if r.update(&r.in, noticeSeconds); strings.Contains(r.text(), "refused") {
		t.Error("the notice stayed")
	}
}

func TestTabVisitsEveryViewThatIsNotRefused(t *testing.T) {
	r := newRig("")
	var seen []scene.View
	for range scene.Views() {
		seen = append(seen, r.settings.Debug)
		r.tap(input.Tab)
	}
	want := slices.DeleteFunc(scene.Views(), func(v scene.View) bool { return v == scene.ViewSplit })
	if seen = slices.Compact(seen); !slices.Equal(seen, want) || r.settings.Debug != scene.ViewFinal {
		t.Errorf("saw %v, then %v", seen, r.settings.Debug)
	}
}

func TestARoutePlaysUntilTheUserMoves(t *testing.T) {
	r := newRig("walk")
	for _, step := range []struct {
		name string
		keys []input.Key
		z    float64
	}{
		{"no key", nil, -1},
		{"keys that do not steer", []input.Key{'1', input.Shift}, -2},
		{"a step back", []input.Key{'S'}, -1.86},
		{"no key after that", nil, -1.86},
		{"a restart", []input.Key{'R'}, 0},
		{"no key after the restart", nil, -1},
	} {
		if r.tap(step.keys...); math.Abs(r.pilot.position[2]-step.z) > 1e-9 {
			t.Errorf("after %s, z is %g, want %g", step.name, r.pilot.position[2], step.z)
		}
	}
	if r.mouseCaptured {
		t.Error("the mouse is captured while a route plays")
	}
}

func TestMouseAndWheel(t *testing.T) {
	r := newRig("")
	r.in.MouseX, r.in.MouseY, r.in.Wheel = 100, 100, 2
	r.tap()
	if f := r.pilot.camera().Forward; f[0] < 0.1 || f[1] > -0.1 || r.pilot.pace != pacePerNotch*pacePerNotch {
		t.Errorf("facing %v at pace %g, want right, down and faster", f, r.pilot.pace)
	}
}

func TestEscapeFreesTheMouseAndThenQuits(t *testing.T) {
	r := newRig("")
	if r.tap(input.Escape); r.mouseCaptured || r.quit {
		t.Fatal("the first Esc should only free the mouse")
	}
	r.in.Clicked = true
	if r.tap(); !r.mouseCaptured {
		t.Fatal("a click should capture the mouse")
	}
	if r.tap(input.Escape, input.Escape); !r.quit {
		t.Fatal("the second Esc should quit")
	}
}

func TestTheReadoutAveragesFrames(t *testing.T) {
	var m meter
	for _, ms := range []float64{1, 2} {
		m.add(&render.Stats{FrameMs: ms, CPUMs: 0.25, Snow: render.SnowStats{TilesBuilt: 3, Resident: 40, Slots: 90}})
		if fresh := m.advance(readoutSeconds / 2); fresh != (ms == 2) {
			t.Errorf("after the frame of %g ms, advance gave %v", ms, fresh)
		}
	}
	text := strings.Join(newRig("").overlay(&m), "\n")
	for _, want := range []string{"1.50 ms GPU, 0.25 ms CPU, 4.0 fps", "40 of 90, 0 late, 12 built/s"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestScreenshotsReplaceNothing(t *testing.T) {
	dir, picture := t.TempDir(), image.NewRGBA(image.Rect(0, 0, 2, 2))
	kept := filepath.Join(dir, "firn-0002.png")
	if err := os.WriteFile(kept, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"firn-0001.png", "firn-0003.png"} {
		if path, err := saveScreenshot(dir, picture); err != nil || filepath.Base(path) != want {
			t.Errorf("saved %s, %v; want %s", path, err, want)
		}
	}
	if data, _ := os.ReadFile(kept); string(data) != "mine" {
		t.Error("a file was replaced")
	}
	if _, err := saveScreenshot(kept, picture); err == nil {
		t.Error("saving into a file gave no error")
	}
}

func TestTheManualListsEveryKey(t *testing.T) {
	manual, err := os.ReadFile("../../docs/walking.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, h := range keyHelp {
		if row := "| `" + h.keys + "` | " + h.does + " |"; !strings.Contains(string(manual), row) {
			t.Errorf("docs/walking.md lacks the row %q", row)
		}
	}
}
