package main

import (
	"fmt"
	"runtime/debug"

	"github.com/alecthomas/kong"
)

// versionFlag prints the version before anything else is looked at.
type versionFlag bool

// BeforeReset is kong's hook.
func (versionFlag) BeforeReset(parser *kong.Kong) error {
	info, _ := debug.ReadBuildInfo()
	if _, err := fmt.Fprintln(parser.Stdout, "firn", describeBuild(info)); err != nil {
		return err
	}
	parser.Exit(0)
	return nil
}

// describeBuild names the commit. A module that was fetched has it in its version, unless that is a tag.
func describeBuild(info *debug.BuildInfo) string {
	if info == nil {
		return "(unknown version)"
	}
	settings := map[string]string{}
	for _, s := range info.Settings {
		settings[s.Key] = s.Value
	}
	text := info.Main.Version
	switch commit := settings["vcs.revision"]; {
	case commit != "" && settings["vcs.modified"] == "true":
		text += ", commit " + commit + " with changes"
	case commit != "":
		text += ", commit " + commit
	case text == "(devel)":
		text += ", built with no record of its commit"
	}
	if tags := settings["-tags"]; tags != "" {
		text += ", " + tags
	}
	return fmt.Sprintf("%s, %s %s/%s", text, info.GoVersion, settings["GOOS"], settings["GOARCH"])
}
