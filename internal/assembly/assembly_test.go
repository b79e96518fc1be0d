package assembly

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/gltf"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/testfiles"
)

type point = [3]float32

func read(t testing.TB, g *testfiles.GLTF, members string) *gltf.Model {
	t.Helper()
	m, err := gltf.Read(g.Write(t, members))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func build(t testing.TB, m *gltf.Model, o Options) *Assembly {
	t.Helper()
	a, err := Build(m, o)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// each visits the full triangles of an assembly, in the coordinates of its file at a scale of 1.
func each(a *Assembly, visit func(m *mesh.Material, corners [3]mesh.Vertex)) {
	for _, p := range append([]Part{{Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}}, a.Parts...) {
		var placed mesh.Mesh
		model := a.Models[p.Model]
		placed.Add(model.LODs[0].Mesh, mgl64.Translate3D(p.Position.Sub(a.Origin).Elem()).Mul4(p.Rotation.Mat4()).Mul4(mgl64.Scale3D(p.Scale.Elem())))
		for _, t := range placed.Triangles {
			visit(&model.Materials[t.Material], cornersOf(placed, t))
		}
	}
}

// snowAt returns the highest slab over a point, laden and once it has sunk, or NaN.
func snowAt(a *Assembly, x, z float32) (top, bed float64) {
	top, bed = math.NaN(), math.NaN()
	each(a, func(m *mesh.Material, c [3]mesh.Vertex) {
		var weights mgl32.Vec3
		for k := range c {
			p, q := c[(k+1)%3].Position, c[(k+2)%3].Position
			weights[k] = (p[2]-z)*(q[0]-x) - (p[0]-x)*(q[2]-z)
		}
		if !m.Snow || min(weights[0], weights[1], weights[2]) < 0 || weights.Len() == 0 {
			return
		}
		weights = weights.Mul(1 / (weights[0] + weights[1] + weights[2]))
		if y := float64(weights.Dot(mgl32.Vec3{c[0].Position[1], c[1].Position[1], c[2].Position[1]})); !(y < top) {
			top, bed = y, y-float64(weights.Dot(mgl32.Vec3{c[0].Sink, c[1].Sink, c[2].Sink}))
		}
	})
	return top, bed
}

func roofed(a *Assembly, x, z float64) bool {
	return slices.ContainsFunc(a.Models[0].Masses, func(m mesh.Mass) bool {
		p := mgl64.Rotate2D(-m.Turn).Mul2x1(mgl64.Vec2{x + a.Origin[0], z + a.Origin[2]}.Sub(m.Centre))
		return m.Form == mesh.Roofed && math.Abs(p[0]) <= m.Half[0] && math.Abs(p[1]) <= m.Half[1]
	})
}

func TestSnowLiesOnWhatFacesTheSky(t *testing.T) {
	g := &testfiles.GLTF{}
	g.Image(2, color.NRGBA{A: 255}, color.NRGBA{})
	parts := g.Box(point{0, 0, 0}, point{4, 1, 8}, 0) + "," + // a deck, half under a roof
		g.Quad(point{0, 3, 4}, point{4, 2, 0}, point{0, 0, -4}, 0, "") + "," +
		g.Box(point{4, 0, 0}, point{9, 2, 3}, 0) + "," + // a wing
		g.Quad(point{12, 0, 3}, point{1, 5, 0}, point{0, 0, -3}, 0, "") + "," + // too steep
		g.Quad(point{15, 2, 3}, point{3, 0, 0}, point{0, 0, -3}, 1, "") + "," + // a net
		g.Quad(point{20, 2, 3}, point{3, 0, 0}, point{0, 0, -3}, 2, "") + "," + // a glass roof
		g.Box(point{25, 1, 0}, point{25.2, 1.1, 3}, 0) // a rail
	for _, degrees := range []float64{0, 31} {
		turn := mgl64.DegToRad(degrees)
		a := build(t, read(t, g, fmt.Sprintf(`"textures":[{"source":0}],"materials":[{},{"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}},
			{"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.1]}}],"meshes":[{"primitives":[%s]}],"nodes":[{"mesh":0,"rotation":[0,%g,0,%g]}]`,
			parts, math.Sin(turn/2), math.Cos(turn/2))), Options{Scale: 1})
		for name, c := range map[string]struct {
			x, z, bed, least, most float64
			roofed                 bool
		}{
			"the roof": {2, 2, 4, 0.33, 0.52, true}, "its edge": {2, 0.1, 4, 0.2, 0.42, false}, "the open deck": {2, 6, 1, 0.33, 0.52, true},
			"the wing": {6.5, 1.5, 2, 0.33, 0.52, true}, "where they join": {4.05, 1.5, math.NaN(), 0, 0, true}, "glass": {21.5, 1.5, 2, 0.33, 0.52, true},
			"the rail": {25.1, 1.5, 1.1, 0.05, 0.25, false}, "the yard": {6.5, 6, 0, 0, 0, false}, "the net": {16.5, 1.5, 0, 0, 0, false},
			"the steep face": {12.5, 1.5, 0, 0, 0, true},
		} {
			p := mgl64.Rotate2D(-turn).Mul2x1(mgl64.Vec2{c.x, c.z})
			top, bed := snowAt(a, float32(p[0]), float32(p[1]))
			if c.bed == 0 && !math.IsNaN(top) || c.bed > 0 && !(math.Abs(bed-c.bed) < 0.03 && top-bed > c.least && top-bed < c.most) {
				t.Errorf("turned by %g°, %s has snow from %.2f to %.2f m", degrees, name, bed, top)
			}
			if name != "its edge" && name != "the steep face" && roofed(a, p[0], p[1]) != c.roofed {
				t.Errorf("turned by %g°, the ground at %s is roofed: %t", degrees, name, !c.roofed)
			}
		}
	}
}

// hill is a mesh of 2n² triangles, so many metres wide.
func hill(n int, width float32) (m mesh.Mesh) {
	for i := range (n + 1) * (n + 1) {
		x, z := float32(i%(n+1))/float32(n), float32(i/(n+1))/float32(n)
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: mgl32.Vec3{x, x*(1-x)*z*(1-z)*4 + 0.01*float32(math.Sin(float64(40*x))), z}.Mul(width), UV: mgl32.Vec2{x, z}})
		if a, b := uint32(i), uint32(i+n+1); x < 1 && z < 1 {
			m.Triangles = append(m.Triangles, mesh.Triangle{Corners: [3]uint32{a, b, a + 1}}, mesh.Triangle{Corners: [3]uint32{a + 1, b, b + 1}})
		}
	}
	return m
}

