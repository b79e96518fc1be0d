package assembly

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
)

const (
	// nothing is the height of a sample that no triangle covers.
	nothing = -1e9
	// steepestBed is the tangent of the slope of a triangle that bears no slab.
	steepestBed = 2.4
	finestCell  = 0.08 // m
)

// heights is a model as it is seen from straight above, on a grid with an empty border.
type heights struct {
	corner        mgl64.Vec2
	cell          float64
	columns, rows int
	samples       []sample
}

type sample struct {
	top, bottom float32
	bears       bool
	reach       [4]uint8 // how far its top triangle goes on in each direction, in 255ths of a cell
}

// directions run counter-clockwise as seen from above, and the opposite of each is two on.
var directions = [4][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}

func (h *heights) stride(direction int) int {
	return directions[direction][0] + directions[direction][1]*h.columns
}

func (h *heights) place(i int) mgl64.Vec2 {
	return h.corner.Add(mgl64.Vec2{float64(i % h.columns), float64(i / h.columns)}.Mul(h.cell))
}

// newHeights covers a box with no more than about so many samples.
func newHeights(b mesh.Box, cell float64, most int) *heights {
	const border = 2.3 // cells; the fraction keeps samples off round coordinates
	size := b.Max.Sub(b.Min)
	cell = max(cell, math.Sqrt(size[0]*size[2]/float64(most)), 8*max(size[0], size[2])/float64(most))
	h := &heights{
		corner: mgl64.Vec2{b.Min[0] - border*cell, b.Min[2] - border*cell}, cell: cell,
		columns: int(size[0]/cell+2*border) + 2, rows: int(size[2]/cell+2*border) + 2,
	}
	h.samples = slices.Repeat([]sample{{top: nothing, bottom: -nothing}}, h.columns*h.rows)
	return h
}

// survey finds what falling snow meets, as finely as the area that bears snow allows.
func (b *builder) survey() *heights {
	const roughSamples, mostSamples, mostBeds, mostVisits = 1 << 14, 1 << 22, 1 << 19, 1 << 28
	rough := newHeights(b.Extent, finestCell, roughSamples)
	visits, beds := b.drawAll(rough, b.pieces), 0
	if rough.cell == finestCell {
		return rough
	}
	for _, s := range rough.samples {
		if s.bears {
			beds++
		}
	}
	fine := newHeights(b.Extent, max(finestCell, rough.cell*math.Sqrt(max(float64(beds)/mostBeds, visits/mostVisits))), mostSamples)
	b.drawAll(fine, b.pieces)
	return fine
}

// lowest is the height under which a part is left to the snow on the ground.
func (b *builder) lowest() float64 {
	const buried = 0.15 // m
	if b.Extent.Max[1] < 2*buried {
		return nothing
	}
	return buried
}

// within returns the coarsest level of an instanced shape that is less than so far off.
func (s *shape) within(allowed float64) mesh.Mesh {
	m := s.levels[0].Mesh
	for _, level := range s.levels[1:] {
		if float64(level.Error) < allowed {
			m = level.Mesh
		}
	}
	return m
}

// drawAll returns how many samples it visited, with those of small triangles as fractions.
func (b *builder) drawAll(h *heights, pieces []piece) (visits float64) {
	const mostTriangles = 1 << 24 // of all instances
	count := func(allowed float64) (triangles int) {
		for _, p := range pieces {
			if p.instanced {
				triangles += len(p.shape.within(allowed).Triangles)
			}
		}
		return triangles
	}
	allowed, lowest, room := h.cell/8, b.lowest(), 8*mostTriangles
	for allowed < b.Extent.Max.Sub(b.Extent.Min).Len() && count(allowed) > mostTriangles {
		allowed *= 2
	}
	var placed []mgl64.Vec3
	for _, p := range pieces {
		m, transform := p.shape.Mesh, p.transform
		if p.instanced {
			m, transform = p.shape.within(allowed), transform.Mul4(mgl64.Scale3D(1/p.shape.scale, 1/p.shape.scale, 1/p.shape.scale))
			if room -= len(m.Triangles); room < 0 {
				continue
			}
		}
		placed = h.toCells(placed[:0], m.Vertices, transform)
		for _, t := range m.Triangles {
			if !b.holed(t.Material) {
				material := &b.materials[t.Material]
				warm := material.Emission != (mgl32.Vec3{}) && material.Finish.Glow.Texture == nil
				visits += h.draw(&placed[t.Corners[0]], &placed[t.Corners[1]], &placed[t.Corners[2]], lowest, warm)
			}
		}
	}
	return visits
}

