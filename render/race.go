package render

import (
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu"
)

// raceFrames is how many frames each rasterizer draws. The best one counts.
const raceFrames = 4

// chooseRaster says what RasterAuto means. Headless, no timing may reach the
// result. A window races the two once per device and driver, and remembers.
func (r *Renderer) chooseRaster(s scene.Settings) (scene.Raster, error) {
	info := r.device.Info()
	switch {
	case !info.Features.Atomics64:
		return scene.RasterHardware, nil
	case r.options.Window == nil:
		return scene.RasterCompute, nil
	case r.fastest != scene.RasterAuto:
		return r.fastest, nil
	}
	memo := rasterMemo(info)
	if text, err := os.ReadFile(memo); err == nil && r.fastest.UnmarshalText(text) == nil && r.fastest != scene.RasterAuto {
		return r.fastest, nil
	}

	winner, best := scene.RasterCompute, math.Inf(1)
	for _, s.Raster = range []scene.Raster{scene.RasterCompute, scene.RasterHardware} {
		ms, err := r.timeRaster(s)
		if err != nil {
			return scene.RasterAuto, err
		}
		if ms < best {
			winner, best = s.Raster, ms
		}
	}
	r.fastest = winner
	// Without a cache folder the race is simply run again next time.
	if memo != "" && os.MkdirAll(filepath.Dir(memo), 0o750) == nil {
		_ = os.WriteFile(memo, []byte(winner.String()), 0o600)
	}
	return winner, nil
}

// rasterMemo is the file that names a device's faster rasterizer, or "".
func rasterMemo(info gpu.Info) string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	sum := sha256.Sum256([]byte(info.UUID + info.Name + info.Driver))
	return filepath.Join(dir, "firn", fmt.Sprintf("raster-%x", sum[:8]))
}

// timeRaster draws the world's first view with the settings' rasterizer, and
// returns its best time in ms.
func (r *Renderer) timeRaster(s scene.Settings) (float64, error) {
	if err := r.apply(s); err != nil {
		return 0, err
	}
	if err := r.device.Finish(); err != nil {
		return 0, err
	}
	best := math.Inf(1)
	r.device.OnFinished(func(_ gpu.Ticket, t *gpu.Timings) { best = min(best, t.Total) })
	defer r.device.OnFinished(r.finished)
	defer r.Reset()
	for range raceFrames {
		if err := r.drawSurfacesOnly(Frame{Camera: r.world.Camera}); err != nil {
			return 0, err
		}
	}
	err := r.device.Finish()
	return best, err
}

func (r *Renderer) drawSurfacesOnly(fr Frame) error {
	if err := r.aim(fr); err != nil {
		return err
	}
	f, err := r.device.Begin()
	if err != nil {
		return err
	}
	r.drawSurfaces(f, &r.main)
	_, err = f.Submit()
	return err
}
