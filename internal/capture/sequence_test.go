package capture_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/firn/firn/internal/capture/encode"
	"github.com/firn/firn/internal/capture/manifest"
	"github.com/firn/firn/internal/clitest"
)

// run is one sequence of three chunks, the last with a history of its own, and
// the files that a plain run of it gave.
type run struct {
	scene, dir string
	files      map[string]string
}

func (r run) args(dir string, more ...string) []string {
	return append([]string{"sequence", r.scene, "-o", dir, "--route=turn", "--keep=0:6,20:22", "--chunk=4", "--aov=depth"}, more...)
}

func (r run) copy(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(r.dir)))
	return dir
}

// This test is not parallel, so its first run fills a cold shader cache for all the others.
func TestSequence(t *testing.T) {
	r := run{scene: save(t, "yard.toml", snowyYard), dir: filepath.Join(t.TempDir(), "new", "folder")}
	stdout := firn(t, r.args(r.dir)...)
	wantText(t, stdout, "8 written, 0 already there, 24 rendered")
	wantText(t, stdout, "frames per second")
	r.files = hashes(t, r.dir)

	t.Run("manifest", r.testManifest)
	t.Run("killed and resumed", r.testKilled)
	t.Run("three shards at once", r.testShards)
	t.Run("damaged files", r.testDamaged)
	t.Run("other settings", r.testOtherSettings)
}

func (r run) testManifest(t *testing.T) {
	m := readManifest(t, r.dir)
	listed := map[string]string{manifest.Name: r.files[manifest.Name], "settings.json": r.files["settings.json"]}
	for _, file := range m.Files {
		listed[file.Path] = file.SHA256
		if !strings.HasPrefix(file.Path, fmt.Sprintf("%06d.", file.Frame)) || file.Time != float64(file.Frame)/10 || file.Variant != "native" {
			t.Errorf("the manifest lists %+v", file)
		}
	}
	wantSameFiles(t, listed, r.files)
	if len(m.Files) != 3*8 {
		t.Errorf("the manifest lists %d files, want a picture, a depth and a camera for each of 8 frames", len(m.Files))
	}
	for _, name := range []string{"raster", "quality", "device", "driver", "firn"} {
		if value := m.Settings.Values[name]; value == "" || value == "auto" {
			t.Errorf("the manifest gives %s as %q", name, value)
		}
	}
	if got := m.Settings.Inputs["yard.toml"]; got != manifest.Hash([]byte(snowyYard)) {
		t.Errorf("the scene's hash is %q", got)
	}
}

// stopAt starts a run and signals it as soon as a file appears.
func stopAt(t *testing.T, path string, signal os.Signal, args []string) (stderr string) {
	t.Helper()
	var log bytes.Buffer
	cmd := clitest.Command(t, nil, args...)
	cmd.Stderr = &log
	must(t, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case err := <-ended:
			t.Fatalf("the run ended before %s appeared: %v\n%s", path, err, log.String())
		case <-time.After(time.Millisecond):
		}
		if _, err := os.Stat(path); err == nil {
			must(t, cmd.Process.Signal(signal))
			if <-ended == nil {
				t.Errorf("a run stopped at %s claims success", path)
			}
			return log.String()
		}
	}
}

func (r run) testKilled(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	wantText(t, stopAt(t, filepath.Join(dir, "000000.png"), os.Interrupt, r.args(dir)), "run the same command again")
	for name, hash := range hashes(t, dir) {
		if hash != r.files[name] {
			t.Errorf("Ctrl-C left %s, which a plain run does not write", name)
		}
	}

	dir = t.TempDir()
	for _, moment := range []string{"settings.json", "000000.png", "000002.depth.npy", "000004.camera.json"} {
		stopAt(t, filepath.Join(dir, moment), os.Kill, r.args(dir))
		for name, hash := range hashes(t, dir) {
			if !strings.HasPrefix(name, ".") && hash != r.files[name] {
				t.Errorf("a kill at %s left a wrong or partial %s", moment, name)
			}
		}
	}
	// A kill seldom falls inside a write, so leave what one would.
	must(t, os.WriteFile(filepath.Join(dir, ".firn-ABCDEFGHIJ-000021.png.tmp"), []byte("\x89PNG"), 0o666))
	// Likewise a kill inside the last chunk, which takes 16 frames to reach.
	must(t, os.WriteFile(filepath.Join(dir, "000020.png"), read(t, r.dir, "000020.png"), 0o666))
	firn(t, r.args(dir)...)
	wantSameFiles(t, hashes(t, dir), r.files)
}

