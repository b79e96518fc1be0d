package main

import (
	"debug/elf"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/internal/clitest"
	"github.com/firn/firn/internal/window/xtest"
	"github.com/firn/firn/render/world"
)

func wantOneMessage(t *testing.T, stderr string, status int, remedy string) {
	t.Helper()
	if status != 1 || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, remedy) {
		t.Errorf("got status %d and %q; want 1 and one line with %q", status, stderr, remedy)
	}
}

func TestWalkExplainsWhatIsMissing(t *testing.T) {
	path := sceneFile(t, "terrain = { kind = 'flat', size = 64 }")
	_, stderr, status := clitest.RunWith(t, []string{"DISPLAY="}, "walk", path)
	wantOneMessage(t, stderr, status, "firn capture")

	noDriver := append(noDrivers(t), "DISPLAY="+xtest.Start(t, 64, 64).Display)
	_, stderr, status = clitest.RunWith(t, noDriver, "walk", path)
	wantOneMessage(t, stderr, status, "mesa-vulkan-drivers")
}

func TestAWindowClosesAfterItsFrames(t *testing.T) {
	got := runIn(t, []string{"DISPLAY=" + xtest.Start(t, 64, 64).Display}, sceneFile(t, clayYard), "--frames=3", "--start=5", "--save=end.save")
	if save, err := world.DecodeSave(got.files["end.save"]); got.status != 0 || err != nil || save.Info().Time <= 5 {
		t.Errorf("%v: %v", got, err)
	}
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
