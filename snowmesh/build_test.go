package snowmesh

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/x448/float16"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
)

// wideField is 120 km of steep ground, 3,000 m up. Pads lie at the origin, 50 km
// from it, and across the tiles of TestTilesShareTheirBordersToTheBit. Obstacles of
// every form stand around each.
func wideField(t *testing.T) *field.Field {
	t.Helper()
	f, err := field.New(dem.Function(401, 397, 301.7, func(x, z float64) float64 {
		return 3000 + 400*math.Sin(x/700)*math.Cos(z/900)
	}), field.Snow{Depth: 0.4, Relief: 1, WindFrom: 250, WindSpeed: 6, Line: math.Inf(-1)})
	must(t, err)
	var pads []field.Pad
	var standing obstacles
	for _, centre := range []mgl64.Vec2{{-1.3, 0.4}, {-14, 9}, {-70, 90}, {49999.1, -49999.3}, {48001.2, -26.9}, {48010.7, -17.3}} {
		pads = append(pads, field.Pad{
			Centre: centre, Axis: mgl64.Vec2{0.6, 0.8}, Half: mgl64.Vec2{2.1, 1.3}, Blend: 7, Height: f.Ground(centre.Elem()) + 0.7,
		})
		standing = append(standing,
			field.Obstacle{Form: field.Building, Centre: centre.Add(mgl64.Vec2{-5.1, 1}), Axis: mgl64.Vec2{0.6, 0.8}, Half: mgl64.Vec2{2.1, 1.9}, Eaves: 1, Height: 6},
			field.Obstacle{Form: field.Boulder, Centre: centre.Add(mgl64.Vec2{0.3, 1.1}), Axis: mgl64.Vec2{0, 1}, Half: mgl64.Vec2{0.5, 0.7}, Height: 1.1},
			field.Obstacle{Form: field.Fence, Centre: centre.Add(mgl64.Vec2{0.1, 0.6}), Axis: mgl64.Vec2{0.28, -0.96}, Half: mgl64.Vec2{1.25, 0.1}, Height: 1.3},
			field.Obstacle{Form: field.Fence, Centre: centre.Add(mgl64.Vec2{2, 4}), Axis: mgl64.Vec2{-0.8, 0.6}, Half: mgl64.Vec2{1.25, 0.1}, Height: 1.3},
			field.Obstacle{Form: field.Tree, Centre: centre.Add(mgl64.Vec2{1.7, 2.3}), Axis: mgl64.Vec2{1, 0}, Half: mgl64.Vec2{2.4, 2.4}, Height: 12})
	}
	f, err = f.WithPads(pads)
	must(t, err)
	return f.WithObstacles(standing)
}

type obstacles []field.Obstacle

func (o obstacles) Len() int                { return len(o) }
func (o obstacles) At(i int) field.Obstacle { return o[i] }

type builtTile struct {
	heights   []int32
	texels    [][2]uint32
	summaries []int32
}

// buildEach builds tiles on the GPU, each on a frame of its own.
func buildEach(t *testing.T, f *field.Field, jobs ...job) []builtTile {
	t.Helper()
	return buildWith(t, f, jobs, func(d *gpu.Device, b *builder) {
		for i := range jobs {
			gputest.Run(t, d, func(f *gpu.Frame) { b.run(f, jobs[i:i+1], 1) })
		}
	})
}

