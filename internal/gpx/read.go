package gpx

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

var (
	errTooLarge = fmt.Errorf("it is over %d MiB, which is the limit; cut out the part that you need", MaxBytes>>20)
	errNotGPX   = errors.New("this is not a GPX file; export it as GPX, or convert it with gpsbabel")
)

// A reader walks through the elements of a file.
type reader struct {
	xml            *xml.Decoder
	open           []string // the elements around the present one
	tracks, routes [][]Point
	point          *Point // the one that is open
	text           []byte // of the element that is open
	points         int
	rooted         bool // a <gpx> has been seen
	waypoints      bool
}

// Read reads GPX. Name appears in errors and warnings.
func Read(name string, from io.Reader) (*Track, error) {
	limited := &io.LimitedReader{R: from, N: MaxBytes + 1}
	r := reader{xml: xml.NewDecoder(asText(limited))}
	// Programs put a bare & in names. And since only numbers are read, any 8-bit encoding will do.
	r.xml.Strict = false
	r.xml.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	err := r.readAll()
	switch line, _ := r.xml.InputPos(); {
	case limited.N == 0:
		return nil, fmt.Errorf("%s: %w", name, errTooLarge)
	case limited.N > MaxBytes:
		return nil, fmt.Errorf("%s is empty; download or export it again", name)
	case !r.rooted:
		return nil, fmt.Errorf("%s: %w", name, errNotGPX)
	case err != nil:
		return nil, fmt.Errorf("%s:%d: %w", name, line, err)
	}
	return r.track(name)
}

// asText gives valid UTF-8 with no byte-order mark, and none of the characters that XML forbids.
func asText(r io.Reader) io.Reader {
	allowed := runes.Map(func(c rune) rune {
		if c < ' ' && c != '\n' || c == 0xFFFE || c == 0xFFFF {
			return ' '
		}
		return c
	})
	return transform.NewReader(r, transform.Chain(unicode.BOMOverride(unicode.UTF8.NewDecoder()), allowed))
}

func (r *reader) readAll() error {
	for {
		token, err := r.xml.Token()
		switch syntax, broken := errors.AsType[*xml.SyntaxError](err); {
		case errors.Is(err, io.EOF):
			return nil
		case broken && strings.HasPrefix(syntax.Msg, "unexpected EOF"):
			return errors.New("the file is cut short; download or export it again")
		case broken:
			return fmt.Errorf("not valid XML: %.80s; export it again", syntax.Msg)
		case err != nil:
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = r.start(token)
		case xml.CharData:
			r.text = append(r.text, token...)
		case xml.EndElement:
			r.end()
		}
		if err != nil {
			return err
		}
	}
}

func (r *reader) inside(path ...string) bool { return slices.Equal(r.open, path) }

func (r *reader) start(e xml.StartElement) (err error) {
	if len(r.open) == MaxDepth {
		return fmt.Errorf("elements nest deeper than %d, which is the limit; export it again", MaxDepth)
	}
	name := strings.ToLower(e.Name.Local)
	r.open, r.text = append(r.open, name), r.text[:0]
	switch {
	case r.inside("gpx"):
		r.rooted = true
	case len(r.open) == 1:
		return errNotGPX
	case r.inside("gpx", "wpt"):
		r.waypoints = true
	case r.inside("gpx", "trk"), r.inside("gpx", "trk", "trkseg"):
		r.tracks = newSegment(r.tracks)
	case r.inside("gpx", "rte"):
		r.routes = newSegment(r.routes)
	case r.inside("gpx", "trk", "trkseg", "trkpt"), r.inside("gpx", "trk", "trkpt"):
		r.point, err = r.add(r.tracks, e)
	case r.inside("gpx", "rte", "rtept"):
		r.point, err = r.add(r.routes, e)
	case r.inside("gpx", "rte", "rtept", "extensions", "routepointextension", "rpt"):
		// Garmin's programs put here the way that they worked out to the next point.
		r.point = nil
		_, err = r.add(r.routes, e)
	case name == "trkpt" && slices.Contains(r.open[:len(r.open)-1], name), name == "rtept" && slices.Contains(r.open[:len(r.open)-1], name):
		return fmt.Errorf("the <%s> before this one is not closed; close it", name)
	}
	return err
}

