package render_test

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh"
	"github.com/firn/firn/snowmesh/edit"
)

// ploughed has a street over the origin, where tiles of every level meet.
const ploughed = noSky + `
[terrain]
kind = "flat"
size = 900.0
[[edit]]
kind = "plough"
path = [[-3.0, 9.0], [0.3, 0.2], [5.0, -14.0]]
width = 1.2
`

func (r *rig) newState() *world.State {
	r.t.Helper()
	s, err := world.NewState(r.world)
	must(r.t, err)
	return s
}

// crossStreet lays a stretch of the tracks of a walker and a sled, who go east over the street.
func crossStreet(s *world.State, from, to float64) {
	for gait, z := range map[edit.Gait]float64{edit.Boots: 0.1, edit.Runners: -1.2} {
		s.Edits().Lay(edit.Track{Gait: gait, Way: edit.WayFunc(func(d float64) edit.Pose {
			return edit.Pose{At: mgl64.Vec2{d - 5, z}, Heading: 90, Time: d}
		})}, from, to)
	}
}

func overStreet(s *world.State) render.Frame {
	return render.Frame{State: s, Time: 10, Camera: world.LookAt(mgl64.Vec3{-1, 3, 2.5}, mgl64.Vec3{-0.5, 0.4, 0}, 70)}
}

func TestATrackOutlastsEvictionAndARestart(t *testing.T) {
	tight := func(s *scene.Settings) { s.Quality, s.SnowBudget = scene.QualityHigh, 16 }
	r := newRig(t, ploughed, tight)
	here := overStreet(r.newState())
	untrodden := r.surfaces(here)
	crossStreet(here.State, 0, 10)
	first := r.surfaces(here)
	if same := agreement(untrodden, first); same > 0.99 {
		t.Fatalf("the tracks leave %.3f of the picture as it was", same)
	}

	away := here
	for _, x := range []float64{400, -400} {
		away.Camera.Position[0] = x
		r.surfaces(away)
	}
	for _, tile := range r.Tiles(nil) {
		if tile.Level < 4 && math.Abs(tile.X) < 50 {
			t.Fatalf("%+v was not evicted", tile)
		}
	}
	if !slices.Equal(r.surfaces(here).Depth, first.Depth) {
		t.Error("the tracks changed while the camera was away")
	}

	file := filepath.Join(t.TempDir(), "tracks.save")
	must(t, here.State.Save().WriteFile(file))
	save, err := world.ReadSave(file)
	must(t, err)
	restarted := newRig(t, ploughed, tight)
	here.State, err = world.Resume(restarted.world, save)
	must(t, err)
	if !slices.Equal(restarted.surfaces(here).Depth, first.Depth) {
		t.Error("the tracks changed in a save")
	}
}

func TestEditsShowAtOnceAndAlikeOnBothPaths(t *testing.T) {
	r := newRig(t, ploughed, func(s *scene.Settings) { s.SnowBudget = 12 })
	// grow makes the marks a little at a time, and says whether a cold start draws the same.
	grow := func() (render.Surfaces, bool) {
		f := overStreet(r.newState())
		r.surfaces(f)
		for n, steps := 0.0, float64(r.effort(2, 40)); n < steps; n++ {
			crossStreet(f.State, 10*n/steps, 10*(n+1)/steps)
			must(t, f.State.Edits().Apply(edit.Edit{Kind: edit.Fill, Path: []mgl64.Vec2{{-2, 0.9}}, Width: 0.5, Depth: 0.3 / steps}, edit.Snow{}))
			if found := holes(r.surfaces(f), r.settings.Size.Width); found > 0 {
				t.Errorf("%d pixels of sky through the snow", found)
			}
		}
		grown := r.surfaces(f)
		if built := r.lastSnow().TilesBuilt; built > 0 {
			t.Errorf("a frame with no new edit built %d tiles", built)
		}
		r.Reset()
		return grown, slices.Equal(grown.Depth, r.surfaces(f).Depth)
	}
	cached, cachedIsFresh := grow()
	r.change(legacyPath)
	legacy, legacyIsFresh := grow()
	if same := agreement(cached, legacy); same < 0.999 || !cachedIsFresh || !legacyIsFresh {
		t.Errorf("the paths agree on %.4f; as from a cold start: cached %v, legacy %v", same, cachedIsFresh, legacyIsFresh)
	}
	r.change(func(s *scene.Settings) { s.SnowPath = scene.SnowCached })
	must(t, r.WithSnowFaults(snowmesh.Faults{NoEditRebuilds: true}))
	if _, fresh := grow(); fresh {
		t.Error("with rebuilds off the test sees no stale tile")
	}
}

