package vantage

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/internal/testfiles"
	"github.com/firn/firn/snowmesh/field"
)

func fieldOf(t testing.TB, source dem.Source) *field.Field {
	t.Helper()
	f, err := field.New(source, field.Snow{Depth: 0.4, Line: math.Inf(-1)})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// mountain has a peak 700 m high at x = 500, z = -400, and no data in its western third.
func mountain(t testing.TB) *field.Field {
	return fieldOf(t, dem.Function(200, 150, 20, func(x, z float64) float64 {
		if x < -700 {
			return math.NaN()
		}
		return 2000 + 700*math.Exp(-math.Hypot(x-500, z+400)/600)
	}))
}

// shown marches a grid of rays through the full field, and returns the shares of the picture
// that show real ground and fill.
func shown(f *field.Field, from, to mgl64.Vec3) (ground, fill float64) {
	const across, down = 32, 18
	lo, hi := f.Bounds()
	forward := to.Sub(from).Normalize()
	right := forward.Cross(mgl64.Vec3{0, 1, 0}).Normalize()
	pixel := 2 * math.Tan(math.Pi/6) / down
	for n := range across * down {
		x, y := float64(n%across)-across/2+0.5, float64(n/across)-down/2+0.5
		step := forward.Add(right.Mul(x * pixel)).Add(right.Cross(forward).Mul(y * pixel)).Mul((hi[0] - lo[0]) / 400)
		for p := from; p[0] > lo[0] && p[0] < hi[0] && p[2] > lo[2] && p[2] < hi[2]; p = p.Add(step) {
			if p[1] > f.Ground(p[0], p[2]) {
				continue
			}
			if f.Real(p[0], p[2]) {
				ground++
			} else {
				fill++
			}
			break
		}
	}
	return ground / (across * down), fill / (across * down)
}

func checkView(t *testing.T, f *field.Field) (from, to mgl64.Vec3) {
	t.Helper()
	from, to = Find(f)
	if !f.Real(from[0], from[2]) || from[1] < f.Surface(from[0], from[2], 0)+1 {
		t.Errorf("the camera at %.0f is not in the open over real data", from)
	}
	if ground, fill := shown(f, from, to); ground < 0.35 || ground > 0.85 || fill > 0.03 {
		t.Errorf("real ground fills %.2f of the picture, and fill %.2f", ground, fill)
	}
	ahead, _ := geo.Angles(to.Sub(from))
	azimuth, elevation := geo.Angles(Sun(f, from, geo.Direction(ahead, 0), 47))
	if aside := math.Abs(math.Remainder(azimuth-ahead, 360)); !(aside >= 60 && aside <= 135 && elevation >= 5 && elevation <= 30) {
		t.Errorf("the sun is %.0f° to the side and %.0f° up", aside, elevation)
	}
	return from, to
}

func TestFacesThePeak(t *testing.T) {
	from, to := checkView(t, mountain(t))
	ahead, pitch := geo.Angles(to.Sub(from))
	azimuth, elevation := geo.Angles(mgl64.Vec3{500, 2700, -400}.Sub(from))
	if aside := math.Remainder(azimuth-ahead, 360); math.Abs(aside) > 20 || elevation < 0 || elevation > pitch+25 {
		t.Errorf("the peak is %.0f° to the side and %.0f° up, with the camera pitched %.0f°", aside, elevation, pitch)
	}
}

func TestRealMountains(t *testing.T) {
	for _, name := range []string{"tyrol_mal_5m.tif", "sierra_30m_int16.tif"} {
		t.Run(name, func(t *testing.T) {
			source, err := dem.Open(testfiles.Path(t, "dem/"+name), dem.Options{})
			if err != nil {
				t.Fatal(err)
			}
			checkView(t, fieldOf(t, source))
		})
	}
}

func TestOddTerrainsGetAView(t *testing.T) {
	level := func(_, _ float64) float64 { return 2000 }
	for name, source := range map[string]dem.Source{
		"level": dem.Function(20, 20, 1, level), "tiny": dem.Function(2, 2, 0.1, level), "a strip": dem.Function(2, 900, 30, level),
		"a speck of data": dem.Function(400, 400, 1, func(x, z float64) float64 {
			if math.Abs(x-71.5) > 0.1 || math.Abs(z-31.5) > 0.1 {
				return math.NaN()
			}
			return 2000
		}),
	} {
		f := fieldOf(t, source)
		from, to := Find(f)
		if !(from[1] > 2001 && to.Sub(from).Len() > 0) || !f.Real(from[0], from[2]) {
			t.Errorf("%s: from %v to %v", name, from, to)
		}
	}
}

func BenchmarkFind(b *testing.B) {
	f := mountain(b)
	for b.Loop() {
		Find(f)
	}
}
