package snowmesh

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A tile must not depend on the camera, or the cache would have to rebuild it
// after each move. These tests read the source, so that no such path comes back.

// cameraWords are what code calls the camera and the things that follow it.
var cameraWords = regexp.MustCompile(`(?i)camera|^eye|^focus|^selection$|^demand$|^view$|viewblock|snowlod|^lod|^shot$|^lens$|^legacy`)

func namesInGo(t *testing.T, file string) (names []string) {
	t.Helper()
	parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, 0)
	must(t, err)
	ast.Inspect(parsed, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			names = append(names, id.Name)
		}
		return true
	})
	return names
}

// namesInType follows fields and elements, but not into the GPU layer.
func namesInType(t reflect.Type, seen map[reflect.Type]bool) []string {
	if seen[t] || strings.HasSuffix(t.PkgPath(), "/gpu") {
		return nil
	}
	seen[t] = true
	names := []string{t.Name()}
	if kind := t.Kind(); kind == reflect.Struct {
		for f := range t.Fields() {
			names = append(append(names, f.Name), namesInType(f.Type, seen)...)
		}
	} else if slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map}, kind) {
		names = append(names, namesInType(t.Elem(), seen)...)
	}
	return names
}

// namesInGLSL follows includes. Generated layouts only declare types, so it is
// their use that counts.
func namesInGLSL(t *testing.T, file string) []string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("..", "shaders", file))
	must(t, err)
	code := regexp.MustCompile(`//.*`).ReplaceAllString(string(source), "")
	names := regexp.MustCompile(`\w+`).FindAllString(code, -1)
	for _, include := range regexp.MustCompile(`#include "(.*)"`).FindAllStringSubmatch(code, -1) {
		if !strings.HasPrefix(include[1], "layout/") {
			names = append(names, namesInGLSL(t, include[1])...)
		}
	}
	return names
}

func TestTheCameraCannotReachTheBuildPass(t *testing.T) {
	for what, c := range map[string]struct {
		names   []string
		reaches bool
	}{
		"build.go":          {names: namesInGo(t, "build.go")},
		"pages.go":          {names: namesInGo(t, "pages.go")},
		"lists.go":          {names: namesInGo(t, "lists.go")},
		"version.go":        {names: namesInGo(t, "version.go")},
		"builder":           {names: namesInType(reflect.TypeFor[builder](), map[reflect.Type]bool{})},
		"job":               {names: namesInType(reflect.TypeFor[job](), map[reflect.Type]bool{})},
		"build.comp":        {names: namesInGLSL(t, "snowmesh/build.comp")},
		"build_marked.comp": {names: namesInGLSL(t, "snowmesh/build_marked.comp")},
		"publish.comp":      {names: namesInGLSL(t, "snowmesh/publish.comp")},
		// The negative controls.
		"legacy.go": {namesInGo(t, "legacy.go"), true},
		"Snow":      {namesInType(reflect.TypeFor[Snow](), map[reflect.Type]bool{}), true},
		"cull.comp": {namesInGLSL(t, "snowmesh/cull.comp"), true},
	} {
		if i := slices.IndexFunc(c.names, cameraWords.MatchString); i >= 0 && !c.reaches {
			t.Errorf("%s sees the camera, through %s", what, c.names[i])
		} else if i < 0 && c.reaches {
			t.Errorf("the check misses the camera in %s", what)
		}
	}
}
