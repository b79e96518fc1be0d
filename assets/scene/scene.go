// Package scene reads scene files and declares the settings that flags, environment variables
// and a scene's [render] table share. A Scene is a description: package world places it on
// its terrain. Units are metres, seconds and degrees, with +X east, +Y up and -Z north.
package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

// Scene is the content of a scene file, with defaults filled in.
type Scene struct {
	Name     string   // as given to Load or Parse
	File     string   // the scene file that Load read; empty for a built-in scene or a bare terrain
	Settings Settings // the defaults, overridden by [render]
	Warnings []string // about values that were adjusted
	Tracks   []string // the GPX files that it read
	Terrain  Terrain
	Snow     Snow
	Sky      Sky
	Camera   Camera
	Lamps    []Lamp
	Bodies   []Body
	Tubes    []Tube
	Props    []Prop
	Scatters []Scatter
	Parties  []Party
	Sources  []Source
	Routes   []Route
	Lines    []Line
	Edits    []Edit
}

// Snow says how much snow lies, and where.
type Snow struct {
	Depth     float64 // m, on level, open ground
	Relief    float64 // scale of ripples and sastrugi
	WindFrom  float64 // compass degrees
	WindSpeed float64 // m/s
	Line      float64 // elevation below which snow thins out; -Inf for none
	Fall      float64 // m per hour; negative melts
}

// Sky describes the sky and places the sun and the moon.
type Sky struct {
	Model     SkyModel
	Luminance float64 // cd/m², for SkyUniform
	Time      Optional[Time]
	Location  Optional[mgl64.Vec2] // latitude, longitude
	Sun       Optional[mgl64.Vec2] // azimuth, elevation; overrides Time
	Moon      Optional[mgl64.Vec3] // azimuth, elevation, lit share; overrides Time
	NoMoon    bool
	Cirrus    float64 // how much high cloud there is, from 0 to 1
}

// Level says how a Position's height is given.
type Level int

// The ways to give a height.
const (
	OnSurface    Level = iota // no height: a camera stands and a body rests on the snow
	AboveSurface              // Y is measured from the snow's surface
	Absolute                  // Y is an elevation
)

// Position is a place as a scene file gives it.
type Position struct {
	X, Y, Z float64
	Level   Level
	// Base is the x and z at which the surface is measured, if not at X and Z. Parts of one
	// building share a base, and so stay together on a slope.
	Base Optional[mgl64.Vec2]
	Line int // in the scene file
	// Mapped means that it was given in degrees or in the terrain's grid.
	Mapped bool
	// Gap means that it begins another stretch of a GPX file. Rows and tubes leave out the leg to it.
	Gap bool
}

// Camera is the starting view. What is left unset is chosen from the terrain.
type Camera struct{ Position, LookAt Optional[Position] }

// Lamp is one lamp at Position or, if Along has points, a row of them.
type Lamp struct {
	Position  Position
	Along     []Position
	Spacing   float64   // m between the lamps of a row
	Offsets   []float64 // m to the right of the row's line, taken in turn
	Sag       float64   // m that the middle of each leg of the row hangs down
	Above     float64   // m above the row's line
	Candela   float64
	Colors    []mgl64.Vec3       // linear Rec. 709; a row takes them in turn
	Radius    float64            // m; 0 is a point
	Aim       Optional[Position] // makes it a spot. A row's lamps may aim at their line instead
	AimAtLine bool
	Angle     float64 // the full cone of a spot, in degrees
}

// Body is a signed-distance shape.
type Body struct {
	Shape            Shape
	Position         Position   // of its centre
	Size             mgl64.Vec3 // full extents
	Yaw, Pitch, Roll float64    // its -Z side turned clockwise from north, raised, and its +X side lowered
	Color            mgl64.Vec3 // albedo
	Luminance        float64    // it emits Color*Luminance cd/m²
	Route            string     // the name of one of the scene's routes, or empty
	Seat             Seat
	Class            string // for the class AOV
}

// Route is a named path for the camera or for bodies.
type Route struct {
	Name   string
	Points []Position
	Speed  float64            // m/s
	LookAt Optional[Position] // unset looks ahead
	Dwell  float64            // if positive, s to wait at each point before jumping to the next
	Loop   bool               // its last point is its first, and it goes round for ever
	Width  float64            // m of the strip that is kept clear along it
	// Recorded means that it comes from a GPX file, and that a camera smooths it.
	Recorded bool
}

// WalkingSpeed is the speed of a route that gives none, in m/s.
const WalkingSpeed = 1.4

// Error is a fault at a line of a scene file.
type Error struct {
	File string
	Line int // from 1; 0 if the fault has no one line
	Err  error
}

// Error returns "file:line: cause".
func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Route returns the scene's own route with the given name.
func (sc *Scene) Route(name string) (Route, bool) {
	for _, r := range sc.Routes {
		if r.Name == name {
			return r, true
		}
	}
	return Route{}, false
}
