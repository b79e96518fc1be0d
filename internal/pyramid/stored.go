package pyramid

import (
	"fmt"
	"image"
	"os"
	"unsafe"

	"github.com/firn/firn/assets/dem"
)

// A stored level is square tiles of float32 in the machine's byte order, row by row.
const (
	tileSide  = 128
	tileBytes = 4 * tileSide * tileSide
)

// stored is one level in a file. The file stays open for as long as the level is in use, so that
// another process may clear the cache meanwhile.
type stored struct {
	dem.Source // that it was made from
	file       *os.File
	offset     int64
	size       image.Point
	scale      float64 // of its cells, over the source's
}

// layOut places levels one after another, and returns the size of their file.
func layOut(from dem.Source, sizes []image.Point) (levels []*stored, bytes int64) {
	scale := 2.0
	if sizes[0] == sizeOf(from) {
		scale = 1
	}
	for _, size := range sizes {
		l := &stored{Source: from, offset: bytes, size: size, scale: scale}
		levels, bytes, scale = append(levels, l), l.tileAt(0, tilesIn(size.Y)), 2*scale
	}
	return levels, bytes
}

func tilesIn(samples int) int { return (samples + tileSide - 1) / tileSide }

func (l *stored) tileAt(x, z int) int64 {
	return l.offset + int64(z*tilesIn(l.size.X)+x)*tileBytes
}

func (l *stored) Size() (width, height int) { return l.size.X, l.size.Y }

func (l *stored) Cell() (x, z float64) {
	x, z = l.Source.Cell()
	return x * l.scale, z * l.scale
}

func (l *stored) Read(window image.Rectangle, into []float32) error {
	var tile []float32
	for z := window.Min.Y / tileSide; z*tileSide < window.Max.Y; z++ {
		for x := window.Min.X / tileSide; x*tileSide < window.Max.X; x++ {
			corner := image.Pt(x, z).Mul(tileSide)
			part := window.Sub(corner).Intersect(image.Rect(0, 0, tileSide, tileSide))
			if n := part.Dy() * tileSide; len(tile) < n {
				tile = make([]float32, n)
			}
			if _, err := l.file.ReadAt(bytesOf(tile[:part.Dy()*tileSide]), l.tileAt(x, z)+int64(4*tileSide*part.Min.Y)); err != nil {
				return fmt.Errorf("the terrain's cached pyramid: %w; delete that file, and it is built again", err)
			}
			at := part.Min.Add(corner).Sub(window.Min)
			for j := range part.Dy() {
				copy(into[(at.Y+j)*window.Dx()+at.X:], tile[j*tileSide:][part.Min.X:part.Max.X])
			}
		}
	}
	return nil
}

func bytesOf(v []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(v))), 4*len(v))
}