func newSegment(segments [][]Point) [][]Point {
	if n := len(segments); n > 0 && len(segments[n-1]) == 0 {
		return segments
	}
	return append(segments, nil)
}

// add appends a point to the last segment.
func (r *reader) add(segments [][]Point, e xml.StartElement) (*Point, error) {
	if r.points++; r.points > MaxPoints {
		return nil, fmt.Errorf("it has over %d points, which is the limit; cut out the part that you need", MaxPoints)
	}
	lat, latErr := angle(e, "lat", 90)
	lon, lonErr := angle(e, "lon", 180)
	if err := cmp.Or(latErr, lonErr); err != nil {
		return nil, err
	}
	last := &segments[len(segments)-1]
	*last = append(*last, Point{Lat: lat, Lon: lon, Elevation: math.NaN()})
	return &(*last)[len(*last)-1], nil
}

func angle(e xml.StartElement, name string, most float64) (float64, error) {
	for _, attribute := range e.Attr {
		if strings.EqualFold(attribute.Name.Local, name) {
			if v := number(attribute.Value); math.Abs(v) <= most {
				return v, nil
			}
			return 0, fmt.Errorf("%s=%.30q is not a number of degrees from -%g to %g; correct or remove this point", name, attribute.Value, most, most)
		}
	}
	return 0, fmt.Errorf("this <%.20s> has no %s; correct or remove it", e.Name.Local, name)
}

// number returns NaN for text that is none. Some programs write the decimal comma of their locale.
func number(text string) float64 {
	v, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	if err != nil || math.IsInf(v, 0) {
		return math.NaN()
	}
	return v
}

// end takes a height or a time that it cannot read for one that is missing, since a way needs neither.
func (r *reader) end() {
	name := r.open[len(r.open)-1]
	r.open = r.open[:len(r.open)-1]
	switch {
	case name == "trkpt" || name == "rtept":
		r.point = nil
	case r.point == nil || len(r.open) == 0 || !strings.HasSuffix(r.open[len(r.open)-1], "pt"):
	case name == "ele":
		r.point.Elevation = number(string(r.text))
	case name == "time":
		r.point.Time = moment(string(r.text))
	}
	r.text = r.text[:0]
}

func moment(text string) time.Time {
	text = strings.Replace(strings.TrimSpace(text), " ", "T", 1)
	for _, zone := range []string{"Z07:00", "", "Z0700"} {
		if t, err := time.Parse("2006-01-02T15:04:05"+zone, text); err == nil {
			return t
		}
	}
	return time.Time{}
}

func (r *reader) track(name string) (*Track, error) {
	empty := func(segment []Point) bool { return len(segment) == 0 }
	t, routes := &Track{Segments: slices.DeleteFunc(r.tracks, empty)}, slices.DeleteFunc(r.routes, empty)
	switch {
	case len(t.Segments) > 0 && len(routes) > 0:
		t.Warnings = append(t.Warnings, name+" has both tracks and routes, and only its tracks are used")
	case len(routes) > 0:
		t.Segments = routes
	case len(t.Segments) == 0 && r.waypoints:
		return nil, fmt.Errorf("%s has only waypoints, which have no order; export a track or a route", name)
	case len(t.Segments) == 0:
		return nil, fmt.Errorf("%s has no points; export a track or a route", name)
	}
	// A receiver with no fix yet reports 0, 0, which is open sea.
	unfixed := func(p Point) bool { return p.Lat == 0 && p.Lon == 0 }
	if e, before := t.Extent(), t.Count(); max(e.North, -e.South, e.East, -e.West) > 1 {
		for i, segment := range t.Segments {
			t.Segments[i] = slices.DeleteFunc(segment, unfixed)
		}
		if t.Segments = slices.DeleteFunc(t.Segments, empty); t.Count() < before {
			t.Warnings = append(t.Warnings, fmt.Sprintf("%s: points at latitude 0, longitude 0 are left out, %d in all", name, before-t.Count()))
		}
	}
	return t, nil
}
