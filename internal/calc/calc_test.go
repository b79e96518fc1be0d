package calc

import (
	"math"
	"testing"
)

func TestSmoothstepRunsEitherWay(t *testing.T) {
	for _, c := range []struct{ from, to, v, want float64 }{{1, 5, 0, 0}, {1, 5, 2, 0.15625}, {1, 5, 9, 1}, {5, 1, 0, 1}, {5, 1, 4, 0.15625}} {
		if got := Smoothstep(c.from, c.to, c.v); got != c.want {
			t.Errorf("%+v gives %g", c, got)
		}
	}
}

func TestFinite(t *testing.T) {
	if !Finite(-math.MaxFloat64) || Finite(math.Inf(-1)) || Finite(math.NaN()) {
		t.Error("every number is finite, but for NaN and the infinities")
	}
}
