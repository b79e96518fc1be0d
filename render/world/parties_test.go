package world

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render/queue"
)

// crossing has two parties, whose routes cross at the origin. The hikers' leader starts at x = -6.
const crossing = plain + `
[[route]]
name = "east"
points = [[-10, 0], [150, 0]]
speed = 2
[[route]]
name = "south"
points = [[0, -12], [0, 20], [20, 20], [20, -12]]
loop = true
[[party]]
name = "hikers"
route = "east"
members = ["walker", "sled", "walker"]
lanterns = 2
near = 20
[[party]]
name = "pair"
route = "south"
members = 2
near = 20
`

const hikers, pair = 0, 1

// waist is the height of a walker's centre on the plain.
var waist = 0.5 - sinking(0.5, 0) + 1.75/2

var nearby, faraway = LookAt(vec{0, 2, 5}, vec{}, 60), LookAt(vec{-190, 2, -190}, vec{}, 60)

// A film runs a state at 60 frames a second.
type film struct {
	*State
	t      testing.TB
	frame  int
	camera Camera
}

func newFilm(t testing.TB, text string, camera Camera) *film {
	w, _ := build(text)
	f := &film{State: must(NewState(w)), t: t, camera: camera}
	f.Advance(0, camera)
	return f
}

func (f *film) run(frames int) {
	for range frames {
		f.frame++
		f.Advance(float64(f.frame)/60, f.camera)
	}
}

func (f *film) wantPresent(party, members int) {
	f.t.Helper()
	if p := f.Party(party); p.Present != members {
		f.t.Fatalf("frame %d: %+v, want %d present", f.frame, p, members)
	}
}

func (f *film) wantStatus(key string, status queue.Status, blocker string) {
	f.t.Helper()
	if o, _ := f.Queue().Find(key); o.Status != status || !strings.Contains(o.Blocker, blocker) {
		f.t.Fatalf("%s is %q by %q, want %s by %q", key, o.Status, o.Blocker, status, blocker)
	}
}

func (f *film) members() (all []Member) {
	for slot := range f.MembersEnd() {
		if m, ok := f.Member(slot, f.Time()); ok {
			all = append(all, m)
		}
	}
	return all
}

func (f *film) lit() (lamps int) {
	for slot := range f.LampSlots() {
		if l, _ := f.LooseLamp(slot); l.Intensity != (vec{}) {
			lamps++
		}
	}
	return lamps
}

func (f *film) snow() []byte { return must(f.Edits().MarshalBinary()) }

func (f *film) saved() []byte { return must(f.Save().MarshalBinary()) }

func TestAFarPartyIsAPositionAndADistance(t *testing.T) {
	f := newFilm(t, crossing, faraway)
	f.run(120)
	want := Party{Name: "hikers", Position: mgl64.Vec2{-2, 0}, Heading: 90, Distance: 4, Members: 3}
	if got := f.Party(hikers); got != want || len(f.members())+f.lit()+f.Queue().Len() != 0 {
		t.Errorf("got %+v, with %d bodies and %d lamps", got, len(f.members()), f.lit())
	}
	f.Advance(1000, faraway)
	if got := f.Party(hikers); got.Position != (mgl64.Vec2{150, 0}) || f.Party(pair).Distance != 1400 {
		t.Errorf("the hikers should stop at the end, and the pair go round: %+v, %+v", got, f.Party(pair))
	}
}

