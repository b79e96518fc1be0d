package assembly

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
)

// A floorPlan is a plot on a grid along its own axes.
type floorPlan struct {
	size       image.Point
	under, due []bool // under a roof; and not yet in a rectangle
}

// roofs covers a plot with overlapping rectangles, the largest first.
func (p *plot) roofs(height float64) (masses []mesh.Mass) {
	const (
		mostSide, mostRoofs = 256, 48
		annex               = 1  // m of height for all but the first, since their drifts add up
		widest              = 80 // m; the snow heeds no larger obstacle
	)
	extent, turn := p.hi.Sub(p.lo), mgl64.Rotate2D(p.turn)
	cell := max(p.cell, max(extent[0], extent[1])/mostSide)
	f := floorPlan{size: image.Pt(int(math.Round(extent[0]/cell)), int(math.Round(extent[1]/cell)))}
	for i := range f.size.X * f.size.Y {
		at := turn.Mul2x1(p.lo.Add(mgl64.Vec2{float64(i%f.size.X) + 0.5, float64(i/f.size.X) + 0.5}.Mul(cell))).Sub(p.corner)
		column, row := int(at[0]/p.cell+0.5), int(at[1]/p.cell+0.5)
		f.under = append(f.under, column >= 0 && column < p.columns && row >= 0 && row < p.rows && p.label[row*p.columns+column] == p.number)
	}
	f.due = append(f.due, f.under...)
	for range mostRoofs {
		r := f.largest(int(math.Ceil(narrowest / cell)))
		if r.Empty() {
			break
		}
		r = f.take(r)
		size := mgl64.Vec2{float64(r.Dx()), float64(r.Dy())}.Mul(cell)
		across, down := math.Ceil(size[0]/widest), math.Ceil(size[1]/widest)
		half := mgl64.Vec2{size[0] / across / 2, size[1] / down / 2}
		for i := range int(min(across*down, 1024)) {
			tile := mgl64.Vec2{(2*math.Mod(float64(i), across) + 1) * half[0], (2*math.Floor(float64(i)/across) + 1) * half[1]}
			centre := p.lo.Add(mgl64.Vec2{float64(r.Min.X), float64(r.Min.Y)}.Mul(cell)).Add(tile)
			masses = append(masses, mesh.Mass{Form: mesh.Roofed, Centre: turn.Mul2x1(centre), Half: half, Height: height, Turn: p.turn})
		}
		height = min(height, annex)
	}
	return masses
}

// largest returns the largest rectangle of cells that are due, with no side under least.
func (f *floorPlan) largest(least int) (best image.Rectangle) {
	runs := make([]int, f.size.X+1) // of due cells that end in this row, and one of none
	var rising []int
	for y := range f.size.Y {
		for x, due := range f.due[y*f.size.X:][:f.size.X] {
			if runs[x]++; !due {
				runs[x] = 0
			}
		}
		rising = rising[:0]
		for x, run := range runs {
			for len(rising) > 0 && runs[rising[len(rising)-1]] >= run {
				tall, from := runs[rising[len(rising)-1]], 0
				if rising = rising[:len(rising)-1]; len(rising) > 0 {
					from = rising[len(rising)-1] + 1
				}
				if min(tall, x-from) >= least && tall*(x-from) > best.Dx()*best.Dy() {
					best = image.Rect(from, y+1-tall, x, y+1)
				}
			}
			rising = append(rising, x)
		}
	}
	return best
}

// take grows a rectangle as far as the roof goes, so that no snow lies between it and the next.
func (f *floorPlan) take(r image.Rectangle) image.Rectangle {
	covered := func(strip image.Rectangle) bool {
		count := 0
		for y := strip.Min.Y; y < strip.Max.Y && strip.In(image.Rectangle{Max: f.size}); y++ {
			for _, under := range f.under[y*f.size.X:][strip.Min.X:strip.Max.X] {
				if under {
					count++
				}
			}
		}
		return count == strip.Dx()*strip.Dy()
	}
	for _, step := range directions {
		for {
			strip := r.Add(image.Pt(step[0], step[1]))
			switch {
			case step[0] > 0:
				strip.Min.X = r.Max.X
			case step[0] < 0:
				strip.Max.X = r.Min.X
			case step[1] > 0:
				strip.Min.Y = r.Max.Y
			default:
				strip.Max.Y = r.Min.Y
			}
			if !covered(strip) {
				break
			}
			r = r.Union(strip)
		}
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		clear(f.due[y*f.size.X:][r.Min.X:r.Max.X])
	}
	return r
}
