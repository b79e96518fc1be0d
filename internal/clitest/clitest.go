// Package clitest runs the real firn binary from tests.
package clitest

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
)

const program = "github.com/firn/firn/cmd/firn"

// build keeps one binary per checkout in the user's cache, where the go command finds it up to
// date for the next package's tests and skips the link.
var build = sync.OnceValues(func() (string, error) {
	list, err := exec.Command("go", "list", "-find", "-f", "{{.Dir}}", program).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("go list: %w\n%s", err, list)
	}
	// A cached test result is dropped only if something that the test itself opened has
	// changed, and listing a folder counts the sizes and times of its files.
	if err := listSources(filepath.Join(strings.TrimSpace(string(list)), "..", "..")); err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	checkout := sha256.Sum256(list)
	dir := filepath.Join(cache, "firn-test", fmt.Sprintf("%x", checkout[:8]))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	binary := filepath.Join(dir, "firn")
	// Packages are tested in parallel, and a binary cannot be run while it is being written.
	lock, err := os.Create(binary + ".lock")
	if err != nil {
		return "", err
	}
	defer func() { _ = lock.Close() }() // nothing was written to it
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return "", err
	}
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, program).CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return binary, nil
})

func listSources(root string) error {
	return filepath.WalkDir(root, func(_ string, entry os.DirEntry, err error) error {
		if err == nil && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return filepath.SkipDir
		}
		return err
	})
}

// Binary returns the path of a firn built from the present sources.
func Binary(t testing.TB) string {
	t.Helper()
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// Command prepares a run of firn. It is killed when the test ends. Env adds NAME=VALUE pairs to
// the test's own environment.
func Command(t testing.TB, env []string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), Binary(t), args...)
	cmd.Env = slices.Concat(os.Environ(), env)
	return cmd
}

// Run runs firn to its end.
func Run(t testing.TB, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	return RunWith(t, nil, args...)
}

// RunWith is Run with NAME=VALUE pairs added to the environment.
func RunWith(t testing.TB, env []string, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := Command(t, env, args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); err != nil {
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			t.Fatal(err)
		}
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}
