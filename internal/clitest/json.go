package clitest

import (
	"encoding"
	"encoding/json"
	"reflect"
	"strings"
)

// JSONKeys lists each key that a value of type T can print, with its kind, as lines such as
// "name: .snow.path string". A list's items are [], and a map's keys are *.
func JSONKeys[T any](name string) []string { return jsonKeys(name+": ", reflect.TypeFor[T]()) }

func jsonKeys(path string, t reflect.Type) (lines []string) {
	switch kind := t.Kind(); {
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) || kind == reflect.String:
		return []string{path + " string"}
	case kind == reflect.Bool:
		return []string{path + " boolean"}
	case kind == reflect.Pointer:
		return jsonKeys(path, t.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		return jsonKeys(path+"[]", t.Elem())
	case kind == reflect.Map:
		return jsonKeys(path+".*", t.Elem())
	case kind != reflect.Struct:
		return []string{path + " number"}
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		return []string{path + " object"}
	}
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && key == "":
			lines = append(lines, jsonKeys(path, field.Type)...)
		case field.IsExported() && key == "":
			lines = append(lines, jsonKeys(path+"."+field.Name, field.Type)...)
		case field.IsExported() && key != "-":
			lines = append(lines, jsonKeys(path+"."+key, field.Type)...)
		}
	}
	return lines
}
