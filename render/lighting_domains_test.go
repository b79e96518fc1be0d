package render_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/reservoir"
)

// addPane hangs a level square of two triangles, which glows downwards, in the studio's world.
func (s studio) addPane(centre, scale mgl64.Vec3, luminance float32) {
	var m mesh.Mesh
	for _, corner := range []mgl32.Vec3{{-0.5, 0, -0.5}, {0.5, 0, -0.5}, {0.5, 0, 0.5}, {-0.5, 0, 0.5}} {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: corner, Normal: mgl32.Vec3{0, -1, 0}})
	}
	m.Triangles = []mesh.Triangle{{Corners: [3]uint32{0, 1, 2}}, {Corners: [3]uint32{0, 2, 3}}}
	w := *s.world
	w.Props = append(slices.Clip(w.Props), world.Prop{Model: len(mesh.Of(&w)), Position: centre, Rotation: mgl64.QuatIdent(), Scale: scale, Class: "lamp"})
	mesh.Give(&w, append(slices.Clip(mesh.Of(&w)), &mesh.Model{
		Name: "pane", Class: "lamp", LODs: []mesh.LOD{mesh.NewLOD(m, 0)},
		Materials: []mesh.Material{{Emission: mgl32.Vec3{luminance, luminance, luminance}}},
		Bounds:    mesh.Box{Min: mgl64.Vec3{-0.5, 0, -0.5}, Max: mgl64.Vec3{0.5, 0, 0.5}},
	}))
	s.world = &w
	must(s.t, s.SetWorld(s.world))
}

// directOnly is a small picture of the unfiltered light that has not bounced.
func directOnly(s *scene.Settings) {
	s.Size, s.Bounces, s.NoDenoise = scene.Size{Width: 64, Height: 32}, 0, true
}

// unreused spares a picture the colour noise of a reservoir's one sample.
func unreused(s *scene.Settings) { s.Sampler = scene.SamplerRIS }

// matches holds the sampler and the reference to the exact light on level
// ground, in each channel and on each half of the picture.
func (s studio) matches(name string, exact func(at mgl64.Vec3, seconds float64) mgl64.Vec3) {
	s.t.Helper()
	const frames, rays = 3, 48
	must(s.t, s.SetEffort(render.Effort{LampRays: rays, Paths: rays}))
	defer func() { must(s.t, s.SetEffort(render.Effort{})) }()
	position := s.light(frames).position
	l, err := s.WorkLight(s.t.Context(), 2*rays)
	must(s.t, err)

	last := s.frame(frames - 1)
	var want, sampled, traced [2]mgl64.Vec3
	for i, p := range l.Pixels {
		half := 2 * (i % l.Width) / l.Width
		want[half] = want[half].Add(exact(sitePosition(position, i%l.Width, i/l.Width, last.Index), last.Time))
		for c := range 3 {
			sampled[half][c] += float64(p.Sampled[c])
			traced[half][c] += float64(p.Traced[c])
		}
	}
	var worst [2]float64
	for i, got := range [...][2]mgl64.Vec3{sampled, traced} {
		for half := range got {
			worst[i] = max(worst[i], got[half].Sub(want[half]).Len()/want[half].Len())
		}
	}
	s.t.Logf("%s: the sampler is off by %.2f%%, and the reference by %.2f%%", name, 100*worst[0], 100*worst[1])
	if !(max(worst[0], worst[1]) < 0.015) {
		s.t.Errorf("%s: want %v, but sampled %v and traced %v", name, want, sampled, traced)
	}
}

func grey(x float64) mgl64.Vec3 { return mgl64.Vec3{x, x, x} }

// fromLamps is their light on level, white ground.
func fromLamps(lamps []world.Lamp, at mgl64.Vec3, seen func(lamp mgl64.Vec3) bool) (sum mgl64.Vec3) {
	for _, l := range lamps {
		to := l.Position.Sub(at)
		beam := 1.0
		if rim := math.Cos(mgl64.DegToRad(l.Angle / 2)); l.Aim != (mgl64.Vec3{}) {
			x := mgl64.Clamp(0.5+5*(-to.Normalize().Dot(l.Aim)-rim)/(1-rim), 0, 1)
			beam = x * x * (3 - 2*x)
		}
		if seen(l.Position) {
			sum = sum.Add(l.Intensity.Mul(beam * to.Y() / math.Pi / math.Pow(to.Len(), 3)))
		}
	}
	return sum
}

// fromPane is Lambert's formula for the light of a polygon.
func fromPane(centre, scale mgl64.Vec3, luminance float64, at mgl64.Vec3) mgl64.Vec3 {
	corner := func(i int) mgl64.Vec3 {
		x, z := [...]float64{-0.5, 0.5, 0.5, -0.5}[i%4], [...]float64{-0.5, -0.5, 0.5, 0.5}[i%4]
		return centre.Add(mgl64.Vec3{x * scale.X(), 0, z * scale.Z()}).Sub(at).Normalize()
	}
	var sum float64
	for i := range 4 {
		sum += math.Acos(corner(i).Dot(corner(i+1))) * corner(i).Cross(corner(i+1)).Normalize().Y()
	}
	return grey(luminance * math.Abs(sum) / (2 * math.Pi))
}

