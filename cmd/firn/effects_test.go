package main

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/firn/firn/assets/scene"
)

// effects says what flags do. A key is part of a command line, and is about its last flag. Its
// check must hold for a run with that flag, and fail for the control: the same run without it.
type effects[Outcome any] map[string]func(got, control Outcome) bool

func (e effects[Outcome]) rows() []string { return slices.Sorted(maps.Keys(e)) }

// tryEach gives each row a run of its own.
func (e effects[Outcome]) tryEach(t *testing.T, run func(flags []string) Outcome) {
	outcomes := map[string]Outcome{}
	once := func(flags []string) Outcome {
		key := strings.Join(flags, " ")
		if _, done := outcomes[key]; !done {
			outcomes[key] = run(flags)
		}
		return outcomes[key]
	}
	for _, row := range e.rows() {
		flags := strings.Fields(row)
		e.judge(t, row, once(flags), once(flags[:len(flags)-1]))
	}
}

// tryTogether is for runs that cost much, and flags whose effects can be told apart.
func (e effects[Outcome]) tryTogether(t *testing.T, run func(flags []string) Outcome, control Outcome) {
	got := run(strings.Fields(strings.Join(e.rows(), " ")))
	for _, row := range e.rows() {
		e.judge(t, row, got, control)
	}
}

func (e effects[Outcome]) judge(t *testing.T, row string, got, control Outcome) {
	if !e[row](got, control) {
		t.Errorf("%s lacks its effect:\n    got %.900s\ncontrol %.900s", row, describe(got), describe(control))
	}
	if e[row](control, control) {
		t.Errorf("%s: the check holds without the flag", row)
	}
}

// seenElsewhere names the file whose tests see a flag's effect, where they need a set-up of their own.
var seenElsewhere = map[string]string{
	"sequence --keep=0:4": "../../internal/capture/sequence_test.go", "sequence --chunk=4": "../../internal/capture/sequence_test.go",
	"sequence --shard=1/3": "../../internal/capture/sequence_test.go", "sequence --views=final": "../../internal/capture/sequence_test.go",
	"sequence --shots=a.jsonl": "../../internal/capture/sequence_test.go", "sequence --settle=2": "../../internal/capture/sequence_test.go",
	"sequence --variants=reference,wide,ris,texel,native": "../../internal/capture/sequence_test.go",
	"capture --aov-format=exr":                            "../../internal/capture/capture_test.go",
	"bench --ab":                                          "bench_test.go", "bench --plot=a.svg": "bench_test.go", "bench --json": "bench_test.go",
	"bench --streaming-only": "streaming_test.go", "bench --trace=a.json": "streaming_test.go", "bench --floors": "figures_test.go",
	"export --area=0,0,4": "export_test.go", "export --spacing=1": "export_test.go",
	"info --pixel=0,0": "info_test.go", "info --json": "info_test.go", "gpus --json": "main_test.go",
}

// tried lists each flag that a test sees at work, as "COMMAND --flag=value".
func tried() (lines []string) {
	add := func(command string, rows []string) {
		for _, row := range rows {
			lines = append(lines, command+" "+row[strings.LastIndex(row, " ")+1:])
		}
	}
	add("capture", slices.Concat(worldEffects.rows(), pictureEffects().rows(), fileEffects.rows(), moreFileEffects.rows(), deviceEffects.rows()))
	add("bench", streamingEffects.rows())
	for command, e := range printEffects {
		add(command, e.rows())
	}
	return append(lines, slices.Sorted(maps.Keys(seenElsewhere))...)
}

// findFlag returns the flag and the value of a line of tried.
func findFlag(t *testing.T, root *kong.Application, line string) (command string, flag *kong.Flag, value string) {
	t.Helper()
	command, rest, _ := strings.Cut(line, " --")
	name, value, _ := strings.Cut(rest, "=")
	for _, leaf := range root.Leaves(true) {
		if i := slices.IndexFunc(leaf.Flags, func(f *kong.Flag) bool { return f.Name == name }); i >= 0 && leaf.Path() == command {
			return command, leaf.Flags[i], value
		}
	}
	t.Fatalf("there is no flag %s", line)
	return "", nil, ""
}

