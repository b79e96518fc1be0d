package capture_test

import (
	"bytes"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/firn/firn/internal/capture/encode"
	"github.com/firn/firn/internal/clitest"
	"github.com/firn/firn/internal/testfiles"
)

func TestAMountainGivesTheSameBytesTwice(t *testing.T) {
	t.Parallel()
	mountain := testfiles.Path(t, "dem/tyrol_mal_5m.tif")
	var dirs [2]string
	for i := range dirs {
		dirs[i] = t.TempDir()
		firn(t, "capture", mountain, "-o", filepath.Join(dirs[i], "out.png"),
			"--size=96x54", "--quality=low", "--frames=3", "--aov=depth,position,radiance")
	}
	wantSameFiles(t, hashes(t, dirs[1]), hashes(t, dirs[0]))
	checkUnprojection(t, filepath.Join(dirs[0], "out"))
}

func TestEachFormatHoldsTheSameValues(t *testing.T) {
	t.Parallel()
	scene, dir := save(t, "yard.toml", yard), t.TempDir()
	capture := func(name string, flags ...string) {
		firn(t, append([]string{"capture", scene, "-o", filepath.Join(dir, name), "--start=1"}, flags...)...)
	}
	capture("a.png", "--frames=3", "--aov=depth,normal", "--validate")
	capture("b.png", "--duration=0.3", "--aov=depth,normal", "--aov-format=exr")
	capture("c.PNG", "--frames=3", "--aov=depth", "--aov-format=png16", "--seed=1")

	if !bytes.Equal(read(t, dir, "a.png"), read(t, dir, "b.png")) {
		t.Error("0.3 s at 10 frames a second is not the same as 3 frames")
	}
	if bytes.Equal(read(t, dir, "a.png"), read(t, dir, "c.PNG")) {
		t.Error("the seed changes nothing")
	}
	c := readCamera(t, dir, "c.camera.json")
	if c.Frame != 2 || c.Time != 1.2 {
		t.Errorf("the camera file is of frame %d at %g s, want frame 2 at 1.2 s", c.Frame, c.Time)
	}

	// Package encode's tests show that OpenEXR reads back what its encoder is given.
	for aov, channels := range map[string]string{"depth": "Z", "normal": "RGB"} {
		array := encode.Array{Width: c.Width, Height: c.Height, Channels: len(channels)}
		for _, v := range readNPY(t, dir, "a."+aov+".npy") {
			array.Data = append(array.Data, float32(v))
		}
		if !bytes.Equal(read(t, dir, "b."+aov+".exr"), new(encode.Encoder).EXR(array, channels)) {
			t.Errorf("%s has other values as EXR than as .npy", aov)
		}
	}

	codes := readPNG(t, dir, "c.depth.png").(*image.Gray16)
	for i, depth := range readNPY(t, dir, "a.depth.npy") {
		code := codes.Gray16At(i%c.Width, i/c.Width).Y
		if sky := math.IsInf(depth, 1); sky != (code == 0) || !sky && math.Abs(float64(code)*c.DepthScale-depth) > 0.501*c.DepthScale {
			t.Fatalf("pixel %d has depth %g and code %d at scale %g", i, depth, code, c.DepthScale)
		}
	}
}

// With no such device, any other error shows that rendering had not begun.
const noDevice = "--gpu=no such device"

func TestAnUnwritableOutputIsFoundBeforeRendering(t *testing.T) {
	t.Parallel()
	scene, dir := save(t, "yard.toml", yard), t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, "a.depth.npy"), 0o777))
	refused(t, 1, "create the folder", "capture", scene, noDevice, "-o", filepath.Join(dir, "missing", "a.png"))
	refused(t, 1, "a.depth.npy: it is a folder", "capture", scene, noDevice, "-o", filepath.Join(dir, "a.png"), "--aov=depth")
	refused(t, 1, "not a directory; choose another place", "sequence", scene, noDevice, "-o", scene)
	wantSameFiles(t, hashes(t, dir), map[string]string{})
}

func TestBadUsage(t *testing.T) {
	t.Parallel()
	scene, dir := save(t, "yard.toml", yard), t.TempDir()
	capture := []string{"capture", scene, noDevice, "-o", filepath.Join(dir, "a.png")}
	sequence := []string{"sequence", scene, noDevice, "-o", filepath.Join(dir, "run")}
	for _, c := range []struct {
		command, flags []string
		want           string
	}{
		{capture, []string{"-o", filepath.Join(dir, "a.jpg")}, "ends in .png"},
		{capture, []string{"--frames=0"}, "from 1 to"},
		{capture, []string{"--duration=NaN"}, "not a number from"},
		{capture, []string{"--duration=100001"}, "at most 100000 s"},
		{capture, []string{"--aov=depth,colour"}, `"colour" is not a choice`},
		{capture, []string{"--aov=normal", "--aov-format=png16"}, "only depth, id and class"},
		{capture, []string{"--aov=id", "--aov-format=png16", "--depth-scale=0.01"}, "applies to depth"},
		{capture, []string{"--depth-scale=0.01"}, "--aov-format png16"},
		{sequence, []string{"--frames=5", "--keep=5"}, "frames are 0 to 4"},
		{sequence, []string{"--route=across", "--keep=46"}, "frames are 0 to 45"},
		{sequence, []string{"--keep=3:1"}, "selects no frames"},
		{sequence, []string{"--shard=3/3"}, "I from 0 to N-1"},
		{sequence, []string{"--chunk=0"}, "1 frame or more"},
		{sequence, []string{"--variants=native,best"}, "native, texel, ris, wide or reference"},
		{sequence, []string{"--views=final", "--debug=19"}, "among the --views"},
		{sequence, []string{"--settle=3"}, "add --shots"},
		{sequence, []string{"--shots=a.jsonl", "--frames=3"}, "one picture for each line"},
		{[]string{"shots", scene}, []string{"--count=0"}, "from 1 to"},
	} {
		refused(t, 2, c.want, slices.Concat(c.command, c.flags)...)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("bad usage left %v", entries)
	}
	_, stderr, _ := clitest.RunWith(t, []string{"FIRN_AOV=colour"}, capture...)
	wantText(t, stderr, `"colour" is not a choice`)
}
