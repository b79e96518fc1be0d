package snowmesh

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/edit"
	"github.com/firn/firn/snowmesh/field"
)

// heading leaves a point at a time, at 1.4 m/s.
func heading(from mgl64.Vec2, degrees, start float64) edit.WayFunc {
	sin, cos := math.Sincos(mgl64.DegToRad(degrees))
	return func(d float64) edit.Pose {
		return edit.Pose{At: from.Add(mgl64.Vec2{sin, -cos}.Mul(d)), Heading: degrees, Time: start + d/1.4}
	}
}

// markAround puts marks of every kind on the 2 m south-east of a point, over and under each other.
func markAround(t *testing.T, s *edit.Store, snow edit.Snow, corner mgl64.Vec2) {
	t.Helper()
	at := func(x, z float64) mgl64.Vec2 { return corner.Add(mgl64.Vec2{x, z}) }
	for _, e := range []edit.Edit{
		{Kind: edit.Press, Path: []mgl64.Vec2{at(-9, 30), at(9, 12)}, Width: 9, Depth: 0.2},
		{Kind: edit.Plough, Path: []mgl64.Vec2{at(-12, 0), at(0.7, 0.2), at(2, -3), at(9, 9)}, Width: 0.9, Depth: 0.25},
		{Kind: edit.Fill, Path: []mgl64.Vec2{at(1.6, 1.5)}, Width: 0.8, Depth: 0.3, Time: 100},
		{Kind: edit.Carve, Path: []mgl64.Vec2{at(0.2, 3), at(0.3, 1.2), at(2.5, 1.1)}, Width: 0.3, Depth: 2, Time: 300},
		{Kind: edit.Press, Path: []mgl64.Vec2{at(1, 2), at(1, 1.8)}, Width: 0.5, Depth: 0.1, Time: 500},
	} {
		must(t, s.Apply(e, snow))
	}
	s.Lay(edit.Track{Way: heading(at(-1, -1), 140, 200)}, 0, 9)
	s.Lay(edit.Track{Way: heading(at(3, 0.9), 265, 0), Size: 1.3}, 0, 9)
	s.Lay(edit.Track{Way: heading(at(1.5, -2), 190, 400), Gait: edit.Runners}, 0, 9)
	s.Lay(edit.Track{Way: heading(at(-2, 3), 70, 50), Gait: edit.Dragging, Size: 0.6}, 0, 9)
}

func markedField(t *testing.T, fall float64, corners ...mgl64.Vec2) *field.Field {
	t.Helper()
	f := wideField(t)
	snow, s := f.Snow(), edit.NewStore()
	snow.Fall = fall
	f = f.WithSnow(snow)
	for _, corner := range corners {
		markAround(t, s, f.Fresh(), corner)
	}
	return f.WithEdits(s)
}

func TestShaderAndStoreAgree(t *testing.T) {
	if edit.Unit != layout.MarkUnit || edit.MaxDepth != layout.MostHeaped ||
		[...]edit.Kind{edit.Carve, edit.Fill, edit.Press, edit.Plough, edit.LeftBoot, edit.RightBoot, edit.RunnerPair, edit.Trough} !=
			[...]edit.Kind{
				layout.MarkCarve, layout.MarkFill, layout.MarkPress, layout.MarkPlough,
				layout.MarkLeftBoot, layout.MarkRightBoot, layout.MarkRunners, layout.MarkTrough,
			} {
		t.Fatal("the store's marks are not those that the shaders expect")
	}
	// The far marks have had 3 cm of snow, a whole number of versions.
	const seconds, far = 600, 49152
	for corner, fall := range map[mgl64.Vec2]float64{{}: 0, {far, -far}: 0.18} {
		f := markedField(t, fall, corner)
		var jobs []job
		for level := range 9 {
			side := layout.TileCells * cellSize(level)
			jobs = append(jobs, tileJob(key{level, int(corner[0] / side), int(corner[1] / side)}, snowfall(math.Round(float64(snowfallAt(f.Snow(), seconds))))))
		}
		for i, built := range buildEach(t, f, jobs...) {
			j := jobs[i]
			var worst, worstPacked, change float64
			for v, height := range built.heights {
				at := mgl64.Vec2{float64(j.first[0] + v%layout.TileSide), float64(j.first[1] + v/layout.TileSide)}.Mul(cellSize(j.level))
				q := edit.Query{At: at, Level: j.level, Seconds: seconds}
				depth, packed := f.Sample(q)
				fresh, _ := f.WithEdits(nil).Sample(q)
				worst = max(worst, math.Abs(float64(height)*layout.HeightUnit-f.Ground(at.Elem())-depth))
				worstPacked = max(worstPacked, math.Abs(float64(int8(built.texels[v][1]>>24))/127-packed))
				change = max(change, fresh-depth)
			}
			if !(worst <= 0.001 && worstPacked <= 0.02 && change >= 0.04) {
				t.Errorf("level %d at %v: the shader is %.2f mm off, and %.3f in how packed it is; the marks are %.3f m deep",
					j.level, j.first, 1000*worst, worstPacked, change)
			}
		}
	}
}

