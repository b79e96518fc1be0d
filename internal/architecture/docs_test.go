package architecture

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```.*?^```$")
	codeSpan  = regexp.MustCompile("`[^`\n]+`")
	heading   = regexp.MustCompile(`(?m)^#+ (.+)$`)
	link      = regexp.MustCompile(`\]\(([^):\s]+)\)`) // with no scheme
	notInSlug = regexp.MustCompile(`[^\pL\pN _-]`)
	pathLike  = regexp.MustCompile("(?:^|[\\s`])(?:\\./)?(\\w+/[\\w./-]*\\w)")
	qualified = regexp.MustCompile(`(?:^|[^\w.])([a-z]+)\.([A-Z]\w*)`)
)

// A manual is the Markdown pages of a tree, with what they may refer to.
type manual struct {
	tree     fs.FS
	pages    map[string]string          // by path
	exported map[string]map[string]bool // the names of each public package, by its own name
}

func readManual(t *testing.T, tree fs.FS) manual {
	t.Helper()
	read := func(name string) string {
		text, err := fs.ReadFile(tree, name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	m := manual{tree, map[string]string{}, map[string]map[string]bool{}}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		names, _ := fs.Glob(tree, pattern) // the patterns are sound
		for _, name := range names {
			m.pages[name] = read(name)
		}
	}
	for line := range strings.Lines(read("api/go.txt")) {
		name, _, _ := strings.Cut(line, " ")
		parts := strings.Split(path.Base(name), ".")
		if m.exported[parts[0]] == nil {
			m.exported[parts[0]] = map[string]bool{}
		}
		m.exported[parts[0]][parts[1]] = true
	}
	return m
}

func (m manual) has(name string) bool {
	_, err := fs.Stat(m.tree, name)
	return err == nil
}

// hasSources reports whether a folder holds source files. What a user builds or captures in the tree does not.
func (m manual) hasSources(folder string) bool {
	for _, pattern := range []string{"/*.go", "/*/*.go", "/*.md", "/go.txt"} {
		if names, _ := fs.Glob(m.tree, folder+pattern); len(names) > 0 { // the patterns are sound
			return true
		}
	}
	return false
}

// anchors names a page's headings as GitHub does.
func (m manual) anchors(page string) (names []string) {
	for _, h := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(m.pages[page], ""), -1) {
		names = append(names, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return names
}

// faults lists the links, paths and Go names that lead nowhere, and the pages that the README leaves out.
func (m manual) faults() (found []string) {
	for page, text := range m.pages {
		fault := func(format string, what string) { found = append(found, page+": "+fmt.Sprintf(format, what)) }
		prose := codeBlock.ReplaceAllString(text, "")
		for _, l := range link.FindAllStringSubmatch(prose, -1) {
			file, anchor, _ := strings.Cut(l[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if !m.has(target) || anchor != "" && !slices.Contains(m.anchors(target), anchor) {
				fault("the link %s leads nowhere", l[1])
			}
		}
		code := strings.Join(slices.Concat(codeBlock.FindAllString(text, -1), codeSpan.FindAllString(prose, -1)), "\n")
		for _, p := range pathLike.FindAllStringSubmatch(code, -1) {
			// A path is taken for one of the tree if its first folder is.
			if top, _, _ := strings.Cut(p[1], "/"); m.hasSources(top) && !m.has(p[1]) {
				fault("there is no %s", p[1])
			}
		}
		for _, q := range qualified.FindAllStringSubmatch(code, -1) {
			if names, public := m.exported[q[1]]; public && !names[q[2]] {
				fault("api/go.txt has no %s", q[1]+"."+q[2])
			}
		}
		if page != "README.md" && !strings.Contains(m.pages["README.md"], "("+page+")") {
			fault("%s does not link to it", "README.md")
		}
	}
	slices.Sort(found)
	return found
}

func TestTheDocsReferToWhatExists(t *testing.T) {
	for _, fault := range readManual(t, os.DirFS(root)).faults() {
		t.Error(fault)
	}
}

func TestFaultsInTheDocsAreSeen(t *testing.T) {
	for text, want := range map[string]int{
		"## `Two` words, and more\n[a](#two-words-and-more) [b](../README.md) [c](https://example.org)": 0,
		"`docs/a.md` `m/s` `dem.Open` `other.Name`":                                                     0,
		"[a](b.md) [b](#two) [c](../README.md#two)":                                                     3,
		"```sh\n# two\ngo test ./docs/gone\n```\n[a](#two)":                                             2,
		"`dem.Close`": 1,
		"`firn/pyramids` `walk/000009.png` `api/gone.txt`": 1,
	} {
		got := readManual(t, fstest.MapFS{
			"README.md":  {Data: []byte("[A](docs/a.md)")},
			"api/go.txt": {Data: []byte("assets/dem.Open func(string)\n")},
			"docs/a.md":  {Data: []byte(text)},
			// What the README's commands leave behind.
			"firn": {}, "walk/000000.png": {},
		}).faults()
		if len(got) != want {
			t.Errorf("%q should have %d faults, and has %q", text, want, got)
		}
	}
}