// fromTube sums over patches of a tube's wall.
func fromTube(w *world.World, at mgl64.Vec3, seconds float64) (sum mgl64.Vec3) {
	const along, around = 8, 16
	tube := w.Tubes[0]
	for _, s := range w.Segments(0, seconds, nil) {
		axis := s.B.Sub(s.A)
		side := axis.Cross(mgl64.Vec3{0, 1, 0}).Normalize()
		area := axis.Len() * 2 * math.Pi * tube.Radius / (along * around)
		for i := range along * around {
			share := (float64(i/around) + 0.5) / along
			normal := mgl64.QuatRotate(2*math.Pi*float64(i)/around, axis.Normalize()).Rotate(side)
			to := s.A.Add(axis.Mul(share)).Add(normal.Mul(tube.Radius)).Sub(at)
			colour := s.ColorA.Mul(1 - share).Add(s.ColorB.Mul(share))
			sum = sum.Add(colour.Mul(tube.Luminance * area * max(-normal.Dot(to), 0) * to.Y() / (math.Pi * to.LenSqr() * to.LenSqr())))
		}
	}
	return sum
}

func testDomains(_ *testing.T, s studio) {
	ground := darkGround + lookingDownFrom(2)
	always := func(mgl64.Vec3) bool { return true }

	s.set(ground+lampAt(-1, 3, 0, 100, 0)+"aim = [0.0, 0.0, 0.0]\nangle = 50.0\n", directOnly, unreused)
	s.matches("spot", func(at mgl64.Vec3, _ float64) mgl64.Vec3 { return fromLamps(s.world.Lamps, at, always) })

	s.set(darkGround+slats+lampAt(-1, 6, 0, 200, 0)+lampAt(0.5, 2.5, -1, 40, 0), directOnly, unreused)
	s.matches("points behind slats", func(at mgl64.Vec3, _ float64) mgl64.Vec3 {
		return fromLamps(s.world.Lamps, at, func(lamp mgl64.Vec3) bool {
			return !slices.ContainsFunc(yardBoxes, func(b [2]mgl64.Vec3) bool { return meetsBox(at, lamp, b[0], b[1]) })
		})
	})

	for name, tube := range map[string]string{"garland": garland, "rolling trail": overhead + trail} {
		s.set(ground+tube+"radius = 0.004\n", directOnly, unreused)
		s.matches(name, func(at mgl64.Vec3, seconds float64) mgl64.Vec3 { return fromTube(s.world, at, seconds) })
	}

	s.set(ground+overhead+"[[body]]\nshape = 'sphere'\nsize = 2.0\nroute = 'over'\nluminance = 100.0\n", directOnly, unreused)
	s.matches("moving ball", func(at mgl64.Vec3, seconds float64) mgl64.Vec3 {
		ball := s.world.Bodies(seconds, nil)[0]
		return fromLamps([]world.Lamp{{Position: ball.Position, Intensity: ball.Color.Mul(100 * math.Pi)}}, at, always)
	})

	// The wide pane is so near, for its size, that samples and cosine rays share its light.
	for name, scale := range map[string]mgl64.Vec3{"mirrored pane": {-1, 1, 0.5}, "wide pane": {9, 1, 7}} {
		centre := mgl64.Vec3{1, 2.2, 0}
		s.set(ground, directOnly, unreused)
		s.addPane(centre, scale, 100)
		s.matches(name, func(at mgl64.Vec3, _ float64) mgl64.Vec3 { return fromPane(centre, scale, 100, at) })
	}
}

func testPastTheCap(t *testing.T, s studio) {
	s.WithManifestLimits(reservoir.Limits{Reused: 1, Triangles: 2})
	defer s.WithManifestLimits(reservoir.Limits{})
	s.set(darkGround+lookingDownFrom(2)+lampAt(-1, 2.5, 0, 100, 0)+lampAt(1, 2.5, 0, 200, 0.1), directOnly)
	left, right, scale := mgl64.Vec3{-2, 3, 0}, mgl64.Vec3{2, 3, 0}, mgl64.Vec3{3, 1, 3}
	s.addPane(left, scale, 30)
	s.addPane(right, scale, 30)
	s.matches("two lamps and two panes", func(at mgl64.Vec3, _ float64) mgl64.Vec3 {
		return fromLamps(s.world.Lamps, at, func(mgl64.Vec3) bool { return true }).Add(fromPane(left, scale, 30, at)).Add(fromPane(right, scale, 30, at))
	})
	if got := s.stats[len(s.stats)-1].Reservoir; got.Producers != 4 || got.ManifestCap != 1 {
		t.Errorf("there are %d producers under a cap of %d; want two lamps and two triangles, and 1", got.Producers, got.ManifestCap)
	}
	domains := s.view(s.frame(3), scene.ViewDomain)
	if past := shareOf(domains, domains.Rect, legendColour(scene.ViewDomain, "sphere")) + shareOf(domains, domains.Rect, legendColour(scene.ViewDomain, "triangle")); past > 0 {
		t.Errorf("%.0f%% of the reservoirs hold a producer past the cap", 100*past)
	}
}
