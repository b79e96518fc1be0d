package stream

import (
	"cmp"
	"runtime"
	"time"
)

// Config says how a [Streamer] works. The zero value has no limits but those of the machine.
type Config struct {
	Workers    int   // 0 is one for each core and one more, up to 16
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