func modelOf(m mesh.Mesh, transforms ...mgl64.Mat4) *gltf.Model {
	model := &gltf.Model{Materials: []mesh.Material{{Finish: &mesh.Finish{}}}, Meshes: []mesh.Mesh{m}, Files: []string{"m.glb"}, Bounds: mesh.NoBox()}
	for _, transform := range transforms {
		model.Placements, model.Bounds = append(model.Placements, gltf.Placement{Transform: transform}), model.Bounds.Union(m.Bounds(transform))
	}
	return model
}

func TestRepeatedMeshesStayInstancesInTheSamePlaces(t *testing.T) {
	at := func(x float64, turn mgl64.Mat4, sx, sy, sz float64) mgl64.Mat4 {
		return mgl64.Translate3D(500000+x, 1200, -5e6).Mul4(turn).Mul4(mgl64.Scale3D(sx, sy, sz))
	}
	m := modelOf(hill(20, 100), at(0, mgl64.Ident4(), 0.01, 0.01, 0.01), at(2, mgl64.HomogRotate3DY(1), -0.01, 0.02, 0.01),
		at(4, mgl64.HomogRotate3DX(math.Pi), 0.02, 0.01, 0.01), at(6, mgl64.ShearX3D(0.5, 0), 0.01, 0.01, 0.01))
	// The flux of a field through the surface depends on the places and the winding of all its triangles.
	flux := func(a *Assembly) (sum float64) {
		moved := *a
		moved.Origin = mgl64.Vec3{}
		each(&moved, func(m *mesh.Material, c [3]mesh.Vertex) {
			if p := calc.Widen(c[0].Position.Add(c[1].Position).Add(c[2].Position)); !m.Snow {
				sum += calc.Widen(c[1].Position.Sub(c[0].Position).Cross(c[2].Position.Sub(c[0].Position))).Dot(mgl64.Vec3{p[1], p[0] + p[2], p[0]})
			}
		})
		return sum
	}
	parts, whole := build(t, m, Options{Scale: 1}), build(t, m, Options{Scale: 1, Whole: true})
	if len(parts.Parts) != 3 || len(parts.Models) != 2 || len(whole.Parts) != 0 || len(parts.Models[1].LODs) < 3 {
		t.Fatalf("%d parts of %d models, and %d when whole", len(parts.Parts), len(parts.Models), len(whole.Parts))
	}
	if got, want := flux(parts), flux(whole); !(math.Abs(got/want-1) <= 1e-4) {
		t.Errorf("the instances have a flux of %g, and the joined mesh %g", got, want)
	}
	if !reflect.DeepEqual(parts, build(t, m, Options{Scale: 1})) {
		t.Error("a second build differs")
	}
}

