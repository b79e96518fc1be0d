// Package geotiff reads elevation rasters from TIFF 6, BigTIFF and GeoTIFF
// files, a window at a time.
package geotiff

import (
	"errors"
	"fmt"
	"io"
)

// Limits on what a header may claim. They are checked before anything is
// allocated.
const (
	maxSide     = 1 << 20 // samples, of an image
	maxTileSide = 1 << 14 // samples, of a tile that is larger than its image
	maxBlocks   = 1 << 24 // strips or tiles
	maxEntries  = 4096    // tags in a directory
	maxValues   = 1 << 20 // in a tag other than the tables of blocks
	maxImages   = 256     // overviews and masks that are looked at
)

// An Image is the header of the first image in a file. It is immutable.
type Image struct {
	Width, Height int
	// Step is the difference between two adjacent values that a sample can take,
	// or 0 for floating-point samples.
	Step float64
	// HasNoData reports whether the file names a value that marks voids.
	HasNoData bool
	Georeference
	// Overviews are the coarser copies in the file, finest first. Each covers the
	// same ground as the image.
	Overviews []*Image

	sample      sampleType
	bigEndian   bool
	compression uint64
	predictor   uint64
	blockWidth  int
	blockHeight int
	offsets     []uint64 // of each strip or tile
	counts      []uint64 // bytes in each
	meaning     meaning
}

// An UnsupportedError names something in a valid file that this package does not
// read.
type UnsupportedError struct {
	What string
	// Command is a GDAL command that makes a readable copy, when the names of the
	// input and the output are added to it.
	Command string
}

func (e *UnsupportedError) Error() string { return e.What + " is not supported" }

const (
	translate = "gdal_translate -co COMPRESS=DEFLATE"
	warp      = "gdalwarp -r cubic -ot Float32 -dstnodata -9999"
)

// ErrDamaged is the cause of every error about a file that breaks the format.
var ErrDamaged = errors.New("damaged TIFF")

func damaged(cause string) error { return fmt.Errorf("%w: %s", ErrDamaged, cause) }

// ErrNotTIFF is returned for a file that does not start as a TIFF does.
var ErrNotTIFF = errors.New("not a TIFF file")

// Parse reads the header of a file of size bytes.
func Parse(r io.ReaderAt, size int64) (*Image, error) {
	f, first, err := readHeader(r, size)
	if err != nil {
		return nil, err
	}
	d, err := f.directory(first)
	if err != nil {
		return nil, err
	}
	im := &Image{bigEndian: f.bigEndian}
	for _, read := range []func(*directory) error{im.readEncoding, im.readBlocks, im.readMeaning, im.refuseMask, im.readOverviews} {
		// A tag that could not be read is the cause of whatever followed from it.
		if err := read(d); d.err != nil {
			return nil, d.err
		} else if err != nil {
			return nil, err
		}
	}
	return im, nil
}

func (im *Image) readEncoding(d *directory) error {
	const rgb, palette = 2, 3
	bands, colours := d.integer(tagSamplesPerPixel, 1), d.integer(tagPhotometric, 1)
	switch {
	case colours == palette || colours >= rgb && d.integer(tagBitsPerSample, 1) == 8:
		return &UnsupportedError{"a colour picture in place of heights", translate + " -b 1 -colorinterp gray"}
	case bands == 2 && d.integer(tagExtraSamples, 0) != 0:
		return &UnsupportedError{"an alpha band", translate + " -b 1 -a_nodata 0"}
	case bands != 1:
		return &UnsupportedError{fmt.Sprintf("an image of %d bands", bands), translate + " -b 1"}
	}

	im.compression = d.integer(tagCompression, uncompressed)
	if err := checkCompression(im.compression); err != nil {
		return err
	}
	im.sample = sampleType{d.integer(tagSampleFormat, unsigned), d.integer(tagBitsPerSample, 1)}
	if im.sample.format == untyped {
		im.sample.format = unsigned
	}
	if err := im.sample.check(); err != nil {
		return err
	}
	if d.integer(tagFillOrder, 1) != 1 {
		return &UnsupportedError{"reversed bit order", translate}
	}

	// The tag means nothing to the other schemes, and some writers leave it set.
	im.predictor = noPredictor
	if im.compression != uncompressed && im.compression != packBits {
		im.predictor = d.integer(tagPredictor, noPredictor)
	}
	if p := im.predictor; p != noPredictor && p != horizontal && (p != bytePlanes || im.sample.format != floating) {
		return &UnsupportedError{fmt.Sprintf("predictor %d on %v samples", p, im.sample), translate}
	}
	return nil
}

func (im *Image) readBlocks(d *directory) error {
	width, height := d.integer(tagWidth, 0), d.integer(tagHeight, 0)
	if width == 0 || height == 0 {
		return damaged("the image is empty")
	}
	if max(width, height) > maxSide {
		what := fmt.Sprintf("an image of %d × %d samples, over the limit of %d a side,", width, height, maxSide)
		return &UnsupportedError{what, translate + " -r average -outsize 10% 10%"}
	}

	blockWidth, blockHeight := width, min(height, d.integer(tagRowsPerStrip, height))
	offsets, counts := tagStripOffsets, tagStripByteCounts
	if d.has(tagTileWidth) {
		blockWidth, blockHeight = d.integer(tagTileWidth, 0), d.integer(tagTileHeight, 0)
	}
	if d.has(tagTileOffsets) {
		offsets, counts = tagTileOffsets, tagTileByteCounts
	}
	if blockWidth == 0 || blockHeight == 0 {
		return damaged("its strips or tiles are empty")
	}
	if blockWidth > max(width, maxTileSide) || blockHeight > max(height, maxTileSide) {
		return &UnsupportedError{fmt.Sprintf("a tile of %d × %d samples", blockWidth, blockHeight), translate + " -co TILED=YES"}
	}
	blocks := (width + blockWidth - 1) / blockWidth * ((height + blockHeight - 1) / blockHeight)
	if blocks > maxBlocks {
		what := fmt.Sprintf("an image of %d tiles, over the limit of %d,", blocks, maxBlocks)
		return &UnsupportedError{what, translate + " -co TILED=YES -co BLOCKXSIZE=512 -co BLOCKYSIZE=512"}
	}

	im.Width, im.Height, im.blockWidth, im.blockHeight = int(width), int(height), int(blockWidth), int(blockHeight)
	im.offsets, im.counts = d.integers(offsets, blocks), d.integers(counts, blocks)
	if uint64(min(len(im.offsets), len(im.counts))) < blocks {
		return damaged(fmt.Sprintf("it does not list all of its %d strips or tiles", blocks))
	}
	for n, offset := range im.offsets {
		if !d.file.holds(offset, im.counts[n]) {
			return damaged(fmt.Sprintf("it is cut short at %d bytes, before the end of block %d", d.file.size, n))
		}
	}
	return nil
}

// refuseMask looks for voids that are marked in an image of their own. Ignoring
// it would turn them into pits.
func (im *Image) refuseMask(d *directory) error {
	for n := 0; n < maxImages && d.next != 0 && !im.HasNoData; n++ {
		var err error
		if d, err = d.file.directory(d.next); err != nil {
			return err
		}
		if d.integer(tagSubfileType, 0)&subfileMask != 0 {
			return &UnsupportedError{"a mask band", warp}
		}
	}
	return nil
}
