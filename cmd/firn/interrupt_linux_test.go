package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/firn/firn/internal/clitest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fullPipe returns a file on which any write waits for ever.
func fullPipe(t *testing.T) *os.File {
	t.Helper()
	reader, writer, err := os.Pipe()
	check(t, err)
	t.Cleanup(func() { _, _ = reader.Close(), writer.Close() })
	check(t, writer.SetWriteDeadline(time.Now().Add(100*time.Millisecond)))
	for err == nil {
		_, err = writer.Write(make([]byte, 1<<20))
	}
	return writer
}

// whenOpened calls then once some process has opened a file, or waits to read a pipe.
func whenOpened(t *testing.T, path string, pipe bool, then func()) {
	t.Helper()
	if pipe {
		go func() {
			if writer, err := os.OpenFile(path, os.O_WRONLY, 0); err == nil {
				then()
				<-t.Context().Done()
				_ = writer.Close()
			}
		}()
		return
	}
	fd, err := syscall.InotifyInit1(syscall.IN_CLOEXEC | syscall.IN_NONBLOCK)
	check(t, err)
	events := os.NewFile(uintptr(fd), "events")
	t.Cleanup(func() { _ = events.Close() })
	_, err = syscall.InotifyAddWatch(fd, path, syscall.IN_OPEN)
	check(t, err)
	go func() {
		if _, err := events.Read(make([]byte, 4096)); err == nil {
			then()
		}
	}()
}

// Each command is given work that takes long or never ends: it cannot print, it erodes a
// mountain range, it has a million frames to draw, or it reads a pipe that stays empty.
func TestCtrlCEndsEveryCommand(t *testing.T) {
	const endless = "--frames=1000000"
	lines := map[string][]string{
		"walk": {"alps.toml"}, "info": {"flat.toml"}, "probe": {"flat.toml", "--at=0,0"}, "init": {"hill.asc"},
		"export": {"alps.toml", "-o", "out.tif"}, "capture": {"flat.toml", "-o", "out.png", endless},
		"sequence": {"flat.toml", "-o", "out", "--keep=999999", "--chunk=1000000", endless}, "shots": {"flat.toml", "--count=1"},
		"bench": {"flat.toml", endless}, "measure compare": {"in.png", "in.png"},
		"measure sequence": {"manifest.json"}, "measure pressure": {"manifest.json"},
	}
	texts := map[string]string{
		"flat.toml": smallPlain, "alps.toml": "terrain = { kind = 'alpine' }",
		"hill.asc": "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2\n3 4\n",
	}
	clitest.Binary(t)
	for _, command := range model(t).Leaves(true) {
		name := command.Path()
		if slices.Contains([]string{"gpus", "manual", "completion"}, name) {
			continue // they read nothing
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if lines[name] == nil {
				t.Fatal("add the command to this test")
			}
			dir, args := t.TempDir(), slices.Clone(lines[name])
			input, text := filepath.Join(dir, args[0]), texts[args[0]]
			if text == "" {
				check(t, syscall.Mkfifo(input, 0o600))
			} else {
				check(t, os.WriteFile(input, []byte(text), 0o600))
			}
			if args[0] == "manifest.json" {
				args[0] = "."
			}
			var stderr strings.Builder
			cmd, started := clitest.Command(t, nil, slices.Concat(strings.Fields(name), args)...), make(chan struct{})
			cmd.Dir, cmd.Stdout, cmd.Stderr = dir, fullPipe(t), &stderr
			whenOpened(t, input, text == "", func() {
				<-started
				_ = cmd.Process.Signal(os.Interrupt)
			})
			check(t, cmd.Start())
			close(started)
			_ = cmd.Wait()
			partial, _ := filepath.Glob(filepath.Join(dir, ".*"))
			results, _ := filepath.Glob(filepath.Join(dir, "out.*"))
			if status := cmd.ProcessState.ExitCode(); status != statusFailure || !strings.Contains(stderr.String(), "firn: interrupted") || len(partial)+len(results) > 0 {
				t.Errorf("status %d and %q, and it left %v %v", status, stderr.String(), partial, results)
			}
		})
	}
}
