package geotiff

import (
	"cmp"
	"fmt"
	"image"
	"slices"
)

// storage says where in the file the samples of one image are, and how they are
// encoded.
type storage struct {
	width, height, bands int

	sample      sampleType
	bigEndian   bool
	swapped     bool // see Image.Swapped
	compression uint64
	predictor   uint64
	interleaved int // bands in a block: all of them, or 1
	block       image.Point
	offsets     []uint64 // of each strip or tile
	counts      []uint64 // bytes in each; 0 for one that a sparse file leaves out
}

// A band is one of the values that every pixel of an image has.
type band struct {
	*storage
	index int
}

func readStorage(d *directory) (*storage, error) {
	s := &storage{bigEndian: d.file.bigEndian}
	err := s.readEncoding(d)
	if err == nil {
		err = s.readLayout(d)
	}
	if err == nil {
		err = s.readBlocks(d)
	}
	return s, cmp.Or(d.err, err)
}

func (s *storage) readEncoding(d *directory) error {
	s.compression = d.integer(tagCompression, uncompressed)
	if err := checkCompression(s.compression); err != nil {
		return err
	}
	s.sample = sampleType{d.integer(tagSampleFormat, unsigned), d.integer(tagBitsPerSample, 1)}
	if s.sample.format == untyped {
		s.sample.format = unsigned
	}
	if err := s.sample.check(); err != nil {
		return err
	}
	if d.integer(tagFillOrder, 1) != 1 {
		return &UnsupportedError{"reversed bit order", translate}
	}

	// The tag means nothing to the other schemes, and some writers leave it set.
	s.predictor = noPredictor
	if s.compression != uncompressed && s.compression != packBits {
		s.predictor = d.integer(tagPredictor, noPredictor)
	}
	if p := s.predictor; p != noPredictor && (p != horizontal || s.sample.packed()) && (p != bytePlanes || s.sample.format != floating) {
		return &UnsupportedError{fmt.Sprintf("predictor %d on %v samples", p, s.sample), translate}
	}
	return nil
}

func (s *storage) readLayout(d *directory) error {
	width, height, bands := d.integer(tagWidth, 0), d.integer(tagHeight, 0), d.integer(tagSamplesPerPixel, 1)
	switch {
	case width == 0 || height == 0 || bands == 0:
		return damaged("the image is empty")
	case max(width, height) > maxSide:
		what := fmt.Sprintf("an image of %d × %d samples, over the limit of %d a side,", width, height, maxSide)
		return &UnsupportedError{what, translate + " -r average -outsize 10% 10%"}
	case bands > maxBands:
		return &UnsupportedError{fmt.Sprintf("an image of %d bands, over the limit of %d,", bands, maxBands), translate + " -b 1"}
	}

	blockWidth, blockHeight := width, min(height, d.integer(tagRowsPerStrip, height))
	if d.has(tagTileWidth) {
		blockWidth, blockHeight = d.integer(tagTileWidth, 0), d.integer(tagTileHeight, 0)
	}
	if blockWidth == 0 || blockHeight == 0 {
		return damaged("its strips or tiles are empty")
	}
	if blockWidth > max(width, maxTileSide) || blockHeight > max(height, maxTileSide) ||
		s.compression != uncompressed && blockWidth*blockHeight > maxBlockSamples {
		return &UnsupportedError{fmt.Sprintf("a strip or tile of %d × %d samples", blockWidth, blockHeight), translate + " -co TILED=YES"}
	}

	s.width, s.height, s.bands, s.block = int(width), int(height), int(bands), image.Pt(int(blockWidth), int(blockHeight))
	const separate = 2
	if s.interleaved = s.bands; d.integer(tagPlanar, 1) == separate {
		s.interleaved = 1
	}
	return nil
}

func (s *storage) blocksAcross() int { return (s.width + s.block.X - 1) / s.block.X }
func (s *storage) blocksDown() int   { return (s.height + s.block.Y - 1) / s.block.Y }
func (s *storage) rowBytes() int     { return (s.block.X*s.interleaved*int(s.sample.bits) + 7) / 8 }

func (s *storage) readBlocks(d *directory) error {
	blocks := uint64(s.blocksAcross()) * uint64(s.blocksDown()) * uint64(s.bands/s.interleaved)
	if blocks > maxBlocks {
		what := fmt.Sprintf("an image of %d tiles, over the limit of %d,", blocks, maxBlocks)
		return &UnsupportedError{what, translate + " -co TILED=YES -co BLOCKXSIZE=512 -co BLOCKYSIZE=512"}
	}
	offsets, counts := tagStripOffsets, tagStripByteCounts
	if d.has(tagTileOffsets) {
		offsets, counts = tagTileOffsets, tagTileByteCounts
	}
	s.offsets, s.counts = d.integers(offsets, blocks), d.integers(counts, blocks)
	if uint64(min(len(s.offsets), len(s.counts))) < blocks {
		return damaged(fmt.Sprintf("it does not list all of its %d strips or tiles", blocks))
	}
	for n, count := range s.counts {
		if !d.file.holds(s.offsets[n], count) {
			return damaged(fmt.Sprintf("it is cut short at %d bytes, before the end of block %d", d.file.size, n))
		}
		// Callers size their buffers by the header, so a claim must be one that the file can keep.
		rows := min(s.block.Y, s.height-n/s.blocksAcross()%s.blocksDown()*s.block.Y)
		if count > 0 && count < uint64(rows)*uint64(s.rowBytes())/bestRatios[s.compression] {
			return damaged(fmt.Sprintf("block %d has %d bytes, too few for %d × %d samples", n, count, s.block.X, rows))
		}
	}
	return nil
}

// Block returns the size of the pieces that can only be decoded from their start.
// Reading a part of one may cost as much as reading all of it.
func (im *Image) Block() image.Point {
	// A few bytes can claim a sparse block of any size, and callers allocate what they are told.
	if im.compression == uncompressed || im.block.X*im.block.Y > maxWhole/4 && slices.Contains(im.counts, 0) {
		return image.Pt(1, 1)
	}
	return image.Pt(min(im.block.X, im.Width), min(im.block.Y, im.Height))
}
