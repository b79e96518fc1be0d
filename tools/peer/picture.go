package main

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"os"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/output"
)

// A picture is RGB radiance in cd/m², top row first.
type picture []float32

func (m *match) write(name string, p picture) error {
	data, err := binary.Append(nil, binary.LittleEndian, p)
	if err != nil {
		return err
	}
	return output.Write(m.path(name), data)
}

func (m *match) read(name string) (picture, error) {
	data, err := os.ReadFile(m.path(name))
	if err != nil {
		return nil, err
	}
	p := make(picture, 3*m.settings.Size.Width*m.settings.Size.Height)
	if len(data) != binary.Size(p) {
		return nil, fmt.Errorf("%s is not of size %v; take a new folder for each size", m.path(name), m.settings.Size)
	}
	_, err = binary.Decode(data, binary.LittleEndian, p)
	return p, err
}

// A part is one of the independent pictures whose mean is a converged one.
type part struct {
	name        string
	paths, seed int
}

// mostPaths is the most for a pixel of one part.
const mostPaths = 1024

// splits reports whether [partsOf] leaves none of so many paths out.
func splits(paths int) bool { return paths%(2*min(paths/2, mostPaths)) == 0 }

// partsOf splits so many paths a pixel into an even number of parts, so that more can be added later.
func partsOf(renderer string, paths int) []part {
	each := min(paths/2, mostPaths)
	parts := make([]part, paths/(2*each)*2)
	for i := range parts {
		parts[i] = part{fmt.Sprintf("%s-%d-%02d.rgb", renderer, each, i), each, i + 1}
	}
	return parts
}

func (m *match) missing(parts []part) []part {
	return slices.DeleteFunc(parts, func(p part) bool { return m.has(p.name) })
}

// converged returns the mean of a renderer's parts, and those of the even and the odd ones.
func (m *match) converged(renderer string, paths int) (whole picture, halves [2]picture, err error) {
	parts := partsOf(renderer, paths)
	for i, part := range parts {
		p, err := m.read(part.name)
		if err != nil {
			return nil, halves, fmt.Errorf("%w; the stage %s makes it", err, renderer)
		}
		if i == 0 {
			whole, halves = make(picture, len(p)), [2]picture{make(picture, len(p)), make(picture, len(p))}
		}
		for at, value := range p {
			whole[at] += value / float32(len(parts))
			halves[i%2][at] += 2 * value / float32(len(parts))
		}
	}
	return whole, halves, nil
}

var luminanceOf = mgl64.Vec3{0.2126, 0.7152, 0.0722}

func (p picture) luminances() []float64 {
	all := make([]float64, len(p)/3)
	for i := range all {
		all[i] = luminanceOf.Dot(mgl64.Vec3{float64(p[3*i]), float64(p[3*i+1]), float64(p[3*i+2])})
	}
	return all
}

func (p picture) median() float64 {
	all := p.luminances()
	slices.Sort(all)
	return all[len(all)/2]
}

// A film turns either renderer's radiance into sRGB codes, by the curve x/(1+x).
type film struct {
	width, height int
	exposure      float64
}

func (f film) develop(p picture) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, f.width, f.height))
	for i, value := range p {
		x := f.exposure * max(float64(value), 0)
		img.Pix[i/3*4+i%3], img.Pix[i/3*4+3] = code(x/(1+x)), 255
	}
	return img
}

func code(linear float64) uint8 {
	if linear <= 0.0031308 {
		return uint8(255*12.92*linear + 0.5)
	}
	return uint8(255*(1.055*math.Pow(linear, 1/2.4)-0.055) + 0.5)
}
