// Package sky keeps the tables behind shaders/lib/sky.glsl: the radiance of a
// physically based atmosphere, the light of the sun and moon, and aerial
// perspective.
package sky

import (
	"fmt"
	"unsafe"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

const (
	depthWidth, depthHeight     = 128, 64
	ambientWidth, ambientHeight = 48, 13

	// Orders of scattering in the ambient table; the view adds one more. Each
	// is about 0.4 of the one before in blue, and less in other colours.
	ambientOrders = 4
)

// Sky owns the sky's tables on one device.
type Sky struct {
	scope *gpu.Scope

	findDepth, findAmbient, findSunlight, findView, findHaze *gpu.Pipeline

	// What depends on the air alone.
	air, state *gpu.Buffer
	depth      *gpu.Image
	ambient    [2]*gpu.Image // the first is current
	airReady   bool

	// What depends on a light's elevation and the camera's altitude too.
	view, haze, extinction *gpu.Image
	viewpoints             [layout.SkyLights]layout.SkyViewpoint // no valid one is zero

	params  layout.SkyParams
	scenery layout.Scenery
	group   gpu.Group
}

// New makes a Sky. Its tables are filled by the first Update that needs them.
func New(d *gpu.Device) (*Sky, error) {
	scope := d.Scope("sky")
	table := func(name string, width, height int) *gpu.Image { return scope.Image(name, width, height, gpu.RGBA32F) }
	s := &Sky{
		scope:        scope,
		findDepth:    scope.Compute(shaders.Load("sky/depth.comp")),
		findAmbient:  scope.Compute(shaders.Load("sky/ambient.comp")),
		findSunlight: scope.Compute(shaders.Load("sky/sunlight.comp")),
		findView:     scope.Compute(shaders.Load("sky/view.comp")),
		findHaze:     scope.Compute(shaders.Load("sky/haze.comp")),
		air:          scope.Buffer("air", int(unsafe.Sizeof(layout.SkyAir{}))),
		state:        scope.Buffer("state", int(unsafe.Sizeof(layout.SkyState{}))),
		depth:        table("optical depth", depthWidth, depthHeight),
		ambient:      [2]*gpu.Image{table("ambient 0", ambientWidth, ambientHeight), table("ambient 1", ambientWidth, ambientHeight)},
		view:         table("view", layout.SkyViewWidth, layout.SkyViewHeight*layout.SkyLights),
		haze:         table("haze", layout.SkyHazeWidth*layout.SkyHazeSlices, layout.SkyHazeHeight*layout.SkyLights),
		extinction:   table("extinction", layout.SkyHazeSlices, layout.SkyHazeHeight),
	}
	if err := scope.Err(); err != nil {
		scope.Free()
		return nil, fmt.Errorf("sky: %w", err)
	}
	s.group = gpu.Group{
		First: layout.SkyBinding,
		Uses:  []gpu.Use{gpu.Read(s.state), gpu.Read(s.view), gpu.Read(s.haze), gpu.Read(s.extinction)},
	}
	return s, nil
}

// Close frees the tables.
func (s *Sky) Close() { s.scope.Free() }

// Update returns the bindings of lib/sky.glsl for the rest of the frame. What
// shaders read through them depends on p alone, not on earlier calls.
func (s *Sky) Update(f *gpu.Frame, p Params) gpu.Group {
	f.Pass("sky")
	s.params, s.scenery = p.layout(), p.scenery()
	f.Upload(s.state, 0, gpu.Bytes(&s.params))
	f.Upload(s.state, int(unsafe.Offsetof(layout.SkyState{}.Scenery)), gpu.Bytes(&s.scenery))
	if p.Model == Atmosphere {
		s.tableView(f, p.viewpoint(layout.SkySun, p.Sun))
	}
	if p.moonlight() > 0 {
		s.tableView(f, p.viewpoint(layout.SkyMoon, p.Moon.Direction))
	}
	return s.group
}

func (s *Sky) tableAir(f *gpu.Frame) {
	optics := clearAir()
	f.Upload(s.air, 0, gpu.Bytes(&optics))
	air := gpu.Read(s.air)
	f.Compute(s.findDepth, air, gpu.Write(s.depth)).Over(s.depth.Size())
	f.Clear(s.ambient[0])
	for range ambientOrders {
		f.Compute(s.findAmbient, air, gpu.Read(s.depth), gpu.Read(s.ambient[0]), gpu.Write(s.ambient[1])).Over(ambientWidth, ambientHeight)
		s.ambient[0], s.ambient[1] = s.ambient[1], s.ambient[0]
	}
}

func (s *Sky) tableView(f *gpu.Frame, at layout.SkyViewpoint) {
	if s.viewpoints[at.Light] == at {
		return
	}
	if !s.airReady {
		s.tableAir(f)
	}
	s.airReady, s.viewpoints[at.Light] = true, at
	air, depth, ambient, push := gpu.Read(s.air), gpu.Read(s.depth), gpu.Read(s.ambient[0]), gpu.Bytes(&s.viewpoints[at.Light])
	f.Compute(s.findView, air, depth, ambient, gpu.Write(s.view)).Push(push).Over(layout.SkyViewWidth, layout.SkyViewHeight)
	f.Compute(s.findHaze, air, depth, ambient, gpu.Write(s.haze), gpu.Write(s.extinction)).
		Push(push).Over(layout.SkyHazeWidth, layout.SkyHazeHeight)
	f.Compute(s.findSunlight, air, depth, gpu.Write(s.state), gpu.Read(s.view)).Push(push).Over(layout.SkySunlightSteps)
}
