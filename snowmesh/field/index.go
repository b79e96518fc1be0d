package field

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"
)

// An index finds things by place. Each is filed once, under the square that holds its centre, on
// the finest lattice whose squares are twice as wide as it reaches. So one pass makes the index,
// and a point is reached from only 2×2 squares of each lattice.
type index struct {
	entries  []entry
	heads    []int32  // by the hash of a square: its first entry, counted from 1
	lattices uint32   // a bit for the shift of each lattice in use
	lo, hi   [2]int32 // around all that the entries reach
	most     int      // entries of one square that count; those with the lowest numbers
}

// An entry is in whole metres.
type entry struct {
	x, z, next int32
	reach      int16
	shift      uint8 // its lattice's squares are 2^shift wide
}

func wholeMetres(v float64) int32 {
	const limit = 1 << 29
	return int32(math.Floor(mgl64.Clamp(v, -limit, limit)))
}

// newIndex files n things, but for those that reach nowhere.
func newIndex(n, leastShift, most int, place func(i int) (centre mgl64.Vec2, reach float64)) *index {
	ix := &index{
		entries: make([]entry, n), heads: make([]int32, 1<<bits.Len(uint(n/2+255))), most: most,
		lo: [2]int32{math.MaxInt32, math.MaxInt32}, hi: [2]int32{math.MinInt32, math.MinInt32},
	}
	for i := n - 1; i >= 0; i-- {
		centre, reach := place(i)
		if !(reach > 0) {
			continue
		}
		x, z, r := wholeMetres(centre[0]), wholeMetres(centre[1]), int32(math.Ceil(reach))
		shift := max(leastShift, bits.Len32(uint32(2*r-1)))
		head := ix.head(x>>shift, z>>shift, shift)
		ix.entries[i], *head = entry{x, z, *head, int16(r), uint8(shift)}, int32(i+1)
		ix.lattices |= 1 << shift
		ix.lo, ix.hi = [2]int32{min(ix.lo[0], x-r), min(ix.lo[1], z-r)}, [2]int32{max(ix.hi[0], x+r), max(ix.hi[1], z+r)}
	}
	return ix
}

// head keeps the squares of a row together in memory.
func (ix *index) head(x, z int32, shift int) *int32 {
	row := (uint32(z) + uint32(shift)<<24) * 0x9e3779b1
	return &ix.heads[(uint32(x)+row>>8)&uint32(len(ix.heads)-1)]
}

// each calls visit for all that may reach into a box of x and z, in no set order. Whether a
// thing counts does not depend on the box. A nil index is empty.
func (ix *index) each(lo, hi mgl64.Vec2, visit func(i int)) {
	if ix == nil {
		return
	}
	x0, z0 := max(wholeMetres(lo[0]), ix.lo[0]), max(wholeMetres(lo[1]), ix.lo[1])
	x1, z1 := min(wholeMetres(hi[0]), ix.hi[0]), min(wholeMetres(hi[1]), ix.hi[1])
	for left := ix.lattices; left != 0 && x0 <= x1 && z0 <= z1; left &= left - 1 {
		shift := bits.TrailingZeros32(left)
		half := int32(1) << (shift - 1)
		for z := (z0 - half) >> shift; z <= (z1+half)>>shift; z++ {
			for x := (x0 - half) >> shift; x <= (x1+half)>>shift; x++ {
				for n, room := *ix.head(x, z, shift), ix.most; n != 0 && room > 0; n = ix.entries[n-1].next {
					e := &ix.entries[n-1]
					if int(e.shift) != shift || e.x>>shift != x || e.z>>shift != z {
						continue
					}
					room--
					if r := int32(e.reach); e.x+r >= x0 && e.x-r <= x1 && e.z+r >= z0 && e.z-r <= z1 {
						visit(int(n - 1))
					}
				}
			}
		}
	}
}
