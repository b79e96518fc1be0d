package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Settings holds everything that a rendering flag can set. It can be compared with ==.
// Start from DefaultSettings or from a Scene's: the zero value is not valid.
type Settings struct {
	Size    Size
	Quality Quality

	Camera, LookAt Optional[mgl64.Vec3] // override the scene's camera
	FOV            float64              // vertical, in degrees
	Route          string               // empty leaves the choice to the command
	Speed          float64              // m/s; 0 is the route's own
	Altitude       float64              // m

	FPS   float64
	Start float64 // s
	Seed  uint64

	// What commands render and write. A Renderer takes no notice of them.
	Frames     Optional[int]
	Duration   Optional[float64] // s; in place of Frames
	AOVs       string            // names, with commas between them
	AOVFormat  AOVFormat
	DepthScale float64 // m per code of FormatPNG16; 0 fits each frame

	Exposure  Exposure
	Time      Optional[Time]       // overrides the scene's time and sun
	Sun       Optional[mgl64.Vec2] // azimuth and elevation; likewise, but Time beats it
	SnowDepth Optional[float64]    // m; overrides the scene's
	WindFrom  Optional[float64]    // degrees clockwise from north; likewise
	WindSpeed Optional[float64]    // m/s; likewise

	SnowPath   SnowPath
	SnowBudget float64 // MiB
	Raster     Raster
	Visibility Visibility

	Sampler        Sampler
	Samples        int // per frame, for SamplerReference
	ReservoirScale float64
	SpatialBudget  float64
	BudgetMode     BudgetMode
	Bounces        int
	NoDenoise      bool
	Clay           bool
	Accumulate     bool
	Debug          View

	Streaming              Streaming
	Workers, MaxLoading    int // 0 leaves it to the machine
	Admission              Admission
	BacklogCap, ApplyLimit int // 0 lifts it
	BlockWhenSlow          bool
	TeleportTimeout        float64 // s
	LoadingRange, CellSize float64 // m; a range of 0 is as far as the ground is drawn
	PageBudget             float64 // MiB

	GPU      string // index or part of a name; empty picks the best
	Validate bool
}

var snowDepths, windSpeeds = span{0, 100}, span{0, 100}

