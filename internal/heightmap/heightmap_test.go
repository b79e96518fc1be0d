package heightmap

import (
	"math"
	"testing"

	"github.com/firn/firn/internal/calc"
)

func sampled(w, h int, f func(u, v float32) float32) Map {
	m := New(w, h)
	for n := range m.V {
		m.V[n] = f(float32(n%w), float32(n/w))
	}
	return m
}

func TestFiltersKeepPlanesInPlace(t *testing.T) {
	plane := func(u, v float32) float32 { return 3 + 2*u - 0.5*v }
	for name, f := range map[string]Filter{"Blur": Blur, "Fair": Fair, "HalveSoft": HalveSoft, "HalveSharp": HalveSharp, "Double": Double} {
		out, scale := f.Apply(sampled(37, 70, plane), Extend), float32(f.down)/float32(f.up)
		want := sampled(out.W, out.H, func(u, v float32) float32 { return plane((u+0.5)*scale-0.5, (v+0.5)*scale-0.5) })
		for n, got := range out.V {
			if got != want.V[n] {
				t.Fatalf("%s: sample %d of %d × %d is %g, want %g", name, n, out.W, out.H, got, want.V[n])
			}
		}
	}
}

func TestFiltersRemoveTheFinestDetail(t *testing.T) {
	checks := sampled(32, 32, func(u, v float32) float32 { return float32(int(u+v) % 2) })
	for name, f := range map[string]Filter{"Blur": Blur, "Fair": Fair, "HalveSoft": HalveSoft, "HalveSharp": HalveSharp} {
		if got := f.Apply(checks, Repeat).At(8, 8); got != 0.5 {
			t.Errorf("%s turns a chequerboard into %g", name, got)
		}
	}
}

func TestInterpolation(t *testing.T) {
	m := sampled(8, 6, func(u, v float32) float32 { return u*u + 3*v })
	for _, c := range []struct{ u, v, want float64 }{{2.5, 1.25, 10}, {0, 5, 15}, {-9, 1e300, 15}, {math.Inf(1), math.NaN(), 49}} {
		if got := m.Cubic(c.u, c.v); got != c.want {
			t.Errorf("Cubic(%g, %g) = %g, want %g", c.u, c.v, got, c.want)
		}
	}
	if got := m.Linear(2.5, -3); got != 6.5 {
		t.Errorf("Linear = %g, want 6.5", got)
	}
}

func TestGulliesRunAlongTheirDirection(t *testing.T) {
	var along, across float32
	for n := range 10000 {
		x, y := float32(n%100)*0.37-9, float32(n/100)*0.41-9
		here, _ := Gullies(x, y, 0.6, 0.8, 1)
		ahead, _ := Gullies(x+0.006, y+0.008, 0.6, 0.8, 1)
		beside, _ := Gullies(x+0.008, y-0.006, 0.6, 0.8, 1)
		along, across = along+calc.Abs(ahead-here), across+calc.Abs(beside-here)
	}
	if !(across > 3*along) {
		t.Errorf("the pattern changes by %g along its direction and %g across it", along, across)
	}
}

func TestHilbertVisitsEveryPointNextToTheLast(t *testing.T) {
	var points [HilbertSide * HilbertSide][2]int
	for n := range points {
		points[Hilbert(n%HilbertSide, n/HilbertSide)] = [2]int{n % HilbertSide, n / HilbertSide}
	}
	for n, p := range points[1:] {
		if x, y := p[0]-points[n][0], p[1]-points[n][1]; x*x+y*y != 1 {
			t.Fatalf("the curve jumps from %v to %v", points[n], p)
		}
	}
}
