package gpu_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders"
)

// open returns a device of the test's own. Closing it makes validation report any object that leaked.
func open(t *testing.T, c gpu.Config) *gpu.Device {
	t.Helper()
	c.GPU, c.Validate = os.Getenv("FIRN_GPU"), gputest.Validate()
	d, err := gpu.Open(c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	return d
}

func TestListHoldsTheOpenDevice(t *testing.T) {
	info := gputest.Device(t).Info()
	list, err := gpu.List()
	if err != nil || list[info.Index].Name != info.Name || info.Driver == "" || info.Limits.StorageBuffer < 1<<27-4 {
		t.Errorf("opened %+v; listed %+v, %v", info, list, err)
	}
}

func TestAMissingDriverOrLayerNamesItsPackage(t *testing.T) {
	empty := t.TempDir()
	t.Setenv("VK_LAYER_PATH", empty)
	if _, err := gpu.Open(gpu.Config{Validate: true}); err == nil || !strings.Contains(err.Error(), "vulkan-validationlayers") {
		t.Errorf("with no layer: %v", err)
	}
	t.Setenv("VK_DRIVER_FILES", filepath.Join(empty, "none.json"))
	t.Setenv("VK_ICD_FILENAMES", filepath.Join(empty, "none.json"))
	if _, err := gpu.Open(gpu.Config{}); err == nil || !strings.Contains(err.Error(), "mesa-vulkan-drivers") {
		t.Errorf("with no driver: %v", err)
	}
}

func TestMemoryIsCountedAndOutlivesItsLastFrame(t *testing.T) {
	d := gputest.Device(t)
	before := d.Memory()
	s := d.Scope("counted")
	used := s.Buffer("used", 1<<20)
	s.Image("idle", 64, 32, gpu.RGBA16F)
	held := s.Bytes()
	if m := d.Memory(); held < 1<<20+64*32*8 || m.Owners["counted"].Bytes != held || m.Bytes != before.Bytes+held || before.Owners["counted"].Bytes != 0 {
		t.Errorf("the scope holds %d bytes; the device went from %+v to %+v", held, before, m)
	}
	if !slices.ContainsFunc(d.Allocations(), func(a gpu.Allocation) bool { return a.Owner == "counted" && a.Name == "idle" && a.Width == 64 }) {
		t.Errorf("the image is not among %v", d.Allocations())
	}
	gputest.Run(t, d, func(f *gpu.Frame) { f.Fill(used, 1) })
	gputest.Run(t, d, func(f *gpu.Frame) {
		f.Fill(used, 2)
		s.Free()
		s.Free()
		if now := d.Memory().Owners["counted"].Bytes; now < 1<<20 || now >= held {
			t.Errorf("%d of %d bytes remain: only the image should have gone", now, held)
		}
	})
	if got := d.Memory().Owners["counted"]; got != (gpu.Usage{Peak: held}) {
		t.Errorf("after the frame: %+v, want only a peak of %d", got, held)
	}
}

func TestNewResourcesReadAsZero(t *testing.T) {
	d := gputest.Device(t)
	for range 3 { // later rounds are likely to get the memory that earlier ones dirtied
		s := d.Scope("test")
		b, out := s.Buffer("b", 4096), s.Readback("out", 4096)
		gputest.Run(t, d, func(f *gpu.Frame) {
			f.Copy(out, b)
			f.Fill(b, 0xdeadbeef)
		})
		if !bytes.Equal(out.Bytes(), make([]byte, 4096)) {
			t.Fatal("a new buffer is not zero")
		}
		s.Free()
	}
}

func TestScopeErrorsStickAndLeakNothing(t *testing.T) {
	d := open(t, gpu.Config{})
	limits := d.Info().Limits
	d.FailAllocations(func(_, name string) bool { return name == "refused" })
	for _, c := range []struct {
		make func(*gpu.Scope)
		is   error
		text string
	}{
		{func(s *gpu.Scope) { s.Buffer("refused", 16) }, gpu.ErrOutOfMemory, "test/refused"},
		{func(s *gpu.Scope) { s.Image("refused", 4, 4, gpu.D32) }, gpu.ErrOutOfMemory, "test/refused"},
		{func(s *gpu.Scope) { s.Buffer("huge", int(limits.StorageBuffer)+1) }, gpu.ErrTooLarge, "--snow-budget"},
		{func(s *gpu.Scope) { s.Image("wide", limits.Image+1, 1, gpu.RGBA8) }, gpu.ErrTooLarge, "--size"},
		{func(s *gpu.Scope) { s.Image("empty", 0, 4, gpu.RGBA8) }, nil, "0x4"},
		{func(s *gpu.Scope) { s.Readback("negative", -1) }, nil, "-1 bytes"},
		{func(s *gpu.Scope) { s.Compute(shaders.Load("gputest/absent.comp")) }, nil, "absent.comp"},
		{func(s *gpu.Scope) { s.Compute(shaders.Load("gputest/place.vert")) }, nil, "another stage"},
	} {
		s := d.Scope("test")
		c.make(s)
		s.Buffer("later", 16)
		if err := s.Err(); err == nil || c.is != nil && !errors.Is(err, c.is) || !strings.Contains(err.Error(), c.text) || d.Memory().Peak != 0 {
			t.Errorf("got %v and %d bytes, want an error with %q and none", err, d.Memory().Peak, c.text)
		}
	}
}

func TestStagingGrowsForABurstAndShrinksAgain(t *testing.T) {
	d := open(t, gpu.Config{})
	s := scope(t, d)
	burst := bytes.Repeat([]byte("firn!"), 2<<20)
	b, out := s.Buffer("b", len(burst)), s.Readback("out", len(burst))
	gputest.Run(t, d, func(f *gpu.Frame) {
		f.Upload(b, 0, burst[:6<<20+1])
		f.Upload(b, 6<<20+1, burst[6<<20+1:])
		f.Copy(out, b)
	})
	if !bytes.Equal(out.Bytes(), burst) {
		t.Error("the upload did not arrive whole")
	}
	for range 70 {
		gputest.Run(t, d, func(f *gpu.Frame) { f.Upload(b, 0, burst[:64]) })
	}
	if got := d.Memory().Owners["staging"]; got.Peak < int64(len(burst)) || got.Bytes > 2<<20 {
		t.Errorf("staging is %+v", got)
	}
}

func TestThePipelineCacheIsSavedAndNeverAnObstacle(t *testing.T) {
	compile := func() (cache string) {
		d := open(t, gpu.Config{})
		s := d.Scope("test")
		if add := shaders.Load("gputest/add.comp"); s.Compute(add, 1) == s.Compute(add, 2) || s.Compute(add) != d.Scope("other").Compute(add) {
			t.Error("pipelines are not shared exactly when they are the same")
		}
		if err := errors.Join(s.Err(), d.Close()); err != nil {
			t.Error(err)
		}
		if _, err := d.Begin(); err == nil {
			t.Error("a closed device began a frame")
		}
		return d.CachePath()
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	path := compile()
	if _, err := os.Stat(path); err != nil {
		t.Fatal(err)
	}
	damage := bytes.Repeat([]byte{7}, 999)
	if err := os.WriteFile(path, damage, 0o600); err != nil {
		t.Fatal(err)
	}
	if again, _ := os.ReadFile(compile()); bytes.Equal(again, damage) {
		t.Error("the damaged cache was not replaced")
	}
	t.Setenv("XDG_CACHE_HOME", path) // no folder can be made in a file, even by root
	compile()
}

func TestPipelinesThatCompileSideBySideRunAndAreFreed(t *testing.T) {
	d := open(t, gpu.Config{})
	d.CompileEagerly()
	s := d.Scope("test")
	var adders []*adder
	for factor := range uint32(8) {
		adders = append(adders, newAdder(s, factor))
	}
	x := adders[3] // the others are never waited for
	gputest.Run(t, d, func(f *gpu.Frame) { x.add(f, x.out, x.a, 5) })
	if got := gpu.View[uint32](x.out)[0]; got != 15 {
		t.Errorf("got %d, want 15", got)
	}
}
