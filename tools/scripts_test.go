// Package tools_test runs the set-up scripts against stand-ins for apt-get,
// sudo and go, which record what they are asked to do.
package tools_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// machine is a checkout, and a PATH with nothing on it but what a test adds.
type machine struct {
	t   *testing.T
	dir string
}

func newMachine(t *testing.T) machine {
	t.Helper()
	m := machine{t, filepath.Join(t.TempDir(), "my checkout")}
	if err := os.CopyFS(filepath.Join(m.dir, "tools"), os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"dirname", "env"} {
		path, err := exec.LookPath(name)
		if err != nil {
			t.Fatal(err)
		}
		m.add("bin/"+name, "exec "+path+` "$@"`)
	}
	m.add("bin/go", `if [ "$1" != env ]; then echo "go $*" >>"$LOG"; elif [ "$2" = CC ]; then echo cc; fi`)
	m.add("bin/cc", "while read -r line; do :; done")
	m.add("firn", `printf '[%s]' "$@"`)
	m.add("lib/libvulkan.so.1", "")
	return m
}

func (m machine) add(name, script string) {
	m.t.Helper()
	path := filepath.Join(m.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		m.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
		m.t.Fatal(err)
	}
}

func (m machine) addApt() {
	m.add("bin/apt-get", `echo "apt-get $*" >>"$LOG"; echo chatter`)
	m.add("bin/sudo", `echo sudo >>"$LOG"; exec "$@"`)
}

type outcome struct {
	stdout, stderr, calls string
	failed                bool
}

func (m machine) run(display, script string, args ...string) outcome {
	m.t.Helper()
	var stdout, stderr bytes.Buffer
	log := filepath.Join(m.t.TempDir(), "log")
	cmd := exec.Command("bash", append([]string{filepath.Join(m.dir, "tools", script)}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = m.t.TempDir(), &stdout, &stderr
	cmd.Env = []string{
		"PATH=" + m.dir + "/bin", "LD_LIBRARY_PATH=" + m.dir + "/lib", "VK_DRIVER_FILES=driver.json", "SSL_CERT_FILE=authorities.pem",
		"LOG=" + log, "DISPLAY=" + display, "XDG_CACHE_HOME=" + m.dir + "/cache",
	}
	err := cmd.Run()
	calls, _ := os.ReadFile(log) // missing when nothing was called
	return outcome{stdout.String(), stderr.String(), string(calls), err != nil}
}

func TestRunInstallsNothingOnAReadyMachine(t *testing.T) {
	m := newMachine(t)
	m.addApt()
	for _, c := range []struct {
		display string
		args    []string
		want    string
	}{
		{":0", nil, "[]"},
		{"", nil, "[capture][village][-o][firn.png]"},
		{"", []string{"info", "my $valley *.tif"}, "[info][my $valley *.tif]"},
	} {
		got := m.run(c.display, "run.sh", c.args...)
		if got.failed || got.stdout != c.want || strings.Contains(got.calls, "apt-get") ||
			strings.Contains(got.calls, "-tags nowindow") != (c.display == "") {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

func TestRunInstallsWhatIsMissing(t *testing.T) {
	m := newMachine(t)
	m.addApt()
	m.add("bin/cc", "exit 127")
	const packages = "gcc libc6-dev libvulkan-dev\n"
	got := m.run("", "run.sh", "gpus")
	if got.failed || got.stdout != "[gpus]" || !strings.HasPrefix(got.stderr, "firn: installing "+packages) ||
		!strings.Contains(got.calls, "--no-install-recommends "+packages) || strings.Contains(got.calls, "sudo") != (os.Geteuid() != 0) {
		t.Errorf("got %+v", got)
	}
	m.add("bin/apt-get", "exit 100")
	if got := m.run(":0", "run.sh"); !got.failed || !strings.Contains(got.stderr, "apt-get failed") || !strings.Contains(got.stderr, "libx11-dev") {
		t.Errorf("with a failing apt-get: got %+v", got)
	}
}

func TestAssistedTestsRunOnlyAfterTheirNegativeControl(t *testing.T) {
	m := newMachine(t)
	m.addApt()
	const control, tests = "-count=1 ./internal/gpu -run Assisted\n", "-count=1 ./render\n"
	if got := m.run("", "test.sh", "--assisted"); !got.failed || got.calls != "" || !strings.Contains(got.stderr, "micromamba") {
		t.Errorf("with no way to get the newer layer: got %+v", got)
	}
	m.add("cache/firn/newer-vulkan/layer/validation.json", "")
	if got := m.run("", "test.sh", "--assisted", "./render"); got.failed || !strings.Contains(got.calls, control) || !strings.HasSuffix(got.calls, tests) {
		t.Errorf("got %+v", got)
	}
	m.add("bin/go", `echo "go $*" >>"$LOG"; [ "$1" != test ]`)
	if got := m.run("", "test.sh", "--assisted", "./render"); !got.failed || strings.Contains(got.calls, tests) || !strings.Contains(got.stderr, "out of bounds") {
		t.Errorf("with a layer that sees nothing: got %+v", got)
	}
}

func TestWithoutAptTheNeedsAreListed(t *testing.T) {
	got := newMachine(t).run("", "test.sh")
	if !got.failed || got.calls != "" || !strings.Contains(got.stderr, "\n  Xvfb\n  xdotool\n") || strings.Contains(got.stderr, "compiler") {
		t.Errorf("got %+v", got)
	}
}
