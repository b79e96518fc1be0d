package architecture

import (
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/internal/clitest"
)

// promises lists each exported name of a package, with its type.
func promises(pkg *types.Package) (lines []string) {
	add := func(name string, t types.Type) {
		lines = append(lines, strings.TrimPrefix(pkg.Path(), module)+"."+name+" "+types.TypeString(unnamed(t), (*types.Package).Name))
	}
	for _, name := range pkg.Scope().Names() {
		o := pkg.Scope().Lookup(name)
		if !o.Exported() {
			continue
		}
		add(name, o.Type())
		if _, isType := o.(*types.TypeName); !isType {
			continue
		}
		receiver := o.Type()
		if !types.IsInterface(receiver) {
			receiver = types.NewPointer(receiver)
		}
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				add(name+"."+method.Obj().Name(), method.Type())
			}
		}
		if fields, ok := o.Type().Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				if field.Exported() {
					add(name+"."+field.Name(), field.Type())
				}
			}
		}
	}
	return lines
}

// unnamed drops the names of a function's parameters, on which no caller depends.
func unnamed(t types.Type) types.Type {
	f, ok := t.(*types.Signature)
	if !ok || f.TypeParams().Len() > 0 {
		return t
	}
	bare := func(tuple *types.Tuple) *types.Tuple {
		vars := slices.Collect(tuple.Variables())
		for i, v := range vars {
			vars[i] = types.NewParam(v.Pos(), v.Pkg(), "", v.Type())
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, bare(f.Params()), bare(f.Results()), f.Variadic())
}

func TestNothingPublicIsRemoved(t *testing.T) {
	var lines []string
	for _, pkg := range publicPackages(t) {
		lines = append(lines, promises(pkg)...)
	}
	clitest.KeepListing(t, root+"/api/go.txt", lines)
}
