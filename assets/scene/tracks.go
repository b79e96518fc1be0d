package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/gpx"
)

const (
	// A receiver's fixes wander by a few metres. Points are dropped that are within leastStep of
	// the one before, or within trackTolerance of the line that the others make.
	leastStep, trackTolerance = 3, 0.5
	// Segments that are closer than leastGap metres are one way, with a pause in its recording.
	leastGap = 25
)

// Follow reads a GPX file as a route on the snow, at the pace of its recording if it has one.
// Only the part that lies on the terrain is kept.
func (m Map) Follow(file string) (r Route, warnings []string, err error) {
	track, err := gpx.Open(file)
	if err != nil {
		return r, nil, err
	}
	if err := m.Err(); err != nil {
		return r, nil, fmt.Errorf("%s is in latitude and longitude, but %w", file, err)
	}
	warnings = track.Warnings
	if doubt, ok := m.doubt(); ok {
		warnings = append(warnings, doubt)
	}
	runs, whole := m.runsOf(track)
	extents := fmt.Sprintf("it spans %v, and the terrain %v", track.Extent(), m.grid.Extent())
	if len(runs) == 0 {
		return r, nil, fmt.Errorf("%s is outside the terrain: %s; use an elevation model that covers it", file, extents)
	}
	if !whole {
		warnings = append(warnings, fmt.Sprintf("%s leaves the terrain, and only the part on it is used: %s", file, extents))
	}
	r = Route{Name: file, Speed: cmp.Or(track.Speed(), WalkingSpeed), Recorded: true}
	for i, run := range runs {
		for j, at := range thinned(spaced(run), trackTolerance) {
			r.Points = append(r.Points, Position{X: at[0], Z: at[1], Mapped: true, Gap: i > 0 && j == 0})
		}
	}
	if len(r.Points) > maxLinePoints {
		return r, nil, fmt.Errorf("%s has %d bends on the terrain, and the limit is %d; cut out the part that you need", file, len(r.Points), maxLinePoints)
	}
	return r, warnings, nil
}

// runsOf returns the unbroken stretches of a track on the terrain, and whether they are all of it.
func (m Map) runsOf(track *gpx.Track) (runs [][]mgl64.Vec2, whole bool) {
	whole = true
	add := func(from, to mgl64.Vec2) {
		if n := len(runs); n == 0 || from.Sub(runs[n-1][len(runs[n-1])-1]).Len() > leastGap {
			runs = append(runs, nil)
		}
		last := &runs[len(runs)-1]
		if len(*last) == 0 || (*last)[len(*last)-1] != from {
			*last = append(*last, from)
		}
		*last = append(*last, to)
	}
	for _, segment := range track.Segments {
		before := m.Locate(segment[0].Lat, segment[0].Lon)
		for _, p := range segment {
			at := m.Locate(p.Lat, p.Lon)
			if from, to, ok := m.clip(before, at); ok {
				add(from, to)
			}
			before, whole = at, whole && m.Holds(at)
		}
	}
	return runs, whole
}

// clip returns the part of a leg that lies on the terrain.
func (m Map) clip(a, b mgl64.Vec2) (from, to mgl64.Vec2, ok bool) {
	if m.Holds(a) && m.Holds(b) {
		return a, b, true
	}
	way := b.Sub(a)
	// A leg this long has wrapped round the back of the projection.
	const longest = 5e6 // metres
	if !(way.Len() < longest) {
		return a, b, false
	}
	enter, leave := 0.0, 1.0
	for axis, half := range m.size.Mul(0.5) {
		if way[axis] == 0 && math.Abs(a[axis]) > half {
			return a, b, false
		} else if way[axis] != 0 {
			s, t := (-half-a[axis])/way[axis], (half-a[axis])/way[axis]
			enter, leave = max(enter, min(s, t)), min(leave, max(s, t))
		}
	}
	return a.Add(way.Mul(enter)), a.Add(way.Mul(leave)), enter < leave
}

// spaced keeps the ends of a run, and the points that are leastStep from the last one kept.
func spaced(run []mgl64.Vec2) []mgl64.Vec2 {
	kept, end := run[:1:1], run[len(run)-1]
	for _, p := range run {
		if p.Sub(kept[len(kept)-1]).Len() >= leastStep {
			kept = append(kept, p)
		}
	}
	if len(kept) > 1 {
		kept = kept[:len(kept)-1]
	}
	return slices.Compact(append(kept, end))
}

// thinned drops the points that a line can do without, by the method of Douglas and Peucker.
func thinned(points []mgl64.Vec2, tolerance float64) []mgl64.Vec2 {
	const longestSpan = 512 // points; it bounds the method's quadratic worst case
	kept := points[:1:1]
	var split func(span []mgl64.Vec2)
	split = func(span []mgl64.Vec2) {
		a, b := span[0], span[len(span)-1]
		worst, most := 0, tolerance
		for i, p := range span {
			if off := distanceToLeg(p, a, b); off > most {
				worst, most = i, off
			}
		}
		if worst == 0 {
			kept = append(kept, b)
			return
		}
		split(span[:worst+1])
		split(span[worst:])
	}
	for start := 0; start < len(points)-1; start += longestSpan {
		split(points[start:min(start+longestSpan+1, len(points))])
	}
	return kept
}

func distanceToLeg(p, a, b mgl64.Vec2) float64 {
	way := b.Sub(a)
	share := mgl64.Clamp(p.Sub(a).Dot(way)/max(way.Dot(way), 1e-12), 0, 1)
	return p.Sub(a).Sub(way.Mul(share)).Len()
}

// outline returns the corners of an area. A GPX file's are thinned until they are few enough.
func (d *decoder) outline(t table, key string) (corners []mgl64.Vec2) {
	for _, p := range d.chain(t, key) {
		corners = append(corners, p.onMap())
	}
	for tolerance := 1.0; len(corners) > maxCorners && d.pace(t, key) > 0; tolerance *= 2 {
		corners = thinned(corners, tolerance)
	}
	return corners
}

// runs splits a list of points at its gaps.
func runs(points []Position) (parts [][]Position) {
	start := 0
	for i, p := range points {
		if p.Gap && i > start {
			parts, start = append(parts, points[start:i]), i
		}
	}
	return append(parts, points[start:])
}

// track reads the GPX file that n names, once however often the scene uses it.
func (t table) track(n *node, key string) Route {
	file := t.toFile(n, key)
	r, read := t.tracks[file]
	if !read {
		m, ok := t.terrainMap()
		if !ok {
			return r
		}
		var warnings []string
		var err error
		if r, warnings, err = m.Follow(file); err != nil {
			t.fail(n, key, "%v", err)
			return Route{}
		}
		for _, warning := range warnings {
			t.warnOnce(warning)
		}
		if t.tracks == nil {
			t.tracks = map[string]Route{}
		}
		t.tracks[file], t.scene.Tracks = r, append(t.scene.Tracks, file)
	}
	r.Points = slices.Clone(r.Points)
	for i := range r.Points {
		r.Points[i].Line = n.line
	}
	return r
}
