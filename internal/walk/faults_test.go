//go:build !nowindow

package walk_test

import (
	"context"
	"errors"
	"image"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/internal/walk"
	"github.com/firn/firn/internal/window"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/internal/window/xtest"
	"github.com/firn/firn/render/world"
)

// restless is a window that claims another size on each frame, and then ends the walk.
type restless struct {
	*window.Window
	sizes []image.Point
	title string
	end   func()
}

func (w *restless) Poll(time.Duration) *input.State {
	if len(w.sizes) > 1 {
		w.sizes = w.sizes[1:]
	} else {
		w.end()
	}
	return w.Window.Poll(0)
}

func (w *restless) FramebufferSize() (width, height int) { return w.sizes[0].X, w.sizes[0].Y }

func (w *restless) SetTitle(title string) { w.title = title }

func TestAWalkOutlastsResizesMinimisingAndALostDevice(t *testing.T) {
	runtime.LockOSThread() // X11 does not mind which thread, if it is always the same
	t.Setenv("DISPLAY", xtest.Start(t, 100, 100).Display)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	sc, err := scene.Parse("speck.toml", []byte("terrain = { kind = 'flat', size = 4.0 }\nsky = { model = 'none' }\n"+
		"render = { size = '16x9', quality = 'low', raster = 'compute' }"))
	must(err)
	sc.Settings.Validate = gputest.Validate()
	w, err := world.New(sc, sc.Settings)
	must(err)
	opened, err := window.Open("test", 16, 9)
	must(err)
	defer opened.Close()

	// The loss falls while the renderer starts, and then on each of the calls that follow.
	for calls := 2; calls <= 5; calls++ {
		ctx, end := context.WithCancel(t.Context())
		win := &restless{Window: opened, end: end, sizes: []image.Point{
			{16, 9}, {16, 9}, {17, 30}, {1, 1}, {}, {}, {40, 3}, {1 << 20, 2}, {21, 13}, {20, 12}, {20, 12}, {20, 12},
		}}
		var warnings []string
		gpu.InjectOnOpen(gpu.Fault{Kind: gpu.FaultDeviceLost, After: calls})
		err = walk.Run(ctx, w, walk.Options{
			Scene: "speck.toml", Settings: sc.Settings, Window: win, Stdout: io.Discard, Warn: func(w string) { warnings = append(warnings, w) },
		})
		if !errors.Is(err, context.Canceled) || !strings.Contains(win.title, "20x12") ||
			len(warnings) != 2 || !strings.Contains(warnings[0], "GPU was lost") || !strings.Contains(warnings[1], "size") {
			t.Errorf("with a loss after %d calls, the walk ended with %v, the title %q and the warnings %q", calls, err, win.title, warnings)
		}
	}
}
