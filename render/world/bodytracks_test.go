package world

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/snowmesh/edit"
)

// lanes has four bodies that go north from z = 0, at x = 0, 3, 6 and 9. The last flies.
const lanes = `
terrain = { kind = "flat", size = 200 }
snow = { depth = 0.5, relief = 0 }
route = [{ name = "north", points = [[0, 0], [0, -20]], speed = 2 }]
body = [
  { shape = "walker", route = "north" },
  { shape = "sled", route = "north", offset = 3 },
  { shape = "box", size = [1.5, 1, 1], route = "north", offset = 6, start = 4 },
  { shape = "sphere", position = { above = 1.5 }, route = "north", offset = 9 },
]
`

func editedState(text string) *State {
	w, _ := build(text)
	return must(NewState(w))
}

func TestBodiesLeaveTheirOwnTracks(t *testing.T) {
	s := editedState(lanes)
	s.Advance(5, s.Camera())
	for lane, want := range [][]edit.Kind{{edit.LeftBoot, edit.RightBoot}, {edit.RunnerPair}, {edit.Trough}, nil} {
		x := 3 * float64(lane)
		kinds, furthest := map[edit.Kind]bool{}, 0.0
		for _, m := range s.Edits().Marks(0, mgl64.Vec2{x, -30}, mgl64.Vec2{x, 5}, nil) {
			kinds[m.Kind], furthest = true, max(furthest, -m.From[1])
		}
		body := s.Bodies(5, nil)[lane]
		if !slices.Equal(slices.Sorted(maps.Keys(kinds)), want) || want != nil && math.Abs(furthest-body.Travelled) > 1.5 {
			t.Errorf("the %v has gone %g m, and left %v up to %g m", body.Shape, body.Travelled, kinds, furthest)
		}
	}
	for x, pressed := range map[float64]bool{5.4: true, 6.6: true, 7.2: false} {
		if depth := s.Field().Depth(x, -3, 5); (depth < 0.45) != pressed {
			t.Errorf("at x = %g, the box leaves %g m", x, depth)
		}
	}
}

func TestBodiesLeaveTheSameTracksAtAnyFrameRate(t *testing.T) {
	var want []byte
	for _, frames := range []int{1, 7, 600} {
		s := editedState(lanes)
		for n := 1; n <= frames; n++ {
			s.Advance(12*float64(n)/float64(frames), s.Camera())
			if n == 3 {
				if err := s.Load(s.Save()); err != nil {
					t.Fatal(err)
				}
			}
		}
		got := must(s.Edits().MarshalBinary())
		if want == nil {
			want = got
		} else if !bytes.Equal(got, want) {
			t.Errorf("%d frames leave other tracks than one", frames)
		}
	}
}

func TestAllThatStandsFollowsTheEdits(t *testing.T) {
	s := editedState(lanes + `
camera = { position = [0, -1], look_at = [0, -9] }
edit = [
  { path = [[0, 0], [0, -20]], width = 2, depth = 0.25 },
  { path = [[3, 0], [3, -20]], width = 2, depth = 0.375, at = 1 },
  { path = [[9, 0], [9, -20]], width = 2, depth = 0.375, at = 1 },
]`)
	w := s.World()
	underside := func(body int) float64 {
		b := s.Bodies(s.Time(), nil)[body]
		return b.Position[1] - b.Size[1]/2
	}
	expect := func(what string, got, want float64) {
		t.Helper()
		if !(math.Abs(got-want) <= 1e-9) {
			t.Errorf("%s is at %g, want %g", what, got, want)
		}
	}
	s.Advance(0.5, w.Camera)
	expect("the camera", w.Camera.Position[1], 0.25+EyeHeight)
	expect("the walker", underside(0), 0.25-sinking(0.25, 0.6))
	expect("the sled, before its trench", underside(1), 0.5-sinking(0.5, 0))
	s.Cut(4, w.Camera)
	expect("the sled, in its trench", underside(1), 0.125-sinking(0.125, 0.6))
	expect("the flier", underside(3), 1.5)
	expect("the world's own snow", w.Field.Depth(3, -15, 4), 0.5)

	deeper := w.SceneSettings()
	deeper.SnowDepth = scene.Some(1.0)
	other := must(w.With(deeper))
	must(0, s.SetWorld(other))
	expect("the first trench, in deeper snow", other.Field.Depth(0, -15, 4), 0.75)
	expect("the second", s.Field().Depth(3, -15, 4), 0.625)
}

func TestAnEditThatCannotBeMadeNamesItsLine(t *testing.T) {
	sc, err := scene.Parse("edits.toml", []byte(lanes+"[[edit]]\nat = 5\npath = [[0, 0], [90000, 0], [0, 0]]"))
	if err == nil {
		_, err = New(sc, sc.Settings)
	}
	if err == nil || !strings.Contains(err.Error(), "edits.toml:11: edit: the edit's path is 180 km long") {
		t.Errorf("got %v", err)
	}
}
