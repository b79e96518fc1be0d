package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestItIsShort(t *testing.T) {
	if lines := bytes.Count(must(os.ReadFile("main.go")), []byte("\n")); lines >= 40 {
		t.Errorf("it has %d lines", lines)
	}
}

// The scene has no light of its own, and is seen from above. The ditch crosses the middle, and the
// lamp ends its way a quarter of a metre east of there.
func TestInAnotherModuleItMovesALampOverADitch(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"main.go": string(must(os.ReadFile("main.go"))),
		"dark.toml": `
			render = { size = "65x65", fov = 40, snow-budget = 6, bounces = 0, sampler = "ris", exposure = 5 }
			terrain.size = 16
			snow = { relief = 0, wind.speed = 0 }
			sky.model = "none"
			camera = { position = [0, 6.4, 0], look_at = [0, 0, 0] }`,
	} {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	run := func(args ...string) []byte {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Stderr = dir, t.Output()
		return must(cmd.Output())
	}
	run("mod", "init", "example.org/mine")
	run("work", "init", ".", must(filepath.Abs("../..")))
	picture := must(png.Decode(bytes.NewReader(run("run", ".", "dark.toml")))).(*image.RGBA)

	red := func(x, y int) int { return int(picture.RGBAAt(x, y).R) }
	if middle := picture.RGBAAt(32, 32); middle.R < 64 || middle.B >= middle.R {
		t.Errorf("under the lamp the snow is %v", middle)
	}
	// The ditch runs from the top left to the bottom right, so these two would be alike but for the move.
	if before, after := red(16, 16), red(48, 48); after <= before+3 {
		t.Errorf("along the ditch, red is %d in the west and %d in the east", before, after)
	}
	// These two are equally far from the lamp.
	if floor, level := red(48, 45), red(48, 19); max(floor-level, level-floor) <= 3 {
		t.Errorf("red is %d in the ditch and %d beside it", floor, level)
	}
}
