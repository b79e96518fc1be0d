package gpu_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
)

func TestDispatchesThatShareABufferNeedNoBarrier(t *testing.T) {
	gputest.SkipIfCut(t)
	// Validation would make them wait.
	d, err := gpu.Open(gpu.Config{GPU: os.Getenv("FIRN_GPU")})
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	}()
	x, push := newAdder(d.Scope("test")), [2]uint32{words, 1}
	gputest.Run(t, d, func(f *gpu.Frame) {
		x.add(f, x.b, x.a, 1)
		for i, step := range []struct {
			from     *gpu.Buffer
			to       gpu.Use
			barriers int
		}{
			{x.a, gpu.Share(x.b), 1}, {x.a, gpu.Share(x.b), 0}, {x.a, gpu.Share(x.b), 0}, {x.b, gpu.Write(x.out), 1},
			{x.a, gpu.Share(x.b), 1}, {x.a, gpu.Write(x.b), 1},
		} {
			before := d.Work().Barriers
			f.Compute(x.pipeline, gpu.Read(step.from), step.to).With(x.shared).Push(gpu.Bytes(&push)).Over(words)
			if got := d.Work().Barriers - before; got != step.barriers {
				t.Errorf("step %d took %d barriers, want %d", i, got, step.barriers)
			}
		}
	})
	if got := gpu.View[uint32](x.out)[0]; got != 2 {
		t.Errorf("it came to %d, want 2", got)
	}
}

func TestSendTakesNoMoreStagingThanSteadyFrames(t *testing.T) {
	const size, cut = 9<<20 + 3, 2<<20 + 5
	d := open(t, gpu.Config{})
	s := scope(t, d)
	to, back, data := s.Buffer("to", size), s.Readback("back", size), make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it never fails
	if err := d.Send(gpu.Parcel{To: to, Offset: cut, Data: data[cut:]}, gpu.Parcel{To: to}, gpu.Parcel{To: to, Data: data[:cut]}); err != nil {
		t.Fatal(err)
	}
	gputest.Run(t, d, func(f *gpu.Frame) { f.Copy(back, to) })
	if !bytes.Equal(back.Bytes(), data) {
		t.Error("other bytes arrived")
	}
	if peak := d.Memory().Owners["staging"].Peak; peak > 3<<20 {
		t.Errorf("staging took %d bytes", peak)
	}
}
