// Package stream keeps in memory the pages of a world that its sources ask for, however large the
// world is. Workers make pages in the background, nearest first, inside a budget of bytes and a
// bounded backlog. It touches no GPU.
//
// A [Streamer] belongs to one goroutine, which calls [Streamer.Update] once a frame.
package stream

import (
	"cmp"
	"runtime"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// Config says how a [Streamer] works. The zero value has no limits but those of the machine.
type Config struct {
	Workers    int   // 0 is one for each core, up to 15, and one that is reserved for near work
	MaxLoading int   // far pages that are made at once; 0 is the workers less those reserved
	BacklogCap int   // on running tasks plus results that are not yet applied; 0 lifts it
	ApplyLimit int   // results that one frame applies; 0 lifts it
	Budget     int64 // on the pages that are pending or in use, in bytes; 0 lifts it
	// CellSize is the side of the grid's cells, in metres. The camera's ring is the 3×3 cells around
	// it. 0 is 64, or two pages of the finest ground if that is less.
	CellSize float64
	// BlockWhenSlow makes a frame wait for the camera's ring.
	BlockWhenSlow bool
	Tracer        Tracer // may be nil
}

// A Tracer hears what was done when. It is called on several goroutines at once.
type Tracer interface {
	Span(track, name string, start, end time.Time)
	Count(name string, at time.Time, value float64)
}

func (c Config) withDefaults(layers []*Layer) Config {
	const mostCores = 15
	c.Workers = cmp.Or(c.Workers, min(runtime.GOMAXPROCS(0), mostCores)+1)
	c.MaxLoading = min(cmp.Or(c.MaxLoading, c.Workers-reserved(c.Workers)), c.Workers)
	cell := 64.0
	for _, l := range layers {
		// On a survey by drone, a ring of 64 m cells would take gigabytes.
		if l.Walkable && l.Pages[0]*l.Pages[1] > 4 {
			cell = min(cell, 2*min(l.Side[0], l.Side[1]))
		}
	}
	c.CellSize = cmp.Or(c.CellSize, cell)
	return c
}

// reserved is how many of some slots far work leaves free.
func reserved(slots int) int { return min(max(slots/8, 1), slots-1) }

// A State says how far a page has come. Sources ask for Loaded or Activated.
type State uint8

// The states, from lowest to highest.
const (
	Unloaded  State = iota
	Pending         // asked for, and not yet applied
	Spare           // in memory, though nothing asks for it any more
	Loaded          // in memory
	Activated       // drawn and walkable
)

// String returns the state's name.
func (s State) String() string {
	return [...]string{"unloaded", "pending", "spare", "loaded", "activated"}[s]
}

// A Key names a page: its layer's place in the streamer's list, and its column and row there.
type Key struct{ Layer, X, Z int }

// page is what the streamer knows of a page that is asked for or in memory.
type page struct {
	// These never change, so workers may read them.
	key   Key
	layer *Layer
	epoch uint64 // in which it was asked for
	since time.Time

	taken bool // by a worker; guarded by the pool's mutex

	claim
	planned  uint64 // the last epoch that wanted it
	resident bool
}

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

// State returns a page's state.
func (s *Streamer) State(k Key) State { return s.stateOf(s.pages[k]) }

func (s *Streamer) stateOf(p *page) State {
	switch {
	case p == nil:
		return Unloaded
	case !p.resident:
		return Pending
	case p.planned != s.epoch:
		return Spare
	}
	return p.state
}

// Least returns the lowest state among a layer's pages that touch a box of x and z.
func (s *Streamer) Least(layer int, lo, hi mgl64.Vec2) State {
	least := Activated
	for x, z := range s.layers[layer].Touching(lo, hi) {
		least = min(least, s.State(Key{layer, x, z}))
	}
	return least
}

// Walkable reports whether the 3×3 cells around a point are in memory at full resolution.
func (s *Streamer) Walkable(at mgl64.Vec2) bool {
	lo, hi := s.Ring(at)
	for i, l := range s.layers {
		if l.Walkable && s.Least(i, lo, hi) < Spare {
			return false
		}
	}
	return true
}

// Complete reports whether no page is pending.
func (s *Streamer) Complete() bool { return s.pending == 0 }

// OverBudget counts the pages that are asked for and that the budget has no room for.
func (s *Streamer) OverBudget() int { return s.meter.OverBudget }

// A Cell is a page that is pending or in memory.
type Cell struct {
	Key
	State State
}

// Cells lists the pages that are asked for, most urgent first, and then the spare ones. It reuses
// the memory of into.
func (s *Streamer) Cells(into []Cell) []Cell {
	into = slices.Grow(into[:0], len(s.pages))
	for _, list := range [...][]*page{s.wanted, s.spare} {
		for _, p := range list {
			into = append(into, Cell{p.key, s.stateOf(p)})
		}
	}
	return into
}
