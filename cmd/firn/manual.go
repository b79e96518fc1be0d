package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

type manualCmd struct{}

// Run prints the manual page, from the same declarations as --help.
func (manualCmd) Run(env *environment, parsed *kong.Context) error {
	app, page := parsed.Model, &strings.Builder{}
	line := func(format string, args ...string) {
		escaped := make([]any, len(args))
		for i, arg := range args {
			escaped[i] = roff.Replace(arg)
		}
		fmt.Fprintf(page, format+"\n", escaped...)
	}
	entry := func(term, text string) { line(".TP\n\\fB%s\\fR\n\\&%s", term, text) }
	flagEntry := func(flag *kong.Flag) {
		text := flag.Help
		if len(flag.Envs) > 0 {
			text += " Environment: " + flag.Envs[0] + "."
		}
		entry(flag.String(), text)
	}

	line(".TH FIRN 1\n.ad l\n.SH NAME\nfirn \\- a snow renderer\n.SH SYNOPSIS\n\\fBfirn\\fR [\\fICOMMAND\\fR] [\\fISCENE\\fR] [\\fIFLAGS\\fR]")
	line(".SH DESCRIPTION\n\\&%s\n.SH OPTIONS", app.Help)
	for _, flag := range app.Flags {
		flagEntry(flag)
	}
	line(".SH COMMANDS")
	commands := app.Leaves(true)
	shared := sharedFlags(commands)
	for _, command := range commands {
		line(".SS \"firn %s\"\n\\&%s", command.Summary(), command.Help)
		for _, arg := range command.Positional {
			entry(arg.Summary(), arg.Help)
		}
		var common []string
		for _, flag := range visibleFlags(command) {
			if slices.ContainsFunc(shared, sameFlag(flag)) {
				common = append(common, "--"+flag.Name)
			} else {
				flagEntry(flag)
			}
		}
		if len(common) > 0 {
			line(".PP\nOf the shared flags it takes: %s.", strings.Join(common, ", "))
		}
	}
	line(".SH SHARED FLAGS\nA flag beats the environment, which beats the scene's [render] table.")
	for _, flag := range shared {
		flagEntry(flag)
	}
	line(".SH EXIT STATUS\n0 for success, 1 for a failure, and 2 for bad usage.")
	line(".SH FILES")
	entry("~/.cache/firn", "Compiled pipelines and the pyramids of large terrains. It is safe to delete.")
	line(".SH SEE ALSO\nThe pages in share/doc/firn/docs, beside the folder that holds firn.")
	_, err := io.WriteString(env.stdout, page.String())
	return err
}

var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`, `"`, `\(dq`, "'", `\(aq`, "~", `\(ti`, "\n", " ")

func visibleFlags(command *kong.Node) []*kong.Flag {
	return slices.DeleteFunc(slices.Clone(command.Flags), func(f *kong.Flag) bool { return f.Hidden })
}

func sameFlag(a *kong.Flag) func(*kong.Flag) bool {
	return func(b *kong.Flag) bool { return a.Name == b.Name && a.Help == b.Help }
}

// sharedFlags lists those that mean the same in most of the commands that render.
func sharedFlags(commands []*kong.Node) (shared []*kong.Flag) {
	const least = 4
	for _, command := range commands {
		for _, flag := range visibleFlags(command) {
			users := 0
			for _, other := range commands {
				if slices.ContainsFunc(other.Flags, sameFlag(flag)) {
					users++
				}
			}
			if users >= least && !slices.ContainsFunc(shared, sameFlag(flag)) {
				shared = append(shared, flag)
			}
		}
	}
	return shared
}
