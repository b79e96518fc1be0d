// Package frame holds what the passes hand each other: the frame's views, the
// draw lists, and the bindings behind the shared shader includes.
package frame

import (
	"image"

	"github.com/firn/firn/internal/gpu"
)

// Scene gathers the bindings of the shared shader includes. The renderer
// fills each in as the pass that owns it runs.
type Scene struct {
	View       gpu.Group // lib/view.glsl
	Snow       gpu.Group // lib/snow.glsl and lib/patch.glsl
	Bodies     gpu.Group // lib/bodies.glsl
	Props      gpu.Group // lib/props.glsl
	Lamps      gpu.Group // lib/lamps.glsl
	Sky        gpu.Group // lib/sky.glsl
	Cascades   gpu.Group // lib/cascades.glsl
	Visibility gpu.Group // lib/visibility.glsl
	Lighting   gpu.Group // lib/lighting.glsl

	// Scratch is for any pass to use, and holds nothing from one to the next. It has
	// ScratchBytes or more, and room for a picture's radiance.
	Scratch *gpu.Buffer
	// Spare is the same, but of the radiance's size, and only until the frame is resolved.
	Spare *gpu.Buffer
}

// ScratchBytes is the least size of a scene's scratch.
const ScratchBytes = 16 << 20

// Compute starts a dispatch that may include any of them. Only what its
// shader reads is bound and waited for.
func (s *Scene) Compute(f *gpu.Frame, p *gpu.Pipeline, uses ...gpu.Use) *gpu.Dispatch {
	return f.Compute(p, uses...).With(s.View, s.Snow, s.Bodies, s.Props, s.Lamps, s.Sky, s.Cascades, s.Visibility, s.Lighting)
}

// Reads returns the group that reads resources at consecutive bindings.
func Reads(first int, resources ...gpu.Resource) gpu.Group {
	g := gpu.Group{First: first, Uses: make([]gpu.Use, len(resources))}
	for i, r := range resources {
		g.Uses[i] = gpu.Read(r)
	}
	return g
}

// Draws is what the cull passes hand the rasterizers.
type Draws struct {
	Bodies Traced
	Snow   DrawLists // a word for each patch
	Props  DrawLists // two for each cluster; no buffers if the world has no props
}

// Traced is what is traced into the targets. Its rays are few and slow, so a rasterizer
// starts them beside its own work.
type Traced interface {
	Sift(f *gpu.Frame, sc *Scene, t Targets)
	Trace(f *gpu.Frame, sc *Scene, t Targets, views int, atomic bool)
}

// DrawLists is a list for each view, and the commands that draw them.
type DrawLists struct {
	Plan    *gpu.Buffer // a layout.DrawPlan
	Items   *gpu.Buffer
	Indices *gpu.Buffer
}

// Targets is what the rasterizers fill, and bodies are traced into.
type Targets struct {
	Size       image.Point // of the visibility buffer
	Visibility *gpu.Buffer // per pixel: a visibility word, then reversed depth
	Cascades   *gpu.Buffer // per texel of each cascade: depth, greater towards the sun
	BodyTiles  *gpu.Buffer // room to list every tile of the picture, after a layout.RasterQueue
}
