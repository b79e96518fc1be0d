package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/firn/firn/render"
)

// warmLaps may still compile shaders and fill caches.
const warmLaps = 2

// A reading is the memory in use at the end of a lap, in MiB.
type reading struct{ heap, process, device float64 }

// allowed is how much each may grow after the warm laps. The process's includes the driver's own
// pools, and the device's a chunk of staging for each frame in flight.
var allowed = reading{heap: 2, process: 32, device: 8}

func measure(r *render.Renderer) (now reading) {
	const mebibyte = 1 << 20
	runtime.GC() // twice in all, which empties the pools
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	now.heap = float64(stats.HeapAlloc) / mebibyte
	for _, use := range r.Memory(nil) {
		now.device += float64(use.Bytes) / mebibyte
	}
	// Only Linux has this file. Elsewhere the process reads as 0.
	if text, err := os.ReadFile("/proc/self/statm"); err == nil {
		var mapped, resident int
		_, _ = fmt.Sscan(string(text), &mapped, &resident)
		now.process = float64(resident*os.Getpagesize()) / mebibyte
	}
	return now
}

// judge compares every later lap with the most that the warm ones used.
func judge(laps []reading) error {
	var base reading
	for i, r := range laps {
		switch {
		case i < warmLaps:
			base = reading{max(base.heap, r.heap), max(base.process, r.process), max(base.device, r.device)}
		case r.heap > base.heap+allowed.heap || r.process > base.process+allowed.process || r.device > base.device+allowed.device:
			return fmt.Errorf("memory grew from %+.1f to %+.1f MiB by lap %d", base, r, i+1)
		}
	}
	return nil
}
