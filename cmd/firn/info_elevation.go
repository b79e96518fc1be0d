package main

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/firn/firn/assets/dem"
)

// elevation is a sample, or NaN for none.
type elevation float64

// MarshalJSON writes null for none.
func (e elevation) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(e)) {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, float64(e), 'f', -1, 64), nil
}

type elevationInfo struct {
	Width  int        `json:"width"`
	Height int        `json:"height"`
	Cell   [2]float64 `json:"cell"`
	Min    elevation  `json:"min"`
	Max    elevation  `json:"max"`
	Mean   elevation  `json:"mean"`
	NoData int        `json:"nodata_count"`
	// Range is set for an image that gives no heights. The samples are then its own codes.
	Range     *[2]float64 `json:"assumed_range,omitempty"`
	CRS       string      `json:"crs,omitempty"`
	Bounds    *[4]float64 `json:"grid_bounds,omitempty"` // west, south, east, north
	Location  *[2]float64 `json:"location,omitempty"`
	Overviews int         `json:"overviews,omitempty"`
	Files     []string    `json:"files,omitempty"` // if there are several
	Value     *elevation  `json:"value,omitempty"`
}

func (c *infoCmd) describeElevation(env *environment) (description, error) {
	src, err := dem.OpenTiles(append([]string{c.File}, c.Tiles...), dem.Options{Warn: env.warn})
	if err != nil {
		return nil, err
	}
	d := headerOf(src)
	if guess := dem.Guessed(src); guess.Codes != nil {
		src, d.Range = guess.Codes, &guess.Range
	}
	if at := c.Pixel.at; c.Pixel.set {
		if at.X >= d.Width || at.Y >= d.Height {
			return nil, fmt.Errorf("--pixel %d,%d is outside %s; give a column from 0 to %d and a row from 0 to %d",
				at.X, at.Y, c.File, d.Width-1, d.Height-1)
		}
		var sample [1]float32
		if err := src.Read(image.Rect(at.X, at.Y, at.X+1, at.Y+1), sample[:]); err != nil {
			return nil, err
		}
		d.Value = new(elevation(sample[0]))
	}
	stats, err := dem.Measure(env.ctx, src)
	d.Min, d.Max, d.Mean, d.NoData = elevation(stats.Min), elevation(stats.Max), elevation(stats.Mean), stats.Voids
	return d, err
}

func headerOf(src dem.Source) elevationInfo {
	d := elevationInfo{Overviews: len(dem.Overviews(src))}
	d.Width, d.Height = src.Size()
	d.Cell[0], d.Cell[1] = src.Cell()
	if files := dem.Files(src); len(files) > 1 {
		d.Files = files
	}
	p := src.Placement()
	if p.DX != 0 {
		east, south := p.Coordinates(float64(p.Width), float64(p.Height))
		d.Bounds = &[4]float64{p.West, south, east, p.North}
	}
	if p.System != nil {
		d.CRS = p.System.String()
	}
	if lat, lon, ok := src.Location(); ok {
		d.Location = &[2]float64{lat, lon}
	}
	return d
}

func (d elevationInfo) sample(e elevation) string {
	switch {
	case math.IsNaN(float64(e)):
		return "no data"
	case d.Range != nil:
		return fmt.Sprintf("code %.7g", float64(e))
	}
	return fmt.Sprintf("%.3f m", float64(e))
}

func (d elevationInfo) text() string {
	text := fmt.Sprintf("size\t%d × %d samples\ncell\t%.6g × %.6g m\nextent\t%.0f × %.0f m\n",
		d.Width, d.Height, d.Cell[0], d.Cell[1], float64(d.Width)*d.Cell[0], float64(d.Height)*d.Cell[1])
	text += fmt.Sprintf("min\t%s\nmax\t%s\nmean\t%s\nno data\t%d samples (%.1f%%)\n",
		d.sample(d.Min), d.sample(d.Max), d.sample(d.Mean), d.NoData, 100*float64(d.NoData)/float64(d.Width*d.Height))
	if d.Range != nil {
		text += fmt.Sprintf("range\t%g to %g m from black to white, assumed\n", d.Range[0], d.Range[1])
	}
	if d.CRS != "" {
		text += fmt.Sprintf("system\t%s\n", strings.Trim(strconv.Quote(d.CRS), `"`))
	}
	if b := d.Bounds; b != nil {
		text += fmt.Sprintf("grid\teast %.10g to %.10g, north %.10g to %.10g\n", b[0], b[2], b[1], b[3])
	}
	if d.Location != nil {
		text += fmt.Sprintf("centre\tlatitude %.5f, longitude %.5f\n", d.Location[0], d.Location[1])
	}
	if d.Overviews > 0 {
		text += fmt.Sprintf("overviews\t%d\n", d.Overviews)
	}
	if d.Files != nil {
		text += fmt.Sprintf("files\t%d\n", len(d.Files))
	}
	if d.Value != nil {
		text += fmt.Sprintf("value\t%s\n", d.sample(*d.Value))
	}
	return text
}
