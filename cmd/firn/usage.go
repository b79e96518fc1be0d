package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/firn/firn/assets"
	"github.com/firn/firn/internal/suggest"
)

// explain adds a remedy to the parser's error, unless it has one.
func explain(parser *kong.Kong, args []string, err error) error {
	if misspelt := misspeltCommand(parser, args); misspelt != nil {
		return misspelt
	}
	if _, badValue := errors.AsType[badUsageError](err); badValue || strings.HasSuffix(err.Error(), "?") {
		return err
	}
	command := parser.Model.Name
	if failed, ok := errors.AsType[*kong.ParseError](err); ok && failed.Context != nil && failed.Context.Selected() != nil {
		command = failed.Context.Selected().FullPath()
	}
	return fmt.Errorf("%w; see %s --help", err, command)
}

// misspeltCommand catches a first word that the default command would take for a scene, but
// which is no scene.
func misspeltCommand(parser *kong.Kong, args []string) error {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") || strings.ContainsAny(args[0], `./\`) {
		return nil
	}
	word := args[0]
	var names []string
	for _, command := range parser.Model.Children {
		names = append(names, command.Name)
	}
	all := slices.Concat(names, assets.SceneNames())
	if _, err := os.Stat(word); err == nil || slices.Contains(all, word) {
		return nil
	}
	if nearest, likely := suggest.Nearest(word, all); likely {
		return fmt.Errorf("%q is not a command or a scene; did you mean %q?", word, nearest)
	}
	return fmt.Errorf("%q is not a command or a scene; the commands are %s", word, strings.Join(names, ", "))
}
