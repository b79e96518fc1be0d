package render_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

const bareYard = "[terrain]\nsize = 200.0\n[snow]\ndepth = 0.0\n"

const hamlet = `
[terrain]
size = 300.0
[sky]
sun = [140.0, 25.0]
[camera]
position = [0.0, 22.0]
look_at = [0.0, 4.0, 0.0]
[[prop]]
kind = "cabin"
position = [-7.0, 0.0]
yaw = 25.0
[[prop]]
kind = "cabin"
position = [12.0, -10.0]
scale = [-1.0, 1.2, 0.8]
[[prop]]
kind = "pine"
position = [4.0, 6.0]
[[prop]]
kind = "fence"
position = [0.0, 19.0]
[[prop]]
kind = "rock"
position = [-4.0, 14.0]
[[body]]
shape = "snowman"
position = [3.0, 16.0]
`

// modelOf makes a model of one level of detail.
func modelOf(m mesh.Mesh, materials ...mesh.Material) *mesh.Model {
	lod := mesh.NewLOD(m, 0)
	return &mesh.Model{Class: "rock", Materials: materials, LODs: []mesh.LOD{lod}, Bounds: lod.BVH.Nodes[0].Box}
}

// furnish swaps the rig's props for others.
func (r *rig) furnish(models []*mesh.Model, props ...world.Prop) {
	r.t.Helper()
	w := *r.world
	for i := range props {
		props[i].Class = "rock"
	}
	mesh.Give(&w, models)
	w.Props, r.world = props, &w
	must(r.t, r.SetWorld(&w))
}

func unplaced(position mgl64.Vec3) world.Prop {
	return world.Prop{Position: position, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}
}

// lump is a closed, bumpy ball about a metre in radius.
func lump(random *rand.Rand) *mesh.Model {
	const rings, around = 14, 20
	var m mesh.Mesh
	at := func(ring, i int) uint32 {
		if ring == 0 || ring == rings {
			i = 0
		}
		return uint32(ring*around + i%around)
	}
	for v := range (rings + 1) * around {
		n := mgl32.SphericalToCartesian(1, math.Pi*float32(v/around)/rings, 2*math.Pi*float32(v%around)/around)
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: n.Mul(0.9 + 0.2*random.Float32()), Normal: n})
	}
	for q := range rings * around {
		ring, i := q/around, q%around
		m.Triangles = append(m.Triangles,
			mesh.Triangle{Corners: [3]uint32{at(ring, i), at(ring+1, i), at(ring+1, i+1)}},
			mesh.Triangle{Corners: [3]uint32{at(ring, i), at(ring+1, i+1), at(ring, i+1)}})
	}
	return modelOf(m, mesh.Material{})
}

func randomVec(random *rand.Rand) mgl64.Vec3 {
	return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
}

// tumbled is turned, stretched and, half the time, mirrored.
func tumbled(random *rand.Rand, position mgl64.Vec3) world.Prop {
	p := world.Prop{Position: position, Rotation: mgl64.QuatRotate(7*random.Float64(), randomVec(random).Normalize())}
	for i := range p.Scale {
		p.Scale[i] = math.Copysign(0.4+2*random.Float64(), random.NormFloat64())
	}
	return p
}

func placed(p world.Prop, v mgl32.Vec3) mgl64.Vec3 {
	return p.Position.Add(p.Rotation.Rotate(mgl64.Vec3{float64(v[0]) * p.Scale[0], float64(v[1]) * p.Scale[1], float64(v[2]) * p.Scale[2]}))
}

func rayOf(origin, direction mgl64.Vec3, end float64) layout.ProbeRay {
	return layout.ProbeRay{Origin: calc.Narrow(origin), Direction: calc.Narrow(direction.Normalize()), End: float32(end)}
}

func (r *rig) probe(f render.Frame, kind uint32, rays []layout.ProbeRay) []layout.ProbeHit {
	r.t.Helper()
	hits, err := r.Probe(f, kind, rays)
	must(r.t, err)
	return hits
}

