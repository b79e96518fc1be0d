package render

import (
	"slices"
	"sync"

	"github.com/firn/firn/internal/gpu"
)

// spares recycles the large slices of pictures.
type spares[T byte | float32 | uint32] struct{ pool sync.Pool }

var (
	spareBytes  spares[byte]
	spareFloats spares[float32]
	spareLabels spares[uint32]
)

func (s *spares[T]) empty() []T {
	if spare, ok := s.pool.Get().(*[]T); ok {
		return (*spare)[:0]
	}
	return nil
}

func (s *spares[T]) copy(from []T) []T {
	return append(s.empty(), from...)
}

func (s *spares[T]) put(v []T) {
	if v != nil {
		s.pool.Put(&v)
	}
}

// A readback is a buffer that the host can read.
type readback struct {
	scope  *gpu.Scope
	buffer *gpu.Buffer
}

// mostReadbacks caps those that are kept for reuse: two frames' worth of everything.
const mostReadbacks = 48

func (r *Renderer) takeReadback(bytes int) (readback, error) {
	if i := slices.IndexFunc(r.readbacks, func(b readback) bool { return b.buffer.Size() == bytes }); i >= 0 {
		b := r.readbacks[i]
		r.readbacks = slices.Delete(r.readbacks, i, i+1)
		return b, nil
	}
	s := r.device.Scope("readback")
	return readback{s, s.Readback("capture", bytes)}, s.Err()
}

// reserve adds a read-back buffer to a list for each count of channels.
func (p *Pending) reserve(list *[]readback, channels ...uint32) error {
	for _, n := range channels {
		b, err := p.renderer.takeReadback(4 * int(n) * p.size.X * p.size.Y)
		if err != nil {
			return err
		}
		*list = append(*list, b)
	}
	return nil
}

func (p *Pending) giveBack() {
	r := p.renderer
	r.readbacks = append(append(r.readbacks, p.views...), p.planes...)
	for len(r.readbacks) > mostReadbacks {
		r.readbacks[0].scope.Free()
		r.readbacks = slices.Delete(r.readbacks, 0, 1)
	}
	*p = Pending{}
}
