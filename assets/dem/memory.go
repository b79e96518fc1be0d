package dem

import (
	"image"
	"sync"

	"github.com/firn/firn/assets/crs"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/internal/parallel"
)

// generated is a source whose heights are made when they are first read.
type generated struct {
	width, height int
	cell          float64
	heights       func() heightmap.Map
}

func (g *generated) Size() (width, height int)             { return g.width, g.height }
func (g *generated) Cell() (x, z float64)                  { return g.cell, g.cell }
func (g *generated) Step() float64                         { return 0 }
func (g *generated) Placement() crs.Placement              { return crs.Placement{} }
func (g *generated) Location() (lat, lon float64, ok bool) { return 0, 0, false }

func (g *generated) Read(window image.Rectangle, into []float32) error {
	if err := checkWindow(g, window, into); err != nil || window.Empty() {
		return err
	}
	heights := g.heights()
	for j := range window.Dy() {
		copy(into[j*window.Dx():], heights.Row(window.Min.Y + j)[window.Min.X:window.Max.X])
	}
	return nil
}

// Flat returns level ground at y = 0, size metres square. A size of 0 means
// [DefaultSize].
func Flat(size float64) Source {
	const side = 32
	if size == 0 {
		size = DefaultSize
	}
	return Function(side, side, size/side, func(_, _ float64) float64 { return 0 })
}

// Function returns width × height samples of y, cell metres apart and centred on
// x = z = 0. It may call y from several goroutines at once. NaN makes a void.
func Function(width, height int, cell float64, y func(x, z float64) float64) Source {
	return &generated{width, height, cell, sync.OnceValue(func() heightmap.Map {
		m := heightmap.New(width, height)
		parallel.Rows(height, func(j int) {
			z := (float64(j) - float64(height-1)/2) * cell
			row := m.Row(j)
			for i := range row {
				row[i] = float32(y((float64(i)-float64(width-1)/2)*cell, z))
			}
		})
		return m
	})}
}
