package toolchain

import (
	"errors"
	"fmt"
	"path"
)

const remedy = `run "go generate ./shaders"`

// Check reports every generated file that is stale or has no source, every
// include that no shader uses, and every shared struct that the SPIR-V lays
// out differently from Go. It also returns how many structs it compared. It
// needs no shader compiler.
func (t Tree) Check() (compared int, err error) {
	l, err := t.layouts()
	if err != nil {
		return 0, err
	}
	var errs []error
	for _, file := range l.files {
		switch {
		case file.err != nil:
			errs = append(errs, file.err)
		case !t.holds(file.name, file.text):
			errs = append(errs, fmt.Errorf("%s is stale; %s", file.name, remedy))
		}
	}
	for _, name := range t.leftovers(l) {
		errs = append(errs, fmt.Errorf("%s has no source; %s", name, remedy))
	}
	for _, name := range t.unusedIncludes() {
		errs = append(errs, fmt.Errorf("no shader includes %s; remove it", name))
	}
	for _, shader := range t.Shaders() {
		n, err := t.checkShader(shader, l)
		compared += n
		errs = append(errs, err)
	}
	return compared, errors.Join(errs...)
}

func (t Tree) checkShader(shader string, l *layouts) (compared int, err error) {
	hash, err := t.inputHash(shader)
	if err != nil {
		return 0, err
	}
	if !t.current(shader, hash) {
		return 0, fmt.Errorf("the SPIR-V of %s is stale; %s", shader, remedy)
	}
	code, err := t.read(output(shader, codeSuffix))
	if err != nil {
		return 0, err
	}
	m, err := parseModule(code)
	if err == nil {
		err = m.checkVariables()
	}
	if err == nil {
		compared, err = m.checkOffsets(l.structs)
	}
	if err != nil {
		return compared, fmt.Errorf("%s: %w", shader, err)
	}
	return compared, nil
}

func (t Tree) unusedIncludes() []string {
	used := map[string]bool{}
	for _, shader := range t.Shaders() {
		files, _ := t.closure(shader) // checkShader reports a missing include
		for _, file := range files {
			used[file.name] = true
		}
	}
	var unused []string
	for _, name := range t.glob("*/*.glsl") {
		if !used[name] && path.Dir(name) != layoutFolder {
			unused = append(unused, name)
		}
	}
	return unused
}