func TestSnowLiesOnAnInstancedRoofOfTilesAmongManyInstances(t *testing.T) {
	var roof mesh.Mesh
	for i := range 400 {
		roof.Add(hill(1, 0.19), mgl64.Translate3D(float64(i%20)/5, 2, float64(i/20)/5))
	}
	m := modelOf(roof, mgl64.Ident4(), mgl64.Translate3D(0, -1, 0), mgl64.Translate3D(0, -1.5, 0), mgl64.Translate3D(0, -2, 0))
	m.Meshes = append(m.Meshes, hill(1, 0.01))
	m.Placements = append(m.Placements, slices.Repeat([]gltf.Placement{{Mesh: 1, Transform: mgl64.Ident4()}}, 30000)...)
	a := build(t, m, Options{Scale: 1})
	a.Parts = nil
	if top, bed := snowAt(a, 2, 2); !(math.Abs(bed-2) < 0.03 && top-bed > 0.3) {
		t.Errorf("the roof has snow from %.2f to %.2f m", bed, top)
	}
}

func TestChunksMeetAtEveryLevel(t *testing.T) {
	a := build(t, modelOf(hill(185, 3), mgl64.Ident4()), Options{Scale: 1})
	if len(a.Models) != 2 {
		t.Fatalf("%d chunks", len(a.Models))
	}
	edges := map[[2]mgl32.Vec3]int{}
	for i, lod := range []mesh.LOD{a.Models[0].LODs[1], a.Models[1].LODs[2]} {
		for _, tri := range lod.Triangles {
			for k, c := 0, cornersOf(lod.Mesh, tri); k < 3 && !a.Models[i].Materials[tri.Material].Snow; k++ {
				edges[[2]mgl32.Vec3{c[k].Position, c[(k+1)%3].Position}]++
				edges[[2]mgl32.Vec3{c[(k+1)%3].Position, c[k].Position}]--
			}
		}
	}
	if len(edges) == 0 {
		t.Fatal("the chunks hold nothing but snow")
	}
	for edge, count := range edges {
		if middle := edge[0].Add(edge[1]).Mul(0.5); count != 0 && max(middle[0], -middle[0], middle[2], -middle[2]) < 1.4 {
			t.Fatalf("there is a crack along %v", edge)
		}
	}
}

func TestLightComesFromWhereATextureGlows(t *testing.T) {
	g := &testfiles.GLTF{}
	dark := color.NRGBA{A: 255}
	g.Image(4, color.NRGBA{255, 255, 255, 255}, dark, dark, dark)
	a := build(t, read(t, g, `"textures":[{"source":0}],"materials":[{"doubleSided":true,"emissiveFactor":[1,0.5,0],"emissiveTexture":{"index":0},
		"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":10}}}],"meshes":[{"primitives":[`+g.Quad(point{-4, 0, 0}, point{8, 0, 0}, point{0, 2, 0}, 0, "")+`]}]`), Options{Scale: 1})
	var candela mgl32.Vec3
	for _, p := range a.Models[0].Panes {
		candela = candela.Add(p.Luminance.Mul(p.Corners[1].Sub(p.Corners[0]).Cross(p.Corners[2].Sub(p.Corners[0])).Len() / 2))
		if max(p.Corners[0][0], p.Corners[1][0], p.Corners[2][0]) > -2 {
			t.Fatalf("the dark part has the pane %v", p)
		}
	}
	// Two sides of 4 m² each.
	if !(candela.Sub(mgl32.Vec3{80, 40, 0}).Len() <= 0.5) {
		t.Errorf("the panes give %v cd", candela)
	}
}

func TestAGlowOfTooManyTrianglesIsLeftToTheBounce(t *testing.T) {
	m := modelOf(hill(92, 1), mgl64.Ident4())
	m.Materials[0].Emission[0] = 1
	if root := build(t, m, Options{Scale: 1}).Models[0]; len(root.Panes) > 0 || !root.Materials[0].Finish.Unsampled || len(root.LODs) < 3 {
		t.Errorf("%d panes and %d levels", len(root.Panes), len(root.LODs))
	}
}

