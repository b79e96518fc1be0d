package scatter

import (
	"maps"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func closest(a, b map[uint64]Spot) float64 {
	least := math.Inf(1)
	for _, p := range a {
		for _, q := range b {
			if p != q {
				least = min(least, p.onMap().Sub(q.onMap()).LenSqr())
			}
		}
	}
	return math.Sqrt(least)
}

func TestSquaresMeetWithNoSeam(t *testing.T) {
	f, lo, hi := bowl(t), mgl64.Vec2{-100, 50}, mgl64.Vec2{156, 306}
	whole := sow(t, "count = 40, area = { centre = [0, 150], radius = 50 }")
	pines := Survey(rule(t, "density = 200, spacing = 3.5"), f, &Obstacles{}).BySquare(f, nil, [][]Spot{whole})
	rocks := Survey(rule(t, "density = 30, spacing = 2"), f, &Obstacles{}).BySquare(f, []*Sowing{pines}, nil)
	all, pieces := maps.Collect(pines.In(lo, hi, 0, 1)), map[uint64]Spot{}
	for n := range 16 {
		corner := lo.Add(mgl64.Vec2{float64(n % 4), float64(n / 4)}.Mul(64))
		for _, lots := range [][2]float64{{0, 0.25}, {0.25, 1}} {
			for number, spot := range pines.In(corner, corner.Add(mgl64.Vec2{64, 64}), lots[0], lots[1]) {
				if _, twice := pieces[number]; twice {
					t.Fatalf("spot %d comes twice", number)
				}
				pieces[number] = spot
			}
		}
	}
	if !maps.Equal(all, pieces) || len(all) < 1000 || len(all) > pines.MostIn(256) {
		t.Errorf("the whole has %d spots, and its pieces %d", len(all), len(pieces))
	}
	sown := map[uint64]Spot{}
	for i, spot := range whole {
		sown[uint64(i)] = spot
	}
	if a, b, c := closest(all, all), closest(all, sown), closest(all, maps.Collect(rocks.In(lo, hi, 0, 1))); !(a >= 3.5 && b >= 3.5 && c >= 2 && c <= 3) {
		t.Errorf("pines are %g m apart, %g m from those sown whole, and %g m from rocks", a, b, c)
	}
}

func TestSquaresHoldWhatTheRuleAsksFor(t *testing.T) {
	f := bowl(t)
	for _, keys := range []string{
		"density = 20, spacing = 0", "density = 100, spacing = 5, area = { centre = [0, 0], radius = 500 }, edge = 400",
		"count = 9000, spacing = 4, clump = 0.9, slope = [5, 30]",
	} {
		plan := Survey(rule(t, keys), f, &Obstacles{})
		lo, hi := plan.Extent()
		got := float64(len(maps.Collect(plan.BySquare(f, nil, nil).In(lo, hi, 0, 1))))
		if !(math.Abs(got/plan.Wanted()-1) <= 0.08) {
			t.Errorf("%s: %.0f spots of %.0f", keys, got, plan.Wanted())
		}
	}
}
