package scene

import "github.com/go-gl/mathgl/mgl64"

// Caps on what a scene may hold.
const (
	MaxProps   = 1 << 21 // placed and scattered together
	MaxClasses = 256     // the class AOV has 8 bits
)

// CommonClasses lists the classes that have the same number in every scene.
func CommonClasses() []string {
	return []string{"sky", "snow", "track", "rock", "building", "tree", "person", "lamp"}
}

// Seat says where on a route something rides.
type Seat struct {
	Start  float64 // m along the route at time 0
	Offset float64 // m to the right of it
}

// Tube is a glowing curve that hangs between Points, or else trails along Route.
type Tube struct {
	Radius    float64      // m
	Luminance float64      // cd/m²
	Colors    []mgl64.Vec3 // at even steps from its first point, or from a trail's head; never empty
	Class     string
	Line      int // in the scene file

	Points []Position
	Sag    float64           // m that the middle of each span hangs down
	Sway   Optional[float64] // m that it swings to either side; unset follows the wind

	Route           string
	Seat            Seat
	Above           float64 // m over the snow
	Length, Seconds float64 // how far back it reaches; one of them is 0
}

// Prop is a model at one place. A row in the file gives one Prop for each of its members.
type Prop struct {
	Kind       string // empty if it has a File
	File       string // a glTF model, relative to the working directory
	Bare       bool   // the file is the whole scene, and is scaled to a plausible size
	Seed       uint64
	Position   Position // heights are measured from the ground
	Yaw        float64  // degrees clockwise; at 0 its front faces south
	Scale      mgl64.Vec3
	Height     float64 // m; if positive, it sets the scale
	Brightness float64 // multiplies the lamps that come with its model
	Level      bool    // it flattens the ground under it
	Class      string  // empty for the model's own
	Route      string
	Seat       Seat
	Span       float64           // if positive, it is stretched to this width and tilted to the ground, in m
	Clear      Optional[float64] // it is left out if nearer than this to something else, in m
}

// Range is a closed interval.
type Range struct{ Lo, Hi float64 }

// Area is a disc if Radius is positive, or else a polygon. With no corners it is everywhere.
type Area struct {
	Centre  mgl64.Vec2
	Radius  float64
	Corners []mgl64.Vec2
}

// Scatter is a rule that strews props over the ground.
type Scatter struct {
	Kind      string  // empty if it has a File
	File      string  // a glTF model, relative to the working directory
	Seed      uint64  // of the places and of the first model
	Variants  int     // models, with seeds from Seed up
	Count     int     // 0 leaves it to Density
	Density   float64 // per hectare, where nothing thins them out
	Area      Area
	Edge      float64 // m inside the area's border over which they thin out
	Slope     Range   // degrees
	Elevation Range
	Clump     float64 // from 0, even, to 1, stands with bare ground between
	ClumpSize float64 // m across a stand
	Size      Range   // a scale, or a height in metres if ByHeight
	ByHeight  bool
	Lean      float64 // most degrees off upright
	Spacing   float64 // least m between two
	Clear     float64 // least m from props, bodies, and the strips of routes and lines
	Class     string
	Line      int // in the scene file
}
