package assembly

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/mesh"
)

// A palette is a file's materials, and twins of them for the triangles that need another mask.
type palette struct {
	materials []mesh.Material
	snow      uint32
	twins     map[twinKey]uint32
	ranges    map[channel]*rangeGrid
}

type twinKey struct {
	material uint32
	mask     mesh.Mask
}

type channel struct {
	texture *mesh.Texture
	index   int
}

func newPalette(materials []mesh.Material) palette {
	snow := mesh.Material{Color: mgl32.Vec3{0.88, 0.9, 0.92}, Snow: true}
	return palette{
		materials: append(slices.Clone(materials), snow), snow: uint32(len(materials)),
		twins: map[twinKey]uint32{}, ranges: map[channel]*rangeGrid{},
	}
}

func (p *palette) twin(material uint32, mask mesh.Mask) uint32 {
	key := twinKey{material, mask}
	if _, known := p.twins[key]; !known {
		m := p.materials[material]
		m.Finish = new(*m.Finish)
		m.Finish.Mask = mask
		p.twins[key], p.materials = uint32(len(p.materials)), append(p.materials, m)
	}
	return p.twins[key]
}

// holed reports whether snow falls through a material.
func (p *palette) holed(material uint32) bool {
	f := p.materials[material].Finish
	return f != nil && f.Mask.Seen > 0 && !f.Mask.Glass
}

// sortTriangles returns a mesh in which only triangles that have holes have masks. Exporters often
// give a whole building the mask that one railing needs.
func (p *palette) sortTriangles(m mesh.Mesh) mesh.Mesh {
	m.Triangles = slices.Clone(m.Triangles)
	for i := range m.Triangles {
		t := &m.Triangles[i]
		mask := p.materials[t.Material].Finish.Mask
		if mask.Shadow == 0 {
			continue
		}
		least, most := p.opacities(&mask, [3]*mesh.Vertex{&m.Vertices[t.Corners[0]], &m.Vertices[t.Corners[1]], &m.Vertices[t.Corners[2]]})
		if mask.Blended && most < mesh.NearlyOpaque {
			mask.Shadow, mask.Glass = mesh.Unreached, true
			t.Material = p.twin(t.Material, mask)
		} else if least >= mask.Shadow {
			t.Material = p.twin(t.Material, mesh.Mask{})
		}
	}
	return m
}

// opacities bounds a mask's opacity over a triangle.
func (p *palette) opacities(mask *mesh.Mask, corners [3]*mesh.Vertex) (least, most float32) {
	texels := codeRange{255, 255}
	if mask.Texture != nil {
		key := channel{mask.Texture, mask.Channel}
		if p.ranges[key] == nil {
			p.ranges[key] = newRangeGrid(mask.Texture.Mips[0], mask.Channel)
		}
		texels = p.ranges[key].over(&mask.Map, corners)
	}
	a, b := mask.Bias+mask.Gain*float32(texels.low)/255, mask.Bias+mask.Gain*float32(texels.high)/255
	alphas := []uint8{corners[0].Color[3], corners[1].Color[3], corners[2].Color[3]}
	return min(a, b) * float32(slices.Min(alphas)) / 255, max(a, b) * float32(slices.Max(alphas)) / 255
}

type codeRange struct{ low, high uint8 }

var noCodes = codeRange{255, 0}

func (r *codeRange) grow(o codeRange) { r.low, r.high = min(r.low, o.low), max(r.high, o.high) }

// A rangeGrid holds the lowest and highest code of each block of an image.
type rangeGrid struct {
	size, blocks [2]int
	ranges       []codeRange
	all          codeRange
}

func newRangeGrid(from *image.RGBA, channel int) *rangeGrid {
	const side = 64
	width, height := from.Rect.Dx(), from.Rect.Dy()
	g := &rangeGrid{size: [2]int{width, height}, blocks: [2]int{min(width, side), min(height, side)}, all: noCodes}
	g.ranges = slices.Repeat([]codeRange{noCodes}, g.blocks[0]*g.blocks[1])
	columns := make([]int, width)
	for x := range columns {
		columns[x] = x * g.blocks[0] / width
	}
	for y := range height {
		row, codes := g.ranges[y*g.blocks[1]/height*g.blocks[0]:], from.Pix[y*from.Stride+channel:]
		for x, column := range columns {
			row[column].grow(codeRange{codes[4*x], codes[4*x]})
		}
	}
	for _, r := range g.ranges {
		g.all.grow(r)
	}
	return g
}

// over bounds the codes that a triangle's bilinear samples can reach.
func (g *rangeGrid) over(m *mesh.Map, corners [3]*mesh.Vertex) codeRange {
	if g.all.low == g.all.high {
		return g.all
	}
	a, b, c := m.At(corners[0]), m.At(corners[1]), m.At(corners[2])
	var first, last [2]int
	for axis, size := range g.size {
		low, high := float64(min(a[axis], b[axis], c[axis])), float64(max(a[axis], b[axis], c[axis]))
		if m.Wrap[axis] == mesh.Repeat {
			low, high = low-math.Floor(low), high-math.Floor(low)
		}
		margin := 0.5
		if m.Nearest {
			margin = 0
		}
		low, high = math.Floor(low*float64(size)-margin), math.Floor(high*float64(size)+margin)
		if m.Wrap[axis] != mesh.Clamp && (low < 0 || high >= float64(size)) {
			low, high = 0, float64(size)
		}
		block := func(texel float64) int { return int(min(max(texel, 0), float64(size-1))) * g.blocks[axis] / size }
		first[axis], last[axis] = block(low), block(high)
	}
	found := noCodes
	for y := first[1]; y <= last[1] && found != g.all; y++ {
		for _, r := range g.ranges[y*g.blocks[0]:][first[0] : last[0]+1] {
			found.grow(r)
		}
	}
	return found
}
