package edit

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/parallel"
)

// Apply adds an edit, whole or not at all. Only a plough looks at the snow, to see how much it moves.
func (s *Store) Apply(e Edit, snow Snow) error {
	if err := e.Check(); err != nil {
		return err
	}
	return s.apply(e, 0, e.Parts(), snow)
}

// ApplyPart adds one stretch of an edit. All its parts, from 0 upwards, come to the same as [Store.Apply].
func (s *Store) ApplyPart(e Edit, part int, snow Snow) error {
	if err := e.Check(); err != nil {
		return err
	}
	if part < 0 || part >= e.Parts() {
		return fmt.Errorf("the edit has no part %d; its parts are 0 to %d", part, e.Parts()-1)
	}
	return s.apply(e, part, part+1, snow)
}

func (s *Store) apply(e Edit, first, end int, snow Snow) error {
	if e.Kind == Plough && snow.Depth == nil {
		return errors.New("a plough needs the snow that it moves; pass the field's Fresh()")
	}
	all, starts := e.cut()
	if len(all) == 1 && s.deepen(&all[0]) {
		s.latest = max(s.latest, all[0].time)
		return nil
	}
	if s.serial == math.MaxUint32 {
		return ErrFull
	}
	adding := all[starts[first]:starts[end]]
	if err := s.strokes.room(adding); err != nil {
		return err
	}
	serial := s.serialFor(&all[0], first > 0)
	for i := range all {
		all[i].serial = serial
	}
	if e.Kind == Plough {
		path := newStrokes()
		for _, k := range all {
			path.add(k)
		}
		parallel.Each(end-first, func(n int) {
			p := ploughing{store: s, path: &path, snow: snow, soundings: map[point]float64{}}
			p.raiseBanks(all[starts[first+n]:starts[first+n+1]])
		})
	}
	for _, k := range adding {
		s.strokes.add(k)
		s.note(k.change())
	}
	s.revision, s.latest = s.revision+uint64(end-first), max(s.latest, all[0].time)
	return nil
}

// serialFor numbers an edit by its first stroke. Later parts share the number of the first.
func (s *Store) serialFor(first *stroke, begun bool) uint32 {
	if begun {
		if k := s.strokes.latest(first, func(k *stroke) bool { return k.time == first.time && k.depth == first.depth }); k != nil {
			return k.serial
		}
	}
	s.serial++
	return s.serial
}

// deepen merges a round patch into the last edit, if it repeats that one at once. So a spade that
// is held in one place makes one mark.
func (s *Store) deepen(k *stroke) bool {
	const soon = 2 / tick
	if k.from != k.to || k.kind == Plough {
		return false
	}
	last := s.strokes.latest(k, func(o *stroke) bool {
		return o.serial == s.serial && k.time >= o.time && int64(k.time)-int64(o.time) <= soon
	})
	if last == nil {
		return false
	}
	// A path that stands still for a point has such a stroke among others, and all share one depth.
	alone := true
	s.strokes.each(k.coarsestLevel(), box{k.from, k.from}, func(o *stroke) { alone = alone && (o == last || o.serial != last.serial) })
	if alone {
		last.depth, last.time = min(last.depth+k.depth, MaxDepth/Unit), k.time
		s.note(last.change())
		s.revision++
	}
	return alone
}

// cut returns the strokes of a valid edit, and where in them each part starts and the last ends.
// No part is empty.
func (e Edit) cut() (all []stroke, starts []int) {
	e.Path = e.course()
	parts, gone := e.partsOfCourse(), 0.0
	k := stroke{from: pointAt(e.Path[0]), radius: units(e.Width / 2), depth: units(e.Depth), time: ticks(e.Time), kind: e.Kind}
	partLength := e.length() / float64(parts)
	longest := 7 * cellSize(k.coarsestLevel())
	if parts > 1 {
		longest = min(longest, partLength/2)
	}
	starts = append(starts, 0)
	for i := 1; i < len(e.Path); i++ {
		leg := e.Path[i].Sub(e.Path[i-1])
		pieces := math.Ceil(leg.Len() / longest)
		for n := 1.0; n <= pieces; n++ {
			if len(starts) < parts && gone >= partLength*float64(len(starts)) {
				starts = append(starts, len(all))
			}
			k.to = pointAt(e.Path[i-1].Add(leg.Mul(n / pieces)))
			all, gone = append(all, k), gone+leg.Len()/pieces
			k.from = k.to
		}
	}
	if len(all) == 0 {
		k.to = k.from
		all = append(all, k)
	}
	return all, append(starts, len(all))
}

// straightened leaves out the points that a path passes within a tolerance without them. A curve
// from a scene or a GPX file has many, and each would cost a stroke.
func straightened(path []mgl64.Vec2, tolerance float64) []mgl64.Vec2 {
	const mostSkipped = 32
	kept, from := []mgl64.Vec2{path[0]}, 0
	for to := 2; to < len(path); to++ {
		line := Mark{From: path[from], Along: path[to].Sub(path[from])}
		// A point that the path comes back from is never left out, however straight its way.
		doublesBack := path[to-1].Sub(path[from]).LenSqr() > line.Along.LenSqr()
		if to-from > mostSkipped || doublesBack || slices.ContainsFunc(path[from+1:to], func(p mgl64.Vec2) bool { return line.distance(p) > tolerance }) {
			kept, from = append(kept, path[to-1]), to-1
		}
	}
	return append(kept, path[len(path)-1])
}