func (r run) testShards(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "new")
	var shards [3]*exec.Cmd
	var logs [3]strings.Builder
	for i := range shards {
		shards[i] = clitest.Command(t, nil, r.args(dir, fmt.Sprintf("--shard=%d/3", i))...)
		shards[i].Stdout, shards[i].Stderr = &logs[i], &logs[i]
		must(t, shards[i].Start())
	}
	for i, written := range []int{4, 2, 2} {
		if err := shards[i].Wait(); err != nil {
			t.Fatalf("shard %d: %v\n%s", i, err, logs[i].String())
		}
		wantText(t, logs[i].String(), fmt.Sprintf("frames: %d written", written))
	}
	wantSameFiles(t, hashes(t, dir), r.files)

	// Shard 1 must not finish a folder that lacks a file of shard 0, and shard 0 then must.
	must(t, os.Remove(filepath.Join(dir, manifest.Name)))
	must(t, os.Truncate(filepath.Join(dir, "000000.depth.npy"), 200))
	wantText(t, firn(t, r.args(dir, "--shard=1/3")...), "files left to other shards: 1;")
	if _, err := os.Stat(filepath.Join(dir, manifest.Name)); err == nil {
		t.Error("an incomplete folder got a manifest")
	}
	wantText(t, firn(t, r.args(dir, "--shard=0/3")...), "1 written, 3 already there, 1 rendered")
	wantSameFiles(t, hashes(t, dir), r.files)
}

func (r run) testDamaged(t *testing.T) {
	dir := r.copy(t)
	must(t, os.Remove(filepath.Join(dir, "000001.camera.json")))
	must(t, os.Truncate(filepath.Join(dir, "000002.png"), 100))
	must(t, os.WriteFile(filepath.Join(dir, "000003.png"), new(encode.Encoder).PNG(image.NewRGBA(image.Rect(0, 0, 64, 36))), 0o666))
	untouched, err := os.Stat(filepath.Join(dir, "000001.png"))
	must(t, err)

	// Keeping fewer frames must not drop the others from the manifest.
	wantText(t, firn(t, r.args(dir, "--keep=0:4")...), "3 written, 1 already there, 4 rendered")
	wantSameFiles(t, hashes(t, dir), r.files)
	if now, err := os.Stat(filepath.Join(dir, "000001.png")); err != nil || !os.SameFile(now, untouched) {
		t.Error("a whole file was written again")
	}
}

func (r run) testOtherSettings(t *testing.T) {
	dir := r.copy(t)
	refused(t, 1, "chunk was 4 and is now 20, seed was 0 and is now 5;", r.args(dir, "--seed=5", "--chunk=20")...)
	edited := run{scene: save(t, "yard.toml", snowyYard+"# edited\n")}
	refused(t, 1, "the input yard.toml has changed", edited.args(dir)...)
	wantSameFiles(t, hashes(t, dir), r.files)

	must(t, os.Remove(filepath.Join(dir, manifest.Name)))
	must(t, os.Remove(filepath.Join(dir, "settings.json")))
	refused(t, 1, "no record of the settings", r.args(dir)...)
}

func brightness(t *testing.T, path ...string) float64 {
	t.Helper()
	pixels := readPNG(t, path...).(*image.RGBA).Pix
	sum := 0.0
	for pixel := range slices.Chunk(pixels, 4) {
		sum += float64(pixel[1])
	}
	return sum / float64(len(pixels)/4)
}

// The camera turns past the sun, so exposure is always catching up. The control
// starts cold at the border, as a chunk would with no frames leading into it.
func TestExposureShowsNoStepAtABorder(t *testing.T) {
	t.Parallel()
	scene, chunked, unbroken := save(t, "yard.toml", yard), t.TempDir(), t.TempDir()
	firn(t, "sequence", scene, "-o", chunked, "--route=turn", "--chunk=17", "--keep=0:4,17,34")
	firn(t, "sequence", scene, "-o", unbroken, "--route=turn", "--chunk=240", "--keep=3,17,34")
	if !bytes.Equal(read(t, unbroken, "000003.png"), read(t, chunked, "000003.png")) {
		t.Error("a frame of the first chunk depends on which others are kept")
	}
	for _, name := range []string{"000017.png", "000034.png"} {
		step := brightness(t, chunked, name) - brightness(t, unbroken, name)
		t.Logf("%s: step of %.3f codes", name, step)
		if math.Abs(step) > 0.5 {
			t.Errorf("%s is %.2f codes brighter than in an unbroken run", name, step)
		}
	}
	cold := filepath.Join(t.TempDir(), "cold.png")
	firn(t, "capture", scene, "-o", cold, "--route=turn", "--start=3.4", "--frames=1")
	step := brightness(t, cold) - brightness(t, unbroken, "000034.png")
	t.Logf("a cold start: step of %.3f codes", step)
	if math.Abs(step) < 2 {
		t.Errorf("a cold start shows a step of only %.2f codes, so this test could not see one", step)
	}
}

