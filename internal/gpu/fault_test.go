package gpu_test

import (
	"errors"
	"os"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders"
)

// everything makes one of each kind of object, and uses them in a frame of several slices.
func everything(d *gpu.Device) error {
	s := d.Scope("test")
	x := newAdder(s)
	color, depth := s.Image("color", 4, 4, gpu.R32UI), s.Image("depth", 4, 4, gpu.D32)
	draw := s.Graphics(gpu.GraphicsDesc{Vertex: shaders.Load("gputest/place.vert"), Fragment: shaders.Load("gputest/place.frag"), Color: gpu.R32UI})
	if err := s.Err(); err != nil {
		return err
	}
	f, err := d.Begin()
	if err != nil {
		return err
	}
	d.SetSlice(x.pipeline, 1)
	upload(f, x.terms, 1, 10)
	x.add(f, x.out, x.a, 1)
	f.Compute(x.pipeline, gpu.Read(x.a), gpu.Write(x.out)).With(x.shared).Push(gpu.Bytes(&[2]uint32{words, 1})).Indirect(x.b, 0)
	f.Draw(draw, gpu.Target{Color: color, Depth: depth}, gpu.Read(x.a)).IndexedIndirect(x.b, x.b, 0, nil, 0, 0)
	if _, err := f.Submit(); err != nil {
		return err
	}
	return d.Finish()
}

// failInTurn fails each call of a kind. It returns how many of the failures a fallback hid.
func failInTurn(t *testing.T, kind gpu.FaultKind, want error) (hidden int) {
	t.Helper()
	for n := 0; ; n++ {
		gpu.InjectOnOpen(gpu.Fault{Kind: kind, After: n})
		// The layer takes most of the time of opening a device, and the count of objects needs none.
		d, err := gpu.Open(gpu.Config{GPU: os.Getenv("FIRN_GPU"), Validate: gputest.Validate() && n%8 == 0})
		if err == nil {
			err = everything(d)
			unspent, broken := d.Inject(gpu.Fault{}), d.Broken()
			if err = errors.Join(err, d.Close()); unspent && err == nil && n > 2 {
				t.Logf("%v: %d calls", want, n)
				return hidden
			}
			if broken != (kind == gpu.FaultDeviceLost) {
				t.Errorf("after %v, the device being broken is %v", err, broken)
			}
			if err == nil && !unspent {
				hidden++
				continue
			}
		}
		if !errors.Is(err, want) || errors.Is(err, gpu.ErrLeak) || errors.Is(err, gpu.ErrValidation) {
			t.Fatalf("call %d gave %v, want only %v", n, err, want)
		}
	}
}

func TestEachCallFailsInTurnAndLeaksNothing(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	if hidden := failInTurn(t, gpu.FaultMemory, gpu.ErrOutOfMemory) + failInTurn(t, gpu.FaultDeviceLost, gpu.ErrDeviceLost); hidden != 0 {
		t.Errorf("%d failures gave no error", hidden)
	}
	// Those runs left a pipeline cache. With no memory for it, a device starts with an empty one.
	if hidden := failInTurn(t, gpu.FaultMemory, gpu.ErrOutOfMemory); hidden != 1 {
		t.Errorf("with a pipeline cache, %d failures gave no error, want 1", hidden)
	}
}

func TestALeakIsSeen(t *testing.T) {
	d, err := gpu.Open(gpu.Config{GPU: os.Getenv("FIRN_GPU")})
	if err != nil {
		t.Fatal(err)
	}
	d.Forget(d.Scope("test").Buffer("lost", 16))
	if err := d.Close(); !errors.Is(err, gpu.ErrLeak) {
		t.Errorf("closing gave %v", err)
	}
}
