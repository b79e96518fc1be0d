package world

import (
	"math"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
)

const (
	facingEast = "camera = { position = [0, 0], look_at = { x = 100, above = 1.7 } }\n"
	frame      = 1.0 / 60
)

func route(w *World, s scene.Settings, name string) *Route {
	s.Route = name
	return must(w.Route(s))
}

func clearance(w *World, c Camera) float64 {
	return c.Position[1] - w.Field.Surface(c.Position[0], c.Position[2], 0)
}

func TestBuiltInRoutesStartAtTheCamera(t *testing.T) {
	w, s := onHills("camera = { position = [10, 20], look_at = [90, -200] }")
	for _, name := range w.RouteNames() {
		r := route(w, s, name)
		near(t, name+"'s start", r.At(0).Position, w.Camera.Position)
		near(t, name+"'s direction", r.At(0).Forward, w.Camera.Forward)
		if _, finite := r.Duration(); finite {
			t.Errorf("%s ends", name)
		}
		if n := testing.AllocsPerRun(5, func() { r.At(3) }); n != 0 {
			t.Errorf("%s makes %g allocations", name, n)
		}
	}
	if got := route(w, s, "").At(77); got != w.Camera {
		t.Errorf("still moved to %v", got)
	}
}

func TestSpeeds(t *testing.T) {
	w, s := build(strings.Replace(plain, "400", "4000", 1) + facingEast)
	near(t, "walk", route(w, s, "walk").At(10).Position, vec{14, 2.2, 0})
	near(t, "run", route(w, s, "run").At(10).Position, vec{60, 2.2, 0})
	near(t, "fly", route(w, s, "fly").At(10).Position, vec{600, 0.5 + flyClearance, 0})
	near(t, "turn", route(w, s, "turn").At(1).Forward, vec{0, 0, 1})
	for n, x := range map[int]float64{119: 119, 120: 520, 240: 1040} {
		if got := route(w, s, "teleport").At(float64(n) / 60).Position[0]; math.Abs(got-x) > 1e-6 {
			t.Errorf("teleport is at x = %g on frame %d, want %g", got, n, x)
		}
	}
	s.Speed, s.Altitude = 3, 20
	near(t, "a lifted walk", route(w, s, "walk").At(10).Position, vec{30, 22.2, 0})
	near(t, "a lifted still", route(w, s, "still").At(10).Position, vec{0, 22.2, 0})
}

func TestTurningBackIsContinuous(t *testing.T) {
	for _, camera := range []string{
		facingEast,
		"camera = { position = [199, 3], look_at = [300, 40] }",  // at the edge, facing out
		"camera = { position = [20, 50, 0], look_at = [20, 0] }", // straight down
	} {
		w, s := build(plain + camera)
		r := route(w, s, "run")
		last, reversals := r.At(0), 0
		for seconds := frame; seconds < 250; seconds += frame {
			c := r.At(seconds)
			step := c.Position.Sub(last.Position)
			if step.Len() > runSpeed*frame+1e-9 || c.heading().Dot(last.heading()) < 0.85 || max(math.Abs(c.Position[0]), math.Abs(c.Position[2])) > 200 {
				t.Fatalf("%s: at %.2f s it goes from %v to %v", camera, seconds, last, c)
			}
			if step.Dot(c.heading()) < -runSpeed*frame/2 {
				t.Fatalf("%s: it runs backwards at %.2f s", camera, seconds)
			}
			if c.heading().Dot(w.Camera.heading())*last.heading().Dot(w.Camera.heading()) < 0 {
				reversals++
			}
			last = c
		}
		if reversals < 3 {
			t.Errorf("%s: %d reversals", camera, reversals)
		}
	}
}

// jolt returns the largest vertical acceleration over a time, in m/s².
func jolt(height func(seconds float64) float64, duration float64) (most float64) {
	for s := frame; s < duration; s += frame {
		most = max(most, math.Abs(height(s-frame)-2*height(s)+height(s+frame))/(frame*frame))
	}
	return most
}

