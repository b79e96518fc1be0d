package geotiff

import (
	"cmp"
	"slices"
)

// Bits of the subfile type.
const (
	subfileOverview = 1
	subfileMask     = 4
)

// readOverviews finds the coarser copies that follow the first image. One that
// cannot be read is left out, since the image is whole without it.
func (im *Image) readOverviews(d *directory) error {
	for n := 0; n < maxImages && d.next != 0; n++ {
		var err error
		if d, err = d.file.directory(d.next); err != nil {
			break
		}
		if d.integer(tagSubfileType, 0)&(subfileOverview|subfileMask) == subfileOverview {
			im.addOverview(d)
		}
	}
	slices.SortFunc(im.Overviews, func(a, b *Image) int { return cmp.Compare(b.Width*b.Height, a.Width*a.Height) })
	return nil
}

func (im *Image) addOverview(d *directory) {
	o := &Image{Step: im.Step, HasNoData: im.HasNoData, Georeference: im.Georeference, bigEndian: d.file.bigEndian, meaning: im.meaning}
	if o.readEncoding(d) != nil || o.readBlocks(d) != nil || d.err != nil || o.sample != im.sample {
		return
	}
	sameSize := func(other *Image) bool { return other.Width == o.Width && other.Height == o.Height }
	if o.Width > im.Width || o.Height > im.Height || sameSize(im) || slices.ContainsFunc(im.Overviews, sameSize) {
		return
	}
	o.DX *= float64(im.Width) / float64(o.Width)
	o.DY *= float64(im.Height) / float64(o.Height)
	im.Overviews = append(im.Overviews, o)
}
