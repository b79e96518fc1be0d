package scene

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

var driveLetter = regexp.MustCompile(`^[A-Za-z]:/`)

// toFile returns the path that n names, from the working directory.
func (t table) toFile(n *node, key string) string {
	if n.kind != unstable.String || n.text == "" {
		t.fail(n, key, "%s is not the name of a file; write one in quotes", describe(n))
	}
	written := strings.ReplaceAll(n.text, `\`, "/")
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(written, "~/") {
		written = home + written[1:]
	}
	path := filepath.FromSlash(written)
	if !filepath.IsAbs(path) {
		if driveLetter.MatchString(written) {
			t.fail(n, key, "%s is on a Windows drive, which this system has none of; copy it beside the scene file, and write %q", n.text, filepath.Base(path))
		}
		path = filepath.Join(filepath.Dir(t.scene.Name), path)
	}
	return inAnyCase(path)
}

// inAnyCase finds a path as Windows and macOS would. It returns one that exists as it is, and
// likewise one that matches nothing, or several things.
func inAnyCase(path string) string {
	if _, err := os.Lstat(path); err == nil || filepath.Dir(path) == path {
		return path
	}
	folder := inAnyCase(filepath.Dir(path))
	entries, _ := os.ReadDir(folder) // a folder that cannot be read matches nothing
	var matches []string
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), filepath.Base(path)) {
			matches = append(matches, filepath.Join(folder, entry.Name()))
		}
	}
	if len(matches) != 1 {
		return path
	}
	return matches[0]
}
