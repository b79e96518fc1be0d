package dem_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/heightmap"
)

type landscape struct {
	heightmap.Map
	cell float64
}

func generate(t *testing.T, seed uint64, size float64) landscape {
	src := dem.Alpine(seed, size)
	width, height := src.Size()
	cell, _ := src.Cell()
	return landscape{heightmap.Map{W: width, H: height, V: readAll(t, src)}, cell}
}

func (l landscape) at(x, z float64) float64 {
	return l.Cubic(x/l.cell+float64(l.W-1)/2, z/l.cell+float64(l.H-1)/2)
}

// horizon returns how far away the skyline is, from the origin along a heading,
// and how far the edge of the map is.
func (l landscape) horizon(degrees float64) (skyline, edge float64) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	edge = l.cell * float64(l.W) / 2 / max(math.Abs(sin), math.Abs(cos))
	eye, steepest := l.at(0, 0)+2, math.Inf(-1)
	for d := l.cell; d < edge; d += l.cell {
		if rise := (l.at(d*sin, -d*cos) - eye) / d; rise > steepest {
			steepest, skyline = rise, d
		}
	}
	return skyline, edge
}

func (l landscape) checkFloor(t *testing.T) {
	t.Helper()
	for z := -450.0; z <= 450; z += 10 {
		for x := -250.0; x <= 250; x += 10 {
			slope := math.Atan(math.Hypot(l.at(x+1, z)-l.at(x-1, z), l.at(x, z+1)-l.at(x, z-1))/2) * 180 / math.Pi
			if level := slope < 4 && math.Abs(l.at(x, z)-1400) < 20; !level {
				t.Fatalf("the floor at %g, %g is at %.1f m and slopes by %.1f°", x, z, l.at(x, z), slope)
			}
		}
	}
}

func TestAlpineLayout(t *testing.T) {
	for _, seed := range []uint64{1, math.MaxUint64} {
		l := generate(t, seed, 0)
		l.checkFloor(t)
		top := slices.Index(l.V, slices.Max(l.V))
		x, z := float64(top%l.W-l.W/2)*l.cell, float64(top/l.W-l.H/2)*l.cell
		if height := l.V[top] - 1400; height < 1800 || height > 2050 || math.Abs(x) > 500 || z < -5000 || z > -3000 {
			t.Errorf("seed %d: the highest point is %.0f m above the floor, at %g, %g", seed, height, x, z)
		}
		if skyline, _ := l.horizon(math.Atan2(x, -z) * 180 / math.Pi); skyline < 3000 {
			t.Errorf("seed %d: the peak is hidden by ground %.0f m away", seed, skyline)
		}
		for heading := range 360 {
			if skyline, edge := l.horizon(float64(heading)); skyline > edge-100 {
				t.Errorf("seed %d: the edge of the map shows at %d°", seed, heading)
			}
		}
	}
}

func TestAlpineKeepsItsFloorAtEverySize(t *testing.T) {
	for seed, size := range []float64{1, 100, 1000, 1500, 2000, 3000, 4000, 6000} {
		generate(t, uint64(seed), size).checkFloor(t)
	}
}

func TestAlpineDependsOnTheSeedAlone(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := generate(t, 5, 4000)
	runtime.GOMAXPROCS(7)
	if !slices.Equal(one.V, generate(t, 5, 4000).V) {
		t.Error("1 and 7 workers make different ground")
	}
	if slices.Equal(one.V, generate(t, 6, 4000).V) {
		t.Error("two seeds make the same ground")
	}
}

func BenchmarkAlpine(b *testing.B) {
	for b.Loop() {
		readAll(b, dem.Alpine(1, 0))
	}
}