func buildWith(t *testing.T, f *field.Field, jobs []job, build func(*gpu.Device, *builder)) []builtTile {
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
	for slot := range jobs {
		jobs[slot].slot = slot
	}
	build(d, b)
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
			want := ground.Ground(x, z) + f.DepthOn(j.level, x, z, 0)
			worst = max(worst, math.Abs(float64(got)*layout.HeightUnit-want))
		}
		if !(worst <= 0.001) {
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

func TestBatchesAndOrderChangeNoBit(t *testing.T) {
	// More trees than a workgroup picks from at once.
	var grove, reversed obstacles
	const trees = 100
	for i := range trees {
		sin, cos := math.Sincos(2.4 * float64(i))
		grove = append(grove, field.Obstacle{
			Form: field.Tree, Centre: mgl64.Vec2{sin, cos}.Mul(1.5 * math.Sqrt(float64(i))), Axis: mgl64.Vec2{1, 0}, Half: mgl64.Vec2{2, 2}, Height: 9,
		})
	}
	for i := range grove {
		reversed = append(reversed, grove[trees-1-i])
	}
	jobs := []job{tileJob(key{4, 0, 0}, 0), tileJob(key{4, -1, 0}, 0), tileJob(key{9, 0, 0}, 0), tileJob(key{3, -1, -1}, 0), tileJob(key{4, 0, -1}, 0)}
	jobs[4].first = [2]int{-32, -32}
	f := wideField(t)
	want := buildEach(t, f.WithObstacles(grove), jobs...)
	got := buildWith(t, f.WithObstacles(reversed), jobs, func(d *gpu.Device, b *builder) {
		b.lists.drifts.room = trees
		gputest.Run(t, d, func(f *gpu.Frame) { b.run(f, jobs, 1) })
		if b.params.FirstJob == 0 || b.staged[4].Drifts != trees {
			t.Errorf("the last batch starts at job %d, and its last job lists %d trees", b.params.FirstJob, b.staged[4].Drifts)
		}
	})
	for i := range jobs {
		if !reflect.DeepEqual(got[i].heights, want[i].heights) || !reflect.DeepEqual(got[i].texels, want[i].texels) {
			t.Errorf("job %d differs", i)
		}
	}
}

func TestListsHoldAnyOneTileAndAllocateNothing(t *testing.T) {
	if apronCells*cellSize(coarsestPadLevel) > field.PadNeighbourhood || field.PadGrip != layout.PadGrip ||
		apronCells*cellSize(field.CoarsestDriftLevel) > 66 ||
		[...]field.Form{field.Building, field.Boulder, field.Fence, field.Tree} != [...]field.Form{layout.FormBuilding, layout.FormBoulder, layout.FormFence, layout.FormTree} {
		t.Error("the field's pads and drifts are not those that the shaders expect")
	}
	var crowd obstacles
	for i := range 300 * 300 {
		size := math.Exp2(float64(i%7) - 1)
		crowd = append(crowd, field.Obstacle{
			Form: field.Building + field.Form(i%4), Centre: mgl64.Vec2{float64(i%300 - 150), float64(i/300 - 150)},
			Axis: mgl64.Vec2{1, 0}, Half: mgl64.Vec2{size, size}, Height: size,
		})
	}
	s := gputest.Device(t).Scope("test")
	defer s.Free()
	l, most := newLists(s, wideField(t).WithObstacles(crowd)), 0
	allocations := testing.AllocsPerRun(10, func() {
		for level := range int32(layout.MaxLevels) {
			l.pads.staged, l.drifts.staged = l.pads.staged[:0], l.drifts.staged[:0]
			if !l.add(&layout.TileJob{Level: level, First: layout.IVec2{-16, -48}}) {
				t.Errorf("a tile of level %d overfills the lists", level)
			}
			most = max(most, len(l.drifts.staged))
		}
	})
	if allocations > 0 || most < 300 {
		t.Errorf("%g allocations, for at most %d drifts", allocations, most)
	}
}

func TestSummariesBoundTheirCells(t *testing.T) {
	built := buildEach(t, wideField(t), tileJob(key{3, 5, 9}, 0))[0]
	for _, part := range []struct {
		first, cells int
		pick         func(a, b int32) int32
	}{
		{layout.SummaryPatchHigh, layout.PatchCells, func(a, b int32) int32 { return max(a, b) }},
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

func TestCeilingsRestOnTheSnow(t *testing.T) {
	built := buildEach(t, wideField(t), tileJob(key{3, 5, 9}, 0))[0]
	for cells, first := range map[int]int{4: layout.SummaryCeilings4, 16: layout.SummaryCeilings16, 64: layout.SummaryCeilings64} {
		squares := layout.TileCells / cells
		var room, roomIfFlat float64
		for square := range squares * squares {
			words, corner := built.summaries[first+layout.CeilingWords*square:], cells*(square/squares*layout.TileSide+square%squares)
			perCell := func(bits int32) float64 {
				return float64(float16.Frombits(uint16(bits)).Float32()) / layout.HeightUnit / float64(cells)
			}
			var gaps, heights []float64
			for v := range (cells + 1) * (cells + 1) {
				x, z := v%(cells+1), v/(cells+1)
				height := float64(built.heights[corner+z*layout.TileSide+x])
				gaps = append(gaps, float64(words[0])+perCell(words[1])*float64(x)+perCell(words[1]>>16)*float64(z)-height)
				heights = append(heights, height)
			}
			if least := slices.Min(gaps); !(least >= -0.1 && least <= 1.1) {
				t.Fatalf("the ceiling of square %d of %d cells is %g units above the snow", square, cells, least)
			}
			room, roomIfFlat = room+slices.Max(gaps), roomIfFlat+slices.Max(heights)-slices.Min(heights)
		}
		if room > 0.6*roomIfFlat {
			t.Errorf("ceilings of %d cells leave %.2f of the room that flat ones would", cells, room/roomIfFlat)
		}
	}
}
