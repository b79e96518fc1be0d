package frame

import "github.com/go-gl/mathgl/mgl64"

// EmitterKind says what sort of body glows.
type EmitterKind int

// The kinds of emitters.
const (
	EmitterBody    EmitterKind = iota // a shape, which also stops rays
	EmitterSegment                    // a tube's slot, which rays pass through
)

// An Emitter is a body, or a tube's slot, that can glow.
type Emitter struct {
	Kind  EmitterKind
	Index int // in lib/bodies.glsl
	// Intensity is its typical candela per channel, averaged over directions:
	// luminance times a quarter of its area. It is a guide for sampling only.
	Intensity mgl64.Vec3
	// Min and Max hold it for all time if it is Bounded, and otherwise only
	// show where it starts.
	Min, Max mgl64.Vec3
	Bounded  bool
}
