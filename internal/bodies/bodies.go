// Package bodies keeps the world's bodies and tubes on the GPU, for rays, and
// traces them into the visibility buffer and the sun's cascades.
package bodies

import (
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

const (
	bodyBytes = int(unsafe.Sizeof(layout.Body{}))
	partBytes = int(unsafe.Sizeof(layout.Part{}))
	nodeBytes = int(unsafe.Sizeof(layout.BodyNode{}))
	setBytes  = int(unsafe.Sizeof(layout.BodySet{}))
)

// Bodies is one world's bodies and tubes on one device.
type Bodies struct {
	scope                              *gpu.Scope
	sift, camera, beside, shadow       *gpu.Pipeline
	bodyBuffer, treeBuffer, partBuffer *gpu.Buffer
	bindings                           gpu.Group
	noTiles                            layout.RasterQueue
	poser                              poser
	puppeteer                          puppeteer

	state    *state
	uploaded bool
	holds    request // what the device has, once uploaded
}

// New models a world's bodies, and builds the tree over those that stand still.
func New(d *gpu.Device, w *world.World) (*Bodies, error) {
	state, err := newState(w)
	if err != nil {
		return nil, err
	}
	s := d.Scope("bodies")
	b := &Bodies{
		scope:      s,
		state:      state,
		poser:      newPoser(s, &state.crowd),
		puppeteer:  newPuppeteer(s, &state.puppets),
		sift:       s.Compute(shaders.Load("bodies/sift.comp")),
		noTiles:    layout.RasterQueue{Groups: [3]uint32{layout.BodyTileColumns, 0, 1}},
		camera:     s.Compute(shaders.Load("bodies/camera.comp")),
		shadow:     s.Compute(shaders.Load("bodies/shadow.comp")),
		bodyBuffer: s.Buffer("bodies", max(len(state.bodies), 1)*bodyBytes),
		treeBuffer: s.Buffer("body tree", setBytes+max(cap(state.tree.nodes), 1)*nodeBytes),
		partBuffer: s.Buffer("body parts", max(len(state.parts)+len(state.crowd.parts), 1)*partBytes),
	}
	if d.Info().Features.Atomics64 {
		b.beside = s.Compute(shaders.Load("bodies/beside.comp"))
	}
	if err := s.Err(); err != nil {
		s.Free()
		return nil, err
	}
	b.bindings = frame.Reads(layout.BodiesBinding, b.bodyBuffer, b.treeBuffer, b.partBuffer)
	return b, nil
}

// Close frees the bodies' device memory.
func (b *Bodies) Close() {
	b.scope.Free()
}

// NextID is the id that follows those of the bodies and the tubes.
func (b *Bodies) NextID() uint32 {
	return layout.ObjectBodies + uint32(len(b.state.shapes)+len(b.state.firstSlots))
}

// Update poses all that moves for a frame and the one before it.
func (b *Bodies) Update(f *gpu.Frame, v *frame.View) gpu.Group {
	s, q := b.state, requestOf(v)
	// A state may change between two frames of the same time.
	if b.uploaded && len(s.crowd.slots) == 0 && (q == b.holds || len(s.movers)+len(s.firstSlots) == 0) {
		return b.bindings
	}
	s.advance(&q)
	nodes := 0
	if b.uploaded {
		nodes = s.tree.still
		for _, r := range s.changing {
			upload(f, b.bodyBuffer, r.first*bodyBytes, s.bodies[r.first:r.end])
		}
	} else {
		upload(f, b.bodyBuffer, 0, s.bodies)
		upload(f, b.partBuffer, 0, s.parts)
	}
	f.Upload(b.treeBuffer, 0, gpu.Bytes(&s.tree.set))
	upload(f, b.treeBuffer, setBytes+nodes*nodeBytes, s.tree.nodes[nodes:])
	b.poseCrowd(f)
	b.posePuppets(f)
	b.uploaded, b.holds = true, q
	return b.bindings
}

func upload[T layout.Body | layout.Part | layout.BodyNode](f *gpu.Frame, to *gpu.Buffer, offset int, items []T) {
	if len(items) > 0 {
		f.Upload(to, offset, gpu.SliceBytes(items))
	}
}

// Sift lists the tiles of the picture that may show a body or a tube.
func (b *Bodies) Sift(f *gpu.Frame, sc *frame.Scene, t frame.Targets) {
	if len(b.state.bodies) == 0 {
		return
	}
	const tile = layout.BodyTile
	f.Upload(t.BodyTiles, 0, gpu.Bytes(&b.noTiles))
	sc.Compute(f, b.sift, gpu.Use{}, gpu.Write(t.BodyTiles)).Over((t.Size.X+tile-1)/tile, (t.Size.Y+tile-1)/tile)
}

// Trace puts the bodies in the targets of the first few views, and the tubes in the camera's.
// With atomic, it needs 64-bit atomics, and can run beside a rasterizer that shares the targets.
func (b *Bodies) Trace(f *gpu.Frame, sc *frame.Scene, t frame.Targets, views int, atomic bool) {
	if len(b.state.bodies) == 0 {
		return
	}
	camera, visibility := b.camera, gpu.Write(t.Visibility)
	if atomic {
		camera, visibility = b.beside, gpu.Share(t.Visibility)
	}
	sc.Compute(f, camera, visibility, gpu.Read(t.BodyTiles)).Indirect(t.BodyTiles, 0)
	if solids := len(b.state.shapes) + b.state.crowd.end; views > 1 && solids > 0 {
		sc.Compute(f, b.shadow, gpu.Share(t.Cascades)).Groups(solids, layout.ShadowSlices, views-1)
	}
}
