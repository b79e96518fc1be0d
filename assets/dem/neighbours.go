package dem

import (
	"fmt"
	"image"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/firn/firn/assets/crs"
)

// tileNumbers matches the names that terrain editors give their tiles, such as Height_x2_y0.
var tileNumbers = regexp.MustCompile(`[_-](x|y)(\d{1,4})[_-](?:x|y)(\d{1,4})\.\w+$`)

// placeByNumber gives cells of 1 to tiles that have only their names to place them.
func placeByNumber(rasters []*raster) (numbered bool, err error) {
	unplaced := slices.IndexFunc(rasters, func(r *raster) bool { return !r.placed() })
	if unplaced < 0 {
		return false, nil
	}
	for _, r := range rasters {
		parts := tileNumbers.FindStringSubmatch(strings.ToLower(r.name))
		if parts == nil || r.placed() || r.size != rasters[0].size {
			return false, fmt.Errorf("nothing says where %s lies among the %d files; name one file, or give the tiles world files or names like height_x0_y0.png",
				rasters[unplaced].name, len(rasters))
		}
		column, _ := strconv.Atoi(parts[2]) // the pattern lets only digits through
		row, _ := strconv.Atoi(parts[3])
		if parts[1] == "y" {
			column, row = row, column
		}
		// Tiles of an odd size, such as 513, share their edges.
		west, north := column*(r.size.X&^1), -row*(r.size.Y&^1)
		r.place = crs.Placement{West: float64(west), North: float64(north), DX: 1, DY: 1, Width: r.size.X, Height: r.size.Y}
	}
	return true, nil
}

func sameKind(a, b *raster) error {
	switch first, second := a.place.System, b.place.System; {
	case a.content != b.content || a.content == codes && a.codes != b.codes:
		return fmt.Errorf("%s and %s are different kinds of image; set terrain.file to a list of the tiles that belong together", a.name, b.name)
	case first != nil && second != nil && !sameSystem(b.place, first):
		return fmt.Errorf("%s is in %v and %s is in %v; merge them with: %s -t_srs EPSG:CODE TILES... merged.tif", a.name, first, b.name, second, warp)
	}
	return nil
}

// sameSystem reports whether p would lie where it does if it were in another system,
// which may be the same one under another name.
func sameSystem(p crs.Placement, other *crs.System) bool {
	if p.System.String() == other.String() && p.System.Unit() == other.Unit() && (p.System.Err() != nil || other.Err() != nil) {
		return true
	}
	x, y := other.Forward(p.System.Inverse(p.West, p.North))
	metre := 1 / other.Unit()
	if other.Geographic() {
		metre *= 1e-5
		x = p.West + math.Remainder(x-p.West, 360/other.Unit())
	}
	return math.Hypot(x-p.West, y-p.North) < 3*metre // as close as datums are known
}

func cellsIn(area image.Rectangle) float64 { return float64(area.Dx()) * float64(area.Dy()) }

// checkCover refuses files that are layers of one place or lie far apart, and warns of gaps.
func (op *opener) checkCover(name string, m mosaic, size image.Point) error {
	covered := 0.0
	for n, t := range m {
		covered += cellsIn(t.area)
		for _, other := range m[:n] {
			if !t.area.Overlaps(other.area) {
				continue
			}
			shared := cellsIn(t.area.Intersect(other.area))
			if t.found == other.found && shared > 0.9*min(cellsIn(t.area), cellsIn(other.area)) {
				return fmt.Errorf("%s and %s cover the same ground; name one of them, or set terrain.file to a list of the tiles that you mean", other.name, t.name)
			}
		}
	}
	share := covered / cellsIn(image.Rectangle{Max: size})
	if stray := m.stray(); stray != nil && share < 0.25 {
		return fmt.Errorf("%s lies far from %s; move it away, or set terrain.file to a list of adjacent tiles", stray.name, m[0].name)
	}
	if share < 0.999 {
		op.warn(name, "its %d tiles cover %.0f%% of the rectangle around them, and the rest is filled in", len(m), math.Floor(100*share))
	}
	return nil
}

// stray returns a tile that no chain of neighbours joins to the first, or nil.
func (m mosaic) stray() *tile {
	reached, rest := []tile{m[0]}, slices.Clone(m[1:])
	for n := 0; n < len(reached); n++ {
		around := reached[n].area.Inset(-2)
		for i := len(rest) - 1; i >= 0; i-- {
			if rest[i].area.Overlaps(around) {
				reached, rest[i] = append(reached, rest[i]), rest[len(rest)-1]
				rest = rest[:len(rest)-1]
			}
		}
	}
	if len(rest) == 0 {
		return nil
	}
	return &rest[0]
}