// A new flag or choice fails this test until a row above, or in one of the tables, sees it work.
func TestEveryFlagAndChoiceHasAnEffect(t *testing.T) {
	// Commands share a flag by sharing its declaration, and so its help. Each prints its own JSON.
	identity := func(command string, flag *kong.Flag) string {
		if flag.Name == "json" {
			return command + " --json"
		}
		return "--" + flag.Name + " (" + flag.Help + ")"
	}
	root, seen := model(t), map[string][]string{}
	for _, line := range tried() {
		command, flag, value := findFlag(t, root, line)
		seen[identity(command, flag)] = append(seen[identity(command, flag)], strings.Split(value, ",")...)
	}
	for _, command := range root.Leaves(true) {
		for _, flag := range command.Flags {
			values, ok := seen[identity(command.Path(), flag)]
			if !ok && !flag.Required && !flag.Hidden { // no test of a command does without what it requires
				t.Errorf("no test sees the effect of %s --%s", command.Path(), flag.Name)
			}
			setting, _ := scene.Declaration(flag.Name)
			for _, choice := range choices(flag, "") {
				if ok && choice != setting.Default && !slices.Contains(values, choice) && flag.Name != "views" { // those of --debug
					t.Errorf("no test sees the effect of %s --%s=%s", command.Path(), flag.Name, choice)
				}
			}
		}
	}
	for line, file := range seenElsewhere {
		if _, flag, _ := findFlag(t, root, line); !strings.Contains(string(must(os.ReadFile(file))), `"--`+flag.Name) {
			t.Errorf("%s no longer gives %s", file, line)
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// parse returns the commands as a command line leaves them.
func parse(t *testing.T, args ...string) (*commands, *environment, *kong.Context) {
	t.Helper()
	root, env := &commands{}, &environment{ctx: t.Context(), warn: func(string) {}}
	return root, env, must(must(newParser(env, root)).Parse(args))
}

func TestEveryVariableDoesWhatItsFlagDoes(t *testing.T) {
	read := func(command string, flags ...string) (values []any) {
		if command != "walk" && command != "bench" {
			flags = append(flags, "-o", filepath.Join(os.TempDir(), "unwritten"))
		}
		_, _, parsed := parse(t, append([]string{command}, flags...)...)
		own, _ := reflect.TypeAssert[settingsCommand](parsed.Selected().Target.Addr())
		for _, flag := range parsed.Selected().Flags {
			values = append(values, flag.Target.Interface())
		}
		return append(values, must(own.flags().override(scene.DefaultSettings(), func(string) {})))
	}
	root, samples := model(t), map[string]string{}
	for _, line := range tried() {
		_, flag, value := findFlag(t, root, line)
		if setting, _ := scene.Declaration(flag.Name); flag.Name != "output" && flag.Name != "json" && value != cmp.Or(setting.Default, "-") {
			samples[flag.Name] = cmp.Or(value, "true")
		}
	}
	samples["json"], samples["debug"], samples["views"] = "true", "19", "19"
	for name := range samples {
		t.Setenv(variableOf(name), "") // restores it afterwards
		must(0, os.Unsetenv(variableOf(name)))
	}
	for _, command := range root.Leaves(true) {
		if !slices.Contains([]string{"walk", "capture", "sequence", "bench"}, command.Name) {
			continue
		}
		plain := read(command.Name)
		for _, flag := range command.Flags {
			if flag.Name == "output" || flag.Name == "json" {
				continue
			}
			byFlag := read(command.Name, "--"+flag.Name+"="+samples[flag.Name])
			t.Setenv(variableOf(flag.Name), samples[flag.Name])
			if byVariable := read(command.Name); !reflect.DeepEqual(byVariable, byFlag) || reflect.DeepEqual(byFlag, plain) {
				t.Errorf("in %s, %s=%s is not the same as its flag, or changes nothing", command.Name, variableOf(flag.Name), samples[flag.Name])
			}
			must(0, os.Unsetenv(variableOf(flag.Name)))
		}
	}
}

func variableOf(flag string) string { return scene.Setting{Name: flag}.Variable() }

func TestTheLastLengthWins(t *testing.T) {
	site := sceneFile(t, smallPlain+"render = { fps = 10, duration = 0.7 }")
	for line, want := range map[string]int{
		"": 7, "--frames=3": 3, "--frames=3 --duration=2": 20, "--duration=2 --frames=3": 3, "--frames=5 --duration=2 --frames=3": 3,
		"FIRN_FRAMES=4": 4, "FIRN_FRAMES=4 --duration=1": 10, "FIRN_DURATION=4 --frames=1": 1,
	} {
		t.Run(line, func(t *testing.T) {
			flags := strings.Fields(line)
			if name, value, _ := strings.Cut(line, "="); strings.HasPrefix(name, "FIRN_") {
				t.Setenv(name, strings.Fields(value)[0])
				flags = flags[1:]
			}
			if got := must(opened(t, site, flags).settings.Length(0)); got != want {
				t.Errorf("%d frames, want %d", got, want)
			}
		})
	}
}