func TestOnlyTrianglesThatNeedAMaskHaveOne(t *testing.T) {
	g := &testfiles.GLTF{}
	solid, pale := color.NRGBA{A: 255}, color.NRGBA{A: 180}
	g.Image(9, solid, solid, solid, solid, color.NRGBA{}, solid, pale, pale, pale)
	third := func(n float32) string {
		from, to := (n+0.2)/3, (n+0.8)/3
		return g.Quad(point{n, 0, 0}, point{1, 0, 0}, point{0, 1, 0}, 0, fmt.Sprintf(`,"TEXCOORD_1":%d`, g.Floats(2, from, 0.5, to, 0.5, from, 0.5, to, 0.5)))
	}
	bulb, far := g.Box(point{3, 0, 0}, point{3.1, 0.1, 0.1}, 1), g.Box(point{4, 0, 0}, point{4.1, 0.1, 0.1}, 1)
	a := build(t, read(t, g, `"textures":[{"source":0}],"materials":[{"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorTexture":{"index":0,"texCoord":1}}},{"emissiveFactor":[1,1,1]}],
		"meshes":[{"primitives":[`+third(0)+","+third(1)+","+third(2)+","+bulb+","+far+`]}],"extensions":{"KHR_lights_punctual":{"lights":[{"type":"point"}]}},
		"nodes":[{"mesh":0},{"translation":[3.05,0.05,0.05],"extensions":{"KHR_lights_punctual":{"light":0}}}]`), Options{Scale: 1})
	var seen [5]bool
	each(a, func(m *mesh.Material, c [3]mesh.Vertex) {
		// Solid, holed, glass, the bulb around the light, and another bulb.
		column := int((c[0].Position[0]+c[1].Position[0]+c[2].Position[0])/3 + 0.01)
		seen[column] = seen[column] || !m.Snow
		if want := [...]float32{0, 0.5, mesh.Unreached, mesh.Unreached, 0}[column]; !m.Snow && m.Finish.Mask.Shadow != want {
			t.Errorf("column %d casts shadows from an opacity of %g, want %g", column, m.Finish.Mask.Shadow, want)
		}
	})
	if slices.Contains(seen[:], false) {
		t.Errorf("some columns have no triangles: %v", seen)
	}
}

func TestSamplesShapeTheSnowAsWhatTheyAre(t *testing.T) {
	for name, want := range map[string]mesh.Form{"tree_single_A": mesh.Crown, "tree_single_B": mesh.Crown, "building_home_A_red": mesh.Roofed, "building_church_red": mesh.Roofed} {
		m, err := gltf.Read(testfiles.Path(t, "gltf/kaykit/"+name+".gltf"))
		if err != nil {
			t.Fatal(err)
		}
		if masses := build(t, m, Options{Scale: 7}).Models[0].Masses; len(masses) == 0 || masses[0].Form != want {
			t.Errorf("%s has the masses %+v", name, masses)
		}
	}
}

// soup turns bytes into triangles on a lattice, which makes many that are flat, doubled or thin.
func soup(data []byte) (*gltf.Model, Options) {
	var m mesh.Mesh
	for corner := range slices.Chunk(data[:min(len(data), 600)/3*3], 3) {
		p := mgl32.Vec3{float32(corner[0] % 8), float32(corner[1] % 8), float32(corner[2] % 8)}
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: p.Mul(0.3), Color: [4]uint8{3: corner[0]}})
		if n := uint32(len(m.Vertices)); n >= 3 {
			m.Triangles = append(m.Triangles, mesh.Triangle{Corners: [3]uint32{n - 1, n - 2, uint32(corner[0]/8) % n}, Material: uint32(corner[1] / 100)})
		}
	}
	transforms := []mgl64.Mat4{mgl64.Ident4()}
	for i := range int(data[0] % 4 * (data[0] % 5)) {
		transforms = append(transforms, mgl64.HomogRotate3DY(float64(i)).Mul4(mgl64.Scale3D(float64(data[1]%3)-1, 1, 1)))
	}
	model := modelOf(m, transforms...)
	model.Materials = append(model.Materials, mesh.Material{Emission: mgl32.Vec3{1, 1, 1}, Finish: &mesh.Finish{}},
		mesh.Material{Finish: &mesh.Finish{Mask: mesh.Mask{Gain: 1, Seen: 0.5, Shadow: 0.5}}})
	return model, Options{Scale: math.Pow(10, -float64(data[2]%4)), Whole: data[2] > 200}
}

func FuzzBuild(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 24 {
		data := make([]byte, 9+i*i)
		for k := range data {
			data[k] = byte(random.Uint32())
		}
		f.Add(data)
	}
	f.Add(make([]byte, 9))
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) < 9 {
			return
		}
		m, o := soup(data)
		a := build(t, m, o)
		for _, model := range a.Models {
			for _, lod := range model.LODs {
				for _, v := range lod.Vertices {
					if !(v.Position.Len() < 20 && v.Normal.Len() < 1.01 && v.Sink < 1) {
						t.Fatalf("a vertex is %+v", v)
					}
				}
			}
			for _, mass := range model.Masses {
				if !(mass.Centre.Len()+mass.Half.Len()+mass.Height < 40) {
					t.Fatalf("a mass is %+v", mass)
				}
			}
		}
	})
}

// BenchmarkBuild assembles a million triangles that all bear snow, on a site 200 m wide.
func BenchmarkBuild(b *testing.B) {
	m := modelOf(hill(707, 200), mgl64.Ident4())
	for b.Loop() {
		build(b, m, Options{Scale: 1})
	}
}
