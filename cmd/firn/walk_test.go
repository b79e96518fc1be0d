package main

import (
	"bufio"
	"bytes"
	"debug/elf"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/clitest"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/internal/window/xtest"
)

// The view is all ground, and faces north.
const walkScene = `
[terrain]
kind = "flat"
size = 64.0
[snow]
depth = 0.3
relief = 0.0
[sky]
model = "none"
[camera]
position = [0.0, 0.0]
look_at = [0.0, -1.5]
[[lamp]]
position = [0.0, 3.0, -2.0]
candela = 100.0
`

// walker is a running `firn walk`, and the X server that it runs on.
type walker struct {
	*xtest.Server
	t      *testing.T
	cmd    *exec.Cmd
	stdout *bufio.Reader
	ended  chan struct{}
	stderr bytes.Buffer // complete once ended is closed
	window string
}

func writeWalkScene(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "yard.toml")
	if err := os.WriteFile(path, []byte(walkScene), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func startWalker(t *testing.T) *walker {
	w := &walker{Server: xtest.Start(t, 400, 300), t: t, ended: make(chan struct{})}
	path := writeWalkScene(t)
	w.cmd = clitest.Command(t, []string{"DISPLAY=" + w.Display},
		path, "--size=160x90", "--quality=low", "--bounces=0", "--no-denoise", fmt.Sprint("--validate=", gputest.Validate()))
	out, in := io.Pipe()
	w.cmd.Dir, w.cmd.Stdout, w.cmd.Stderr, w.stdout = filepath.Dir(path), in, &w.stderr, bufio.NewReader(out)
	if err := w.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = in.CloseWithError(w.cmd.Wait()) // it returns nil
		close(w.ended)
	}()
	t.Cleanup(func() {
		_ = out.Close() // likewise
		if <-w.ended; t.Failed() {
			t.Logf("firn's stderr:\n%s", &w.stderr)
		}
	})
	w.await("the window", func() bool {
		id, err := w.Try("search", "--onlyvisible", "--name", "yard.toml")
		w.window = id
		return err == nil
	})
	return w
}

func (w *walker) hasEnded() bool {
	select {
	case <-w.ended:
		return true
	default:
		return false
	}
}

func (w *walker) await(what string, done func() bool) {
	w.t.Helper()
	w.Await(what, func() bool {
		if w.hasEnded() {
			w.t.Fatalf("firn ended while the test waited for %s", what)
		}
		return done()
	})
}

func (w *walker) awaitTitle(part string) {
	w.t.Helper()
	w.await("a title with "+part, func() bool { return strings.Contains(w.Do("getwindowname", w.window), part) })
}

// screenshot presses F12, and returns the picture and the camera that firn reports.
func (w *walker) screenshot() (picture image.Image, from, to mgl64.Vec3) {
	w.t.Helper()
	w.Do("key", "F12")
	var name string
	if _, err := fmt.Fscanf(w.stdout, "%s --camera=%g,%g,%g --look-at=%g,%g,%g\n", &name, &from[0], &from[1], &from[2], &to[0], &to[1], &to[2]); err != nil {
		w.t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(w.cmd.Dir, name))
	if err == nil {
		picture, err = png.Decode(bytes.NewReader(data))
	}
	if err != nil {
		w.t.Fatal(err)
	}
	return picture, from, to
}

// share returns the share of the screen's top left pixels, up to size, that is one of colors.
func (w *walker) share(size image.Point, colors ...color.RGBA) float64 {
	screen, count := w.Screen(), 0
	for i := range size.X * size.Y {
		if slices.Contains(colors, screen.RGBAAt(i%size.X, i/size.X)) {
			count++
		}
	}
	return float64(count) / float64(size.X*size.Y)
}

