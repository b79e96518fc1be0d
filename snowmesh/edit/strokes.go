package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// The caps on straight pieces of edits. A place is a square 8 to 16 times as wide as the edits that
// count towards it.
const (
	MaxStrokes        = 1 << 20
	MaxStrokesInPlace = 2048
)

// An edit that would pass a cap is refused with one of these, and changes nothing.
var (
	ErrFull    = errors.New("the snow holds all the edits that it can; use fewer, or paths with fewer points")
	ErrCrowded = errors.New("this spot holds all the edits of this width that it can; edit elsewhere, or at another width")
)

// A stroke is a straight piece of an edit.
type stroke struct {
	from, to      point
	radius, depth int32
	bank, spill   int32 // as in Mark
	time          int32
	serial        uint32 // of its edit
	kind          Kind
}

// coarsestLevel is the last whose cells are at most twice as wide as the stroke.
func (k *stroke) coarsestLevel() int { return bits.Len32(uint32(4*k.radius)>>cellShift) - 1 }

// squareShift gives squares of 8 cells. No stroke of the level is longer than that, or has an
// effect further than that from its middle.
func squareShift(level int) int { return cellShift + level + 3 }

func (k *stroke) place() place {
	level := k.coarsestLevel()
	middle := point{k.from.x + (k.to.x-k.from.x)/2, k.from.z + (k.to.z-k.from.z)/2}
	return place{middle.square(squareShift(level)), int32(level)}
}

// bounds holds its effect on any level.
func (k *stroke) bounds() box {
	return box{k.from, k.from}.join(box{k.to, k.to}).grown(7 << (cellShift + k.coarsestLevel()) / 2)
}

func (k *stroke) change() Change {
	return Change{k.coarsestLevel(), box{k.from, k.from}.join(box{k.to, k.to}), k.mark(0).Reach}
}

func (k *stroke) compare(other *stroke) int {
	return cmp.Or(cmp.Compare(k.serial, other.serial), k.from.compare(other.from), k.to.compare(other.to))
}

// A place is a square of one level's lattice.
type place struct {
	square point
	level  int32
}

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.level, q.level), p.square.compare(q.square))
}

// strokes files each stroke under its coarsest level, so a coarse tile never meets a narrow one.
type strokes struct {
	squares map[place][]stroke // each in the order of compare
	levels  uint32             // a bit for each in use
	bounds  box
	count   int
}

func newStrokes() strokes { return strokes{squares: map[place][]stroke{}, bounds: nowhere} }

// add keeps one of two strokes that a path makes by going over itself.
func (ks *strokes) add(k stroke) {
	at := k.place()
	list := ks.squares[at]
	i, found := slices.BinarySearchFunc(list, k, func(a, b stroke) int { return a.compare(&b) })
	if !found {
		ks.squares[at] = slices.Insert(list, i, k)
		ks.levels, ks.bounds, ks.count = ks.levels|1<<at.level, ks.bounds.join(k.bounds()), ks.count+1
	}
}

// each visits the strokes that a level shows, and that may reach into a box.
func (ks *strokes) each(level int, b box, visit func(*stroke)) {
	if b = b.meet(ks.bounds); b.empty() {
		return
	}
	for left := ks.levels >> level << level; left != 0; left &= left - 1 {
		own := bits.TrailingZeros32(left)
		shift := squareShift(own)
		b.grown(1<<shift).squares(shift, func(square point) {
			list := ks.squares[place{square, int32(own)}]
			for i := range list {
				if !list[i].bounds().meet(b).empty() {
					visit(&list[i])
				}
			}
		})
	}
}

func (ks *strokes) room(more []stroke) error {
	if ks.count+len(more) > MaxStrokes {
		return ErrFull
	}
	added := map[place]int{}
	for i := range more {
		at := more[i].place()
		if added[at]++; len(ks.squares[at])+added[at] > MaxStrokesInPlace {
			return ErrCrowded
		}
	}
	return nil
}

// latest finds the newest stroke that lies where k does, and is of its kind and width.
func (ks *strokes) latest(k *stroke, also func(*stroke) bool) *stroke {
	list := ks.squares[k.place()]
	for i := len(list) - 1; i >= 0; i-- {
		if o := &list[i]; o.from == k.from && o.to == k.to && o.kind == k.kind && o.radius == k.radius && also(o) {
			return o
		}
	}
	return nil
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
		p := newPloughing(s, all, snow)
		for part := first; part < end; part++ {
			p.raiseBanks(all[starts[part]:starts[part+1]])
		}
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

func (k *stroke) mark(level int) Mark {
	m := Mark{
		Kind: k.kind, From: k.from.metres(), Along: k.to.metres().Sub(k.from.metres()),
		Size: float64(k.radius) * Unit, Depth: float64(k.depth) * Unit,
		Bank: float64(k.bank) * Unit, Spill: float64(k.spill) * Unit,
		Time: float64(k.time) * tick, Serial: k.serial,
	}
	m.Reach = sectionOf(&m, cellSize(level)).reach()
	return m
}

// distance is from a point to a stroke's middle line.
func (m *Mark) distance(p mgl64.Vec2) float64 {
	d := p.Sub(m.From)
	d = d.Sub(m.Along.Mul(saturate(d.Dot(m.Along) / max(m.Along.LenSqr(), Unit*Unit))))
	return math.Sqrt(d.LenSqr())
}
