// Package stream keeps in memory the pages of a world that its sources ask for, however large the
// world is. Workers make pages in the background, nearest first, inside a budget of bytes and a
// bounded backlog. It touches no GPU.
//
// A [Streamer] belongs to one goroutine, which calls [Streamer.Update] once a frame.
package stream

import "time"

// A Streamer decides which pages are in memory.
type Streamer struct {
	given, config Config // without and with its defaults
	layers        []*Layer
	pool          *pool

	// epoch rises with each new plan: after a move, a change of sources, an edit or a reload.
	epoch   uint64
	pages   map[Key]*page
	wanted  []*page // most urgent first
	changed bool    // since the last plan
	pending int     // of the wanted
	awaited int     // of those, the ones to activate
	near    int     // and the near ones

	camera    follower
	sources   []*Handle
	teleports []*Teleport
	meter     meter

	results []task
	spare   []*page
}

// New returns a streamer that has nothing in memory yet.
func New(layers []*Layer, c Config) *Streamer {
	s := &Streamer{layers: layers, pool: newPool(), pages: map[Key]*page{}}
	s.Configure(c)
	return s
}

// Configure takes effect with the next Update.
func (s *Streamer) Configure(c Config) {
	s.given, s.config, s.changed = c, c.withDefaults(s.layers), true
	s.pool.configure(s.config)
}

// Config returns the configuration, with its defaults filled in.
func (s *Streamer) Config() Config { return s.config }

// Layers returns the layers, which must not be changed.
func (s *Streamer) Layers() []*Layer { return s.layers }

// Replace takes on the layers of an edited or reloaded world. Those that it had before, in the same
// place of the list, keep their pages. Sources stay, and what workers are making of other layers is
// dropped when it comes.
func (s *Streamer) Replace(layers []*Layer) {
	for key, p := range s.pages {
		if key.Layer >= len(layers) || layers[key.Layer] != p.layer {
			s.forget(p)
		}
	}
	s.layers = layers
	s.Configure(s.given)
	s.plan()
	// A page past the end of a list would keep its layer, and so a whole field, alive.
	clear(s.wanted[len(s.wanted):cap(s.wanted)])
	clear(s.spare[len(s.spare):cap(s.spare)])
	for _, h := range s.sources {
		clear(h.pages[len(h.pages):cap(h.pages)])
	}
}

// Close waits for the workers, and releases every page. The streamer then holds and loads nothing.
func (s *Streamer) Close() {
	s.pool.close()
	s.Replace(nil)
	s.apply(0)
}

// Update is one frame: it follows the camera, hands out work, and applies what workers have finished.
func (s *Streamer) Update(c Camera) {
	now := time.Now()
	s.meter.begin(now)
	entered := s.follow(c, now)
	if s.changed {
		s.plan()
	}
	s.apply(s.config.ApplyLimit)
	s.meter.enter(entered, s.Walkable(c.Position), now)
	if s.config.BlockWhenSlow && s.meter.Lagging {
		s.WaitWalkable()
	}
	s.observe()
	if t := s.config.Tracer; t != nil {
		t.Span("frames", "stream", now, time.Now())
		t.Count("pending pages", now, float64(s.pending))
		t.Count("backlog", now, float64(s.pool.counts().backlog))
	}
}

// Wait returns once every page that is to be activated is.
func (s *Streamer) Wait() { s.waitUntil(func() bool { return s.awaited == 0 }) }

// WaitWalkable returns once the camera's ring is walkable.
func (s *Streamer) WaitWalkable() {
	s.waitUntil(func() bool { return s.Walkable(s.camera.position) })
}

func (s *Streamer) waitUntil(done func() bool) {
	if s.changed {
		s.plan()
	}
	if done() {
		return
	}
	start := time.Now()
	for s.apply(0); !done() && s.pool.await(); {
		s.apply(0)
		s.observe()
	}
	s.meter.Waits++
	s.observe()
	if t := s.config.Tracer; t != nil {
		t.Span("frames", "wait for pages", start, time.Now())
	}
}

func (s *Streamer) observe() {
	now := time.Now()
	s.meter.observe(s.Walkable(s.camera.position), s.near == 0, s.Complete(), s.pool, now)
	s.escortTeleports(now)
}

// apply takes finished pages into use, most urgent first, and drops those that have gone stale.
func (s *Streamer) apply(limit int) {
	current := func(t task) bool {
		p := s.pages[t.key]
		return p != nil && p.epoch == t.epoch
	}
	s.results = s.pool.collect(s.results[:0], limit, current)
	for _, t := range s.results {
		if !current(t) {
			t.layer.Release(t.key.X, t.key.Z)
			s.meter.Stale++
			continue
		}
		t.resident = true
		s.count(t.page, -1)
		s.meter.applied(t.page, time.Now())
	}
	clear(s.results)
}

// count adds a page to those that are pending, or takes it away.
func (s *Streamer) count(p *page, by int) {
	s.pending += by
	if p.state == Activated {
		s.awaited += by
	}
	if p.rank != far {
		s.near += by
	}
}

func (s *Streamer) forget(p *page) {
	delete(s.pages, p.key)
	if p.resident {
		p.layer.Release(p.key.X, p.key.Z)
		s.meter.Bytes -= int64(p.layer.Bytes)
		s.meter.Evictions++
	}
}

// Complete reports whether no page is pending.
func (s *Streamer) Complete() bool { return s.pending == 0 }

// OverBudget counts the pages that are asked for and that the budget has no room for.
func (s *Streamer) OverBudget() int { return s.meter.OverBudget }
