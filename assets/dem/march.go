package dem

import (
	"math"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
)

// A marcher raises land from given low ground, as steeply as a map of slopes
// says, by the fast marching method. The result has no pits, and its slopes meet
// in sharp ridges. The order of the march is uphill, so backwards it also tells
// where water goes.
type marcher struct {
	side   int // of the map; nodes has a border of one more all round
	nodes  []node
	order  []int32 // nodes as they were settled
	heads  []int32 // per band of height, the last entry of queue, or 0
	queue  []queued
	around [8]int32 // offsets to a node's neighbours, clockwise; even ones are straight
}

type node struct {
	height float32
	rise   float32 // metres per sample
	// Water leaves by a straight and a diagonal neighbour, the second taking share.
	share              float32
	straight, diagonal uint8
	state              uint8
}

const (
	open uint8 = iota
	settled
	given
)

type queued struct{ node, next int32 }

// Nodes within one band are settled in any order, which errs by less than a band.
const (
	bandsPerMetre = 2
	lowestBand    = -100 // metres
)

func newMarcher(side int) *marcher {
	w := int32(side + 2)
	return &marcher{
		side:   side,
		nodes:  make([]node, w*w),
		order:  make([]int32, 0, side*side),
		queue:  make([]queued, 1, 2*side*side),
		around: [8]int32{1, w + 1, w, w - 1, -1, -w - 1, -w, -w + 1},
	}
}

func (m *marcher) row(j int) []node { return m.nodes[(j+1)*(m.side+2)+1:][:m.side] }

// raise fills heights, keeping the samples of base that are not NaN. Every rise is
// positive.
func (m *marcher) raise(heights, base, rise heightmap.Map) {
	for n := range m.nodes {
		m.nodes[n] = node{height: math.MaxFloat32, state: settled}
	}
	m.order, m.queue, m.heads = m.order[:0], m.queue[:1], m.heads[:0]
	for j := range m.side {
		row, rises := m.row(j), rise.Row(j)
		for i, y := range base.Row(j) {
			row[i].rise, row[i].state = rises[i], open
			if !math.IsNaN(float64(y)) {
				row[i].height, row[i].state = y, given
				m.push(int32((j+1)*(m.side+2)+1+i), y, 0)
			}
		}
	}
	for band := 0; band < len(m.heads); band++ {
		for m.heads[band] != 0 {
			entry := m.queue[m.heads[band]]
			m.heads[band] = entry.next
			if m.nodes[entry.node].state != settled {
				m.settle(entry.node, band)
			}
		}
	}
	for j := range m.side {
		out := heights.Row(j)
		for i, n := range m.row(j) {
			out[i] = n.height
		}
	}
}

func (m *marcher) push(n int32, height float32, lowest int) {
	band := max(int((height-lowestBand)*bandsPerMetre), lowest)
	for band >= len(m.heads) {
		m.heads = append(m.heads, 0)
	}
	m.queue = append(m.queue, queued{n, m.heads[band]})
	m.heads[band] = int32(len(m.queue) - 1)
}

// settle fixes a node's height and offers it to its neighbours as a way down.
func (m *marcher) settle(n int32, band int) {
	from := &m.nodes[n]
	if from.state == open {
		m.order = append(m.order, n)
	}
	from.state = settled
	for k, offset := range m.around {
		to := &m.nodes[n+offset]
		if to.state != open {
			continue
		}
		back := uint8(k+4) % 8
		height, beside, share := from.height+math.Sqrt2*to.rise, back, float32(1)
		if k%2 == 0 {
			// The way down may pass between this node and a lower one beside it.
			beside = (back + 1) % 8
			low := m.nodes[n+offset+m.around[beside]].height
			if other := m.nodes[n+offset+m.around[(back+7)%8]].height; other < low {
				low, beside = other, (back+7)%8
			}
			drop := from.height - low
			height, share = from.height+to.rise, 0
			if drop > 0 {
				if drop*math.Sqrt2 >= to.rise {
					continue // the diagonal has made a better offer
				}
				ahead := calc.Sqrt(to.rise*to.rise - drop*drop)
				height, share = from.height+ahead, drop/ahead
			}
		}
		if height < to.height {
			to.height, to.straight, to.diagonal, to.share = height, back, beside, share
			m.push(n+offset, height, band)
		}
	}
}

// drain gives, after a raise, the number of samples that drain through each one.
func (m *marcher) drain(area heightmap.Map) {
	for n := range m.nodes {
		m.nodes[n].rise = 1 // no longer needed as a rise
	}
	for k := len(m.order) - 1; k >= 0; k-- {
		n := m.order[k]
		from := m.nodes[n]
		// Favouring the nearer of the two keeps streams narrow.
		share := calc.Smoothstep(0.2, 0.8, from.share)
		m.nodes[n+m.around[from.straight%8]].rise += from.rise * (1 - share)
		m.nodes[n+m.around[from.diagonal%8]].rise += from.rise * share
	}
	for j := range m.side {
		out := area.Row(j)
		for i, n := range m.row(j) {
			out[i] = n.rise
		}
	}
}
