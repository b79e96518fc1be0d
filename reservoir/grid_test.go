package reservoir

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// scatter puts down lamps of 1 to 100 cd, one for each 100 m².
func scatter(n int) []world.Lamp {
	rng, side := rand.New(rand.NewPCG(1, 2)), 10*math.Sqrt(float64(n))
	lamps := make([]world.Lamp, n)
	for i := range lamps {
		candela := math.Pow(100, rng.Float64())
		lamps[i] = world.Lamp{
			Position:  mgl64.Vec3{(rng.Float64() - 0.5) * side, 3, (rng.Float64() - 0.5) * side},
			Intensity: mgl64.Vec3{candela, candela, candela},
		}
	}
	return lamps
}

func rowsOf(lamps []world.Lamp) []layout.Producer {
	return newCatalogue(&world.World{Lamps: lamps}, nil, 0).rows()
}

// chances is how often one candidate at a point is each lamp, read from the
// grid as the shaders read it.
func (g *lightGrid) chances(at mgl64.Vec2, lamps int) []float64 {
	c, node := g.root, g.nodes[0]
	for node > 0 {
		quarter := 0
		for axis, x := range at {
			if x >= c.centre[axis] {
				quarter += 1 << axis
			}
		}
		c, node = c.quarter(quarter), g.nodes[int(node)+quarter]
	}
	chances := make([]float64, lamps)
	var first layout.Cluster
	for _, last := range g.cuts[-node*layout.CutSize:][:layout.CutSize] {
		for _, lamp := range g.tickets[first.End:last.End] {
			chances[lamp] += float64(last.Chance-first.Chance) / float64(last.End-first.End)
		}
		first = last
	}
	return chances
}

func TestEveryLampCanBeDrawnEverywhere(t *testing.T) {
	dazzling, unlit, heaped, apart := scatter(1000), scatter(50), scatter(100), scatter(2)
	dazzling[7].Intensity = mgl64.Vec3{1e9, 1e9, 1e9}
	for i := range unlit {
		unlit[i].Intensity = mgl64.Vec3{}
	}
	for i := range heaped {
		heaped[i].Position = mgl64.Vec3{5, float64(i), 5}
	}
	apart[0].Position[0] = 1e5
	for name, lamps := range map[string][]world.Lamp{
		"one": scatter(1), "many": scatter(3000), "dazzling": dazzling, "unlit": unlit, "heaped": heaped, "apart": apart,
	} {
		g := newLightGrid(rowsOf(lamps))
		if len(g.tickets) > (ticketsPerLamp+1)*len(lamps) {
			t.Errorf("%s: %d tickets for %d lamps", name, len(g.tickets), len(lamps))
		}
		for _, at := range []mgl64.Vec2{{0, 0}, {5, 5}, {-93, 41}, {4e5, -4e5}} {
			var sum float64
			for lamp, chance := range g.chances(at, len(lamps)) {
				if !(chance > 0) {
					t.Fatalf("%s: at %v lamp %d has chance %g", name, at, lamp, chance)
				}
				sum += chance
			}
			if math.Abs(sum-1) > 1e-6 {
				t.Errorf("%s: at %v the chances sum to %g", name, at, sum)
			}
		}
	}
}

// candidateNoise is the mean relative variance of one candidate's estimate of
// the light on the ground.
func candidateNoise(lamps []world.Lamp, chancesAt func(mgl64.Vec2) []float64) float64 {
	const points = 40
	rng := rand.New(rand.NewPCG(3, 4))
	var noise float64
	for range points {
		at := mgl64.Vec2{rng.Float64()*100 - 50, rng.Float64()*100 - 50}
		var mean, square float64
		for i, chance := range chancesAt(at) {
			to := lamps[i].Position.Sub(mgl64.Vec3{at[0], 0, at[1]})
			light := lamps[i].Intensity[0] * to.Y() / math.Pow(to.Len(), 3)
			mean += light
			square += light * light / chance
		}
		noise += (square/(mean*mean) - 1) / points
	}
	return noise
}

func TestGridKeepsNoiseLowAmongManyLamps(t *testing.T) {
	lamps := scatter(20000)
	g := newLightGrid(rowsOf(lamps))
	grid := candidateNoise(lamps, func(at mgl64.Vec2) []float64 { return g.chances(at, len(lamps)) })
	even := make([]float64, len(lamps))
	for i := range even {
		even[i] = 1 / float64(len(lamps))
	}
	blind := candidateNoise(lamps, func(mgl64.Vec2) []float64 { return even })
	t.Logf("relative variance of a candidate: %.2f from the grid, %.0f without it", grid, blind)
	if grid > 4 || blind < 100*grid {
		t.Error("the grid does not find the lamps that matter")
	}
	if cells := len(g.cuts) / layout.CutSize; cells > maxCells {
		t.Errorf("%d cells, above the cap of %d", cells, maxCells)
	}
}

func TestTurnsAreTakenByWorkgroupsWhereThereAreEnough(t *testing.T) {
	for grid, want := range map[image.Point]int{{1, 1}: 1, {80, 45}: 1, {160, 90}: 2, {640, 360}: 8, {3840, 2160}: 8} {
		if side := 1 << turnShift(grid); side != want {
			t.Errorf("on a grid of %v, squares of %d take turns, want %d", grid, side, want)
		}
	}
}

func BenchmarkLightGrid(b *testing.B) {
	for _, n := range []int{1000, 100000} {
		lamps := rowsOf(scatter(n))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				newLightGrid(lamps)
			}
		})
	}
}
