package architecture

import (
	"go/ast"
	"go/doc"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func isInternal(importPath string) bool {
	return slices.Contains(strings.Split(importPath, "/"), "internal")
}

// reach collects the internal types that a user can get at from a package's
// exported names.
type reach struct {
	seen     map[types.Type]bool
	internal []string
}

func exposed(pkg *types.Package) []string {
	r := reach{seen: map[types.Type]bool{}}
	for _, name := range pkg.Scope().Names() {
		r.object(pkg.Scope().Lookup(name))
	}
	return r.internal
}

func (r *reach) object(o types.Object) {
	if v, ok := o.(*types.Var); o.Exported() {
		r.visit(o.Type())
	} else if ok && v.Embedded() {
		r.members(o.Type())
	}
}

// members visits what a type would promote into one that embeds it.
func (r *reach) members(t types.Type) {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	r.visit(t.Underlying())
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		r.object(method.Obj())
	}
}

func (r *reach) visit(t types.Type) {
	if t = types.Unalias(t); r.seen[t] {
		return
	}
	r.seen[t] = true
	switch t := t.(type) {
	case *types.Named:
		r.named(t)
	case *types.Struct:
		for field := range t.Fields() {
			r.object(field)
		}
	case *types.Interface:
		for method := range t.Methods() {
			r.object(method)
		}
	case *types.Signature:
		r.visit(t.Params())
		r.visit(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			r.visit(v.Type())
		}
	case *types.Map:
		r.visit(t.Key())
		r.visit(t.Elem())
	case interface{ Elem() types.Type }:
		r.visit(t.Elem())
	}
}

func (r *reach) named(t *types.Named) {
	for argument := range t.TypeArgs().Types() {
		r.visit(argument)
	}
	pkg := t.Obj().Pkg()
	switch {
	case pkg == nil || !strings.HasPrefix(pkg.Path(), module):
	case isInternal(pkg.Path()):
		r.internal = append(r.internal, t.String())
	default:
		r.visit(t.Underlying())
		for method := range t.Methods() {
			r.object(method)
		}
	}
}

func publicPackages(t *testing.T) (packages []*types.Package) {
	t.Helper()
	var public []string
	for _, p := range list(t, "./...") {
		if l, _, _ := place(p.name()); (l == renderer || l <= world) && !isInternal(p.ImportPath) {
			public = append(public, p.ImportPath)
		}
	}
	exports := map[string]string{}
	for _, p := range list(t, append([]string{"-export"}, public...)...) {
		exports[p.ImportPath] = p.Export
	}
	load := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})
	for _, path := range public {
		pkg, err := load.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, pkg)
	}
	return packages
}

func TestPublicPackagesExposeNoInternalType(t *testing.T) {
	for _, pkg := range publicPackages(t) {
		if leaks := exposed(pkg); len(leaks) > 0 {
			t.Errorf("%s exposes %v", pkg.Path(), leaks)
		}
	}
}

func TestEveryPackageThatCanBeImportedHasARunnableExample(t *testing.T) {
	for _, p := range list(t, "./...") {
		l, _, _ := place(p.name())
		if isInternal(p.ImportPath) || l == program {
			continue
		}
		files, _ := filepath.Glob(filepath.Join(p.Dir, "*_test.go"))
		if !slices.ContainsFunc(files, func(name string) bool {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
			return err == nil && slices.ContainsFunc(doc.Examples(file), func(e *doc.Example) bool { return e.Output != "" })
		}) {
			t.Errorf("%s has no example with an Output comment", p.name())
		}
	}
}

// fixedImporter answers every import with one package.
type fixedImporter struct{ pkg *types.Package }

func (f fixedImporter) Import(string) (*types.Package, error) { return f.pkg, nil }

func TestExposedTypesAreSeen(t *testing.T) {
	compile := func(path, text string, imported *types.Package) *types.Package {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "", text, 0)
		if err != nil {
			t.Fatal(err)
		}
		config := types.Config{Importer: fixedImporter{imported}}
		pkg, err := config.Check(module+path, fset, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return pkg
	}
	secret := compile("internal/secret", "package secret; type T int; type Open struct{ V T }", nil)
	for text, want := range map[string]int{
		"type S struct{ t secret.T }; func f(secret.T) {}":   0,
		"type S struct{ T []*secret.T }":                     1,
		"type t = secret.T; type S struct{ t }":              0,
		"type o = secret.Open; type S struct{ *o }":          1,
		"type A = secret.T":                                  1,
		"type s int; func (s) M(func(secret.T)) {}; var V s": 1,
		"type I interface{ M() map[secret.T]int }":           1,
	} {
		if got := exposed(compile("public", `package public; import "secret"; `+text, secret)); len(got) != want {
			t.Errorf("%s: exposes %v, want %d types", text, got, want)
		}
	}
}
