package render_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

const darkYard = `
[render]
snow-budget = 6
clay = true
no-denoise = true
[terrain]
size = 24.0
[snow]
depth = 0.5
relief = 0.0
wind = { speed = 0 }
[sky]
model = "none"
`

// A scene's own walker and sled are the known answer for a party's, which are posed in another way.
func TestMembersAreDrawnAsBodiesAreAndKeepTheirIDs(t *testing.T) {
	r := newRig(t, darkYard+`
[[route]]
name = "west"
points = [[-9, -2], [-3, 2]]
[[route]]
name = "east"
points = [[3, -2], [9, 2]]
[[body]]
shape = "walker"
route = "west"
start = 2
[[body]]
shape = "sled"
route = "west"
[[party]]
route = "east"
members = ["walker", "sled"]
lanterns = 0
`, unlitSmall, func(s *scene.Settings) { s.SnowDepth = scene.Some(0.0) })
	state, all := r.newState(), render.Request{AOVs: []render.AOV{render.AOVID, render.AOVDepth, render.AOVMotion}}
	look := func(x float64) []render.Plane {
		f := render.Frame{Time: 1.8, Camera: world.LookAt(mgl64.Vec3{x, 1.1, 3}, mgl64.Vec3{x, 0.7, 0}, 45), State: state}
		before := f
		before.Time, all.Previous = 1.7, &before
		return r.capture(f, all).AOVs
	}
	bodies, members := look(-6), look(6)
	covered, wrong := 0, 0
	for pixel, id := range bodies[0].Labels {
		differs := func(plane, i int, by float64) bool {
			return !(math.Abs(float64(bodies[plane].Data[i]-members[plane].Data[i])) <= by)
		}
		if id < 2 && members[0].Labels[pixel] < 2 {
			continue
		}
		if covered++; members[0].Labels[pixel] != id+2 || differs(1, pixel, 0.01) || differs(2, 2*pixel, 0.1) || differs(2, 2*pixel+1, 0.1) {
			wrong++
		}
	}
	if covered < 200 || wrong > covered/25 {
		t.Errorf("%d of %d pixels differ in id, depth or motion", wrong, covered)
	}

	// The sled comes back alone, in the walker's slot, while the clock stands still.
	_, err := state.Queue().Do(state.Party(0).Return("out"))
	must(t, err)
	sled := state.Party(0).Arrival("in")
	sled.Members = []string{"party 1/02"}
	_, err = state.Queue().Do(sled)
	must(t, err)
	ids := look(6)[0].Labels
	if slices.Sort(ids); !slices.Equal(slices.Compact(ids), []uint32{0, 1, 5}) || r.world.Objects()[5].Name != "party 1/02" {
		t.Errorf("the ids are %v", slices.Compact(ids))
	}
}

func TestLampsThatComeAndGoLightAsTheyShould(t *testing.T) {
	r := newRig(t, darkYard+`
[[lamp]]
position = [-6.0, 2.5, 0.0]
candela = 100.0
color = [1.0, 0.0, 0.0]
[[route]]
name = "here"
points = [[0, 8], [9, 8]]
[[party]]
route = "here"
members = 1
speed = 0
near = 0
`, func(s *scene.Settings) { s.Size, s.Bounces = scene.Size{Width: 48, Height: 32}, 0 })
	state, n := r.newState(), 0
	check := func(what string, channels int, lamps ...world.Lamp) {
		t.Helper()
		n++
		f := render.Frame{Index: n, Time: float64(n) / 60, Camera: world.LookAt(mgl64.Vec3{0, 1.5, 0}, mgl64.Vec3{}, 60), State: state}
		planes := r.capture(f, render.Request{AOVs: []render.AOV{render.AOVRadiance, render.AOVPosition}}).AOVs
		var got, want mgl64.Vec3
		for i := 0; i < len(planes[0].Data); i += 3 {
			at := func(p render.Plane) mgl64.Vec3 {
				return mgl64.Vec3{float64(p.Data[i]), float64(p.Data[i+1]), float64(p.Data[i+2])}
			}
			got = got.Add(at(planes[0]))
			for _, l := range lamps {
				to := l.Position.Sub(at(planes[1]))
				want = want.Add(l.Intensity.Mul(0.8 / math.Pi * to[1] / math.Pow(to.Len(), 3)))
			}
		}
		clear(got[channels:])
		if !(got.Sub(want).Len() < 0.08*want.Len()) {
			t.Errorf("%s: the snow gives %.1f, want %.1f", what, got, want)
		}
	}
	red := r.world.Lamps[0]
	check("at first", 3, red)

	moved := red
	moved.Position = mgl64.Vec3{3, 2.5, 1}
	must(t, state.SetLamp(0, moved))
	check("moved", 3, moved)

	green := world.Lamp{Position: mgl64.Vec3{0, 3, -3}, Intensity: mgl64.Vec3{0, 100, 0}}
	added, err := state.AddLamp(green)
	must(t, err)
	// New light takes some frames to fill the history, and must leave the samples of the old alone.
	check("the red, as another comes", 1, moved)
	r.Reset()
	check("with one more", 3, moved, green)

	state.RemoveLamp(added)
	state.RemoveLamp(0)
	r.Reset()
	check("as at first", 3, red)

	_, err = state.Queue().Do(state.Party(0).Arrival("in"))
	must(t, err)
	must(t, state.SetLamp(0, world.Lamp{}))
	lantern, _ := state.LooseLamp(state.LampSlots() - 1)
	r.Reset()
	check("by a lantern alone", 3, lantern)

	must(t, r.Finish())
	if first, last := r.stats[1].Reservoir.Producers, r.stats[len(r.stats)-1]; last.Reservoir.Producers != first || last.Queue.Present != 1 {
		t.Errorf("the producers went from %d to %d, with %+v", first, last.Reservoir.Producers, last.Queue)
	}

	const ofTheRig = 1 // its copy of the passes' times
	// The member's prints take memory now and then, so the measure is the median frame.
	allocations := make([]float64, 7)
	r.stats = slices.Grow(r.stats, 2*len(allocations))
	for i := range allocations {
		allocations[i] = testing.AllocsPerRun(1, func() {
			n++
			moved.Position[0] += 0.05
			must(t, state.SetLamp(0, moved))
			must(t, r.Draw(render.Frame{Index: n, Time: float64(n) / 60, Camera: world.LookAt(mgl64.Vec3{0, 1.5, 0}, mgl64.Vec3{}, 60), State: state}))
		}) - ofTheRig
	}
	if slices.Sort(allocations); allocations[len(allocations)/2] > 0 {
		t.Errorf("frames with a member and a moving lamp make %v allocations", allocations)
	}
}
