package toolchain

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/constant"
	"go/types"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// emitter writes the GLSL of one file of package layout.
type emitter struct {
	*layouts
	file     string
	body     bytes.Buffer
	includes map[string]bool
	written  map[*structure]bool
}

// emit returns the GLSL of a Go file, or nil if it declares nothing to share.
func (l *layouts) emit(file string) ([]byte, error) {
	e := emitter{layouts: l, file: file, includes: map[string]bool{}, written: map[*structure]bool{}}
	objects := l.exportedFrom(file)
	var errs []error
	for _, object := range objects {
		if c, ok := object.(*types.Const); ok {
			errs = append(errs, e.constant(c))
		}
	}
	for _, object := range objects {
		name, ok := object.(*types.TypeName)
		if _, isStruct := object.Type().Underlying().(*types.Struct); !ok || !isStruct || name.IsAlias() {
			continue
		}
		s, err := l.structure(name)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		e.declare(s)
	}
	if err := errors.Join(errs...); err != nil || e.body.Len() == 0 {
		return nil, err
	}
	guard := strings.ToUpper(strings.NewReplacer("/", "_", ".", "_", "-", "_").Replace(includeName(file)))
	text := fmt.Appendf(nil, "// Code generated from %s by go generate. DO NOT EDIT.\n#ifndef %[2]s\n#define %[2]s\n\n", file, guard)
	for _, name := range append([]string{"lib/prelude.glsl"}, slices.Sorted(maps.Keys(e.includes))...) {
		text = fmt.Appendf(text, "#include %q\n", name)
	}
	return fmt.Appendf(text, "\n%s\n\n#endif\n", bytes.TrimSpace(e.body.Bytes())), nil
}

// exportedFrom lists a file's exported declarations in source order.
func (l *layouts) exportedFrom(file string) []types.Object {
	var objects []types.Object
	for _, name := range l.pkg.Scope().Names() {
		if object := l.pkg.Scope().Lookup(name); object.Exported() && l.fileOf(object) == file {
			objects = append(objects, object)
		}
	}
	slices.SortFunc(objects, func(a, b types.Object) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return objects
}

// line writes one line of code with the comments of its Go declaration.
func (e *emitter) line(object types.Object, indent, code string) {
	n := e.notes[object.Pos()]
	for comment := range strings.Lines(n.above.Text()) {
		fmt.Fprintf(&e.body, "%s%s\n", indent, strings.TrimSpace("// "+comment))
	}
	if beside := strings.Join(strings.Fields(n.beside.Text()), " "); beside != "" {
		code += " // " + beside
	}
	fmt.Fprintf(&e.body, "%s%s\n", indent, code)
}

func (e *emitter) constant(c *types.Const) error {
	kind, literal := constantLiteral(c)
	if kind == "" {
		return e.errorAt(c, "%s = %s is no GLSL int, uint, float or bool; give it one of those types, or do not export it", c.Name(), c.Val())
	}
	if e.notes[c.Pos()].above != nil {
		e.body.WriteByte('\n')
	}
	e.line(c, "", fmt.Sprintf("const %s %s = %s;", kind, upperSnake(c.Name()), literal))
	return nil
}

// constantLiteral returns a constant's GLSL type and value, or two empty strings.
func constantLiteral(c *types.Const) (kind, literal string) {
	basic, _ := c.Type().Underlying().(*types.Basic)
	switch info := basic.Info(); {
	case info&types.IsBoolean != 0:
		return "bool", c.Val().String()
	case info&types.IsUnsigned != 0:
		if v, exact := constant.Uint64Val(c.Val()); exact && v <= math.MaxUint32 {
			return "uint", fmt.Sprintf("%du", v)
		}
	case info&types.IsInteger != 0:
		if v, exact := constant.Int64Val(c.Val()); exact && v >= math.MinInt32 && v <= math.MaxInt32 {
			return "int", strconv.FormatInt(v, 10)
		}
	case info&types.IsFloat != 0:
		if v, _ := constant.Float32Val(c.Val()); !math.IsInf(float64(v), 0) {
			literal = strconv.FormatFloat(float64(v), 'g', -1, 32)
			if !strings.ContainsAny(literal, ".e") {
				literal += ".0"
			}
			return "float", literal
		}
	}
	return "", ""
}

// declare writes a struct after those that it contains, as GLSL demands.
func (e *emitter) declare(s *structure) {
	if file := e.fileOf(s.object); file != e.file {
		e.includes[includeName(file)] = true
		return
	}
	if e.written[s] {
		return
	}
	e.written[s] = true
	for _, f := range s.fields {
		if f.nested != nil {
			e.declare(f.nested)
		}
	}
	e.body.WriteByte('\n')
	e.line(s.object, "", "struct "+s.name+" {")
	for _, f := range s.fields {
		e.line(f.object, "    ", f.base+" "+f.name+f.lengths+";")
	}
	e.body.WriteString("};\n")
}
