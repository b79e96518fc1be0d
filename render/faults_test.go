package render_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/edit"
)

// speck has one of all that takes device memory, on so little ground that it is quick to enter.
var speck = strings.Replace(bustle, "size = 24.0", "size = 4.0", 1)

var everyOutput = render.Request{Views: []scene.View{scene.ViewFinal, scene.ViewSun}, AOVs: []render.AOV{render.AOVDepth}}

func picture(r *render.Renderer, f render.Frame) (*render.Picture, error) {
	pending, err := r.Capture(f, everyOutput)
	if err != nil {
		return nil, err
	}
	return pending.Wait()
}

func samePicture(a, b *render.Picture) bool {
	return bytes.Equal(a.Views[0].Pix, b.Views[0].Pix) && slices.Equal(a.AOVs[0].Data, b.AOVs[0].Data)
}

// inTurn fails each call that makes something during act, or every so many of them. Act must then
// give the device's error, or warn of a fallback. It returns how many calls there are.
func inTurn(t *testing.T, d *gpu.Device, every int, act func(arm func()) (warned bool, err error)) int {
	t.Helper()
	for n := 0; ; n += every {
		warned, err := act(func() { d.Inject(gpu.Fault{Kind: gpu.FaultMemory, After: n}) })
		if unspent := d.Inject(gpu.Fault{}); unspent {
			must(t, err)
			return n
		}
		if err == nil && !warned || err != nil && (!errors.Is(err, gpu.ErrOutOfMemory) || !strings.Contains(err.Error(), "lower --size")) {
			t.Fatalf("failing call %d gave %v", n, err)
		}
	}
}

func held(t *testing.T, d *gpu.Device) (names []string) {
	t.Helper()
	must(t, d.Finish())
	for _, a := range d.Allocations() {
		if a.Owner != "staging" && a.Owner != "readback" {
			names = append(names, a.Owner+"/"+a.Name)
		}
	}
	slices.Sort(names)
	return names
}

func TestEachAllocationFailsInTurn(t *testing.T) {
	r := newRig(t, speck, sized(16, 9), leastSnow)
	d, first, warned := r.GPU(), r.frame(0), false
	want, err := picture(r.Renderer, first)
	must(t, err)
	whole := held(t, d)
	r.Free()
	fresh := func() (*render.Renderer, error) {
		d.FreeAll()
		warned = false
		return render.NewOn(d, r.world, render.Options{Settings: r.settings, Warn: func(string) { warned = true }})
	}
	recovers := func(from string, on *render.Renderer) {
		t.Helper()
		on.Reset()
		got, err := picture(on, first)
		if must(t, err); !samePicture(got, want) || !slices.Equal(held(t, d), whole) {
			t.Fatalf("after a failure in %s the picture differs, or the device holds\n%v, and not\n%v", from, held(t, d), whole)
		}
	}

	// A buffer takes three calls and an image four, so a step of 5 still meets every kind.
	startUp := inTurn(t, d, r.effort(5, 1), func(arm func()) (bool, error) {
		arm()
		made, err := fresh()
		made.Free()
		return warned, err
	})

	running, err := fresh()
	must(t, err)
	larger := r.settings
	larger.Size, larger.Visibility = scene.Size{Width: 20, Height: 12}, scene.VisibilityWork
	before := held(t, d)
	resize := inTurn(t, d, r.effort(3, 1), func(arm func()) (bool, error) {
		arm()
		err := running.Configure(larger)
		if err != nil && (running.Settings().Size != r.settings.Size || !slices.Equal(held(t, d), before)) {
			t.Fatalf("after %v the size is %v, and the device holds %v", err, running.Settings().Size, held(t, d))
		}
		return false, err
	})
	must(t, running.Configure(r.settings))
	recovers("a resize", running)
	running.Free()

	frame := inTurn(t, d, r.effort(11, 1), func(arm func()) (bool, error) {
		made, err := fresh()
		must(t, err)
		defer made.Free()
		arm()
		if _, err = picture(made, first); err != nil {
			recovers("a frame", made)
		}
		return false, err
	})
	t.Logf("start-up makes %d calls, a resize %d and a first frame %d", startUp, resize, frame)
	if startUp < 100 || resize < 30 || frame < 10 {
		t.Error("that is too few")
	}
}

