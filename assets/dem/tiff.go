package dem

import (
	"bytes"
	"cmp"
	"image"
	"io"
	"math"
	"slices"

	"github.com/firn/firn/internal/geotiff"
	"github.com/firn/firn/internal/suggest"
)

func isTIFF(head []byte) bool {
	return slices.ContainsFunc([]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, func(magic string) bool {
		return len(head) >= 8 && bytes.HasPrefix(head, []byte(magic))
	})
}

func parseHeader(f *file) (im *geotiff.Image, err error) {
	err = f.readAt(func(r io.ReaderAt) error {
		im, err = geotiff.Parse(r, f.size)
		return err
	})
	return im, err
}

// tiffLevel reads one image of a file, with the meaning that the raster has by then.
func tiffLevel(f *file, im *geotiff.Image) *raster {
	r := newRaster(f, im.Width, im.Height)
	// Each read of a packed file unpacks all of it, which matters unless it is nearly empty.
	if !f.packed() || int64(im.Width)*int64(im.Height) > 256*f.size {
		r.block = im.Block()
	}
	r.read = func(window image.Rectangle, into []float32) error {
		meant := *im
		meant.Meaning = r.Meaning
		return f.readAt(func(from io.ReaderAt) error { return meant.Read(from, window, into) })
	}
	return r
}

func (op *opener) parseTIFF(f *file) (*raster, error) {
	im, err := parseHeader(f)
	if err != nil {
		return nil, err
	}
	if err := checkSize(im.Width, im.Height, f.packed()); err != nil {
		return nil, err
	}
	r := tiffLevel(f, im)
	r.Meaning, r.heightUnit, r.place.System = im.Meaning, im.HeightUnit, im.CRS
	if r.codes[0], r.codes[1], r.whole = im.Codes(); !r.whole {
		r.codes[1] = 1
	}
	if im.DX != 0 {
		if err := r.setGrid(im.X0, im.Y0, im.DX, im.DY); err != nil {
			return nil, err
		}
	}
	if im.Swapped() {
		op.warn(f.name, "its writer put the bytes of each sample in the wrong order, which is undone here; for other programs, write it again without ENDIANNESS=BIG")
	}
	switch {
	case im.Colour:
		r.content = colours
	case im.Bands > 1:
		op.warn(f.name, "it has %d bands, and the first is taken for the heights; to use another, run: gdal_translate -b 2 %s heights.tif", im.Bands, suggest.Path(f.gdal))
	}
	// An image editor's grey levels have no place on Earth, and a hillshade has only 8 bits.
	if r.content == heights && r.whole && r.codes[0] == 0 && r.codes[1] <= math.MaxUint16 {
		r.content, r.heightsIfPlaced = codes, r.codes[1] > math.MaxUint8
	}
	if f.packed() {
		return r, nil
	}
	for _, coarse := range im.Overviews {
		r.overviews = append(r.overviews, tiffLevel(f, coarse))
	}
	op.addOverviews(r, f.sidecar(f.base(), ".ovr"))
	return r, r.addMask(f.sidecar(f.base(), ".msk"))
}

// addOverviews takes those that gdaladdo -ro has put in a file of their own.
func (op *opener) addOverviews(r *raster, f *file) {
	if f == nil || len(r.overviews) > 0 {
		return
	}
	first, err := parseHeader(f)
	if err != nil {
		op.warn(f.name, "these overviews are not used: %v", err)
		return
	}
	r.files = append(r.files, f.onDisk)
	for _, im := range append([]*geotiff.Image{first}, first.Overviews...) {
		if size := image.Pt(im.Width, im.Height); size.In(r.bounds().Add(image.Pt(1, 1))) && size != r.size {
			r.overviews = append(r.overviews, tiffLevel(f, im))
		}
	}
	slices.SortFunc(r.overviews, func(a, b *raster) int { return cmp.Compare(b.size.X*b.size.Y, a.size.X*a.size.Y) })
}

// addMask voids what GDAL's mask file hides.
func (r *raster) addMask(f *file) error {
	if f == nil {
		return nil
	}
	im, err := parseHeader(f)
	if err != nil || image.Pt(im.Width, im.Height) != r.size {
		return damaged("mask", "%s is not a TIFF file of the same size", f.name)
	}
	r.files, r.overviews = append(r.files, f.onDisk), nil
	samples, mask := r.read, tiffLevel(f, im)
	r.read = func(window image.Rectangle, into []float32) error {
		shown := make([]float32, len(into))
		if err := cmp.Or(samples(window, into), mask.read(window, shown)); err != nil {
			return err
		}
		for n, v := range shown {
			if v == 0 {
				into[n] = void
			}
		}
		return nil
	}
	return nil
}
