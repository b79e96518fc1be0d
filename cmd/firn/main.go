// Firn renders snow on mountains and villages, in a window or headless.
// Run "firn --help" for its commands.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/alecthomas/kong"

	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/stream"
)

// commands is the root of the command line.
type commands struct {
	Walk     walkCmd     `cmd:"" default:"withargs" help:"Open a scene in a window, and walk or fly through it. This is the default command."`
	Info     infoCmd     `cmd:"" help:"Describe an elevation model, a glTF model, a route, a scene or a save, as it was read."`
	Probe    probeCmd    `cmd:"" help:"Print the ground's elevation and the snow's depth at points."`
	Init     initCmd     `cmd:"" help:"Print a commented scene file for an elevation model or a glTF model."`
	Export   exportCmd   `cmd:"" help:"Write the snow's depth as a GeoTIFF, or its surface as glTF."`
	Capture  captureCmd  `cmd:"" help:"Render headless, and write the last frame as a PNG."`
	Sequence sequenceCmd `cmd:"" help:"Write frames and a manifest to a folder. It resumes, and can be split between machines."`
	Shots    shotsCmd    `cmd:"" help:"Print seeded random shots for sequence --shots, one JSON line each."`
	Bench    benchCmd    `cmd:"" help:"Run a route headless, and print timings and counters."`
	Gpus     gpusCmd     `cmd:"" help:"List the Vulkan devices, and why one is unusable."`
	Measure  measureCmd  `cmd:"" help:"Judge image quality: compare pictures, or the variants of a sequence."`

	Manual     manualCmd     `cmd:"" help:"Print the manual page, for man -l."`
	Completion completionCmd `cmd:"" help:"Print the script that completes firn's commands and flags in a shell."`
	Version    versionFlag   `help:"Print the version and its commit."`
}

// environment is what a command has of the outside world.
type environment struct {
	ctx            context.Context // ends on Ctrl-C
	stdout, stderr io.Writer
	warn           func(string)
	tracer         stream.Tracer               // nil without --trace
	captures       bool                        // so the device can start while the world loads
	opened         atomic.Pointer[world.World] // last
}

// printJSON writes a command's result for --json.
func (env *environment) printJSON(result any) error {
	encoder := json.NewEncoder(env.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// Exit statuses.
const (
	statusFailure = 1
	statusUsage   = 2
)

type badUsageError struct{ error }

func (b badUsageError) Unwrap() error { return b.error }

// usageError marks err as a fault of the command line.
func usageError(err error) error { return badUsageError{err} }

func main() {
	os.Exit(run(watchInterrupts(), os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	say := func(message string) { _, _ = fmt.Fprintln(stderr, "firn:", message) } // a failure has nowhere to go
	env := &environment{ctx: ctx, stdout: stdout, stderr: stderr, warn: func(message string) { say("warning: " + message) }}
	err := execute(env, args)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil && (err.Error() == ctx.Err().Error() || err.Error() == context.Cause(ctx).Error()) {
		err = errors.New("interrupted")
	}
	say(err.Error())
	if _, usage := errors.AsType[badUsageError](err); usage {
		return statusUsage
	}
	return statusFailure
}

func newParser(env *environment, root *commands) (*kong.Kong, error) {
	return kong.New(root,
		kong.Name("firn"),
		kong.Description("Firn renders snow with real depth on any terrain, lit by thousands of lamps."),
		kong.Writers(env.stdout, env.stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}),
		kong.PostBuild(addSettingFlags),
	)
}

func execute(env *environment, args []string) error {
	parser, err := newParser(env, &commands{})
	if err != nil {
		return err
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		return usageError(explain(parser, args, err))
	}
	if err := misspeltCommand(parser, args); err != nil {
		return usageError(err)
	}
	return runCommand(env, parsed)
}
