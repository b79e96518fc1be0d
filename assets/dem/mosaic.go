package dem

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/firn/firn/assets/crs"
)

// A tile is a raster on the grid of a mosaic.
type tile struct {
	*raster
	area image.Rectangle // the cells of the mosaic whose centres it covers
	// Its north-west corner and the size of its cells, in cells of the mosaic.
	left, top, stepX, stepY float64
	aligned                 bool // its samples are those of the mosaic
}

type mosaic []tile

// join makes one raster of adjacent ones, on the grid of the finest.
func (op *opener) join(name string, rasters []*raster) (*raster, error) {
	if len(rasters) == 1 {
		return rasters[0], nil
	}
	numbered, err := placeByNumber(rasters)
	if err != nil {
		return nil, err
	}
	whole := *rasters[0]
	whole.name, whole.overviews, whole.files = name, nil, nil
	for _, r := range rasters {
		if err := sameKind(rasters[0], r); err != nil {
			return nil, err
		}
		whole.files = append(whole.files, r.files...)
		if whole.place.System == nil {
			whole.place.System = r.place.System
		}
		if r.step != whole.step {
			whole.step = 0
		}
	}
	m, err := layOut(rasters, &whole.place)
	if err != nil {
		return nil, err
	}
	whole.size, whole.read = image.Pt(whole.place.Width, whole.place.Height), m.read
	if err := op.checkCover(name, m, whole.size); err != nil {
		return nil, err
	}
	if n := slices.IndexFunc(m, func(t tile) bool { return !t.aligned }); n >= 0 {
		op.warn(m[n].name, "its samples are not on the grid of the finest tile, so they are interpolated")
	}
	if first := rasters[0]; op.CacheBytes == 0 && first.block == first.size {
		const most = 512 << 20
		op.cache.limit = min(max(op.cache.limit, 4*first.size.Y*(whole.size.X+2*first.size.X)), most)
	}
	if numbered {
		whole.place = crs.Placement{}
	}
	return &whole, nil
}

// layOut puts the rasters on one grid, and describes it in whole.
func layOut(rasters []*raster, whole *crs.Placement) (mosaic, error) {
	// Cells. Headers round their coordinates, and a shift this small cannot be seen.
	const slack = 0.02
	grid := rasters[0].place
	for _, r := range rasters {
		if r.place.DX < grid.DX*(1-1e-4) {
			grid.West, grid.DX = r.place.West, r.place.DX
		}
		if r.place.DY < grid.DY*(1-1e-4) {
			grid.North, grid.DY = r.place.North, r.place.DY
		}
	}
	m := make(mosaic, len(rasters))
	var all image.Rectangle
	for n, r := range rasters {
		east := r.place.West - grid.West
		if whole.System != nil && whole.System.Geographic() {
			east = math.Remainder(east, 360/whole.System.Unit()) // across the 180th meridian
		}
		t := tile{raster: r, left: east / grid.DX, top: (grid.North - r.place.North) / grid.DY, stepX: r.place.DX / grid.DX, stepY: r.place.DY / grid.DY}
		edges := [4]float64{t.left, t.top, t.left + t.stepX*float64(r.size.X), t.top + t.stepY*float64(r.size.Y)}
		var cells [4]int
		t.aligned = true
		for i, edge := range edges {
			cells[i] = int(math.Floor(min(max(edge, -2*maxSide), 2*maxSide) + 0.501)) // so that an edge on a centre falls one way
			t.aligned = t.aligned && math.Abs(edge-float64(cells[i])) < slack
		}
		t.area = image.Rect(cells[0], cells[1], cells[2], cells[3])
		t.aligned = t.aligned && t.area.Size() == r.size
		if all = all.Union(t.area); t.area.Empty() || checkSize(all.Dx(), all.Dy(), false) != nil {
			return nil, fmt.Errorf("with %s the tiles span more than %d samples a side or %d in all, which are the limits; they must be adjacent and in one coordinate system", r.name, maxSide, int64(maxSamples))
		}
		m[n] = t
	}
	for n := range m {
		t := &m[n]
		t.area, t.left, t.top = t.area.Sub(all.Min), t.left-float64(all.Min.X), t.top-float64(all.Min.Y)
	}
	whole.West, whole.North = grid.West+float64(all.Min.X)*grid.DX, grid.North-float64(all.Min.Y)*grid.DY
	whole.DX, whole.DY, whole.Width, whole.Height = grid.DX, grid.DY, all.Dx(), all.Dy()
	return m, nil
}

func (m mosaic) read(window image.Rectangle, into []float32) error {
	for n := range into {
		into[n] = void
	}
	var values []float32
	for n := range m {
		t := &m[n]
		part := t.area.Intersect(window)
		if part.Empty() {
			continue
		}
		values = slices.Grow(values[:0], part.Dx()*part.Dy())[:part.Dx()*part.Dy()]
		if err := t.readPart(part, values); err != nil {
			return err
		}
		for y := part.Min.Y; y < part.Max.Y; y++ {
			out := rowOf(into, window, part, y)
			for i, v := range rowOf(values, part, part, y) {
				if !math.IsNaN(float64(v)) {
					out[i] = v
				}
			}
		}
	}
	return nil
}

// readPart reads cells of the mosaic, between the tile's samples if need be.
func (t *tile) readPart(part image.Rectangle, into []float32) error {
	if t.aligned {
		return t.read(part.Sub(t.area.Min), into)
	}
	locate := func(x, y int) (u, v float64) {
		return min(max((float64(x)+0.5-t.left)/t.stepX-0.5, 0), float64(t.size.X-1)),
			min(max((float64(y)+0.5-t.top)/t.stepY-0.5, 0), float64(t.size.Y-1))
	}
	u0, v0 := locate(part.Min.X, part.Min.Y)
	u1, v1 := locate(part.Max.X-1, part.Max.Y-1)
	source := image.Rect(int(u0), int(v0), int(u1)+2, int(v1)+2).Intersect(t.bounds())
	samples := make([]float32, source.Dx()*source.Dy())
	if err := t.read(source, samples); err != nil {
		return err
	}
	for n := range into {
		u, v := locate(part.Min.X+n%part.Dx(), part.Min.Y+n/part.Dx())
		var sum, weights float64
		for corner := range 4 {
			at := image.Pt(int(u)+corner%2, int(v)+corner/2)
			if !at.In(source) {
				continue
			}
			if height := float64(samples[(at.Y-source.Min.Y)*source.Dx()+at.X-source.Min.X]); !math.IsNaN(height) {
				weight := (1 - math.Abs(u-float64(at.X))) * (1 - math.Abs(v-float64(at.Y)))
				sum, weights = sum+weight*height, weights+weight
			}
		}
		if into[n] = void; weights >= 0.5 {
			into[n] = float32(sum / weights)
		}
	}
	return nil
}
