package field

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
)

// coarseSlope rises 30% to the east, on samples 30 m apart.
func coarseSlope(t *testing.T, pads ...Pad) (plain, levelled *Field) {
	t.Helper()
	plain, err := New(dem.Function(40, 40, 30, func(x, _ float64) float64 { return 1000.5 + 0.3*x }), Snow{Depth: 0.4, Line: math.Inf(-1)})
	if err == nil {
		levelled, err = plain.WithPads(pads)
	}
	if err != nil {
		t.Fatal(err)
	}
	return plain, levelled
}

func TestPadsAreLevelAndBlendOut(t *testing.T) {
	// Each one's blend runs over the other.
	pads := []Pad{
		{Centre: mgl64.Vec2{0, 0}, Axis: mgl64.Vec2{0.8, 0.6}, Half: mgl64.Vec2{5, 3}, Blend: 6, Height: 1000},
		{Centre: mgl64.Vec2{12, 2}, Axis: mgl64.Vec2{1, 0}, Half: mgl64.Vec2{3, 4}, Blend: 6, Height: 1004},
	}
	plain, f := coarseSlope(t, pads...)
	windy := f.WithSnow(Snow{WindSpeed: 9, Line: math.Inf(-1)})
	for _, p := range pads {
		for i := range 121 {
			u, v := p.Half[0]*float64(i%11-5)/5, p.Half[1]*float64(i/11-5)/5
			x, z := p.Centre[0]+u*p.Axis[0]-v*p.Axis[1], p.Centre[1]+u*p.Axis[1]+v*p.Axis[0]
			if y := f.Ground(x, z); math.Abs(y-p.Height) > 1e-5 || windy.Ground(x, z) != y {
				t.Fatalf("the ground at %.1f, %.1f is %.6f, want %g under any snow", x, z, y, p.Height)
			}
		}
	}
	const step = 0.01
	for x := -40.0; x < 40; x += step {
		if slope := (f.Ground(x+step, 1) - f.Ground(x, 1)) / step; !(math.Abs(slope) <= 3) {
			t.Fatalf("a step at x = %.2f, with a slope of %.1f", x, slope)
		}
		if (x < -12 || x > 21) && f.Ground(x, 1) != plain.Ground(x, 1) {
			t.Fatalf("the ground has changed at x = %.2f, beyond the blends", x)
		}
	}
	if got, want := f.Ground(18, 2), (1004+plain.Ground(18, 2))/2; math.Abs(got-want) > 1e-5 {
		t.Errorf("halfway through a blend the ground is %.5f, want %.5f", got, want)
	}
	if got := f.PadsIn(mgl64.Vec2{-100, -100}, mgl64.Vec2{100, 100}, nil); !slices.Equal(got, []int32{0, 1}) {
		t.Errorf("a wide box holds pads %v", got)
	}
	if got := f.PadsIn(mgl64.Vec2{13, 0}, mgl64.Vec2{14, 1}, nil); !slices.Equal(got, []int32{1}) {
		t.Errorf("a box on the second pad holds pads %v", got)
	}
}

func TestBoundsHoldPads(t *testing.T) {
	_, f := coarseSlope(t, Pad{Axis: mgl64.Vec2{1, 0}, Blend: 3, Height: 2000})
	if _, hi := f.Bounds(); hi.Y() < 2000 {
		t.Errorf("the bounds end at %g m", hi.Y())
	}
}

func TestPadsBeyondTheCapsAreRefused(t *testing.T) {
	plain, _ := coarseSlope(t)
	small := Pad{Axis: mgl64.Vec2{1, 0}, Blend: 3}
	wide, high := small, small
	wide.Half[0], high.Height = 600, 1e6
	strewn := slices.Repeat([]Pad{small}, maxPads+1)
	for i := range strewn {
		strewn[i].Centre[0] = 10 * float64(i)
	}
	for says, pads := range map[string][]Pad{
		"within a square": slices.Repeat([]Pad{small}, MaxPadsNearby+1), "in one piece": {small, wide}, "an elevation": {high}, "65536 places": strewn,
	} {
		_, err := plain.WithPads(pads)
		if refused, ok := errors.AsType[*PadError](err); !ok || refused.Index != len(pads)-1 || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want the last pad refused with %q", err, says)
		}
	}
}
