package mesh

import (
	"image"
	"math"
)

// Content says what the codes of an image mean, and so how they are averaged.
type Content uint8

// The kinds of content.
const (
	Data   Content = iota // linear values
	Colors                // sRGB codes
	Cutout                // sRGB codes that count by their alpha, so that no colour bleeds out of holes
)

// linearBits is the precision of the linear values that mips are averaged in.
const linearBits = 14

var linears, codes = func() (linears [256]uint32, codes [1 << linearBits]uint8) {
	for code := range linears {
		linears[code] = uint32(math.Round(float64(Linear(uint8(code))) * float64(len(codes)-1)))
	}
	code := 0
	for i := range codes {
		if code < 255 && 2*uint32(i) > linears[code]+linears[code+1] {
			code++
		}
		codes[i] = uint8(code)
	}
	return linears, codes
}()

var exactLinears = func() (values [256]float32) {
	for code := range values {
		v := float64(code) / 255
		if values[code] = float32(v / 12.92); v > 0.04045 {
			values[code] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return values
}()

// Linear returns the value, from 0 to 1, of an sRGB code.
func Linear(code uint8) float32 { return exactLinears[code] }

// Code returns the sRGB code that is nearest to a linear value.
func Code(linear float32) uint8 {
	return codes[int(min(max(linear, 0), 1)*float32(len(codes)-1)+0.5)]
}

// NewTexture makes the mips of an image, whose colours are not multiplied by its alpha. It keeps
// those with no side over most texels.
func NewTexture(full *image.RGBA, content Content, most int) *Texture {
	t := &Texture{}
	for mip := full; ; mip = halve(mip, content) {
		side := max(mip.Rect.Dx(), mip.Rect.Dy())
		if side <= max(most, 1) {
			t.Mips = append(t.Mips, mip)
		}
		if side <= 1 {
			return t
		}
	}
}

// halve averages blocks of 2 by 2 texels. Along an odd side the last block takes three.
func halve(from *image.RGBA, content Content) *image.RGBA {
	width, height := from.Rect.Dx(), from.Rect.Dy()
	to := image.NewRGBA(image.Rect(0, 0, max(width/2, 1), max(height/2, 1)))
	end := func(i, count, all int) int {
		if i == count-1 {
			return all
		}
		return 2*i + 2
	}
	for y := range to.Rect.Dy() {
		rows := from.Pix[2*y*from.Stride:]
		for x := range to.Rect.Dx() {
			columns, lines := end(x, to.Rect.Dx(), width)-2*x, end(y, to.Rect.Dy(), height)-2*y
			out := (*[4]uint8)(to.Pix[y*to.Stride+4*x:])
			if columns == 2 && lines == 2 && content != Cutout {
				meanOfFour(out, (*[8]uint8)(rows[8*x:]), (*[8]uint8)(rows[from.Stride+8*x:]), content)
			} else {
				meanOfBlock(out, rows[8*x:], from.Stride, columns, lines, content)
			}
		}
	}
	return to
}

func meanOfFour(out *[4]uint8, a, b *[8]uint8, content Content) {
	plain := func(i int) uint8 {
		return uint8((uint32(a[i]) + uint32(a[i+4]) + uint32(b[i]) + uint32(b[i+4]) + 2) / 4)
	}
	if content == Data {
		*out = [4]uint8{plain(0), plain(1), plain(2), plain(3)}
		return
	}
	light := func(i int) uint8 { return codes[(linears[a[i]]+linears[a[i+4]]+linears[b[i]]+linears[b[i+4]]+2)/4] }
	*out = [4]uint8{light(0), light(1), light(2), plain(3)}
}

func meanOfBlock(out *[4]uint8, block []uint8, stride, columns, lines int, content Content) {
	var sums [3]uint32
	var alpha, total uint32
	for y := range lines {
		for x := range columns {
			texel, weight := (*[4]uint8)(block[y*stride+4*x:]), uint32(1)
			if content == Cutout {
				weight += 16 * uint32(texel[3])
			}
			for i := range sums {
				if content == Data {
					sums[i] += uint32(texel[i])
				} else {
					sums[i] += weight * linears[texel[i]]
				}
			}
			alpha, total = alpha+uint32(texel[3]), total+weight
		}
	}
	for i, sum := range sums {
		if mean := (sum + total/2) / total; content == Data {
			out[i] = uint8(mean)
		} else {
			out[i] = codes[mean]
		}
	}
	count := uint32(columns * lines)
	out[3] = uint8((alpha + count/2) / count)
}
