package main

import (
	"bufio"
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	//go:embed build.py
	buildScript string
	//go:embed render.py
	renderScript string
)

// runBlender runs a script to its end. Talk, if it is not nil, has the script's input and output.
// The script has the exported view open, if there is one yet.
func (m *match) runBlender(ctx context.Context, talk func(io.Writer, *bufio.Scanner) error, script string, args ...string) error {
	line := []string{"--background", "--factory-startup", "--threads", fmt.Sprint(m.threads)}
	if m.has(blendFile) {
		line = append(line, m.path(blendFile))
	}
	cmd := exec.CommandContext(ctx, m.blender, slices.Concat(line, []string{"--python-exit-code", "1", "--python-expr", script, "--"}, args)...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return fmt.Errorf("%w; install Debian's blender package, or name the program with -blender", err)
	}
	var err error
	if talk != nil {
		err = talk(in, bufio.NewScanner(out))
	}
	closing := in.Close()
	_, draining := io.Copy(io.Discard, out)
	if failed := cmd.Wait(); failed != nil {
		return fmt.Errorf("%s: %w\n%s", m.blender, errors.Join(failed, ctx.Err()), &complaints)
	}
	return errors.Join(err, closing, draining)
}

// cycles is a running Blender.
type cycles struct {
	match   *match
	in      io.Writer
	out     *bufio.Scanner
	version string // known after a render
}

func (m *match) withCycles(ctx context.Context, use func(*cycles) error) error {
	if !m.has(blendFile) {
		return fmt.Errorf("there is no %s; run the stage export first", m.path(blendFile))
	}
	scratch, err := filepath.Abs(m.path("render.exr"))
	if err != nil {
		return err
	}
	talk := func(in io.Writer, out *bufio.Scanner) error { return use(&cycles{match: m, in: in, out: out}) }
	return m.runBlender(ctx, talk, renderScript, fmt.Sprint(m.threads), scratch)
}

// A job is the times of one render.
type job struct {
	began   cost // at the first sample: by this process's clock, and in Blender's CPU time
	tracing cost // from then to the last
}

var progress = regexp.MustCompile(`\| Sample (\d+)/\d+ at (\S+) (\S+)$`)

// render leaves a picture in a file of the folder.
func (c *cycles) render(p part) (j job, err error) {
	if _, err := fmt.Fprintln(c.in, p.paths, p.seed, c.match.path(p.name)); err != nil {
		return j, err
	}
	var first cost
	for c.out.Scan() {
		if n, _ := fmt.Sscanf(c.out.Text(), "rendered %s", &c.version); n == 1 {
			return j, nil
		}
		found := progress.FindStringSubmatch(c.out.Text())
		if found == nil {
			continue
		}
		var done int
		var at cost
		if _, err := fmt.Sscan(strings.Join(found[1:], " "), &done, &at.wall, &at.cpu); err != nil {
			return j, err
		}
		if done == 0 {
			first, j.began = at, cost{now().wall, at.cpu}
		} else if done == p.paths && j.tracing == (cost{}) {
			j.tracing = at.since(first)
		}
	}
	return j, errors.Join(errors.New("the renderer ended with no picture"), c.out.Err())
}

// cyclesLaps are pictures of 1, 2, 4 and more samples, with several times the error of the converged one.
func (m *match) cyclesLaps() (laps []part) {
	for paths := 1; paths <= max(m.cyclesPaths/8, 1); paths *= 2 {
		laps = append(laps, part{fmt.Sprintf("cycles-%d.rgb", paths), paths, 0})
	}
	return laps
}

// convergeCycles makes all the pictures of Cycles, whose errors do not depend on the machine.
func (m *match) convergeCycles(ctx context.Context) error {
	parts := m.missing(slices.Concat(m.cyclesLaps(), partsOf("cycles", m.cyclesPaths)))
	if len(parts) == 0 {
		return nil
	}
	return m.withCycles(ctx, func(c *cycles) error {
		for _, p := range parts {
			j, err := c.render(p)
			if err != nil {
				return err
			}
			fmt.Fprintf(m.log, "%s took %.0f CPU seconds\n", p.name, j.tracing.cpu)
		}
		return nil
	})
}

// raceCycles times one picture, and judges those that were made before.
func (m *match) raceCycles(ctx context.Context, judge func(picture) score) (r runner, err error) {
	for _, l := range m.cyclesLaps() {
		p, err := m.read(l.name)
		if err != nil {
			return r, fmt.Errorf("%w; the stage cycles makes it", err)
		}
		r.laps = append(r.laps, lap{l.paths, judge(p)})
	}
	began, paths := cost{wall: now().wall}, 2*m.frames
	err = m.withCycles(ctx, func(c *cycles) error {
		j, err := c.render(part{"cycles-timed.rgb", paths, 0})
		if err == nil && j.tracing.wall == 0 {
			err = fmt.Errorf("version %s of Blender does not report its samples as 3.4 does, so they cannot be timed", c.version)
		}
		r.name, r.setUp, r.sample = "Cycles "+c.version, j.began.since(began), j.tracing.times(1/float64(paths))
		return err
	})
	return r, err
}
