package snowmesh

import (
	"math"

	"github.com/firn/firn/shaders/layout"
)

// A region is the tiles of one level that a focus needs. The zero value has none.
type region struct {
	centre   [2]float64 // the focus, in cells from the first vertex of tile (0, 0)
	firstRow int
	rows     []span // of columns
}

// around makes r the region of a level whose tile (0, 0) starts at the world vertex origin.
func (r *region) around(p *pyramid, f focus, level int, origin [2]int) {
	r.rows = r.rows[:0]
	cell := cellSize(level)
	radius := math.Inf(1)
	if level < p.top {
		if radius = f.across(p.stepRange(p.lastStep(level))) / cell; radius == 0 {
			return
		}
		radius += slackCells
	}
	cx, cz := f.centre.X()/cell-float64(origin[0]), f.centre.Y()/cell-float64(origin[1])
	columns := p.tileSpan(level, 0, origin[0])
	rows := p.tileSpan(level, 1, origin[1]).meet(covering(cz-radius, cz+radius, layout.TileCells))
	r.centre, r.firstRow = [2]float64{cx, cz}, rows.first
	for z := rows.first; z <= rows.last; z++ {
		dz := gap(z, cz)
		half := math.Sqrt(max(radius*radius-dz*dz, 0))
		r.rows = append(r.rows, columns.meet(covering(cx-half, cx+half, layout.TileCells)))
	}
}

// gap is the distance along one axis from a tile to a point, in cells.
func gap(tile int, point float64) float64 {
	start := float64(tile * layout.TileCells)
	if point < start {
		return start - point
	}
	return max(point-start-layout.TileCells, 0)
}

// distance is that from the focus to a tile, in cells.
func (r *region) distance(x, z int) float64 {
	dx, dz := gap(x, r.centre[0]), gap(z, r.centre[1])
	return math.Sqrt(dx*dx + dz*dz)
}

// without visits the tiles that another region lacks, row by row, and returns how many it passed over.
func (r *region) without(other *region, visit func(x, z int)) (shared int) {
	for i, row := range r.rows {
		z, both := r.firstRow+i, span{0, -1}
		if j := z - other.firstRow; j >= 0 && j < len(other.rows) {
			both = row.meet(other.rows[j])
		}
		shared += both.len()
		for x := row.first; x <= row.last; x++ {
			if x == both.first && both.len() > 0 {
				x = both.last
			} else {
				visit(x, z)
			}
		}
	}
	return shared
}

// wanted calls visit for each tile of a level that a focus needs, with its
// horizontal distance in cells. Tile (0, 0) starts at the world vertex origin.
func (p *pyramid) wanted(f focus, level int, origin [2]int, visit func(x, z int, cells float64)) {
	var room [layout.TableSide]span
	r := region{rows: room[:]}
	r.around(p, f, level, origin)
	r.without(&region{}, func(x, z int) { visit(x, z, r.distance(x, z)) })
}