func TestAnEditThatIsHalfBuiltHasNoCracks(t *testing.T) {
	r := newRig(t, ploughed+snowing, sized(320, 240), func(s *scene.Settings) { s.SnowBudget, s.Streaming = 12, scene.StreamingAsync })
	f := overStreet(r.newState())
	f.Camera = world.LookAt(mgl64.Vec3{0, 2.5, 6}, mgl64.Vec3{0, 0.4, 0}, 90)
	r.surfaces(f)
	must(t, f.State.Edits().Apply(edit.Edit{Kind: edit.Fill, Path: []mgl64.Vec2{{-20, -6}, {20, 1}}, Width: 6, Depth: 1}, edit.Snow{}))
	late := 0
	for range r.effort(3, 30) {
		f.Time += 0.3
		if found := holes(r.surfaces(f), r.settings.Size.Width); found > 0 {
			t.Errorf("%d pixels of sky through the snow", found)
		}
		late += r.lastSnow().Late
	}
	if late == 0 {
		t.Error("no tile was late")
	}
}

func TestAOVsShowTheFieldsTracks(t *testing.T) {
	r := newRig(t, ploughed)
	f := overStreet(r.newState())
	f.Camera = world.LookAt(mgl64.Vec3{-1.2, 1.9, 0}, mgl64.Vec3{-1.2, 0, 0}, 70)
	crossStreet(f.State, 0, 10)
	p := r.capture(f, render.Request{AOVs: []render.AOV{render.AOVPosition, render.AOVSnow, render.AOVClass}})
	track := uint32(slices.Index(scene.CommonClasses(), "track"))
	var worst float64
	tracks := map[bool]int{} // by whether they are beside the street
	for i, got := range p.AOVs[1].Data {
		at := mgl64.Vec2{float64(p.AOVs[0].Data[3*i]), float64(p.AOVs[0].Data[3*i+2])}
		// The picture has the field's values at the corners of 3 cm cells.
		var depth, packed float64
		for corner := range 4 {
			x, z := math.Floor(32*at[0])+float64(corner%2), math.Floor(32*at[1])+float64(corner/2)
			d, p := f.State.Field().Sample(edit.Query{At: mgl64.Vec2{x / 32, z / 32}, Seconds: f.Time})
			weight := (1 - math.Abs(32*at[0]-x)) * (1 - math.Abs(32*at[1]-z))
			depth, packed = depth+weight*d, packed+weight*p
		}
		worst = max(worst, math.Abs(float64(got)-depth))
		isTrack := p.AOVs[2].Labels[i] == track
		if isTrack != (packed > 0.3) && math.Abs(packed-0.3) > 0.02 {
			t.Fatalf("at %v the class is %d, where the snow is packed to %.2f", at, p.AOVs[2].Labels[i], packed)
		} else if isTrack {
			tracks[at[0] < -1.5]++
		}
	}
	if !(worst <= 0.001) || tracks[true] < 100 || tracks[false] < 1000 {
		t.Fail()
	}
	t.Logf("the AOV is %.2f mm off at worst; pixels of track: %v", 1000*worst, tracks)
}
