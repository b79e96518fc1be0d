package field

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/firn/firn/assets/dem"
)

func tan(degrees float64) float64 { return math.Tan(degrees * math.Pi / 180) }

func TestLeeSlopesHoldMoreSnow(t *testing.T) {
	cone := dem.Function(201, 201, 5, func(x, z float64) float64 { return 500 - tan(20)*math.Hypot(x, z) })
	f := mustNew(t, cone, calm)
	if west, east := f.Depth(-200, 0, 0), f.Depth(200, 0, 0); math.Abs(west-east) > 1e-3 {
		t.Errorf("with no wind, the west has %g m and the east %g m", west, east)
	}
	for _, from := range []float64{0, 90, 180, 270, 35, -140} {
		windy := f.WithSnow(Snow{Depth: 1, WindFrom: from, WindSpeed: 6, Line: math.Inf(-1)})
		sin, cos := math.Sincos(from * math.Pi / 180)
		if windward, lee := windy.Depth(200*sin, -200*cos, 0), windy.Depth(-200*sin, 200*cos, 0); windward > 0.8 || lee < 1.2 {
			t.Errorf("wind from %g°: %g m to windward and %g m in the lee", from, windward, lee)
		}
	}
}

func TestSteepRockIsBare(t *testing.T) {
	for _, c := range []struct{ degrees, least, most float64 }{{0, 1, 1}, {30, 0.99, 1.01}, {45, 0.2, 0.7}, {60, 0, 0}, {80, 0, 0}} {
		snow := calm
		if c.most == 0 {
			snow.WindFrom, snow.WindSpeed, snow.Relief = 90, 20, 1 // even in the lee
		}
		f := mustNew(t, dem.Function(100, 100, 2, func(x, z float64) float64 { return 300.5 + tan(c.degrees)*(0.8*x+0.6*z) }), snow)
		var sum float64
		for n := range 64 * 64 {
			sum += f.Depth(float64(n%64-32)*2.3, float64(n/64-32)*2.3, 0)
		}
		if mean := sum / (64 * 64); !(mean >= c.least && mean <= c.most) {
			t.Errorf("a slope of %g° holds %g m", c.degrees, mean)
		}
	}
}

func TestCoverIsBounded(t *testing.T) {
	spikes := dem.Function(64, 64, 5, func(x, z float64) float64 { return 40 * math.Sin(x*x*z) })
	f := mustNew(t, spikes, Snow{Depth: 1, WindSpeed: 100, Line: math.Inf(-1)})
	var deepest float64
	for n := range 256 * 256 {
		deepest = max(deepest, f.Depth(float64(n%256-128)*1.25, float64(n/256-128)*1.25, 0))
	}
	if !(deepest >= deepestDrift && deepest <= CoverMax) {
		t.Errorf("the deepest cover is %g", deepest)
	}
}

func TestHollowsHoldMoreThanCrests(t *testing.T) {
	f := mustNew(t, dem.Function(101, 101, 5, func(x, _ float64) float64 { return 5 * math.Cos(x*math.Pi/50) }), calm)
	if crest, hollow := f.Depth(0, 0, 0), f.Depth(50, 0, 0); crest > 0.9 || hollow < 1.1 {
		t.Errorf("%g m on the crest and %g m in the hollow", crest, hollow)
	}
}

func TestSnowThinsBelowTheLine(t *testing.T) {
	f := mustNew(t, dem.Function(401, 9, 10, func(x, _ float64) float64 { return 900.5 + x/5 }), Snow{Depth: 1, Line: 900})
	if above, below, far := f.Depth(20, 0, 0), f.Depth(-400, 0, 0), f.Depth(-1050, 0, 0); math.Abs(above-1) > 1e-3 || below < 0.1 || below > 0.8 || far != 0 {
		t.Errorf("%g m above the line, %g m 80 m below it and %g m 210 m below it", above, below, far)
	}
}

func TestReliefHasZeroMeanAndIsBounded(t *testing.T) {
	f := mustNew(t, dem.Flat(0), Snow{WindFrom: 250})
	random := rand.New(rand.NewPCG(7, 7))
	for level := range 9 {
		const count = 100000
		var sum, squares, added, addedSquares float64
		for range count {
			x, z := random.Int32N(1<<18)-1<<17, random.Int32N(1<<18)-1<<17
			v := f.Relief(level, 2*x, 2*z)
			if math.Abs(v) > ReliefMax {
				t.Fatalf("level %d: relief of %g m", level, v)
			}
			// What a level adds to its parent has a mean of zero too, or snow would rise as it came near.
			detail := v - f.Relief(level+1, x, z)
			sum, squares, added, addedSquares = sum+v, squares+v*v, added+detail, addedSquares+detail*detail
		}
		if math.Abs(sum) > 4*math.Sqrt(squares) || math.Abs(added) > 4*math.Sqrt(addedSquares) {
			t.Errorf("level %d: the mean is %g m, and that of its own detail %g m", level, sum/count, added/count)
		}
		if rms := math.Sqrt(squares / count); level == 0 && (rms < 0.03 || rms > 0.1) || level == 8 && rms != 0 {
			t.Errorf("level %d: the relief is %g m rms", level, rms)
		}
	}
}

func TestReliefRunsWithTheWindEverywhere(t *testing.T) {
	for _, origin := range []int32{0, 100e3 * verticesPerMetre, -1 << 23} {
		for _, from := range []float64{270, 0} {
			f := mustNew(t, dem.Flat(0), Snow{WindFrom: from})
			var eastward, southward float64
			for n := range int32(40000) {
				x, z := origin/4+n%200*3-300, origin/4+n/200*3-300
				eastward += math.Abs(f.Relief(2, x+1, z) - f.Relief(2, x, z))
				southward += math.Abs(f.Relief(2, x, z+1) - f.Relief(2, x, z))
				if step := math.Abs(f.Relief(0, origin+n-20000, origin) - f.Relief(0, origin+n-19999, origin)); step > 0.06 { // the highest scarp
					t.Fatalf("a step of %g m between vertices near %d", step, origin)
				}
			}
			if from == 0 {
				eastward, southward = southward, eastward
			}
			if southward < 1.4*eastward {
				t.Errorf("wind from %g° at %d: roughness is %g along the wind and %g across it", from, origin, eastward, southward)
			}
		}
	}
}

func TestDepthMatchesTheVertices(t *testing.T) {
	for _, depth := range []float64{0.5, 0.06} {
		f := mustNew(t, dem.Flat(200e3), Snow{Depth: depth, Relief: 0.7, WindFrom: 200, Line: math.Inf(-1)})
		for n := range int32(1000) {
			ix, iz := 6007*n-3e6, 3e6-4001*n
			want := depth + 0.7*f.Relief(0, ix, iz)*min(1, depth/ReliefDepth)
			if got := f.Depth(float64(ix)/32, float64(iz)/32, 0); math.Abs(got-want) > 1e-12 {
				t.Fatalf("vertex %d, %d: depth is %g, want %g", ix, iz, got, want)
			}
		}
	}
}
