package geotiff

import (
	"image"
	"io"
	"math"
)

// Swapped reports whether the file has the bytes of each sample in the wrong order,
// which Read then undoes. Some versions of libtiff, such as that of Debian 12, write
// big-endian files with the floating-point predictor so, and read noise from them.
func (im *Image) Swapped() bool { return im.swapped }

// detectSwapped tries both orders on a few rows. The wrong one takes noise for the exponent.
func (im *Image) detectSwapped(r io.ReaderAt) {
	if !im.bigEndian || im.predictor != bytePlanes {
		return
	}
	asWritten := im.likelyHeights(r)
	im.swapped = true
	im.swapped = im.likelyHeights(r) > 3*asWritten+8
	for _, overview := range im.Overviews {
		overview.swapped = im.swapped
	}
}

// likelyHeights counts the samples of a few rows that could be heights other than 0.
// Of noise, an eighth at most are.
func (im *Image) likelyHeights(r io.ReaderAt) (count int) {
	const rows = 5
	row := make([]float32, min(im.Width, 4096))
	left := (im.Width - len(row)) / 2
	for n := range rows {
		y := im.Height * (2*n + 1) / (2 * rows)
		if (pass{band{im.storage, 0}, Plain(), nil}).read(r, image.Rect(left, y, left+len(row), y+1), row) != nil {
			return 0 // the reader of the samples will be told
		}
		for _, v := range row {
			if size := math.Abs(float64(v)); size > 1e-4 && size < 1e5 {
				count++
			}
		}
	}
	return count
}
