package world

import (
	"math"
	"testing"
)

// checkSegments holds a tube to what renderers count on, and returns its segments.
func checkSegments(t *testing.T, w *World, index int, seconds float64) []Segment {
	t.Helper()
	tube, segments := &w.Tubes[index], w.Segments(index, seconds, nil)
	if len(segments) > tube.Segments {
		t.Fatalf("at %g s, %d segments of at most %d", seconds, len(segments), tube.Segments)
	}
	for i, s := range segments {
		if s.Serial < 0 || s.A == s.B || i > 0 && (s.Serial != segments[i-1].Serial+1 || s.A.Sub(segments[i-1].B).Len() > 1e-9) {
			t.Fatalf("at %g s, segment %d is %+v", seconds, i, s)
		}
		for axis, v := range s.B {
			if v-tube.Radius < tube.Lo[axis]-1e-9 || v+tube.Radius > tube.Hi[axis]+1e-9 {
				t.Fatalf("at %g s, %.2f is outside the tube's box", seconds, s.B)
			}
		}
	}
	return segments
}

func TestTubesSagAndSway(t *testing.T) {
	const hung = "points = [[0, 3, 0], [8, 3, 0]], sag = 0.5"
	const tubes = "tube = [{ " + hung + " }, { " + hung + ", sway = 0.2 }, { points = [[0, 3, 0], [6, 2, 0]] }]"
	calm, _ := build(plain + tubes)
	windy, _ := build("terrain.size = 100\nsnow.wind.speed = 10\n" + tubes)
	for _, c := range []struct {
		w     *World
		tube  int
		reach float64
	}{{calm, 0, 0}, {calm, 1, 0.2}, {windy, 0, 0.15}} {
		widest := 0.0
		for seconds := 0.0; seconds < 30; seconds += 0.05 {
			s := checkSegments(t, c.w, c.tube, seconds)
			near(t, "the first end", s[0].A, vec{0, 3, 0})
			near(t, "the last end", s[len(s)-1].B, vec{8, 3, 0})
			middle := s[len(s)/2].A
			if slack := middle.Sub(vec{4, 3, 0}).Len(); math.Abs(slack-0.5) > 0.005 {
				t.Fatalf("the middle is %.3f m from the line between the ends", slack)
			}
			widest = max(widest, math.Abs(middle[2]))
		}
		if math.Abs(widest-c.reach) > 0.01 || c.w.Tubes[c.tube].Moving != (c.reach > 0) {
			t.Errorf("tube %d swings %.3f m, want %g", c.tube, widest, c.reach)
		}
	}
	if straight := windy.Tubes[2]; straight.Segments != 1 || straight.Moving {
		t.Errorf("a tube with no sag is %+v", straight)
	}
}

func TestColorsRunAlongATube(t *testing.T) {
	w, _ := build(plain + "tube = [{ points = [[0, 0], [2, 0], [8, 0]], radius = 0.1, colors = [[1, 0, 0], [0, 1, 0], [0, 0, 1]] }]")
	s := checkSegments(t, w, 0, 0)
	near(t, "the colour at the bend", s[0].ColorB, vec{0.5, 0.5, 0})
	near(t, "the middle", s[1].B, vec{4, 0.6, 0})
	near(t, "the colour there", s[2].ColorA, vec{0, 1, 0})
	near(t, "the mean", w.Tubes[0].Color, vec{0.25, 0.5, 0.25})
}

func TestTrailsRollAndKeepTheirPieces(t *testing.T) {
	w, _ := build(plain + `
route = [{ name = 'a', points = [[0, 0], [20, 0]], speed = 2 }]
body = [{ position = { above = 0.7 }, route = 'a', start = 1, offset = 0.4 }]
tube = [
	{ route = 'a', start = 1, offset = 0.4, above = 0.7, length = 5, colors = [[1, 1, 1], [0, 0, 0]] },
	{ route = 'a', seconds = 2 },
]`)
	pieces := map[int64]Segment{}
	for frame := range 900 {
		seconds := float64(frame) / 60
		s := checkSegments(t, w, 0, seconds)
		head := s[len(s)-1]
		near(t, "the head", head.B, w.Bodies(seconds, nil)[0].Position)
		near(t, "its colour", head.ColorB, vec{1, 1, 1})
		near(t, "the tail", s[0].A, vec{max(0, head.B[0]-5), 1.2, 0.4})
		for _, whole := range s[1 : len(s)-1] {
			if was, ok := pieces[whole.Serial]; ok && (was.A != whole.A || was.B != whole.B) {
				t.Fatalf("piece %d has moved", whole.Serial)
			}
			pieces[whole.Serial] = whole
		}
		length := 0.0
		for _, piece := range checkSegments(t, w, 1, seconds) {
			length += piece.B.Sub(piece.A).Len()
		}
		if want := 2 * max(0, min(seconds, 2, 12-seconds)); math.Abs(length-want) > 1e-3 {
			t.Fatalf("at %g s the timed trail is %.3f m long, want %.3f", seconds, length, want)
		}
	}
	into := make([]Segment, w.Tubes[0].Segments)
	if allocations := testing.AllocsPerRun(9, func() { w.Segments(0, 5, into) }); allocations > 0 || len(pieces) < 40 {
		t.Errorf("%g allocations, %d pieces", allocations, len(pieces))
	}
}

func TestSpotsAndStringsOfLamps(t *testing.T) {
	w, _ := build(plain + `lamp = [
	{ position = [0, 3.5, 0], aim = [4, 0], angle = 70 },
	{ along = [[0, 0], [10, 0]], offset = [3, -3], above = 4, aim = 'line' },
	{ along = [[0, 0], [4, 0]], spacing = 2, above = 4, sag = 1, candela = 2, colors = [[1, 0, 0], [0, 1, 0]] },
]`)
	for i, want := range []struct {
		position, aim, intensity vec
		angle                    float64
	}{
		{vec{0, 3.5, 0}, vec{0.8, -0.6, 0}, vec{100, 100, 100}, 70},
		{vec{0, 4.5, 3}, vec{0, -0.8, -0.6}, vec{100, 100, 100}, 60}, {vec{10, 4.5, -3}, vec{0, -0.8, 0.6}, vec{100, 100, 100}, 60},
		{vec{0, 4.5, 0}, vec{}, vec{2, 0, 0}, 0}, {vec{2, 3.5, 0}, vec{}, vec{0, 2, 0}, 0}, {vec{4, 4.5, 0}, vec{}, vec{2, 0, 0}, 0},
	} {
		got := w.Lamps[i]
		near(t, "a position", got.Position, want.position)
		near(t, "an aim", got.Aim, want.aim)
		near(t, "an intensity", got.Intensity, want.intensity)
		if got.Angle != want.angle {
			t.Errorf("lamp %d has a cone of %g°", i, got.Angle)
		}
	}
}
