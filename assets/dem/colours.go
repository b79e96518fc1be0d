package dem

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/firn/firn/assets/crs"
)

// An Encoding is a way to store heights in the colours of an image.
type Encoding int

// The encodings of web map tiles.
const (
	Detect     Encoding = iota // tells them apart by the colours
	Terrarium                  // 256 R + G + B/256 − 32768
	TerrainRGB                 // (65536 R + 256 G + B)/10 − 10000
)

func (e Encoding) String() string {
	return map[Encoding]string{Terrarium: "terrarium", TerrainRGB: "terrain-rgb"}[e]
}

// UnmarshalText reads "terrarium" or "terrain-rgb".
func (e *Encoding) UnmarshalText(text []byte) error {
	for _, known := range []Encoding{Terrarium, TerrainRGB} {
		if strings.EqualFold(string(text), known.String()) {
			*e = known
			return nil
		}
	}
	return fmt.Errorf("%q is not an encoding; write %q or %q", text, Terrarium, TerrainRGB)
}

// height decodes 65536 R + 256 G + B. Black marks a void in both encodings.
func (e Encoding) height(colour float32) float32 {
	metres := float64(colour)/256 - 32768
	if e == TerrainRGB {
		metres = float64(float64(colour)*0.1) - 10000
	}
	if colour == 0 || math.Abs(metres) > MaxHeight {
		return void
	}
	return float32(metres)
}

// earthly reports whether nearly all of the colours decode to heights that the Earth has.
func (e Encoding) earthly(sample []float32) bool {
	var good, all int
	for _, colour := range sample {
		if colour > 0 && colour < 255*greyColour { // black and white are margins
			all++
			if metres := e.height(colour); metres > -11000 && metres < 9000 {
				good++
			}
		}
	}
	return good > all*99/100
}

// greyColour is 65536 R + 256 G + B for a grey level of 1.
const greyColour = 0x010101

func allGrey(sample []float32) bool {
	for _, colour := range sample {
		if colour > 0 && int(colour)%greyColour != 0 {
			return false
		}
	}
	return true
}

// decodeColours turns the colours of r into heights, or into codes if they are grey.
func (op *opener) decodeColours(r *raster) error {
	s, err := sampleOf(r)
	if err != nil {
		return err
	}
	e := op.Encoding
	switch {
	case e != Detect && !e.earthly(s.values) && s.hi > 0:
		op.warn(r.name, "as %v its colours give heights that the Earth does not have; check terrain.encoding", e)
	case e != Detect:
	case allGrey(s.values):
		r.content, r.codes, r.step = codes, [2]float64{0, 255}, 1
		r.change(func(colour float32) float32 { return colour / greyColour })
		return nil
	case TerrainRGB.earthly(s.values):
		e = TerrainRGB
	case Terrarium.earthly(s.values):
		e = Terrarium
	default:
		return explain(r.name, errPicture)
	}
	if op.Encoding == Detect {
		op.guess.Encoding = e
		op.warn(r.name, "by its colours it is taken to be %v; set terrain.encoding in a scene file to change that", e)
	}
	if r.content, r.step = heights, 0; e == TerrainRGB {
		r.step = 0.1
	}
	r.change(e.height)
	return nil
}

// webTile matches the zoom, column and row at the end of a path, such as 11/385/803@2x.
var webTile = regexp.MustCompile(`(?:^|[^\d])(\d\d?)[/_-](\d{1,8})[/_-](\d{1,8})(?:@\dx)?\.\w+$`)

// placeWebTile places a tile of a web map by its name.
func (op *opener) placeWebTile(f *file, r *raster) error {
	parts := webTile.FindStringSubmatch(f.inner)
	if parts == nil || r.size.X != r.size.Y {
		return nil
	}
	var zoom, column, row int
	for n, into := range []*int{&zoom, &column, &row} {
		*into, _ = strconv.Atoi(parts[n+1]) // the pattern lets only digits through
	}
	// Some services add a border of one or two pixels from the tiles around.
	border := r.size.X % 256 / 2
	inner := r.size.X - 2*border
	if zoom > 24 || max(column, row) >= 1<<zoom || border > 2 || inner != 256 && inner != 512 && inner != 1024 {
		return nil
	}
	const equator = 2 * math.Pi * 6378137
	side := math.Ldexp(equator, -zoom)
	cell := side / float64(inner)
	r.place.System = crs.EPSG(3857)
	op.warn(r.name, "by its name it is taken for the web map tile %d/%d/%d; rename it if it is not", zoom, column, row)
	return r.setGrid(float64(column)*side-equator/2-float64(border)*cell, equator/2-float64(row)*side+float64(border)*cell, cell, -cell)
}
