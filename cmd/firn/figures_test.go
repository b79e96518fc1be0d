package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/internal/bench"
)

const repository = "../.."

// standIn notes its call. As firn it answers a benchmark with a real report.
const standIn = `#!/bin/sh
(IFS='	'; echo "${0##*/bin/}	$*") >>"$CALLS/calls"
case "$*" in
bench*--ab*) cat "$CALLS/both.json" ;;
bench*--streaming-only*) cat "$CALLS/stream.json" ;;
bench*) cat "$CALLS/one.json" ;;
-side*) touch "${4%.tif}.toml" ;;
esac
`

// standInGo builds stand-ins.
const standInGo = `#!/bin/sh
while [ "$1" != -o ]; do shift; done
install -D -m 755 "$CALLS/stand-in" "$2"
`

func TestFloorsAndFigures(t *testing.T) {
	site := sceneFile(t, "terrain = { kind = 'flat', size = 16 }\nsky = { model = 'none' }\nlamp = [{ position = { above = 3 } }]")
	both := decodeRun[map[string]json.RawMessage](t, nil,
		"bench", site, "--ab", "--floors", "--json", "--size", "50x34", "--quality", "low", "--snow-budget", "6", "--frames", "2")
	t.Run("floors", func(t *testing.T) {
		var r bench.Report
		if err := json.Unmarshal(both["cached"], &r); err != nil {
			t.Fatal(err)
		}
		checkFloors(t, &r)
	})
	t.Run("figures", func(t *testing.T) {
		stream := decodeRun[json.RawMessage](t, nil, "bench", site, "--streaming-only", "--frames", "2", "--json")
		pair := fmt.Sprintf(`{"cached": %s, "legacy": %s}`, both["cached"], both["legacy"])
		checkFigures(t, map[string]string{"one.json": string(both["cached"]), "both.json": pair, "stream.json": string(stream)})
	})
}

func checkFloors(t *testing.T, r *bench.Report) {
	f, pixels := r.Floors, r.Size[0]*r.Size[1]
	if !(f.CopyBytesPerS > 1e7 && f.ShadowRaysPerS > 0 && f.CosineRaysPerS > 0) || len(f.Passes) != len(r.PassOrder) {
		t.Fatalf("%+v", f)
	}
	rays := 0
	for i, p := range f.Passes {
		want := 1000 * max(float64(p.Bytes)/f.CopyBytesPerS, float64(p.Rays)/max(f.ShadowRaysPerS, f.CosineRaysPerS))
		if math.Abs(p.FloorMs-want) > 1e-9 || p.Ms != r.Passes[p.Pass].P50 || i > 0 && p.Ms > f.Passes[i-1].Ms {
			t.Errorf("%+v should have a floor of %g ms, and come after the dearer passes", p, want)
		}
		// It must read the radiance, and write the picture.
		if p.Pass == "post" && (p.Bytes < int64(12*pixels) || p.Bound != "bytes") {
			t.Errorf("%+v, for %d pixels", p, pixels)
		}
		if p.Pass == "denoise" && p.Bound != "bytes" {
			t.Errorf("%+v has no floor, though it reads and writes the light of each surface", p)
		}
		rays += p.Rays
	}
	if grid := r.Reservoir.Grid[0] * r.Reservoir.Grid[1]; rays < grid/8 || rays > 8*grid {
		t.Errorf("%d rays from %d work pixels", rays, grid)
	}
	if r.VRAMPeakBytes > 64<<20 {
		t.Errorf("the peak of %d bytes includes the buffers that are copied", r.VRAMPeakBytes)
	}
}

// checkFigures runs every section of tools/figures.sh on stand-ins, and checks their calls against the real programs.
func checkFigures(t *testing.T, files map[string]string) {
	dir := t.TempDir()
	files["stand-in"], files["go"], files["built/tools/crstable/reference.py"] = standIn, standInGo, "#!/bin/sh\n"
	write := func(name, text string) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for name, text := range files {
		write(name, text)
	}
	figures := func(root string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), "bash", append([]string{filepath.Join(root, "tools/figures.sh")}, args...)...)
		cmd.Env = append(os.Environ(), "CALLS="+dir, "PATH="+dir+":"+os.Getenv("PATH"), "FIGURES_OUT="+dir+"/my figures", "FIGURES_BIN=")
		var complaints strings.Builder
		cmd.Stderr = &complaints
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("figures.sh %v: %v\n%s", args, err, &complaints)
		}
		return string(out)
	}
	built := filepath.Join(dir, "built")
	figures(repository, "build", built, "all")
	write("output", figures(built, "all"))

	for call := range strings.Lines(contents(t, dir+"/calls")) {
		words := strings.Split(strings.TrimSuffix(call, "\n"), "\t")
		if err := checkCall(t, words[0], words[1:]); err != nil {
			t.Errorf("%v: %v", words, err)
		}
	}

	if err := os.CopyFS(built+"/docs", os.DirFS(repository+"/docs")); err != nil {
		t.Fatal(err)
	}
	figures(built, "paste", dir+"/output")
	blocks := func(text string) []string {
		return slices.Sorted(slices.Values(regexp.MustCompile(`(?s)<!-- figures: .*?<!-- end -->`).FindAllString(text, -1)))
	}
	if got, want := blocks(contents(t, built+"/docs/*.md")), blocks(contents(t, dir+"/output")); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("after pasting, the docs have\n%s\nand the script printed\n%s", got, want)
	}
}

// checkCall finds a flag, a test or a benchmark that a program lacks.
func checkCall(t *testing.T, program string, args []string) error {
	if program == "cmd/firn" {
		parser, err := newParser(&environment{ctx: t.Context()}, &commands{})
		if err == nil {
			_, err = parser.Parse(args)
		}
		return err
	}
	source := contents(t, filepath.Join(repository, strings.TrimSuffix(program, ".test"), "*.go"))
	for i, arg := range args {
		var want string
		switch {
		case arg == "-test.bench":
			want = `func Benchmark\w*` + args[i+1]
		case arg == "-test.run" && args[i+1] != "^$":
			want = `func (Test)?\w*` + strings.Split(args[i+1], "/")[0]
		case strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "-test."):
			want = `flags?\.\w+\(.*"` + arg[1:] + `"`
		}
		if !regexp.MustCompile(want).MatchString(source) {
			return fmt.Errorf("its source has nothing like %s", want)
		}
	}
	return nil
}

// contents joins the files that match a pattern.
func contents(t *testing.T, pattern string) string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	var all strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all.Write(text)
	}
	return all.String()
}
