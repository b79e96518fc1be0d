package walk

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render"
)

func keys(k ...input.Key) []input.Key { return k }

// state is all that keys can switch, in words.
func (r *rig) state() string {
	state := fmt.Sprint(r.title(), " ", r.captureCommand(), " pace ", r.pilot.pace, " full ", r.fullScreen, " shot ", r.wantsScreenshot)
	for _, card := range []string{"status", "help", "panel", "profiler", "tiles", "legend"} {
		state += fmt.Sprint(" ", card, " ", r.shows(card))
	}
	return state
}

func TestEachKeyAndButtonSwitchesSomething(t *testing.T) {
	r, views := newRig(t, plain), scene.Views()
	for _, step := range []struct {
		keys []input.Key
		want string
	}{
		{keys('1'), "--debug=disocclusion"}, {keys('2'), "--debug=spatial-budget"}, {keys('3'), "--debug=snow-depth"},
		{keys('4'), "--debug=slope"}, {keys('5'), "--debug=contours"}, {keys('0'), "legend false"},
		{keys(input.Shift, input.Tab), "--debug=" + views[len(views)-1].String()},
		{keys(input.Tab, input.Tab), "--debug=level"},
		{keys(input.PadRight), "--debug=stride"}, {keys(input.PadLeft), "--debug=level"},
		{keys('L'), "legacy snow"}, {keys('L'), "cached snow"},
		{keys(']'), "--snow-budget=256"}, {keys('[', '['), "--snow-budget=64"},
		{keys('-'), "--spatial-budget=0.375 "}, {keys('=', '=', '=', '=', '=', '='), "--spatial-budget=1 "},
		{keys('C'), "culling frozen"}, {keys('V'), "no vsync"},
		{keys('F'), "flying"}, {keys(input.PadA), "walking"},
		{keys(' '), "paused"}, {keys(input.PadStart), "walking | culling"},
		{keys(input.PadRightBumper), "pace 1.5625"}, {keys(input.PadLeftBumper), "pace 1 "},
		{keys(input.F1), "help true"}, {keys(input.PadBack), "help false"},
		{keys(input.F2), "panel true"}, {keys('P'), "profiler true"}, {keys('M'), "tiles true"},
		{keys('H'), "status false help false panel false profiler false tiles false legend false"},
		{keys('P'), "profiler true"}, {keys(input.PadB), "status false"},
		{keys(input.F11), "full true"}, {keys(input.PadX), "shot true"},
	} {
		before := r.state()
		if r.tap(step.keys...); strings.Contains(before, step.want) || !strings.Contains(r.state(), step.want) {
			t.Errorf("keys %v should bring up %q:\n%s", step.keys, step.want, r.state())
		}
	}
	if r.synced || len(r.warnings) > 0 || len(r.ui.Marks()) > 0 {
		t.Errorf("vsync %v, warnings %q, %d marks while hidden", r.synced, r.warnings, len(r.ui.Marks()))
	}
}

func TestARefusalIsShownForAWhileAndChangesNothing(t *testing.T) {
	r := newRig(t, plain)
	for range 2 {
		r.resize(scene.Size{Width: 5000, Height: 100}, 1)
	}
	r.tap('[', '[')
	if r.settings.SnowBudget != 64 || r.settings.Size.Width != 1280 || len(r.warnings) != 2 || !r.shows("notice") || r.quit {
		t.Errorf("settings %+v, warnings %q, notice %v", r.settings, r.warnings, r.notice)
	}
	for range 2 * noticeSeconds {
		r.update(&r.in, 1)
	}
	if r.shows("notice") {
		t.Error("the notice stayed")
	}
}

func TestTabVisitsEveryViewThatIsNotRefusedWithItsLegend(t *testing.T) {
	r := newRig(t, plain)
	var seen []scene.View
	for range scene.Views() {
		seen = append(seen, r.settings.Debug)
		if r.tap(input.Tab); r.shows("legend") == (r.settings.Debug == scene.ViewFinal) {
			t.Errorf("%v: legend %v", r.settings.Debug, r.shows("legend"))
		}
	}
	want := slices.DeleteFunc(scene.Views(), func(v scene.View) bool { return v == scene.ViewSplit })
	if seen = slices.Compact(seen); !slices.Equal(seen, want) || r.settings.Debug != scene.ViewFinal {
		t.Errorf("saw %v, then %v", seen, r.settings.Debug)
	}
}

func TestARoutePlaysUntilTheUserMoves(t *testing.T) {
	r := newRig(t, plain, func(s *scene.Settings) { s.Route, s.Speed = "walk", 10 })
	for _, step := range []struct {
		name string
		keys []input.Key
		z    float64
	}{
		{"no key", nil, -1},
		{"keys that do not steer", keys('1', input.Shift), -2},
		{"a pause", keys(' '), -2},
		{"a step back, while paused", keys('S'), -1.86},
		{"the end of the pause", keys(' '), -1.86},
		{"a restart", keys('R'), -1},
		{"no key after the restart", nil, -2},
		{"the gamepad's restart", keys(input.PadY), -1},
	} {
		if r.tap(step.keys...); !(math.Abs(r.pilot.position[2]-step.z) <= 1e-6) {
			t.Errorf("after %s, z is %g, want %g", step.name, r.pilot.position[2], step.z)
		}
	}
	if r.mouseCaptured {
		t.Error("the mouse is captured while a route plays")
	}
}