func TestVariantsAreSeparateRunsAndCanBeMeasured(t *testing.T) {
	t.Parallel()
	scene, dir, alone := save(t, "yard.toml", yard), t.TempDir(), filepath.Join(t.TempDir(), "alone.png")
	common := []string{scene, "--route=turn", "--frames=3", "--samples=2", "--exposure=9"}
	wantText(t, firn(t, slices.Concat([]string{"sequence", "-o", dir, "--keep=1:", "--validate",
		"--variants=reference,wide,ris,texel,native", "--views=final,19"}, common)...), "10 written, 0 already there, 14 rendered")

	finals := map[string]bool{}
	for _, variant := range []string{"native", "texel", "ris", "wide", "reference"} {
		finals[string(read(t, dir, variant, "000002.png"))] = true
	}
	if len(finals) != 5 {
		t.Errorf("five variants give %d different pictures", len(finals))
	}
	for name, flags := range map[string][]string{
		"wide/000002.png":                {"--reservoir-scale=0.75", "--spatial-budget=1"},
		"reference/000002.png":           {"--sampler=reference"},
		"native/000002.disocclusion.png": {"--debug=disocclusion"},
	} {
		firn(t, slices.Concat([]string{"capture", "-o", alone}, common, flags)...)
		if !bytes.Equal(read(t, dir, name), read(t, alone)) {
			t.Errorf("%s is not what capture gives with %q", name, flags)
		}
	}

	report, heatMap := filepath.Join(t.TempDir(), "report.html"), filepath.Join(t.TempDir(), "heat.png")
	type metrics struct{ FLIP float64 }
	var measured struct {
		Reference, Mask string
		Frames          []struct {
			Coverage float64
			Error    map[string]struct{ Whole, Masked metrics }
		}
	}
	must(t, json.Unmarshal([]byte(firn(t, "measure", "sequence", dir, "--json", "-o", report)), &measured))
	var compared metrics
	must(t, json.Unmarshal([]byte(firn(t, "measure", "compare", "--json",
		filepath.Join(dir, "ris/000002.png"), filepath.Join(dir, "reference/000002.png"),
		"--mask", filepath.Join(dir, "native/000002.disocclusion.png"))), &compared))
	if last := measured.Frames[1]; measured.Reference != "reference" || last.Coverage == 0 || compared.FLIP == 0 || last.Error["ris"].Masked != compared {
		t.Errorf("measure sequence gives %+v, and compare %+v", measured, compared)
	}
	wantText(t, string(read(t, report)), "<h1>yard.toml</h1>")
	wantText(t, firn(t, "measure", "pressure", dir, "-o", heatMap), "top tenth")
	if size := readPNG(t, heatMap).Bounds().Size(); size != image.Pt(64, 36) {
		t.Errorf("the heat map is %v", size)
	}
	refused(t, 2, "one of the pictures being measured", "measure", "pressure", dir, "-o", filepath.Join(dir, "ris/000001.png"))
}

func TestAShotIsACaptureWithItsSettings(t *testing.T) {
	t.Parallel()
	scene, dir, alone := save(t, "yard.toml", yard), t.TempDir(), filepath.Join(t.TempDir(), "alone.png")
	list, stderr, status := clitest.RunWith(t, []string{"VK_ICD_FILENAMES=none", "VK_DRIVER_FILES=none"}, "shots", scene, "--count=3", "--seed=4")
	if status != 0 {
		t.Fatalf("shots fails with no Vulkan driver: %s", stderr)
	}
	args := []string{"sequence", scene, "-o", dir, "--shots", save(t, "shots.jsonl", list), "--settle=2"}
	wantText(t, firn(t, append(args, "--shard=0/2")...), "2 written, 0 already there, 6 rendered")
	wantText(t, firn(t, args...), "1 written, 2 already there")
	if files := readManifest(t, dir).Files; len(files) != 3 {
		t.Errorf("the manifest lists %v", files)
	}

	var last map[string]json.RawMessage
	must(t, json.Unmarshal([]byte(strings.Split(list, "\n")[2]), &last))
	flags := []string{"capture", scene, "-o", alone, "--frames=3"}
	for _, key := range slices.Sorted(maps.Keys(last)) {
		flags = append(flags, "--"+strings.ReplaceAll(key, "_", "-")+"="+strings.Trim(string(last[key]), `[]"`))
	}
	firn(t, flags...)
	if !bytes.Equal(read(t, dir, "000002.png"), read(t, alone)) {
		t.Errorf("the third shot, rendered after another, is not what %q gives", flags)
	}
}

func TestAccumulationStartsAtFrameZeroInEveryChunk(t *testing.T) {
	t.Parallel()
	scene := save(t, "yard.toml", yard)
	stdout := firn(t, "sequence", scene, "-o", t.TempDir(), "--accumulate", "--chunk=17", "--keep=17", "--size=16x9")
	wantText(t, stdout, "1 written, 0 already there, 18 rendered")
}
