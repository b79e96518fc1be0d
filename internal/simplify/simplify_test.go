package simplify

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
)

// sheet is a grid of n by n cells over the unit square of UVs.
func sheet(n int, at func(u, v float32) mgl32.Vec3) (m mesh.Mesh) {
	for i := range (n + 1) * (n + 1) {
		u, v := float32(i%(n+1))/float32(n), float32(i/(n+1))/float32(n)
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: at(u, v), UV: mgl32.Vec2{u, v}})
		if a, b := uint32(i), uint32(i+n+1); u < 1 && v < 1 {
			m.Triangles = append(m.Triangles, mesh.Triangle{Corners: [3]uint32{a, a + 1, b}}, mesh.Triangle{Corners: [3]uint32{a + 1, b + 1, b}})
		}
	}
	return m
}

// torus has radii of 2 and 1, and two seams in its texture.
func torus(n int) mesh.Mesh {
	return sheet(n, func(u, v float32) mgl32.Vec3 {
		a, b := 2*math.Pi*math.Mod(float64(u), 1), 2*math.Pi*math.Mod(float64(v), 1)
		return mgl32.Vec3{float32((2 + math.Cos(b)) * math.Cos(a)), float32((2 + math.Cos(b)) * math.Sin(a)), float32(math.Sin(b))}
	})
}

func faceOf(m mesh.Mesh, t mesh.Triangle) (face, centre mgl32.Vec3) {
	a, b, c := m.Vertices[t.Corners[0]].Position, m.Vertices[t.Corners[1]].Position, m.Vertices[t.Corners[2]].Position
	return b.Sub(a).Cross(c.Sub(a)), a.Add(b).Add(c).Mul(1.0 / 3)
}

func area(m mesh.Mesh) (sum float64) {
	for _, t := range m.Triangles {
		face, _ := faceOf(m, t)
		sum += float64(face.Len()) / 2
	}
	return sum
}

// faceted gives each triangle vertices and a normal of its own.
func faceted(m mesh.Mesh) (out mesh.Mesh) {
	for i, t := range m.Triangles {
		face, _ := faceOf(m, t)
		for _, c := range t.Corners {
			out.Vertices = append(out.Vertices, mesh.Vertex{Position: m.Vertices[c].Position, Normal: face.Normalize()})
		}
		out.Triangles = append(out.Triangles, mesh.Triangle{Corners: [3]uint32{uint32(3 * i), uint32(3*i + 1), uint32(3*i + 2)}})
	}
	return out
}

func TestLevelsStayClosedAndWithinTheirError(t *testing.T) {
	for name, full := range map[string]mesh.Mesh{"textured": torus(64), "faceted": faceted(torus(64))} {
		levels := Levels(full, nil, 5)
		if len(levels) < 4 || len(levels[len(levels)-1].Triangles) > len(full.Triangles)/50 {
			t.Fatalf("%s: only %d levels", name, len(levels))
		}
		for i, l := range levels {
			edges, worst := map[[2]mgl32.Vec3]int{}, 0.0
			for _, tri := range l.Triangles {
				_, c := faceOf(l.Mesh, tri)
				worst = max(worst, math.Abs(math.Hypot(math.Hypot(float64(c[0]), float64(c[1]))-2, float64(c[2]))-1))
				for k := range 3 {
					a, b := l.Vertices[tri.Corners[k]].Position, l.Vertices[tri.Corners[(k+1)%3]].Position
					edges[[2]mgl32.Vec3{a, b}]++
					edges[[2]mgl32.Vec3{b, a}]--
				}
			}
			t.Logf("%s: %d triangles, error %.3f, worst %.3f", name, len(l.Triangles), l.Error, worst)
			if !(worst <= 1.5*float64(l.Error)) || i == 0 && worst < 0.2*float64(l.Error) {
				t.Errorf("%s: level %d claims an error of %g, and is %g off", name, i, l.Error, worst)
			}
			for edge, count := range edges {
				if count != 0 {
					t.Fatalf("%s: level %d is open along %v", name, i, edge)
				}
			}
		}
		if !reflect.DeepEqual(levels, Levels(full, nil, 5)) {
			t.Errorf("%s: a second run differs", name)
		}
	}
}

