package render

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// An AOV is a plane of data about the picture. All but radiance are taken at
// the pixels' centres, and are 0 for the sky unless they say otherwise.
type AOV string

// The AOVs.
const (
	AOVDepth    AOV = "depth"    // metres along the view axis; +Inf for the sky
	AOVPosition AOV = "position" // world x, y, z
	AOVNormal   AOV = "normal"   // world, unit
	AOVMotion   AOV = "motion"   // pixels right and down to the previous frame; the sky moves too
	AOVAlbedo   AOV = "albedo"   // linear RGB
	AOVSnow     AOV = "snow"     // its depth in metres
	AOVRadiance AOV = "radiance" // linear RGB in cd/m², before exposure and bloom, sky included
	AOVID       AOV = "id"       // an index into [world.World.Objects]
	AOVClass    AOV = "class"    // an index into [world.World.Classes], below 256
)

// AOVs lists them all.
func AOVs() []AOV {
	return []AOV{AOVDepth, AOVPosition, AOVNormal, AOVMotion, AOVAlbedo, AOVSnow, AOVRadiance, AOVID, AOVClass}
}

var planes = map[AOV]layout.PlaneParams{
	AOVDepth:    {Plane: layout.PlaneDepth, Channels: 1},
	AOVPosition: {Plane: layout.PlaneDepth, Channels: 1}, // see unproject
	AOVNormal:   {Plane: layout.PlaneNormal, Channels: 3},
	AOVMotion:   {Plane: layout.PlaneMotion, Channels: 2},
	AOVAlbedo:   {Plane: layout.PlaneAlbedo, Channels: 3},
	AOVSnow:     {Plane: layout.PlaneSnow, Channels: 1},
	AOVRadiance: {Plane: layout.PlaneRadiance, Channels: 3},
	AOVID:       {Channels: 1}, // see labelPlanes
	AOVClass:    {Channels: 1},
}

// A Request says what to read back from a frame.
type Request struct {
	Views []scene.View
	AOVs  []AOV
	// Previous is the frame that the motion AOV leads to. Nil means the one
	// drawn before, or after a reset this one.
	Previous *Frame
	// Context can cut a reference picture short. It may be nil.
	Context context.Context //nolint:containedctx // A Request lasts for one call.
}

// A Picture is what was read back, in the order of the Request.
type Picture struct {
	Views []*image.RGBA
	AOVs  []Plane
}

// A Plane holds an AOV, top row first, with each pixel's channels together.
type Plane struct {
	AOV                     AOV
	Width, Height, Channels int
	Data                    []float32 // of all but the labels
	Labels                  []uint32  // of id and class
}

// A Pending is a captured frame that the device may still be drawing.
type Pending struct {
	renderer      *Renderer
	starts        int // of the renderer, which free its read-back buffers
	ticket        gpu.Ticket
	size          image.Point
	camera        world.Camera
	aovs          []AOV
	views, planes []readback
}

// Capture draws a frame as [Renderer.Draw] does, and reads it back. It does not
// wait: to keep the device busy, draw the next frame before [Pending.Wait].
func (r *Renderer) Capture(fr Frame, q Request) (*Pending, error) {
	if err := r.mend(); err != nil {
		return nil, err
	}
	p, err := r.prepare(q)
	if err != nil {
		return nil, err
	}
	p.camera = fr.Camera
	if p.ticket, err = r.run(fr, q, p); err != nil {
		p.giveBack()
		return nil, err
	}
	return p, nil
}

// prepare finds room for all that a request reads back.
func (r *Renderer) prepare(q Request) (*Pending, error) {
	err := r.checkRequest(q)
	p := &Pending{renderer: r, starts: r.health.starts, size: r.main.spec.size, aovs: slices.Clone(q.AOVs)}
	for i := 0; err == nil && i < len(q.Views); i++ {
		err = p.reserve(&p.views, 1)
	}
	for i := 0; err == nil && i < len(q.AOVs); i++ {
		err = p.reserve(&p.planes, planes[q.AOVs[i]].Channels)
	}
	if err != nil {
		p.giveBack()
		return nil, err
	}
	return p, nil
}

func (r *Renderer) checkRequest(q Request) error {
	for _, view := range q.Views {
		if !slices.Contains(scene.Views(), view) {
			return fmt.Errorf("there is no view %d; scene.Views lists them", int(view))
		}
		if view == scene.ViewSplit && r.settings.Debug != scene.ViewSplit {
			return errors.New("the split view needs both snow paths running; set Settings.Debug to it first")
		}
	}
	for _, aov := range q.AOVs {
		if _, ok := planes[aov]; !ok {
			return fmt.Errorf("there is no AOV %q; choose from %v", aov, AOVs())
		}
	}
	if q.Previous != nil {
		return checkFrame(*q.Previous)
	}
	return nil
}

// Wait returns the picture once the device has drawn it. Call it once, on the
// Renderer's goroutine, before the Renderer is closed.
func (p *Pending) Wait() (*Picture, error) {
	if p.renderer == nil {
		return nil, errors.New("this capture has been waited for already; keep the Picture from the first call")
	}
	if h := &p.renderer.health; p.starts != h.starts {
		*p = Pending{}
		return nil, fmt.Errorf("this capture did not outlast a later frame's failure: %w", h.cause)
	}
	defer p.giveBack()
	if err := p.renderer.device.Wait(p.ticket); err != nil {
		return nil, err
	}
	picture := &Picture{}
	for _, b := range p.views {
		picture.Views = append(picture.Views, &image.RGBA{
			Pix: spareBytes.copy(b.buffer.Bytes()), Stride: 4 * p.size.X, Rect: image.Rectangle{Max: p.size},
		})
	}
	for i, b := range p.planes {
		if p.aovs[i] == AOVPosition {
			picture.AOVs = append(picture.AOVs, p.unproject(gpu.View[float32](b.buffer)))
			continue
		}
		plane := Plane{AOV: p.aovs[i], Width: p.size.X, Height: p.size.Y, Channels: int(planes[p.aovs[i]].Channels)}
		if plane.AOV.IsLabel() {
			plane.Labels = spareLabels.copy(gpu.View[uint32](b.buffer))
		} else {
			plane.Data = spareFloats.copy(gpu.View[float32](b.buffer))
		}
		picture.AOVs = append(picture.AOVs, plane)
	}
	return picture, nil
}

// Release lets later pictures reuse this one's memory, and empties it. It is
// optional, and safe on any goroutine.
func (p *Picture) Release() {
	for _, v := range p.Views {
		spareBytes.put(v.Pix)
	}
	for _, a := range p.AOVs {
		spareFloats.put(a.Data)
		spareLabels.put(a.Labels)
	}
	*p = Picture{}
}
