package scene

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
)

var update = flag.Bool("update", false, "rewrite the tables of settings and debug views in the docs")

// unusual gives each setting a valid value that is not its default.
var unusual = map[string]string{
	"size": "321x181", "quality": "medium", "camera": "-5,2.25,3", "look-at": "0,-1,0", "fov": "45.5",
	"route": "fly", "speed": "2", "altitude": "30", "fps": "24", "start": "1.5", "seed": "9007199254740993",
	"exposure": "-2.5", "time": "2026-01-15T15:40:00Z", "sun": "200,-3.5", "snow-depth": "0", "snow-path": "legacy",
	"snow-budget": "16", "raster": "hardware", "visibility": "work", "sampler": "ris", "budget-mode": "adaptive", "samples": "8", "reservoir-scale": "0.75",
	"spatial-budget": "0", "bounces": "0", "no-denoise": "true", "clay": "true", "accumulate": "true",
	"workers": "8", "max-loading": "2", "admission": "global", "backlog-cap": "0", "apply-limit": "1", "block-when-slow": "true",
	"teleport-timeout": "0.5", "loading-range": "200", "cell-size": "32", "page-budget": "64",
	"debug": "disocclusion", "streaming": "async", "gpu": "llvm", "wind-from": "45", "wind-speed": "12.5", "validate": "true",
	"frames": "3", "duration": "0.5", "aov": "depth,id", "aov-format": "exr", "depth-scale": "0.01",
}

func set(t *testing.T, name, text string) (s Settings, warning string, err error) {
	t.Helper()
	d, ok := Declaration(name)
	if !ok {
		t.Fatalf("no setting %q", name)
	}
	s = DefaultSettings()
	warning, err = d.Set(&s, text)
	return s, warning, err
}

func TestEachFieldHasOneDeclaration(t *testing.T) {
	defaults := reflect.ValueOf(DefaultSettings())
	owners := make([][]string, defaults.NumField())
	for _, d := range Declarations() {
		s, warning, err := set(t, d.Name, unusual[d.Name])
		if err != nil || warning != "" || d.Get(s) != unusual[d.Name] || s.Check() != nil {
			t.Errorf("%s = %q reads back as %q: %v %s", d.Name, unusual[d.Name], d.Get(s), err, warning)
		}
		for i := range owners {
			if !reflect.ValueOf(s).Field(i).Equal(defaults.Field(i)) {
				owners[i] = append(owners[i], d.Name)
			}
		}
		sc, err := Parse("s.toml", fmt.Appendf(nil, "[render]\n%s = %q", d.Name, unusual[d.Name]))
		if err != nil || sc.Settings != s {
			t.Errorf("%s in [render] does not do what its flag does: %v", d.Name, err)
		}
		var decoded Settings
		if text, err := json.Marshal(s); err != nil || json.Unmarshal(text, &decoded) != nil || decoded != s {
			t.Errorf("%s does not survive JSON: %s", d.Name, text)
		}
	}
	for i, names := range owners {
		if len(names) != 1 {
			t.Errorf("%s is set by %v", defaults.Type().Field(i).Name, names)
		}
	}
}

func TestBadValuesNameWhatIsValid(t *testing.T) {
	for _, c := range [][3]string{
		{"fov", "NaN", "0.1 to 170"}, {"fov", "180", "0.1 to 170"}, {"fps", "0", "0.001 to"}, {"start", "inf", "0 to"},
		{"spatial-budget", "1.01", "0 to 1"}, {"spatial-budget", "0,5", "0 to 1"}, {"reservoir-scale", "-Inf", "0.25 to 0.75"},
		{"size", "0x10", "WxH"}, {"size", "640", "WxH"}, {"size", "20000x2", "16384"}, {"seed", "-1", "whole number"},
		{"bounces", "2", "0 to 1"}, {"samples", "1.5", "whole number"}, {"camera", "1,2", "X,Y,Z"}, {"camera", "1,nan,2", "number"},
		{"sampler", "best", "native, texel, ris or reference"}, {"debug", "99", "19 disocclusion"}, {"exposure", "bright", "auto or an EV"},
		{"time", "16:40", "2026-01-15T16:40"}, {"clay", "maybe", "true or false"}, {"snow-depth", "-1", "0 to 100"},
	} {
		if s, _, err := set(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) || s != DefaultSettings() {
			t.Errorf("%s = %s: got %v, want a refusal with %q", c[0], c[1], err, c[2])
		}
	}
}

func TestReservoirScaleIsClamped(t *testing.T) {
	for text, want := range map[string]float64{"1": 0.75, "0.1": 0.25, "-3": 0.25} {
		if s, warning, err := set(t, "reservoir-scale", text); err != nil || s.ReservoirScale != want || !strings.Contains(warning, text) {
			t.Errorf("%s gave %g, warning %q, error %v", text, s.ReservoirScale, warning, err)
		}
	}
}

func TestCheckFindsFieldsSetInCode(t *testing.T) {
	for name, spoil := range map[string]func(*Settings){
		"size": func(s *Settings) { s.Size.Height = 0 }, "fov": func(s *Settings) { s.FOV = math.NaN() },
		"raster": func(s *Settings) { s.Raster = 7 }, "debug": func(s *Settings) { s.Debug = 99 },
		"reservoir-scale": func(s *Settings) { s.ReservoirScale = 1 }, "bounces": func(s *Settings) { s.Bounces = -1 },
	} {
		s := DefaultSettings()
		spoil(&s)
		if err := s.Check(); err == nil || !strings.HasPrefix(err.Error(), name+":") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTimes(t *testing.T) {
	want := time.Date(2026, 1, 15, 15, 40, 0, 0, time.UTC)
	for _, text := range []string{
		"2026-01-15T16:40:00+01:00", "2026-01-15t15:40z", "2026-01-15T07:40:00-0800", "2026-01-15 16:40:00", "2026-01-15T16:40",
	} {
		s, _, err := set(t, "time", text)
		if got := s.Time.Value.At(10.2); err != nil || !got.Equal(want) {
			t.Errorf("%s is %v at 10.2° east: %v", text, got, err)
		}
	}
}

func TestDocsListEverySetting(t *testing.T) {
	code := func(text string) string {
		if text == "" {
			return ""
		}
		return "`" + strings.ReplaceAll(strings.TrimSpace(text), "|", `\|`) + "`"
	}
	table := "| Flag | Variable | Default | Values | Meaning |\n|---|---|---|---|---|\n"
	for _, d := range Declarations() {
		table += fmt.Sprintf("| %s | %s | %s | %s | %s |\n", code("--"+d.Name+" "+d.Placeholder), code(d.Variable()), code(d.Default), d.Values, d.Help)
	}
	keepTable(t, "docs/commands.md", table)
}

// keepTable holds a page to a table, which it finds by its first line.
func keepTable(t *testing.T, page, table string) {
	t.Helper()
	path := "../../" + page
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	header, _, _ := strings.Cut(table, "\n")
	before, rest, _ := strings.Cut(string(text), header)
	_, after, _ := strings.Cut(rest, "\n\n")
	switch want := before + table + "\n" + after; {
	case want == string(text):
	case *update:
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("the table in %s is stale; run go test ./assets/scene -update", page)
	}
}