// toCells appends vertices with x and z counted in cells, and y in metres.
func (h *heights) toCells(list []mgl64.Vec3, vertices []mesh.Vertex, transform mgl64.Mat4) []mgl64.Vec3 {
	m := mgl64.Scale3D(1/h.cell, 1, 1/h.cell).Mul4(mgl64.Translate3D(-h.corner[0], 0, -h.corner[1])).Mul4(transform)
	for i := range vertices {
		p := &vertices[i].Position
		x, y, z := float64(p[0]), float64(p[1]), float64(p[2])
		list = append(list, mgl64.Vec3{m[0]*x + m[4]*y + m[8]*z + m[12], m[1]*x + m[5]*y + m[9]*z + m[13], m[2]*x + m[6]*y + m[10]*z + m[14]})
	}
	return list
}

// draw takes a triangle, whichever way it faces, and returns the area of its box.
func (h *heights) draw(a, b, c *mgl64.Vec3, lowest float64, warm bool) float64 {
	x0, x1, z0, z1 := min(a[0], b[0], c[0]), max(a[0], b[0], c[0]), min(a[2], b[2], c[2]), max(a[2], b[2], c[2])
	doubled := (b[0]-a[0])*(c[2]-a[2]) - (b[2]-a[2])*(c[0]-a[0])
	if math.Abs(doubled) < 1e-12 {
		return 0
	}
	// The weights of b and c, per cell along x and z.
	ux, uz, vx, vz := (c[2]-a[2])/doubled, (a[0]-c[0])/doubled, (a[2]-b[2])/doubled, (b[0]-a[0])/doubled
	slopeX, slopeZ := ux*(b[1]-a[1])+vx*(c[1]-a[1]), uz*(b[1]-a[1])+vz*(c[1]-a[1])
	gentle := slopeX*slopeX+slopeZ*slopeZ < steepestBed*steepestBed*h.cell*h.cell
	steps := [3][2]float64{{ux, uz}, {vx, vz}, {-ux - vx, -uz - vz}}
	for row := max(int(math.Ceil(z0)), 1); row <= min(int(z1), h.rows-2); row++ {
		for column := max(int(math.Ceil(x0)), 1); column <= min(int(x1), h.columns-2); column++ {
			const seam = -1e-9
			x, z := float64(column)-a[0], float64(row)-a[2]
			u, v := ux*x+uz*z, vx*x+vz*z
			if u < seam || v < seam || 1-u-v < seam {
				continue
			}
			s, y := &h.samples[row*h.columns+column], a[1]+slopeX*x+slopeZ*z
			if s.bottom = min(s.bottom, float32(y)); float32(y) > s.top {
				s.top, s.bears, s.reach = float32(y), gentle && !warm && y > lowest, reachOf([3]float64{u, v, 1 - u - v}, &steps)
			}
		}
	}
	return (x1 - x0) * (z1 - z0)
}

// reachOf takes a point's weights in a triangle, and how each changes per cell.
func reachOf(weights [3]float64, steps *[3][2]float64) (reach [4]uint8) {
	for d, direction := range directions {
		share := 1.0
		for k, weight := range weights {
			if fall := -steps[k][0]*float64(direction[0]) - steps[k][1]*float64(direction[1]); fall*share > weight && fall > 0 {
				share = max(weight, 0) / fall
			}
		}
		reach[d] = uint8(255 * share)
	}
	return reach
}

func (h *heights) cover() *mesh.Cover {
	c := &mesh.Cover{
		Corner: mgl32.Vec2{float32(h.corner[0]), float32(h.corner[1])}, Cell: float32(h.cell),
		Columns: h.columns, Rows: h.rows, Heights: make([]float32, len(h.samples)),
	}
	for i, s := range h.samples {
		c.Heights[i] = s.top
	}
	return c
}
