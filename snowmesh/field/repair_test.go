package field

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/firn/firn/assets/dem"
)

// stepped claims a step of its own.
type stepped struct {
	dem.Source
	step float64
}

func (s stepped) Step() float64 { return s.step }

func TestIntegerHeightsLeaveNoTerraces(t *testing.T) {
	for _, grade := range []float64{0.002, 0.01, 0.03, 0.13} {
		truth := func(x, z float64) float64 { return 900 + grade*(0.8*x+0.6*z+60*math.Sin(z/200)) }
		rounded := dem.Function(300, 300, 5, func(x, z float64) float64 { return math.Round(truth(x, z)) })
		slopeError := func(f *Field) (worst float64) {
			for z := -497.5; z < 500; z += 15 {
				for x := -497.5; x < 500; x += 5 {
					if moved := math.Abs(f.Ground(x, z) - math.Round(truth(x, z))); moved > 0.5001 {
						t.Fatalf("grade %g: the sample at %g, %g moved by %g m", grade, x, z, moved)
					}
					worst = max(worst, math.Abs((f.Ground(x+5, z)-f.Ground(x, z))/5-0.8*grade))
				}
			}
			return worst
		}
		// The control claims that its heights are exact to the millimetre.
		smoothed, control := slopeError(mustNew(t, rounded, calm)), slopeError(mustNew(t, stepped{rounded, 0.001}, calm))
		t.Logf("grade %g: slopes err by up to %.4f, and by %.4f with terraces", grade, smoothed, control)
		if !(smoothed <= max(0.01, 0.2*grade) && smoothed <= control/4) {
			t.Errorf("grade %g: terraces remain", grade)
		}
	}
}

func TestFillContinuesTheGround(t *testing.T) {
	truth := func(x, z float64) float64 { return 2000 + 0.5*x - 0.3*z + 30*math.Sin(x/300+0.5)*math.Cos(z/400) }
	for name, c := range map[string]struct {
		void      func(x, z float64) bool
		tolerance float64 // metres
	}{
		"a hole":  {func(x, z float64) bool { return math.Hypot(x-50, z) < 150 }, 3},
		"specks":  {func(x, z float64) bool { return math.Sin(x*z) > 0.5 && math.Hypot(x, z) < 450 }, 0.2},
		"a strip": {func(x, z float64) bool { return math.Abs(x+0.3*z) < 40 && math.Abs(z) < 400 }, 0.5},
	} {
		f := mustNew(t, dem.Function(201, 201, 5, func(x, z float64) float64 {
			if c.void(x, z) {
				return math.NaN()
			}
			return truth(x, z)
		}), calm)
		var worst float64
		for n := range 201 * 201 {
			x, z := float64(n%201-100)*5, float64(n/201-100)*5
			miss := math.Abs(f.Ground(x, z) - truth(x, z))
			if f.Real(x, z) == c.void(x, z) || !c.void(x, z) && miss > 2e-4 {
				t.Fatalf("%s: at %g, %g Real is %v and the ground moved by %g m", name, x, z, f.Real(x, z), miss)
			}
			worst = max(worst, miss)
		}
		if t.Logf("%s: off by up to %.2f m", name, worst); worst > c.tolerance || math.IsNaN(worst) {
			t.Errorf("%s: the fill strays from the ground", name)
		}
	}
}

func TestPolygonsAreFilledWithoutACrease(t *testing.T) {
	for _, name := range []string{"tyrol_mal_5m.tif", "nz_linz_1m.tif"} {
		src := openReal(t, name)
		f := mustNew(t, src, calm)
		m, void := f.ground.mips[0], f.ground.void
		var valid, rim, fill []float64 // how sharply the ground bends
		for n := m.W; n < len(m.V)-m.W; n++ {
			if n%m.W == 0 || n%m.W == m.W-1 {
				continue
			}
			bend := math.Abs(float64(m.V[n-1] + m.V[n+1] + m.V[n-m.W] + m.V[n+m.W] - 4*m.V[n]))
			switch around := []bool{void[n-1], void[n+1], void[n-m.W], void[n+m.W]}; {
			case slices.Contains(around, !void[n]):
				rim = append(rim, bend)
			case void[n]:
				fill = append(fill, bend)
			default:
				valid = append(valid, bend)
			}
		}
		t.Logf("%s: median bends: real %.3f, rim %.3f, fill %.3f m", name, median(valid), median(rim), median(fill))
		// Slopes that stopped dead at the rim would bend it several times as much.
		if !(median(rim) <= 1.5*median(valid) && max(slices.Max(rim), slices.Max(fill)) <= slices.Max(valid)) {
			t.Errorf("%s: the fill has a crease or a spike", name)
		}
		if ratio := median(fill) / median(valid); ratio < 0.15 || ratio > 2 {
			t.Errorf("%s: the fill is %.2f times as rough as the real ground", name, ratio)
		}
		stats, err := dem.Measure(t.Context(), src)
		lo, hi := f.Bounds()
		if slack := 0.15 * (stats.Max - stats.Min); err != nil || lo.Y() < stats.Min-slack || hi.Y() > stats.Max+slack {
			t.Errorf("%s: heights of %g to %g became %g to %g (%v)", name, stats.Min, stats.Max, lo.Y(), hi.Y(), err)
		}
	}
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

func TestWorkersChangeNothing(t *testing.T) {
	src := dem.Function(150, 150, 5, func(x, z float64) float64 {
		if x+z > 200 {
			return math.NaN()
		}
		return math.Round(hills(x, z))
	})
	build := func(workers int) []float32 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(workers))
		f := mustNew(t, src, Snow{WindSpeed: 5, Line: 2000})
		return slices.Concat(f.ground.mips[0].V, f.ground.mips[1].V, f.cover()[0].V)
	}
	if !slices.Equal(build(1), build(8)) {
		t.Error("1 and 8 workers make different fields")
	}
}