func TestWalkInARealWindow(t *testing.T) {
	black, red := color.RGBA{0, 0, 0, 255}, color.RGBA{255, 0, 0, 255}
	green, blue := color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}
	w, size := startWalker(t), image.Pt(160, 90)
	w.awaitTitle("final | cached snow | 160x90")
	w.await("lit snow", func() bool { return w.share(size, black) < 0.01 })

	_, start, _ := w.screenshot()
	w.Do("key", "w", "w", "d")
	_, from, _ := w.screenshot()
	if from[2] >= start[2] || from[0] <= start[0] || math.Abs(from[1]-2) > 0.01 {
		t.Errorf("W and D went from %v to %v; want north-east, 1.7 m above 0.3 m of snow", start, from)
	}
	w.Do("mousemove_relative", "1", "0", "mousemove_relative", "40", "0", "mousemove_relative", "40", "0")
	if _, from, to := w.screenshot(); to[0]-from[0] < 3 {
		t.Errorf("after the mouse went right, the camera at %v looks at %v", from, to)
	}

	size = image.Pt(201, 113)
	w.Do("windowsize", w.window, "201", "113")
	w.awaitTitle("201x113")
	if picture, _, _ := w.screenshot(); picture.Bounds().Size() != size {
		t.Errorf("after the resize, a screenshot is %v", picture.Bounds().Size())
	}

	w.Do("key", "2")
	w.awaitTitle("spatial-budget")
	w.await("mode 20 under the overlay", func() bool { s := w.share(size, green, blue); return s > 0.1 && s < 0.8 })
	w.Do("key", "F2", "minus", "minus")
	w.await("a quarter of mode 20 in green", func() bool {
		return w.share(size, green, blue) == 1 && math.Abs(w.share(size, green)-0.25) < 0.02
	})

	w.Do("key", "1")
	w.awaitTitle("disocclusion")
	w.await("mode 19 to settle", func() bool { return w.share(size, black) > 0.99 })
	w.Do("keydown", "Right")
	w.await("red on a turn", func() bool { return w.share(size, red) > 0.002 })
	w.Do("keyup", "Right")

	w.Do("key", "p", "0", "v")
	w.awaitTitle("final | legacy snow")
	w.await("lit legacy snow", func() bool { return w.share(size, black, red, green, blue) < 0.01 })

	w.Do("key", "Escape")
	w.screenshot() // so it is still running
	w.Do("keydown", "Escape")
	w.Await("firn to quit", w.hasEnded)
	if status := w.cmd.ProcessState.ExitCode(); status != 0 || strings.Contains(w.stderr.String(), "firn:") {
		t.Errorf("firn ended with status %d, or complained", status)
	}
}

func wantOneMessage(t *testing.T, stderr string, status int, remedy string) {
	t.Helper()
	if status != 1 || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, remedy) {
		t.Errorf("got status %d and %q; want 1 and one line with %q", status, stderr, remedy)
	}
}

func TestWalkExplainsWhatIsMissing(t *testing.T) {
	path, nothing := writeWalkScene(t), filepath.Join(t.TempDir(), "nothing")
	_, stderr, status := clitest.RunWith(t, []string{"DISPLAY="}, "walk", path)
	wantOneMessage(t, stderr, status, "firn capture")

	noDriver := []string{"DISPLAY=" + xtest.Start(t, 64, 64).Display, "VK_DRIVER_FILES=" + nothing, "VK_ICD_FILENAMES=" + nothing}
	_, stderr, status = clitest.RunWith(t, noDriver, "walk", path)
	wantOneMessage(t, stderr, status, "mesa-vulkan-drivers")
}

func TestANowindowBinaryLinksNoWindowLibrary(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "firn")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-tags=nowindow", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	if got := windowLibraries(t, binary); len(got) > 0 {
		t.Errorf("it links %v", got)
	}
	if len(windowLibraries(t, clitest.Binary(t))) == 0 {
		t.Error("the ordinary binary seems to link none either")
	}
	cmd := exec.Command(binary)
	out, _ := cmd.CombinedOutput() // the status is checked next
	wantOneMessage(t, string(out), cmd.ProcessState.ExitCode(), "nowindow")
}

// windowLibraries lists the X11, OpenGL and Vulkan libraries without which a binary does not start.
func windowLibraries(t *testing.T, binary string) []string {
	file, err := elf.Open(binary)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }() // it was only read
	libraries, err := file.ImportedLibraries()
	if err != nil {
		t.Fatal(err)
	}
	window := regexp.MustCompile(`^lib(X|xcb|GL|EGL|vulkan)`)
	return slices.DeleteFunc(libraries, func(name string) bool { return !window.MatchString(name) })
}