// crossing is the distance along a unit ray to a triangle, or +Inf.
func crossing(origin, direction mgl64.Vec3, t [3]mgl64.Vec3) float64 {
	a, b, c := t[0].Sub(origin), t[1].Sub(origin), t[2].Sub(origin)
	u, v, w := direction.Dot(b.Cross(c)), direction.Dot(c.Cross(a)), direction.Dot(a.Cross(b))
	if d := a.Dot(b.Cross(c)) / (u + v + w); d > 0 && (min(u, v, w) >= 0 || max(u, v, w) <= 0) {
		return d
	}
	return math.Inf(1)
}

func TestTheBVHFindsWhatEveryTriangleDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	r := newRig(t, bareYard+noSky, sized(8, 8))
	models := []*mesh.Model{lump(random), lump(random)}
	// Far from the origin, and on the lattice of fixed-point places.
	centre := mgl64.Vec3{50000, 3000, -50000}
	var props []world.Prop
	var triangles [][3]mgl64.Vec3
	for i := range 24 {
		offset := mgl64.Vec3{float64(random.IntN(96)), float64(random.IntN(96)), float64(random.IntN(96))}
		p := tumbled(random, centre.Add(offset.Mul(0.125)))
		p.Model = i % 2
		props = append(props, p)
		lod := models[p.Model].LODs[0]
		for _, tri := range lod.Triangles {
			var corners [3]mgl64.Vec3
			for k, v := range tri.Corners {
				corners[k] = placed(p, lod.Vertices[v].Position)
			}
			triangles = append(triangles, corners)
		}
	}
	r.furnish(models, props...)

	rays := make([]layout.ProbeRay, r.effort(1000, 8000))
	for i := range rays {
		rays[i] = rayOf(randomVec(random).Mul(4).Add(mgl64.Vec3{6, 6, 6}), randomVec(random), 100)
		if i%10 == 0 { // along an axis, where the slab test divides by zero
			rays[i].Direction = mgl32.Vec3{}
			rays[i].Direction[i%3] = 1
		}
	}
	met := 0
	for i, got := range r.probe(render.Frame{Camera: world.LookAt(centre, mgl64.Vec3{}, 60)}, layout.ProbeProps, rays) {
		origin, direction := centre.Add(calc.Widen(rays[i].Origin)), calc.Widen(rays[i].Direction)
		want, object := 100.0, layout.ObjectSky
		for n, tri := range triangles {
			if d := crossing(origin, direction, tri); d < want {
				want, object = d, layout.ObjectProps+uint32(n/(len(triangles)/len(props)))
			}
		}
		if got.Object != object || !(math.Abs(float64(got.Distance)-want) <= 1e-3) {
			t.Errorf("ray %d met object %d at %g, want %d at %g", i, got.Object, got.Distance, object, want)
		}
		if object != layout.ObjectSky {
			met++
		}
	}
	if met < len(rays)/5 {
		t.Errorf("only %d rays met anything", met)
	}
}

func TestNoRayLeaksOutOfAClosedMesh(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 2))
	r := newRig(t, bareYard+noSky, sized(8, 8))
	model, eye := lump(random), mgl64.Vec3{0, 20, 0}
	lod := model.LODs[0]
	for _, p := range []world.Prop{unplaced(eye), tumbled(random, eye)} {
		r.furnish([]*mesh.Model{model}, p)
		// Straight at the corners and the edges, where rounding decides.
		var rays []layout.ProbeRay
		for _, tri := range lod.Triangles {
			for k := range 3 * 16 {
				a, b := lod.Vertices[tri.Corners[k%3]].Position, lod.Vertices[tri.Corners[(k+1)%3]].Position
				origin := randomVec(random).Normalize().Mul(0.1 * float64(k%2))
				target := placed(p, a.Add(b.Sub(a).Mul(float32(k/6)/8)))
				rays = append(rays, rayOf(origin, target.Sub(eye).Sub(origin), 100))
			}
		}
		hits := r.probe(render.Frame{Camera: world.LookAt(eye, mgl64.Vec3{}, 60)}, layout.ProbeProps, rays)
		if i := slices.IndexFunc(hits, func(h layout.ProbeHit) bool { return h.Object == layout.ObjectSky }); i >= 0 {
			t.Errorf("ray %d of %d leaked, with scale %v", i, len(rays), p.Scale)
		}
	}
}

