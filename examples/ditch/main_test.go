package main

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestItIsShortAndCouldBeInAnotherModule(t *testing.T) {
	source := must(os.ReadFile("main.go"))
	if lines := bytes.Count(source, []byte("\n")); lines >= 40 || bytes.Contains(source, []byte("/internal/")) {
		t.Errorf("it has %d lines, or imports an internal package", lines)
	}
}

func TestItLightsADarkScene(t *testing.T) {
	file, picture := filepath.Join(t.TempDir(), "dark.toml"), filepath.Join(t.TempDir(), "out.png")
	must(0, os.WriteFile(file, []byte(`
		render = { size = "32x18", snow-budget = 6, bounces = 0, sampler = "ris", exposure = 3 }
		terrain = { size = 16 }
		sky = { model = "none" }
		camera = { position = [0, 5], look_at = [0, -1] }`), 0o600))
	args, stdout := os.Args, os.Stdout
	os.Args, os.Stdout = []string{"ditch", file}, must(os.Create(picture))
	main()
	must(0, os.Stdout.Close())
	os.Args, os.Stdout = args, stdout
	if red, _, blue, _ := must(png.Decode(bytes.NewReader(must(os.ReadFile(picture))))).At(16, 10).RGBA(); red < 0x4000 || blue >= red {
		t.Errorf("under the lamp, red is %#x and blue %#x", red, blue)
	}
}
