package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/firn/firn/internal/bench"
	"github.com/firn/firn/internal/clitest"
)

func TestStreamingOnlyNeedsNoDeviceAndWritesATrace(t *testing.T) {
	site := sceneFile(t, "terrain = { kind = 'flat', size = 4000 }\nsource = [{ position = [900, 0], radius = 100 }]")
	path := filepath.Join(t.TempDir(), "trace.json")
	r := decodeRun[bench.StreamingReport](t, noDrivers(t),
		"bench", site, "--streaming-only", "--json", "--trace", path, "--route", "fly", "--speed", "1000", "--fps", "100", "--frames", "20", "--workers", "2")
	if s := r.Streaming; r.Frames != 20 || s.Centres != 3 || s.CentresReady != 3 || s.Workers != 2 || s.FullSetMs == nil || *s.FullSetMs < s.OpenMs || s.BacklogPeak == 0 {
		t.Errorf("%+v", r)
	}
	var events []struct {
		Name string
		Args struct{ Name string }
	}
	text, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(text, &events) != nil {
		t.Fatalf("the trace is %q (%v)", text, err)
	}
	seen := map[string]bool{}
	for _, e := range events {
		seen[e.Name], seen[e.Args.Name] = true, true
	}
	for _, name := range []string{"worker 1", "ground 0 (0, 0)", "frames", "frame 19", "backlog"} {
		if !seen[name] {
			t.Errorf("the trace lacks %q", name)
		}
	}
	if _, stderr, status := clitest.RunWith(t, nil, "bench", site, "--streaming-only", "--ab"); status != statusUsage || !strings.Contains(stderr, "--ab") {
		t.Errorf("with --ab the status is %d: %s", status, stderr)
	}
	for flag, warns := range map[string]bool{"--snow-path=cached": false, "--snow-path=legacy": true, "--aov=depth": true} {
		_, stderr, status := clitest.RunWith(t, nil, "bench", site, "--streaming-only", "--frames", "1", flag)
		if status != 0 || strings.Contains(stderr, "draws no AOV") != warns {
			t.Errorf("with %s the status is %d: %s", flag, status, stderr)
		}
	}
}
