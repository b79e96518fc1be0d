package toolchain

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"runtime"
	"slices"
	"sync"
)

// SPIR-V 1.5 runs on every Vulkan 1.3 device and, unlike 1.6, needs no further
// features for the local size or for discard. Without -g the optimizer drops
// the names that checkOffsets reads.
var compilerFlags = []string{"--target-env=vulkan1.3", "--target-spv=spv1.5", "-O", "-g", "-Werror", "-I", "."}

// Generate brings the generated files up to date, and names on log each one
// that it writes or removes. If any folders are given, it compiles only the
// shaders in them. It carries on past a failure and returns all of them.
func (t Tree) Generate(folders []string, log io.Writer) error {
	shaders, err := t.shadersIn(folders)
	if err != nil {
		return err
	}
	l, err := t.layouts()
	if err != nil {
		return err
	}
	var errs []error
	for _, file := range l.files {
		switch {
		case file.err != nil:
			errs = append(errs, file.err)
		case !t.holds(file.name, file.text):
			fmt.Fprintln(log, "writing", file.name)
			errs = append(errs, t.write(file.name, file.text))
		}
	}
	for _, name := range t.leftovers(l) {
		fmt.Fprintln(log, "removing", name)
		if err := os.Remove(t.path(name)); !errors.Is(err, fs.ErrNotExist) {
			errs = append(errs, err)
		}
	}
	return errors.Join(append(errs, t.compileStale(shaders, l, log)...)...)
}

func (t Tree) shadersIn(folders []string) ([]string, error) {
	all := t.Shaders()
	if len(folders) == 0 {
		return all, nil
	}
	var chosen []string
	for _, folder := range folders {
		before := len(chosen)
		for _, shader := range all {
			if path.Dir(shader) == path.Base(folder) {
				chosen = append(chosen, shader)
			}
		}
		if len(chosen) == before {
			return nil, fmt.Errorf("no shaders in %q; name a folder of shaders/, or none for all", folder)
		}
	}
	slices.Sort(chosen)
	return slices.Compact(chosen), nil
}

func (t Tree) compileStale(shaders []string, l *layouts, log io.Writer) []error {
	errs := make([]error, len(shaders))
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for i, shader := range shaders {
		// Hashed before compiling: an edit made meanwhile leaves it stale.
		hash, err := t.inputHash(shader)
		if err != nil || t.current(shader, hash) {
			errs[i] = err
			continue
		}
		if err := findTools(); err != nil {
			errs[i] = fmt.Errorf("%s is stale, and %w", shader, err)
			break
		}
		slots <- struct{}{}
		fmt.Fprintln(log, "compiling", shader)
		running.Go(func() {
			if err := t.compile(shader, hash, l); err != nil {
				errs[i] = fmt.Errorf("%s: %w", shader, err)
			}
			<-slots
		})
	}
	running.Wait()
	return errs
}

func findTools() error {
	for _, tool := range []string{"glslc", "spirv-val"} {
		if _, err := exec.LookPath(tool); err != nil {
			return fmt.Errorf("%s is not on PATH; install the packages glslc and spirv-tools", tool)
		}
	}
	return nil
}

func (t Tree) compile(shader string, inputHash []byte, l *layouts) error {
	code, err := t.run(nil, "glslc", slices.Concat(compilerFlags, []string{"-o", "-", shader})...)
	if err != nil {
		return err
	}
	m, err := parseModule(code)
	if err != nil {
		return err
	}
	code = m.withoutSource()
	if _, err := t.run(code, "spirv-val", "--target-env", "vulkan1.3", "--uniform-buffer-standard-layout", "-"); err != nil {
		return err
	}
	if _, err := m.checkOffsets(l.structs); err != nil {
		return err
	}
	if err := m.checkVariables(); err != nil {
		return err
	}
	if err := t.write(output(shader, codeSuffix), code); err != nil {
		return err
	}
	return t.write(output(shader, sumSuffix), sum(inputHash, code))
}

// run runs a tool in the shaders folder and returns its output.
func (t Tree) run(input []byte, tool string, args ...string) ([]byte, error) {
	var messages bytes.Buffer
	cmd := exec.Command(tool, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = string(t), bytes.NewReader(input), &messages
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", tool, err, bytes.TrimSpace(messages.Bytes()))
	}
	return out, nil
}
