// Package toolchain makes the generated files of the shaders folder, and tells
// without a compiler whether they are current.
package toolchain

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	layoutFolder = "layout"
	outputFolder = "spirv"
	codeSuffix   = ".spv"
	sumSuffix    = ".sum"
)

// Tree is the path of a shaders folder. Names within it use forward slashes.
type Tree string

// Find returns the shaders folder at or beside the working directory or one
// of its parents.
func Find() (Tree, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		tree := Tree(filepath.Join(dir, "shaders"))
		if _, err := os.Stat(tree.path("lib/prelude.glsl")); err == nil {
			return tree, nil
		}
		if filepath.Dir(dir) == dir {
			return "", errors.New("no shaders folder here; run this inside Firn's repository")
		}
		dir = filepath.Dir(dir)
	}
}

func (t Tree) path(name string) string { return filepath.Join(string(t), filepath.FromSlash(name)) }

func (t Tree) read(name string) ([]byte, error) { return os.ReadFile(t.path(name)) }

// glob returns the sorted names that match any of the patterns.
func (t Tree) glob(patterns ...string) []string {
	var names []string
	for _, pattern := range patterns {
		matches, _ := fs.Glob(os.DirFS(string(t)), pattern) // fails only on a malformed pattern
		names = append(names, matches...)
	}
	slices.Sort(names)
	return names
}

// Shaders lists the shader sources.
func (t Tree) Shaders() []string { return t.glob("*/*.comp", "*/*.vert", "*/*.frag") }

// write replaces a file in one step, so that a build or a second generator
// running beside this one never sees half of it.
func (t Tree) write(name string, data []byte) error {
	dir := filepath.Dir(t.path(name))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, ".partial-*")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Chmod(0o644), file.Close()); err == nil {
		err = os.Rename(file.Name(), t.path(name))
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}

var includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]+"([^"]+)"`)

// source is the text of one GLSL file.
type source struct {
	name string
	text []byte
}

// closure returns a shader and everything that it includes, each file once.
func (t Tree) closure(shader string) ([]source, error) {
	text, err := t.read(shader)
	if err != nil {
		return nil, err
	}
	files := []source{{shader, text}}
	for i := 0; i < len(files); i++ {
		for _, match := range includeLine.FindAllSubmatch(files[i].text, -1) {
			name := string(match[1])
			if slices.ContainsFunc(files, func(s source) bool { return s.name == name }) {
				continue
			}
			text, err := t.read(name)
			if err != nil {
				return nil, fmt.Errorf("%s: cannot include %q (paths start at shaders/): %w", files[i].name, name, err)
			}
			files = append(files, source{name, text})
		}
	}
	return files, nil
}

// inputHash covers all that a shader's SPIR-V is made from but the compiler's
// version, which differs between machines and does not make SPIR-V wrong.
func (t Tree) inputHash(shader string) ([]byte, error) {
	files, err := t.closure(shader)
	if err != nil {
		return nil, err
	}
	input := fmt.Appendln(nil, compilerFlags)
	for _, file := range files {
		// Git may check text out with CRLF line ends.
		text := strings.ReplaceAll(string(file.text), "\r\n", "\n")
		input = fmt.Appendf(input, "%s %d\n%s", file.name, len(text), text)
	}
	hash := sha256.Sum256(input)
	return hash[:], nil
}

// sum is the content of the file that ties SPIR-V to its inputs.
func sum(inputHash, code []byte) []byte {
	return fmt.Appendf(nil, "glsl  %x\nspirv %x\n", inputHash, sha256.Sum256(code))
}

func output(shader, suffix string) string { return path.Join(outputFolder, shader+suffix) }

// current reports whether a shader's SPIR-V was made from these inputs.
func (t Tree) current(shader string, inputHash []byte) bool {
	code, err := t.read(output(shader, codeSuffix))
	return err == nil && t.holds(output(shader, sumSuffix), sum(inputHash, code))
}

// holds reports whether a text file has the given content.
func (t Tree) holds(name string, want []byte) bool {
	text, err := t.read(name)
	return err == nil && strings.ReplaceAll(string(text), "\r\n", "\n") == string(want)
}

// leftovers lists generated files whose source is gone.
func (t Tree) leftovers(l *layouts) []string {
	wanted := map[string]bool{}
	for _, shader := range t.Shaders() {
		wanted[output(shader, codeSuffix)] = true
		wanted[output(shader, sumSuffix)] = true
	}
	for _, file := range l.files {
		wanted[file.name] = true
	}
	generated := t.glob(outputFolder+"/*/*"+codeSuffix, outputFolder+"/*/*"+sumSuffix, layoutFolder+"/*.glsl")
	return slices.DeleteFunc(generated, func(name string) bool { return wanted[name] })
}
