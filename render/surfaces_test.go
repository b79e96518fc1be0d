package render_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/testfiles"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// Scenes for tests of the snow's shape. With no sun they draw no cascades.
const (
	smallRange = "[terrain]\nkind = \"alpine\"\nsize = 3000.0\n"
	noSky      = "[sky]\nmodel = \"none\"\n"
	lowSun     = "[sky]\nsun = [160.0, 14.0]\n"
	walker     = "[camera]\nposition = [3.0, 40.0]\nlook_at = [30.0, -60.0]\n"
)

// realSlope is steep lidar terrain, between 1,300 and 2,900 m.
func realSlope(t *testing.T) string {
	t.Helper()
	return fmt.Sprintf("[terrain]\nfile = %q\n", testfiles.Path(t, "dem/tyrol_mal_5m.tif"))
}

func sized(width, height int) func(*scene.Settings) {
	return func(s *scene.Settings) { s.Size = scene.Size{Width: width, Height: height} }
}

func onRoute(name string) func(*scene.Settings) {
	return func(s *scene.Settings) { s.Route = name }
}

func legacyPath(s *scene.Settings)     { s.SnowPath = scene.SnowLegacy }
func hardwareRaster(s *scene.Settings) { s.Raster = scene.RasterHardware }

// effort is how much of something a test does: little on a software device, and
// more where that costs nothing.
func (r *rig) effort(software, gpu int) int {
	if r.Device().Software {
		return software
	}
	return gpu
}

func (r *rig) surfaces(f render.Frame) render.Surfaces {
	r.t.Helper()
	s, err := r.Surfaces(f)
	must(r.t, err)
	return s
}

func (r *rig) lastSnow() render.SnowStats {
	return r.stats[len(r.stats)-1].Snow
}

// standing is a camera some way above the snow, with a compass heading and a pitch.
func (r *rig) standing(x, z, above, heading, pitch, fov float64) world.Camera {
	from := mgl64.Vec3{x, r.world.Field.Surface(x, z, 0) + above, z}
	east, north := math.Sincos(mgl64.DegToRad(heading))
	return world.LookAt(from, from.Add(mgl64.Vec3{east, math.Tan(mgl64.DegToRad(pitch)), -north}), fov)
}

// unproject is the world position at a pixel's centre and a depth.
func (r *rig) unproject(c world.Camera, pixel int, depth float64) mgl64.Vec3 {
	w, h := float64(r.settings.Size.Width), float64(r.settings.Size.Height)
	x, y := float64(pixel%r.settings.Size.Width)+0.5, float64(pixel/r.settings.Size.Width)+0.5
	perPixel := 2 * math.Tan(mgl64.DegToRad(c.FOV)/2) / h
	p := c.Forward.Add(c.Right().Mul((x - w/2) * perPixel)).Add(c.Up.Mul((h/2 - y) * perPixel)).Mul(depth)
	if radius := r.EarthRadius(); radius > 0 {
		p[1] += (p.X()*p.X() + p.Z()*p.Z()) / (2 * radius)
	}
	return c.Position.Add(p)
}

// agreement is the share of pixels whose depths are within 2 mm or 0.1%.
func agreement(a, b render.Surfaces) float64 {
	same := 0
	for i, d := range a.Depth {
		if e := b.Depth[i]; d == e || math.Abs(d-e) <= max(0.002, 0.001*min(d, e)) {
			same++
		}
	}
	return float64(same) / float64(len(a.Depth))
}

func groundShare(s render.Surfaces) float64 {
	ground := 0
	for _, d := range s.Depth {
		if !math.IsInf(d, 1) {
			ground++
		}
	}
	return float64(ground) / float64(len(s.Depth))
}

// holes counts pixels of sky below ground. For a level camera above the terrain,
// each column of pixels is a vertical plane, so there must be none.
func holes(s render.Surfaces, width int) int {
	count := 0
	for x := range width {
		under := false
		for i := x; i < len(s.Depth); i += width {
			if !math.IsInf(s.Depth[i], 1) {
				under = true
			} else if under {
				count++
			}
		}
	}
	return count
}
