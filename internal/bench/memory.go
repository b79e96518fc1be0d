package bench

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"
)

// residentBytes reads one of Linux's figures for the process: VmRSS now, or VmHWM at its peak. It
// is 0 on other systems.
func residentBytes(figure string) int64 {
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), figure+":")
	var kibibytes int64
	if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
		return 0
	}
	return kibibytes << 10
}

// A memoryLog keeps the most resident memory of each minute, from a look every second.
type memoryLog struct {
	minutes []int64
	due     time.Duration
}

func (m *memoryLog) note(elapsed time.Duration) {
	if elapsed < m.due {
		return
	}
	m.due = elapsed + time.Second
	for len(m.minutes) <= int(elapsed/time.Minute) {
		m.minutes = append(m.minutes, 0)
	}
	last := &m.minutes[len(m.minutes)-1]
	*last = max(*last, residentBytes("VmRSS"))
}

// An allocationLog counts the objects that the process allocates during each frame.
type allocationLog struct {
	counts []float64
	stats  runtime.MemStats
}

func newAllocationLog(frames int) *allocationLog {
	return &allocationLog{counts: make([]float64, 0, frames)}
}

func (a *allocationLog) begin() { runtime.ReadMemStats(&a.stats) }

func (a *allocationLog) end() {
	before := a.stats.Mallocs
	runtime.ReadMemStats(&a.stats)
	a.counts = append(a.counts, float64(a.stats.Mallocs-before))
}
