package main

import (
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/bench"
	"github.com/firn/firn/internal/clitest"
	"github.com/firn/firn/internal/measure"
)

func model(t *testing.T) *kong.Application {
	t.Helper()
	parser, err := newParser(&environment{}, &commands{})
	if err != nil {
		t.Fatal(err)
	}
	return parser.Model
}

func TestTheVersionNamesTheCommit(t *testing.T) {
	for want, settings := range map[string][]debug.BuildSetting{
		"(devel), commit abc, ":              {{Key: "vcs.revision", Value: "abc"}},
		"commit abc with changes, nowindow,": {{Key: "vcs.revision", Value: "abc"}, {Key: "vcs.modified", Value: "true"}, {Key: "-tags", Value: "nowindow"}},
		"no record of its commit":            nil,
	} {
		if got := describeBuild(&debug.BuildInfo{Main: debug.Module{Version: "(devel)"}, Settings: settings}); !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
	if stdout, stderr, status := clitest.RunWith(t, noDrivers(t), "--version"); status != 0 || !strings.HasPrefix(stdout, "firn (devel)") {
		t.Errorf("status %d, %q and %q", status, stdout, stderr)
	}
}

func TestTheManualPageHasEveryCommandAndFlag(t *testing.T) {
	page, _, status := clitest.Run(t, "manual")
	for _, command := range model(t).Leaves(true) {
		if status != 0 || !strings.Contains(page, `.SS "firn `+command.Path()) {
			t.Errorf("status %d, and no section for %s", status, command.Path())
		}
		for _, flag := range visibleFlags(command) {
			if !strings.Contains(page, roff.Replace(flag.String())+"\\fR\n\\&"+roff.Replace(flag.Help)) {
				t.Errorf("%s --%s is missing", command.Path(), flag.Name)
			}
		}
	}
}

func TestCompletion(t *testing.T) {
	root := model(t).Node
	for line, want := range map[string]string{
		"cap": "capture", "al": "alpine", "measure ": "compare sequence pressure", "capture v": "village", "completion z": "zsh",
		"--vers": "--version", "--no-d": "--no-denoise", "sequence --shar": "--shard", "gpus --": "--help --version --json",
		"capture --snow-path ": "cached legacy", "capture --snow-path = l": "legacy", "bench --quality=l": "--quality=low",
		"capture -o ": "", "capture village v": "",
	} {
		if got := strings.Join(complete(root, strings.Split(line, " ")), " "); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
	const script = `source <("$1" completion bash); COMP_WORDS=("$1" capture --snow-path ""); COMP_CWORD=3; _firn; echo "${COMPREPLY[*]}"`
	if out, err := exec.Command("bash", "-c", script, "bash", clitest.Binary(t)).CombinedOutput(); err != nil || string(out) != "cached legacy\n" {
		t.Errorf("bash gives %q, %v", out, err)
	}
}

func TestNoCommandOrFlagIsRemoved(t *testing.T) {
	var lines []string
	for _, command := range model(t).Leaves(true) {
		lines = append(lines, command.Path())
		for _, flag := range visibleFlags(command) {
			lines = append(lines, command.Path()+" --"+flag.Name)
			if flag.Short != 0 {
				lines = append(lines, command.Path()+" -"+string(flag.Short))
			}
			for _, name := range flag.Envs {
				lines = append(lines, "$"+name)
			}
			if setting, ok := scene.Declaration(flag.Name); ok {
				lines = append(lines, "$"+setting.Variable())
			}
			lines = append(lines, choices(flag, "--"+flag.Name+"=")...)
		}
	}
	clitest.KeepListing(t, "../../api/commands.txt", lines)
}

func TestNoPrintedKeyIsRemoved(t *testing.T) {
	clitest.KeepListing(t, "../../api/json.txt", slices.Concat(
		clitest.JSONKeys[bench.Report]("bench"), clitest.JSONKeys[bench.StreamingReport]("bench --streaming-only"),
		clitest.JSONKeys[[]listedDevice]("gpus"), clitest.JSONKeys[[]probed]("probe"),
		clitest.JSONKeys[elevationInfo]("info ELEVATION"), clitest.JSONKeys[modelInfo]("info MODEL"), clitest.JSONKeys[routeInfo]("info ROUTE"),
		clitest.JSONKeys[saveInfo]("info SAVE"), clitest.JSONKeys[sceneInfo]("info SCENE"),
		clitest.JSONKeys[measure.Comparison]("measure compare"), clitest.JSONKeys[measure.Sequence]("measure sequence"),
		clitest.JSONKeys[measure.Pressure]("measure pressure"),
	))
}
