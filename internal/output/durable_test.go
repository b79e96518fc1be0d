package output

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// dieAt kills this process at a step of Replace.
func dieAt(t *testing.T, step, path string) {
	die := func() {
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Kill() == nil {
			select {}
		}
	}
	reached = func(now string) {
		if now == step {
			die()
		}
	}
	whole := fill
	fill = func(file *os.File, data []byte) error {
		reached("created")
		if err := whole(file, data[:1]); err != nil {
			return err
		}
		reached("half written")
		return whole(file, data[1:])
	}
	t.Fatalf("the step was never reached: %v", Replace(path, []byte("new")))
}

func TestAKillAtEachStepOfReplaceLeavesAWholeFile(t *testing.T) {
	if step := os.Getenv("FIRN_TEST_DIE_AT"); step != "" {
		dieAt(t, step, os.Getenv("FIRN_TEST_FILE"))
	}
	for step, want := range map[string]string{"created": "old", "half written": "old", "written": "old", "flushed": "old", "renamed": "new"} {
		path := filepath.Join(t.TempDir(), "a.save")
		if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "FIRN_TEST_DIE_AT="+step, "FIRN_TEST_FILE="+path)
		if out, _ := child.CombinedOutput(); child.ProcessState.Exited() {
			t.Fatalf("%s: the child was not killed: %s", step, out)
		}
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("%s: the file holds %q (%v), want %q", step, got, err, want)
		}
		if err := Replace(path, []byte("next")); err != nil {
			t.Fatal(err)
		}
		files, _ := os.ReadDir(filepath.Dir(path))
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 || len(files) != 1 {
			t.Errorf("%s: the next save left %v, as %v", step, files, info.Mode())
		}
	}
}
