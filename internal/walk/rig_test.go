package walk

import (
	"bytes"
	"errors"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/stream"
)

// plain is level snow, with a camera that stands at its centre and faces north.
const plain = `
[terrain]
kind = "flat"
size = 2000.0
[snow]
depth = 0.5
relief = 0.0
[sky]
sun = [200.0, 20.0]
[camera]
position = [0.0, 0.0]
`

// fake is a renderer that refuses small budgets, wide pictures, the split view and deep snow.
type fake struct {
	settings scene.Settings
	world    *world.World
	updates  int
	synced   bool
	pages    *stream.Streamer
}

// Streamer has one page, which covers everything and is there at once, unless a test gives another.
func (f *fake) Streamer() *stream.Streamer {
	if f.pages == nil {
		nothing := func(int, int) {}
		f.pages = stream.New([]*stream.Layer{{Name: "all", Side: mgl64.Vec2{1e3, 1e3}, Pages: [2]int{1, 1}, Bytes: 1, Walkable: true, Hold: nothing, Release: nothing}}, stream.Config{})
		f.pages.Update(stream.Camera{})
		f.pages.Wait()
	}
	return f.pages
}

func (f *fake) Settings() scene.Settings { return f.settings }
func (f *fake) SetVSync(on bool)         { f.synced = on }

func (f *fake) Configure(s scene.Settings) error {
	if s.Check() != nil || s.SnowBudget < 64 || s.Size.Width > 4000 || s.Debug == scene.ViewSplit {
		return errors.New("refused")
	}
	f.settings = s
	return nil
}

func (f *fake) UpdateWorld(w *world.World) error {
	if w.Field.Snow().Depth > 3 {
		return errors.New("too deep")
	}
	f.world, f.updates = w, f.updates+1
	return nil
}

func (f *fake) Tiles(into []render.Tile) []render.Tile {
	into = into[:0]
	for i := range 10 * 100 {
		side := float64(int(2) << (i / 100))
		into = append(into, render.Tile{Level: i / 100, X: side * float64(i%10-5), Z: side * float64(i/10%10-5), Side: side, Needed: i%10 > 0})
	}
	return into
}

func (f *fake) Memory(into []render.MemoryUse) []render.MemoryUse {
	return append(into[:0], render.MemoryUse{Owner: "snow", Bytes: 64 << 20}, render.MemoryUse{Owner: "sky", Bytes: 1 << 20})
}

// rig is a session with no window and no device.
type rig struct {
	session
	fake
	t        testing.TB
	text     string // of the scene's file
	stdout   bytes.Buffer
	warnings []string
	in       input.State
}

func newRig(t testing.TB, text string, flags ...func(*scene.Settings)) *rig {
	t.Helper()
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	r := &rig{t: t, text: text}
	load := func() (*world.World, scene.Settings, error) {
		sc, err := scene.Parse("test.toml", []byte(r.text))
		if err != nil {
			return nil, scene.Settings{}, err
		}
		s := sc.Settings
		for _, flag := range flags {
			flag(&s)
		}
		w, err := world.New(sc, s)
		return w, s, err
	}
	w, s, err := load()
	must(t, err)
	at, err := newSite(w, s, nil)
	must(t, err)
	r.fake = fake{settings: live(s), world: w, synced: true}
	r.Options = Options{Scene: "test.toml", Settings: s, Reload: load, Stdout: &r.stdout, Warn: func(m string) { r.warnings = append(r.warnings, m) }}
	must(t, r.start(&r.fake, at))
	return r
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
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
	r.session.state.Advance(r.seconds, r.pilot.camera())
	r.printFlags()
	r.in.Next()
}

// settle runs frames until no work is under way.
func (r *rig) settle() {
	for r.tap(); r.work != nil; r.tap() {
		r.work <- <-r.work
	}
}

func (r *rig) shows(name string) bool {
	_, drawn := r.ui.Place(name)
	return drawn
}

// over returns the pixel a share of the way across a control.
func (r *rig) over(name string, share float64) image.Point {
	r.t.Helper()
	place, drawn := r.ui.Place(name)
	if !drawn {
		r.t.Fatalf("%q is not on the screen", name)
	}
	return image.Pt(place.Min.X+int(share*float64(place.Dx())), (place.Min.Y+place.Max.Y)/2)
}

func (r *rig) point(at image.Point) { r.in.Pointer.X, r.in.Pointer.Y = float64(at.X), float64(at.Y) }

// clickOn presses and releases the button within one frame.
func (r *rig) clickOn(name string, share float64) {
	r.t.Helper()
	r.point(r.over(name, share))
	r.in.Click(true)
	r.in.Click(false)
	r.settle()
}

func sized(width, height int) func(*scene.Settings) {
	return func(s *scene.Settings) { s.Size = scene.Size{Width: width, Height: height} }
}
