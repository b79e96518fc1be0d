package edit

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// The caps on prints. The newest stay, so what is kept does not depend on the order of laying.
const (
	MaxPrints               = 1 << 23
	MaxPrintsPerSquareMetre = 64
)

const (
	// printLevel is the coarsest that shows boots and runners. Its cells are 25 cm.
	printLevel = 3
	// A wide trough is filed some tiers above that. Each tier doubles every length in this file.
	lastTier = 7
	// printShift gives the squares of 4 m that prints are filed under.
	printShift = unitShift + 2
	// epochShift gives the spans of 64 s by which a full store forgets.
	epochShift = 12
	// sizeUnit is the step of a print's size, as a share of the usual one.
	sizeUnit = 1.0 / 64
)

// A footprint is the print of a boot, or a short length of a track that slides.
type footprint struct {
	time    int32
	x, z    uint16 // in units, from the corner of its square
	heading uint16 // in 1/65,536 of a turn, clockwise from north
	kind    Kind
	size    uint8
}

// slot is the same for prints that all but cover each other: those of one kind within 6 cm and 22°.
// Its top bits are the square metre.
func (p *footprint) slot() uint32 {
	x, z := uint32(p.x), uint32(p.z)
	return (z>>unitShift<<2|x>>unitShift)<<metreShift | z>>8&15<<12 | x>>8&15<<8 | uint32(p.heading)>>12<<4 | uint32(p.kind)
}

const metreShift = 16

// compareAge puts the older first, and settles ties by all else that a print has.
func (p *footprint) compareAge(q *footprint) int {
	rest := func(p *footprint) uint64 {
		return uint64(p.x)<<48 | uint64(p.z)<<32 | uint64(p.heading)<<16 | uint64(p.kind)<<8 | uint64(p.size)
	}
	if p.time != q.time {
		return cmp.Compare(p.time, q.time)
	}
	return cmp.Compare(rest(p), rest(q))
}

func (p *footprint) at(square place) point {
	tier := square.level - printLevel
	return point{(square.square.x<<printShift + int32(p.x)) << tier, (square.square.z<<printShift + int32(p.z)) << tier}
}

func (p *footprint) sizeIn(square place) float64 {
	return float64(int(p.size)<<(square.level-printLevel)) * sizeUnit
}

// printReach is how far from its middle a print has an effect on a level, in metres.
func printReach(kind Kind, size float64, level int) float64 {
	if kind == Trough {
		return 0.18*size + cellSize(level)
	}
	return 0.48*size + cellSize(level)
}

func (p *footprint) bounds(square place, level int) box {
	at := p.at(square)
	return box{at, at}.grown(int32(printReach(p.kind, p.sizeIn(square), level)/Unit) + 1)
}

func (p *footprint) change(square place) Change {
	at := p.at(square)
	return Change{int(square.level), box{at, at}, printReach(p.kind, p.sizeIn(square), 0)}
}

func (p *footprint) mark(square place, level int) Mark {
	sin, cos := math.Sincos(float64(p.heading) * (2 * math.Pi / (1 << 16)))
	size := p.sizeIn(square)
	return Mark{
		Kind: p.kind, From: p.at(square).metres(), Along: mgl64.Vec2{sin, -cos},
		Size: size, Reach: printReach(p.kind, size, level), Time: float64(p.time) * tick,
	}
}

type prints struct {
	squares map[place][]footprint // each by rising slot
	count   int
	most    int
	levels  uint32 // a bit for each in use
	horizon int32  // older prints have been forgotten
}

func newPrints() prints {
	return prints{squares: map[place][]footprint{}, most: MaxPrints, horizon: math.MinInt32}
}

func firstFrom(list []footprint, slot uint32) (int, bool) {
	return slices.BinarySearchFunc(list, slot, func(p footprint, slot uint32) int { return cmp.Compare(p.slot(), slot) })
}

// stamp adds a print, unless newer ones have taken its room.
func (s *Store) stamp(square place, p footprint) {
	ps := &s.prints
	if p.time < ps.horizon {
		return
	}
	list := ps.squares[square]
	if i := rival(list, &p); i >= 0 {
		if list[i].compareAge(&p) >= 0 {
			return
		}
		s.note(list[i].change(square))
		list, ps.count = slices.Delete(list, i, i+1), ps.count-1
	}
	i, _ := firstFrom(list, p.slot())
	if list == nil {
		const crossing = 8 // prints that one walker leaves in a square
		list = make([]footprint, 0, crossing)
	}
	ps.squares[square], ps.count, ps.levels = slices.Insert(list, i, p), ps.count+1, ps.levels|1<<square.level
	s.note(p.change(square))
	if s.latest = max(s.latest, p.time); ps.count > ps.most {
		ps.forget()
		s.noteAll()
	}
}

// rival returns the print that cannot stay beside p: the one in its slot, or the oldest of a full
// square metre. It is -1 for none.
func rival(list []footprint, p *footprint) int {
	if i, taken := firstFrom(list, p.slot()); taken {
		return i
	}
	if len(list) < MaxPrintsPerSquareMetre {
		return -1
	}
	metre := p.slot() >> metreShift
	oldest, _ := firstFrom(list, metre<<metreShift)
	end := oldest + MaxPrintsPerSquareMetre
	if end > len(list) || list[end-1].slot()>>metreShift != metre {
		return -1
	}
	for i := oldest + 1; i < end; i++ {
		if list[i].compareAge(&list[oldest]) < 0 {
			oldest = i
		}
	}
	return oldest
}

// forget drops the oldest epoch's prints.
func (ps *prints) forget() {
	oldest := int32(math.MaxInt32)
	for list := range maps.Values(ps.squares) {
		for i := range list {
			oldest = min(oldest, list[i].time)
		}
	}
	ps.horizon = int32(min((int64(oldest)>>epochShift+1)<<epochShift, math.MaxInt32))
	for square, list := range ps.squares {
		kept := slices.DeleteFunc(list, func(p footprint) bool { return p.time>>epochShift == oldest>>epochShift })
		ps.count -= len(list) - len(kept)
		if ps.squares[square] = kept; len(kept) == 0 {
			delete(ps.squares, square)
		}
	}
}

// appendMarks adds the prints that a level shows, and that may reach into a box.
func (ps *prints) appendMarks(marks []Mark, level int, b box) []Mark {
	for left := ps.levels >> level << level; left != 0; left &= left - 1 {
		own := bits.TrailingZeros32(left)
		tier := own - printLevel
		b.grown(units(printReach(LeftBoot, mostSize, 0)+cellSize(printLevel))<<tier).squares(printShift+tier, func(at point) {
			square := place{at, int32(own)}
			list := ps.squares[square]
			for i := range list {
				if !list[i].bounds(square, level).meet(b).empty() {
					marks = append(marks, list[i].mark(square, level))
				}
			}
		})
	}
	return marks
}
