package stream

import (
	"fmt"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/snowmesh/field"
)

// A Layer is one kind of page at one resolution: a lattice of rectangles on the map. The
// outermost pages answer for all that lies beyond them.
type Layer struct {
	Name         string
	Level        int        // 0 is the finest
	Origin, Side mgl64.Vec2 // x and z of the first page's north-west corner, and of a page's size
	Pages        [2]int     // columns and rows
	Bytes        int        // that one page counts for against the budget
	Walkable     bool       // nobody can stand where its page is missing

	// Hold makes a page and keeps it for its readers, until Release. Workers call it side by side,
	// and may hold one page twice. It cannot fail: what cannot be read is made from something coarser.
	Hold, Release func(x, z int)
}

// Ground returns a layer for each mip of a field's ground and cover.
func Ground(f *field.Field) []*Layer {
	layers := make([]*Layer, f.Mips())
	for mip := range layers {
		g := f.Grid(mip)
		layers[mip] = &Layer{
			Name: fmt.Sprint("ground ", mip), Level: mip, Bytes: field.PageBytes, Walkable: mip == 0,
			Origin: mgl64.Vec2{g.X0, g.Z0}, Side: mgl64.Vec2{g.DX, g.DZ}.Mul(field.PageSize),
			Pages:   [2]int{(g.Width-1)/field.PageSize + 1, (g.Height-1)/field.PageSize + 1},
			Hold:    func(x, z int) { f.HoldPage(field.PageKey{Mip: mip, X: x, Z: z}) },
			Release: func(x, z int) { f.ReleasePage(field.PageKey{Mip: mip, X: x, Z: z}) },
		}
	}
	return layers
}

// Square returns the corners of a page.
func (l *Layer) Square(x, z int) (lo, hi mgl64.Vec2) {
	lo = l.Origin.Add(mgl64.Vec2{float64(x) * l.Side[0], float64(z) * l.Side[1]})
	return lo, lo.Add(l.Side)
}

// territory is Square, with the outermost pages going on for ever.
func (l *Layer) territory(x, z int) (lo, hi mgl64.Vec2) {
	const far = 1e12 // m
	lo, hi = l.Square(x, z)
	for axis, n := range [...]int{x, z} {
		if n == 0 {
			lo[axis] = -far
		}
		if n == l.Pages[axis]-1 {
			hi[axis] = far
		}
	}
	return lo, hi
}

func (l *Layer) index(axis int, at float64) int {
	return int(mgl64.Clamp(math.Floor((at-l.Origin[axis])/l.Side[axis]), 0, float64(l.Pages[axis]-1)))
}

// Touching lists the pages that a box touches, row by row.
func (l *Layer) Touching(lo, hi mgl64.Vec2) iter.Seq2[int, int] {
	return func(yield func(x, z int) bool) {
		west, east, south := l.index(0, lo[0]), l.index(0, hi[0]), l.index(1, hi[1])
		for z := l.index(1, lo[1]); z <= south; z++ {
			for x := west; x <= east; x++ {
				if !yield(x, z) {
					return
				}
			}
		}
	}
}
