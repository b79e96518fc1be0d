package post

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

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
	t                    testing.TB
	device               *gpu.Device
	post                 *Post
	paint                *gpu.Pipeline
	pixels               *gpu.Buffer
	radiance, glare, out *gpu.Image
	codes, veil, meter   *gpu.Buffer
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
		t: t, device: d, post: p,
		paint:    s.Compute(shaders.Load("post/probe.comp")),
		pixels:   s.Buffer("pixels", 16*size.X*size.Y),
		radiance: s.Image("radiance", size.X, size.Y, gpu.RGBA32F),
		glare:    s.Image("glare", grid.X, grid.Y, gpu.RGBA32F),
		out:      s.Image("out", size.X, size.Y, gpu.RGBA8),
		codes:    s.Readback("codes", 4*size.X*size.Y),
		veil:     s.Readback("veil", 16*grid.X*grid.Y),
		meter:    s.Readback("meter", p.meter.state.Size()),
	}
}

func smallDarkroom(t *testing.T) *darkroom { return newDarkroom(t, image.Pt(80, 40), image.Pt(40, 20)) }

func (r *darkroom) fill(f *gpu.Frame, img *gpu.Image, l light) {
	width, height := img.Size()
	pixels := make([]mgl32.Vec4, width*height)
	for i := range pixels {
		pixels[i] = l(i%width, i/width).Vec4(1)
	}
	f.Upload(r.pixels, 0, gpu.SliceBytes(pixels))
	f.Compute(r.paint, gpu.Read(r.pixels), gpu.Write(img)).Over(width, height)
}

func (r *darkroom) develop(radiance, glare light, p Params) *image.RGBA {
	r.t.Helper()
	gputest.Run(r.t, r.device, func(f *gpu.Frame) {
		r.fill(f, r.radiance, radiance)
		r.fill(f, r.glare, glare)
		r.post.Develop(f, r.radiance, r.glare, r.out, p)
		f.CopyImage(r.codes, 0, r.out)
		f.CopyImage(r.veil, 0, r.post.bloom.veil)
		f.Copy(r.meter, r.post.meter.state)
	})
	return &image.RGBA{Pix: slices.Clone(r.codes.Bytes()), Stride: 4 * r.post.size.X, Rect: image.Rectangle{Max: r.post.size}}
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
