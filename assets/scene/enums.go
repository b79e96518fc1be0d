package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/firn/firn/internal/suggest"
)

// choices holds the names of an enumeration's values, indexed by value.
type choices[T ~int] []string

func (c choices[T]) name(v T) string {
	if v < 0 || int(v) >= len(c) {
		return strconv.Itoa(int(v))
	}
	return c[v]
}

func (c choices[T]) parse(text string, into *T) error {
	i := slices.Index(c, strings.ToLower(text))
	if i < 0 {
		return fmt.Errorf("%q is not a choice; use %s", text, suggest.OneOf(c))
	}
	*into = T(i)
	return nil
}

// Quality selects LOD ranges, cascade size and the number of light candidates.
type Quality int

// The quality levels.
const (
	QualityAuto Quality = iota // low on a software device, high elsewhere
	QualityHigh
	QualityMedium
	QualityLow
)

var qualityNames = choices[Quality]{"auto", "high", "medium", "low"}

// String returns the name that flags and scene files use.
func (q Quality) String() string { return qualityNames.name(q) }

// MarshalText returns the same name as String.
func (q Quality) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText reads a name.
func (q *Quality) UnmarshalText(text []byte) error { return qualityNames.parse(string(text), q) }

// SnowPath selects how the snow mesh is built.
type SnowPath int

// The snow paths.
const (
	SnowCached SnowPath = iota // world-anchored tiles, each built once
	SnowLegacy                 // camera-centred grids, rebuilt as the camera moves
)

var snowPathNames = choices[SnowPath]{"cached", "legacy"}

// String returns the name that flags and scene files use.
func (p SnowPath) String() string { return snowPathNames.name(p) }

// MarshalText returns the same name as String.
func (p SnowPath) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads a name.
func (p *SnowPath) UnmarshalText(text []byte) error { return snowPathNames.parse(string(text), p) }

// Raster selects a rasterizer.
type Raster int

// The rasterizers.
const (
	RasterAuto Raster = iota
	RasterCompute
	RasterHardware
)

var rasterNames = choices[Raster]{"auto", "compute", "hardware"}

// String returns the name that flags and scene files use.
func (r Raster) String() string { return rasterNames.name(r) }

// MarshalText returns the same name as String.
func (r Raster) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a name.
func (r *Raster) UnmarshalText(text []byte) error { return rasterNames.parse(string(text), r) }

// Visibility selects the resolution at which surfaces are found and shaded.
type Visibility int

// The resolutions of the visibility buffer.
const (
	VisibilityFull Visibility = iota // that of the picture
	VisibilityWork                   // that of the work grid, scaled up over time
)

var visibilityNames = choices[Visibility]{"full", "work"}

// String returns the name that flags and scene files use.
func (v Visibility) String() string { return visibilityNames.name(v) }

// MarshalText returns the same name as String.
func (v Visibility) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a name.
func (v *Visibility) UnmarshalText(text []byte) error { return visibilityNames.parse(string(text), v) }

// Sampler selects how lamps, sky and bounce light are estimated.
type Sampler int

// The samplers.
const (
	SamplerNative    Sampler = iota // reservoirs that replay samples in their own domain
	SamplerTexel                    // the same, reused by screen position alone
	SamplerRIS                      // the same candidates with no reuse
	SamplerReference                // a full-resolution progressive path tracer
)

var samplerNames = choices[Sampler]{"native", "texel", "ris", "reference"}

// String returns the name that flags and scene files use.
func (s Sampler) String() string { return samplerNames.name(s) }

// MarshalText returns the same name as String.
func (s Sampler) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a name.
func (s *Sampler) UnmarshalText(text []byte) error { return samplerNames.parse(string(text), s) }

// BudgetMode says which work pixels spend the spatial budget.
type BudgetMode int

// The budget modes.
const (
	BudgetFixed    BudgetMode = iota // all in turn
	BudgetAdaptive                   // those of the tiles under most pressure first
)

var budgetModeNames = choices[BudgetMode]{"fixed", "adaptive"}

// String returns the name that flags and scene files use.
func (m BudgetMode) String() string { return budgetModeNames.name(m) }

// MarshalText returns the same name as String.
func (m BudgetMode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a name.
func (m *BudgetMode) UnmarshalText(text []byte) error { return budgetModeNames.parse(string(text), m) }

// Streaming says whether a frame waits for the tiles that it needs.
type Streaming int

// The streaming modes.
const (
	StreamingAuto Streaming = iota // the command decides
	StreamingBlock
	StreamingAsync
)

var streamingNames = choices[Streaming]{"auto", "block", "async"}

// String returns the name that flags and scene files use.
func (s Streaming) String() string { return streamingNames.name(s) }

// MarshalText returns the same name as String.
func (s Streaming) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a name.
func (s *Streaming) UnmarshalText(text []byte) error { return streamingNames.parse(string(text), s) }

// SkyModel selects what surrounds the terrain.
type SkyModel int

// The sky models.
const (
	SkyAtmosphere SkyModel = iota // scattering air and a sun
	SkyUniform                    // the same luminance in every direction, and no sun
	SkyNone                       // black, and no sun
)

var skyModelNames = choices[SkyModel]{"atmosphere", "uniform", "none"}

// String returns the name that flags and scene files use.
func (m SkyModel) String() string { return skyModelNames.name(m) }

// MarshalText returns the same name as String.
func (m SkyModel) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a name.
func (m *SkyModel) UnmarshalText(text []byte) error { return skyModelNames.parse(string(text), m) }

// Shape is the form of a body.
type Shape int

// The shapes.
const (
	ShapeBox     Shape = iota
	ShapeSphere        // an ellipsoid if its size differs per axis
	ShapeCapsule       // along Y
	ShapeSnowman
	ShapeSled
	ShapeWalker
)

var shapeNames = choices[Shape]{"box", "sphere", "capsule", "snowman", "sled", "walker"}

// String returns the name that flags and scene files use.
func (s Shape) String() string { return shapeNames.name(s) }

// MarshalText returns the same name as String.
func (s Shape) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a name.
func (s *Shape) UnmarshalText(text []byte) error { return shapeNames.parse(string(text), s) }

// TerrainKind names a generated terrain.
type TerrainKind int

// The generated terrains.
const (
	TerrainFlat   TerrainKind = iota // level ground at y = 0
	TerrainAlpine                    // a mountain range around a valley
)

var terrainKindNames = choices[TerrainKind]{"flat", "alpine"}

// String returns the name that flags and scene files use.
func (k TerrainKind) String() string { return terrainKindNames.name(k) }

// MarshalText returns the same name as String.
func (k TerrainKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a name.
func (k *TerrainKind) UnmarshalText(text []byte) error {
	return terrainKindNames.parse(string(text), k)
}
