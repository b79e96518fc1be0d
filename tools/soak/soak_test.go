package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAShortSoak(t *testing.T) {
	path := filepath.Join(t.TempDir(), "speck.toml")
	const text = "terrain = { kind = 'flat', size = 4.0 }\nsky = { model = 'none' }\nlamp = [{ position = [0.0, 2.0, 0.0] }]\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := run(t.Context(), []string{"-scene", path, "-size", "8x4", "-frames", "30", "-laps", "3"}, &out); err != nil {
		t.Errorf("%v\n%s", err, out.String())
	}
}

func TestGrowthAndNaNAreSeen(t *testing.T) {
	steady := reading{50, 400, 300}
	for _, last := range []reading{steady, {53, 400, 300}, {50, 440, 300}, {50, 400, 310}} {
		if err := judge([]reading{{10, 100, 100}, steady, steady, last}); (err == nil) != (last == steady) {
			t.Errorf("a last lap of %v gave %v", last, err)
		}
	}
	for _, v := range []float64{1, math.NaN(), math.Inf(-1)} {
		if err := new(inspector).finite("test", []float32{0, float32(v)}); (err == nil) != (v == 1) {
			t.Errorf("%g gave %v", v, err)
		}
	}
}
