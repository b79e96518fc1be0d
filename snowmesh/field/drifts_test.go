package field

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
)

type standing []Obstacle

func (s standing) Len() int          { return len(s) }
func (s standing) At(i int) Obstacle { return s[i] }

const yardDepth = 0.4

var (
	house   = Obstacle{Form: Building, Axis: mgl64.Vec2{1, 0}, Half: mgl64.Vec2{4, 4}, Eaves: 1, Height: 8}
	boulder = Obstacle{Form: Boulder, Axis: mgl64.Vec2{1, 0}, Half: mgl64.Vec2{1, 1}, Height: 1.5}
	fence   = Obstacle{Form: Fence, Axis: mgl64.Vec2{0, 1}, Half: mgl64.Vec2{10, 0.1}, Height: 1.3}
	pine    = Obstacle{Form: Tree, Axis: mgl64.Vec2{1, 0}, Half: mgl64.Vec2{3, 3}, Height: 15}
)

// yard is level ground under smooth snow.
func yard(t testing.TB, from, speed float64, obstacles ...Obstacle) *Field {
	t.Helper()
	f, err := New(dem.Flat(0), Snow{Depth: yardDepth, WindFrom: from, WindSpeed: speed, Line: math.Inf(-1)})
	if err != nil {
		t.Fatal(err)
	}
	return f.WithObstacles(standing(obstacles))
}

func TestTheWindScoursBeforeAnObstacleAndDriftsBehindIt(t *testing.T) {
	for _, c := range []struct {
		Obstacle
		moat, drift float64 // from its centre
	}{{house, 5.8, 10}, {boulder, 1.3, 2.8}, {fence, 1.2, 2.2}} {
		for from, downwind := range map[float64]float64{270: 1, 90: -1} {
			still := yard(t, from, 0, c.Obstacle)
			if other := yard(t, from+70, 0, c.Obstacle); math.Abs(still.Depth(c.moat, 0, 0)-other.Depth(c.moat, 0, 0)) > 1e-9 {
				t.Errorf("form %d: a wind of speed 0 has a direction", c.Form)
			}
			moat, drift := still.Depth(-downwind*c.moat, 0, 0), still.Depth(downwind*c.drift, 0, 0)
			if moat < yardDepth || math.Abs(drift-yardDepth) > 0.01 {
				t.Errorf("form %d in a calm: %g m and %g m", c.Form, moat, drift)
			}
			for _, speed := range []float64{2, 6, 15} {
				snow := still.Snow()
				snow.WindSpeed = speed
				f := still.WithSnow(snow)
				before, behind := f.Depth(-downwind*c.moat, 0, 0), f.Depth(downwind*c.drift, 0, 0)
				if before >= moat || behind <= drift {
					t.Errorf("form %d, %g m/s from %g°: %g m to windward and %g m in the lee, after %g and %g", c.Form, speed, from, before, behind, moat, drift)
				}
				moat, drift = before, behind
			}
			if moat > 0.8*yardDepth || drift < 1.6*yardDepth {
				t.Errorf("form %d in a gale from %g°: %g m to windward and %g m in the lee", c.Form, from, moat, drift)
			}
		}
	}
}

func TestRoofsAndBoughsKeepSnowOff(t *testing.T) {
	f := yard(t, 0, 0, house)
	snow := f.Snow()
	snow.Relief, snow.WindSpeed = 1, 20
	for n := range 33 * 33 {
		if depth := f.WithSnow(snow).Depth(float64(n%33-16)/4, float64(n/33-16)/4, 0); depth != 0 {
			t.Fatalf("%g m of snow lie indoors", depth)
		}
	}
	if eaves, bank, far := f.Depth(4.3, 0, 0), f.Depth(5.7, 0, 0), f.Depth(9, 0, 0); eaves <= 0 || eaves > yardDepth/2 || bank < 1.4*yardDepth || far != yardDepth {
		t.Errorf("%g m under the eaves, %g m outside them and %g m further off", eaves, bank, far)
	}
	f = yard(t, 0, 0, pine)
	if trunk, boughs, far := f.Depth(0.3, 0, 0), f.Depth(1.4, 0, 0), f.Depth(5, 0, 0); trunk > yardDepth/4 || boughs < 2*trunk || boughs > yardDepth || far != yardDepth {
		t.Errorf("%g m at the trunk, %g m under the boughs and %g m further off", trunk, boughs, far)
	}
	snow.Depth = 0
	if depth := yard(t, 0, 0, house).WithSnow(snow).Depth(0, 10, 0); depth != 0 {
		t.Errorf("a drift of %g m with no snow", depth)
	}
}

