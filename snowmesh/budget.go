package snowmesh

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
)

// What each thing takes on the device.
const (
	heightBytes  = 4 * layout.TileVertices
	texelBytes   = 8 * layout.TileVertices
	summaryBytes = 4 * layout.SummaryWords
	jobBytes     = int(unsafe.Sizeof(layout.TileJob{}))
	slotBytes    = heightBytes + texelBytes + summaryBytes + jobBytes
	ballotBytes  = int(unsafe.Sizeof(layout.CullBallot{}))
	listBytes    = 4 * layout.ViewCount * layout.CullGroup // per cull workgroup
	bakedBytes   = 8

	// fixedBytes covers the table, the small buffers, and the padding that a
	// driver adds to each allocation.
	fixedBytes = 4*tableEntries + 768<<10
)

const (
	// reachStep is how much a tight budget shortens the reach at a time, in cells.
	reachStep = 16
	// leastReach is the shortest that a stride of 2 allows.
	leastReach = 2 * leastQuads
	// spareShare caps the slots kept beyond the worst frame's need. They hold
	// tiles that were just left behind, or are about to be needed.
	spareShare = 0.0625
)

// A plan is a pyramid, and the most that any camera can need of it.
type plan struct {
	pyramid
	tiles, pages, groups, baked int
	listedBytes                 int // for the jobs' pads and drifts
}

func newPlan(f *field.Field, d Detail) plan {
	lo, hi := f.Bounds()
	p := plan{pyramid: newPyramid(lo, hi, d)}
	_, p.pages = pageWindows(f, &p.pyramid)
	disc := mostTilesInDisc(float64(p.Reach+slackCells) / layout.TileCells)
	for level := range p.top {
		// The legacy grids are not aligned, which may cost them a row and a column.
		p.tiles += min(disc, (p.tileSpan(level, 0, 0).len()+1)*(p.tileSpan(level, 1, 0).len()+1))
	}
	p.tiles += p.tileSpan(p.top, 0, 0).len() * p.tileSpan(p.top, 1, 0).len()
	p.listedBytes = listedBytes(f)
	for step := 0; step <= p.topStep(); step++ {
		groups, baked := p.stepCost(step, p.mostPatches(step, 0), p.mostPatches(step, 1))
		p.groups, p.baked = p.groups+groups, p.baked+baked
	}
	return p
}

// mostTilesInDisc bounds how many unit squares a disc touches, wherever it lies.
// It tries centres on a lattice, with the radius grown to cover those between.
func mostTilesInDisc(radius float64) int {
	const tries = 16 // along half a square, which symmetry makes enough
	radius += math.Sqrt2 / 4 / tries
	most := 0
	for i := range tries * tries {
		cx, cz := (float64(i%tries)+0.5)/2/tries, (float64(i/tries)+0.5)/2/tries
		count, rows := 0, covering(cz-radius, cz+radius, 1)
		for z := rows.first; z <= rows.last; z++ {
			dz := max(float64(z)-cz, cz-float64(z+1), 0)
			half := math.Sqrt(max(radius*radius-dz*dz, 0))
			count += covering(cx-half, cx+half, 1).len()
		}
		most = max(most, count)
	}
	return most
}

// sharedBytes is what both paths need.
func (p *plan) sharedBytes() int64 {
	return int64(p.tiles*slotBytes + p.pages*pageBytes + p.groups*(ballotBytes+listBytes) + p.listedBytes + fixedBytes)
}

// leastBytes includes the legacy mesh, so that both paths get the same ranges
// from a budget. The cache turns that room into spare slots.
func (p *plan) leastBytes() int64 {
	return p.sharedBytes() + int64(p.baked*bakedBytes)
}

// slots is the size of the cache's pool.
func (p *plan) slots(budget int64) int {
	return p.tiles + min(int((budget-p.sharedBytes())/int64(slotBytes)), p.mostSpare())
}

func (p *plan) mostSpare() int { return int(spareShare * float64(p.tiles)) }

// fit returns the finest plan, up to a detail, that stays inside a budget.
func fit(f *field.Field, d Detail, budget int64) (plan, error) {
	least := int64(math.MaxInt64)
	for ; d.Reach >= leastReach; d.Reach -= reachStep {
		p := newPlan(f, d)
		if p.leastBytes() <= budget {
			return p, nil
		}
		least = min(least, p.leastBytes())
	}
	const mebibyte = 1 << 20
	return plan{}, fmt.Errorf("a snow budget of %g MiB is too small for this terrain; set --snow-budget to %d or more",
		float64(budget)/mebibyte, (least+mebibyte-1)/mebibyte)
}

// CheckBudget reports whether a budget, in bytes, is enough to draw a field at all.
func CheckBudget(f *field.Field, d Detail, budget int64) error {
	_, err := fit(f, d, budget)
	return err
}