func TestMouseAndWheel(t *testing.T) {
	r := newRig(t, plain)
	r.in.MouseX, r.in.MouseY, r.in.Wheel = 100, 100, 2
	r.tap()
	if f := r.pilot.camera().Forward; f[0] < 0.1 || f[1] > -0.1 || r.pilot.pace != pacePerNotch*pacePerNotch {
		t.Errorf("facing %v at pace %g, want right, down and faster", f, r.pilot.pace)
	}
}

func TestAGamepadSteers(t *testing.T) {
	pad := func(s input.Sticks, down ...input.Key) input.Gamepad { return input.Gamepad{Sticks: s, Down: down} }
	for name, c := range map[string]struct {
		pad    input.Gamepad
		moved  mgl64.Vec3
		turned [2]float64 // degrees right and up
	}{
		"a loose stick": {pad: pad(input.Sticks{Left: input.Stick{X: 0.1, Y: 0.1}, Right: input.Stick{X: -0.15}, RightTrigger: 0.1})},
		"half a lean":   {pad: pad(input.Sticks{Left: input.Stick{Y: 0.59}}), moved: mgl64.Vec3{0, 0, -0.07}},
		"a run":         {pad: pad(input.Sticks{Left: input.Stick{X: 1}}, input.PadLeftStick), moved: mgl64.Vec3{0.56, 0, 0}},
		"a trigger":     {pad: pad(input.Sticks{RightTrigger: 1}), moved: mgl64.Vec3{0, 0.585, 0}},
		"a look":        {pad: pad(input.Sticks{Right: input.Stick{X: 0.6, Y: 0.8}}), turned: [2]float64{9, 12}},
	} {
		r := newRig(t, plain)
		from := r.pilot.position
		r.in.ReadGamepad(c.pad)
		r.tap()
		turned := mgl64.Vec3{mgl64.RadToDeg(r.pilot.yaw), mgl64.RadToDeg(r.pilot.pitch)}
		if moved := r.pilot.position.Sub(from); !near(moved, c.moved) || !near(turned, mgl64.Vec3{c.turned[0], c.turned[1]}) {
			t.Errorf("%s: moved %v and turned %v", name, moved, turned)
		}
	}

	r := newRig(t, plain)
	for i, down := range [][]input.Key{{input.PadA}, {input.PadA}, nil, {input.PadA}} {
		r.in.ReadGamepad(input.Gamepad{Down: down})
		if r.tap(); r.pilot.flying != (i < 3) {
			t.Errorf("reading %d: flying is %v, but a button acts once each time that it goes down", i, r.pilot.flying)
		}
	}
}

func TestEscapeFreesTheMouseAndThenQuits(t *testing.T) {
	r := newRig(t, plain)
	if r.tap(input.Escape); r.mouseCaptured || r.quit {
		t.Fatal("the first Esc should only free the mouse")
	}
	r.point(image.Pt(600, 400))
	r.in.Click(true)
	r.in.Click(false)
	if r.tap(); !r.mouseCaptured {
		t.Fatal("a click should capture the mouse")
	}
	if r.tap(input.F2, input.Escape); r.quit || r.mouseCaptured || r.shows("panel") {
		t.Fatal("Esc should close the panel")
	}
	if r.tap(input.Escape); !r.quit {
		t.Fatal("the second Esc should quit")
	}
}

func TestTheMeterAveragesFrames(t *testing.T) {
	var m meter
	for _, ms := range []float64{1, 2} {
		m.add(&render.Stats{FrameMs: ms, CPUMs: 0.25, Passes: []render.PassTime{{Name: "sky", Ms: ms / 2}}, Snow: render.SnowStats{TilesBuilt: 3}})
		m.advance(readoutSeconds / 2)
	}
	f := &m.shown
	got := []float64{f.mean(f.gpuMs), f.mean(f.cpuMs), f.mean(f.passes[0].Ms), f.rate(f.frames), f.rate(f.tilesBuilt), m.recent(0).gpuMs, m.recent(1).gpuMs}
	if want := []float64{1.5, 0.25, 0.75, 4, 12, 2, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheCommandSurvivesAShellAndAnEnvironment(t *testing.T) {
	r := newRig(t, plain+"[render]\nroute = \"run\"\nclay = true", func(s *scene.Settings) { s.Debug, s.Clay = scene.ViewLevel, false })
	r.Scene = "-it's $HOME.toml"
	r.tap('0', ' ', input.Enter)
	const want = `firn capture './-it'\''s $HOME.toml' --camera=0,2.2,0 --look-at=0,2.2,-1000 --route= --clay=false --debug=final --frames=1 -o view.png`
	if got := r.stdout.String(); got != want+"\n" {
		t.Errorf("got  %swant %s", got, want)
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
	must(t, err)
	for _, group := range slices.Concat(keyHelp[:]...) {
		for _, h := range group.rows {
			if row := "| `" + strings.ReplaceAll(h.keys, " ", "` `") + "` | " + h.does; !strings.Contains(string(manual), row) {
				t.Errorf("docs/walking.md lacks the row %q", row)
			}
		}
	}
}
