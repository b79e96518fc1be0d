package geotiff

import (
	"cmp"
	"fmt"
	"slices"
)

// Bits of the subfile type.
const (
	subfileOverview = 1
	subfileMask     = 4
)

// readFollowers finds the overviews and masks that follow the first image. An
// overview that cannot be read is left out, since the image is whole without it.
func (im *Image) readFollowers(d *directory) error {
	var masks []*storage
	seen, listed := make(map[uint64]bool), uint64(len(im.counts))
	// Tables that share their bytes could otherwise take many times the file's size.
	for len(seen) < maxImages && d.next != 0 && !seen[d.next] && listed < d.file.size {
		seen[d.next] = true
		var err error
		if d, err = d.file.directory(d.next); err != nil {
			if im.HasNoData {
				break
			}
			return err // it may have been the mask, without which voids would be pits
		}
		switch kind := d.integer(tagSubfileType, 0); {
		case kind&subfileMask != 0:
			mask, err := readStorage(d)
			if err != nil && kind&subfileOverview == 0 {
				return fmt.Errorf("its mask: %w", err)
			}
			if listed += uint64(len(mask.counts)); err == nil {
				masks = append(masks, mask)
			}
		case kind&subfileOverview != 0:
			overview := &Image{Meaning: im.Meaning, Georeference: im.Georeference}
			if overview.readBands(d) == nil && d.err == nil {
				im.addOverview(overview)
			}
			listed += uint64(len(overview.counts))
		}
	}

	for _, each := range append([]*Image{im}, im.Overviews...) {
		if n := slices.IndexFunc(masks, each.sameSize); n >= 0 {
			each.mask = &band{masks[n], 0}
		}
	}
	im.Overviews = slices.DeleteFunc(im.Overviews, func(o *Image) bool { return im.mask != nil && o.mask == nil })
	slices.SortFunc(im.Overviews, func(a, b *Image) int { return cmp.Compare(b.Width*b.Height, a.Width*a.Height) })
	return nil
}

func (s *storage) sameSize(other *storage) bool {
	return s.width == other.width && s.height == other.height
}

func (im *Image) addOverview(o *Image) {
	repeats := im.sameSize(o.storage) || slices.ContainsFunc(im.Overviews, func(other *Image) bool { return other.sameSize(o.storage) })
	if repeats || o.Width > im.Width || o.Height > im.Height || o.sample != im.sample || o.Bands != im.Bands {
		return
	}
	o.DX *= float64(im.Width) / float64(o.Width)
	o.DY *= float64(im.Height) / float64(o.Height)
	im.Overviews = append(im.Overviews, o)
}