func TestPanelsMakeTheDriftOfOneFence(t *testing.T) {
	var panels []Obstacle
	for i := range 8 {
		panel := fence
		panel.Centre[1], panel.Half[0] = 2.5*float64(i)-8.75, 1.25
		panels = append(panels, panel)
	}
	whole, joined := yard(t, 300, 8, fence), yard(t, 300, 8, panels...)
	for n := range 60 * 60 {
		x, z := float64(n%60-30)*0.23, float64(n/60-30)*0.47
		if a, b := whole.Depth(x, z, 0), joined.Depth(x, z, 0); !(math.Abs(a-b) <= 1e-9) {
			t.Fatalf("at %g, %g: %g m beside one fence and %g m beside panels", x, z, a, b)
		}
	}
}

// A shape that went on past its box, or past what the index takes it to reach, would end in a step.
func TestDriftsEndInsideTheirBounds(t *testing.T) {
	random, level0 := rand.New(rand.NewPCG(3, 4)), yard(t, 0, 0)
	for n := range 1500 {
		sin, cos := math.Sincos(7 * random.Float64())
		length := func() float64 { return 0.1 * math.Pow(80, random.Float64()) }
		o := Obstacle{Form: Building + Form(n%4), Axis: mgl64.Vec2{cos, sin}, Half: mgl64.Vec2{length(), length()}, Height: length()}
		if o.Form == Building {
			o.Eaves = 2 * random.Float64()
		}
		f := *level0
		f.wind, f.snow.WindSpeed = windAxis(360*random.Float64()), 100*math.Pow(random.Float64(), 3)
		for level := 0; level <= o.coarsest(); level++ {
			d, w := Drift{Obstacle: o, Size: o.size()}, f.weather(level)
			d.bound(&w)
			reach := mgl64.Vec2{o.reach(), o.reach()}
			lo, hi := mgl64.Vec2{max(d.Lo[0], -reach[0]), max(d.Lo[1], -reach[1])}, mgl64.Vec2{min(d.Hi[0], reach[0]), min(d.Hi[1], reach[1])}
			if lo != d.Lo || hi != d.Hi {
				t.Fatalf("level %d: %+v is beyond its reach of %g m", level, d, o.reach())
			}
			for i := range 160 {
				at := [...]mgl64.Vec2{lo, hi}[i&1]
				axis := i >> 1 & 1
				at[axis], w.wander = lo[axis]+random.Float64()*(hi[axis]-lo[axis]), noiseMax*(2*random.Float64()-1)
				if s := d.shape(at, &w); !(math.Abs(s.lift)+s.shade+1-s.open <= 1e-4) {
					t.Fatalf("level %d under %+v: %+v gives %+v at %v", level, w, d, s, at)
				}
			}
		}
	}
}

