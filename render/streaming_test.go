package render_test

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/collide"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh"
	"github.com/firn/firn/snowmesh/field"
)

// rollingGround writes a raster at 1 m, and returns a function that reads it anew, by window, under
// the rest of a scene.
func rollingGround(t *testing.T, side int) func(r *rig, text string) {
	t.Helper()
	folder, waves := t.TempDir(), make([]float64, 3*side)
	for i := range waves {
		waves[i] = 14*math.Sin(float64(i)/61) + 1.2*math.Sin(float64(i)/9) + 0.04*math.Sin(float64(i)*1.3)
	}
	data := make([]byte, 0, 4*side*side)
	for n := range side * side {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(1500+waves[n%side]+0.6*waves[n%side/3+n/side])))
	}
	must(t, os.WriteFile(filepath.Join(folder, "ground.r32"), data, 0o600))
	return func(r *rig, text string) {
		t.Helper()
		sc, err := scene.Parse(filepath.Join(folder, "test.toml"), []byte("[terrain]\nfile = 'ground.r32'\ncell = 1\n"+text))
		must(t, err)
		r.world, err = world.Open(t.Context(), sc, r.settings, field.Options{WholeSamples: 32 * 32, CacheFolder: folder})
		must(t, err)
		must(t, r.SetWorld(r.world))
	}
}

const (
	tinyFlat = "[terrain]\nkind = 'flat'\nsize = 16\n"
	woods    = "[[scatter]]\nkind = 'pine'\nvariants = 1\ndensity = 25\nheight = [4, 6]\n"
)

func TestWorkersAndHistoryChangeNoCapture(t *testing.T) {
	r, open := newRig(t, tinyFlat+noSky, sized(64, 36), func(s *scene.Settings) { s.SnowBudget = 16 }), rollingGround(t, 320)
	hashes := map[[sha256.Size]byte]bool{}
	for _, workers := range []int{1, 8, 16} {
		r.change(func(s *scene.Settings) { s.Workers = workers })
		open(r, lowSun+walker+woods)
		if workers == 8 {
			must(t, r.Draw(render.Frame{Camera: r.standing(-150, -150, 2, 0, 0, 60)}))
			r.Reset()
		}
		p := r.capture(render.Frame{Camera: r.world.Camera}, render.Request{Views: []scene.View{scene.ViewFinal}, AOVs: []render.AOV{render.AOVDepth, render.AOVID}})
		hashes[sha256.Sum256(fmt.Append(nil, p.Views[0].Pix, p.AOVs[0].Data, p.AOVs[1].Labels))] = true
		if got := r.Streamer().Stats().Workers; got != workers {
			t.Errorf("%d workers ran, not %d", got, workers)
		}
	}
	if len(hashes) != 1 {
		t.Errorf("1, 8 and 16 workers give %d different captures", len(hashes))
	}
}

func TestPagedPropsAreDrawnTracedNumberedAndSolid(t *testing.T) {
	r := newRig(t, tinyFlat+noSky, sized(64, 36), func(s *scene.Settings) { s.SnowBudget = 16 })
	rollingGround(t, 640)(r, noSky+walker+woods+"[[prop]]\nkind = 'rock'\nposition = [0, 0]\n")
	if len(r.world.Props) != 1 || len(r.world.Stands()) != 2 {
		t.Fatalf("%d props and %d stands", len(r.world.Props), len(r.world.Stands()))
	}
	solids := collide.New(r.world)
	for n, corner := range []mgl64.Vec2{{-250, -250}, {250, 250}} { // far enough apart to reuse slots
		stand := r.world.Stands()[n]
		for x, z := range stand.Layer.Touching(corner, corner) {
			page := stand.Page(x, z)
			tree, id := page.Props[0].Position, page.IDs[0]
			c := world.LookAt(tree.Add(mgl64.Vec3{0, 3, 5}), tree.Add(mgl64.Vec3{0, 2, 0}), 40)
			at := render.Frame{Index: n, Camera: c}
			if got := r.aov(at, render.AOVID).Labels[18*64+32]; got != id || id < stand.FirstID || id > stand.LastID {
				t.Errorf("the tree has the id %d, and the picture %d", id, got)
			}
			if hit := r.probe(at, layout.ProbeProps, []layout.ProbeRay{{End: 100, Direction: calc.Narrow(c.Forward)}})[0].Distance; hit < 3 || hit > 5.5 {
				t.Errorf("a ray at the tree goes %g m", hit)
			}
			if end := solids.Fly(tree.Add(mgl64.Vec3{0, 2, 3}), mgl64.Vec3{0, 0, -3}, 0); end.Sub(tree.Add(mgl64.Vec3{0, 2, 0})).Len() < 0.2 {
				t.Error("a camera flies into the trunk")
			}
			if well, open := r.world.Field.Depth(tree[0], tree[2], 0), r.world.Field.WithObstaclePages(nil).Depth(tree[0], tree[2], 0); well > 0.6*open {
				t.Errorf("the snow is %g m deep at the trunk, and %g m without the tree", well, open)
			}
		}
	}
}

