package pyramid

import (
	"context"
	"errors"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/internal/testfiles"
)

// filed passes for a source that was read from a file.
type filed struct {
	dem.Source
	path      string
	block     image.Point
	overviews []dem.Source
}

func (f filed) Files() []string         { return []string{f.path} }
func (f filed) Block() image.Point      { return f.block }
func (f filed) Overviews() []dem.Source { return f.overviews }

func waves(w, h int) dem.Source {
	return dem.Function(w, h, 2, func(x, z float64) float64 { return 100 * math.Sin(x/50) * math.Cos(z/70) })
}

func newFiled(t *testing.T, src dem.Source) filed {
	t.Helper()
	f := filed{Source: src, path: filepath.Join(t.TempDir(), "terrain"), block: image.Pt(64, 64)}
	if err := os.WriteFile(f.path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return f
}

func whole(t *testing.T, src dem.Source) heightmap.Map {
	t.Helper()
	m := heightmap.New(src.Size())
	if err := src.Read(image.Rect(0, 0, m.W, m.H), m.V); err != nil {
		t.Fatal(err)
	}
	return m
}

func mustLevels(t *testing.T, src dem.Source, o Options) []dem.Source {
	t.Helper()
	levels, err := Levels(t.Context(), src, 40*40, o)
	if err != nil {
		t.Fatal(err)
	}
	return levels
}

func TestLevelsAreTheHalvingsOfTheSource(t *testing.T) {
	for _, block := range []image.Point{{64, 64}, {2000, 1}} {
		src := newFiled(t, waves(531, 301))
		src.block = block
		want, levels := whole(t, src), mustLevels(t, src, Options{Folder: t.TempDir()})
		if _, copied := levels[0].(*stored); len(levels) != 5 || copied != (block.X > widestBlock) {
			t.Fatalf("blocks of %v give %d levels, the first of them copied: %v", block, len(levels), copied)
		}
		for n, level := range levels {
			if dx, _ := level.Cell(); !slices.Equal(whole(t, level).V, want.V) || dx != float64(int(2)<<n) {
				t.Errorf("level %d, with cells of %g m, is not the one before it halved", n, dx)
			}
			window, got := image.Rect(want.W/5, want.H/3, want.W/5+want.W/2, want.H/3+2), make([]float32, want.W/2*2)
			if err := level.Read(window, got); err != nil || !slices.Equal(got[window.Dx():], want.Row(window.Min.Y + 1)[window.Min.X:window.Max.X]) {
				t.Errorf("level %d has other samples in %v (%v)", n, window, err)
			}
			want = heightmap.HalveSharp.Apply(want, heightmap.Repeat)
		}
	}
}

func TestVoidsDoNotGrow(t *testing.T) {
	levels := mustLevels(t, dem.Function(128, 128, 1, func(x, z float64) float64 {
		if x < 0 || math.Sin(x*z) > 0.9 {
			return math.NaN()
		}
		return 7
	}), Options{})
	m := whole(t, levels[len(levels)-1])
	for n, v := range m.V {
		if void := n%m.W < m.W/2; math.IsNaN(float64(v)) != void || !void && v != 7 {
			t.Fatalf("sample %d,%d is %g", n%m.W, n/m.W, v)
		}
	}
}

func TestOverviewsAreUsedAsFarAsTheyHalve(t *testing.T) {
	src := newFiled(t, waves(531, 301))
	src.overviews = []dem.Source{waves(266, 151), waves(177, 101), waves(132, 75), waves(17, 10)}
	levels := mustLevels(t, src, Options{Folder: t.TempDir()})
	if _, built := levels[3].(*stored); len(levels) != 5 || levels[1] != src.overviews[0] || levels[2] != src.overviews[2] || !built {
		t.Errorf("the levels are %v", levels)
	}
}

func TestAPyramidIsBuiltOnce(t *testing.T) {
	src, rows := newFiled(t, waves(300, 600)), 0
	o := Options{Folder: t.TempDir(), Progress: func(done, _ int) { rows = done }}
	built := func() bool {
		rows = 0
		mustLevels(t, src, o)
		return rows == 600
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, err := Levels(stopped, src, 40*40, o)
	if left, _ := os.ReadDir(o.Folder); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("an interrupted build gives %v, and leaves %v", err, left)
	}
	if !built() || built() {
		t.Error("it is not built on the first start alone")
	}
	files, _ := filepath.Glob(filepath.Join(o.Folder, "*"))
	if err := os.Truncate(files[0], 1000); err != nil || !built() {
		t.Errorf("one that was cut short is used (%v)", err)
	}
	if err := os.Chtimes(src.path, time.Time{}, time.Now().Add(time.Hour)); err != nil || !built() {
		t.Errorf("that of a file which has changed is used (%v)", err)
	}
	stat, err := os.Stat(files[0])
	if err != nil {
		t.Fatal(err)
	}
	prune(o.Folder, stat.Size())
	if left, _ := os.ReadDir(o.Folder); len(left) != 1 {
		t.Errorf("a folder with room for one keeps %d", len(left))
	}

	warnings := 0
	o.Folder, o.Warn = filepath.Join(src.path, "not a folder"), func(string) { warnings++ }
	if !built() || warnings != 1 {
		t.Errorf("with no cache folder there are %d warnings", warnings)
	}
}

func TestOtherOptionsGetAnotherPyramid(t *testing.T) {
	// One corner is filled with zeros, as in a raster that was cut to a polygon.
	path := testfiles.TIFF{Width: 100, Height: 100, Value: func(column, row int) float64 {
		return float64(min(max(column, 99-row)/10, 1) * 1000)
	}}.Write(t)
	o := Options{Folder: t.TempDir()}
	for _, noData := range []*float64{nil, new(0.0)} {
		src, err := dem.Open(path, dem.Options{Cell: 1, NoData: noData})
		if err != nil {
			t.Fatal(err)
		}
		m := whole(t, mustLevels(t, src, o)[1])
		if corner := m.At(0, m.H-1); math.IsNaN(float64(corner)) != (noData != nil) {
			t.Errorf("the corner is %g; with a no-data value: %t", corner, noData != nil)
		}
	}
}