func TestWalkingKeepsEyeHeightSmoothly(t *testing.T) {
	w, s := onHills("camera = { position = [0, 0] }\nroute = [{ name = 'own', points = [[0, 0], [0, -100]] }]")
	for _, name := range []string{"walk", "own"} {
		r := route(w, s, name)
		for seconds := range 60 {
			if eye := clearance(w, r.At(float64(seconds))); math.Abs(eye-EyeHeight) > 0.2 {
				t.Errorf("%s: the eye is %.2f m up at %d s", name, eye, seconds)
			}
		}
		smooth := jolt(func(s float64) float64 { return r.At(s).Position[1] }, 30)
		raw := jolt(func(s float64) float64 { return w.Field.Surface(0, -s*scene.WalkingSpeed, 0) }, 30)
		if smooth > 1 || smooth > raw/4 {
			t.Errorf("%s jolts by %.2f m/s², and the snow under it by %.2f", name, smooth, raw)
		}
	}
}

func TestFlightsClearTheTerrain(t *testing.T) {
	w, s := onHills("camera = { position = [0, 330] }\nroute = [{ name = 'through', points = [[0, 2900, 900], [0, 2900, -900]], speed = 40 }]")
	for _, c := range []struct {
		name            string
		altitude, least float64
	}{{"fly", 0, flyClearance}, {"teleport", 0, flyClearance}, {"run", 25, 25}, {"through", 10, 10}} {
		s.Altitude = c.altitude
		r := route(w, s, c.name)
		for seconds := 0.0; seconds < 45; seconds += 0.05 {
			least := c.least
			if seconds < float64(takeOff)/flySpeed {
				least = 1
			}
			if got := clearance(w, r.At(seconds)); got < least-0.2 {
				t.Fatalf("%s is %.1f m up at %.2f s, want %g", c.name, got, seconds, least)
			}
		}
	}
}

func TestOwnRoutes(t *testing.T) {
	w, s := build(plain + facingEast + `route = [
  { name = "walk", points = [[0, 5, 0], [0, 5, 0], [0, 8, -4], [5, 8, -4]], speed = 2 },
  { name = "strafe", points = [[-4, 0], [4, 0]], speed = 1, look_at = [0, 2.2, -6] },
  { name = "hop", points = [[0, 0], [50, 0], [50, 50]], dwell = 0.1 },
  { name = "stay", points = [[7, 7]] },
]`)
	for _, c := range []struct {
		name              string
		seconds, duration float64
		at, forward       vec
	}{
		{"walk", 1.25, 5, vec{0, 6.5, -2}, vec{0, 0.6, -0.8}},
		{"walk", 50, 5, vec{5, 8, -4}, geo.Direction(90, 0)},
		{"strafe", 4, 8, vec{0, 2.2, 0}, north},
		{"hop", 5.0 / 60, 0.3, vec{0, 2.2, 0}, geo.Direction(90, 0)},
		{"hop", 6.0 / 60, 0.3, vec{50, 2.2, 0}, geo.Direction(180, 0)},
		{"hop", 9, 0.3, vec{50, 2.2, 50}, geo.Direction(180, 0)},
		{"stay", 3, 0, vec{7, 2.2, 7}, geo.Direction(90, 0)},
	} {
		r := route(w, s, c.name)
		near(t, c.name, r.At(c.seconds).Position, c.at)
		near(t, c.name+"'s direction", r.At(c.seconds).Forward, c.forward)
		if got, finite := r.Duration(); !finite || math.Abs(got-c.duration) > 1e-9 {
			t.Errorf("%s lasts %g s, want %g", c.name, got, c.duration)
		}
	}
	s.Speed = 4
	if got, _ := route(w, s, "strafe").Duration(); got != 2 {
		t.Errorf("8 m at 4 m/s take %g s", got)
	}
	s.Route = "swim"
	if _, err := w.Route(s); err == nil || !strings.Contains(err.Error(), "teleport, strafe, hop or stay") {
		t.Errorf("an unknown route gave %v", err)
	}
}
