package stream

import "time"

// Stats counts what a streamer has done since its first Update.
type Stats struct {
	// Centres counts the cells that the camera entered after its first, and CentresReady those
	// whose ring was walkable on entry, before any waiting.
	Centres, CentresReady int
	RingLag               time.Duration // the longest that a ring was not walkable after entry
	Lagging               bool          // it is not walkable now

	// FirstWalkable and FullSet are how long it took until the ring and a first step to any side
	// were walkable, and until nothing was pending. Each is negative until then.
	FirstWalkable, FullSet time.Duration
	Workers                int
	// Occupancy is the mean number of busy workers, and StartOccupancy the same until FullSet.
	Occupancy, StartOccupancy float64
	Latency                   time.Duration // the worst, of late, from asking for near ground to having it

	Backlog, BacklogPeak           int // running tasks, plus results that are queued or held
	BacklogBytes, BacklogPeakBytes int64
	CapStops                       int // times that the cap kept an idle worker from a task
	Waits                          int // times that a frame waited for pages

	Pending, OverBudget    int // pages that are to come, and that the budget has no room for
	Made, Stale, Evictions int
	Bytes, PeakBytes       int64 // of the pages in use

	Teleports, TimeOuts int
	SlowestTeleport     time.Duration // of those that arrived
}

// latencyMemory is how long a slow page lengthens the camera's lead: between once and twice this.
const latencyMemory = 10 * time.Second

type meter struct {
	Stats
	started  time.Time
	entered  time.Time        // a cell whose ring is still not walkable; zero if there is none
	worst    [2]time.Duration // latencies, of this period and the one before
	periodAt time.Time
}

func (m *meter) begin(now time.Time) {
	if m.started.IsZero() {
		m.started, m.periodAt, m.FirstWalkable, m.FullSet = now, now, -1, -1
	}
}

func (m *meter) enter(entered, walkable bool, now time.Time) {
	if m.Lagging = !walkable; !entered {
		return
	}
	m.Centres++
	if walkable {
		m.CentresReady++
	} else if m.entered.IsZero() {
		m.entered = now
	}
}

func (m *meter) observe(walkable, surrounded, complete bool, p *pool, now time.Time) {
	if m.started.IsZero() {
		return
	}
	if !m.entered.IsZero() {
		m.RingLag = max(m.RingLag, now.Sub(m.entered))
	}
	if m.Lagging = !walkable; walkable {
		m.entered = time.Time{}
	}
	if surrounded && m.FirstWalkable < 0 {
		m.FirstWalkable = now.Sub(m.started)
	}
	if complete && m.FullSet < 0 {
		m.FullSet, m.StartOccupancy = now.Sub(m.started), m.occupancy(p.counts().busy, now)
	}
}

func (m *meter) occupancy(busy time.Duration, now time.Time) float64 {
	if m.started.IsZero() || !now.After(m.started) {
		return 0
	}
	return float64(busy) / float64(now.Sub(m.started))
}

func (m *meter) applied(p *page, now time.Time) {
	m.Bytes += int64(p.layer.Bytes)
	m.PeakBytes = max(m.PeakBytes, m.Bytes)
	if p.rank != far && p.layer.Walkable {
		m.worst[0] = max(m.worst[0], now.Sub(p.since))
	}
}

func (m *meter) latency(now time.Time) time.Duration {
	if now.Sub(m.periodAt) > latencyMemory {
		m.worst, m.periodAt = [2]time.Duration{0, m.worst[0]}, now
	}
	return max(m.worst[0], m.worst[1])
}

// Stats returns the counts so far.
func (s *Streamer) Stats() Stats {
	m, t := &s.meter, s.pool.counts()
	stats := m.Stats
	stats.Workers, stats.Occupancy, stats.Latency = s.config.Workers, m.occupancy(t.busy, time.Now()), max(m.worst[0], m.worst[1])
	stats.Backlog, stats.BacklogPeak, stats.BacklogBytes, stats.BacklogPeakBytes = t.backlog, t.backlogPeak, t.bytes, t.bytesPeak
	stats.CapStops, stats.Made, stats.Pending = t.capStops, t.made, s.pending
	if m.started.IsZero() {
		stats.FirstWalkable, stats.FullSet = -1, -1
	}
	return stats
}