func TestCoarseLevelsKeepADriftsVolume(t *testing.T) {
	for _, o := range []Obstacle{house, boulder, fence, pine} {
		f := yard(t, 290, 6, o)
		volume := func(level int) (sum, moved float64) {
			const step = 0.37
			for n := range 140 * 100 {
				change := f.DepthOn(level, float64(n%140-50)*step, float64(n/140-50)*step, 0) - yardDepth
				sum, moved = sum+change, moved+math.Abs(change)
			}
			return sum, moved
		}
		fine, moved := volume(0)
		if coarse, _ := volume(o.coarsest()); !(math.Abs(coarse-fine) < 0.3*moved) {
			t.Errorf("form %d: level 0 adds %g and level %d adds %g", o.Form, fine, o.coarsest(), coarse)
		}
		if _, moved := volume(o.coarsest() + 1); moved != 0 {
			t.Errorf("form %d shows on level %d", o.Form, o.coarsest()+1)
		}
	}
}

func TestCrowdsAreCappedAndBounded(t *testing.T) {
	var crowd []Obstacle
	for i := range 1000 {
		crowd = append(crowd, boulder)
		crowd[i].Centre = mgl64.Vec2{1 + float64(i)/500, 1}
	}
	giant := house
	giant.Half = mgl64.Vec2{500, 500}
	all, first := yard(t, 270, 50, append(crowd, giant, Obstacle{})...), yard(t, 270, 50, crowd[:obstaclesPerSquare]...)
	deepest := 0.0
	for n := range 40 * 40 {
		x, z := float64(n%40-10)/3, float64(n/40-20)/5
		depth := all.Depth(x, z, 0)
		if want := first.Depth(x, z, 0); depth != want || depth <= 0 {
			t.Fatalf("at %g, %g: %g m, and %g m beside the first of the crowd", x, z, depth, want)
		}
		deepest = max(deepest, depth)
	}
	if deepest < yardDepth+DriftMax/2 || deepest > yardDepth+DriftMax {
		t.Errorf("the deepest drift is %g m", deepest)
	}
}

func TestTheIndexFindsAllThatReachesABox(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	anywhere := func() mgl64.Vec2 { return mgl64.Vec2{random.NormFloat64(), random.NormFloat64()}.Mul(300) }
	centres, reaches := make([]mgl64.Vec2, 2000), make([]float64, 2000)
	for i := range centres {
		centres[i], reaches[i] = anywhere(), math.Pow(128, random.Float64())
	}
	ix := newIndex(len(centres), 4, len(centres), func(i int) (mgl64.Vec2, float64) { return centres[i], reaches[i] })
	for range 300 {
		lo, visits := anywhere(), make([]int, len(centres))
		hi := lo.Add(mgl64.Vec2{1, 1}.Mul(max(0, 40*random.NormFloat64())))
		ix.each(lo, hi, func(i int) { visits[i]++ })
		for i, c := range centres {
			gap := max(lo[0]-c[0], c[0]-hi[0], lo[1]-c[1], c[1]-hi[1]) - reaches[i]
			if visits[i] > 1 || gap <= 0 && visits[i] == 0 || gap > 2 && visits[i] > 0 {
				t.Fatalf("%d visits to what ends %g m from the box", visits[i], gap)
			}
		}
	}
}

func BenchmarkForest(b *testing.B) {
	const side = 707 // half a million trees, 5 m apart
	forest := make(standing, side*side)
	for i := range forest {
		forest[i] = pine
		forest[i].Centre = mgl64.Vec2{float64(i%side - side/2), float64(i/side - side/2)}.Mul(5)
	}
	f := yard(b, 270, 6, forest...)
	b.Run("index", func(b *testing.B) {
		for b.Loop() {
			f.WithObstacles(forest).Depth(0, 0, 0)
		}
	})
	f.Depth(0, 0, 0)
	b.Run("depth", func(b *testing.B) {
		b.ReportAllocs()
		for x := 0.0; b.Loop(); x = math.Mod(x+0.37, 1000) {
			f.Depth(x, 0.7*x, 0)
		}
	})
	b.Run("tile", func(b *testing.B) {
		for x := 0.0; b.Loop(); x = math.Mod(x+32, 1000) {
			f.DriftsIn(4, mgl64.Vec2{x, 0}, mgl64.Vec2{x + 33, 33}, func(Drift) {})
		}
	})
}
