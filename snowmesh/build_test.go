package snowmesh

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
)

// wideField is 120 km of steep ground, 3,000 m up. Pads lie at the origin, 50 km
// from it, and across the tiles of TestTilesShareTheirBordersToTheBit.
func wideField(t *testing.T) *field.Field {
	t.Helper()
	f, err := field.New(dem.Function(401, 397, 301.7, func(x, z float64) float64 {
		return 3000 + 400*math.Sin(x/700)*math.Cos(z/900)
	}), field.Snow{Depth: 0.4, Relief: 1, WindFrom: 250, WindSpeed: 6, Line: math.Inf(-1)})
	must(t, err)
	var pads []field.Pad
	for _, centre := range []mgl64.Vec2{{-1.3, 0.4}, {-14, 9}, {-70, 90}, {49999.1, -49999.3}, {48001.2, -26.9}, {48010.7, -17.3}} {
		pads = append(pads, field.Pad{
			Centre: centre, Axis: mgl64.Vec2{0.6, 0.8}, Half: mgl64.Vec2{2.1, 1.3}, Blend: 7, Height: f.Ground(centre.Elem()) + 0.7,
		})
	}
	f, err = f.WithPads(pads)
	must(t, err)
	return f
}

type builtTile struct {
	heights   []int32
	texels    [][2]uint32
	summaries []int32
}

// buildEach builds tiles on the GPU, each on a frame of its own.
func buildEach(t *testing.T, f *field.Field, jobs ...job) []builtTile {
	t.Helper()
	d := gputest.Device(t)
	s := d.Scope("test")
	t.Cleanup(s.Free)
	p := newPlan(f, high)
	tiles := newPool(s, "pool", len(jobs))
	b := newBuilder(s, f, &p.pyramid, tiles, len(jobs))
	heights, texels := s.Readback("heights", tiles.heights.Size()), s.Readback("texels", tiles.texels.Size())
	summaries := s.Readback("summaries", tiles.summaries.Size())
	must(t, s.Err())
	for slot, j := range jobs {
		j.slot = slot
		gputest.Run(t, d, func(f *gpu.Frame) { b.run(f, []job{j}, 1) })
	}
	gputest.Run(t, d, func(f *gpu.Frame) {
		f.Copy(heights, tiles.heights)
		f.Copy(texels, tiles.texels)
		f.Copy(summaries, tiles.summaries)
	})
	built := make([]builtTile, len(jobs))
	for i := range built {
		built[i] = builtTile{
			gpu.View[int32](heights)[i*layout.TileVertices:][:layout.TileVertices],
			gpu.View[[2]uint32](texels)[i*layout.TileVertices:][:layout.TileVertices],
			gpu.View[int32](summaries)[i*layout.SummaryWords:][:layout.SummaryWords],
		}
	}
	return built
}

func tileJob(k key, fall snowfall) job {
	return job{level: k.level, first: [2]int{k.x * layout.TileCells, k.z * layout.TileCells}, versions: fall.around(k)}
}

func TestShaderAndFieldAgree(t *testing.T) {
	if field.HeightUnit != layout.HeightUnit || field.PageSide != layout.PageSide || field.PageSize != 1<<layout.PageShift {
		t.Fatal("the field's pages are not those that the shaders expect")
	}
	f := wideField(t)
	bare := f.Snow()
	bare.Relief = 0
	smooth := f.WithSnow(bare)
	unlevelled, err := f.WithPads(nil)
	must(t, err)
	var jobs []job
	for level := range 12 {
		far := 25000 >> level // 50 km
		jobs = append(jobs, tileJob(key{level, -1, 0}, 0), tileJob(key{level, far, -far}, 0))
	}
	jobs = append(jobs, tileJob(key{8, 118, -117}, 0)) // over the corner
	for i, built := range buildEach(t, f, jobs...) {
		j, ground, worst := jobs[i], f, 0.0
		if j.level > coarsestPadLevel {
			ground = unlevelled
		}
		for v, got := range built.heights {
			ix, iz := j.first[0]+v%layout.TileSide, j.first[1]+v/layout.TileSide
			x, z := float64(ix)*cellSize(j.level), float64(iz)*cellSize(j.level)
			lying := smooth.Depth(x, z, 0)
			want := ground.Ground(x, z) + max(0, lying+f.Relief(j.level, int32(ix), int32(iz))*min(1, lying/field.ReliefDepth))
			worst = max(worst, math.Abs(float64(got)*layout.HeightUnit-want))
		}
		if worst > 0.001 {
			t.Errorf("level %d at %v: the shader is %.2f mm off", j.level, j.first, 1000*worst)
		}
	}
}

