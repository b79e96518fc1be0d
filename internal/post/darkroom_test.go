package post

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/x448/float16"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// light gives each pixel's radiance, in cd/m².
type light func(x, y int) mgl32.Vec3

func grey(luminance float32) mgl32.Vec3 { return mgl32.Vec3{luminance, luminance, luminance} }

func even(color mgl32.Vec3) light { return func(int, int) mgl32.Vec3 { return color } }

var (
	dark = even(grey(0))
	auto = Params{Auto: true, Memory: 1}
)

// darkroom is a Post with its inputs and outputs.
type darkroom struct {
	t                       testing.TB
	device                  *gpu.Device
	post                    *Post
	paint                   *gpu.Pipeline
	pixels, radiance, glare *gpu.Buffer
	out                     *gpu.Image
	codes, bloom, meter     *gpu.Buffer
	pallor                  float32 // of every pixel
	grid                    image.Point
}

func newDarkroom(t testing.TB, size, grid image.Point) *darkroom {
	t.Helper()
	d := gputest.Device(t)
	p, err := New(d, size, grid)
	if err != nil {
		t.Fatal(err)
	}
	s := d.Scope("test")
	t.Cleanup(p.Close)
	t.Cleanup(s.Free)
	return &darkroom{
		t: t, device: d, post: p, grid: grid, pallor: 1,
		paint:    s.Compute(shaders.Load("post/probe.comp")),
		pixels:   s.Buffer("pixels", 16*size.X*size.Y),
		radiance: s.Buffer("radiance", layout.RadianceBytes*size.X*size.Y),
		glare:    s.Buffer("glare", 4*(layout.GlareWords+2)*grid.X*grid.Y),
		out:      s.Image("out", size.X, size.Y, gpu.RGBA8),
		codes:    s.Readback("codes", 4*size.X*size.Y),
		bloom:    s.Readback("bloom", 8*int(p.sizes.Bloom[0]*p.sizes.Bloom[1])),
		meter:    s.Readback("meter", p.meter.state.Size()),
	}
}

func smallDarkroom(t *testing.T) *darkroom { return newDarkroom(t, image.Pt(80, 40), image.Pt(40, 20)) }

// A lamp is a spot of white glare. Lengths are in work pixels.
type lamp struct{ x, y, width, exposed float64 }

// glareOf sums lamps as lib/glare.glsl reads them.
func (r *darkroom) glareOf(lamps []lamp) []uint32 {
	cells := r.grid.X * r.grid.Y
	words := make([]uint32, (layout.GlareWords+2)*cells)
	tiles := r.grid.Div(layout.GlareTile).Add(image.Pt(1, 1))
	for _, l := range lamps {
		x, y := math.Floor(l.x), math.Floor(l.y)
		for plane, share := range []float64{1, 1, 1, (l.x - x + 0.5) / 2, (l.y - y + 0.5) / 2, l.width / 2} {
			words[plane*cells+int(y)*r.grid.X+int(x)] += uint32(share * l.exposed / layout.GlareUnit)
		}
		for i := range tiles.X * tiles.Y {
			origin := image.Pt(i%tiles.X-1, i/tiles.X-1).Mul(layout.GlareTile)
			if at := image.Pt(int(x), int(y)).Sub(origin); at.In(image.Rect(0, 0, 8, 8)) {
				words[layout.GlareWords*cells+2*i+at.Y/4] |= 1 << (at.Y%4*8 + at.X)
			}
		}
	}
	return words
}

func (r *darkroom) develop(radiance light, p Params, lamps ...lamp) *image.RGBA {
	r.t.Helper()
	width, height := r.out.Size()
	pixels := make([]mgl32.Vec4, width*height)
	for i := range pixels {
		pixels[i] = radiance(i%width, i/width).Vec4(r.pallor)
	}
	gputest.Run(r.t, r.device, func(f *gpu.Frame) {
		f.Upload(r.pixels, 0, gpu.SliceBytes(pixels))
		f.Compute(r.paint, gpu.Read(r.pixels), gpu.Write(r.radiance)).Over(len(pixels))
		f.Upload(r.glare, 0, gpu.SliceBytes(r.glareOf(lamps)))
		f.Copy(r.meter, r.post.Meter(f, r.radiance, p))
		r.post.Develop(f, r.radiance, r.glare, r.out)
		f.CopyImage(r.codes, 0, r.out)
		f.CopyImage(r.bloom, 0, r.post.bloom.sum)
	})
	return &image.RGBA{Pix: slices.Clone(r.codes.Bytes()), Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
}

// scattered is the mean exposed value of the last picture's bloom.
func (r *darkroom) scattered() (mean float64) {
	texels := gpu.View[[4]float16.Float16](r.bloom)
	for _, texel := range texels {
		mean += float64(texel[1].Float32()) * layout.BloomUnit / float64(len(texels))
	}
	return mean
}

// exposure is that of the last picture.
func (r *darkroom) exposure() float64 {
	return float64(gpu.View[layout.MeterState](r.meter)[0].Exposure)
}

// meanCode averages the dither away.
func meanCode(picture *image.RGBA) (mean [3]float64) {
	for i, code := range picture.Pix {
		if i%4 < 3 {
			mean[i%4] += float64(code) * 4 / float64(len(picture.Pix))
		}
	}
	return mean
}
