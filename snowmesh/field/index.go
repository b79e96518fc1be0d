package field

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// An index finds things by place. Each is filed once, under the square that holds its centre, on the finest
// lattice whose squares are twice as wide as it reaches. So a point is reached from only 2×2 squares of each lattice.
type index struct {
	entries  []entry  // by the hash of their square, and then by their number
	starts   []int32  // of each hash's entries, and their end
	lattices uint32   // a bit for the shift of each lattice in use
	lo, hi   [2]int32 // around all that the entries reach
	most     int      // entries of one square that count; those with the lowest numbers
}

// An entry is in whole metres.
type entry struct {
	x, z, number int32
	reach        int16
	shift        uint8 // its lattice's squares are 2^shift wide
	coarsest     int8  // the last level that shows it
}

func wholeMetres(v float64) int32 {
	const limit = 1 << 29
	return int32(math.Floor(mgl64.Clamp(v, -limit, limit)))
}

// newIndex files n things, but for those that reach nowhere.
func newIndex(n, leastShift, most int, place func(i int) (centre mgl64.Vec2, reach float64)) *index {
	ix := &index{
		starts: make([]int32, 1<<bits.Len(uint(n/2+255))+1), most: most,
		lo: [2]int32{math.MaxInt32, math.MaxInt32}, hi: [2]int32{math.MinInt32, math.MinInt32},
	}
	unsorted := make([]entry, 0, n)
	for i := range n {
		centre, reach := place(i)
		if !(reach > 0) {
			continue
		}
		x, z, r := wholeMetres(centre[0]), wholeMetres(centre[1]), int32(math.Ceil(reach))
		shift := max(leastShift, bits.Len32(uint32(2*r-1)))
		unsorted = append(unsorted, entry{x: x, z: z, number: int32(i), reach: int16(r), shift: uint8(shift)})
		ix.starts[ix.hash(x>>shift, z>>shift, shift)]++
		ix.lattices |= 1 << shift
		ix.lo, ix.hi = [2]int32{min(ix.lo[0], x-r), min(ix.lo[1], z-r)}, [2]int32{max(ix.hi[0], x+r), max(ix.hi[1], z+r)}
	}
	for h := 1; h < len(ix.starts); h++ {
		ix.starts[h] += ix.starts[h-1]
	}
	ix.entries = make([]entry, len(unsorted))
	for _, e := range slices.Backward(unsorted) {
		start := &ix.starts[ix.hash(e.x>>e.shift, e.z>>e.shift, int(e.shift))]
		*start--
		ix.entries[*start] = e
	}
	return ix
}

// hash keeps the squares of a row together in memory.
func (ix *index) hash(x, z int32, shift int) uint32 {
	row := (uint32(z) + uint32(shift)<<24) * 0x9e3779b1
	return (uint32(x) + row>>8) & uint32(len(ix.starts)-2)
}

// each calls visit for all that may reach into a box of x and z, in no set order. Whether a
// thing counts does not depend on the box. A nil index is empty.
func (ix *index) each(lo, hi mgl64.Vec2, visit func(i int)) { ix.eachOn(0, lo, hi, visit) }

// eachOn is each for what a level shows.
func (ix *index) eachOn(level int, lo, hi mgl64.Vec2, visit func(i int)) {
	if ix == nil {
		return
	}
	x0, z0 := max(wholeMetres(lo[0]), ix.lo[0]), max(wholeMetres(lo[1]), ix.lo[1])
	x1, z1 := min(wholeMetres(hi[0]), ix.hi[0]), min(wholeMetres(hi[1]), ix.hi[1])
	for left := ix.lattices; left != 0 && x0 <= x1 && z0 <= z1; left &= left - 1 {
		shift := bits.TrailingZeros32(left) & 31 // which spares each shift a check
		half := int32(1) << (shift - 1)
		for z := (z0 - half) >> shift; z <= (z1+half)>>shift; z++ {
			for x := (x0 - half) >> shift; x <= (x1+half)>>shift; x++ {
				h, room := ix.hash(x, z, shift), ix.most
				for _, e := range ix.entries[ix.starts[h]:ix.starts[h+1]] {
					if int(e.shift) != shift || e.x>>shift != x || e.z>>shift != z {
						continue
					}
					if r := int32(e.reach); int(e.coarsest) >= level && e.x+r >= x0 && e.x-r <= x1 && e.z+r >= z0 && e.z-r <= z1 {
						visit(int(e.number))
					}
					if room--; room == 0 {
						break
					}
				}
			}
		}
	}
}
