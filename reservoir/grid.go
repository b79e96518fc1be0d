package reservoir

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/parallel"
	"github.com/firn/firn/shaders/layout"
)

const (
	// finestCell is the side of the light grid's cells near lamps, in metres.
	finestCell = 4.0
	// maxCells bounds the grid at 16 MiB of cuts. Past it, cells stay coarser.
	maxCells = 1 << 16
	// lampHeight stands for the height between a lamp and what it lights,
	// which the grid does not know, in metres.
	lampHeight = 2.0
	// farShare of the candidates ignore distance, and evenShare ignore power
	// too. They bound the weight of a lamp that the grid underrates.
	farShare, evenShare = 0.04, 0.12
)

// lightGrid is a quadtree of cells on the ground, finer near lamps. Each cell
// has a cut through the tree of lamps: near lamps one by one and far ones in
// ever larger clusters, with the chance of drawing from each. A cut holds every
// lamp once, so the grid is unbiased, and a draw costs the same for any count.
type lightGrid struct {
	root    cell
	nodes   []int32 // as layout.LightGrid describes them
	cuts    []layout.Cluster
	tickets []int32
}

type cell struct {
	centre mgl64.Vec2
	side   float64
}

func (c cell) centre3() mgl64.Vec3 { return mgl64.Vec3{c.centre[0], 0, c.centre[1]} }

func (c cell) quarter(i int) cell {
	offset := mgl64.Vec2{float64(i&1) - 0.5, float64(i>>1) - 0.5}
	return cell{c.centre.Add(offset.Mul(c.side / 2)), c.side / 2}
}

func newLightGrid(lamps []layout.Producer) *lightGrid {
	if len(lamps) == 0 {
		return &lightGrid{root: cell{side: finestCell}, nodes: []int32{0}, cuts: make([]layout.Cluster, layout.CutSize)}
	}
	tree := newLampTree(lamps)
	all := tree.clusters[0]
	// Wide enough that from its rim the lamps look like one cluster.
	side := 8 * max(all.high.Sub(all.low).Len(), finestCell)
	g := &lightGrid{root: cell{all.low.Add(all.high).Mul(0.5), math.Exp2(math.Ceil(math.Log2(side)))}, tickets: tree.tickets}

	// Breadth first, so that the cap leaves all parts about equally fine.
	cells, leaves := []cell{g.root}, 1
	var unsplit []cell
	for i := 0; i < len(cells); i++ {
		c := cells[i]
		if c.side > finestCell && leaves+3 <= maxCells && tree.anyWithin(0, c.centre, c.side) {
			g.nodes = append(g.nodes, int32(len(cells)))
			cells = append(cells, c.quarter(0), c.quarter(1), c.quarter(2), c.quarter(3))
			leaves += 3
			continue
		}
		g.nodes, unsplit = append(g.nodes, -int32(len(unsplit))), append(unsplit, c)
	}
	g.cuts = make([]layout.Cluster, leaves*layout.CutSize)
	parallel.Rows(leaves, func(i int) { tree.appendCut(g.cuts[i*layout.CutSize:][:0], unsplit[i]) })
	return g
}

// falloff is how light is taken to fade with the squared distance. On the
// ground it fades as the cube, and on walls far lamps are mostly hidden.
func falloff(squared float64) float64 { return 1 / (squared * math.Sqrt(squared)) }

// blur is added to squared distances from a cell's centre, for the rest of the cell.
func (c cell) blur() float64 { return c.side*c.side/6 + lampHeight*lampHeight }

// doubt is how much a cluster's light on a cell depends on where in the cluster
// its power lies. A single lamp's is negative.
func (c cell) doubt(k *cluster) float64 {
	if k.children == 0 {
		return -1
	}
	near, far := c.blur(), c.blur()
	for axis, x := range c.centre {
		below, above := k.low[axis]-x, x-k.high[axis]
		gap, reach := max(below, above, 0), min(below, above)
		near += gap * gap
		far += reach * reach
	}
	return k.power * (falloff(near) - falloff(far))
}

// cut splits the most doubtful cluster until there are CutSize, in ticket order.
func (t *lampTree) cut(c cell, room *[layout.CutSize]int32) []int32 {
	cut, doubts := room[:1], make([]float64, 1, layout.CutSize)
	cut[0], doubts[0] = 0, c.doubt(&t.clusters[0])
	for len(cut) < layout.CutSize {
		worst := 0
		for i, doubt := range doubts {
			if doubt > doubts[worst] {
				worst = i
			}
		}
		first := t.clusters[cut[worst]].children
		if first == 0 {
			break
		}
		cut[worst], doubts[worst] = first, c.doubt(&t.clusters[first])
		cut, doubts = slices.Insert(cut, worst+1, first+1), slices.Insert(doubts, worst+1, c.doubt(&t.clusters[first+1]))
	}
	return cut
}

// appendCut appends a cell's CutSize clusters. Those to spare have no chance.
func (t *lampTree) appendCut(cuts []layout.Cluster, c cell) []layout.Cluster {
	var room [layout.CutSize]int32
	var light [layout.CutSize]float64
	var total, chance float64
	cut := t.cut(c, &room)
	for i, index := range cut {
		k := &t.clusters[index]
		light[i] = k.power * falloff(k.middle.Sub(c.centre).LenSqr()+c.blur())
		total += light[i]
	}
	for i, index := range cut[:len(cut)-1] {
		k := &t.clusters[index]
		chance += (1-farShare-evenShare)*light[i]/total + farShare*k.power/t.clusters[0].power + evenShare/float64(len(cut))
		cuts = append(cuts, layout.Cluster{End: k.end, Chance: float32(chance)})
	}
	for range layout.CutSize - len(cut) + 1 {
		cuts = append(cuts, layout.Cluster{End: uint32(len(t.tickets)), Chance: 1})
	}
	return cuts
}
