// Package geotiff reads elevation rasters from TIFF 6, BigTIFF and GeoTIFF
// files, a window at a time, and writes them.
package geotiff

import (
	"errors"
	"fmt"
	"io"
)

// Limits on what a header may claim. They are checked before anything is
// allocated.
const (
	maxSide         = 1 << 20 // samples, of an image
	maxTileSide     = 1 << 14 // samples, of a tile that is larger than its image
	maxBlockSamples = 1 << 28 // in a compressed strip or tile
	maxBlocks       = 1 << 24 // strips or tiles
	maxBands        = 16
	maxEntries      = 4096    // tags in a directory
	maxValues       = 1 << 20 // in a tag other than the tables of blocks
	maxImages       = 64      // overviews and masks that are looked at
)

// An Image is the header of the first image in a file. Reading does not change
// it, and may be done from several goroutines at once.
type Image struct {
	Width, Height int
	// Bands counts those that are not alpha. Only the first is read, unless the
	// image is in Colour.
	Bands int
	// Colour reports 8-bit red, green and blue, which are read as the one number
	// 65536 R + 256 G + B.
	Colour bool
	// Meaning may be changed before the first Read.
	Meaning
	// HeightUnit is that of the values in metres, or 0 if the file does not say.
	HeightUnit float64
	Georeference
	// Overviews are the coarser copies in the file, finest first. Each covers the
	// same ground as the image.
	Overviews []*Image

	*storage
	mask *band // 0 where there is no data; nil for none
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
	im := new(Image)
	for _, read := range []func(*directory) error{im.readBands, im.readGeoreference, im.readMeaning, im.readFollowers} {
		// A tag that could not be read is the cause of whatever followed from it.
		if err := read(d); d.err != nil {
			return nil, d.err
		} else if err != nil {
			return nil, err
		}
	}
	im.detectSwapped(r)
	return im, nil
}

// readBands finds how the samples are stored, and which band is which.
func (im *Image) readBands(d *directory) (err error) {
	const grey, rgb, palette = 1, 2, 3
	if im.storage, err = readStorage(d); err != nil {
		return err
	}
	im.Width, im.Height, im.Bands = im.width, im.height, im.bands

	extras := d.integers(tagExtraSamples, maxBands)
	for n, kind := range extras {
		const premultiplied, straight = 1, 2
		if index := im.bands - len(extras) + n; index > 0 && (kind == premultiplied || kind == straight) {
			im.mask = &band{im.storage, index}
			im.Bands--
		}
	}
	colours := d.integer(tagPhotometric, grey)
	im.Colour = im.Bands >= 3 && im.sample == sampleType{unsigned, 8}
	switch {
	case colours == palette:
		return &UnsupportedError{"a picture with a colour table in place of heights", translate + " -b 1 -colorinterp gray"}
	case colours > palette && im.Bands > 1 || colours == rgb && !im.Colour:
		return &UnsupportedError{"a colour picture in place of heights", translate + " -b 1 -colorinterp gray"}
	}
	return nil
}

// Codes returns the least and the greatest number that a sample can hold. It is
// not ok for floating-point samples.
func (im *Image) Codes() (lowest, highest float64, ok bool) {
	count := float64(uint64(1)<<(im.sample.bits-1)) * 2
	switch im.sample.format {
	case unsigned:
		return 0, count - 1, true
	case signed:
		return -count / 2, count/2 - 1, true
	}
	return 0, 0, false
}
