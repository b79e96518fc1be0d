package edit

import (
	"bytes"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestADecodedStoreIsTheSame(t *testing.T) {
	s := everyKind(t)
	far := mgl64.Vec2{MaxDistance, -MaxDistance}
	must(t, s.Apply(Edit{Kind: Fill, Path: []mgl64.Vec2{far}, Width: MaxWidth, Depth: MaxDepth, Time: 1e300}, Snow{}))
	must(t, s.Apply(Edit{Kind: Carve, Path: []mgl64.Vec2{far.Mul(-1)}, Width: MinWidth, Depth: MinDepth, Time: -1e300}, Snow{}))
	for gait := range Dragging + 1 {
		for _, size := range []float64{1e-9, 1e9} {
			s.Lay(Track{Gait: gait, Size: size, Way: straight(far, 225, -1e300)}, 0, 40)
			s.Lay(Track{Gait: gait, Size: size, Way: straight(far.Mul(-1), 45, 1e300)}, 0, 40)
		}
	}
	loaded, err := Decode(encoded(t, s))
	must(t, err)
	if early, err := Decode(encoded(t, everyKind(t))); err != nil || early.Next() != everyKind(t).Next() || early.Next() < 5 {
		t.Errorf("the next time is %g (%v)", early.Next(), err)
	}
	for i := range 10_000 {
		q := Query{At: mgl64.Vec2{float64(i%100 - 50), float64(i/100 - 50)}.Mul(0.15), Level: i % 5}
		want, _ := s.Sample(q, 0.4)
		if got, _ := loaded.Sample(q, 0.4); got != want {
			t.Fatalf("%+v: got %g, want %g", q, got, want)
		}
	}
	for _, store := range []*Store{s, loaded} {
		must(t, store.Apply(street(Plough), Even(0.4)))
		store.Lay(Track{Way: circling(4, 9)}, 0, 200)
	}
	if !bytes.Equal(encoded(t, s), encoded(t, loaded)) {
		t.Error("the two stores go different ways")
	}
}

func TestDamagedEditsAreRefused(t *testing.T) {
	data := encoded(t, everyKind(t))
	for n := range data {
		if _, err := Decode(data[:n]); err == nil || !strings.Contains(err.Error(), "end too soon") {
			t.Fatalf("the first %d bytes: %v", n, err)
		}
	}
	if _, err := Decode(append(data, 0)); err == nil {
		t.Error("a byte too many was accepted")
	}
	data[0]++
	if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), "newer Firn") {
		t.Errorf("a newer format: %v", err)
	}
}

// Whatever is accepted encodes to the same bytes, and gives sane snow.
func FuzzDecode(f *testing.F) {
	for _, s := range []*Store{nil, everyKind(f), trodden(100)} {
		f.Add(encoded(f, s))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Decode(data)
		if err != nil {
			return
		}
		if !bytes.Equal(encoded(t, s), data) {
			t.Fatal("the store encodes to other bytes")
		}
		check := func(at point) {
			if depth, packed := s.Sample(Query{At: at.metres(), Seconds: 60, Fall: 1}, 0.4); !(depth >= 0 && depth <= 0.4+s.Headroom() && packed > -1e-9 && packed < 1+1e-9) {
				t.Fatalf("at %v the depth is %g, packed %g", at.metres(), depth, packed)
			}
		}
		for _, list := range s.strokes.squares {
			check(list[0].to)
		}
		for square, list := range s.prints.squares {
			check(list[0].at(square))
		}
		s.Lay(Track{Way: circling(1, 0)}, 0, 3)
		_ = s.Apply(street(Carve), Snow{}) // it may be full
		if _, err := Decode(encoded(t, s)); err != nil {
			t.Fatal(err)
		}
	})
}

func heapInUse() float64 {
	runtime.GC()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

// BenchmarkLoad100km decodes 100 km of footprints, and reports their size in memory and in a save.
func BenchmarkLoad100km(b *testing.B) {
	empty, s := heapInUse(), NewStore()
	s.Lay(Track{Way: WayFunc(wandering)}, 0, 100_000)
	held := heapInUse() - empty
	data := encoded(b, s)
	for b.Loop() {
		_, err := Decode(data)
		must(b, err)
	}
	_, prints := s.Len()
	b.ReportMetric(float64(prints), "prints")
	b.ReportMetric(held/1e6, "MB-held")
	b.ReportMetric(float64(len(data))/1e6, "MB-saved")
}