func TestWalkersStandOnWhatIsDrawnAcrossPagesAndLevels(t *testing.T) {
	r := newRig(t, tinyFlat+noSky, sized(128, 128), func(s *scene.Settings) { s.Quality = scene.QualityHigh })
	open := rollingGround(t, 1536)
	// worst compares each pixel within a distance with where feet come to rest there.
	worst := func(c world.Camera, within float64) (gap float64) {
		solids := collide.New(r.world)
		for i, depth := range r.surfaces(render.Frame{Camera: c}).Depth {
			if p := r.unproject(c, i, depth); p.Sub(c.Position).Len() < within {
				gap = max(gap, math.Abs(solids.Stand(p.Sub(mgl64.Vec3{0, 50, 0}), 0).Feet[1]-p[1]))
			}
		}
		return gap
	}
	// Four pages meet at 0.5, 0.5, and every 64 m from there. Levels change at 12, 24 and 48 m.
	// Coarser levels leave out sastrugi on purpose, so those are held to it only near the walker.
	for _, c := range []struct{ relief, within float64 }{{1, 10}, {0, 50}} {
		open(r, fmt.Sprintf("%s%s[snow]\nrelief = %g\n", noSky, walker, c.relief))
		gap := max(worst(r.standing(-2, -2, 2, 135, -25, 100), c.within), worst(r.standing(-2, -2, 2, 300, -15, 60), c.within))
		if t.Logf("relief %g: up to %g m away, feet are within %.1f mm of the picture", c.relief, c.within, 1000*gap); !(gap > 0 && gap <= 0.02) {
			t.Fail()
		}
	}
	// Such a frame has more pages than the device holds, so it builds in batches. A tile that read
	// another's page would be metres off.
	if gap := worst(r.standing(-4, -4, 60, 200, -30, 110), 700); !(gap > 0 && gap <= 1) {
		t.Errorf("from above, the picture is %g m off", gap)
	}
}

func TestLatePagesOpenNoCrack(t *testing.T) {
	r := newRig(t, tinyFlat+noSky, sized(160, 120), func(s *scene.Settings) {
		s.Streaming, s.ApplyLimit, s.SnowBudget = scene.StreamingAsync, 6, 16
	})
	rollingGround(t, 1024)(r, noSky+walker+snowing)
	found, _ := cracks(r, r.effort(4, 100))
	declined := 0
	for _, s := range r.stats {
		declined += s.Snow.Declined
	}
	if found > 0 || declined == 0 {
		t.Errorf("%d pixels of sky through the ground, with %d tiles waiting for pages; want none, with some", found, declined)
	}
	r.change(func(s *scene.Settings) { s.Streaming = scene.StreamingBlock })
	must(t, r.WithSnowFaults(snowmesh.Faults{NoJoins: true}))
	if found, _ := cracks(r, 2); found == 0 {
		t.Error("with joins off the test sees no cracks")
	}
}
