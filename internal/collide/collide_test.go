package collide

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
)

const tick = 1.0 / 60

func bareWorld(t testing.TB, text string) *world.World {
	t.Helper()
	sc, err := scene.Parse("test.toml", []byte("[terrain]\nkind = \"flat\"\nsize = 8000.0\n[snow]\ndepth = 0.0\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	w, err := world.New(sc, sc.Settings)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// cube is a model one metre wide, about its origin.
func cube() *mesh.Model {
	var m mesh.Mesh
	for i := range 8 {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: mgl32.Vec3{float32(i&1) - 0.5, float32(i>>1&1) - 0.5, float32(i>>2) - 0.5}})
	}
	for _, f := range [][4]uint32{{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}} {
		m.Triangles = append(m.Triangles, mesh.Triangle{Corners: [3]uint32{f[0], f[1], f[2]}}, mesh.Triangle{Corners: [3]uint32{f[0], f[2], f[3]}})
	}
	return &mesh.Model{LODs: []mesh.LOD{mesh.NewLOD(m, 0)}, Bounds: around(vec{}, vec{0.5, 0.5, 0.5})}
}

type block struct{ centre, size vec }

// eitherWay runs a test with the blocks as bodies, and as props that are stretched, turned and mirrored.
func eitherWay(t *testing.T, blocks []block, test func(*testing.T, *Solids)) {
	text, props := "", *bareWorld(t, "")
	mesh.Give(&props, []*mesh.Model{cube()})
	for _, b := range blocks {
		text += fmt.Sprintf("[[body]]\nshape = \"box\"\nposition = [%f, %f, %f]\nsize = [%f, %f, %f]\n",
			b.centre[0], b.centre[1], b.centre[2], b.size[0], b.size[1], b.size[2])
		props.Props = append(props.Props, world.Prop{
			Position: b.centre, Rotation: mgl64.QuatRotate(math.Pi/2, vec{0, 1, 0}), Scale: vec{-b.size[2], b.size[1], b.size[0]},
		})
	}
	t.Run("bodies", func(t *testing.T) { test(t, New(bareWorld(t, text))) })
	t.Run("props", func(t *testing.T) { test(t, New(&props)) })
}

func walkFor(s *Solids, w *Walker, velocity vec, seconds float64) {
	for i := range int(math.Round(seconds / tick)) {
		s.Walk(w, velocity.Mul(tick), float64(i)*tick, tick)
	}
}

func TestWalkingNorthForFourMetres(t *testing.T) {
	ledge := func(height float64) []block { return []block{{vec{0, height / 2, -7}, vec{20, height, 10}}} }
	var stairs []block
	for i := range 10 {
		stairs = append(stairs, block{vec{0, 0.09 + 0.18*float64(i), -6 - 0.25*float64(i)}, vec{2, 0.18, 10}})
	}
	for _, c := range []struct {
		name   string
		blocks []block
		east   float64
		want   vec
	}{
		{"a wall stops", ledge(3), 0, vec{0, 0, Radius - 2}},
		{"a wall at an angle slides", ledge(3), 1, vec{4, 0, Radius - 2}},
		{"a corner holds", append(ledge(3), block{vec{2, 1, 0}, vec{1, 2, 9}}), 1, vec{1.5 - Radius, 0, Radius - 2}},
		{"a low ledge is a step", ledge(StepHeight - 0.01), 0, vec{0, StepHeight - 0.01, -4}},
		{"a high one is not", ledge(0.8), 0, vec{0, 0, Radius - 2}},
		{"stairs", stairs, 0, vec{0, 1.8, -4}},
		{"a door lets through", []block{{vec{-1, 1, -2}, vec{1.2, 2, 0.1}}, {vec{1, 1, -2}, vec{1.2, 2, 0.1}}, {vec{0, 2.4, -2}, vec{3, 1, 0.1}}}, 0, vec{0, 0, -4}},
		{"a low beam does not", []block{{vec{0, 1.5, -2.05}, vec{3, 0.1, 0.1}}}, 0, vec{0, 0, Radius - 2}},
	} {
		t.Run(c.name, func(t *testing.T) {
			eitherWay(t, c.blocks, func(t *testing.T, s *Solids) {
				var w Walker
				if walkFor(s, &w, vec{c.east, 0, -1}, 4); !(w.Feet.Sub(c.want).Len() <= 0.005) || w.Airborne {
					t.Errorf("ended as %+v, want at %v", w, c.want)
				}
			})
		})
	}
}

func TestAWalkerFallsOntoARoofAndOffIt(t *testing.T) {
	eitherWay(t, []block{{vec{0, 1.5, 0}, vec{2, 3, 2}}}, func(t *testing.T, s *Solids) {
		w := Walker{Feet: vec{0, 100, 0}, Airborne: true}
		if walkFor(s, &w, vec{}, 2); !(math.Abs(w.Feet[1]-(100-gravity*2)) <= 1e-6) {
			t.Errorf("after 2 s of free fall from 100 m: %+v", w)
		}
		if walkFor(s, &w, vec{}, 3); math.Abs(w.Feet[1]-3) > 1e-4 || w.Airborne {
			t.Errorf("should stand on the roof: %+v", w)
		}
		if got := s.Stand(vec{0, 3.3, 0}, 0); !(got.Feet.Sub(w.Feet).Len() <= 1e-4) || got.Airborne || !s.Stand(vec{0, 6, 0}, 0).Airborne {
			t.Errorf("a camera just over the roof stands as %+v", got)
		}
		if walkFor(s, &w, vec{1, 0, 0}, 1.2); w.Feet[1] < 2.5 || !w.Airborne {
			t.Errorf("should have begun to fall: %+v", w)
		}
		if walkFor(s, &w, vec{}, 2); w.Feet[1] != 0 || !(w.Feet[0] >= 1+Radius-slack) {
			t.Errorf("should stand beside the wall: %+v", w)
		}
	})
}

func TestNoMoveLeavesARoomWithThinWalls(t *testing.T) {
	const thin = 0.001
	eitherWay(t, []block{
		{vec{-2, 1.5, 0}, vec{thin, 3, 4}}, {vec{2, 1.5, 0}, vec{thin, 3, 4}},
		{vec{0, 1.5, -2}, vec{4, 3, thin}}, {vec{0, 1.5, 2}, vec{4, 3, thin}}, {vec{0, 3, 0}, vec{4, thin, 4}},
		{vec{1.5, 0.2, 1}, vec{1, 0.4, 2}}, {vec{-1.5, 0.25, 1}, vec{1, 0.5, 2}},
	}, func(t *testing.T, s *Solids) {
		rapid.Check(t, func(t *rapid.T) {
			w, eye := Walker{}, vec{0, 1, 0}
			axis := rapid.OneOf(rapid.Float64Range(-1, 1), rapid.Float64Range(-500, 500))
			for range 3 {
				step := vec{axis.Draw(t, "x"), axis.Draw(t, "y"), axis.Draw(t, "z")}
				s.Walk(&w, step, 0, 0.25)
				eye = s.Fly(eye, step, 0)
				for _, p := range []vec{w.Feet.Add(vec{1: stature - Radius}), eye} {
					if most := Radius - slack; !(max(math.Abs(p[0]), math.Abs(p[2])) < 2-most && p[1] < 3-most && p[1] >= Radius) {
						t.Fatalf("the walker is %+v and the camera at %v", w, eye)
					}
				}
			}
		})
	})
}

func TestRoundBodies(t *testing.T) {
	s := New(bareWorld(t, `
[[body]]
shape = "sphere"
position = [0.0, 0.0, 0.0]
size = [20.0, 4.0, 20.0]
[[body]]
shape = "snowman"
position = [50.0, 0.0]
size = [1.0, 2.0, 1.0]`))
	w := Walker{Feet: vec{6, 9, 0}, Airborne: true}
	if walkFor(s, &w, vec{}, 2); !(math.Abs(w.Feet[1]-1.6) <= 1e-3) {
		t.Errorf("on the dome: %+v, want 1.6 m up", w)
	}
	if eye := s.Fly(vec{50, 1, 5}, vec{0, 0, -9}, 0); !(math.Abs(eye[2]-0.5-Radius) <= 1e-6) {
		t.Errorf("a flight at the snowman ends at %v", eye)
	}
}

func TestWhatMovesPushesAWalkerAside(t *testing.T) {
	for _, thing := range []string{"[[body]]\nshape = \"box\"\nsize = [1.0, 2.0, 1.0]", "[[prop]]\nkind = \"cabin\""} {
		s := New(bareWorld(t, thing+"\nroute = \"east\"\n[[route]]\nname = \"east\"\npoints = [[-12.0, 0.0], [10.0, 0.0]]\nspeed = 2.0"))
		var w Walker
		if walkFor(s, &w, vec{}, 8); !(w.Feet.Len() >= 2) {
			t.Errorf("%s: the walker is still at %v", thing, w.Feet)
		}
	}
}

func TestTheClosestPointOfATriangle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		point := rapid.Custom(func(t *rapid.T) (p vec) {
			for i := range p {
				p[i] = float64(rapid.IntRange(-4, 4).Draw(t, "coordinate"))
			}
			return p
		})
		tri, p := triangle{corners: [3]vec{point.Draw(t, "a"), point.Draw(t, "b"), point.Draw(t, "c")}}, point.Draw(t, "p")
		const steps = 40
		least := math.Inf(1)
		for i := range steps + 1 {
			for j := range steps + 1 - i {
				q := tri.corners[0].Mul(float64(i)).Add(tri.corners[1].Mul(float64(j))).Add(tri.corners[2].Mul(float64(steps - i - j)))
				least = min(least, q.Mul(1.0/steps).Sub(p).Len())
			}
		}
		if got := tri.closest(p).Sub(p).Len(); !(got <= least+1e-9 && got > least-0.3) {
			t.Fatalf("the distance is %g, and a search found %g", got, least)
		}
	})
}

