package toolchain

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
)

// layouts is package layout, read from source: constants and comments are out
// of reflection's reach, and the generator must run while the package is broken.
type layouts struct {
	fset    *token.FileSet
	pkg     *types.Package
	structs map[string]*structure
	notes   map[token.Pos]note // by the position of the name that they describe
	files   []generated
}

// note is the comments above and beside a declaration.
type note struct{ above, beside *ast.CommentGroup }

// generated is the GLSL of one Go file, or the reason why there is none.
type generated struct {
	name string
	text []byte
	err  error
}

func (t Tree) layouts() (*layouts, error) {
	l := &layouts{fset: token.NewFileSet(), structs: map[string]*structure{}, notes: map[token.Pos]note{}}
	var files []*ast.File
	broken := map[string]error{}
	for _, name := range t.glob(layoutFolder + "/*.go") {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		text, err := t.read(name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(l.fset, name, text, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
		l.collectNotes(file)
	}
	config := types.Config{
		Importer: importer.ForCompiler(l.fset, "gc", exportData),
		Error: func(err error) {
			if e, ok := errors.AsType[types.Error](err); ok {
				name := l.fset.Position(e.Pos).Filename
				broken[name] = errors.Join(broken[name], err)
			}
		},
	}
	l.pkg, _ = config.Check("layout", l.fset, files, nil) // config.Error has seen every error
	for _, file := range files {
		name := l.fset.Position(file.Package).Filename
		out := generated{name: includeName(name), err: broken[name]}
		if out.err == nil {
			out.text, out.err = l.emit(name)
		}
		if out.err != nil || out.text != nil {
			l.files = append(l.files, out)
		}
	}
	return l, nil
}

// exportData opens the compiled type information of an imported package.
func exportData(importPath string) (io.ReadCloser, error) {
	out, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", importPath).Output()
	if err != nil {
		return nil, fmt.Errorf("go list %s: %w", importPath, err)
	}
	return os.Open(string(bytes.TrimSpace(out)))
}

func includeName(goFile string) string { return strings.TrimSuffix(goFile, ".go") + ".glsl" }

func (l *layouts) collectNotes(file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Field:
			if len(n.Names) > 0 {
				l.notes[n.Names[0].Pos()] = note{n.Doc, n.Comment}
			}
		case *ast.GenDecl:
			for i, spec := range n.Specs {
				var own note
				switch s := spec.(type) {
				case *ast.TypeSpec:
					own = note{s.Doc, s.Comment}
				case *ast.ValueSpec:
					own = note{s.Doc, s.Comment}
				}
				if i == 0 && own.above == nil {
					own.above = n.Doc
				}
				l.notes[spec.Pos()] = own
			}
		}
		return true
	})
}

func (l *layouts) fileOf(object types.Object) string { return l.fset.Position(object.Pos()).Filename }

func (l *layouts) errorAt(object types.Object, format string, args ...any) error {
	return fmt.Errorf("%s: %w", l.fset.Position(object.Pos()), fmt.Errorf(format, args...))
}
