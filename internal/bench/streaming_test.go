package bench

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/field"
)

// streamed runs a route over 1.3 km at 1 m, which is read by window, on the simulated clock.
func streamed(t *testing.T, frames int, change func(*scene.Settings)) (s Streaming) {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "level.r32"), make([]byte, 4*1280*1280), 0o600); err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		sc, err := scene.Parse(filepath.Join(folder, "s.toml"), []byte("terrain = { file = 'level.r32', cell = 1 }\nsnow.wind.speed = 0\ncamera.position = [0, 600]"))
		if err != nil {
			t.Fatal(err)
		}
		sc.Settings.FPS = 20
		change(&sc.Settings)
		w, err := world.Open(t.Context(), sc, sc.Settings, field.Options{WholeSamples: 64 * 64, CacheFolder: folder})
		if err != nil {
			t.Fatal(err)
		}
		r, err := Stream(t.Context(), w, Options{Settings: sc.Settings, Frames: frames})
		if err != nil {
			t.Fatal(err)
		}
		if table := r.Table(); !strings.Contains(table, "centres ready") {
			t.Errorf("the table is\n%s", table)
		}
		s = r.Streaming
	})
	return s
}

func TestEveryCentreOfATeleportingFlightIsReady(t *testing.T) {
	s := streamed(t, 90, func(s *scene.Settings) { s.Route, s.Quality = "teleport", scene.QualityLow })
	if s.Centres < 5 || s.CentresReady != s.Centres || s.Teleports != 2 || s.TeleportMaxMs == 0 || s.GlobalSkips != 0 || s.IndependentSubmissions == 0 {
		t.Errorf("%+v", s)
	}
}

func TestTheControlsReachTheStreamer(t *testing.T) {
	for _, control := range []bool{false, true} {
		s := streamed(t, 5, func(s *scene.Settings) {
			if s.ApplyLimit, s.LoadingRange = 1, 700; control {
				s.Admission, s.BacklogCap = scene.AdmissionGlobal, 0
			}
		})
		if (s.BacklogPeak > 256) != control || (s.GlobalSkips > 0) != control || (s.DependentDeclines > 0) == control {
			t.Errorf("as the control: %v; %+v", control, s)
		}
	}
}
