package walk

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/testfiles"
	"github.com/firn/firn/render/world"
)

// hill is 2 km square, and rises eastwards by a slope.
func hill(t *testing.T, slope float64) pilot {
	file := testfiles.TIFF{Width: 40, Height: 40, Value: func(column, _ int) float64 { return 1000 + slope*50*(float64(column)-19.5) }}.Write(t)
	return newRig(t, fmt.Sprintf("[terrain]\nfile = %q\ncell = 50.0\n[snow]\ndepth = 0.0\n[sky]\nmodel = \"none\"\n[camera]\nposition = [0.0, 0.0]", file)).pilot
}

// facingNorth is a camera over the centre of a hill, pitched up by rise per metre.
func facingNorth(height, rise float64) world.Camera {
	from := mgl64.Vec3{0, 1000 + height, 0}
	return world.LookAt(from, from.Add(mgl64.Vec3{0, rise, -1}), 60)
}

func near(a, b mgl64.Vec3) bool { return a.Sub(b).Len() < 1e-6 }

func TestAdoptKeepsTheView(t *testing.T) {
	p, from := hill(t, 0), mgl64.Vec3{5, 1200, -7}
	for _, direction := range []mgl64.Vec3{{0, 0, -1}, {3, 1, 2}, {-1, -4, 0}, {0, -1, 0}, {0, 1, 0}} {
		want := world.LookAt(from, from.Add(direction), 40)
		p.adopt(want, 0)
		if got := p.camera(); !near(got.Forward, want.Forward) || !near(got.Up, want.Up) || got.Position != from || got.FOV != 40 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestOneSecondOfSteering(t *testing.T) {
	const diagonal = 1.4 * math.Sqrt2 / 2
	p := hill(t, 0)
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
		p.adopt(c.start, 0)
		p.step(c.s, 1, 1)
		if moved := p.position.Sub(c.start.Position); !near(moved, c.moved) || p.flying != c.flying {
			t.Errorf("%s: moved %v, flying %v; want %v, %v", c.name, moved, p.flying, c.moved, c.flying)
		}
	}
}

func TestAWalkerLandsAndKeepsToASlope(t *testing.T) {
	p := hill(t, 0.5)
	p.adopt(facingNorth(20, 0), 0)
	p.fly(false, 0)
	for i := range 600 {
		p.step(steering{right: float64(i/300 - 1), hurry: true}, 0, 1.0/60)
		if i > 180 && p.walker.Airborne {
			t.Fatalf("in the air on frame %d, running downhill", i)
		}
	}
	if h := p.height(0); !(math.Abs(h-world.EyeHeight) <= 1e-3 && math.Abs(p.position[0]+28) <= 1e-6) {
		t.Errorf("ended %g m above the snow at %v", h, p.position)
	}
}

func TestNoSteeringLeavesTheAirOverTheTerrain(t *testing.T) {
	p := hill(t, 3)
	rapid.Check(t, func(t *rapid.T) {
		p.pace = 1
		p.adopt(facingNorth(rapid.Float64Range(-50, 500).Draw(t, "height"), 0), 0)
		axis, turn := rapid.SampledFrom([]float64{-1, 0, 1}), rapid.Float64Range(-5, 5)
		for range 30 {
			p.changePace(4 * turn.Draw(t, "wheel"))
			p.fly(rapid.Bool().Draw(t, "flying"), 0)
			p.step(steering{axis.Draw(t, "forward"), axis.Draw(t, "right"), axis.Draw(t, "up"), turn.Draw(t, "yaw"), turn.Draw(t, "pitch"), true},
				0, rapid.Float64Range(0, longestStep).Draw(t, "dt"))
			c := p.camera()
			inside := p.height(0) >= clearance-1e-9 && p.position[1] <= 4100+ceiling && max(math.Abs(p.position[0]), math.Abs(p.position[2])) <= 1000+1e-9
			if upright := c.Up[1] > -1e-9 && math.Abs(c.Up.Dot(c.Forward)) < 1e-9; !inside || !upright {
				t.Fatalf("the camera is %+v, %g m above the snow", c, p.height(0))
			}
		}
	})
}

func TestACabinStopsWalkersAndFliers(t *testing.T) {
	r := newRig(t, plain+"[[prop]]\nkind = \"cabin\"\nposition = [0.0, -12.0]")
	walls := mesh.Of(r.world)[0].Footprint
	for _, flying := range []bool{false, true} {
		r.restart()
		r.pilot.fly(flying, 0)
		for range 400 {
			r.pilot.step(steering{forward: 1, hurry: true}, 0, 1.0/60)
			if at := r.pilot.position; math.Abs(at[0]) < walls.Max[0]-1 && math.Abs(at[2]+12) < walls.Max[2]-1 && at[1] < 3 {
				t.Fatalf("flying %v: the camera is indoors, at %v", flying, at)
			}
		}
		if !(r.pilot.position[2] <= -4) {
			t.Errorf("flying %v: stopped in the open, at %v", flying, r.pilot.position)
		}
	}
}
