package parallel

import (
	"sync/atomic"
	"testing"
)

func TestEveryIndexIsVisitedOnce(t *testing.T) {
	for name, loop := range map[string]func(int, func(int)){"Each": Each, "Rows": Rows} {
		for _, n := range []int{0, 1, 32, 33, 1000} {
			visits := make([]atomic.Int32, n)
			loop(n, func(i int) { visits[i].Add(1) })
			for i := range visits {
				if got := visits[i].Load(); got != 1 {
					t.Fatalf("%s visits %d of %d %d times", name, i, n, got)
				}
			}
		}
	}
}
