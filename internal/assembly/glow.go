package assembly

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/mesh"
)

const (
	// mostPanes caps what one model gives the light sampler to choose among.
	mostPanes = 1 << 14
	// dimmest is the mean of a glow's texture below which a triangle counts as dark. JPEG leaves
	// about as much in black.
	dimmest = 1.0 / 2000
)

func cornersOf(m mesh.Mesh, t mesh.Triangle) [3]mesh.Vertex {
	return [3]mesh.Vertex{m.Vertices[t.Corners[0]], m.Vertices[t.Corners[1]], m.Vertices[t.Corners[2]]}
}

func areaOf(c *[3]mesh.Vertex) float32 {
	return c[1].Position.Sub(c[0].Position).Cross(c[2].Position.Sub(c[0].Position)).Len() / 2
}

// addPanes lists the light of a mesh's glowing triangles, and pins those. It returns the materials
// that have too many, and whose light is left to the bounce.
func (p *palette) addPanes(model *mesh.Model, m mesh.Mesh, pinned []bool) (unsampled map[uint32]bool) {
	type glow struct {
		panes     []mesh.Pane
		triangles []mesh.Triangle
	}
	glows := map[uint32]*glow{}
	for _, t := range m.Triangles {
		material := &p.materials[t.Material]
		if material.Emission == (mgl32.Vec3{}) {
			continue
		}
		if glows[t.Material] == nil {
			glows[t.Material] = &glow{}
		}
		g, corners := glows[t.Material], cornersOf(m, t)
		if before := len(g.panes); before <= mostPanes {
			if g.panes = appendPanes(g.panes, material, corners, material.Finish.Quarterings(areaOf(&corners))); len(g.panes) > before {
				g.triangles = append(g.triangles, t)
			}
		}
	}
	unsampled = map[uint32]bool{}
	fewestFirst := func(a, b uint32) int { return cmp.Or(len(glows[a].panes)-len(glows[b].panes), cmp.Compare(a, b)) }
	for _, material := range slices.SortedFunc(maps.Keys(glows), fewestFirst) {
		g := glows[material]
		if unsampled[material] = len(model.Panes)+len(g.panes) > mostPanes; unsampled[material] {
			continue
		}
		model.Panes = append(model.Panes, g.panes...)
		for _, t := range g.triangles {
			pinned[t.Corners[0]], pinned[t.Corners[1]], pinned[t.Corners[2]] = true, true, true
		}
	}
	return unsampled
}

// appendPanes cuts a triangle in four so many times, so that light comes from where its texture glows.
func appendPanes(panes []mesh.Pane, m *mesh.Material, c [3]mesh.Vertex, quarterings int) []mesh.Pane {
	if quarterings > 0 {
		between := func(a, b *mesh.Vertex) mesh.Vertex {
			return mesh.Vertex{Position: a.Position.Add(b.Position).Mul(0.5), UV: a.UV.Add(b.UV).Mul(0.5), UV2: a.UV2.Add(b.UV2).Mul(0.5)}
		}
		ab, bc, ca := between(&c[0], &c[1]), between(&c[1], &c[2]), between(&c[2], &c[0])
		for _, quarter := range [4][3]mesh.Vertex{{c[0], ab, ca}, {ab, c[1], bc}, {ca, bc, c[2]}, {ab, bc, ca}} {
			panes = appendPanes(panes, m, quarter, quarterings-1)
		}
		return panes
	}
	mean := meanGlow(m.Finish, &c)
	if max(mean[0], mean[1], mean[2]) < dimmest || areaOf(&c) == 0 {
		return panes
	}
	luminance := mgl32.Vec3{m.Emission[0] * mean[0], m.Emission[1] * mean[1], m.Emission[2] * mean[2]}
	panes = append(panes, mesh.Pane{Corners: [3]mgl32.Vec3{c[0].Position, c[1].Position, c[2].Position}, Luminance: luminance})
	if m.Finish.TwoSided {
		panes = append(panes, mesh.Pane{Corners: [3]mgl32.Vec3{c[0].Position, c[2].Position, c[1].Position}, Luminance: luminance})
	}
	return panes
}

