package render_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/shade"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// clayAlbedo is that of every surface under --clay.
const clayAlbedo = 0.8

// Scenes for lighting start with bare, level ground at y = 0 and one of these skies.
const (
	bareGround = "terrain = { kind = 'flat', size = 100.0 }\nsnow = { depth = 0.0, relief = 0.0 }\n"
	darkGround = bareGround + "sky = { model = 'none' }\n"
	greyGround = bareGround + "sky = { model = 'uniform', luminance = 100.0 }\n"
)

func lookingDownFrom(height float64) string {
	return fmt.Sprintf("camera = { position = [0.0, %g, 0.0], look_at = [0.0, 0.0, 0.0] }\n", height)
}

func lampAt(x, y, z, candela, radius float64) string {
	return fmt.Sprintf("[[lamp]]\nposition = [%g, %g, %g]\ncandela = %g\nradius = %g\n", x, y, z, candela, radius)
}

func boxAt(centre, size mgl64.Vec3) string {
	return fmt.Sprintf("[[body]]\nposition = [%g, %g, %g]\nsize = [%g, %g, %g]\n", centre[0], centre[1], centre[2], size[0], size[1], size[2])
}

// A studio is one clay renderer that shows scene after scene, because a
// software device takes seconds to compile the shaders for each new one.
type studio struct {
	*rig
	defaults scene.Settings
}

func newStudio(t *testing.T) studio {
	r := newRig(t, darkGround, func(s *scene.Settings) { s.Clay = true })
	return studio{r, r.settings}
}

func (s studio) run(name string, test func(t *testing.T, s studio)) {
	s.t.Run(name, func(t *testing.T) {
		outer := s.t
		s.t = t
		defer func() { s.t = outer }()
		test(t, s)
	})
}

// set starts afresh on a scene, with the default settings and these changes.
func (s studio) set(text string, changes ...func(*scene.Settings)) {
	s.t.Helper()
	sc, err := scene.Parse("test.toml", []byte(text))
	must(s.t, err)
	s.settings = s.defaults
	for _, change := range changes {
		change(&s.settings)
	}
	s.world, err = world.New(sc, s.settings)
	must(s.t, err)
	s.route, err = s.world.Route(s.settings)
	must(s.t, err)
	must(s.t, s.Configure(s.settings))
	must(s.t, s.SetWorld(s.world))
}

// A lit is a picture's radiance, and the geometry behind it.
type lit struct{ radiance, position, normal, depth render.Plane }

// light draws so many frames from the start, and returns the last.
func (s studio) light(frames int) lit {
	s.t.Helper()
	s.draw(0, frames-1)
	aovs := []render.AOV{render.AOVRadiance, render.AOVPosition, render.AOVNormal, render.AOVDepth}
	p := s.capture(s.frame(frames-1), render.Request{AOVs: aovs}).AOVs
	return lit{p[0], p[1], p[2], p[3]}
}

func vectorAt(p render.Plane, x, y int) mgl64.Vec3 {
	v := p.Data[(y*p.Width+x)*3:]
	return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

// sitePosition is where a work pixel's sample lay on a frame, on level ground seen from above.
func sitePosition(position render.Plane, x, y, frame int) mgl64.Vec3 {
	pixel, jitter := vectorAt(position, 1, 1).Sub(vectorAt(position, 0, 0)), shade.Jitter(frame)
	return vectorAt(position, 2*x+1, 2*y+1).Add(mgl64.Vec3{jitter.X() * pixel.X(), 0, jitter.Y() * pixel.Z()})
}

// legendColour is the colour that a view's legend gives a label.
func legendColour(view scene.View, label string) color.RGBA {
	keys := view.Legend().Keys
	return keys[slices.IndexFunc(keys, func(k scene.Key) bool { return k.Meaning == label })].Color
}

func isSkyAt(depth render.Plane, x, y int) bool {
	return math.IsInf(float64(depth.Data[y*depth.Width+x]), 1)
}

func (l lit) bounds() image.Rectangle { return image.Rect(0, 0, l.radiance.Width, l.radiance.Height) }

func (l lit) brightness(x, y int) float64 {
	c := vectorAt(l.radiance, x, y)
	return (c[0] + c[1] + c[2]) / 3
}

// unshadowed is the radiance that lamps wholly above its horizon give a pixel's
// clay. That holds for spheres as for points.
func (l lit) unshadowed(lamps []world.Lamp, x, y int) mgl64.Vec3 {
	var sum mgl64.Vec3
	for _, lamp := range lamps {
		to := lamp.Position.Sub(vectorAt(l.position, x, y))
		cosine := max(to.Normalize().Dot(vectorAt(l.normal, x, y)), 0)
		sum = sum.Add(lamp.Intensity.Mul(clayAlbedo / math.Pi * cosine / to.LenSqr()))
	}
	return sum
}

// worstError is the largest relative error, in any channel of an area, against
// the unshadowed light. A NaN is infinitely wrong.
func (l lit) worstError(lamps []world.Lamp, area image.Rectangle) float64 {
	var worst float64
	for x, y := range pixelsIn(area) {
		want := l.unshadowed(lamps, x, y)
		for c, got := range vectorAt(l.radiance, x, y) {
			worst = max(worst, math.Abs(got/want[c]-1))
		}
	}
	if math.IsNaN(worst) {
		return math.Inf(1)
	}
	return worst
}

func pixelsIn(area image.Rectangle) func(func(x, y int) bool) {
	return func(yield func(x, y int) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// An estimate gathers independent values of one quantity.
type estimate struct{ n, sum, squares float64 }

func (e *estimate) add(x float64) { e.n, e.sum, e.squares = e.n+1, e.sum+x, e.squares+x*x }

func (e estimate) mean() float64 { return e.sum / e.n }

// standardError takes a single value to be exact.
func (e estimate) standardError() float64 {
	return math.Sqrt(max(e.squares/e.n-e.mean()*e.mean(), 0) / max(e.n-1, 1))
}