func TestMarkedTilesShareTheirBordersInAnyBatch(t *testing.T) {
	f := markedField(t, 0, mgl64.Vec2{-1, -1})
	// More prints than a workgroup picks from at once.
	trample(f.Edits(), mgl64.Vec2{-3.5, -3.5}, 3, 2000)
	jobs := []job{tileJob(key{0, -1, -1}, 0), tileJob(key{0, 50, 0}, 0), tileJob(key{0, 0, -1}, 0), tileJob(key{0, -1, 0}, 0), tileJob(key{0, 0, 0}, 0), {first: [2]int{-48, -16}}}
	want := buildEach(t, f, jobs...)
	got := buildWith(t, f, jobs, func(d *gpu.Device, b *builder) {
		lo, hi := apronOf(0, -layout.TileCells, -layout.TileCells)
		b.lists.marks.room = len(f.Edits().Marks(0, lo, hi, nil))
		gputest.Run(t, d, func(f *gpu.Frame) { b.run(f, jobs, 1) })
		if b.params.FirstJob < 2 || b.lists.marks.room < 400 || b.marked[1] || !b.marked[2] {
			t.Errorf("the last batch starts at job %d, with room for %d; marked: %v", b.params.FirstJob, b.lists.marks.room, b.marked)
		}
	})
	seen := map[[2]int][3]uint32{}
	for i, built := range got {
		if !reflect.DeepEqual(built.heights, want[i].heights) || !reflect.DeepEqual(built.texels, want[i].texels) {
			t.Errorf("job %d differs in a batch", i)
		}
		for v, height := range built.heights {
			at := [2]int{jobs[i].first[0] + v%layout.TileSide, jobs[i].first[1] + v/layout.TileSide}
			vertex := [3]uint32{uint32(height), built.texels[v][0], built.texels[v][1]}
			if other, ok := seen[at]; ok && other != vertex {
				t.Fatalf("vertex %v is %v in one tile and %v in another", at, other, vertex)
			}
			seen[at] = vertex
		}
	}
}

// trample takes steps at random in a square.
func trample(s *edit.Store, corner mgl64.Vec2, side float64, steps int) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range steps {
		at := corner.Add(mgl64.Vec2{random.Float64(), random.Float64()}.Mul(side))
		s.Lay(edit.Track{Way: edit.WayFunc(func(float64) edit.Pose {
			return edit.Pose{At: at, Heading: 360 * random.Float64(), Time: float64(i)}
		})}, 0, 0.5)
	}
}

func TestAnOverfullTileLosesItsOldestPrintsFirst(t *testing.T) {
	marks := []edit.Mark{{Serial: 1, Time: 0}, {Time: 3}, {Time: 1}, {Serial: 2, Time: 2}, {Time: 4}}
	for room, want := range map[int][]float64{5: {0, 3, 1, 2, 4}, 3: {0, 2, 4}, 1: {2}} {
		var got []float64
		for _, m := range thinned(slices.Clone(marks), room) {
			got = append(got, m.Time)
		}
		if !slices.Equal(got, want) {
			t.Errorf("with room for %d, those of %v s stay, want %v", room, got, want)
		}
	}
}

