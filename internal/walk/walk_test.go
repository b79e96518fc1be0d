package walk

import (
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/clitest"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/edit"
)

// The first view is all ground, and faces north. A wall stands behind it.
const yard = `
[terrain]
kind = "flat"
size = 32.0
[snow]
depth = 0.3
relief = 0.0
[sky]
sun = [200.0, 20.0]
[camera]
position = [0.0, 0.0]
look_at = [0.0, -1.5]
[[body]]
shape = "box"
position = [0.0, 3.5]
size = [30.0, 3.0, 1.0]
`

// After sunset there are no cascades, which are slow to draw in software.
// The panel's time of day brings the sun back.
var duskYard = strings.Replace(yard, "sun = [200.0, 20.0]", "sun = [200.0, -10.0]", 1)

// A box crosses that view, on rippled snow.
var busyYard = strings.Replace(yard, "relief = 0.0", "relief = 1.0", 1) + `
[[body]]
shape = "box"
size = [0.5, 0.5, 0.5]
route = "across"
[[route]]
name = "across"
points = [[-1.0, -2.0], [1.0, -2.0]]
speed = 0.5
`

var (
	window                  = image.Rect(0, 0, 200, 200)
	black, red, green, blue = color.RGBA{A: 255}, color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}
)

// Each step leaves the next the same window, since starting one takes most of the time.
func TestEveryKeyAndControlInARealWindow(t *testing.T) {
	d := startDesktop(t, image.Pt(240, 210), duskYard, "--size=96x54", "--quality=low", "--bounces=0", "--no-denoise",
		"--reservoir-scale=0.25", "--raster=compute", "--aov=depth")
	d.awaitTitle("final | cached snow | 96x54 | walking$")
	for _, step := range []func(*desktop){moving, switches, samplerViews, fullScreen, cards, panel, reloading} {
		step(d)
	}
	command, name := screenshot(d)
	d.after("Escape") // so it is still running
	d.Do("keydown", "Escape")
	d.Await("firn to quit", d.hasEnded)
	if status, said := d.cmd.ProcessState.ExitCode(), d.stderr.String(); status != 0 || !strings.Contains(said, "mistake") ||
		strings.Count(said, "firn:") != 1+strings.Count(said, "edits were kept") || !strings.Contains(said, "edits were kept") {
		t.Errorf("firn ended with status %d, and should have complained of the one mistake and kept the edits", status)
	}
	recapture(d, command, name)
}

func moving(d *desktop) {
	const x, y, z = 0, 1, 2
	start := d.after()
	was := start
	for _, c := range []struct {
		key  string
		axis int
		sign float64
	}{{"w", z, -1}, {"s", z, 1}, {"d", x, 1}, {"a", x, -1}, {"e", y, 1}, {"q", y, -1}} {
		now := d.after(c.key)
		if c.sign*(now.Camera.Value[c.axis]-was.Camera.Value[c.axis]) <= 0 {
			d.t.Errorf("%s went from %v to %v", c.key, was.Camera, now.Camera)
		}
		was = now
	}
	d.awaitTitle("flying")
	for _, c := range []struct {
		key  string
		axis int
		sign float64
	}{{"Right", x, 1}, {"Left", x, -1}, {"Up", y, 1}, {"Down", y, -1}} {
		if now := d.after("r", c.key); c.sign*(now.LookAt.Value[c.axis]-start.LookAt.Value[c.axis]) <= 0 {
			d.t.Errorf("%s turned from %v to %v", c.key, start.LookAt, now.LookAt)
		}
	}
	d.Do("key", "r", "mousemove_relative", "1", "0", "mousemove_relative", "10", "0", "mousemove_relative", "10", "0")
	if now := d.after(); now.LookAt.Value[x] < 5 {
		d.t.Errorf("after the mouse went right, the camera looks at %v", now.LookAt)
	}

	// One frame at walking speed could not reach the wall.
	d.Do("click", "--repeat", "25", "--delay", "1", "4")
	if at := d.after("r", "shift+s").Camera.Value; math.Abs(at[z]-2.7) > 0.002 || math.Abs(at[y]-2) > 0.002 {
		d.t.Errorf("a fast step back ended at %v; want 0.3 m from the wall, and 1.7 m above 0.3 m of snow", at)
	}
	d.Do("click", "--repeat", "25", "--delay", "1", "5")
	if now := d.after("r"); now.Camera != start.Camera || now.LookAt != start.LookAt {
		d.t.Errorf("R went to %v, and the start was %v", now.Camera, start.Camera)
	}
}