// meanGlow is the mean over a triangle of its glow's texture, with nothing where it has holes.
func meanGlow(f *mesh.Finish, c *[3]mesh.Vertex) (mean mgl32.Vec3) {
	const mostSamples = 256
	cut := f.Mask.Seen > 0 && f.Mask.Texture != nil
	if f.Glow.Texture == nil && !cut {
		return mgl32.Vec3{1, 1, 1}
	}
	samples, mip := mostSamples, 0
	if t := f.Glow.Texture; t != nil {
		u, v := f.Glow.At(&c[1]).Sub(f.Glow.At(&c[0])), f.Glow.At(&c[2]).Sub(f.Glow.At(&c[0]))
		texels := math.Abs(float64(u[0]*v[1]-u[1]*v[0])) / 2 * float64(t.Mips[0].Rect.Dx()*t.Mips[0].Rect.Dy())
		samples = int(min(4+4*texels, mostSamples))
		mip = int(min(math.Log2(max(texels/mostSamples, 1))/2, float64(len(t.Mips)-1)))
	}
	for i := range samples {
		_, turn := math.Modf((float64(i) + 0.5) * math.Phi)
		reach := math.Sqrt((float64(i) + 0.5) / float64(samples))
		var at mesh.Vertex
		for k, weight := range [3]float32{float32(1 - reach), float32(reach * turn), float32(reach * (1 - turn))} {
			at.UV, at.UV2 = at.UV.Add(c[k].UV.Mul(weight)), at.UV2.Add(c[k].UV2.Mul(weight))
		}
		if cut && f.Mask.Bias+f.Mask.Gain*float32(f.Mask.Texel(f.Mask.At(&at), 0)[f.Mask.Channel])/255 < f.Mask.Seen {
			continue
		}
		codes := [4]uint8{255, 255, 255}
		if f.Glow.Texture != nil {
			codes = f.Glow.Texel(f.Glow.At(&at), mip)
		}
		mean = mean.Add(mgl32.Vec3{mesh.Linear(codes[0]), mesh.Linear(codes[1]), mesh.Linear(codes[2])})
	}
	return mean.Mul(1 / float32(samples))
}

// openShades lets lights shine through the glowing triangles close around them. Models are made
// for viewers that cast no shadows, so a light is often put inside its bulb.
func (b *builder) openShades(lights []mesh.Light) {
	const reach, mostEffort = 0.4, 1 << 24 // m; triangles
	cellOf := func(p mgl64.Vec3) [3]int {
		return [3]int{int(math.Floor(p[0] / reach)), int(math.Floor(p[1] / reach)), int(math.Floor(p[2] / reach))}
	}
	near := map[[3]int]mgl64.Vec3{} // the nearest light to each cell, roughly
	for _, ring := range [2]int{27, 1} {
		for _, l := range lights {
			for i := range ring {
				step := mgl64.Vec3{float64((i+1)%3 - 1), float64((i/3+1)%3 - 1), float64((i/9+1)%3 - 1)}
				near[cellOf(calc.Widen(l.Position).Add(step.Mul(reach)))] = calc.Widen(l.Position)
			}
		}
	}
	effort := 0
	for _, p := range b.pieces {
		if effort += len(p.shape.Triangles); len(lights) == 0 || effort > mostEffort {
			return
		}
		for i, t := range p.shape.Triangles {
			m := &b.materials[t.Material]
			if m.Emission == (mgl32.Vec3{}) || m.Finish.Mask.Shadow == mesh.Unreached {
				continue
			}
			c := cornersOf(p.shape.Mesh, t)
			centre := mgl64.TransformCoordinate(calc.Widen(c[0].Position.Add(c[1].Position).Add(c[2].Position).Mul(1.0/3)), p.transform)
			if light, ok := near[cellOf(centre)]; ok && light.Sub(centre).Len() < reach && meanGlow(m.Finish, &c).Len() > 100*dimmest {
				mask := m.Finish.Mask
				mask.Shadow = mesh.Unreached
				p.shape.Triangles[i].Material = b.twin(t.Material, mask)
			}
		}
	}
}
