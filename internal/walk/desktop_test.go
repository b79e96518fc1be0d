package walk

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/clitest"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/internal/window/xtest"
)

// desktop is a running `firn walk`, and the X server that it runs on.
type desktop struct {
	*xtest.Server
	t      *testing.T
	file   string // the scene's
	cmd    *exec.Cmd
	stdout *bufio.Reader
	ended  chan struct{}
	stderr bytes.Buffer // complete once ended is closed
	window string
}

func startDesktop(t *testing.T, screen image.Point, text string, flags ...string) *desktop {
	d := &desktop{Server: xtest.Start(t, screen.X, screen.Y), t: t, ended: make(chan struct{}), file: filepath.Join(t.TempDir(), "my yard.toml")}
	d.write(text)
	d.cmd = clitest.Command(t, []string{"DISPLAY=" + d.Display, "XDG_STATE_HOME=" + filepath.Dir(d.file)}, append(flags, d.file, fmt.Sprint("--validate=", gputest.Validate()))...)
	out, in := io.Pipe()
	d.cmd.Dir, d.cmd.Stdout, d.cmd.Stderr, d.stdout = filepath.Dir(d.file), in, &d.stderr, bufio.NewReader(out)
	must(t, d.cmd.Start())
	go func() {
		_ = in.CloseWithError(d.cmd.Wait()) // it returns nil
		close(d.ended)
	}()
	t.Cleanup(func() {
		_ = out.Close() // likewise
		if <-d.ended; t.Failed() {
			t.Logf("firn's stderr:\n%s", &d.stderr)
		}
	})
	d.await("the window", func() bool {
		id, err := d.Try("search", "--onlyvisible", "--name", "yard.toml")
		d.window = id
		return err == nil
	})
	return d
}

func (d *desktop) write(text string) { must(d.t, os.WriteFile(d.file, []byte(text), 0o600)) }

func (d *desktop) hasEnded() bool {
	select {
	case <-d.ended:
		return true
	default:
		return false
	}
}

func (d *desktop) await(what string, done func() bool) {
	d.t.Helper()
	d.Await(what, func() bool {
		if d.hasEnded() {
			d.t.Fatalf("firn ended while the test waited for %s", what)
		}
		return done()
	})
}

func (d *desktop) awaitTitle(part string) {
	d.t.Helper()
	d.await("a title with "+part, func() bool { return strings.Contains(d.Do("getwindowname", d.window)+"$", part) })
}

func (d *desktop) keys(names ...string) {
	d.Do(append([]string{"key", "--delay", "1"}, names...)...)
}

// command presses keys, of which the last prints a line, and returns that.
func (d *desktop) command(keys ...string) string {
	d.t.Helper()
	d.keys(keys...)
	line, err := d.stdout.ReadString('\n')
	must(d.t, err)
	return strings.TrimSpace(line)
}

// after presses keys, and returns the settings that firn then reports.
func (d *desktop) after(keys ...string) scene.Settings {
	d.t.Helper()
	s := scene.DefaultSettings()
	for word := range strings.FieldsSeq(d.command(append(keys, "Return")...)) {
		name, value, _ := strings.Cut(strings.TrimPrefix(word, "--"), "=")
		if setting, ok := scene.Declaration(name); ok {
			_, err := setting.Set(&s, value)
			must(d.t, err)
		}
	}
	return s
}

// drag holds the button down from one pixel to another.
func (d *desktop) drag(from, to image.Point) {
	d.Do("mousemove", strconv.Itoa(from.X), strconv.Itoa(from.Y), "mousedown", "1", "mousemove", strconv.Itoa(to.X), strconv.Itoa(to.Y), "mouseup", "1")
}

// share returns the share of a part of the screen that is one of colors.
func (d *desktop) share(part image.Rectangle, colors ...color.RGBA) float64 {
	screen, count := d.Screen(), 0
	for i := range part.Dx() * part.Dy() {
		if slices.Contains(colors, screen.RGBAAt(part.Min.X+i%part.Dx(), part.Min.Y+i/part.Dx())) {
			count++
		}
	}
	return float64(count) / float64(part.Dx()*part.Dy())
}

func (d *desktop) picture(name string) image.Image {
	d.t.Helper()
	data, err := os.ReadFile(filepath.Join(d.cmd.Dir, name))
	must(d.t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	must(d.t, err)
	return picture
}
