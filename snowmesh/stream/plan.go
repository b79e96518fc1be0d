package stream

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// spareShare caps the pages that are kept after nothing asks for them, as a share of the wanted.
// So turning back costs nothing, and memory stops growing long before the budget is reached.
const spareShare = 0.25

// A rank orders work ahead of any priority.
type rank uint8

const (
	underfoot rank = iota // the camera's ring and a teleport's; no budget cuts it
	ahead                 // the ground that the camera is about to reach
	far
)

// A claim is what the sources that touch a page ask of it, taken together.
type claim struct {
	state    State
	rank     rank
	priority int
	distance float64 // from the nearest of them, in the layer's pages
}

func (c claim) with(d claim) claim {
	return claim{max(c.state, d.state), min(c.rank, d.rank), max(c.priority, d.priority), min(c.distance, d.distance)}
}

// byUrgency puts what bears the walker first. Of two pages equally far the coarser comes first,
// as nothing finer is drawn without it.
func byUrgency(a, b *page) int {
	bears := func(p *page) int {
		if p.rank == underfoot && p.layer.Walkable {
			return 0
		}
		return 1
	}
	switch {
	case a.rank != b.rank:
		return cmp.Compare(a.rank, b.rank)
	case bears(a) != bears(b):
		return bears(a) - bears(b)
	case a.priority != b.priority:
		return cmp.Compare(b.priority, a.priority)
	case a.distance != b.distance:
		return cmp.Compare(a.distance, b.distance)
	}
	return byKey(a, b)
}

func byKey(a, b *page) int {
	return cmp.Or(b.key.Layer-a.key.Layer, a.key.Z-b.key.Z, a.key.X-b.key.X)
}

// plan works out what is wanted, lets go of what is not, and gives the workers the rest.
func (s *Streamer) plan() {
	s.epoch++
	s.wanted, s.changed = s.wanted[:0], false
	now := time.Now()
	s.askForCamera(now)
	for _, h := range s.sources {
		h.pages, h.short = h.pages[:0], false
		for i, l := range s.layers {
			if h.source.takes(l) {
				c := claim{state: h.source.State, rank: h.rank, priority: h.source.Priority}
				h.short = !s.ask(i, h.source.Shape, h.source.Centre, c, now, &h.pages) || h.short
			}
		}
	}
	slices.SortFunc(s.wanted, byUrgency)
	s.evict(s.fitBudget())
	s.pending, s.awaited, s.near = 0, 0, 0
	for _, p := range s.wanted {
		if !p.resident {
			s.count(p, 1)
		}
	}
	s.pool.offer(s.wanted)
}

// ask claims the pages of a layer that a shape touches, and lists them if into is not nil. It
// reports whether it took the whole shape: what no budget could hold is not even counted out.
func (s *Streamer) ask(layer int, shape Shape, from mgl64.Vec2, c claim, now time.Time, into *[]*page) (whole bool) {
	l := s.layers[layer]
	lo, hi := shape.bounds()
	whole = true
	room, pages := float64(s.config.Budget)/float64(l.Bytes), min(shape.area()/l.Side[0]/l.Side[1], float64(l.Pages[0]*l.Pages[1]))
	if room > 0 && pages > room && c.rank != underfoot {
		reach := l.Side.Mul(math.Sqrt(room / math.Pi))
		for axis := range lo {
			a, b := max(lo[axis], from[axis]-reach[axis]), min(hi[axis], from[axis]+reach[axis])
			whole = whole && l.index(axis, a) == l.index(axis, lo[axis]) && l.index(axis, b) == l.index(axis, hi[axis])
			lo[axis], hi[axis] = a, b
		}
	}
	for x, z := range l.Touching(lo, hi) {
		a, b := l.territory(x, z)
		if !shape.touches(a, b) {
			continue
		}
		key := Key{layer, x, z}
		p := s.pages[key]
		if p == nil {
			p = &page{key: key, layer: l, epoch: s.epoch, since: now}
			s.pages[key] = p
		}
		if c.distance = gap(from, a, b) / max(l.Side[0], l.Side[1]); p.planned == s.epoch {
			p.claim = p.with(c)
		} else {
			p.claim, p.planned, s.wanted = c, s.epoch, append(s.wanted, p)
		}
		if into != nil {
			*into = append(*into, p)
		}
	}
	return whole
}

// fitBudget cuts the least urgent pages that the budget has no room for, and returns the bytes of the rest.
func (s *Streamer) fitBudget() (bytes int64) {
	s.meter.OverBudget = 0
	for i, p := range s.wanted {
		if s.config.Budget > 0 && p.rank != underfoot && bytes+int64(p.layer.Bytes) > s.config.Budget {
			for _, cut := range s.wanted[i:] {
				cut.planned = 0
			}
			s.wanted, s.meter.OverBudget = s.wanted[:i], len(s.wanted)-i
			break
		}
		bytes += int64(p.layer.Bytes)
	}
	return bytes
}

// evict withdraws requests that are no longer wanted, and keeps the spare pages that were wanted last.
func (s *Streamer) evict(wantedBytes int64) {
	s.spare = s.spare[:0]
	for _, p := range s.pages {
		switch {
		case p.planned == s.epoch:
		case p.resident:
			s.spare = append(s.spare, p)
		default:
			s.forget(p)
		}
	}
	slices.SortFunc(s.spare, func(a, b *page) int { return cmp.Or(cmp.Compare(b.planned, a.planned), byKey(a, b)) })
	room := int64(spareShare * float64(wantedBytes))
	if s.config.Budget > 0 {
		room = min(room, s.config.Budget-wantedBytes)
	}
	s.spare = slices.DeleteFunc(s.spare, func(p *page) bool {
		if room -= int64(p.layer.Bytes); room < 0 {
			s.forget(p)
			p.resident = false // for the sources that still list it
		}
		return room < 0
	})
}
