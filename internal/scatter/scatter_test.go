package scatter

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/snowmesh/field"
)

// bowl is 2 km wide. At r metres from its centre it is r²/2000 high, with a slope of r/1000.
func bowl(t testing.TB) *field.Field {
	t.Helper()
	f, err := field.New(dem.Function(200, 200, 10, func(x, z float64) float64 { return (x*x + z*z) / 2000 }), field.Snow{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func rule(t testing.TB, keys string) *scene.Scatter {
	t.Helper()
	sc, err := scene.Parse("s.toml", []byte("scatter = [{ kind = 'pine', "+keys+" }]"))
	if err != nil {
		t.Fatal(err)
	}
	return &sc.Scatters[0]
}

func sow(t *testing.T, keys string) []Spot {
	t.Helper()
	return Survey(rule(t, keys), bowl(t), new(Obstacles)).Sow(nil)
}

func countWhere(spots []Spot, in func(x, z float64) bool) (n float64) {
	for i := range spots {
		if in(spots[i].onMap().Elem()) {
			n++
		}
	}
	return n
}

func ring(from, to float64) func(x, z float64) bool {
	return func(x, z float64) bool { return math.Hypot(x, z) >= from && math.Hypot(x, z) <= to }
}

func TestSpotsStayWhereTheRuleSays(t *testing.T) {
	for keys, allowed := range map[string]func(x, z float64) bool{
		"area = { radius = 300 }":                                                 ring(0, 300),
		"area = { centre = [100, 0], size = [200, 600] }":                         func(x, z float64) bool { return x >= 0 && x <= 200 && math.Abs(z) <= 300 },
		"area = [[0, 0], [400, 0], [400, 100], [100, 100], [100, 400], [0, 400]]": func(x, z float64) bool { return min(x, z) >= 0 && min(x, z) <= 100 && max(x, z) <= 400 },
		"area = { centre = [1000, 0], radius = 300 }":                             func(x, z float64) bool { return x <= 1000 && math.Hypot(x-1000, z) <= 300 },
		"elevation = [20, 80]":                                                    ring(199, 401),
		"slope = [20, 35], area = { radius = 900 }":                               ring(1000*math.Tan(20*math.Pi/180)-2, 1000*math.Tan(35*math.Pi/180)+2),
	} {
		spots := sow(t, "count = 2000, "+keys)
		if inside := countWhere(spots, allowed); len(spots) != 2000 || inside != 2000 {
			t.Errorf("%s: %d spots, of which %g are allowed", keys, len(spots), inside)
		}
	}
}

func TestDensityIsPerHectareAndThinsAtTheEdge(t *testing.T) {
	spots := sow(t, "density = 300, spacing = 2, area = { radius = 500 }, edge = 200")
	// The share that each ring holds, which for the middle of the edge is a half.
	for _, c := range [][3]float64{{0, 300, 1}, {390, 410, 0.5}, {490, 500, 0}} {
		hectares := math.Pi * (c[1]*c[1] - c[0]*c[0]) / 1e4
		if got := countWhere(spots, ring(c[0], c[1])) / hectares / 300; math.Abs(got-c[2]) > 0.06 {
			t.Errorf("from %g to %g m the density is %.2f of the rule's, want %g", c[0], c[1], got, c[2])
		}
	}
}

func TestClumpsLeaveGroundBare(t *testing.T) {
	bare := func(keys string) int {
		squares := map[[2]int]bool{}
		for _, s := range sow(t, "count = 20000, area = { centre = [400, 400], size = [800, 800] }"+keys) {
			squares[[2]int{int(s.Position[0] / 25), int(s.Position[2] / 25)}] = true
		}
		return 32*32 - len(squares)
	}
	if even, broad, fine := bare(""), bare(", clump = 1, clump_size = 200"), bare(", clump = 1, clump_size = 10"); even > 0 || broad < 120 || fine > 10 {
		t.Errorf("of 1024 squares, %d are bare with no clumps, %d with broad ones and %d with fine ones", even, broad, fine)
	}
}

func TestSpacingAndObstaclesAreKept(t *testing.T) {
	var taken Obstacles
	taken.Add(Strip(mgl64.Vec2{-9000, -9000}, mgl64.Vec2{9000, 9000}, 10), Plot{Centre: mgl64.Vec2{40, -40}, Axis: mgl64.Vec2{0, 1}, Half: mgl64.Vec2{20, 5}})
	const keys = "count = 400, area = { radius = 100 }, spacing = 4, clear = 3"
	first := Survey(rule(t, keys), bowl(t), &taken).Sow(nil)
	spots := append(Survey(rule(t, keys), bowl(t), &taken).Sow([][]Spot{first}), first...)
	if len(spots) != 800 {
		t.Fatalf("%d spots", len(spots))
	}
	if n := countWhere(spots, func(x, z float64) bool {
		return math.Abs(x-z) < 8*math.Sqrt2 || math.Abs(x-40) < 8 && math.Abs(z+40) < 23
	}); n > 0 {
		t.Errorf("%g spots are on taken ground", n)
	}
	for i := range spots {
		for j := range i {
			if d := spots[i].onMap().Sub(spots[j].onMap()).Len(); d < 4 {
				t.Fatalf("two spots are %.2f m apart", d)
			}
		}
	}
}

func TestFullOrBarrenGround(t *testing.T) {
	// Random discs jam at 55% of the ground, which is 875 of these.
	if n := len(sow(t, "count = 5000, spacing = 5, area = { radius = 100 }")); n < 700 || n > 1000 {
		t.Errorf("%d spots fill the ground", n)
	}
	for _, keys := range []string{"elevation = [5000, 6000]", "area = { centre = [9000, 0], radius = 5 }"} {
		if p := Survey(rule(t, "count = 1, "+keys), bowl(t), new(Obstacles)); !p.Barren() || p.Sow(nil) != nil {
			t.Errorf("%s suits some ground", keys)
		}
	}
}

func TestSpotsDependOnTheSeedAndNotOnTheCores(t *testing.T) {
	const keys = "density = 30, clump = 0.8, slope = [5, 30], spacing = 8, seed = "
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := sow(t, keys+"1")
	runtime.GOMAXPROCS(7)
	if len(alone) < 1000 || !slices.Equal(alone, sow(t, keys+"1")) || alone[0] == sow(t, keys+"2")[0] {
		t.Errorf("%d spots change with the cores, or not with the seed", len(alone))
	}
}

func BenchmarkHalfAMillion(b *testing.B) {
	f, r := bowl(b), rule(b, "count = 500000, clump = 0.8, slope = [3, 45], spacing = 1")
	for b.Loop() {
		Survey(r, f, new(Obstacles)).Sow(nil)
	}
}
