package walk

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/suggest"
)

const (
	// settlingFrames is how many frames a capture draws for its light to converge.
	settlingFrames = 16
	// sightLength is how far away --look-at is, in metres: rounding to mm must not turn the camera.
	sightLength = 1000
)

// printFlags prints the command if it is wanted, once the world has caught up with the settings.
func (s *session) printFlags() {
	if s.wantsFlags && s.work == nil {
		s.wantsFlags = false
		s.keepView()
		fmt.Fprintln(s.Stdout, s.captureCommand())
		s.tell("The command that captures this view is in the terminal")
	}
}

// captureSettings returns the settings and the number of frames with which a capture ends on the
// present view, with all that moves where it is now.
func (s *session) captureSettings() (c scene.Settings, frames int) {
	c = s.renderer.Settings()
	rounded := func(v float64) float64 { return float64(int64(math.Round(v*1000))) / 1000 }
	point := func(p mgl64.Vec3) scene.Optional[mgl64.Vec3] {
		return scene.Some(mgl64.Vec3{rounded(p[0]), rounded(p[1]), rounded(p[2])})
	}
	camera := s.pilot.camera()
	c.Camera, c.LookAt = point(camera.Position), point(camera.Position.Add(camera.Forward.Mul(sightLength)))
	c.FOV, c.Route, c.Altitude = camera.FOV, "", 0
	if !c.Sun.Set {
		c.Sun = s.site.world.RouteSun()
	}
	frames = min(settlingFrames, 1+int(s.seconds*c.FPS))
	c.Start = max(rounded(s.seconds-float64(frames-1)/c.FPS), 0)

	// The window's own choices, and what changes no picture.
	own := s.site.world.SceneSettings()
	c.Samples, c.Raster, c.Validate = s.Settings.Samples, s.Settings.Raster, s.Settings.Validate
	c.Streaming, c.Speed = own.Streaming, own.Speed
	return c, frames
}

// captureCommand returns the shell command that captures the present view. It gives each setting
// that the scene would give otherwise, or that the environment might.
func (s *session) captureCommand() string {
	c, frames := s.captureSettings()
	own := s.site.world.SceneSettings()
	words := []string{"firn capture", suggest.Path(s.Scene)}
	save := cmp.Or(s.viewSave.path, s.lastSave)
	if save != "" {
		words = append(words, suggest.Word("--load="+save))
	}
	for _, d := range scene.Declarations() {
		saved := save != "" && (d.Name == "start" || d.Name == "fov")
		pictorial := !d.Paces() && d.Name != "frames" && d.Name != "duration"
		if text := d.Get(c); saved || pictorial && (text != d.Get(own) || text != d.Get(s.Settings)) {
			words = append(words, suggest.Word("--"+d.Name+"="+text))
		}
	}
	return fmt.Sprintf("%s --frames=%d -o view.png", strings.Join(words, " "), frames)
}