func switches(d *desktop) {
	d.keys("f", "space", "c", "v", "l")
	d.awaitTitle("legacy snow | 96x54 | flying | paused | culling frozen | no vsync$")
	if first, second := d.after(), d.after(); first.Start != second.Start {
		d.t.Errorf("paused, the clock went from %g to %g", first.Start, second.Start)
	}
	d.keys("f", "space", "c", "v", "l")
	d.awaitTitle("cached snow | 96x54 | walking$")
	for _, c := range []struct{ keys, flag string }{
		{"bracketright", "--snow-budget=256"}, {"bracketleft bracketleft", "--snow-budget=64"},
		{"equal", "--spatial-budget=0.625"}, {"minus minus minus", "--spatial-budget=0.25"},
		{"3", "--debug=snow-depth"}, {"5", "--debug=contours"}, {"4", "--debug=slope"},
		{"Tab", "--debug=contours"}, {"shift+Tab", "--debug=slope"},
	} {
		if got := d.command(append(strings.Fields(c.keys), "Return")...); !slices.Contains(strings.Fields(got), c.flag) {
			d.t.Errorf("after %s: %s", c.keys, got)
		}
	}
}

func samplerViews(d *desktop) {
	small := image.Rect(0, 0, 96, 54)
	d.keys("h", "2")
	d.await("a quarter of view 20 in green, and no overlay", func() bool {
		return d.share(small, green, blue) == 1 && math.Abs(d.share(small, green)-0.25) < 0.04
	})
	d.keys("1")
	d.await("view 19 to settle", func() bool { return d.share(small, black) > 0.99 })
	d.Do("keydown", "Right")
	d.await("red on a turn", func() bool { return d.share(small, red) > 0.002 })
	d.Do("keyup", "Right", "key", "r", "0")
	d.await("lit snow", func() bool { return d.share(small, black, red, green, blue) < 0.01 })
}

func fullScreen(d *desktop) {
	d.keys("4", "F11")
	d.awaitTitle("240x210")
	d.await("a map on all of the screen", func() bool { return d.share(image.Rect(0, 0, 240, 210), paper()) == 1 })
	d.keys("F11")
	d.awaitTitle("96x54")
	d.Do("windowsize", d.window, "200", "200")
	d.awaitTitle("200x200")
}

// paper is the colour of level ground on the slope map.
func paper() color.RGBA { return scene.ViewSlope.Legend().Keys[0].Color }

// twin lays out the same cards as the window after some keys, and so knows where they are.
func twin(d *desktop, keys ...input.Key) *rig {
	r := newRig(d.t, yard, sized(window.Dx(), window.Dy()))
	r.tap(keys...)
	return r
}

// cards looks for each card over a map that is one colour.
func cards(d *desktop) {
	for _, c := range []struct {
		key, card string
		twin      input.Key
	}{{"F1", "help", input.F1}, {"F2", "panel", input.F2}, {"p", "profiler", 'P'}, {"m", "tiles", 'M'}} {
		place, _ := twin(d, '4', c.twin).ui.Place(c.card)
		// How tall a card is depends on what it has to show.
		top := image.Rect(place.Min.X, place.Min.Y, place.Max.X, place.Min.Y+20).Intersect(window).Inset(2)
		top.Min.Y += 8
		d.keys(c.key)
		d.await(c.card, func() bool { return d.share(top, paper()) == 0 })
		d.keys(c.key)
		d.await(c.card+" to go", func() bool { return d.share(top, paper()) > 0.3 })
	}
}

func panel(d *desktop) {
	d.after("F2")
	r := twin(d, '4', input.F2)
	for _, slider := range []string{"Time of day", "Snow depth", "Wind speed", "Wind from", "Snow budget", "Reservoir scale", "Spatial budget"} {
		d.drag(r.over(slider, 0.6), r.over(slider, 0.4))
	}
	for _, choice := range []string{"snow-path legacy", "sampler ris", "debug contours"} {
		d.drag(r.over(choice, 0.5), r.over(choice, 0.5))
	}
	s := d.after()
	within := func(v, low, high float64) bool { return v >= low && v <= high }
	if !within(float64(s.Time.Value.Clock.Hour()), 8, 10) || !within(s.SnowDepth.Value, 0.5, 0.75) || !within(s.WindSpeed.Value, 9, 11) ||
		!within(s.WindFrom.Value, 130, 155) || s.SnowBudget != 91 || s.ReservoirScale != 0.45 || !within(s.SpatialBudget, 0.35, 0.45) ||
		s.SnowPath != scene.SnowLegacy || s.Sampler != scene.SamplerRIS || s.Debug != scene.ViewContours {
		d.t.Errorf("after the panel was worked: %+v", s)
	}
	for _, c := range [][2]string{{"Profiler", "profiler"}, {"Tile map", "tiles"}} {
		d.drag(r.over(c[0], 0.5), r.over(c[0], 0.5))
		corner := image.Rect(8, 22, 40, 34)
		d.await(c[1], func() bool { return d.share(corner, paper()) == 0 })
		d.keys(map[string]string{"profiler": "p", "tiles": "m"}[c[1]])
		d.await(c[1]+" to go", func() bool { return d.share(corner, paper()) > 0.3 })
	}
	d.keys("l", "F2", "h")
}