// declarations is the one source of each setting's flag, variable, key, default and docs row.
var declarations = slices.Concat([]Setting{
	declare("size", "WxH", "1280x720", "Picture size in pixels.",
		textual(func(s *Settings) *Size { return &s.Size }, fmt.Sprintf("sides from 1 to %d", maxSide))),
	declare("quality", "LEVEL", "auto", "LOD ranges, cascade size and light candidates. auto is low on a software device.",
		choice(func(s *Settings) *Quality { return &s.Quality }, qualityNames)),
	declare("camera", "X,Y,Z", "", "Camera position in metres, in place of the scene's.",
		point(func(s *Settings) *Optional[mgl64.Vec3] { return &s.Camera })),
	declare("look-at", "X,Y,Z", "", "Point that the camera faces, in place of the scene's.",
		point(func(s *Settings) *Optional[mgl64.Vec3] { return &s.LookAt })),
	declare("fov", "DEG", "60", "Vertical field of view.",
		number(func(s *Settings) *float64 { return &s.FOV }, span{0.1, 170})),
	declare("route", "NAME", "", "Camera route: still, walk, run, fly, turn, teleport, one of the scene's or a GPX file.",
		word(func(s *Settings) *string { return &s.Route })),
	declare("speed", "M", "0", "Speed along the route in m/s, or in degrees a second on turn. 0 keeps the route's own.",
		number(func(s *Settings) *float64 { return &s.Speed }, speeds)),
	declare("altitude", "M", "0", "Lifts the route by this many metres and smooths it, clear of the terrain.",
		number(func(s *Settings) *float64 { return &s.Altitude }, span{0, 100000})),
	declare("fps", "N", "60", "Headless frame n shows time start + n/fps.",
		number(func(s *Settings) *float64 { return &s.FPS }, span{0.001, 10000})),
	declare("start", "S", "0", "Time of the first frame, in seconds.",
		number(func(s *Settings) *float64 { return &s.Start }, span{0, 1e7})),
	declare("seed", "N", "0", "Seed of the sampler's random numbers.",
		whole(func(s *Settings) *uint64 { return &s.Seed }, 0, math.MaxUint64)),
	declare("exposure", "auto|EV", "auto", "A number fixes the exposure, as EV at ISO 100.",
		textual(func(s *Settings) *Exposure { return &s.Exposure }, "auto, or "+exposureValues.String())),
	declare("time", "RFC3339", "", "Date and time that place the sun, in place of the scene's.",
		moment(func(s *Settings) *Optional[Time] { return &s.Time })),
	declare("sun", "AZ,EL", "", "The sun's compass direction and height, in place of the scene's sun and time. The time setting beats it.",
		optional(func(s *Settings) *Optional[mgl64.Vec2] { return &s.Sun }, parseBearing, formatBearing, "")),
	declare("snow-depth", "M", "", "Snow depth on level, open ground, in place of the scene's.",
		optional(func(s *Settings) *Optional[float64] { return &s.SnowDepth }, snowDepths.parse, formatNumber, snowDepths.String())),
	declare("wind-from", "DEG", "", "Compass direction that the wind comes from, in place of the scene's.",
		optional(func(s *Settings) *Optional[float64] { return &s.WindFrom }, angles.parse, formatNumber, angles.String())),
	declare("wind-speed", "M", "", "Wind speed in m/s, in place of the scene's. 0 makes no drifts.",
		optional(func(s *Settings) *Optional[float64] { return &s.WindSpeed }, windSpeeds.parse, formatNumber, windSpeeds.String())),
	declare("snow-path", "PATH", "cached", "Whether snow is drawn from the tile cache or rebuilt around the camera.",
		choice(func(s *Settings) *SnowPath { return &s.SnowPath }, snowPathNames)),
	declare("snow-budget", "MiB", "128", "Device memory for snow tiles. The renderer names its minimum if this is too little.",
		number(func(s *Settings) *float64 { return &s.SnowBudget }, span{0, 1 << 20})),
	declare("raster", "KIND", "auto", "Rasterizer. Headless, auto is compute where the device supports it.",
		choice(func(s *Settings) *Raster { return &s.Raster }, rasterNames)),
	declare("visibility", "GRID", "full", "Resolution of the visibility buffer. work draws on the work grid and scales up over time.",
		choice(func(s *Settings) *Visibility { return &s.Visibility }, visibilityNames)),
	declare("sampler", "KIND", "native", "Light sampler: native replays samples in their own domain, texel reuses them by screen position, ris reuses none, reference is a path tracer.",
		choice(func(s *Settings) *Sampler { return &s.Sampler }, samplerNames)),
	declare("samples", "N", "1024", "Samples per pixel in each frame that the reference sampler writes.",
		whole(func(s *Settings) *int { return &s.Samples }, 1, 1<<24)),
	declare("reservoir-scale", "SCALE", "0.5", "The lighting work grid is ceil(size × scale). Other values are clamped, with a warning.",
		clamped(func(s *Settings) *float64 { return &s.ReservoirScale }, span{0.25, 0.75})),
	declare("spatial-budget", "SHARE", "0.5", "Share of work pixels that spend spatial reuse on each frame.",
		number(func(s *Settings) *float64 { return &s.SpatialBudget }, span{0, 1})),
	declare("budget-mode", "MODE", "fixed", "Who spends the spatial budget: all work pixels in turn, or first those with the least history.",
		choice(func(s *Settings) *BudgetMode { return &s.BudgetMode }, budgetModeNames)),
	declare("bounces", "N", "1", "Bounces of indirect light.",
		whole(func(s *Settings) *int { return &s.Bounces }, 0, 1)),
	declare("no-denoise", "", "false", "Leaves the lighting unfiltered.",
		toggle(func(s *Settings) *bool { return &s.NoDenoise })),
	declare("clay", "", "false", "Makes every surface Lambertian with albedo 0.8.",
		toggle(func(s *Settings) *bool { return &s.Clay })),
	declare("accumulate", "", "false", "Outputs the plain mean of all frames' radiance.",
		toggle(func(s *Settings) *bool { return &s.Accumulate })),
	declare("debug", "N|NAME", "final", "View to show, by number or name.",
		viewChoice(func(s *Settings) *View { return &s.Debug })),
	declare("streaming", "MODE", "auto", "Whether a frame waits for its tiles. auto is async in walk and bench, and block elsewhere.",
		choice(func(s *Settings) *Streaming { return &s.Streaming }, streamingNames)),
}, outputDeclarations, streamingDeclarations, []Setting{
	declare("gpu", "INDEX|NAME", "", "Device, by index or part of its name. Left out, the best one.",
		word(func(s *Settings) *string { return &s.GPU })),
	declare("validate", "", "false", "Turns on Vulkan validation. An error, or a missing layer, fails the run.",
		toggle(func(s *Settings) *bool { return &s.Validate })),
})

// Declarations lists every setting, in the order of the help text.
func Declarations() []Setting { return slices.Clone(declarations) }

// Declaration returns the setting whose flag and key have the given name.
func Declaration(name string) (Setting, bool) {
	for _, d := range declarations {
		if d.Name == name {
			return d, true
		}
	}
	return Setting{}, false
}

// DefaultSettings returns each setting's declared default.
func DefaultSettings() Settings {
	var s Settings
	for _, d := range declarations {
		if _, err := d.Set(&s, d.Default); err != nil {
			panic(fmt.Sprintf("the default of %s is invalid: %v", d.Name, err))
		}
	}
	return s
}

// Check reports the first setting that is out of its range.
func (s Settings) Check() error {
	for _, d := range declarations {
		scratch, text := s, d.Get(s)
		warning, err := d.Set(&scratch, text)
		if err != nil {
			return fmt.Errorf("%s: %w", d.Name, err)
		}
		if warning != "" {
			return fmt.Errorf("%s: %q is not a number from %s", d.Name, text, d.Values)
		}
	}
	return nil
}
