package mesh

import (
	"image"
	"math"
	"sync"
)

// srgbCodes holds the code of each linear value, indexed by its square root so that dark
// colours keep their precision.
var srgbCodes = func() (codes [1024]uint8) {
	for i := range codes {
		linear := math.Pow(ratio(i, len(codes)-1), 2)
		v := 12.92 * linear
		if linear > 0.0031308 {
			v = 1.055*math.Pow(linear, 1/2.4) - 0.055
		}
		codes[i] = uint8(255*v + 0.5)
	}
	return codes
}()

func encode(c vec) [4]uint8 {
	const last = len(srgbCodes) - 1
	code := func(v float64) uint8 {
		if v <= 0 {
			return 0
		}
		return srgbCodes[min(int(math.Sqrt(v)*float64(last)+0.5), last)]
	}
	return [4]uint8{code(c.x), code(c.y), code(c.z), 255}
}

// pattern is a procedural texture, which is made when it is first used.
type pattern struct {
	side       int     // texels, a power of two
	metres     float64 // after which it repeats
	lengthwise bool    // its grain follows the long side of a face, and not the level one
	colour     func(u, v float64) vec

	once sync.Once
	made Texture
	mean vec
}

// texture returns the pattern's image and its mean linear colour.
func (p *pattern) texture() (*Texture, vec) {
	p.once.Do(func() {
		n := p.side
		texels := make([]vec, n*n)
		for i := range texels {
			c := p.colour((float64(i%n)+0.5)/float64(n), (float64(i/n)+0.5)/float64(n))
			texels[i] = vec{min(c.x, 1), min(c.y, 1), min(c.z, 1)}
		}
		for ; n > 0; n /= 2 {
			mip := image.NewRGBA(image.Rect(0, 0, n, n))
			for i, c := range texels[:n*n] {
				*(*[4]uint8)(mip.Pix[4*i:]) = encode(c)
			}
			p.made.Mips = append(p.made.Mips, mip)
			for i := range (n / 2) * (n / 2) {
				j := 2 * (i/(n/2)*n + i%(n/2))
				texels[i] = texels[j].add(texels[j+1]).add(texels[j+n]).add(texels[j+n+1]).times(0.25)
			}
		}
		p.mean = texels[0]
	})
	return &p.made, p.mean
}