func TestOnlyTouchedTilesRebuild(t *testing.T) {
	cached, old := newDryRun(t, "still", 128, false), newDryRun(t, "still", 128, true)
	eye := cached.view.Camera.Position
	here, s := mgl64.Vec2{eye[0], eye[2]}, edit.NewStore()
	listed := func(k key) bool {
		lo, hi := apronOf(k.level, k.x*layout.TileCells, k.z*layout.TileCells)
		return len(s.Marks(k.level, lo, hi, nil)) > 0
	}
	marked := make([]bool, len(cached.cache.tiles))
	after := func(change func()) (rebuilt []key, legacy bool) {
		since := s.Cursor()
		change()
		cached.cache.follow(s, since, marked)
		old.legacy.follow(s, since)
		jobs, _ := cached.step(0, 0, 0)
		for _, j := range jobs {
			k := cached.cache.tiles[j.slot].key
			rebuilt, marked[j.slot] = append(rebuilt, k), listed(k)
		}
		jobs, _ = old.step(0, 0, 0)
		return rebuilt, len(jobs) > 0
	}

	walk, total := edit.Track{Way: heading(here.Add(mgl64.Vec2{-5, 5}), 50, 0)}, 0
	for n := range 20 {
		from, alone := 0.666*float64(n), edit.NewStore()
		alone.Lay(walk, from, from+0.666)
		rebuilt, legacy := after(func() { s.Lay(walk, from, from+0.666) })
		total += len(rebuilt)
		cached.eachWanted(func(k key, _ float64) {
			lo, hi := apronOf(k.level, k.x*layout.TileCells, k.z*layout.TileCells)
			if touched := len(alone.Marks(k.level, lo, hi, nil)) > 0; touched && !slices.Contains(rebuilt, k) || !legacy {
				t.Fatalf("step %d leaves tile %v as it was, or the legacy grids", n, k)
			}
		})
	}
	if total > 20*8 {
		t.Errorf("20 steps rebuilt %d tiles", total)
	}
	if rebuilt, legacy := after(func() { s.Lay(edit.Track{Way: heading(here.Add(mgl64.Vec2{300, 0}), 90, 0)}, 0, 100) }); len(rebuilt) > 0 || legacy {
		t.Errorf("a far track rebuilt %v, and the legacy grids: %v", rebuilt, legacy)
	}
	// Another store: first with the same marks, which are all that is built again, and then with none.
	same, _ := after(func() { s = s.Clone() })
	gone, legacy := after(func() { s = nil })
	if len(same) < 10 || len(same) > 40 || !slices.Equal(same, gone) || !legacy {
		t.Errorf("a clone rebuilt %d tiles, and an empty store %d", len(same), len(gone))
	}
}

// BenchmarkMarkedTile gives the time to list, upload and build one tile, among 64 in a frame.
func BenchmarkMarkedTile(b *testing.B) {
	f, err := field.New(dem.Flat(20_000), field.Snow{Depth: 0.4, Relief: 1, Line: math.Inf(-1)})
	must(b, err)
	track := func(s *edit.Store) { s.Lay(edit.Track{Way: heading(mgl64.Vec2{1, 20}, 0, 0)}, 0, 25) }
	// 100 km in lanes 4 m apart, which a tile of level 9 covers and no finer one here touches.
	lanes := func(s *edit.Store) {
		for lane := range 200 {
			s.Lay(edit.Track{Way: heading(mgl64.Vec2{30, 30 + 4*float64(lane)}, 90, 0)}, 0, 500)
		}
	}
	spot := func(steps int) func(*edit.Store) {
		return func(s *edit.Store) { trample(s, mgl64.Vec2{0.9, 0.9}, 0.2, steps) }
	}
	street := func(s *edit.Store) {
		must(b, s.Apply(edit.Edit{Kind: edit.Plough, Path: []mgl64.Vec2{{0, -50}, {0, 50}}, Width: 2.5, Depth: 0.3}, f.Fresh()))
	}
	type marks []func(*edit.Store)
	d := gputest.Device(b)
	for _, c := range []struct {
		name  string
		level int
		marks marks
	}{
		{"empty", 0, nil}, {"empty+100km", 0, marks{lanes}}, {"track", 0, marks{track}}, {"track+100km", 0, marks{track, lanes}},
		{"street", 0, marks{street}}, {"street+100km", 0, marks{street, lanes}},
		{"coarse", 9, nil}, {"coarse+100km", 9, marks{lanes}},
		{"trodden100", 0, marks{spot(100)}}, {"trodden1000", 0, marks{spot(1000)}}, {"trodden10000", 0, marks{spot(10_000)}},
		{"busy-street", 3, marks{street, func(s *edit.Store) {
			for lap := range 500 {
				s.Lay(edit.Track{Way: heading(mgl64.Vec2{0.2 + 0.0016*float64(lap), 20 + 0.37*float64(lap%17)}, 0, float64(lap))}, 0, 30)
			}
		}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			store, scope := edit.NewStore(), d.Scope("bench")
			defer scope.Free()
			for _, mark := range c.marks {
				mark(store)
			}
			jobs, p := make([]job, 64), newPlan(f, high)
			for i := range jobs {
				jobs[i].level, jobs[i].slot = c.level, i
			}
			builder := newBuilder(scope, f.WithEdits(store), &p.pyramid, newPool(scope, "pool", len(jobs)), len(jobs))
			must(b, scope.Err())
			frame := func() { gputest.Run(b, d, func(f *gpu.Frame) { builder.run(f, jobs, 1) }) }
			frame()
			for b.Loop() {
				frame()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/1e3/float64(b.N*len(jobs)), "µs/tile")
			b.ReportMetric(float64(builder.staged[0].Marks), "marks")
		})
	}
}