// standsOut reports whether a visibility word shows a prop or a body.
func standsOut(word uint32) bool {
	return word&(layout.PropBit|layout.BodyBit) != 0
}

func TestPropsCastTheSameShadowsInCascadesAndForRays(t *testing.T) {
	r := newRig(t, hamlet)
	c := r.standing(0, 12, 25, 0, -60, 60)
	f := render.Frame{Camera: c}
	p := r.capture(f, render.Request{AOVs: []render.AOV{render.AOVPosition}, Views: []scene.View{scene.ViewSun}})
	words, positions := r.surfaces(f).Words, p.AOVs[0].Data
	rays := make([]layout.ProbeRay, len(words))
	for i := range rays {
		point := calc.Widen(mgl32.Vec3(positions[3*i:])).Add(mgl64.Vec3{0, 0.01, 0})
		rays[i] = rayOf(point.Sub(c.Position), r.world.Sky.Sun, 1e6)
	}
	dark, wrong := 0, 0
	for i, hit := range r.probe(f, layout.ProbeShadow, rays) {
		if light := p.Views[0].Pix[4*i]; !standsOut(words[i]) && (light == 0 || light == 255) {
			if light == 0 {
				dark++
			}
			if (light == 0) != (hit.Object != layout.ObjectSky) {
				wrong++
			}
		}
	}
	if dark < len(rays)/30 || wrong > dark/10 {
		t.Errorf("%d pixels of snow are dark, and rays disagree on %d", dark, wrong)
	}
}

func sheet(corners ...mgl32.Vec3) mesh.Mesh {
	var m mesh.Mesh
	for i, c := range corners {
		m.Vertices = append(m.Vertices, mesh.Vertex{
			Position: c, Normal: mgl32.Vec3{0, 0, 1}, UV: c.Vec2(), Color: [4]uint8{255, 255, 255, 255},
		})
		if n := uint32(i); i%3 == 2 {
			m.Triangles = append(m.Triangles, mesh.Triangle{Corners: [3]uint32{n - 2, n - 1, n}})
		}
	}
	return m
}

func TestAwkwardTriangles(t *testing.T) {
	eye := mgl64.Vec3{0, 5000, 0} // too high to see the ground
	f := render.Frame{Camera: world.LookAt(eye, eye.Add(mgl64.Vec3{0, 0, -1}), 60)}
	r := newRig(t, bareYard+noSky, sized(97, 55))
	for name, c := range map[string]struct {
		corners []mgl32.Vec3
		covers  bool
	}{
		"fills the screen":       {[]mgl32.Vec3{{-900, -500, -2}, {900, -500, -3}, {0, 900, -2}}, true},
		"crosses the near plane": {[]mgl32.Vec3{{-3, -0.3, 5}, {4, -0.4, 2}, {0.2, -0.1, -9}}, true},
		"two corners behind":     {[]mgl32.Vec3{{-0.4, -5, 1}, {-0.3, 0.1, -6}, {-0.2, 6, 3}}, true},
		"all behind":             {[]mgl32.Vec3{{-1, -1, 2}, {1, -1, 2}, {0, 1, 2}}, false},
		"has no area":            {[]mgl32.Vec3{{-1, 0, -3}, {0, 0, -3}, {1, 0, -3}, {0, 0, -2}, {0, 0, -2}, {0, 0, -2}}, false},
	} {
		r.furnish([]*mesh.Model{modelOf(sheet(c.corners...), mesh.Material{})}, unplaced(eye))
		var triangle [3]mgl64.Vec3
		for k := range triangle {
			triangle[k] = eye.Add(calc.Widen(c.corners[k]))
		}
		for _, raster := range []scene.Raster{scene.RasterCompute, scene.RasterHardware} {
			r.change(func(s *scene.Settings) { s.Raster = raster })
			got, wrong := r.surfaces(f), 0
			for i, depth := range got.Depth {
				ray := r.unproject(f.Camera, i, 1).Sub(eye)
				if want := crossing(eye, ray, triangle); depth != want && !(math.Abs(depth-want) < 0.01*depth) && c.covers {
					wrong++
				}
			}
			if share := groundShare(got); wrong > 2 || (share > 0.1) != c.covers || (share > 0) != c.covers {
				t.Errorf("%s, %v: it covers %.2f of the picture, with %d pixels wrong", name, raster, share, wrong)
			}
		}
	}
}