func reloading(d *desktop) {
	d.await("a bare map", func() bool { return d.share(window, paper()) == 1 })
	d.write(yard + "mistake = 1")
	if s := d.after("F5"); !s.SnowDepth.Set {
		d.t.Error("a reload that failed changed the snow")
	}
	d.await("the error", func() bool { return d.share(window, paper()) < 0.9 })
	d.write(busyYard)
	if s := d.after("F5"); s.SnowDepth.Set {
		d.t.Error("a reload kept the panel's snow")
	}
}

// screenshot takes one of a view that depends on the camera, the clock and the panel.
func screenshot(d *desktop) (command, name string) {
	d.after("F2")
	r := twin(d, '4', input.F2)
	for _, control := range []string{"Snow depth", "Wind from", "debug normal"} {
		d.drag(r.over(control, 0.3), r.over(control, 0.3))
	}
	d.after("F2")
	d.Do("windowsize", d.window, "96", "54")
	d.awaitTitle("96x54")
	d.after("r")
	digging(d)
	d.await("the box to be on its way", func() bool { return d.after().Start > 0.5 })
	printed := d.command("space", "d", "Left", "Return")
	if command, name, _ = strings.Cut(d.command("F12"), " # "); withoutCamera(command) != withoutCamera(printed) {
		d.t.Errorf("Enter printed %s\nand F12 %s", printed, command)
	}
	return command, name
}

// withoutCamera leaves out the flags that may still be settling.
func withoutCamera(command string) string {
	return regexp.MustCompile(`--(camera|look-at)=\S+`).ReplaceAllString(command, "")
}

// digging makes a heap and then a hole in the middle of the view, and finds them in the view's save.
func digging(d *desktop) {
	for _, c := range []struct {
		button string
		kind   edit.Kind
	}{{"3", edit.Fill}, {"1", edit.Carve}} {
		d.Do("click", c.button)
		_, path, _ := strings.Cut(d.command("Return"), "--load=")
		path, _, _ = strings.Cut(path, ".save")
		save, err := world.ReadSave(path + ".save")
		must(d.t, err)
		state, err := world.Resume(newRig(d.t, busyYard).world, save)
		must(d.t, err)
		if !slices.ContainsFunc(state.Edits().Marks(0, mgl64.Vec2{0, -1.4}, mgl64.Vec2{0, -1.4}, nil), func(m edit.Mark) bool { return m.Kind == c.kind }) {
			d.t.Errorf("button %s left no %v", c.button, c.kind)
		}
	}
}

// recapture runs the command that came with a screenshot.
func recapture(d *desktop, command, name string) {
	shell := exec.CommandContext(d.t.Context(), "sh", "-c", command)
	shell.Dir, shell.Env = d.cmd.Dir, append(os.Environ(), "PATH="+filepath.Dir(clitest.Binary(d.t)))
	if out, err := shell.CombinedOutput(); err != nil {
		d.t.Fatalf("%s: %v\n%s", command, err, out)
	}
	beside, err := os.ReadFile(filepath.Join(d.cmd.Dir, strings.TrimSuffix(name, "png")+"depth.npy"))
	if again, _ := os.ReadFile(filepath.Join(d.cmd.Dir, "view.depth.npy")); err != nil || len(beside) != len(again) {
		d.t.Errorf("the screenshot's depth has %d bytes, and the command's %d: %v", len(beside), len(again), err)
	}
	seen, again := d.picture(name).(*image.RGBA), d.picture("view.png").(*image.RGBA)
	apart, kinds := 0, map[uint8]bool{}
	for i, v := range seen.Pix {
		if kinds[v] = true; i >= len(again.Pix) || math.Abs(float64(v)-float64(again.Pix[i])) > 2 {
			apart++
		}
	}
	if apart > len(seen.Pix)/200 || len(kinds) < 10 {
		d.t.Errorf("%s\ngives %d of %d bytes that differ from the screenshot, which has %d values", command, apart, len(seen.Pix), len(kinds))
	}
}