func TestTilesShareTheirBordersToTheBit(t *testing.T) {
	// Halfway through a version, so that some of these have risen and some not.
	const fall, side = 7.5, layout.TileSide
	var jobs []job
	for i := range 9 {
		jobs = append(jobs, tileJob(key{1, 12000 + i%3, -7 + i/3}, fall))
	}
	// A legacy grid's block lies across four tiles.
	straddling := jobs[0]
	straddling.first = [2]int{jobs[0].first[0] + 16, jobs[0].first[1] + 48}
	jobs = append(jobs, straddling)

	type vertex struct {
		height int32
		texel  [2]uint32
	}
	seen, shared, ages := map[[2]int]vertex{}, 0, map[int32]bool{}
	for i, built := range buildEach(t, wideField(t), jobs...) {
		ages[jobs[i].versions[0]] = true
		for v, height := range built.heights {
			at, got := [2]int{jobs[i].first[0] + v%side, jobs[i].first[1] + v/side}, vertex{height, built.texels[v]}
			if want, ok := seen[at]; ok {
				if shared++; got != want {
					t.Fatalf("vertex %v is %v in one tile and %v in another", at, want, got)
				}
			}
			seen[at] = got
		}
	}
	if shared < layout.TileVertices+12*layout.TileCells || len(ages) < 2 {
		t.Errorf("only %d vertices were shared, among %d versions", shared, len(ages))
	}
}

func TestPadListsFitTheirBuffer(t *testing.T) {
	f := wideField(t)
	lists := padLists{field: f}
	for _, origin := range []int32{0, 16, 48} { // as the legacy grids lie
		lists.staged = lists.staged[:0]
		for level := range int32(layout.MaxLevels) {
			for i := range int32(40 * 40) {
				lists.list(&layout.TileJob{Level: level, First: layout.IVec2{origin + (i%40-20)*layout.TileCells, origin + (i/40-20)*layout.TileCells}})
			}
		}
		if got, room := len(lists.staged), mostListed(f.Pads()[:3], 2000); got > room || got < room/3 {
			t.Errorf("the tiles around the origin list %d pads, with room for %d", got, room)
		}
	}
	if apronCells*cellSize(coarsestPadLevel) > field.PadNeighbourhood || field.PadGrip != layout.PadGrip {
		t.Error("the field's pads are not those that the shaders expect")
	}
}

func TestSummariesBoundTheirCells(t *testing.T) {
	built := buildEach(t, wideField(t), tileJob(key{3, 5, 9}, 0))[0]
	for _, part := range []struct {
		first, cells int
		pick         func(a, b int32) int32
	}{
		{layout.SummaryMax4, 4, higher}, {layout.SummaryMax16, 16, higher}, {layout.SummaryMax64, 64, higher},
		{layout.SummaryPatchHigh, layout.PatchCells, higher},
		{layout.SummaryPatchLow, layout.PatchCells, func(a, b int32) int32 { return min(a, b) }},
	} {
		nodes := layout.TileCells / part.cells
		for node := range nodes * nodes {
			corner := part.cells * (node/nodes*layout.TileSide + node%nodes)
			want := built.heights[corner]
			for v := range (part.cells + 1) * (part.cells + 1) {
				want = part.pick(want, built.heights[corner+v/(part.cells+1)*layout.TileSide+v%(part.cells+1)])
			}
			if got := built.summaries[part.first+node]; got != want {
				t.Fatalf("word %d + %d is %d, want %d", part.first, node, got, want)
			}
		}
	}
}

func higher(a, b int32) int32 { return max(a, b) }
