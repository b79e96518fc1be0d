package architecture

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	module = "github.com/firn/firn/"
	root   = "../.."
)

// listed is what "go list" says of a package. Test files are left out: they
// may import upwards.
type listed struct {
	ImportPath, Dir, Export           string
	Imports                           []string
	GoFiles, CgoFiles, CFiles, HFiles []string
}

func (p listed) name() string { return strings.TrimPrefix(p.ImportPath, module) }

func goCommand(t *testing.T, cgo string, args ...string) []byte {
	t.Helper()
	touchTree(t)
	var messages bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr, cmd.Env = root, &messages, append(os.Environ(), "CGO_ENABLED="+cgo)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, &messages)
	}
	return out
}

// touchTree makes the test cache depend on the whole tree, as the results do:
// the cache cannot see what a child process reads.
func touchTree(t *testing.T) {
	t.Helper()
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != root && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return filepath.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func list(t *testing.T, args ...string) []listed {
	t.Helper()
	var packages []listed
	out := goCommand(t, "1", append([]string{"list", "-json"}, args...)...)
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	if len(packages) == 0 {
		t.Fatalf("go list %v found nothing", args)
	}
	return packages
}
