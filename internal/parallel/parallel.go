// Package parallel spreads loops over all cores. Each call returns once all its work is done.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for 0 ≤ i < n. It suits a few large jobs.
func Each(n int, do func(i int)) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < n; i = int(taken.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
}

// Rows is [Each] for many small jobs, such as the rows of a raster.
func Rows(n int, do func(j int)) {
	Bands(n, func(first, end int) {
		for j := first; j < end; j++ {
			do(j)
		}
	})
}

// Bands is [Rows] for work that shares scratch memory between adjacent rows.
func Bands(n int, do func(first, end int)) {
	const band = 16
	if n <= 2*band {
		do(0, n)
		return
	}
	Each((n+band-1)/band, func(i int) { do(i*band, min((i+1)*band, n)) })
}
