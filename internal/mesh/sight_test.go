package mesh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

type hit struct {
	distance float64
	triangle Triangle
	weights  [3]float64
	front    bool
}

// cast finds the nearest triangle along a ray. The distance is infinite if there is none.
func (l *LOD) cast(from, along vec, frontsOnly bool) hit {
	nearest, origin, direction := hit{distance: math.Inf(1)}, from.double(), along.double()
	for stack := append(make([]int32, 0, MaxDepth+1), 0); len(stack) > 0; {
		node := &l.BVH.Nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		enter, leave := 0.0, nearest.distance
		for axis := range 3 {
			a, b := (node.Min[axis]-origin[axis])/direction[axis], (node.Max[axis]-origin[axis])/direction[axis]
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		}
		if enter > leave {
			continue
		}
		if node.Count == 0 {
			stack = append(stack, node.First, node.First+1)
			continue
		}
		for _, triangle := range l.Triangles[node.First : node.First+node.Count] {
			c := l.corners(triangle)
			e1, e2, offset := c[1].sub(c[0]), c[2].sub(c[0]), from.sub(c[0])
			p, q := along.cross(e2), offset.cross(e1)
			det := e1.dot(p)
			u, v, distance := offset.dot(p)/det, along.dot(q)/det, e2.dot(q)/det
			if u >= 0 && v >= 0 && u+v <= 1 && distance > 0 && distance < nearest.distance && (det > 0 || !frontsOnly) {
				nearest = hit{distance, triangle, [3]float64{1 - u - v, u, v}, det > 0}
			}
		}
	}
	return nearest
}

func (h hit) missed() bool { return math.IsInf(h.distance, 1) }

func anyDirection(random *rand.Rand) vec {
	return vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.unit()
}

func TestLightsAreInTheOpen(t *testing.T) {
	eachModel(t, func(t *testing.T, m *Model) {
		if len(m.Lights) == 0 {
			t.Error("no lights")
		}
		const rays = 100
		random := rand.New(rand.NewPCG(1, 2))
		for _, light := range m.Lights {
			for level := range m.LODs {
				free := 0
				for range rays {
					h := m.LODs[level].cast(widen(&light.Position), anyDirection(random), false)
					if h.distance < float64(light.Radius) {
						t.Fatalf("LOD %d cuts into %+v", level, light)
					}
					if h.missed() {
						free++
					}
				}
				if free < rays/10 || m.Class == "lamp" && free < rays/2 {
					t.Errorf("LOD %d lets %d of %d rays leave %+v", level, free, rays, light)
				}
			}
		}
	}, "cabin", "chapel", "lamp-post")
}

// A gap would show the sky through a house, and let the sun shine through it. Snow may melt, so
// it does not count.
func TestBuildingsHaveNoGaps(t *testing.T) {
	eachModel(t, func(t *testing.T, m *Model) {
		random := rand.New(rand.NewPCG(1, 2))
		for level, lod := range m.LODs {
			bare := NewLOD(Mesh{lod.Vertices, slices.DeleteFunc(slices.Clone(lod.Triangles), func(t Triangle) bool {
				return m.Materials[t.Material].Snow
			})}, 0)
			for range 1000 {
				d := anyDirection(random)
				if d.y = math.Abs(d.y); bare.cast(vec{y: 1.2}, d, false).missed() {
					t.Fatalf("LOD %d is open towards %v", level, d)
				}
			}
		}
	}, "cabin", "chapel")
}

func decode(code uint8) float64 {
	if v := float64(code) / 255; v > 0.04045 {
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	return float64(code) / 255 / 12.92
}

// look measures a LOD from all around and up to 30° above: the area of its outline above the
// ground, and its mean green radiance under a sky and over a snowfield of radiance 1.
func look(m *Model, level int) (area, radiance float64) {
	const rays = 12000
	random, lod := rand.New(rand.NewPCG(1, 2)), &m.LODs[level]
	height, width := 1.2*m.Bounds.Max[1], 1.2*(m.Bounds.Max[0]-m.Bounds.Min[0])
	hits := 0.0
	for range rays {
		towards := heading(turn * random.Float64()).raised(0.58 * random.Float64()).unit()
		x, y := crossSection(towards)
		from := towards.times(100).add(x.times(width * (random.Float64() - 0.5))).add(y.times(height * (random.Float64() - 0.1)))
		h := lod.cast(from, towards.times(-1), true)
		at := from.sub(towards.times(h.distance - 1e-3))
		if h.missed() || at.y < 0 {
			continue
		}
		hits++
		var normal vec
		var albedo, u, v float64
		for i, corner := range h.triangle.Corners {
			vertex, w := &lod.Vertices[corner], h.weights[i]
			normal, albedo = normal.add(widen(&vertex.Normal).times(w)), albedo+w*decode(vertex.Color[1])
			u, v = u+w*float64(vertex.UV[0]), v+w*float64(vertex.UV[1])
		}
		if texture := m.Materials[h.triangle.Material].Texture; texture != nil {
			side := texture.Mips[0].Rect.Dx()
			albedo *= decode(texture.Mips[0].RGBAAt(int(u*float64(side))&(side-1), int(v*float64(side))&(side-1)).G)
		}
		if lod.cast(at, normal.unit().add(anyDirection(random)), false).missed() {
			radiance += albedo
		}
	}
	return hits / rays * width * height, radiance / hits
}

func TestPinesKeepTheirOutlineAndToneWithDistance(t *testing.T) {
	for seed := range uint64(4) {
		m := generate(t, "pine", seed)
		fullArea, fullRadiance := look(m, 0)
		for level := 1; level < len(m.LODs); level++ {
			area, radiance := look(m, level)
			area, radiance = area/fullArea, radiance/fullRadiance
			if !(math.Abs(area-1) <= 0.1 && math.Abs(radiance-1) <= 0.15) {
				t.Errorf("seed %d: LOD %d has %.2f of the full area and %.2f of the radiance", seed, level, area, radiance)
			}
		}
	}
}
