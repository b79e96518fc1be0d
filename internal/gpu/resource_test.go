package gpu

import "testing"

func TestNoTexelBufferHasASizeThatLavapipeNotices(t *testing.T) {
	for size := texelBytes; size < 1<<18; size += texelBytes {
		if got := unremarkable(size); got < size || got > size+0x104 || got&0xff00 == 0 || got&(got-1) == 0 {
			t.Fatalf("%d bytes become %d", size, got)
		}
	}
}
