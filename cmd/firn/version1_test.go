package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/internal/measure"
)

// version1 returns the path of a file that the first release read or wrote. These files never
// change: a later format or key gets files of its own, in a folder beside them.
func version1(name string) string { return must(filepath.Abs(filepath.Join("testdata", "v1", name))) }

func sampleScenes() []string { return must(filepath.Glob(filepath.Join("testdata", "*", "*.toml"))) }

func TestVersion1ScenesOpenWithNoWarning(t *testing.T) {
	for _, file := range sampleScenes() {
		var out, warnings strings.Builder
		if status := run(t.Context(), []string{"info", file}, &out, &warnings); status != 0 || warnings.Len() > 0 {
			t.Errorf("%s: status %d and %s", file, status, &warnings)
		}
	}
}

func TestAVersion1SceneAndSaveMeanTheSame(t *testing.T) {
	want := decoded[[]probed](must(os.ReadFile(version1("dug.json"))))
	args := []string{"probe", version1("ground.toml"), "--load", version1("dug.save"), "--json"}
	for _, p := range want {
		args = append(args, "--at", strings.Trim(string(must(json.Marshal([]float64{p.X, p.Z}))), "[]"))
	}
	got := decoded[[]probed]([]byte(succeed(t, args...)))
	if !slices.EqualFunc(got, want, func(a, b probed) bool {
		return near(a.Ground, b.Ground, 0.02) && near(a.Snow, b.Snow, 0.02) && near(*a.Lat, *b.Lat, 1e-6) && near(*a.Lon, *b.Lon, 1e-6)
	}) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAVersion1SequenceIsMeasured(t *testing.T) {
	got := decoded[measure.Sequence]([]byte(succeed(t, "measure", "sequence", version1("run"), "--json")))
	if !slices.Equal(got.Variants, []string{"native", "ris", "wide"}) || got.Reference != "wide" || len(got.Frames) != 1 || got.Frames[0].Frame != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestVersion1ManifestsKeepTheirSettings(t *testing.T) {
	type manifest struct {
		Settings map[string]json.RawMessage
		Files    []struct{ Path string }
	}
	dir := t.TempDir()
	succeed(t, "sequence", sceneFile(t, clayYard), "-o", dir, "--shots", version1("shots.jsonl"), "--settle=0", "--keep=1")
	now := decoded[manifest](must(os.ReadFile(filepath.Join(dir, "manifest.json"))))
	if len(now.Files) != 3 || now.Files[2].Path != "000001.png" {
		t.Errorf("the second shot gave %+v", now.Files)
	}
	was := decoded[manifest](must(os.ReadFile(version1("run/manifest.json"))))
	if len(was.Settings) == 0 {
		t.Fatal("the first release's manifest shows no settings")
	}
	for key := range was.Settings {
		if now.Settings[key] == nil && key != "chunk" { // which shots have none of
			t.Errorf("settings.%s is gone", key)
		}
	}
}
