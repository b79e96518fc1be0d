// Package xtest gives a test an X server of its own, to type into and to look at.
package xtest

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Server is a running Xvfb with no window manager, so windows open at the screen's top left.
type Server struct {
	Display string // the value of DISPLAY
	t       testing.TB
	dir     string
}

// Start starts a server on a free display, and stops it when the test ends.
func Start(t testing.TB, width, height int) *Server {
	t.Helper()
	s := &Server{t: t, dir: t.TempDir()}
	cmd := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", s.dir,
		"-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatalf("starting Xvfb, which tools/test.sh installs: %v", err)
	}
	t.Cleanup(func() {
		// Unlike a kill, this lets it remove its socket. How it ends does not matter.
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb gave no display: %v", err)
	}
	s.Display = ":" + strings.TrimSpace(number)
	return s
}

// Try runs xdotool on the server, and returns what it printed.
func (s *Server) Try(args ...string) (string, error) {
	cmd := exec.CommandContext(s.t.Context(), "xdotool", args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+s.Display)
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// Do is Try for a command that must succeed.
func (s *Server) Do(args ...string) string {
	s.t.Helper()
	out, err := s.Try(args...)
	if err != nil {
		s.t.Fatalf("xdotool %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return out
}

// Screen returns the pixels that are on the screen now.
func (s *Server) Screen() *image.RGBA {
	s.t.Helper()
	file, err := os.ReadFile(filepath.Join(s.dir, "Xvfb_screen0"))
	if err != nil {
		s.t.Fatal(err)
	}
	// The file is an X window dump: a header of big-endian words, a colour table, and rows of B, G, R, padding.
	const headerSize, width, height, rowBytes, colors, colorBytes = 0, 4, 5, 12, 19, 12
	word := func(i int) int { return int(binary.BigEndian.Uint32(file[4*i:])) }
	pixels := file[word(headerSize)+word(colors)*colorBytes:]
	for i := 0; i+4 <= len(pixels); i += 4 {
		pixels[i], pixels[i+2], pixels[i+3] = pixels[i+2], pixels[i], 255
	}
	return &image.RGBA{Pix: pixels, Stride: word(rowBytes), Rect: image.Rect(0, 0, word(width), word(height))}
}

// Await returns once done reports true. It ends the test if that takes far longer than the slowest machine needs.
func (s *Server) Await(what string, done func() bool) {
	s.t.Helper()
	const patience, pause = 2 * time.Minute, 50 * time.Millisecond
	for deadline := time.Now().Add(patience); !done(); time.Sleep(pause) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting for %s", what)
		}
	}
}
