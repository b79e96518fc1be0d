package gpu_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders"
)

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
			f.Pass("after the cuts") // which crashes Mesa if the last label began in another slice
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

func TestALongFrameCutsThroughAnIndirectDispatch(t *testing.T) {
	d := open(t, gpu.Config{})
	s := d.Scope("test")
	const width, height, rowsEach = 24, 24, 4 // 3 by 6 workgroups
	x, ramp := newAdder(s), s.Compute(shaders.Load("gputest/ramp.comp"))
	picture, pixels := s.Image("picture", width, height, gpu.RGBA8), s.Readback("pixels", 4*width*height)
	for _, rows := range []uint32{6, 0, 5} {
		d.SetSlice(ramp, 3.5)
		gputest.Run(t, d, func(f *gpu.Frame) {
			upload(f, x.a, 1, 2, rows-1, 0)
			x.add(f, x.b, x.a, 1) // so the size is known to the device alone
			f.Clear(picture)
			before := f.Slices()
			f.Compute(ramp, gpu.Write(picture)).Indirect(x.b, 4)
			if got, want := f.Slices()-before, max(int(rows), 1); got != want && !gpu.Assisted() {
				t.Errorf("%d rows of workgroups took %d slices, want %d", rows, got, want)
			}
			f.CopyImage(pixels, 0, picture)
		})
		for i := range width * height {
			if drawn := pixels.Bytes()[4*i+3] == 255; drawn != (i/width < rowsEach*int(rows)) {
				t.Fatalf("with %d rows of workgroups, pixel %d being drawn is %v", rows, i, drawn)
			}
		}
	}
}
