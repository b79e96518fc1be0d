package gpu_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders"
)

func scope(t testing.TB, d *gpu.Device) *gpu.Scope {
	s := d.Scope("test")
	t.Cleanup(s.Free)
	return s
}

func begin(t testing.TB, d *gpu.Device) *gpu.Frame {
	t.Helper()
	f, err := d.Begin()
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func submit(t testing.TB, f *gpu.Frame) gpu.Ticket {
	t.Helper()
	ticket, err := f.Submit()
	if err != nil {
		t.Fatal(err)
	}
	return ticket
}

func upload(f *gpu.Frame, b *gpu.Buffer, word int, values ...uint32) {
	f.Upload(b, 4*word, gpu.SliceBytes(values))
}

// words is not a multiple of add.comp's local size.
const words = 100

// adder runs add.comp between two buffers.
type adder struct {
	pipeline  *gpu.Pipeline
	a, b, out *gpu.Buffer
	terms     *gpu.Buffer
	shared    gpu.Group
}

func newAdder(s *gpu.Scope, spec ...uint32) *adder {
	x := &adder{
		pipeline: s.Compute(shaders.Load("gputest/add.comp"), spec...),
		a:        s.Buffer("a", 4*words), b: s.Buffer("b", 4*words), out: s.Readback("out", 4*words), terms: s.Buffer("terms", 8),
	}
	x.shared = gpu.Group{First: 35, Uses: []gpu.Use{gpu.Read(x.terms)}}
	return x
}

func (x *adder) add(f *gpu.Frame, dst, src *gpu.Buffer, n uint32) {
	f.Compute(x.pipeline, gpu.Read(src), gpu.Write(dst)).With(x.shared).Push(gpu.Bytes(&[2]uint32{words, n})).Over(words)
}

func TestComputeTakesUploadsUniformsPushAndSpecialization(t *testing.T) {
	d := gputest.Device(t)
	x := newAdder(scope(t, d), 3)
	gputest.Run(t, d, func(f *gpu.Frame) {
		f.Fill(x.a, 1)
		upload(f, x.a, words-1, 2)
		upload(f, x.terms, 1, 10)
		x.add(f, x.b, x.a, 100)
		f.Copy(x.out, x.b)
	})
	if got := gpu.View[uint32](x.out); len(got) != words || got[0] != 333 || got[words-1] != 336 {
		t.Errorf("got %v, want 333s and a last 336", got)
	}
}

func TestIndirectDispatchRunsTheGroupsThatABufferAsksFor(t *testing.T) {
	d := gputest.Device(t)
	s := scope(t, d)
	x, groups := newAdder(s), s.Buffer("groups", 16)
	gputest.Run(t, d, func(f *gpu.Frame) {
		upload(f, groups, 1, 1, 1, 1)
		f.Compute(x.pipeline, gpu.Read(x.a), gpu.Write(x.out)).With(x.shared).Push(gpu.Bytes(&[2]uint32{words, 7})).Indirect(groups, 4)
	})
	if got := gpu.View[uint32](x.out); got[63] != 7 || got[64] != 0 {
		t.Errorf("got %v, want 84 sevens", got)
	}
}

func TestFramesFinishInOrderAndSeeEachOthersWrites(t *testing.T) {
	d := gputest.Device(t)
	x := newAdder(scope(t, d))
	var submitted, finished []gpu.Ticket
	d.OnFinished(func(ticket gpu.Ticket, timings *gpu.Timings) {
		finished = append(finished, ticket)
		p := timings.Passes
		if len(p) != 2 || p[0].Name != "add" || p[1].Name != "copy" || p[0].Ms <= 0 || p[0].Ms+p[1].Ms > timings.Total+1e-9 {
			t.Errorf("timings are %+v", timings)
		}
	})
	slot := -1
	for i := range 5 {
		f := begin(t, d)
		if len(finished) != max(0, i-1) || f.Slot() == slot {
			t.Errorf("frame %d begins in slot %d after %d, with %d finished", i, f.Slot(), slot, len(finished))
		}
		slot = f.Slot()
		f.Pass("add")
		x.add(f, x.b, x.a, 1)
		f.Pass("copy")
		f.Copy(x.a, x.b)
		f.Pass("add")
		x.add(f, x.out, x.a, 0)
		submitted = append(submitted, submit(t, f))
	}
	if err := d.Finish(); err != nil || !slices.Equal(finished, submitted) || gpu.View[uint32](x.out)[0] != 5 {
		t.Errorf("submitted %v, finished %v, counted to %d: %v", submitted, finished, gpu.View[uint32](x.out)[0], err)
	}
}

func TestAFrameTakesAnyNumberOfPasses(t *testing.T) {
	d := gputest.Device(t)
	passes := 0
	d.OnFinished(func(_ gpu.Ticket, timings *gpu.Timings) { passes = len(timings.Passes) })
	gputest.Run(t, d, func(f *gpu.Frame) {
		for range 600 {
			f.Pass("short")
			f.Pass(strings.Repeat("long", 40))
		}
	})
	if passes != 2 {
		t.Errorf("got %d passes, want 2", passes)
	}
}

func TestBarriersAreFewAndBatched(t *testing.T) {
	gputest.SkipIfCut(t)
	d := gputest.Device(t)
	x := newAdder(scope(t, d))
	gputest.Run(t, d, func(f *gpu.Frame) {
		f.Fill(x.b, 0)
		for _, step := range []struct {
			name   string
			record func()
			want   int
		}{
			{"an upload after the zeroing", func() { upload(f, x.a, 4, 1, 1) }, 0},
			{"disjoint uploads", func() { upload(f, x.a, 0, 2); upload(f, x.a, 6, 3) }, 0},
			{"an overlapping upload", func() { upload(f, x.a, 5, 4) }, 1},
			{"three hazards of one dispatch", func() { x.add(f, x.b, x.a, 0) }, 1},
			{"the same reads again, beside an undeclared write", func() {
				f.Compute(x.pipeline, gpu.Read(x.a), gpu.Write(x.out), gpu.Write(x.b)).With(x.shared).Push(gpu.Bytes(&[2]uint32{words})).Over(words)
			}, 0},
			{"an upload after a read", func() { upload(f, x.a, 50, 5) }, 1},
		} {
			before := d.Work().Barriers
			if step.record(); d.Work().Barriers-before != step.want {
				t.Errorf("%s: %d barriers, want %d", step.name, d.Work().Barriers-before, step.want)
			}
		}
	})
	if got := gpu.View[uint32](x.out)[:8]; !slices.Equal(got, []uint32{2, 0, 0, 0, 1, 4, 3, 0}) {
		t.Errorf("the uploads left %v", got)
	}
}

func TestUploadsMoveToTheFrontUnlessACommandCouldTell(t *testing.T) {
	gputest.SkipIfCut(t)
	d := gputest.Device(t)
	s := scope(t, d)
	x, y := newAdder(s), newAdder(s)
	large := s.Buffer("large", 1<<16)
	gputest.Run(t, d, func(f *gpu.Frame) { f.Fill(x.a, 1) })
	gputest.Run(t, d, func(f *gpu.Frame) {
		opening := d.Work().Barriers
		x.add(f, x.out, x.a, 0)
		f.Fill(y.a, 2)
		upload(f, y.terms, 0, 0, 0)
		upload(f, large, 0, slices.Repeat([]uint32{3}, 1<<14)...)
		y.add(f, y.b, y.a, 0)
		if added := d.Work().Barriers - opening; added != 0 {
			t.Errorf("uploads to untouched buffers took %d barriers", added)
		}
		upload(f, x.a, 0, 5) // which the first dispatch must not see
		y.add(f, y.out, large, 0)
	})
	if first, second := gpu.View[uint32](x.out)[0], gpu.View[uint32](y.out)[0]; first != 1 || second != 3 {
		t.Errorf("the dispatches saw %d and %d, want 1 and 3", first, second)
	}
}

func TestPassesThatStayTheSameAreNotRecordedAgain(t *testing.T) {
	gputest.SkipIfCut(t)
	d := gputest.Device(t)
	s := scope(t, d)
	x := newAdder(s)
	var sum uint32
	frames := func(count int, step uint32) (reused int) {
		for range count {
			f := begin(t, d)
			f.Pass("changing")
			upload(f, x.terms, 0, 0, 0)
			x.add(f, x.b, x.a, sum%3)
			f.Pass("calm")
			for range 4 {
				x.add(f, x.a, x.b, step)
				x.add(f, x.b, x.a, 0)
			}
			f.Copy(x.out, x.a)
			submit(t, f)
			sum += sum%3 + 4*step
		}
		if err := d.Finish(); err != nil || gpu.View[uint32](x.out)[0] != sum {
			t.Fatalf("counted to %d, want %d: %v", gpu.View[uint32](x.out)[0], sum, err)
		}
		return d.Work().Reused
	}
	if frames(24, 1) < d.Work().Recorded {
		t.Errorf("a steady frame did %+v", d.Work())
	}
	if frames(2, 2) != 0 || frames(24, 2) == 0 {
		t.Errorf("after a change, a frame did %+v", d.Work())
	}
	gone := d.Scope("gone")
	gone.Buffer("whose handle may come back", 4)
	if gone.Free(); frames(2, 2) != 0 || frames(2, 2) == 0 {
		t.Errorf("after a buffer was destroyed, a frame did %+v", d.Work())
	}
}

func TestIndependentChainsShareTheirBarriers(t *testing.T) {
	gputest.SkipIfCut(t)
	d := gputest.Device(t)
	s := scope(t, d)
	x, y := newAdder(s), newAdder(s)
	gputest.Run(t, d, func(f *gpu.Frame) {
		x.add(f, x.b, x.a, 1)
		y.add(f, y.b, y.a, 2)
		x.add(f, x.a, x.b, 1)
		y.add(f, y.a, y.b, 2)
		x.add(f, x.b, x.a, 1)
		before := d.Work().Barriers
		if y.add(f, y.b, y.a, 2); d.Work().Barriers != before {
			t.Error("the second chain has a barrier of its own")
		}
		y.add(f, y.out, y.b, 2)
	})
	if got := gpu.View[uint32](y.out)[0]; got != 8 {
		t.Errorf("it came to %d, want 6", got)
	}
}

func TestValidationReportsADroppedBarrier(t *testing.T) {
	if !gputest.Validate() {
		t.Skip("FIRN_VALIDATE=0 turns off the layer that this tests")
	}
	d := open(t, gpu.Config{})
	x := newAdder(scope(t, d))
	chain := func(f *gpu.Frame) {
		x.add(f, x.b, x.a, 1)
		x.add(f, x.out, x.b, 1)
	}
	gputest.Run(t, d, chain)
	d.DropBarriers()
	f := begin(t, d)
	chain(f)
	if _, err := f.Submit(); !errors.Is(err, gpu.ErrValidation) || !strings.Contains(err.Error(), "SYNC-HAZARD") {
		t.Errorf("got %v, want a synchronization hazard", err)
	}
}

func TestImagesAreWrittenSampledAndCleared(t *testing.T) {
	d := gputest.Device(t)
	s := scope(t, d)
	const w, h = 9, 5
	img, pixels, sample := s.Image("ramp", w, h, gpu.RGBA8), s.Readback("pixels", 2*4*w*h), s.Readback("sample", 16)
	gputest.Run(t, d, func(f *gpu.Frame) {
		f.Compute(s.Compute(shaders.Load("gputest/ramp.comp")), gpu.Write(img)).Over(w, h)
		// Between columns 2 and 3, and below the last row.
		f.Compute(s.Compute(shaders.Load("gputest/sample.comp")), gpu.Read(img), gpu.Write(sample)).Push(gpu.Bytes(&[2]float32{3.0 / w, 2})).Groups(1)
		f.CopyImage(pixels, 0, img)
		f.Clear(img)
		f.CopyImage(pixels, 4*w*h, img)
	})
	if got := gpu.View[[4]byte](pixels); got[w*h-1] != [4]byte{80, 40, 0, 255} || got[2*w*h-1] != [4]byte{} {
		t.Errorf("the last pixel is %v, and %v once cleared", got[w*h-1], got[2*w*h-1])
	}
	if got := gpu.View[float32](sample); math.Abs(float64(got[0])*255-25) > 1 || math.Abs(float64(got[1])*255-40) > 1 {
		t.Errorf("sampled %v, want 25/255 and 40/255", got)
	}
}

func TestMisuseFailsTheFrameAndNamesTheCause(t *testing.T) {
	d := gputest.Device(t)
	s, gone := scope(t, d), d.Scope("gone")
	x, freed, floats := newAdder(s), gone.Buffer("freed", 4), s.Image("floats", 2, 2, gpu.R32F)
	gone.Free()
	ramp, push := s.Compute(shaders.Load("gputest/ramp.comp")), make([]byte, 8)
	add := func(f *gpu.Frame, uses ...gpu.Use) *gpu.Dispatch {
		return f.Compute(x.pipeline, uses...).With(x.shared).Push(push)
	}
	for want, record := range map[string]func(*gpu.Frame){
		"add.comp: binding 1 is declared":     func(f *gpu.Frame) { add(f, gpu.Read(x.a)).Over(1) },
		"add.comp: binding 1 is not readonly": func(f *gpu.Frame) { add(f, gpu.Read(x.a), gpu.Read(x.b)).Over(1) },
		"binding 0 is a buffer":               func(f *gpu.Frame) { add(f, gpu.Read(floats), gpu.Write(x.b)).Over(1) },
		"binding 0 is an image":               func(f *gpu.Frame) { f.Compute(ramp, gpu.Write(x.a)).Over(1) },
		"another format than the R32F":        func(f *gpu.Frame) { f.Compute(ramp, gpu.Write(floats)).Over(1) },
		"8 bytes of push constants":           func(f *gpu.Frame) { f.Compute(x.pipeline).Over(1) },
		"too large for this device":           func(f *gpu.Frame) { add(f).Groups(1, d.Info().Limits.Groups[1]+1) },
		"1 to 3 axes":                         func(f *gpu.Frame) { add(f).Over() },
		"not a multiple of 4":                 func(f *gpu.Frame) { add(f).Indirect(x.a, 2) },
		"lie outside test/a":                  func(f *gpu.Frame) { upload(f, x.a, words, 1) },
		"gone/freed was freed":                func(f *gpu.Frame) { f.Copy(x.a, freed) },
		"nil image":                           func(f *gpu.Frame) { f.Clear(nil) },
		"graphics pipelines for Draw":         func(f *gpu.Frame) { f.Draw(ramp, gpu.Target{}).IndexedIndirect(x.a, x.a, 0, nil, 0, 1) },
		"headless":                            func(f *gpu.Frame) { f.Present(floats) },
	} {
		f := begin(t, d)
		record(f)
		f.Fill(x.out, 1)
		if _, err := f.Submit(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if err := d.Finish(); err != nil || gpu.View[uint32](x.out)[0] != 0 {
		t.Errorf("a command ran after its frame had failed, or: %v", err)
	}
	begin(t, d).Fill(x.a, 4) // and abandoned
	gputest.Run(t, d, func(f *gpu.Frame) { x.add(f, x.out, x.a, 5) })
	if got := gpu.View[uint32](x.out)[0]; got != 9 {
		t.Errorf("after the failures, got %d, want 9", got)
	}
}

func (x *adder) frame(t testing.TB, d *gpu.Device, dispatches int) {
	f := begin(t, d)
	f.Pass("upload")
	upload(f, x.terms, 0, 1, 2)
	f.Pass("add")
	for range dispatches {
		x.add(f, x.out, x.a, 1)
	}
	submit(t, f)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	d := gputest.Device(t)
	x := newAdder(scope(t, d))
	d.OnFinished(func(gpu.Ticket, *gpu.Timings) {})
	for range 2 * gpu.FramesInFlight {
		x.frame(t, d, 2)
	}
	if n := testing.AllocsPerRun(20, func() { x.frame(t, d, 2); d.Memory() }); n != 0 {
		t.Errorf("%g allocations per frame", n)
	}
}

// BenchmarkFrame times frames of 100 tiny dependent dispatches. Run it with FIRN_VALIDATE=0.
func BenchmarkFrame(b *testing.B) {
	d := gputest.Device(b)
	x := newAdder(scope(b, d))
	b.ReportAllocs()
	for b.Loop() {
		x.frame(b, d, 100)
	}
}