func TestMembersFollowTheCameraOneAFrame(t *testing.T) {
	f := newFilm(t, crossing, faraway)
	objects := map[int]string{}
	for _, visit := range []struct {
		camera Camera
		step   int
		action string
	}{{nearby, 1, ActionAppear}, {faraway, -1, ActionReturn}, {nearby, 1, ActionReappear}} {
		f.camera = visit.camera
		for range 5 {
			before := f.MembersPresent()
			f.run(1)
			f.Advance(f.Time(), f.camera) // paused
			if f.MembersPresent() != before+visit.step {
				t.Fatalf("frame %d: from %d members to %d", f.frame, before, f.MembersPresent())
			}
		}
		if o, _ := f.Queue().At(f.Queue().Len() - 1); o.Request.Action != visit.action || o.Status != queue.Done {
			t.Errorf("the last operation is %+v, want %s", o, visit.action)
		}
		if want := 3 * max(visit.step, 0); f.lit() != want {
			t.Errorf("%d lanterns are lit, want %d", f.lit(), want)
		}
		for _, m := range f.members() {
			o := f.World().Objects()[m.Object]
			objects[m.Object] = o.Name + " " + o.Class
		}
	}
	if got := fmt.Sprint(objects); got != "map[2:hikers/01 person 3:hikers/02 sled 4:hikers/03 person 5:pair/01 person 6:pair/02 person]" {
		t.Errorf("the objects are %s", got)
	}
}

func TestTheFirstFrameShowsThePartiesThatAreNear(t *testing.T) {
	f := newFilm(t, crossing, nearby)
	f.wantPresent(hikers, 3)
	f.run(60)
	m := f.members()
	near(t, "the leader", m[0].Position, vec{-4, waist, 0})
	near(t, "the sled", m[1].Position, vec{-6, waist - (1.75-0.4)/2, 0})
	lantern, _ := f.LooseLamp(0)
	near(t, "the leader's lantern", lantern.Position, m[0].Position.Add(vec{0.5, 1, 0.3}))
	if math.Abs(m[0].Pace-2) > 1e-9 {
		t.Errorf("the leader's pace is %g", m[0].Pace)
	}
}

func TestALockedPartyStandsStillAndThenCatchesUp(t *testing.T) {
	f := newFilm(t, crossing, faraway)
	f.run(60)
	r := f.Party(hikers).Arrival("in")
	r.Destinations = []mgl64.Vec2{{-4, 3}, {-4, 3}, {-8, 3}}
	must(f.Queue().Admit(r))
	f.wantPresent(hikers, 0)
	f.run(2)
	f.wantStatus("in", queue.Faulted, "a member of hikers is in the way")
	if _, err := f.Queue().Do(f.Party(hikers).Return("out")); !errors.Is(err, queue.ErrLocked) {
		t.Errorf("a locked party answered %v", err)
	}
	f.run(118)
	if p, tracked := f.Party(hikers), f.parties.list[hikers].Tracked; !p.Locked || p.Distance != 2 || tracked != 2 || f.Party(pair).Distance < 4 {
		t.Errorf("it should stand at 2 m while the other goes on: %+v, tracks to %g m", p, tracked)
	}
	near(t, "the member that appeared", f.members()[0].Position, vec{-4, waist, 3})

	must(f.Queue().Settle("in"))
	if p := f.Party(hikers); p.Locked || p.Distance != 6 || p.Present != 1 || p.Revision != 1 {
		t.Errorf("it should have caught up: %+v", p)
	}
	for was := (vec{-4, waist, 3}); f.frame < 480; f.run(1) {
		now := f.members()[0].Position
		if now.Sub(was).Len() > 0.1 {
			t.Fatalf("frame %d: the member jumps from %v to %v", f.frame, was, now)
		}
		was = now
	}
	near(t, "the member, back in file", f.members()[0].Position, vec{10, waist, 0})
}

func TestTracksAreTheSameWhetherOrNotAnyoneWatched(t *testing.T) {
	const frames = 900
	many := crossing + "[[party]]\nroute = 'south'\ncount = 60\nspacing = 1.7\nspeed = 3\noffset = [1, -1]\nmembers = 1\nnear = 6\n"
	ends := func(f *film) []byte {
		f.camera = faraway
		f.run(frames - f.frame)
		return must(f.Save().edits.MarshalBinary())
	}
	unseen := newFilm(t, many, faraway)
	want := ends(unseen)
	if _, prints := unseen.Edits().Len(); prints < 500 || unseen.Queue().Len() > 0 {
		t.Fatalf("%d prints and %d operations", prints, unseen.Queue().Len())
	}

	watched := newFilm(t, many, nearby)
	watched.run(600)
	heldUp := newFilm(t, many, faraway)
	r := heldUp.Party(hikers).Arrival("in")
	r.Destinations = []mgl64.Vec2{{}, {}, {}}
	must(heldUp.Queue().Admit(r))
	heldUp.run(700)
	must(heldUp.Queue().Settle("in"))
	outOfSight := newFilm(t, many, LookAt(vec{900, 2, 0}, vec{}, 60))
	outOfSight.run(frames - 1)
	outOfSight.camera = faraway
	if outOfSight.run(1); !bytes.Equal(outOfSight.snow(), want) {
		t.Error("the tracks are not up to date on the frame on which the camera lands")
	}
	leapt := newFilm(t, many, faraway)
	leapt.frame = frames - 1
	for name, f := range map[string]*film{"watched": watched, "held up": heldUp, "in one leap": leapt} {
		if !bytes.Equal(ends(f), want) {
			t.Errorf("the tracks differ when %s", name)
		}
	}
}

