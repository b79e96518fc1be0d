package scene

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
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

// parseTree checks that data is valid TOML, and returns its root table.
func parseTree(name string, data []byte) (*node, error) {
	var root *node
	data, fault := normalise(data)
	if fault == nil {
		// The tree comes first, since its limit keeps the library from a search that is quadratic.
		root, fault = buildTree(data)
	}
	if fault == nil {
		fault = checkSyntax(data)
	}
	if fault != nil {
		fault.File = name
		return nil, fault
	}
	return root, nil
}

// buildTree stops without complaint at what is not TOML.
func buildTree(data []byte) (*node, *Error) {
	b := treeBuilder{}
	for i, c := range data {
		if c == '\n' {
			b.breaks = append(b.breaks, uint32(i))
		}
	}
	root := &node{kind: unstable.Table, line: 1}
	current := root
	var parser unstable.Parser
	for parser.Reset(data); b.fault == nil && parser.NextExpression(); {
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
	return root, b.fault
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
		if strings.Contains(err.Error(), "already") {
			fault.Err = fmt.Errorf("%w; keep one of the two", fault.Err)
		} else if fault.Line >= 1 && fault.Line <= len(lines) {
			fault.Err = fmt.Errorf("%w; %s", fault.Err, remedyFor(lines[fault.Line-1]))
		}
	}
	return fault
}

type treeBuilder struct {
	breaks []uint32 // offsets of the line feeds
	fault  *Error
}

// line falls back on the enclosing line for arrays, whose position the parser does not keep.
func (b *treeBuilder) line(n *unstable.Node, enclosing int) int {
	if n.Raw.Length == 0 {
		return enclosing
	}
	before, _ := slices.BinarySearch(b.breaks, n.Raw.Offset)
	return before + 1
}

// descend follows the dotted key of e from table, making the tables that are missing.
func (b *treeBuilder) descend(table *node, e *unstable.Node) *node {
	for keys := e.Key(); keys.Next(); {
		if table.kind == unstable.Array && len(table.items) > 0 {
			table = table.items[len(table.items)-1]
		}
		key := keys.Node()
		next := table.find(string(key.Data))
		if next == nil {
			next = &node{kind: unstable.Table, key: string(key.Data), line: b.line(key, table.line)}
			if len(table.items) < maxKeys {
				table.items = append(table.items, next)
			} else if b.fault == nil {
				b.fault = &Error{Line: next.line, Err: fmt.Errorf("this table has over %d keys, which is the limit; check that this is a scene file", maxKeys)}
			}
		}
		table = next
	}
	return table
}

func (b *treeBuilder) assign(table *node, keyValue *unstable.Node) {
	b.fill(b.descend(table, keyValue), keyValue.Value())
}

func (b *treeBuilder) fill(n *node, value *unstable.Node) {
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
