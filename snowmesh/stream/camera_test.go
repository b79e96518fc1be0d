package stream

import (
	"errors"
	"testing"
	"time"
)

func TestTheLeadGrowsWithTheLatency(t *testing.T) {
	for _, told := range []bool{true, false} { // the control keeps its velocity to itself
		simulate(t, Config{Workers: 32}, 1500*time.Millisecond, func(t *testing.T, r *rig) {
			r.camera.Ranges = nil
			r.settle()
			for range 900 {
				if r.camera.Position[0]++; told {
					r.camera.Velocity = vec{60, 0}
				}
				r.frame()
			}
			s := r.Stats()
			t.Logf("%d of %d centres were ready, with a latency of %v and a lag of %v", s.CentresReady, s.Centres, s.Latency, s.RingLag)
			if s.Centres != 14 || (s.CentresReady == s.Centres) != told || (s.RingLag == 0) != told || s.Latency < 1500*time.Millisecond {
				t.Fail()
			}
		})
	}
}

func TestTheViewIsLoadedAhead(t *testing.T) {
	simulate(t, Config{}, time.Millisecond, func(t *testing.T, r *rig) {
		r.camera = Camera{Position: vec{64, 32}, View: vec{1, 0}}
		r.settle()
		if seen, behind := r.State(r.keyAt(0, vec{330, 32})), r.State(r.keyAt(0, vec{-200, 32})); seen != Loaded || behind != Unloaded {
			t.Errorf("the ground ahead is %v, and behind %v", seen, behind)
		}
	})
}

func TestBlockingWhenSlowWaitsForTheRingAlone(t *testing.T) {
	simulate(t, Config{Workers: 4, BlockWhenSlow: true}, 100*time.Millisecond, func(t *testing.T, r *rig) {
		r.frame()
		r.camera.Position = vec{5000, 0}
		r.frame()
		if s := r.Stats(); !r.Walkable(r.camera.Position) || r.Complete() || s.Waits != 2 || s.Centres != 1 || s.CentresReady != 0 || s.RingLag < 400*time.Millisecond {
			t.Errorf("%+v", s)
		}
	})
}

func TestATeleportHandsOverToTheCamera(t *testing.T) {
	simulate(t, Config{Workers: 3}, 5*time.Millisecond, func(t *testing.T, r *rig) {
		r.settle()
		to := vec{7000, -3000}
		teleport := r.Teleport(to, time.Second)
		for !teleport.Ready() {
			r.frame()
		}
		if r.run(500 * time.Millisecond); !r.Walkable(to) || len(r.Sources()) == 0 {
			t.Fatal("the destination was let go before the camera came")
		}
		r.camera.Position = to
		r.frame()
		if s := r.Stats(); len(r.Sources()) != 0 || teleport.Err() != nil || s.Teleports != 1 || s.CentresReady != 1 || s.SlowestTeleport == 0 {
			t.Errorf("%d sources are left; %v; %+v", len(r.Sources()), teleport.Err(), s)
		}
		if r.frame(); r.State(r.keyAt(0, to)) != Activated {
			t.Error("the camera's source has not taken over")
		}

		first, second := r.Teleport(vec{}, time.Second), r.Teleport(vec{-5000, 0}, time.Second)
		if r.run(2 * time.Second); !errors.Is(first.Err(), ErrCancelled) || second.Ready() || len(r.Sources()) != 0 {
			t.Errorf("a replaced teleport gives %v; one that was never taken leaves %d sources", first.Err(), len(r.Sources()))
		}
	})
}

func TestATeleportTimesOutAndSaysWhy(t *testing.T) {
	simulate(t, Config{Workers: 3}, time.Millisecond, func(t *testing.T, r *rig) {
		r.settle()
		r.disk.slow(time.Second)
		r.escort.Timeout = 2 * time.Second
		start := time.Now()
		ok, err := r.escort.Jump(vec{7000, 0})
		for ; !ok && err == nil; ok, err = r.escort.Jump(vec{7000, 0}) {
			r.frame()
		}
		t.Log(err)
		if ok || !errors.Is(err, ErrTimedOut) || time.Since(start).Round(time.Second) != 2*time.Second || len(r.Sources()) != 0 || r.Stats().TimeOuts != 1 {
			t.Errorf("after %v the jump is allowed: %v", time.Since(start), ok)
		}
	})
}

func TestCellsShrinkOnVeryFineGround(t *testing.T) {
	s := New(nil, Config{})
	for side, want := range map[float64]float64{3.2: 6.4, 32: 64, 900: 64} {
		if s.Replace([]*Layer{{Side: vec{side, side}, Pages: [2]int{99, 99}, Walkable: true}}); s.Config().CellSize != want {
			t.Errorf("pages of %g m give cells of %g m", side, s.Config().CellSize)
		}
	}
}