func TestALostDeviceIsReplacedWithEveryEdit(t *testing.T) {
	r := newRig(t, speck, sized(16, 9), leastSnow)
	state, err := world.NewState(r.world)
	must(t, err)
	f := render.Frame{Camera: world.LookAt(mgl64.Vec3{0, 3, 0.1}, mgl64.Vec3{}, 60), State: state}
	plain, err := picture(r.Renderer, f)
	must(t, err)
	trench := edit.Edit{Kind: edit.Carve, Path: []mgl64.Vec2{{-1, 0}, {1, 0}}, Width: 1, Depth: 0.3}
	must(t, state.Edits().Apply(trench, r.world.Field.Fresh()))
	r.Reset()
	want, err := picture(r.Renderer, f)
	if must(t, err); slices.Equal(want.AOVs[0].Data, plain.AOVs[0].Data) {
		t.Fatal("the edit does not show")
	}

	var warnings []string
	r.settings.Validate = gputest.Validate()
	own, err := render.New(r.world, render.Options{Settings: r.settings, Warn: func(w string) { warnings = append(warnings, w) }})
	must(t, err)
	defer func() { _ = own.Close() }() // it ends up lost
	stale, err := own.Capture(f, everyOutput)
	must(t, err)
	own.GPU().Inject(gpu.Fault{Kind: gpu.FaultDeviceLost})
	if err := own.Draw(f); !errors.Is(err, render.ErrDeviceLost) {
		t.Fatalf("the loss gave %v", err)
	}
	got, err := picture(own, f)
	if must(t, err); !samePicture(got, want) || len(warnings) != 1 {
		t.Errorf("the new device draws another picture, or warned of %q", warnings)
	}
	if _, err := stale.Wait(); !errors.Is(err, render.ErrDeviceLost) {
		t.Errorf("a capture from before the loss gave %v", err)
	}

	for range 2 {
		own.GPU().Inject(gpu.Fault{Kind: gpu.FaultDeviceLost})
		_, _ = own.GPU().Begin()
		_ = own.Finish() // which submits that empty frame, and so meets the loss
		err = own.Configure(r.settings)
	}
	if err == nil || errors.Is(err, render.ErrDeviceLost) || !strings.Contains(err.Error(), "lost 3 times") {
		t.Errorf("a device that is lost again and again gave %v", err)
	}
}

func TestAFrameThatIsCutForTheWatchdogLooksTheSame(t *testing.T) {
	r := newRig(t, speck, sized(64, 36), leastSnow)
	r.settings.Validate = gputest.Validate()
	own, err := render.New(r.world, render.Options{Settings: r.settings}) // since a device keeps its pace
	must(t, err)
	defer func() { must(t, own.Close()) }()
	for i := range 3 {
		want, err := picture(r.Renderer, r.frame(i))
		must(t, err)
		own.GPU().Crawl(1000)
		got, err := picture(own, r.frame(i))
		if must(t, err); !samePicture(got, want) {
			t.Errorf("frame %d differs when it is cut", i)
		}
		if whole, cut := r.GPU().Work().Commands, own.GPU().Work().Commands; cut <= whole && r.GPU().Info().Software {
			t.Errorf("frame %d has %d commands, and %d when it is cut, so no size was read back", i, whole, cut)
		}
	}
}

func TestAPictureTooLargeIsRefusedBeforeAnythingChanges(t *testing.T) {
	r := newRig(t, speck, sized(16, 9), leastSnow)
	limits, made := r.GPU().Info().Limits, 0
	r.GPU().FailAllocations(func(string, string) bool { made++; return false })
	defer r.GPU().FailAllocations(nil)
	for _, size := range []scene.Size{{Width: limits.Image + 1, Height: 1}, {Width: limits.Image, Height: limits.Image}} {
		s := r.settings
		s.Size = size
		if err := r.Configure(s); err == nil || !strings.Contains(err.Error(), "size") || made > 0 {
			t.Errorf("%v gave %v, after %d allocations", size, err, made)
		}
	}
}