func TestWhatIsInTheWayIsNotDisplaced(t *testing.T) {
	f := newFilm(t, crossing+`
[[body]]
position = [30, 30]
size = [4, 1, 1]
[[body]]
position = { x = 40, z = 40, above = 4 }
[[body]]
shape = "snowman"
route = "east"
start = 100
[[prop]]
kind = "rock"
position = [-30, 30]
`, faraway)
	for i, c := range []struct {
		spot    mgl64.Vec2
		blocker string
	}{
		{mgl64.Vec2{31.9, 30}, "a body"}, {mgl64.Vec2{90, 0}, "a body"}, {mgl64.Vec2{-30, 30}, "a prop"}, {mgl64.Vec2{-190, -190}, "the camera"},
		{mgl64.Vec2{30, 31}, ""}, {mgl64.Vec2{40, 40}, ""},
	} {
		r := f.Party(pair).Arrival(fmt.Sprint("in ", i))
		r.Members, r.Destinations = []string{"pair/02"}, []mgl64.Vec2{c.spot}
		if _, err := f.Queue().Do(r); err == nil && c.blocker == "" {
			must(f.Queue().Do(f.Party(pair).Return(fmt.Sprint("out ", i))))
			continue
		}
		f.wantStatus(r.Key, queue.Faulted, c.blocker+" is in the way")
		must(f.Queue().Settle(r.Key))
	}
}

func TestTheCameraDoesNotLeaveAPartyFaulted(t *testing.T) {
	f := newFilm(t, crossing, faraway)
	f.camera = nearby
	f.run(1)
	o, _ := f.Queue().Holder(PartyProvider, "hikers")
	f.camera.Position = vec{o.Plan[2].Destination[0], 2, o.Plan[2].Destination[1]}
	f.run(4)
	f.wantStatus(o.Receipt.Key, queue.Faulted, "the camera")
	f.run(30)
	f.wantStatus(o.Receipt.Key, queue.Settled, "")
	f.wantPresent(hikers, 3)
}

func TestWhatACallerAsksHoldsUntilTheCameraComesOrGoes(t *testing.T) {
	f := newFilm(t, crossing, nearby)
	must(f.Queue().Admit(f.Party(hikers).Return("out")))
	f.run(30)
	f.wantPresent(hikers, 0)
	for _, f.camera = range []Camera{faraway, nearby} {
		f.run(10)
	}
	f.wantPresent(hikers, 3)
}

func TestThePoolOfBodiesIsCapped(t *testing.T) {
	text := plain + "[[route]]\nname = 'r'\npoints = [[-30, 0], [100, 0]]\n[[party]]\nroute = 'r'\nname = 'p'\nmembers = 32\ncount = 9\nspacing = 0\n" +
		"offset = [-1, -2, -3, -4, -5, -6, -7, -8, -9]\n"
	f := newFilm(t, text, faraway)
	f.camera = nearby
	f.run(300)
	if _, faulted := f.Queue().Waiting(); f.MembersPresent() != MaxMembersPresent || faulted > 0 {
		t.Fatalf("%d members and %d faults", f.MembersPresent(), faulted)
	}
	must(f.Queue().Admit(f.Party(8).Arrival("in")))
	f.run(1)
	f.wantStatus("in", queue.Faulted, "all 256 bodies")
	kept, _ := f.Member(1, f.Time())
	must(f.Queue().Do(f.Party(0).Return("out")))
	must(f.Queue().Recover("in"))
	f.run(32)
	f.wantPresent(8, 32)
	if now, ok := f.Member(1, f.Time()); !ok || now.Object != kept.Object {
		t.Errorf("slot 1 went from object %d to %d", kept.Object, now.Object)
	}
}

