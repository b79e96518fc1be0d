package gpu_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
)

func TestAssistedValidationSeesAnAccessOutOfBounds(t *testing.T) {
	if !gpu.Assisted() {
		t.Skip("this is the negative control of tools/test.sh --assisted")
	}
	d := open(t, gpu.Config{})
	s := scope(t, d)
	x, short := newAdder(s), s.Buffer("short", 4*words-16) // sizes are rounded up to 16 bytes
	for access, buffers := range map[string][2]*gpu.Buffer{"read": {x.b, short}, "write": {short, x.a}} {
		gputest.Run(t, d, func(f *gpu.Frame) { x.add(f, x.b, x.a, 1) })
		// The layer must not take the buffers of a neighbour for those of the faulty command.
		f := begin(t, d)
		x.add(f, x.b, x.a, 1)
		x.add(f, buffers[0], buffers[1], 1)
		x.add(f, x.b, x.a, 1)
		_, err := f.Submit()
		if err = errors.Join(err, d.Finish()); !errors.Is(err, gpu.ErrValidation) || !strings.Contains(err.Error(), "out of bounds") {
			t.Errorf("a %s past a buffer's end gave %v", access, err)
		}
	}
}
