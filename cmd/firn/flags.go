package main

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// sceneFlags is the SCENE argument, and the settings that the command line gave.
type sceneFlags struct {
	Scene string `arg:"" optional:"" help:"A built-in scene (village, the default, or alpine), a .toml scene file, an elevation model or a glTF model."`
	tileArgs

	offered []scene.Setting
	given   []givenFlag // in the order of the command line
}

type givenFlag struct{ name, text string }

// renderFlags gives the command that embeds it the SCENE argument, a flag for every setting, and saves.
type renderFlags struct {
	sceneFlags
	saveFlags
	Trace string `placeholder:"FILE" env:"FIRN_TRACE" help:"Write the timelines of workers and frames, for Perfetto."`
}

// settingsCommand is a command that takes settings. Embedding renderFlags makes one.
type settingsCommand interface {
	flags() *sceneFlags
	takes(setting string) bool
}

func (f *sceneFlags) flags() *sceneFlags { return f }

func (*renderFlags) takes(string) bool { return true }

// open loads the scene and places it. A flag beats the environment, which beats the scene's
// [render] table.
func (f *sceneFlags) open(env *environment) (*world.World, scene.Settings, error) {
	return f.openFrom(env, loaded{})
}

// openAtStart is openFrom for a command that draws nothing: it also brings the state to --start.
func (f *sceneFlags) openAtStart(env *environment, read func() (loaded, error)) (*world.World, *world.State, scene.Settings, error) {
	save, err := read()
	if err != nil {
		return nil, nil, scene.Settings{}, err
	}
	w, s, err := f.openFrom(env, save)
	if err != nil {
		return nil, nil, s, err
	}
	state, err := world.NewState(w)
	if err != nil {
		return nil, nil, s, err
	}
	state.Cut(s.Start, w.Camera)
	for _, warning := range state.Warnings() {
		env.warn(warning)
	}
	return w, state, s, nil
}

// openFrom is open for a scene that goes on from a save, which ranks just above [render].
func (f *sceneFlags) openFrom(env *environment, save loaded) (*world.World, scene.Settings, error) {
	sc, err := f.load(f.Scene)
	if err != nil {
		return nil, scene.Settings{}, err
	}
	s, err := f.override(save.settings(sc.Settings), env.warn)
	if err != nil {
		return nil, s, usageError(err)
	}
	if env.captures {
		render.Preopen(s)
	}
	w, err := env.openWorld(sc, s)
	if err == nil {
		w, err = save.resume(w, s)
	}
	if errors.Is(err, world.ErrNoDirection) {
		err = usageError(err)
	}
	if err != nil {
		return nil, s, err
	}
	for _, warning := range w.Warnings {
		env.warn(warning)
	}
	if _, err := w.Route(s); err != nil {
		if s.Route != sc.Settings.Route {
			err = usageError(err)
		}
		return nil, s, err
	}
	return w, s, env.ctx.Err()
}

// override applies the environment and then the flags, in their order, since some replace others.
func (f *sceneFlags) override(s scene.Settings, warn func(string)) (scene.Settings, error) {
	type change struct {
		setting      scene.Setting
		source, text string
		rank         int
	}
	var changes []change
	for _, setting := range f.offered {
		c := change{setting, setting.Variable(), os.Getenv(setting.Variable()), 0}
		for i, flag := range f.given {
			if flag.name == setting.Name {
				c = change{setting, "--" + flag.name, flag.text, i + 1}
			}
		}
		if c.rank > 0 || c.text != "" {
			changes = append(changes, c)
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return a.rank - b.rank })
	for _, c := range changes {
		warning, err := c.setting.Set(&s, c.text)
		if err != nil {
			return s, fmt.Errorf("%s: %w", c.source, err)
		}
		if warning != "" {
			warn(warning)
		}
	}
	return s, nil
}

// givenLength returns the length that flags or variables give, whatever the scene says.
func (f *sceneFlags) givenLength() (frames scene.Optional[int], duration scene.Optional[float64]) {
	s, _ := f.override(scene.DefaultSettings(), func(string) {}) // opening the scene has reported all that
	return s.Frames, s.Duration
}

var settingsGroup = &kong.Group{
	Key:         "settings",
	Title:       "Settings:",
	Description: "Each has an environment twin, such as FIRN_SNOW_DEPTH, and a key in a scene's [render] table. A flag beats the environment, which beats the scene.",
}

// addSettingFlags makes flags of the settings' declarations.
func addSettingFlags(parser *kong.Kong) error {
	for _, node := range parser.Model.Children {
		command, ok := reflect.TypeAssert[settingsCommand](node.Target.Addr())
		if !ok {
			continue
		}
		f := command.flags()
		for _, setting := range scene.Declarations() {
			if command.takes(setting.Name) {
				f.offered = append(f.offered, setting)
				node.Flags = append(node.Flags, settingFlag(setting, &f.given))
			}
		}
	}
	return nil
}

func settingFlag(setting scene.Setting, given *[]givenFlag) *kong.Flag {
	help := setting.Help
	if setting.Values != "" {
		help += " Takes " + setting.Values + "."
	}
	if setting.Default != "" && setting.Placeholder != "" {
		help += " Default: " + setting.Default + "."
	}
	flag := &kong.Flag{Group: settingsGroup, PlaceHolder: setting.Placeholder, Value: &kong.Value{
		Name: setting.Name, Help: help, OrigHelp: help, Tag: &kong.Tag{},
		Mapper: settingMapper{setting, given}, Target: reflect.New(reflect.TypeFor[string]()).Elem(),
	}}
	flag.Flag = flag
	return flag
}

// settingMapper checks a flag's text and keeps it until the scene has been read.
type settingMapper struct {
	setting scene.Setting
	given   *[]givenFlag
}

func (m settingMapper) IsBool() bool { return m.setting.Placeholder == "" }

func (m settingMapper) Decode(ctx *kong.DecodeContext, _ reflect.Value) (err error) {
	text := "true"
	if !m.IsBool() || ctx.Scan.Peek().Type == kong.FlagValueToken {
		if text, err = popValue(ctx); err != nil {
			return err
		}
	}
	if _, err := m.setting.Set(new(scene.Settings), text); err != nil {
		return usageError(err)
	}
	*m.given = append(*m.given, givenFlag{m.setting.Name, text})
	return nil
}

// popNumbers takes a flag's value, and its finite numbers if it is nothing else but commas.
func popNumbers(ctx *kong.DecodeContext) (text string, numbers []float64, err error) {
	if text, err = popValue(ctx); err != nil {
		return "", nil, err
	}
	for part := range strings.SplitSeq(text, ",") {
		number, failure := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if numbers = append(numbers, number); failure != nil || !calc.Finite(number) {
			numbers = nil
			break
		}
	}
	return text, numbers, nil
}

// popValue takes a flag's value. Unlike the parser's own, it lets a negative number through.
func popValue(ctx *kong.DecodeContext) (string, error) {
	token := ctx.Scan.Peek()
	text := token.String()
	isFlag := token.Type == kong.UntypedToken && (strings.HasPrefix(text, "--") ||
		len(text) == 2 && text[0] == '-' && (text[1] < '0' || text[1] > '9'))
	if token.IsEOL() || isFlag {
		return "", usageError(fmt.Errorf("no value; write %s", ctx.Value.Summary()))
	}
	ctx.Scan.Pop()
	return text, nil
}
