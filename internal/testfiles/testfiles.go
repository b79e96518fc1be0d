// Package testfiles finds the real elevation models, meshes and routes that
// tests read. They are other people's data, and so are kept outside the
// repository. It also writes small files of its own.
package testfiles

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the absolute path of a file or folder of test data, such as
// "dem/tyrol_mal_5m.tif". The data lies in the folder that FIRN_TEST_DATA names,
// or else in shared/data beside the repository or a folder above it. When it is
// missing the test is skipped, or fails if CI is set.
func Path(t testing.TB, name string) string {
	t.Helper()
	for _, folder := range folders() {
		path, err := filepath.Abs(filepath.Join(folder, filepath.FromSlash(name)))
		if err != nil {
			continue
		}
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	const missing = "test data %s is missing; set FIRN_TEST_DATA to the folder that holds it"
	if os.Getenv("CI") != "" {
		t.Fatalf(missing, name)
	}
	t.Skipf(missing, name)
	return ""
}

// start is taken before any test can change the working directory.
var start, _ = os.Getwd()

// folders lists the places where the data may be, nearest first.
func folders() []string {
	if folder := os.Getenv("FIRN_TEST_DATA"); folder != "" {
		return []string{folder}
	}
	var list []string
	for dir := start; ; dir = filepath.Dir(dir) {
		list = append(list, filepath.Join(dir, "shared", "data"))
		if dir == filepath.Dir(dir) {
			return list
		}
	}
}
