package stream

import (
	"slices"
)

// A Source asks for the pages that its shape touches. Where sources overlap, a page takes the
// highest state and the highest priority among them.
type Source struct {
	Name string
	Shape
	State    State // Loaded or Activated; any other asks for nothing
	Priority int   // higher goes first; the camera's far work has 0
	Levels   []int // nil for all
}

// A Handle is a source that a streamer has.
type Handle struct {
	streamer *Streamer
	source   Source
	rank     rank
	pages    []*page // in the last plan
	short    bool    // it asks for more than the budget holds
}

// Add gives the streamer a source, until its handle is released.
func (s *Streamer) Add(source Source) *Handle { return s.add(source, far) }

func (s *Streamer) add(source Source, r rank) *Handle {
	h := &Handle{streamer: s, rank: r}
	s.sources = append(s.sources, h)
	h.Set(source)
	return h
}

// Sources lists the sources that were added, and those of teleports. It must not be changed.
func (s *Streamer) Sources() []*Handle { return s.sources }

// Source returns what the handle asks for.
func (h *Handle) Source() Source { return h.source }

// Set moves or changes the source.
func (h *Handle) Set(source Source) {
	source.Levels = slices.Clone(source.Levels)
	h.source, h.streamer.changed = source, true
}

// Release takes the source away. Its pages stay for as long as others ask for them, or there is room.
func (h *Handle) Release() {
	s := h.streamer
	s.sources, s.changed = slices.DeleteFunc(s.sources, func(other *Handle) bool { return other == h }), true
	h.source.State, h.pages, h.short = Unloaded, nil, false
}

// Progress counts the source's pages that are in memory, and all that it asks for.
func (h *Handle) Progress() (done, total int) {
	if h.streamer.changed {
		h.streamer.plan()
	}
	for _, p := range h.pages {
		if p.resident {
			done++
		}
	}
	return done, len(h.pages)
}

// Complete reports whether all its pages have reached its state. A source that the budget has no
// room for never is.
func (h *Handle) Complete() bool {
	done, total := h.Progress()
	return done == total && !h.short
}

func (s *Source) takes(l *Layer) bool {
	return (s.State == Loaded || s.State == Activated) && (s.Levels == nil || slices.Contains(s.Levels, l.Level))
}
