package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Finish is what an imported material has beyond a colour and a glow.
type Finish struct {
	Color, Glow Map // sRGB codes, which multiply the material's Color and Emission
	Gloss       Map // green multiplies Roughness, and blue Metallic
	Normal      Map // in the frame of +u, -v and the surface's normal

	Metallic, Roughness float32
	Bumpiness           float32 // multiplies the slopes of Normal
	TwoSided            bool
	Mask                Mask
	Unsampled           bool // its glow has no panes, so only bounces find it
}

// A triangle whose glow has a texture is cut in four, up to MostQuarterings times, until its
// panes are no larger than PaneArea, in m².
const (
	PaneArea        = 0.25
	MostQuarterings = 4
)

// Quarterings returns how often a glowing triangle of some area is cut in four to make its panes.
func (f *Finish) Quarterings(area float32) (count int) {
	for ; f.Glow.Texture != nil && area > PaneArea && count < MostQuarterings; area /= 4 {
		count++
	}
	return count
}

// Mask cuts holes in a surface. The opacity at a point is Bias + Gain times one channel of the
// map, all times the alpha of the vertices. The zero Mask cuts none.
type Mask struct {
	Map
	Channel    int
	Bias, Gain float32
	Seen       float32 // the least opacity that is drawn
	Shadow     float32 // the least that stops the light of lamps and the sun; not under Seen
	Glass      bool    // it bears snow even where it is not drawn
	Blended    bool    // the file means it to be blended, so it is glass wherever it is not nearly opaque
}

// Cutoffs of opacity.
const (
	NearlyOpaque = 0.95
	Unreached    = 2
)

// Wrap says what lies beyond the edge of a texture.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Map lays a texture on a surface. With no Texture it is white.
type Map struct {
	Texture  *Texture
	Rows     [2]mgl32.Vec3 // take (u, v, 1) to the texture's unit square
	SecondUV bool          // it uses the vertices' UV2
	Wrap     [2]Wrap
	Nearest  bool // texels that are larger than a pixel show as squares
}

// At returns where a vertex lies in the map's texture.
func (m *Map) At(v *Vertex) mgl32.Vec2 {
	uv := v.UV.Vec3(1)
	if m.SecondUV {
		uv = v.UV2.Vec3(1)
	}
	return mgl32.Vec2{m.Rows[0].Dot(uv), m.Rows[1].Dot(uv)}
}

// Texel returns the codes at a place in one of the texture's mips.
func (m *Map) Texel(at mgl32.Vec2, mip int) [4]uint8 {
	image := m.Texture.Mips[mip]
	x, y := m.Wrap[0].texel(at[0], image.Rect.Dx()), m.Wrap[1].texel(at[1], image.Rect.Dy())
	return [4]uint8(image.Pix[y*image.Stride+4*x:])
}

func (w Wrap) texel(coordinate float32, size int) int {
	t := float64(coordinate)
	switch w {
	case Repeat:
		t -= math.Floor(t)
	case Mirror:
		t = 1 - math.Abs(t-2*math.Floor(t/2)-1)
	}
	return min(max(int(min(t, 1)*float64(size)), 0), size-1)
}

// SecondUV reports whether any of the maps uses the vertices' UV2.
func (f *Finish) SecondUV() bool {
	return f.Color.SecondUV || f.Glow.SecondUV || f.Gloss.SecondUV || f.Normal.SecondUV || f.Mask.SecondUV
}
