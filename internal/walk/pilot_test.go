package walk

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/firn/firn/render/world"
)

// hill is 2 km square, and rises eastwards by its value in metres per metre.
type hill float64

func (h hill) Surface(x, _, _ float64) float64 { return 1000 + float64(h)*x }

func (h hill) Bounds() (lo, hi mgl64.Vec3) {
	return mgl64.Vec3{-1000, h.Surface(-1000, 0, 0), -1000}, mgl64.Vec3{1000, h.Surface(1000, 0, 0), 1000}
}

// facingNorth is a camera over the centre of a hill, pitched up by rise per metre.
func facingNorth(height, rise float64) world.Camera {
	from := mgl64.Vec3{0, 1000 + height, 0}
	return world.LookAt(from, from.Add(mgl64.Vec3{0, rise, -1}), 60)
}

func newPilot(h hill, c world.Camera) *pilot {
	p := &pilot{terrain: h, pace: 1}
	p.adopt(c, 0)
	return p
}

func near(a, b mgl64.Vec3) bool { return a.Sub(b).Len() < 1e-6 }

func TestAdoptKeepsTheView(t *testing.T) {
	from := mgl64.Vec3{5, 1200, -7}
	for _, direction := range []mgl64.Vec3{{0, 0, -1}, {3, 1, 2}, {-1, -4, 0}, {0, -1, 0}, {0, 1, 0}} {
		want := world.LookAt(from, from.Add(direction), 40)
		if got := newPilot(0, want).camera(); !near(got.Forward, want.Forward) || !near(got.Up, want.Up) || got.Position != from || got.FOV != 40 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestOneSecondOfSteering(t *testing.T) {
	const diagonal = 1.4 * math.Sqrt2 / 2
	for _, c := range []struct {
		name   string
		start  world.Camera
		s      steering
		moved  mgl64.Vec3
		flying bool
	}{
		{"walking is level wherever the view points", facingNorth(1.7, -3), steering{forward: 1}, mgl64.Vec3{0, 0, -1.4}, false},
		{"a diagonal is no faster", facingNorth(1.7, 0), steering{forward: -1, right: 1}, mgl64.Vec3{diagonal, 0, diagonal}, false},
		{"Shift hurries", facingNorth(1.7, 0), steering{right: -1, hurry: true}, mgl64.Vec3{-5.6, 0, 0}, false},
		{"a turn to the right faces east", facingNorth(1.7, 0), steering{forward: 1, yaw: 1.5}, mgl64.Vec3{1.4, 0, 0}, false},
		{"E takes off", facingNorth(2, 0), steering{up: 1}, mgl64.Vec3{0, 6, 0}, true},
		{"a high camera flies along its view", facingNorth(90, 0.75), steering{forward: 1}, mgl64.Vec3{0, 30, -40}, true},
	} {
		p := newPilot(0, c.start)
		p.step(c.s, 1, 1)
		if moved := p.position.Sub(c.start.Position); !near(moved, c.moved) || p.flying != c.flying {
			t.Errorf("%s: moved %v, flying %v; want %v, %v", c.name, moved, p.flying, c.moved, c.flying)
		}
	}
}

func TestAWalkerEndsAtEyeHeight(t *testing.T) {
	p := newPilot(0.5, facingNorth(500, 0))
	p.flying = false
	for i := range 600 {
		p.step(steering{right: float64(1 - i/300)}, 0, 1.0/60)
	}
	if h := p.height(0); math.Abs(h-world.EyeHeight) > 1e-3 || math.Abs(p.position[0]-7) > 1e-6 {
		t.Errorf("ended %g m above the snow at %v", h, p.position)
	}
}

func TestNoSteeringLeavesTheAirOverTheTerrain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := newPilot(3, facingNorth(rapid.Float64Range(-50, 500).Draw(t, "height"), 0))
		axis, turn := rapid.SampledFrom([]float64{-1, 0, 1}), rapid.Float64Range(-5, 5)
		for range 30 {
			p.changePace(4 * turn.Draw(t, "wheel"))
			p.flying = rapid.Bool().Draw(t, "flying")
			p.step(steering{axis.Draw(t, "forward"), axis.Draw(t, "right"), axis.Draw(t, "up"), turn.Draw(t, "yaw"), turn.Draw(t, "pitch"), true},
				0, rapid.Float64Range(0, longestStep).Draw(t, "dt"))
			c := p.camera()
			inside := p.height(0) >= clearance-1e-9 && p.position[1] <= 4000+ceiling && max(math.Abs(p.position[0]), math.Abs(p.position[2])) <= 1000
			if upright := c.Up[1] > -1e-9 && math.Abs(c.Up.Dot(c.Forward)) < 1e-9; !inside || !upright {
				t.Fatalf("the camera is %+v, %g m above the snow", c, p.height(0))
			}
		}
	})
}
