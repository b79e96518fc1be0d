package main

import (
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/firn/firn/assets"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture"
)

type completionCmd struct {
	Shell string   `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
	Words []string `arg:"" optional:"" help:"The script passes the line so far after --, and gets the words that can end it."`
}

// Each script asks firn, and falls back on the names of files.
var completionScripts = map[string]string{
	"bash": `_firn() {
	mapfile -t COMPREPLY < <("${COMP_WORDS[0]}" completion bash -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _firn firn
`,
	"zsh": `#compdef firn
local -a found
found=(${(f)"$(${words[1]} completion zsh -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
compadd -a found || _files
`,
	"fish": `complete -c firn -a '(firn completion fish -- (commandline -opc)[2..] (commandline -ct | string collect --allow-empty) 2>/dev/null)'
`,
}

// Run prints the script, or answers it.
func (c *completionCmd) Run(env *environment, parsed *kong.Context) error {
	text := completionScripts[c.Shell]
	if len(c.Words) > 0 {
		text = strings.Join(append(complete(parsed.Model.Node, c.Words), ""), "\n")
	}
	_, err := io.WriteString(env.stdout, text)
	return err
}

// complete returns what the last of some words can become.
func complete(root *kong.Node, words []string) []string {
	before, word := words[:len(words)-1], words[len(words)-1]
	if word == "=" { // bash makes it a word of its own
		word = ""
	}
	before = slices.DeleteFunc(slices.Clone(before), func(w string) bool { return w == "=" })
	command := root
	for ; len(before) > 0; before = before[1:] {
		i := slices.IndexFunc(command.Children, func(n *kong.Node) bool { return n.Name == before[0] })
		if i < 0 {
			break
		}
		command = command.Children[i]
	}
	var options []string
	if len(before) == 0 && !strings.HasPrefix(word, "-") {
		for _, child := range command.Children {
			options = append(options, child.Name)
		}
	}
	if command.DefaultCmd != nil {
		command = command.DefaultCmd
	}
	options = append(options, arguments(command, slices.Concat(root.Flags, visibleFlags(command)), before, word)...)
	return slices.DeleteFunc(options, func(option string) bool { return !strings.HasPrefix(option, word) })
}

// arguments lists what may follow some arguments of a command, given how the word starts.
func arguments(command *kong.Node, flags []*kong.Flag, before []string, word string) (options []string) {
	for _, flag := range flags {
		name := "--" + flag.Name
		switch follows := len(before) > 0 && slices.Contains([]string{name, "-" + string(flag.Short)}, before[len(before)-1]); {
		case follows && !flag.IsBool():
			return choices(flag, "")
		case strings.HasPrefix(word, name+"="):
			return choices(flag, name+"=")
		case strings.HasPrefix(word, "-"):
			options = append(options, name)
		}
	}
	if len(command.Positional) == 0 || len(before) > 0 {
		return options
	}
	first := command.Positional[0]
	if first.Enum != "" {
		return append(options, first.EnumSlice()...)
	}
	if first.Name == "scene" {
		return append(options, assets.SceneNames()...)
	}
	return options
}

func choices(flag *kong.Flag, prefix string) (values []string) {
	setting, _ := scene.Declaration(flag.Name)
	switch flag.Name {
	case "views":
		setting, _ = scene.Declaration("debug")
	case "variants":
		setting.Choices = capture.VariantNames()
	}
	for _, choice := range setting.Choices {
		values = append(values, prefix+choice)
	}
	return values
}
