package gpu_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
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
	f.Draw(draw, gpu.Target{Color: color, Depth: depth}, gpu.Read(x.a)).IndexedIndirect(x.b, x.b, 0, nil, 0, 0)
	if _, err := f.Submit(); err != nil {
		return err
	}
	return d.Finish()
}

func TestEachCallFailsInTurnAndLeaksNothing(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for kind, want := range map[gpu.FaultKind]error{gpu.FaultMemory: gpu.ErrOutOfMemory, gpu.FaultDeviceLost: gpu.ErrDeviceLost} {
		for n := 0; ; n++ {
			gpu.InjectOnOpen(gpu.Fault{Kind: kind, After: n})
			// The layer takes most of the time of opening a device, and the count of objects needs none.
			d, err := gpu.Open(gpu.Config{GPU: os.Getenv("FIRN_GPU"), Validate: gputest.Validate() && n%8 == 0})
			if err == nil {
				err = everything(d)
				unspent, broken := d.Inject(gpu.Fault{}), d.Broken()
				if err = errors.Join(err, d.Close()); unspent && err == nil && n > 2 {
					t.Logf("%v: %d calls", want, n)
					break
				}
				if broken != (kind == gpu.FaultDeviceLost) {
					t.Errorf("after %v, the device being broken is %v", err, broken)
				}
			}
			if !errors.Is(err, want) || errors.Is(err, gpu.ErrLeak) || errors.Is(err, gpu.ErrValidation) {
				t.Fatalf("call %d gave %v, want only %v", n, err, want)
			}
		}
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

func TestSlicesChangeNoResult(t *testing.T) {
	d := open(t, gpu.Config{})
	s := d.Scope("test")
	const width, height = 20, 23 // 3 by 6 workgroups
	x, ramp := newAdder(s), s.Compute(shaders.Load("gputest/ramp.comp"))
	picture, pixels := s.Image("picture", width, height, gpu.RGBA8), s.Readback("pixels", 4*width*height)
	var whole []byte
	for _, c := range []struct {
		groups float64
		slices int
	}{{1000, 1}, {12.5, 2}, {6.5, 3}, {0.1, 6}} {
		d.SetSlice(ramp, c.groups)
		gputest.Run(t, d, func(f *gpu.Frame) {
			f.Pass("across slices")
			f.Clear(picture)
			f.Compute(ramp, gpu.Write(picture)).Over(width, height)
			if f.Slices() != c.slices && !gpu.Assisted() { // which cuts before each command too
				t.Errorf("with room for %g workgroups there are %d slices, want %d", c.groups, f.Slices(), c.slices)
			}
			f.CopyImage(pixels, 0, picture)
			x.add(f, x.b, x.a, 1)
			x.add(f, x.out, x.b, 2)
		})
		if whole == nil {
			whole = slices.Clone(pixels.Bytes())
		}
		if sums := gpu.View[uint32](x.out); !bytes.Equal(pixels.Bytes(), whole) || whole[len(whole)-1] != 255 || slices.Min(sums) != 3 {
			t.Errorf("%d slices give another picture, or the sums %v", c.slices, sums)
		}
	}
}
