package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/firn/firn/internal/gpx"
)

type routeInfo struct {
	Points    int         `json:"points"`
	Segments  int         `json:"segments"`
	Length    float64     `json:"length"`
	Latitude  [2]float64  `json:"latitude"`
	Longitude [2]float64  `json:"longitude"`
	Elevation *[2]float64 `json:"elevation"`
	Speed     *float64    `json:"speed"`
}

func (c *infoCmd) describeRoute(env *environment) (description, error) {
	if c.Pixel.set {
		return nil, usageError(errors.New("--pixel is for elevation models; leave it out for a route"))
	}
	track, err := gpx.Open(c.File)
	if err != nil {
		return nil, err
	}
	for _, warning := range track.Warnings {
		env.warn(warning)
	}
	e := track.Extent()
	d := routeInfo{
		Points: track.Count(), Segments: len(track.Segments), Length: track.Length(),
		Latitude: [2]float64{e.South, e.North}, Longitude: [2]float64{math.Remainder(e.West, 360), math.Remainder(e.East, 360)},
	}
	if lowest, highest, ok := track.Elevations(); ok {
		d.Elevation = &[2]float64{lowest, highest}
	}
	if speed := track.Speed(); speed > 0 {
		d.Speed = &speed
	}
	return d, nil
}

func (d routeInfo) text() string {
	text := fmt.Sprintf("points\t%d\nsegments\t%d\nlength\t%.1f m\nlatitude\t%.5f to %.5f\nlongitude\t%.5f to %.5f\n",
		d.Points, d.Segments, d.Length, d.Latitude[0], d.Latitude[1], d.Longitude[0], d.Longitude[1])
	if d.Elevation != nil {
		text += fmt.Sprintf("elevation\t%.0f to %.0f m, as recorded\n", d.Elevation[0], d.Elevation[1])
	}
	if d.Speed != nil {
		text += fmt.Sprintf("speed\t%.2f m/s while moving\n", *d.Speed)
	}
	return text
}
