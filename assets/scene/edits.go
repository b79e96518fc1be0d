package scene

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/firn/firn/snowmesh/edit"
)

// Edit is a stroke through the snow.
type Edit struct {
	Key          string // unique in its scene; stretches after the gaps of a GPX file get #2, #3 and so on
	Kind         edit.Kind
	Path         []Position        // their heights are of no account
	Width, Depth float64           // m
	At           Optional[float64] // s at which it is queued; unset applies it before the first frame
	Line         int               // in the scene file
}

// edits reads every [[edit]].
func (d *decoder) edits(tables []table) {
	const longestKey = 128
	lines := map[string]int{}
	for i, t := range tables {
		if d.err != nil {
			return
		}
		t.allow("key", "kind", "path", "width", "depth", "at")
		e := Edit{
			Key: t.wordOr("key", fmt.Sprintf("edit-%d", i+1)), Kind: edit.Carve, Path: d.chain(t, "path"), Line: t.line,
			Width: t.number("width", 1, span{edit.MinWidth, edit.MaxWidth}),
			Depth: t.number("depth", 0.3, span{edit.MinDepth, edit.MaxDepth}),
		}
		t.value("kind", &e.Kind)
		if t.has("at") {
			e.At = Some(t.number("at", 0, span{0, 1e7}))
		}
		if line, taken := lines[e.Key]; taken {
			t.fail(t.node, "key", "the edit at line %d is named %q too; rename one of them", line, e.Key)
		} else if len(e.Key) > longestKey || strings.ContainsFunc(e.Key, func(r rune) bool { return r == '#' || !unicode.IsPrint(r) }) {
			t.fail(t.find("key"), "key", "use at most %d bytes, and only characters that print, other than #", longestKey)
		}
		lines[e.Key] = t.line
		// A GPX file may have gaps, which are not to be ploughed.
		key := e.Key
		for n, run := range runs(e.Path) {
			if e.Path = run; n > 0 {
				e.Key = fmt.Sprintf("%s#%d", key, n+1)
			}
			d.scene.Edits = append(d.scene.Edits, e)
		}
	}
}
