package mesh

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

const testSeeds = 24

func generate(t testing.TB, kind string, seed uint64) *Model {
	t.Helper()
	m, err := Generate(kind, seed)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

var testModels = map[string][]*Model{}

// eachModel runs a check on many seeds of the given kinds, or of all kinds.
func eachModel(t *testing.T, check func(*testing.T, *Model), kinds ...string) {
	if kinds == nil {
		kinds = Kinds()
	}
	for _, kind := range kinds {
		for seed := range testSeeds {
			if len(testModels[kind]) == seed {
				testModels[kind] = append(testModels[kind], generate(t, kind, uint64(seed)))
			}
			t.Run(fmt.Sprint(kind, "/", seed), func(t *testing.T) { check(t, testModels[kind][seed]) })
		}
	}
}

func (m Mesh) corners(t Triangle) (c [3]vec) {
	for i, corner := range t.Corners {
		c[i] = widen(&m.Vertices[corner].Position)
	}
	return c
}

// extremes are a triangle's corners under all its snow, and under none.
func (m Mesh) extremes(t Triangle) (c [6]vec) {
	for i, corner := range t.Corners {
		v := m.Vertices[corner]
		c[i] = widen(&v.Position)
		v.Position[1] -= v.Sink
		c[3+i] = widen(&v.Position)
	}
	return c
}

func TestOnlySnowSinksAndEveryModelHasSome(t *testing.T) {
	eachModel(t, func(t *testing.T, m *Model) {
		for level, lod := range m.LODs {
			snowy := false
			for _, triangle := range lod.Triangles {
				material := m.Materials[triangle.Material]
				snowy = snowy || material.Snow || material.Thawed != nil
				if c := lod.extremes(triangle); !material.Snow && [3]vec(c[:3]) != [3]vec(c[3:]) {
					t.Fatalf("LOD %d: %v sinks, and is not snow", level, c)
				}
			}
			if !snowy || len(m.Masses) == 0 {
				t.Errorf("LOD %d has snow: %t; the model has %d masses", level, snowy, len(m.Masses))
			}
		}
	})
}

func TestUnknownKindListsTheKnown(t *testing.T) {
	if _, err := Generate("castle", 1); err == nil || !strings.Contains(err.Error(), "lamp-post") {
		t.Errorf("got %v", err)
	}
}

func TestASeedGivesOneModelOnAnyGoroutine(t *testing.T) {
	for _, kind := range Kinds() {
		var models [3]*Model
		var group sync.WaitGroup
		for i := range models {
			group.Go(func() { models[i], _ = Generate(kind, math.MaxUint64) })
		}
		group.Wait()
		if models[0] == nil || !reflect.DeepEqual(models[0], models[1]) || !reflect.DeepEqual(models[0], models[2]) {
			t.Errorf("%s differs from run to run", kind)
		}
	}
}

func TestSeedsDiffer(t *testing.T) {
	seen := map[Box]bool{}
	eachModel(t, func(t *testing.T, m *Model) {
		if seen[m.Bounds] {
			t.Error("another seed has the same bounds")
		}
		seen[m.Bounds] = true
	})
}

func TestTrianglesHaveAreaAndFaceTheirNormals(t *testing.T) {
	eachModel(t, func(t *testing.T, m *Model) {
		for level, lod := range m.LODs {
			for _, triangle := range lod.Triangles {
				c := lod.corners(triangle)
				face := c[1].sub(c[0]).cross(c[2].sub(c[0]))
				sound := face.length() > 1e-7 && int(triangle.Material) < len(m.Materials) // false for NaN
				for _, corner := range triangle.Corners {
					v := lod.Vertices[corner]
					normal := widen(&v.Normal)
					sound = sound && math.Abs(normal.length()-1) < 1e-4 && normal.dot(face.unit()) > 0.05 && v.UV.Len() < 100
				}
				if !sound {
					t.Fatalf("LOD %d has the triangle %v, which starts at %+v", level, c, lod.Vertices[triangle.Corners[0]])
				}
			}
		}
	})
}

func TestClustersAndLeavesHoldEveryTriangleOnce(t *testing.T) {
	eachModel(t, func(t *testing.T, m *Model) {
		for level, lod := range m.LODs {
			next := 0
			for _, c := range lod.Clusters {
				if c.First != next || c.Count < 1 || c.Count > ClusterSize {
					t.Fatalf("LOD %d: %+v follows triangle %d", level, c, next)
				}
				next += c.Count
				for _, triangle := range lod.Triangles[c.First:next] {
					for _, p := range lod.extremes(triangle) {
						if p.sub(widen(&c.Centre)).length() > float64(c.Radius) {
							t.Fatalf("LOD %d: %v is outside %+v", level, p, c)
						}
					}
				}
			}
			tree, boxes := lod.BVH, make([]Box, len(lod.Triangles))
			for i, triangle := range lod.Triangles {
				tree.Order, boxes[i] = append(tree.Order, int32(i)), emptyBox
				for _, p := range lod.extremes(triangle) {
					boxes[i].grow(&Box{p.double(), p.double()})
				}
			}
			if leaves := check(t, tree, boxes, 0, 1, 2*trianglesPerLeaf); next != len(boxes) || !slices.Equal(leaves, tree.Order) {
				t.Fatalf("LOD %d: of %d triangles, clusters hold %d and leaves %d", level, len(boxes), next, len(leaves))
			}
			if m.Bounds.Union(tree.Nodes[0].Box) != m.Bounds {
				t.Errorf("LOD %d is outside the bounds", level)
			}
		}
	})
}

func TestLODsGetCoarserWithinTheirBudgets(t *testing.T) {
	budgets := map[string][2]int{ // of the first and the last LOD
		"cabin": {3800, 180}, "chapel": {6200, 900}, "pine": {2048, 8}, "lamp-post": {750, 80}, "lantern": {256, 80},
		"fence": {512, 80}, "rock": {1024, 16},
	}
	eachModel(t, func(t *testing.T, m *Model) {
		first, last, budget := m.LODs[0], m.LODs[len(m.LODs)-1], budgets[m.Name]
		if first.Error != 0 || len(m.LODs) > MaxLODs || len(first.Triangles) > budget[0] || len(last.Triangles) > budget[1] {
			t.Errorf("%d LODs run from %d triangles, with error %g, to %d", len(m.LODs), len(first.Triangles), first.Error, len(last.Triangles))
		}
		for i, lod := range m.LODs[1:] {
			if finer := m.LODs[i]; lod.Error <= finer.Error || len(lod.Triangles) >= len(finer.Triangles) {
				t.Errorf("LOD %d is no coarser than the one before", i+1)
			}
		}
	})
}

func TestEveryLODHasTheSamePanes(t *testing.T) {
	eachModel(t, func(t *testing.T, m *Model) {
		panes := func(lod LOD) map[[3]vec]mgl32.Vec3 {
			found := map[[3]vec]mgl32.Vec3{}
			for _, triangle := range lod.Triangles {
				if glow := m.Materials[triangle.Material].Emission; glow != (mgl32.Vec3{}) {
					found[lod.corners(triangle)] = glow
				}
			}
			return found
		}
		want := panes(m.LODs[0])
		if (len(want) > 0) != (m.Class == "building") {
			t.Errorf("%d triangles glow", len(want))
		}
		for level, lod := range m.LODs {
			if !reflect.DeepEqual(panes(lod), want) {
				t.Errorf("LOD %d glows differently", level)
			}
		}
	})
}

// A slab of snow has no underside, so from below the sky would show through any that overhung.
func TestRoofSnowEndsOnItsRoof(t *testing.T) {
	for _, depth := range []float64{0.5, 0.7} {
		s, r := newSketch(1), roof{half: 4, z0: -5, z1: 5, ridge: 6, slope: 0.5, snowDepth: depth}
		s.errors = buildingErrors
		r.draw(s, iron, iron)
		for level, lod := range s.finish().LODs {
			edges := map[[2]vec]bool{}
			for _, triangle := range lod.Triangles {
				if c := lod.corners(triangle); lod.Vertices[triangle.Corners[0]].Sink != 0 {
					edges[[2]vec{c[0], c[1]}], edges[[2]vec{c[1], c[2]}], edges[[2]vec{c[2], c[0]}] = true, true, true
				}
			}
			for e := range edges {
				if p := e[0]; !edges[[2]vec{e[1], p}] && (math.Abs(p.x) > r.half+0.05 || math.Abs(p.z) > r.z1+0.05) {
					t.Fatalf("LOD %d: snow %g m deep ends at %v", level, depth, p)
				}
			}
			if len(edges) == 0 {
				t.Errorf("LOD %d has no snow", level)
			}
		}
	}
}

func TestRocksAreClosed(t *testing.T) {
	eachModel(t, func(t *testing.T, m *Model) {
		for level, lod := range m.LODs {
			edges := map[[2]vec]int{}
			for _, triangle := range lod.Triangles {
				c := lod.corners(triangle)
				for i := range c {
					edges[[2]vec{c[i], c[(i+1)%3]}]++
				}
			}
			for e, uses := range edges {
				if uses != 1 || edges[[2]vec{e[1], e[0]}] != 1 {
					t.Fatalf("LOD %d is open along %v", level, e)
				}
			}
		}
	}, "rock")
}

func TestTexturesHaveEveryMipAndAreShared(t *testing.T) {
	textures := map[*Texture]bool{}
	eachModel(t, func(_ *testing.T, m *Model) {
		for _, material := range m.Materials {
			if material.Texture != nil {
				textures[material.Texture] = true
			}
		}
	})
	if len(textures) == 0 || len(textures) > 16 {
		t.Fatalf("the models have %d textures", len(textures))
	}
	for texture := range textures {
		for i, mip := range texture.Mips {
			if side := 1 << (len(texture.Mips) - 1 - i); mip.Rect.Dx() != side || mip.Rect.Dy() != side {
				t.Errorf("mip %d of %d is %v", i, len(texture.Mips), mip.Rect)
			}
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, kind := range Kinds() {
		b.Run(kind, func(b *testing.B) {
			b.ReportAllocs()
			generate(b, kind, 0) // makes the textures
			for seed := uint64(0); b.Loop(); seed++ {
				generate(b, kind, seed)
			}
		})
	}
}

func BenchmarkTextures(b *testing.B) {
	for b.Loop() {
		for _, p := range append([]*pattern{timber, planks, endGrain, plaster, masonry, shingles, bark, granite, needles, ladenBough, fringedBough, thawedNeedles, thawedBough}, interiors...) {
			(&pattern{side: p.side, colour: p.colour}).texture()
		}
	}
}
