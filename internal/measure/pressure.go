package measure

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

// tileSide is the side of a screen tile, in pixels.
const tileSide = 32

// Pressure says where on the screen a variant's error lies. Error is FLIP
// against the reference, summed over the pixels inside the mask.
type Pressure struct {
	Variant   string `json:"variant"`
	Reference string `json:"reference"`
	Mask      string `json:"mask"` // "" if the folder has none, and every pixel counts
	TileSize  int    `json:"tile_size"`
	Columns   int    `json:"columns"`
	Rows      int    `json:"rows"`
	Concentration
	Forecast *Forecast       `json:"forecast,omitempty"` // nil unless the folder has the variant's pressure view
	Tiles    []Tile          `json:"tiles"`              // worst first
	Frames   []FramePressure `json:"frames"`

	backdrop *picture
}

// Concentration is an error and how unevenly it is spread over the tiles.
type Concentration struct {
	Error    float64 `json:"error"`
	TopTenth float64 `json:"top_tenth_share"` // of Error, in the worst tenth of the tiles; 0 if there is no error
}

// FramePressure ranks the tiles of one frame alone.
type FramePressure struct {
	Frame int `json:"frame"`
	Concentration
}

// Tile is one screen tile, summed over all frames.
type Tile struct {
	X      int     `json:"x"` // of its top left pixel
	Y      int     `json:"y"`
	Error  float64 `json:"error"`
	Share  float64 `json:"share"`  // of the error of all tiles
	Pixels int64   `json:"pixels"` // inside the mask
}

// Pressure ranks the screen tiles of a variant, by default the first, and
// calls step after each frame.
func (f *Folder) Pressure(ctx context.Context, variant string, step func()) (*Pressure, error) {
	judged := f.judged()
	if len(judged) == 0 {
		return nil, fmt.Errorf("%s has no variant to judge against a reference; capture it with --variants native,reference or native,wide", f.dir)
	}
	if variant = cmp.Or(variant, judged[0]); !slices.Contains(judged, variant) {
		return nil, fmt.Errorf("%s has no variant %q to judge against %s; use --variant %s", f.dir, variant, f.reference, strings.Join(judged, " or "))
	}
	p := &Pressure{Variant: variant, Reference: f.reference, Mask: f.maskView, TileSize: tileSide}
	for _, number := range f.frames {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		frame, err := f.load(number, []string{variant, f.reference})
		if err != nil {
			return nil, err
		}
		tiles, err := p.add(frame)
		if err != nil {
			return nil, err
		}
		if err := p.checkForecast(f, number, tiles); err != nil {
			return nil, err
		}
		p.Frames = append(p.Frames, FramePressure{number, rank(tiles)})
		step()
	}
	p.Concentration = rank(p.Tiles)
	p.Forecast.finish(p)
	return p, nil
}

// add returns the frame's own tiles, row by row.
func (p *Pressure) add(frame *loadedFrame) ([]Tile, error) {
	reference := frame.finals[p.Reference]
	if p.backdrop == nil {
		p.Columns = (reference.size().X + tileSide - 1) / tileSide
		p.Rows = (reference.size().Y + tileSide - 1) / tileSide
		p.Tiles = make([]Tile, p.Columns*p.Rows)
		for i := range p.Tiles {
			p.Tiles[i] = Tile{X: i % p.Columns * tileSide, Y: i / p.Columns * tileSide}
		}
	} else if err := sameSize(p.backdrop, reference); err != nil {
		return nil, err
	}
	p.backdrop = reference

	tiles := make([]Tile, len(p.Tiles))
	for i, e := range subtract(frame.finals[p.Variant], reference).flip {
		if frame.mask.has(i) {
			tile := &tiles[p.tileOf(p.pixel(i))]
			tile.Error += float64(e)
			tile.Pixels++
		}
	}
	for i, tile := range tiles {
		p.Tiles[i].Error += tile.Error
		p.Tiles[i].Pixels += tile.Pixels
	}
	return tiles, nil
}

func (p *Pressure) pixel(i int) image.Point {
	width := p.backdrop.size().X
	return image.Pt(i%width, i/width)
}

func (p *Pressure) tileOf(at image.Point) int { return at.Y/tileSide*p.Columns + at.X/tileSide }

// topTenth is a tenth of the tiles, rounded up.
func topTenth(tiles []Tile) []Tile { return tiles[:(len(tiles)+9)/10] }

// rank sorts tiles, worst first, and fills in their shares.
func rank(tiles []Tile) Concentration {
	slices.SortStableFunc(tiles, func(a, b Tile) int { return cmp.Compare(b.Error, a.Error) })
	total := sumErrors(tiles)
	if total == 0 {
		return Concentration{}
	}
	for i := range tiles {
		tiles[i].Share = tiles[i].Error / total
	}
	return Concentration{total, sumErrors(topTenth(tiles)) / total}
}

func sumErrors(tiles []Tile) (sum float64) {
	for _, tile := range tiles {
		sum += tile.Error
	}
	return sum
}

// HeatMap gives a PNG of each tile's error, relative to the worst, over a dim
// copy of the last reference picture. The top tenth is outlined.
func (p *Pressure) HeatMap() []byte {
	colours, outlined := make([]color.RGBA, len(p.Tiles)), make([]bool, len(p.Tiles))
	for place, tile := range p.Tiles {
		i := p.tileOf(image.Pt(tile.X, tile.Y))
		if tile.Error > 0 {
			colours[i] = heat(tile.Error / p.Tiles[0].Error)
			outlined[i] = place < len(topTenth(p.Tiles))
		}
	}
	onBorder := func(v int) bool { return v%tileSide == 0 || v%tileSide == tileSide-1 }
	return paint(p.backdrop.size(), func(i int) color.RGBA {
		at := p.pixel(i)
		tile := p.tileOf(at)
		if outlined[tile] && (onBorder(at.X) || onBorder(at.Y)) {
			return color.RGBA{0, 255, 255, 255} // not on the ramp
		}
		grey := int(color.GrayModel.Convert(p.backdrop.at(i)).(color.Gray).Y)
		blend := func(v uint8) uint8 { return uint8((3*int(v) + grey) / 4) }
		return color.RGBA{blend(colours[tile].R), blend(colours[tile].G), blend(colours[tile].B), 255}
	})
}

// WriteText prints the summary and the ten worst tiles for a person to read.
func (p *Pressure) WriteText(w io.Writer) error {
	where := "over the whole frame"
	if p.Mask != "" {
		where = "inside the " + p.Mask + " mask"
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "FLIP of %s against %s, %s, in %dx%d tiles of %d pixels.\n",
		p.Variant, p.Reference, where, p.Columns, p.Rows, tileSide)
	if p.Error == 0 {
		fmt.Fprintln(table, "There is no error to rank.")
		return table.Flush()
	}
	fmt.Fprintf(table, "The top tenth of the tiles carries %.1f%% of the error.\n", 100*p.TopTenth)
	if c := p.Forecast; c != nil {
		fmt.Fprintf(table, "Frame by frame, the tenth under most pressure carries %.1f%%, and the worst tenth %.1f%%.\n", 100*c.Caught, 100*c.Best)
	}
	fmt.Fprintln(table)
	fmt.Fprintln(table, "rank\tx\ty\tshare\terror\tpixels")
	for i, tile := range p.Tiles[:min(10, len(p.Tiles))] {
		fmt.Fprintf(table, "%d\t%d\t%d\t%.1f%%\t%.2f\t%d\n", i+1, tile.X, tile.Y, 100*tile.Share, tile.Error, tile.Pixels)
	}
	return table.Flush()
}
