package capture_test

import (
	"errors"
	"io"
	"path/filepath"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

func TestALostDeviceChangesNoByte(t *testing.T) {
	sc, err := scene.Parse("yard.toml", []byte(yard))
	must(t, err)
	w, err := world.New(sc, sc.Settings)
	must(t, err)
	warnings := 0
	job := capture.Job{World: w, Settings: sc.Settings, Progress: io.Discard, Warn: func(string) { warnings++ }}
	job.Settings.Frames = scene.Some(4)
	dir, alone := t.TempDir(), filepath.Join(t.TempDir(), "alone.png")
	// The losses fall in different frames, so a picture that carried on with no history would differ.
	gpu.InjectOnOpen(gpu.Fault{Kind: gpu.FaultDeviceLost, After: 5})
	_, err = capture.Sequence(t.Context(), job, capture.SequenceOptions{Dir: dir, Scene: "yard.toml"})
	must(t, err)
	gpu.InjectOnOpen(gpu.Fault{Kind: gpu.FaultDeviceLost, After: 1})
	must(t, capture.Picture(t.Context(), job, alone))
	if string(read(t, alone)) != string(read(t, dir, "000003.png")) || len(readManifest(t, dir).Files) != 4 || warnings != 2 {
		t.Errorf("after %d warnings, the picture and the sequence differ", warnings)
	}

	attempts := 0
	err = capture.OutlastLosses(nil, func() (int, error) {
		attempts++
		return min(attempts, 4), render.ErrDeviceLost
	})
	if !errors.Is(err, render.ErrDeviceLost) || attempts != 6 {
		t.Errorf("four attempts gained a frame, and it gave up after %d with %v", attempts, err)
	}
}