// forest has a pine to each 100 m².
func forest(t testing.TB, count int) *world.World {
	pine, err := mesh.Generate("pine", 1)
	if err != nil {
		t.Fatal(err)
	}
	w, random, side := *bareWorld(t, ""), rand.New(rand.NewPCG(1, 2)), 10*math.Sqrt(float64(count))
	mesh.Give(&w, []*mesh.Model{pine})
	for range count {
		at := vec{(random.Float64() - 0.5) * side, 0, (random.Float64() - 0.5) * side}
		w.Props = append(w.Props, world.Prop{Position: at, Rotation: mgl64.QuatRotate(at[0], vec{0, 1, 0}), Scale: vec{1, 1, 1}})
	}
	return &w
}

func TestTheIndexFindsWhatASearchOfAllPropsDoes(t *testing.T) {
	w := forest(t, 2000)
	s := New(w)
	for _, p := range w.Props[:20] {
		var all nearby
		box := around(p.Position.Add(vec{0, 2, 0}), vec{3, 1, 3})
		for i := range w.Props {
			all.addProp(w, &w.Props[i], box, false)
		}
		if s.gather(box, false); len(s.near.triangles) != len(all.triangles) || all.empty() {
			t.Fatalf("%d triangles, want %d", len(s.near.triangles), len(all.triangles))
		}
	}
	var walker Walker
	if n := testing.AllocsPerRun(300, func() { s.Walk(&walker, vec{0.1, 0, 0.05}, 0, tick) }); n > 0 {
		t.Errorf("a step allocates %g times", n)
	}
}

func BenchmarkIndexHalfAMillionProps(b *testing.B) {
	w := forest(b, 500_000)
	for b.Loop() {
		New(w)
	}
}

func BenchmarkRunAmongHalfAMillionProps(b *testing.B) {
	s, w, heading := New(forest(b, 500_000)), Walker{}, 0.0
	for b.Loop() {
		heading += 0.002
		s.Walk(&w, vec{math.Cos(heading), 0, math.Sin(heading)}.Mul(5.6*tick), 0, tick)
	}
}