func TestAPlaneKeepsItsOutlineTextureMaterialsAndPins(t *testing.T) {
	full := sheet(32, func(u, v float32) mgl32.Vec3 { return mgl32.Vec3{u, v, 0} })
	for i := range len(full.Triangles) / 4 {
		full.Triangles[i].Material = 1
	}
	pinned := make([]bool, len(full.Vertices))
	pinned[500] = true
	m := Within(full, pinned, 1e-3)
	if len(m.Triangles) > 40 || !(math.Abs(area(m)-1) <= 1e-5) {
		t.Errorf("%d triangles cover %g", len(m.Triangles), area(m))
	}
	if !slices.Contains(m.Vertices, full.Vertices[500]) {
		t.Error("the pinned vertex is gone")
	}
	for _, tri := range m.Triangles {
		for _, c := range tri.Corners {
			if v := m.Vertices[c]; v.UV != v.Position.Vec2() || v.UV[1] != 0.25 && v.UV[1] < 0.25 != (tri.Material == 1) {
				t.Fatalf("a corner of material %d is %+v", tri.Material, v)
			}
		}
	}
}

func TestAFlatSurfaceKeepsWhatIsPaintedOnIt(t *testing.T) {
	warped := sheet(16, func(u, v float32) mgl32.Vec3 { return mgl32.Vec3{u * u, v * v, 0} })
	spotted := sheet(16, func(u, v float32) mgl32.Vec3 { return mgl32.Vec3{u, v, 0} })
	spotted.Vertices[144].Color[0] = 255
	if kept := len(Within(warped, nil, 1e-4).Triangles); kept < len(warped.Triangles)/2 {
		t.Errorf("a warped texture keeps only %d triangles", kept)
	}
	if !slices.Contains(Within(spotted, nil, 1e-2).Vertices, spotted.Vertices[144]) {
		t.Error("a spot of colour is gone")
	}
}

func TestAPlateKeepsItsThicknessWhileItIsWide(t *testing.T) {
	var plate mesh.Mesh
	for axis := range 6 {
		plate.Add(sheet(1, func(u, v float32) (p mgl32.Vec3) {
			if p[axis%3] = float32(axis / 3); axis < 3 {
				u, v = v, u
			}
			p[(axis+1)%3], p[(axis+2)%3] = u, v
			return p
		}), mgl64.Scale3D(1, 1, 0.02))
	}
	if near, far := len(Within(plate, nil, 0.15).Triangles), len(Within(plate, nil, 0.4).Triangles); near != 12 || far > 4 {
		t.Errorf("it has %d triangles within 0.15, and %d within 0.4", near, far)
	}
}

func TestLeavesKeepTheirArea(t *testing.T) {
	random, card := rand.New(rand.NewPCG(1, 2)), sheet(1, func(u, v float32) mgl32.Vec3 { return mgl32.Vec3{0.1 * u, 0.1 * v, 0} })
	var tree mesh.Mesh
	for range 3000 {
		tree.Add(card, mgl64.HomogRotate3DY(7*random.Float64()).Mul4(mgl64.Translate3D(3*random.Float64(), 8*random.Float64(), 0)))
	}
	levels := Levels(tree, nil, 5)
	for _, l := range levels {
		if share := area(l.Mesh) / area(tree); len(l.Triangles) > 20 && !(math.Abs(share-1) <= 0.1) {
			t.Errorf("%d triangles have %.2f of the area", len(l.Triangles), share)
		}
	}
	if len(levels) < 3 {
		t.Errorf("only %d levels", len(levels))
	}
}

func TestAnySoupGivesSoundLevels(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		var m mesh.Mesh
		for range 3 + random.IntN(60) {
			m.Vertices = append(m.Vertices, mesh.Vertex{Position: mgl32.Vec3{float32(random.IntN(4)), float32(random.IntN(4)), float32(random.IntN(3))}})
		}
		corner := func() uint32 { return uint32(random.IntN(len(m.Vertices))) }
		for range random.IntN(200) {
			m.Triangles = append(m.Triangles, mesh.Triangle{Corners: [3]uint32{corner(), corner(), corner()}})
		}
		last := Level{Mesh: m}
		for _, l := range Levels(m, nil, 5) {
			if len(l.Triangles) == 0 || len(l.Triangles) >= len(last.Triangles) || !(l.Error > last.Error) || math.IsNaN(area(l.Mesh)) {
				t.Fatalf("seed %d: %d triangles at %g follow %d at %g", seed, len(l.Triangles), l.Error, len(last.Triangles), last.Error)
			}
			last = l
		}
	}
}

func BenchmarkLevels(b *testing.B) {
	m := torus(181)
	for b.Loop() {
		Levels(m, nil, 5)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(m.Triangles)), "ns/triangle")
}
