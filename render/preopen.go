package render

import (
	"sync/atomic"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu"
)

// An opening is a device that is being opened ahead of its Renderer.
type opening struct {
	config   gpu.Config
	done     chan struct{}
	device   *gpu.Device // nil if it failed
	warnings []string
}

var spare atomic.Pointer[opening]

// Preopen starts to open the device that the settings name, and returns at once. The next
// headless [New] with that device takes it, so a driver can start while a world loads.
// Any error is left for New to report. A second call before then does nothing.
func Preopen(s scene.Settings) {
	o := &opening{config: gpu.Config{GPU: s.GPU, Validate: s.Validate}, done: make(chan struct{})}
	o.config.Warn = func(message string) { o.warnings = append(o.warnings, message) }
	if spare.CompareAndSwap(nil, o) {
		go func() {
			defer close(o.done)
			o.device, _ = gpu.Open(o.config)
		}()
	}
}

func open(o Options) (*gpu.Device, error) {
	config := gpu.Config{GPU: o.Settings.GPU, Validate: o.Settings.Validate, Surface: o.Window, Warn: o.Warn}
	early := spare.Swap(nil)
	if early == nil {
		return gpu.Open(config)
	}
	switch <-early.done; {
	case early.device == nil:
	case o.Window == nil && early.config.GPU == config.GPU && early.config.Validate == config.Validate:
		for _, warning := range early.warnings {
			o.Warn(warning)
		}
		return early.device, nil
	default:
		_ = early.device.Close() // it has done nothing
	}
	return gpu.Open(config)
}
