package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

var (
	codeBlack = color.RGBA{0, 0, 0, 255}
	codeRed   = color.RGBA{255, 0, 0, 255}
	codeGreen = color.RGBA{0, 255, 0, 255}
	codeBlue  = color.RGBA{0, 0, 255, 255}
)

// street has a horizon, rippled snow, a house, a pole and a ball.
var street = "terrain = { kind = 'flat', size = 400.0 }\nsky = { model = 'none' }\n" +
	"camera = { position = [0.0, 2.1, 0.0], look_at = [0.0, 1.5, -10.0] }\n" +
	boxAt(mgl64.Vec3{-5, 2, -12}, mgl64.Vec3{5, 4, 5}) + "yaw = 25.0\n" +
	boxAt(mgl64.Vec3{1, 2, -5}, mgl64.Vec3{0.08, 4, 0.08}) +
	boxAt(mgl64.Vec3{4, 1, -7}, mgl64.Vec3{2, 2, 2}) + "shape = 'sphere'\n" +
	lampAt(0, 4, -7, 100, 0.1)

func shareOf(picture *image.RGBA, area image.Rectangle, code color.RGBA) float64 {
	var n float64
	for x, y := range pixelsIn(area) {
		if picture.RGBAAt(x, y) == code {
			n++
		}
	}
	return n / float64(area.Dx()*area.Dy())
}

func testSpatialBudget(t *testing.T, s studio) {
	for _, size := range []image.Point{{160, 90}, {224, 126}} {
		for _, budget := range []float64{0, 0.25, 0.5, 1} {
			if s.Device().Software && size.X > 160 && budget != 0.25 {
				continue
			}
			s.set(street, sized(size.X, size.Y), func(s *scene.Settings) { s.SpatialBudget, s.NoDenoise = budget, true })
			turns, surfaces := map[image.Point]int{}, map[image.Point]int{}
			const frames = 4
			for n := range frames {
				picture := s.view(s.frame(n), scene.ViewSpatialBudget)
				green, blue := shareOf(picture, picture.Rect, codeGreen), shareOf(picture, picture.Rect, codeBlue)
				if black := shareOf(picture, picture.Rect, codeBlack); math.Abs(green+blue+black-1) > 1e-9 || black < 0.2 || black > 0.5 {
					t.Fatalf("green %g, blue %g and sky %g should fill the view", green, blue, black)
				}
				must(t, s.Finish())
				counts := s.stats[len(s.stats)-1].Reservoir
				counted := float64(counts.SpatialPixels) / float64(counts.SurfacePixels)
				if shown := green / (green + blue); !(math.Abs(shown-budget) <= 0.02 && math.Abs(counted-budget) <= 0.02) {
					t.Errorf("%v at budget %g: frame %d shows %.3f and counts %.3f", size, budget, n, shown, counted)
				}
				// Odd pixels are the ones that work pixels are taken from.
				for x, y := range pixelsIn(picture.Rect) {
					if code := picture.RGBAAt(x, y); x%2 == 1 && y%2 == 1 && code != codeBlack {
						surfaces[image.Pt(x, y)]++
						turns[image.Pt(x, y)] += int(code.G) / 255
					}
				}
			}
			for at, n := range surfaces {
				if n == frames && turns[at] != int(budget*frames) {
					t.Fatalf("%v at budget %g: pixel %v had %d turns in %d frames", size, budget, at, turns[at], frames)
				}
			}
		}
	}
}

func testStillViewKeepsHistory(t *testing.T, s studio) {
	s.set(street)
	if first := s.view(s.frame(0), scene.ViewDisocclusion); shareOf(first, first.Rect, codeRed) != 1 {
		t.Error("the first frame has no history, and should be red")
	}
	for n := 1; n < 12; n++ {
		views := s.capture(s.frame(n), render.Request{Views: []scene.View{scene.ViewDisocclusion, scene.ViewRejection}}).Views
		if black := shareOf(views[0], views[0].Rect, codeBlack); black < 0.999 {
			t.Errorf("frame %d is %.2f%% black", n, 100*black)
		}
		// Black must mean that history was kept, not that its loss has another name.
		if kept := shareOf(views[1], views[1].Rect, codeBlack); kept < 0.98 {
			t.Errorf("on frame %d, %.2f%% keep their history", n, 100*kept)
		}
	}
}

func testTurnEntersAtLeadingEdge(t *testing.T, s studio) {
	s.set(street)
	f := s.frame(0)
	must(t, s.Draw(f))
	f.Index++
	f.Camera = world.LookAt(f.Camera.Position, mgl64.Vec3{1, 1.5, -10}, f.Camera.FOV)
	picture := s.view(f, scene.ViewDisocclusion)
	if red := shareOf(picture, image.Rect(150, 0, 160, 90), codeRed); red != 1 {
		t.Errorf("turning right, %.0f%% of the right edge is red", 100*red)
	}
	if black := shareOf(picture, image.Rect(0, 8, 140, 82), codeBlack); black < 0.999 {
		t.Errorf("a turn uncovers nothing, but only %.2f%% of the rest is black", 100*black)
	}
}

// meetsBox reports whether a segment passes through a box along the world's axes.
func meetsBox(from, to, centre, size mgl64.Vec3) bool {
	enter, leave := 0.0, 1.0
	for axis := range 3 {
		a := (centre[axis] - size[axis]/2 - from[axis]) / (to[axis] - from[axis])
		b := (centre[axis] + size[axis]/2 - from[axis]) / (to[axis] - from[axis])
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	return enter < leave
}

func testStrafeUncovers(t *testing.T, s studio) {
	centre, size := mgl64.Vec3{0, 1, -3}, mgl64.Vec3{1, 2, 1}
	for _, step := range []float64{-0.15, 0.4, 0.15}[:s.effort(2, 3)] {
		s.set(darkGround + boxAt(centre, size) + boxAt(mgl64.Vec3{0, 5, -20}, mgl64.Vec3{60, 10, 1}) + lampAt(0, 6, -8, 100, 0))
		at := func(n int) render.Frame {
			eye := mgl64.Vec3{step * float64(n-3), 1.7, 0}
			return render.Frame{Index: n, Camera: world.LookAt(eye, eye.Add(mgl64.Vec3{0, 0, -1}), 60)}
		}
		must(t, s.Draw(at(0)))
		var uncovered, found, stray float64
		for n := 1; n <= 6; n++ {
			p := s.capture(at(n), render.Request{Views: []scene.View{scene.ViewDisocclusion}, AOVs: []render.AOV{render.AOVPosition, render.AOVDepth}})
			for x, y := range pixelsIn(p.Views[0].Rect) {
				point, green := vectorAt(p.AOVs[0], x, y), p.Views[0].RGBAAt(x, y) == codeGreen
				if isSkyAt(p.AOVs[1], x, y) || meetsBox(point, point.Add(mgl64.Vec3{1e-6, 1e-6, 1e-6}), centre, size.Mul(1.01)) {
					continue
				}
				switch hidden := meetsBox(at(n-1).Camera.Position, point, centre, size); {
				case hidden && green:
					uncovered, found = uncovered+1, found+1
				case hidden:
					uncovered++
				case green:
					stray++
				}
			}
		}
		t.Logf("steps of %g m uncover %.0f pixels: %.1f%% are green, and %.0f others", step, uncovered, 100*found/uncovered, stray)
		if uncovered < 500 || found < 0.9*uncovered || stray > 0.75*uncovered {
			t.Error("green should cover 90% of them, and not much else")
		}
	}
}
