package capture_test

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func vectorAt(values []float64, pixel int) mgl64.Vec3 { return mgl64.Vec3(values[3*pixel:]) }

// unproject follows the conventions that camera.json gives in words.
func (c camera) unproject(u, v, depth float64) (p mgl64.Vec3) {
	k, m := c.Intrinsics, c.Pose.WorldFromCamera
	local := mgl64.Vec4{depth * (u - k.CX) / k.FX, depth * (v - k.CY) / k.FY, depth, 1}
	for row := range p {
		p[row] = local.Dot(m[row])
	}
	if c.EarthRadius != 0 {
		dx, dz := p[0]-m[0][3], p[2]-m[2][3]
		p[1] += (dx*dx + dz*dz) / (2 * c.EarthRadius)
	}
	return p
}

func float32Step(v float64) float64 {
	return float64(math.Nextafter32(float32(v), float32(math.Inf(1))) - float32(v))
}

// checkUnprojection allows each coordinate 1 mm and one float32 step.
func checkUnprojection(t *testing.T, stem string) {
	t.Helper()
	c := readCamera(t, stem+".camera.json")
	positions := readNPY(t, stem+".position.npy")
	surface, wrong := 0, 0
	for i, depth := range readNPY(t, stem+".depth.npy") {
		if math.IsInf(depth, 1) {
			continue
		}
		surface++
		got, want := c.unproject(float64(i%c.Width)+0.5, float64(i/c.Width)+0.5, depth), vectorAt(positions, i)
		near := func(axis int) bool { return math.Abs(got[axis]-want[axis]) <= 0.001+float32Step(want[axis]) }
		if !near(0) || !near(1) || !near(2) {
			if wrong++; wrong == 1 {
				t.Errorf("%s: pixel %d at depth %g unprojects to %v, but its position is %v", filepath.Base(stem), i, depth, got, want)
			}
		}
	}
	if wrong > 0 || surface < c.Width*c.Height/4 {
		t.Errorf("%s: %d of %d surface pixels are wrong", filepath.Base(stem), wrong, surface)
	}
}

func TestDepthUnprojectsOnACurvedEarth(t *testing.T) {
	t.Parallel()
	stem := filepath.Join(t.TempDir(), "out")
	firn(t, "capture", save(t, "plain.toml", "[terrain]\nkind = 'flat'\nsize = 120000.0"), "-o", stem+".png",
		"--size=65x37", "--quality=low", "--frames=1", "--aov=depth,position",
		"--camera=50000,900,20", "--look-at=44000,0,-3000", "--fov=25")
	if readCamera(t, stem+".camera.json").EarthRadius == 0 {
		t.Error("120 km of terrain is not curved")
	}
	checkUnprojection(t, stem)
}

// surfaces is one frame's geometry, read from its files.
type surfaces struct {
	camera
	depth, position, albedo, motion []float64
}

func readSurfaces(t *testing.T, stem string) surfaces {
	t.Helper()
	aov := func(name string) []float64 { return readNPY(t, stem+"."+name+".npy") }
	return surfaces{readCamera(t, stem+".camera.json"), aov("depth"), aov("position"), aov("albedo"), aov("motion")}
}

func (s surfaces) onBody(pixel int) bool { return s.albedo[3*pixel+1] < 0.2 } // it is red

// lookUp gives the point seen between pixel centres, if the four around it show
// one surface. Inverse depth is linear across a plane.
func (s surfaces) lookUp(u, v float64, body bool) (mgl64.Vec3, bool) {
	x, y := int(math.Floor(u-0.5)), int(math.Floor(v-0.5))
	if x < 0 || y < 0 || x+1 >= s.Width || y+1 >= s.Height {
		return mgl64.Vec3{}, false
	}
	inverse := 0.0
	for corner := range 4 {
		cx, cy := x+corner%2, y+corner/2
		pixel := cy*s.Width + cx
		if math.IsInf(s.depth[pixel], 1) || s.onBody(pixel) != body {
			return mgl64.Vec3{}, false
		}
		inverse += (1 - math.Abs(u-0.5-float64(cx))) * (1 - math.Abs(v-0.5-float64(cy))) / s.depth[pixel]
	}
	return s.unproject(u, v, 1/inverse), true
}

// foundShare warps the pixels of the body or of the snow by gain times their
// motion, and gives the share that land within 2 cm of the same point.
func foundShare(t *testing.T, before, now surfaces, body bool, gain float64) float64 {
	t.Helper()
	var moved mgl64.Vec3
	if body {
		moved[0] = 2 * (now.Time - before.Time) // along the yard's route
	}
	tried, found := 0, 0
	for i, depth := range now.depth {
		if depth > 15 || now.onBody(i) != body {
			continue
		}
		u := float64(i%now.Width) + 0.5 + gain*now.motion[2*i]
		v := float64(i/now.Width) + 0.5 + gain*now.motion[2*i+1]
		if was, ok := before.lookUp(u, v, body); ok {
			tried++
			if was.Add(moved).Sub(vectorAt(now.position, i)).Len() < 0.02 {
				found++
			}
		}
	}
	if tried < 200 {
		t.Fatalf("only %d pixels can be followed", tried)
	}
	return float64(found) / float64(tried)
}

// The reference draws no frame before the one that it writes, so its motion
// cannot come from history.
func TestMotionFindsTheSamePoint(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	smooth := strings.Replace(yard, "[snow]", "[snow]\nrelief = 0.0", 1) // lookUp cannot interpolate ripples
	firn(t, "sequence", save(t, "yard.toml", smooth), "-o", dir, "--size=160x90", "--route=walk", "--keep=1,2",
		"--variants=native,reference", "--samples=1", "--reservoir-scale=0.25", "--bounces=0", "--aov=depth,position,albedo,motion")
	for _, variant := range []string{"native", "reference"} {
		before, now := filepath.Join(dir, variant, "000001"), filepath.Join(dir, variant, "000002")
		checkUnprojection(t, now)
		for name, body := range map[string]bool{"snow": false, "body": true} {
			share := func(gain float64) float64 {
				return foundShare(t, readSurfaces(t, before), readSurfaces(t, now), body, gain)
			}
			t.Logf("%s, %s: %.4f found, %.4f without motion", variant, name, share(1), share(0))
			if share(1) < 0.98 || share(0) > 0.1 {
				t.Errorf("%s, %s: warping finds %.3f of the points, and not warping %.3f", variant, name, share(1), share(0))
			}
		}
	}
}
