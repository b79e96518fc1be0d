package measure

import (
	"image"
	"image/color"
	"sync"

	"gonum.org/v1/plot/palette/moreland"

	"github.com/firn/firn/internal/capture/encode"
)

// ramp runs from black through blue, red and yellow to white, evenly in lightness.
var ramp = sync.OnceValue(func() []color.RGBA {
	colours := moreland.ExtendedBlackBody().Palette(256).Colors()
	table := make([]color.RGBA, len(colours))
	for i, c := range colours {
		table[i] = color.RGBAModel.Convert(c).(color.RGBA)
	}
	return table
})

// heat gives the colour of a value from 0 to 1.
func heat(v float64) color.RGBA {
	table := ramp()
	return table[int(v*float64(len(table)-1)+0.5)]
}

// paint gives a PNG whose pixel i, counted row by row, has the colour at(i).
func paint(size image.Point, at func(i int) color.RGBA) []byte {
	img := image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		img.SetRGBA(i%size.X, i/size.X, at(i))
	}
	return new(encode.Encoder).PNG(img)
}

func (d difference) errorMap(m mask) []byte {
	return paint(d.a.size(), func(i int) color.RGBA {
		if !m.has(i) {
			return heat(0)
		}
		return heat(float64(d.flip[i]))
	})
}
