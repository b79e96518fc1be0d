package walk

import (
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/snowmesh/stream"
)

// A slowRig is a rig whose pages take a while, on the simulated clock.
type slowRig struct {
	*rig
	latency atomic.Int64
}

func onSlowDisk(t *testing.T, text string, flag func(*scene.Settings), test func(*testing.T, *slowRig)) {
	t.Helper()
	r := &slowRig{rig: newRig(t, strings.Replace(text, "2000.0", "8000.0", 1), flag)}
	synctest.Test(t, func(t *testing.T) {
		r.t, r.pages = t, stream.New([]*stream.Layer{{
			Name: "ground 0", Origin: mgl64.Vec2{-4000, -4000}, Side: mgl64.Vec2{64, 64}, Pages: [2]int{125, 125}, Bytes: 1, Walkable: true,
			Hold: func(int, int) { time.Sleep(time.Duration(r.latency.Load())) }, Release: func(int, int) {},
		}}, stream.Config{Workers: 4})
		defer r.pages.Close()
		r.pages.Update(stream.Camera{})
		r.pages.Wait()
		r.latency.Store(int64(50 * time.Millisecond))
		test(t, r)
	})
}

// frames runs for a while, and holds that the pilot is always on ground that is there.
func (r *slowRig) frames(count int, keys ...input.Key) {
	r.t.Helper()
	for range count {
		r.tap(keys...)
		if at := r.pilot.camera().OnMap(); !r.pages.Walkable(at) {
			r.t.Fatalf("the pilot is at %v, where the ground is missing", at)
		}
		r.pages.Update(stream.Camera{Position: r.pilot.camera().OnMap()})
		time.Sleep(100 * time.Millisecond)
		synctest.Wait()
	}
}

func (r *slowRig) clickMap(share float64) {
	if !r.streamMap.open {
		r.frames(1, 'G')
	}
	r.point(r.over("map", share))
	r.in.Click(true)
	r.in.Click(false)
	r.frames(1)
}

func TestAClickOnTheMapTeleportsOnceTheGroundIsThere(t *testing.T) {
	onSlowDisk(t, plain, func(*scene.Settings) {}, func(t *testing.T, r *slowRig) {
		if r.clickMap(0.95); r.pilot.position[0] != 0 || !strings.Contains(r.title(), "waiting for ground") {
			t.Errorf("at once the pilot is at %v, and the title is %q", r.pilot.position, r.title())
		}
		r.frames(12)
		if p := r.pilot.position; math.Abs(p[0]-0.45*mapPages*64) > 10 || math.Abs(p[1]-2.2) > 0.01 || r.pilot.flying || len(r.pages.Sources()) > 0 {
			t.Errorf("then it is at %v, with %d sources left", p, len(r.pages.Sources()))
		}
		r.frames(1, 'R')
		if r.frames(12); r.pilot.position[0] != 0 {
			t.Errorf("back at the start it is at %v", r.pilot.position)
		}

		r.latency.Store(int64(time.Minute))
		r.clickMap(0.02)
		if r.frames(105); r.pilot.position[0] != 0 || len(r.warnings) != 1 || !strings.Contains(r.notice.text, "did not load in time") {
			t.Errorf("after a time-out it is at %v, and was told %q", r.pilot.position, r.warnings)
		}
	})
}

func TestAFastWalkerAndARouteWaitForTheGround(t *testing.T) {
	onSlowDisk(t, plain, func(s *scene.Settings) { s.Speed = 300 }, func(t *testing.T, r *slowRig) {
		r.latency.Store(int64(time.Second))
		r.in.Press('W')
		if r.frames(60); r.pilot.position[2] > -100 || r.pilot.position[2] < -900 {
			t.Errorf("in 6 s at 300 m/s on a slow disk, the walker came to %v", r.pilot.position)
		}
	})
	onSlowDisk(t, plain, func(s *scene.Settings) { s.Route = "teleport" }, func(t *testing.T, r *slowRig) {
		r.latency.Store(int64(30 * time.Millisecond))
		if r.frames(60); r.pages.Stats().Teleports < 2 || r.travel.routeLag == 0 || r.pilot.position[2] > -1000 {
			t.Errorf("the route came to %v, %g s late: %+v", r.pilot.position, r.travel.routeLag, r.pages.Stats())
		}
	})
}

func TestTheMapTurnsOnBlockingAndTheStatusShowsIt(t *testing.T) {
	onSlowDisk(t, plain, func(*scene.Settings) {}, func(t *testing.T, r *slowRig) {
		r.frames(1, 'G')
		if r.clickOn("Block when slow", 0.5); !r.settings.BlockWhenSlow {
			t.Fatal("the switch did nothing")
		}
		r.pages.Configure(stream.Config{BlockWhenSlow: true})
		r.pages.Update(stream.Camera{Position: mgl64.Vec2{3000, 0}})
		if r.tap(); !strings.Contains(r.title(), "waiting for ground") {
			t.Errorf("after a frame has blocked, the title is %q", r.title())
		}
	})
}

func TestAPartyIsViewedOnceItsGroundIsThere(t *testing.T) {
	const party = "[[route]]\nname = 'far'\npoints = [[3000, 0], [3500, 0]]\n[[party]]\nroute = 'far'\n"
	onSlowDisk(t, plain+party, func(*scene.Settings) {}, func(t *testing.T, r *slowRig) {
		r.frames(1, input.F3)
		r.clickOn("party View", 0.5)
		r.frames(15)
		if c := r.pilot.camera(); math.Abs(c.Position[0]-3000) > 10 || c.Forward[0] < 0.99 {
			t.Errorf("the camera is %+v", c)
		}
	})
}
