package field

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/testfiles"
)

var calm = Snow{Depth: 1, Line: math.Inf(-1)}

func mustNew(t testing.TB, src dem.Source, s Snow) *Field {
	t.Helper()
	f, err := New(src, s)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func openReal(t testing.TB, name string) dem.Source {
	t.Helper()
	src, err := dem.Open(testfiles.Path(t, "dem/"+name), dem.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return src
}

func hills(x, z float64) float64 {
	return 2000 + 0.2*x + 90*math.Sin(x/110+1)*math.Cos(z/80) + 12*math.Sin(x/17+z/23)
}

// oblong has cells that are half as long again from north to south.
type oblong struct{ dem.Source }

func (o oblong) Cell() (x, z float64) {
	x, z = o.Source.Cell()
	return x, 1.5 * z
}

func TestGroundPassesThroughTheSamples(t *testing.T) {
	f := mustNew(t, oblong{dem.Function(151, 70, 5, hills)}, calm)
	if lo, hi := f.Bounds(); lo.X() != -377.5 || hi.X() != 377.5 || lo.Z() != -262.5 || hi.Z() != 262.5 || lo.Y() < 1800 || hi.Y() > 2200 {
		t.Errorf("bounds are %v to %v", lo, hi)
	}
	g := f.Grid(0)
	for n := range g.Width * g.Height {
		x, z := g.X0+float64(n%g.Width)*g.DX, g.Z0+float64(n/g.Width)*g.DZ
		if got, want := f.Ground(x, z), hills(x, z/1.5); !(math.Abs(got-want) <= 2e-4) {
			t.Fatalf("ground at %g, %g is %g, want %g", x, z, got, want)
		}
		if math.Abs(x) == -g.X0 {
			continue // the ground turns level here
		}
		const e = 1e-4
		if kink := (f.Ground(x+e, z+1) - 2*f.Ground(x, z+1) + f.Ground(x-e, z+1)) / e; math.Abs(kink) > 1e-3 {
			t.Fatalf("the slope jumps by %g at %g, %g", kink, x, z+1)
		}
	}
}

// fromPages interpolates as the shader does, with the textbook weights.
func fromPages(f *Field, mip int, x, z float64) (height, cover float64) {
	weights := func(t float64) [4]float64 {
		return [4]float64{(-t*t*t + 2*t*t - t) / 2, (3*t*t*t - 5*t*t + 2) / 2, (-3*t*t*t + 4*t*t + t) / 2, (t*t*t - t*t) / 2}
	}
	g := f.Grid(mip)
	u, v := min(max((x-g.X0)/g.DX, 0), float64(g.Width-1)), min(max((z-g.Z0)/g.DZ, 0), float64(g.Height-1))
	key := PageKey{mip, int(math.Floor(u / PageSize)), int(math.Floor(v / PageSize))}
	i, j := int(math.Floor(u))-key.X*PageSize, int(math.Floor(v))-key.Z*PageSize
	page := f.Page(key)
	for b, wb := range weights(v - math.Floor(v)) {
		for a, wa := range weights(u - math.Floor(u)) {
			s := page.Samples[(j+b)*PageSide+i+a]
			height += wa * wb * float64(s.Height) * HeightUnit
			cover += wa * wb * float64(s.Cover)
		}
	}
	return height, max(0, cover)
}

func TestPagesAgreeWithTheField(t *testing.T) {
	f := mustNew(t, oblong{dem.Function(193, 128, 5, hills)}, Snow{Depth: 1, WindFrom: 300, WindSpeed: 8, Line: 2000})
	lo, hi := f.Bounds()
	random := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		x, z := (2.1*random.Float64()-1.05)*hi.X(), (2.1*random.Float64()-1.05)*hi.Z()
		if height, cover := fromPages(f, 0, x, z); !(math.Abs(height-f.Ground(x, z)) <= 1e-9 && math.Abs(cover-f.Depth(x, z, 0)) <= 1e-9) {
			t.Fatalf("at %g, %g pages give %g under %g, and the field %g under %g", x, z, height, cover, f.Ground(x, z), f.Depth(x, z, 0))
		}
		if height, _ := fromPages(f, random.IntN(f.Mips()), x, z); height < lo.Y()-1e-3 || height > hi.Y()+1e-3 {
			t.Fatalf("at %g, %g a mip reaches %g, outside %g to %g", x, z, height, lo.Y(), hi.Y())
		}
	}
}

func TestMipsAreUnshiftedAndKeepTheMeanCover(t *testing.T) {
	bowl := func(x, z float64) float64 { return 500 + 0.3*x - 0.2*z + x*x/5000 }
	f := mustNew(t, dem.Function(301, 275, 4, bowl), calm)
	_, hi := f.Bounds()
	for mip := range f.Mips() {
		g := f.Grid(mip)
		if last := g.X0 + float64(g.Width-1)*g.DX; math.Abs(last-hi.X()) > g.DX/2+1e-9 || g.DX != float64(int(4)<<mip) {
			t.Errorf("mip %d has the grid %+v", mip, g)
		}
		if small := g.Width <= 2 && g.Height <= 2; small != (mip == f.Mips()-1) {
			t.Errorf("mip %d of %d has %d × %d samples", mip, f.Mips(), g.Width, g.Height)
		}
		if height, _ := fromPages(f, mip, 33, -71); mip <= 4 && math.Abs(height-bowl(33, -71)) > 1e-3 {
			t.Errorf("mip %d has the ground at %g, want %g", mip, height, bowl(33, -71))
		}
	}

	rough := mustNew(t, dem.Function(256, 256, 5, hills), Snow{Depth: 1, WindSpeed: 8, Line: math.Inf(-1)})
	var finest float64
	for mip, m := range rough.cover() {
		var mean float64
		for _, c := range m.V {
			mean += float64(c) / float64(len(m.V))
		}
		if mip == 0 {
			finest = mean
		}
		if math.Abs(mean-finest) > 1e-5 {
			t.Errorf("mean cover is %g on mip %d and %g on mip 0", mean, mip, finest)
		}
	}
}

func TestFlatIsExact(t *testing.T) {
	for _, size := range []float64{0, 10, 200e3} {
		f := mustNew(t, dem.Flat(size), Snow{Depth: 0.4, WindFrom: 250, WindSpeed: 9, Line: math.Inf(-1), Fall: -0.1})
		for mip := range f.Mips() {
			for _, s := range f.Page(PageKey{mip, 0, 0}).Samples {
				if s != (Sample{0, 1}) {
					t.Fatalf("size %g, mip %d: sample %+v", size, mip, s)
				}
			}
		}
		if a, b, c := f.Surface(3.3, -1.7, 0), f.Surface(1e9, 0, 7200), f.Surface(0, 0, 1e6); a != 0.4 || b != 0.2 || c != 0 {
			t.Errorf("size %g: the surface is at %g, then %g, then %g", size, a, b, c)
		}
	}
}

func TestTinyRasters(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {1, 40}, {40, 1}, {2, 3}} {
		f := mustNew(t, dem.Function(size[0], size[1], 1, func(x, z float64) float64 {
			if x+z > 0.4 {
				return math.NaN()
			}
			return 70
		}), Snow{Depth: 1, WindSpeed: 5})
		if got := f.Surface(0.5, 0.5, 0); math.Abs(got-71) > 1e-3 || math.IsNaN(got) {
			t.Errorf("%v samples: the surface is at %g", size, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	void := func(_, _ float64) float64 { return math.NaN() }
	for want, src := range map[string]dem.Source{
		"no valid height": dem.Function(4, 4, 1, void),
		"as a GeoTIFF":    dem.Function(100000, 100000, 1, void),
		"terrain.size":    dem.Flat(math.NaN()),
	} {
		if _, err := New(src, calm); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPageCacheIsCappedAndShared(t *testing.T) {
	f := mustNew(t, dem.Flat(0), calm)
	for x := range idlePages + 10 {
		f.Page(PageKey{0, x, 0})
	}
	if f.pages.Len() != idlePages {
		t.Errorf("%d pages are cached", f.pages.Len())
	}
	deeper, key := calm, PageKey{}
	deeper.Depth = 2
	if other := f.WithSnow(deeper); other.Page(key) != f.Page(key) || other.Depth(0, 0, 0) != 2 || f.Depth(0, 0, 0) != 1 {
		t.Error("deeper snow does not share the pages, or changed the original")
	}
}

var sink float64

func TestQueriesDoNotAllocate(t *testing.T) {
	f := mustNew(t, dem.Flat(0), Snow{Depth: 1, Relief: 1})
	if n := testing.AllocsPerRun(10, func() { sink += f.Surface(1, 2, 3) }); n != 0 {
		t.Errorf("%g allocations", n)
	}
}

func BenchmarkField(b *testing.B) {
	snow := Snow{Depth: 0.4, Relief: 1, WindFrom: 270, WindSpeed: 6}
	f := mustNew(b, dem.Alpine(1, 0), snow)
	tyrol := openReal(b, "tyrol_mal_5m.tif")
	for _, c := range []struct {
		name string
		run  func(x float64)
	}{
		{"Cover", func(float64) { f.ground.under(snow).cover() }},
		{"Ground", func(x float64) { sink += f.Ground(x, -x) }},
		{"Surface", func(x float64) { sink += f.Surface(x, -x, 0) }},
		{"Page", func(float64) { f.cut(PageKey{0, 3, 4}) }},
		{"Fill", func(float64) { mustNew(b, tyrol, snow) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			f.cover()
			for n := 0; b.Loop(); n++ {
				c.run(float64(n%1000) * 0.37)
			}
		})
	}
}
