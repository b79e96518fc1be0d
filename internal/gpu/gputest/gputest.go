// Package gputest gives tests a GPU device under validation.
package gputest

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/firn/firn/internal/gpu"
)

// Validate reports whether tests run under the validation layer. They do unless
// FIRN_VALIDATE is 0, which is for machines that lack the layer.
func Validate() bool { return os.Getenv("FIRN_VALIDATE") != "0" }

// Opening a device and compiling its pipelines is slow, so the tests of a package share one.
var shared = sync.OnceValues(func() (*gpu.Device, error) {
	return gpu.Open(gpu.Config{GPU: os.Getenv("FIRN_GPU"), Validate: Validate()})
})

// Device returns the test binary's one device, so its users must not run in
// parallel. It fails t if there is no device, or if a validation message comes before t ends.
func Device(t testing.TB) *gpu.Device {
	t.Helper()
	d, err := shared()
	if err != nil {
		t.Fatal(err)
	}
	_, first := d.ValidationMessages(0)
	t.Cleanup(func() {
		err := d.Finish()
		d.OnFinished(nil)
		d.FailAllocations(nil)
		if messages, _ := d.ValidationMessages(first); len(messages) > 0 {
			t.Errorf("validation:\n%s", strings.Join(messages, "\n"))
		} else if err != nil {
			t.Error(err)
		}
	})
	return d
}

// SkipIfCut skips a test that counts a frame's work under assisted validation, which submits each command alone.
func SkipIfCut(t testing.TB) {
	t.Helper()
	if gpu.Assisted() {
		t.Skip("assisted validation cuts every frame into slices")
	}
}

// Run records one frame, submits it and waits for it. Any error ends the test.
func Run(t testing.TB, d *gpu.Device, record func(*gpu.Frame)) {
	t.Helper()
	f, err := d.Begin()
	if err != nil {
		t.Fatal(err)
	}
	record(f)
	ticket, err := f.Submit()
	if err == nil {
		err = d.Wait(ticket)
	}
	if err != nil {
		t.Fatal(err)
	}
}
