package walk

import (
	"fmt"

	"github.com/firn/firn/render"
)

// Figures are averaged over this many seconds: any faster, and they cannot be read.
const readoutSeconds = 0.5

// meter averages the statistics of finished frames.
type meter struct {
	sum, shown figures
	latest     render.Stats // without its passes
	fullBuilds int          // since the start
}

// figures are sums over some frames.
type figures struct {
	seconds      float64
	frames       int
	gpuMs, cpuMs float64
	tilesBuilt   int
}

func (m *meter) add(s *render.Stats) {
	m.sum.frames++
	m.sum.gpuMs += s.FrameMs
	m.sum.cpuMs += s.CPUMs
	m.sum.tilesBuilt += s.Snow.TilesBuilt
	m.fullBuilds += s.Snow.FullBuilds
	m.latest = *s
	m.latest.Passes = nil
}

// advance lets dt seconds pass, and reports whether there are new figures to show.
func (m *meter) advance(dt float64) bool {
	m.sum.seconds += dt
	if m.sum.seconds < readoutSeconds || m.sum.frames == 0 {
		return false
	}
	m.shown, m.sum = m.sum, figures{}
	return true
}

// title names the state that keys change, so that it can be seen with the overlay hidden.
func (s *session) title(sceneName string) string {
	c := s.tuner.Settings()
	return fmt.Sprintf("Firn | %s | %v | %v snow | %v", sceneName, c.Debug, c.SnowPath, c.Size)
}

// overlay returns the lines of the overlay.
func (s *session) overlay(m *meter) []string {
	var lines []string
	if !s.hideOverlay {
		lines = append(s.readout(m), "")
		lines = append(lines, s.help()...)
	}
	if s.notice != "" {
		lines = append(lines, s.notice)
	}
	return lines
}

func (s *session) readout(m *meter) []string {
	const mebibyte = 1 << 20
	c, f, snow, light := s.tuner.Settings(), m.shown, m.latest.Snow, m.latest.Reservoir
	frame, builtPerSecond := "measuring", 0.0
	if n := float64(f.frames); n > 0 {
		frame = fmt.Sprintf("%.2f ms GPU, %.2f ms CPU, %.1f fps", f.gpuMs/n, f.cpuMs/n, n/f.seconds)
		builtPerSecond = float64(f.tilesBuilt) / f.seconds
	}
	at := s.pilot.position
	return []string{
		"frame   " + frame + only(s.vsync, ", vsync"),
		fmt.Sprintf("snow    %v, %.0f of %g MiB, full builds %d", c.SnowPath, float64(snow.PeakBytes)/mebibyte, c.SnowBudget, m.fullBuilds),
		fmt.Sprintf("tiles   %d of %d, %d late, %.0f built/s", snow.Resident, snow.Slots, snow.Late, builtPerSecond),
		fmt.Sprintf("light   %v, spatial budget %g, spent %.2f", c.Sampler, c.SpatialBudget, float64(light.SpatialPixels)/float64(max(light.SurfacePixels, 1))),
		fmt.Sprintf("view    %d %v%s", c.Debug, c.Debug, only(s.frozen, ", culling frozen")),
		fmt.Sprintf("camera  %.1f, %.1f, %.1f, %s", at[0], at[1], at[2], s.motion(c.Route)),
	}
}

func (s *session) motion(route string) string {
	gait := "walking"
	switch {
	case s.onRoute && route != "":
		return "route " + route
	case s.pilot.flying:
		gait = "flying"
	}
	return fmt.Sprintf("%s at %.1f m/s", gait, s.pilot.speed(s.seconds))
}

func (s *session) help() []string {
	switch {
	case !s.showKeys && s.mouseCaptured:
		return []string{"WASD move  F fly  F1 all keys  Esc free mouse"}
	case !s.showKeys:
		return []string{"WASD move  click look  F1 all keys  Esc quit"}
	}
	lines := make([]string, len(keyHelp))
	for i, h := range keyHelp {
		lines[i] = fmt.Sprintf("%-14s %s", h.keys, h.does)
	}
	return lines
}

// only returns text if on is set, and else nothing.
func only(on bool, text string) string {
	if on {
		return text
	}
	return ""
}