func TestAPartyRefusesWhatItCannotDo(t *testing.T) {
	f := newFilm(t, crossing, faraway)
	for reason, change := range map[string]func(*queue.Request){
		"has no party":     func(r *queue.Request) { r.Subject = "nobody" },
		"cannot \"dance\"": func(r *queue.Request) { r.Action = "dance" },
		"never appeared":   func(r *queue.Request) { r.Action = ActionReappear },
		"left to return":   func(r *queue.Request) { r.Action = ActionReturn },
		"has no member":    func(r *queue.Request) { r.Members = []string{"pair/01"} },
		"off the terrain":  func(r *queue.Request) { r.Destinations = []mgl64.Vec2{{}, {1}, {201}} },
		"one each":         func(r *queue.Request) { r.Destinations = []mgl64.Vec2{{}} },
	} {
		r := f.Party(hikers).Arrival("k")
		change(&r)
		if _, err := f.Queue().Admit(r); !errors.Is(err, queue.ErrInvalid) || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}

func TestPartyTablesAreChecked(t *testing.T) {
	for keys, reason := range map[string]string{
		"members = 33":                 "party.members",
		"members = ['walker', 'box']":  "cannot travel",
		"members = []":                 "1 to 32",
		"lanterns = 4":                 "party.lanterns",
		"name = 'pair'":                "already a party",
		"spacing = 3":                  "give count",
		"count = 16383":                "at most 16384",
		"colors = [[2, 0, 0]]":         "albedos",
		"start = 158":                  "162.0 m along a route of 160.0 m",
		"name = \"two\\nlines\"":       "printable",
		"count = 20\nname = 'too far'": `"too far 8"`,
	} {
		sc, err := scene.Parse("s.toml", []byte(crossing+"[[party]]\nroute = 'east'\n"+keys))
		if err == nil {
			_, err = New(sc, sc.Settings)
		}
		if fault, ok := errors.AsType[*scene.Error](err); !ok || fault.Line < 22 || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want %q", keys, err, reason)
		}
	}
}

func TestLampsKeepTheirSlots(t *testing.T) {
	f := newFilm(t, plain+"[[lamp]]\nposition = [1, 2, 3]\n", nearby)
	red := Lamp{Position: vec{5, 5, 5}, Intensity: vec{9, 0, 0}}
	first, second := must(f.AddLamp(red)), must(f.AddLamp(red))
	must(0, f.SetLamp(0, red))
	f.RemoveLamp(first)
	if l, replaces := f.LooseLamp(2); l != red || replaces != 0 || f.lit() != 2 || f.LampSlots() != 4 {
		t.Errorf("slot 2 has %v for %d, and %d of %d are lit", l, replaces, f.lit(), f.LampSlots())
	}
	f.RemoveLamp(0)
	if l, _ := f.Lamp(0); l != f.World().Lamps[0] {
		t.Errorf("the scene's lamp is now %v", l)
	}
	for _, err := range []error{
		f.SetLamp(first, red), f.SetLamp(-1, red), f.SetLamp(second, Lamp{Position: vec{math.NaN()}}), f.SetLamp(second, Lamp{Aim: vec{2}, Angle: 9}),
	} {
		if err == nil {
			t.Error("a bad lamp was taken")
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	f := newFilm(t, crossing, nearby)
	// Fresh snow takes memory, so the parties walk a stretch for the second time.
	f.run(200)
	f.frame = 0
	if allocations := testing.AllocsPerRun(150, func() { f.run(1); f.lit() }); allocations > 0 || f.MembersPresent() != 5 {
		t.Errorf("%g allocations a tick, with %d members", allocations, f.MembersPresent())
	}
}
