// Package gpx reads the tracks and routes of GPX 1.0 and 1.1 files.
package gpx

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/firn/firn/assets/crs"
)

// Limits of a file. A day's recording at a point a second has 86,400 points, in about 30 MiB.
const (
	MaxBytes  = 256 << 20
	MaxPoints = 1 << 20
	MaxDepth  = 64 // of elements inside each other
)

// A Point is a place on WGS 84.
type Point struct {
	Lat, Lon  float64   // degrees
	Elevation float64   // metres; NaN if the file gives none
	Time      time.Time // zero if the file gives none
}

// A Track is the way that a file describes: its tracks, or else its routes, in the file's order.
type Track struct {
	Segments [][]Point // at least one, and none is empty
	Warnings []string  // about what was left out
}

// IsFile reports whether name ends as that of a GPX file does.
func IsFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".gpx") }

// Open reads a file. Errors and warnings begin with its name.
func Open(path string) (*Track, error) {
	unreadable := func(err error) error {
		if system, ok := errors.AsType[*fs.PathError](err); ok {
			err = system.Err
		}
		return fmt.Errorf("%s: %w; check the path and its permissions", path, err)
	}
	switch stat, err := os.Stat(path); {
	case err != nil:
		return nil, unreadable(err)
	case !stat.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file; name a GPX file", path)
	case stat.Size() > MaxBytes:
		return nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	defer func() { _ = file.Close() }() // it was only read
	return Read(path, file)
}

// Count returns the number of points.
func (t *Track) Count() (points int) {
	for _, segment := range t.Segments {
		points += len(segment)
	}
	return points
}

// Length returns the metres at sea level from point to point, without the gaps between segments.
func (t *Track) Length() (metres float64) {
	t.eachLeg(func(a, b Point) { metres += distance(a, b) })
	return metres
}

// Speed returns the mean speed while moving in m/s, or 0 if the points have no times.
func (t *Track) Speed() float64 {
	const slowest, fastest = 0.2, 150 // m/s; beyond them is a rest, or a fault of the clock
	var metres, seconds float64
	t.eachLeg(func(a, b Point) {
		way, while := distance(a, b), b.Time.Sub(a.Time).Seconds()
		if !a.Time.IsZero() && while > 0 && way >= slowest*while && way <= fastest*while {
			metres, seconds = metres+way, seconds+while
		}
	})
	if seconds == 0 {
		return 0
	}
	return metres / seconds
}

func (t *Track) eachLeg(visit func(a, b Point)) {
	for _, segment := range t.Segments {
		for i := 1; i < len(segment); i++ {
			visit(segment[i-1], segment[i])
		}
	}
}

func distance(a, b Point) float64 { return crs.Distance(a.Lat, a.Lon, b.Lat, b.Lon) }

// Extent returns the box around the points.
func (t *Track) Extent() (e crs.Extent) {
	for _, segment := range t.Segments {
		for _, p := range segment {
			e.Add(p.Lat, p.Lon)
		}
	}
	return e
}

// Elevations returns the lowest and the highest that the file gives, in metres.
func (t *Track) Elevations() (lowest, highest float64, ok bool) {
	lowest, highest = math.Inf(1), math.Inf(-1)
	for _, segment := range t.Segments {
		for _, p := range segment {
			if !math.IsNaN(p.Elevation) {
				lowest, highest = min(lowest, p.Elevation), max(highest, p.Elevation)
			}
		}
	}
	return lowest, highest, lowest <= highest
}
