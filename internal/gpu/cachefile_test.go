package gpu

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCacheFileIgnoresDamage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "firn", "cache.bin")
	if err := (&cacheFile{path: path}).save([]byte("pipelines")); err != nil {
		t.Fatal(err)
	}
	if got := (&cacheFile{path: path}).load(); string(got) != "pipelines" {
		t.Fatalf("loaded %q", got)
	}
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
	whole, _ := os.ReadFile(path)
	for _, damaged := range []string{"", string(whole[:9]), string(whole[:len(whole)-1]), string(whole[:len(whole)-1]) + "x"} {
		if err := os.WriteFile(path, []byte(damaged), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := (&cacheFile{path: path}).load(); got != nil {
			t.Errorf("a damaged file of %d bytes gave %q", len(damaged), got)
		}
	}
}
