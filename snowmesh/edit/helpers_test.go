package edit

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encoded(t testing.TB, s *Store) []byte {
	t.Helper()
	data, err := s.MarshalBinary()
	must(t, err)
	return data
}

func storeOf(t testing.TB, snow Snow, edits ...Edit) *Store {
	t.Helper()
	s := NewStore()
	for _, e := range edits {
		must(t, s.Apply(e, snow))
	}
	return s
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4f, want %.4f ± %g", what, got, want, tolerance)
	}
}

// street runs north through the origin.
func street(kind Kind) Edit {
	return Edit{Kind: kind, Path: []mgl64.Vec2{{0, 10}, {0, -10}}, Width: 2.5, Depth: 0.3}
}

// straight leaves a point on a heading at 1.4 m/s.
func straight(from mgl64.Vec2, heading, start float64) WayFunc {
	sin, cos := math.Sincos(mgl64.DegToRad(heading))
	return func(d float64) Pose { return Pose{from.Add(mgl64.Vec2{sin, -cos}.Mul(d)), heading, start + d/1.4} }
}

// circling goes clockwise round the origin at 1.4 m/s.
func circling(radius, start float64) WayFunc {
	return func(d float64) Pose {
		sin, cos := math.Sincos(d / radius)
		return Pose{mgl64.Vec2{sin, -cos}.Mul(radius), mgl64.RadToDeg(d/radius) + 90, start + d/1.4}
	}
}

// wandering winds eastwards and never meets itself.
func wandering(d float64) Pose {
	sin, cos := math.Sincos(d / 150)
	return Pose{mgl64.Vec2{0.8*d - 40_000, 120 * sin}, mgl64.RadToDeg(math.Atan2(0.8, -0.8*cos)), d / 1.4}
}

// everyKind has marks of all kinds within 12 m of the origin.
func everyKind(t testing.TB) *Store {
	s := storeOf(t, Even(0.4), street(Plough),
		Edit{Kind: Carve, Path: []mgl64.Vec2{{-4, 1}, {3, 2}, {4, 5}}, Width: 0.6, Depth: 0.2, Time: 1},
		Edit{Kind: Fill, Path: []mgl64.Vec2{{3, -3}}, Width: 1.5, Depth: 0.5, Time: 2},
		Edit{Kind: Press, Path: []mgl64.Vec2{{-3, -3}, {-5, -6}}, Width: 1, Depth: 0.15, Time: 3})
	s.Lay(Track{Way: circling(4, 0)}, 0, 9)
	s.Lay(Track{Gait: Runners, Way: circling(5, 0)}, 0, 6)
	s.Lay(Track{Gait: Dragging, Size: 0.9, Way: circling(7, 0)}, 0, 6)
	return s
}
