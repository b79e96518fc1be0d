package edit

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"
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

// nears reports whether its effect on a level may reach into a box. Even a deep plough's banks end within four radii and a cell.
func (k *stroke) nears(b box, level int) bool {
	reach := min(4*k.radius+1<<(cellShift+level), 7<<(cellShift+k.coarsestLevel())/2)
	return min(k.from.x, k.to.x)-reach <= b.hi.x && max(k.from.x, k.to.x)+reach >= b.lo.x &&
		min(k.from.z, k.to.z)-reach <= b.hi.z && max(k.from.z, k.to.z)+reach >= b.lo.z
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

// A sieve has a bit for the hash of each of some places. Most squares are empty, and it says so far sooner than a map.
type sieve [1 << (sieveBits - 6)]uint64

const sieveBits = 15

func (p place) hash() uint32 {
	return (uint32(p.square.x)*0x9e3779b1 + uint32(p.square.z)*0x85ebca77 + uint32(p.level)*0xc2b2ae3d) >> (32 - sieveBits)
}

func (s *sieve) add(p place) { s[p.hash()/64] |= 1 << (p.hash() % 64) }

func (s *sieve) mayHave(p place) bool { return s[p.hash()/64]>>(p.hash()%64)&1 != 0 }

// strokes files each stroke under its coarsest level, so a coarse tile never meets a narrow one.
type strokes struct {
	squares map[place][]stroke // each in the order of compare
	levels  uint32             // a bit for each in use
	taken   sieve              // of the squares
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
		ks.taken.add(at)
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
			at := place{square, int32(own)}
			if !ks.taken.mayHave(at) {
				return
			}
			list := ks.squares[at]
			for i := range list {
				if list[i].nears(b, level) {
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
