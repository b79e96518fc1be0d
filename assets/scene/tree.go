package scene

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// node is a TOML value that remembers its line, which decoding into structs would lose.
type node struct {
	kind  unstable.Kind // Table and Array stand for their inline and [[...]] forms too
	key   string        // in its table
	line  int
	text  string  // of a scalar; numbers are in decimal
	items []*node // of an array or a table, in the file's order
}

func (n *node) find(key string) *node {
	for _, item := range n.items {
		if item.key == key {
			return item
		}
	}
	return nil
}

// windowsPath matches a file key whose quoted value has single backslashes.
var windowsPath = regexp.MustCompile(`(\bfile[ \t]*=[ \t]*)"((?:[^"'\\\n]*\\[^"'\\\n])+[^"'\\\n]*)"`)

// unicodeEscape matches the one escape that belongs in a file name.
var unicodeEscape = regexp.MustCompile(`\\u[0-9a-fA-F]{4}`)

// normalise undoes what Windows does to a text file: a byte-order mark, UTF-16, and paths
// such as "dem\tile.tif", in which TOML would see a tab.
func normalise(data []byte) []byte {
	if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = text
	}
	return windowsPath.ReplaceAllFunc(data, func(assignment []byte) []byte {
		if unicodeEscape.Match(assignment) {
			return assignment
		}
		return windowsPath.ReplaceAll(assignment, []byte(`$1'$2'`))
	})
}

// parseTree checks that data is valid TOML, and returns its root table.
func parseTree(name string, data []byte) (*node, error) {
	data = normalise(data)
	if err := checkSyntax(data); err != nil {
		err.File = name
		return nil, err
	}
	b := treeBuilder{}
	for i, c := range data {
		if c == '\n' {
			b.breaks = append(b.breaks, uint32(i))
		}
	}
	root := &node{kind: unstable.Table, line: 1}
	current := root
	var parser unstable.Parser
	for parser.Reset(data); parser.NextExpression(); {
		switch e := parser.Expression(); e.Kind {
		case unstable.Table:
			current = b.descend(root, e)
		case unstable.ArrayTable:
			list := b.descend(root, e)
			current = &node{kind: unstable.Table, line: b.line(e.Child(), list.line)}
			list.kind, list.items = unstable.Array, append(list.items, current)
		default:
			b.assign(current, e)
		}
	}
	if err := parser.Error(); err != nil {
		return nil, &Error{File: name, Err: err}
	}
	return root, nil
}

// checkSyntax has the library's decoder enforce all of TOML, duplicate keys included, which
// its bare parser leaves to the caller.
func checkSyntax(data []byte) *Error {
	lines := bytes.Split(data, []byte("\n"))
	if i := slices.IndexFunc(lines, func(line []byte) bool { return !utf8.Valid(line) }); i >= 0 {
		return &Error{Line: i + 1, Err: errors.New("this is not UTF-8 text; save the file as UTF-8")}
	}
	err := toml.Unmarshal(data, new(map[string]any))
	if err == nil {
		return nil
	}
	fault := &Error{Err: fmt.Errorf("not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))}
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		fault.Line, _ = located.Position()
		if fault.Line >= 1 && fault.Line <= len(lines) {
			fault.Err = fmt.Errorf("%w; %s", fault.Err, remedyFor(lines[fault.Line-1]))
		}
	}
	return fault
}

// remedyFor names the characters that pasting brings in, which look right and are not.
func remedyFor(line []byte) string {
	switch {
	case bytes.ContainsRune(line, '\u00a0'):
		return "replace the no-break space on this line with a plain one"
	case bytes.ContainsAny(line, "“”‘’−"):
		return "replace the curly quotes or long minus sign on this line with plain ones"
	}
	return fmt.Sprintf("correct %.80q", bytes.TrimSpace(line))
}

type treeBuilder struct {
	breaks []uint32 // offsets of the line feeds
}

// line falls back on the enclosing line for arrays, whose position the parser does not keep.
func (b treeBuilder) line(n *unstable.Node, enclosing int) int {
	if n.Raw.Length == 0 {
		return enclosing
	}
	before, _ := slices.BinarySearch(b.breaks, n.Raw.Offset)
	return before + 1
}

// descend follows the dotted key of e from table, making the tables that are missing.
func (b treeBuilder) descend(table *node, e *unstable.Node) *node {
	for keys := e.Key(); keys.Next(); {
		if table.kind == unstable.Array {
			table = table.items[len(table.items)-1]
		}
		key := keys.Node()
		next := table.find(string(key.Data))
		if next == nil {
			next = &node{kind: unstable.Table, key: string(key.Data), line: b.line(key, table.line)}
			table.items = append(table.items, next)
		}
		table = next
	}
	return table
}

func (b treeBuilder) assign(table *node, keyValue *unstable.Node) {
	b.fill(b.descend(table, keyValue), keyValue.Value())
}

func (b treeBuilder) fill(n *node, value *unstable.Node) {
	n.kind, n.text = value.Kind, string(value.Data)
	switch value.Kind {
	case unstable.InlineTable:
		n.kind = unstable.Table
		for entries := value.Children(); entries.Next(); {
			b.assign(n, entries.Node())
		}
	case unstable.Array:
		for items := value.Children(); items.Next(); {
			source := items.Node()
			first := source
			if source.Kind == unstable.Array && source.Child() != nil {
				first = source.Child()
			}
			item := &node{line: b.line(first, n.line)}
			b.fill(item, source)
			n.items = append(n.items, item)
		}
	case unstable.Integer:
		if v, err := strconv.ParseInt(n.text, 0, 64); err == nil {
			n.text = strconv.FormatInt(v, 10)
		}
	case unstable.Float:
		n.text = strings.ReplaceAll(n.text, "_", "")
	}
}
