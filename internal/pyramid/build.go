package pyramid

import (
	"context"
	"image"
	"math"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
)

// A stage takes the rows of one level in order. It stores them, and hands the next level its own.
type stage struct {
	size  image.Point
	level *stored   // nil for a source that is not copied
	tiles []float32 // the row of tiles that is being filled
	rows  [taps][]float32
	next  *stage
	taken int

	halver heightmap.RowHalver
	half   []float32
}

// taps is how many rows of a level make one of the next.
const taps = heightmap.HalverRows

// build reads the source once, from north to south.
func build(ctx context.Context, from dem.Source, levels []*stored, progress func(done, total int)) error {
	var first *stage
	for n := len(levels) - 1; n >= 0; n-- {
		first = &stage{size: levels[n].size, level: levels[n], next: first, tiles: make([]float32, tilesIn(levels[n].size.X)*tileSide*tileSide)}
	}
	size := sizeOf(from)
	if first.size != size {
		first = &stage{size: size, next: first}
	}
	const leastRows, mostSamples = 256, 1 << 25
	block := dem.Block(from).Y
	rows := min((leastRows+block-1)/block*block, size.Y, mostSamples/size.X)
	band := make([]float32, rows*size.X)
	for top := 0; top < size.Y; top += rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		end := min(top+rows, size.Y)
		if err := from.Read(image.Rect(0, top, size.X, end), band[:(end-top)*size.X]); err != nil {
			return err
		}
		for j := range end - top {
			if err := first.take(band[j*size.X:][:size.X]); err != nil {
				return err
			}
		}
		if progress != nil {
			progress(end, size.Y)
		}
	}
	return nil
}

func (s *stage) take(row []float32) error {
	j := s.taken
	s.taken++
	if err := s.store(j, row); err != nil || s.next == nil {
		return err
	}
	s.rows[j%taps] = append(s.rows[j%taps][:0], row...)
	for s.next.taken < s.next.size.Y && min(2*s.next.taken+taps/2, s.size.Y-1) <= j {
		if err := s.next.take(s.halve(s.next.taken)); err != nil {
			return err
		}
	}
	return nil
}

func (s *stage) store(j int, row []float32) error {
	if s.level == nil {
		return nil
	}
	for x := range tilesIn(len(row)) {
		copy(s.tiles[(x*tileSide+j%tileSide)*tileSide:][:tileSide], row[x*tileSide:])
	}
	if j%tileSide < tileSide-1 && j < s.size.Y-1 {
		return nil
	}
	_, err := s.level.file.WriteAt(bytesOf(s.tiles), s.level.tileAt(0, j/tileSide))
	return err
}

// halve makes row j of the next level. Beside voids it takes the mean of what is valid, or each
// level would widen them.
func (s *stage) halve(j int) []float32 {
	var rows [taps][]float32
	for k := range rows {
		rows[k] = s.rows[calc.Clamp(2*j+1-taps/2+k, 0, s.size.Y-1)%taps]
	}
	if s.half == nil {
		s.half = make([]float32, s.next.size.X)
	}
	s.halver.Halve(s.half, &rows)
	north, south := rows[taps/2-1], rows[taps/2]
	for i, v := range s.half {
		if math.IsNaN(float64(v)) {
			east := min(2*i+1, s.size.X-1)
			s.half[i] = meanOfValid(north[2*i], north[east], south[2*i], south[east])
		}
	}
	return s.half
}

// meanOfValid is NaN if all are.
func meanOfValid(values ...float32) float32 {
	var sum, count float32
	for _, v := range values {
		if !math.IsNaN(float64(v)) {
			sum, count = sum+v, count+1
		}
	}
	return sum / count
}
