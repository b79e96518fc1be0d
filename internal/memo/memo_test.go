package memo

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"weak"
)

func TestTheLeastRecentlyUsedGoesAndTheHeldStay(t *testing.T) {
	c := New(30, func(k int) (int, int) { return -k, 10 })
	c.Hold(0)
	for _, k := range []int{1, 2, 3, 1, 4} {
		if got := c.Get(k); got != -k {
			t.Fatalf("key %d gives %d", k, got)
		}
	}
	for k, want := range []bool{true, true, false, true, true} {
		if _, ok := c.Peek(k); ok != want {
			t.Errorf("key %d is kept: %v", k, ok)
		}
	}
	if c.Release(0); c.Len() != 3 {
		t.Errorf("%d values are kept", c.Len())
	}
}

func TestAValueIsMadeOnceAndHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var made atomic.Int32
		c := New(100, func(k int) (int, int) {
			made.Add(1)
			time.Sleep(time.Second)
			return k, 1
		})
		start := time.Now()
		var readers sync.WaitGroup
		for n := range 16 {
			readers.Go(func() {
				if got := c.Get(n % 4); got != n%4 {
					t.Errorf("key %d gives %d", n%4, got)
				}
			})
		}
		if readers.Wait(); made.Load() != 4 || time.Since(start) != time.Second {
			t.Errorf("%d values were made, in %v", made.Load(), time.Since(start))
		}
	})
}

func TestWhatIsDroppedIsFreed(t *testing.T) {
	type block [1 << 10]byte
	c := New(3, func(int) (*block, int) { return new(block), 1 })
	c.Get(-1)
	dropped := weak.Make(c.Get(0))
	c.Hold(-1) // which has had the other for a neighbour
	for k := range 10 {
		c.Get(k)
	}
	if runtime.GC(); dropped.Value() != nil {
		t.Error("a value that was dropped is still in memory")
	}
	c.Release(-1)
}
