package scene

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// Optional is a value that may be left unset.
type Optional[T comparable] struct {
	Value T
	Set   bool
}

// Some returns an Optional that holds v.
func Some[T comparable](v T) Optional[T] { return Optional[T]{Value: v, Set: true} }

// Or returns the value if it is set, and otherwise fallback.
func (o Optional[T]) Or(fallback T) T {
	if o.Set {
		return o.Value
	}
	return fallback
}

// span is a closed range of valid numbers.
type span struct{ lo, hi float64 }

// coordinates bounds positions, in metres: a quarter of the way round the Earth.
var coordinates = span{-1e7, 1e7}

func (s span) String() string { return formatNumber(s.lo) + " to " + formatNumber(s.hi) }

// holds is false for NaN.
func (s span) holds(v float64) bool { return v >= s.lo && v <= s.hi }

func (s span) parse(text string) (float64, error) {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !s.holds(v) {
		return 0, fmt.Errorf("%q is not a number from %s", text, s)
	}
	return v, nil
}

func formatNumber(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func parsePoint(text string) (p mgl64.Vec3, err error) {
	parts := strings.Split(text, ",")
	if len(parts) != len(p) {
		return p, fmt.Errorf("%q is not a point; give X,Y,Z in metres, such as -5,2,3", text)
	}
	for i, part := range parts {
		if p[i], err = coordinates.parse(part); err != nil {
			return p, err
		}
	}
	return p, nil
}

func formatPoint(p mgl64.Vec3) string {
	return formatNumber(p[0]) + "," + formatNumber(p[1]) + "," + formatNumber(p[2])
}

var elevations = span{-90, 90}

func parseBearing(text string) (mgl64.Vec2, error) {
	first, second, _ := strings.Cut(text, ",")
	azimuth, errA := angles.parse(first)
	elevation, errE := elevations.parse(second)
	if errA != nil || errE != nil {
		return mgl64.Vec2{}, fmt.Errorf("%q is not a direction; give AZ,EL in degrees, such as 200,12, with EL from %s", text, elevations)
	}
	return mgl64.Vec2{azimuth, elevation}, nil
}

func formatBearing(b mgl64.Vec2) string { return formatNumber(b[0]) + "," + formatNumber(b[1]) }

// Size is the size of a picture in pixels.
type Size struct{ Width, Height int }

// maxSide is the widest image that desktop Vulkan devices all support.
const maxSide = 16384

// String returns the size as WxH.
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// MarshalText returns the size as WxH.
func (s Size) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads WxH.
func (s *Size) UnmarshalText(text []byte) error {
	w, h, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(string(text)), "x")
	width, errW := strconv.Atoi(w)
	height, errH := strconv.Atoi(h)
	if errW != nil || errH != nil || min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("%q is not a size; give WxH, such as 1280x720, with sides from 1 to %d", text, maxSide)
	}
	*s = Size{width, height}
	return nil
}

// Exposure is automatic, or fixed at an exposure value.
type Exposure struct {
	Auto bool
	EV   float64 // at ISO 100
}

var exposureValues = span{-20, 30}

// String returns "auto" or the exposure value.
func (e Exposure) String() string {
	if e.Auto {
		return "auto"
	}
	return formatNumber(e.EV)
}

// MarshalText returns the same text as String.
func (e Exposure) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads "auto" or an exposure value.
func (e *Exposure) UnmarshalText(text []byte) error {
	if strings.EqualFold(string(text), "auto") {
		*e = Exposure{Auto: true}
		return nil
	}
	ev, err := exposureValues.parse(string(text))
	if err != nil {
		return fmt.Errorf("%q is not an exposure; use auto or an EV from %s", text, exposureValues)
	}
	*e = Exposure{EV: ev}
	return nil
}

// Time is a date and a time of day: an instant, or a clock reading at the scene's location.
type Time struct {
	Clock time.Time // in UTC, so that equal times are equal under ==
	Local bool      // written with no zone
}

const localLayout = "2006-01-02T15:04:05.999999999"

// At returns the instant that t means at a longitude. A local time is read in the zone of the
// nearest 15° meridian, never in the machine's own, so a scene looks the same everywhere.
func (t Time) At(longitude float64) time.Time {
	if !t.Local {
		return t.Clock
	}
	return t.Clock.Add(-time.Duration(math.Round(longitude/15)) * time.Hour)
}

// String returns the time in the form of RFC 3339, with no zone if it is local.
func (t Time) String() string {
	if t.Local {
		return t.Clock.Format(localLayout)
	}
	return t.Clock.Format(time.RFC3339Nano)
}

// MarshalText returns the same text as String.
func (t Time) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads RFC 3339. The seconds and the zone may be left out, and a space may
// stand for the T.
func (t *Time) UnmarshalText(text []byte) error {
	written := strings.Replace(strings.ToUpper(string(text)), " ", "T", 1)
	for _, layout := range []string{localLayout, "2006-01-02T15:04"} {
		for _, zone := range []string{"", "Z07:00", "Z0700"} {
			if clock, err := time.Parse(layout+zone, written); err == nil {
				*t = Time{Clock: clock.UTC(), Local: zone == ""}
				return nil
			}
		}
	}
	return fmt.Errorf("%q is not a date and time; write it like 2026-01-15T16:40:00+01:00", text)
}
