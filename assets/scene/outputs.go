package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/firn/firn/internal/suggest"
)

// MaxFrames caps the length of a headless run.
const MaxFrames = 1_000_000

// AOVFormat is a file format for AOVs.
type AOVFormat int

// The formats.
const (
	FormatNPY   AOVFormat = iota
	FormatEXR             // OpenEXR
	FormatPNG16           // for depth and labels
)

var aovFormatNames = choices[AOVFormat]{"npy", "exr", "png16"}

// String returns the name that flags and scene files use.
func (f AOVFormat) String() string { return aovFormatNames.name(f) }

// MarshalText returns the same name as String.
func (f AOVFormat) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads a name.
func (f *AOVFormat) UnmarshalText(text []byte) error { return aovFormatNames.parse(string(text), f) }

var (
	aovNames    = choices[int]{"depth", "position", "normal", "motion", "albedo", "snow", "radiance", "id", "class"}
	durations   = span{0.0001, 1e7}
	depthScales = span{0, 1000}
)

var outputDeclarations = []Setting{
	declare("frames", "N", "", "Frames to render. Left out: 16 for capture, 600 for bench, and for sequence to the end of the route or of --keep, or else 60.",
		replacing(optional(func(s *Settings) *Optional[int] { return &s.Frames }, parseFrames, func(n int) string { return fmt.Sprint(n) }, fmt.Sprintf("1 to %d", MaxFrames)),
			func(s *Settings) { s.Duration = Optional[float64]{} })),
	declare("duration", "S", "", "Seconds to render, in place of frames. Of the two, the last one given wins.",
		replacing(optional(func(s *Settings) *Optional[float64] { return &s.Duration }, durations.parse, formatNumber, durations.String()),
			func(s *Settings) { s.Frames = Optional[int]{} })),
	declare("aov", "LIST", "", "Arrays to write beside each picture, with a camera file. bench only renders them.", aovList()),
	declare("aov-format", "FORMAT", "npy", "File format of the arrays. png16 holds depth and labels.",
		choice(func(s *Settings) *AOVFormat { return &s.AOVFormat }, aovFormatNames)),
	declare("depth-scale", "M", "0", "Metres per code of png16 depth. 0 is the finest that fits each frame.",
		number(func(s *Settings) *float64 { return &s.DepthScale }, depthScales)),
}

func parseFrames(text string) (int, error) {
	n, err := parseWhole(text, 1, MaxFrames)
	return int(n), err
}

// replacing makes a setting unset another that says the same thing in another way.
func replacing(c codec, unset func(*Settings)) codec {
	set := c.set
	c.set = func(s *Settings, text string) error {
		err := set(s, text)
		if err == nil && text != "" {
			unset(s)
		}
		return err
	}
	return c
}

// aovList keeps names in a fixed order without repeats, so that their spelling changes no file.
func aovList() codec {
	c := codecOf(func(s *Settings) *string { return &s.AOVs }, func(text string) (string, error) {
		given := make([]bool, len(aovNames))
		for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ' ' }) {
			var i int
			if err := aovNames.parse(name, &i); err != nil {
				return "", err
			}
			given[i] = true
		}
		return strings.Join(slices.DeleteFunc(slices.Clone(aovNames), func(name string) bool { return !given[slices.Index(aovNames, name)] }), ","), nil
	}, func(list string) string { return list }, "any of "+suggest.OneOf(aovNames))
	c.choices = aovNames
	return c
}

// Length returns the number of frames that Frames or Duration asks for, or else fallback.
func (s Settings) Length(fallback int) (int, error) {
	if !s.Duration.Set {
		return s.Frames.Or(fallback), nil
	}
	frames := max(1, math.Round(s.Duration.Value*s.FPS))
	if frames > MaxFrames {
		return 0, fmt.Errorf("--duration is %s; give at most %s s, which is %d frames",
			formatNumber(s.Duration.Value), formatNumber(math.Floor(MaxFrames/s.FPS)), MaxFrames)
	}
	return int(frames), nil
}