func TestTexturesFadeToTheirMean(t *testing.T) {
	checks, grey := image.NewRGBA(image.Rect(0, 0, 2, 2)), image.NewRGBA(image.Rect(0, 0, 1, 1))
	checks.Set(0, 0, color.White)
	checks.Set(1, 1, color.White)
	grey.Set(0, 0, color.Gray{Y: 188}) // 0.5
	material := mesh.Material{Color: mgl32.Vec3{0.8, 0.4, 0.2}, Texture: &mesh.Texture{Mips: []*image.RGBA{checks, grey}}}
	r := newRig(t, bareYard+noSky, sized(64, 64))
	wall := mgl64.Vec3{0, 5000, 0}
	r.furnish([]*mesh.Model{modelOf(sheet(mgl32.Vec3{-900, -500, 0}, mgl32.Vec3{900, -500, 0}, mgl32.Vec3{0, 900, 0}), material)}, unplaced(wall))
	for distance, want := range map[float64][2]float32{1: {0, 0.8}, 200: {0.4, 0.4}} {
		albedo := r.aov(render.Frame{Camera: world.LookAt(wall.Add(mgl64.Vec3{0, 0, distance}), wall, 60)}, render.AOVAlbedo).Data
		low, high := float32(1), float32(0)
		for i := 0; i < len(albedo); i += 3 {
			low, high = min(low, albedo[i]), max(high, albedo[i])
		}
		if !(mgl32.Abs(low-want[0]) <= 0.03 && mgl32.Abs(high-want[1]) <= 0.03) {
			t.Errorf("from %g m red runs from %.2f to %.2f, want %v", distance, low, high, want)
		}
	}
}

func TestAMovingPropIsTracedAndFollowed(t *testing.T) {
	r := newRig(t, bareYard+noSky+`
[camera]
position = [0.0, 12.0]
look_at = [0.0, 1.0, 0.0]
[[prop]]
kind = "rock"
position = [9.0, -20.0]
[[prop]]
kind = "rock"
height = 3.0
route = "across"
[[route]]
name = "across"
points = [[-6.0, 0.0], [6.0, 0.0]]
speed = 6.0
`)
	ahead := []layout.ProbeRay{rayOf(mgl64.Vec3{}, r.world.Camera.Forward, 100)}
	for n, want := range map[int]uint32{0: layout.ObjectSky, 60: layout.ObjectProps + 1} {
		if got := r.probe(r.frame(n), layout.ProbeProps, ahead)[0].Object; got != want {
			t.Errorf("on frame %d the ray meets object %d, want %d", n, got, want)
		}
	}
	previous := r.frame(54)
	p := r.capture(r.frame(60), render.Request{AOVs: []render.AOV{render.AOVMotion, render.AOVDepth}, Previous: &previous})
	const middle = 45*160 + 80
	want := -0.6 / float64(p.AOVs[1].Data[middle]) * 45 / math.Tan(math.Pi/6)
	if got := float64(p.AOVs[0].Data[2*middle]); !(math.Abs(got-want) <= 0.05) {
		t.Errorf("it moved %.2f pixels, want %.2f", got, want)
	}
}

