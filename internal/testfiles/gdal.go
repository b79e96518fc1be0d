package testfiles

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// GDAL runs one of GDAL's programs and returns what it prints. When the program
// is missing the test is skipped, or fails if CI is set.
func GDAL(t testing.TB, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		const missing = "%s is missing; install GDAL, which is gdal-bin on Debian"
		if os.Getenv("CI") != "" {
			t.Fatalf(missing, program)
		}
		t.Skipf(missing, program)
	}
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, &complaints)
	}
	return string(out)
}

// Translated returns the path of a GeoTIFF that gdal_translate made of a file.
func Translated(t testing.TB, path string, options ...string) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "translated.tif")
	GDAL(t, "gdal_translate", slices.Concat(options, []string{path, out})...)
	return out
}