func TestAnOverfullDrawListGivesACoarserPicture(t *testing.T) {
	r := newRig(t, bareYard+noSky+"[[prop]]\nkind = \"pine\"\nposition = [0.0, 0.0]\n", sized(320, 180))
	var forest []world.Prop
	for i := range 400 {
		forest = append(forest, unplaced(mgl64.Vec3{float64(i%20*8 - 76), 0, float64(-30 - i/20*8)}))
	}
	r.furnish(mesh.Of(r.world), forest...)
	walk := func() (covered, clusters []int) {
		for n := range r.effort(6, 200) {
			// To and fro, across whatever brink there is.
			s := r.surfaces(render.Frame{Index: n, Camera: r.standing(0, float64(n%2), 8, 0, 0, 60)})
			pixels, last := 0, uint32(0)
			for _, word := range s.Words {
				if standsOut(word) {
					pixels, last = pixels+1, max(last, word&^layout.PropBit>>layout.ClusterBits)
				}
			}
			covered, clusters = append(covered, pixels), append(clusters, int(last)+1)
		}
		return covered, clusters
	}
	wantCovered, roomy := walk()

	var warnings []string
	room := roomy[0] * 3 / 4
	must(t, r.WithListRoom(room, func(w string) { warnings = append(warnings, w) }))
	covered, clusters := walk()
	if len(warnings) != 1 || !strings.Contains(warnings[0], "coarsely") {
		t.Errorf("the warnings are %q", warnings)
	}
	for n := range covered {
		if clusters[n] > room || covered[n] < wantCovered[n]*3/4 || (n >= 4 && covered[n] != covered[n-2]) {
			t.Fatalf("frame %d lists %d clusters of %d, and covers %v pixels of %v", n, clusters[n], room, covered, wantCovered[n])
		}
	}

	// Less room than any level of detail needs.
	must(t, r.WithListRoom(1, func(string) {}))
	if _, clusters := walk(); slices.Max(clusters) > 1 {
		t.Errorf("a list of one holds %d clusters", slices.Max(clusters))
	}
}

func TestRaysAndBothRasterizersSeeTheSameObjects(t *testing.T) {
	r := newRig(t, hamlet, sized(240, 135))
	r.WithFullDetail()
	f := r.frame(0)
	rays := make([]layout.ProbeRay, 240*135)
	for i := range rays {
		rays[i] = rayOf(mgl64.Vec3{}, r.unproject(f.Camera, i, 1).Sub(f.Camera.Position), 1e6)
	}
	hits := r.probe(f, layout.ProbeSurface, rays)
	var shadows [][]uint8
	for _, raster := range []scene.Raster{scene.RasterCompute, scene.RasterHardware} {
		r.change(func(s *scene.Settings) { s.Raster = raster })
		p := r.capture(f, render.Request{AOVs: []render.AOV{render.AOVID}, Views: []scene.View{scene.ViewSun}})
		same, objects := 0, map[uint32]bool{}
		for i, id := range p.AOVs[0].Labels {
			want := hits[i].Object
			if want >= layout.ObjectProps {
				want -= layout.ObjectProps - layout.ObjectBodies - 1 // after the one body
			}
			if objects[id] = true; id == want {
				same++
			}
		}
		share := float64(same) / float64(len(hits))
		if share < 0.995 || len(objects) != 8 {
			t.Fail()
		}
		t.Logf("%v agrees with rays on %.4f of the pixels, among %d objects", raster, share, len(objects))
		shadows = append(shadows, p.Views[0].Pix)
	}
	if same, _ := sameShadows(shadows[0], shadows[1]); same < 0.995 {
		t.Errorf("the rasterizers' shadows agree on only %.4f", same)
	}
}
