// Package bodies keeps the world's bodies on the GPU, for rays, and traces them
// into the visibility buffer and the sun's cascades.
package bodies

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// most is the number of workgroups that every device can dispatch along an axis.
const most = 65535

const (
	bodyBytes = int(unsafe.Sizeof(layout.Body{}))
	nodeBytes = int(unsafe.Sizeof(layout.BodyNode{}))
	setBytes  = int(unsafe.Sizeof(layout.BodySet{}))
)

// Bodies is one world's bodies on one device.
type Bodies struct {
	scope          *gpu.Scope
	camera, shadow *gpu.Pipeline
	bodyBuffer     *gpu.Buffer
	treeBuffer     *gpu.Buffer
	bindings       gpu.Group

	world       *world.World
	now, before []world.Body
	packed      []layout.Body
	tree        tree
	uploaded    bool
}

// New builds the tree over a world's bodies.
func New(d *gpu.Device, w *world.World) (*Bodies, error) {
	all := w.Bodies(0, nil)
	if len(all) > most {
		return nil, fmt.Errorf("the scene has %d bodies; keep it to %d", len(all), most)
	}
	s := d.Scope("bodies")
	b := &Bodies{scope: s, world: w, now: all, packed: make([]layout.Body, len(all)), tree: newTree(all)}
	for i, body := range all {
		b.packed[i] = pack(body, body)
	}
	b.camera = s.Compute(shaders.Load("bodies/camera.comp"))
	b.shadow = s.Compute(shaders.Load("bodies/shadow.comp"))
	b.bodyBuffer = s.Buffer("bodies", max(len(all), 1)*bodyBytes)
	b.treeBuffer = s.Buffer("body tree", setBytes+max(len(b.tree.nodes), 1)*nodeBytes)
	if err := s.Err(); err != nil {
		s.Free()
		return nil, err
	}
	b.bindings = frame.Reads(layout.BodiesBinding, b.bodyBuffer, b.treeBuffer)
	return b, nil
}

// Close frees the bodies' device memory.
func (b *Bodies) Close() {
	b.scope.Free()
}

// Update poses the moving bodies for a frame and the one before it.
func (b *Bodies) Update(f *gpu.Frame, v *frame.View) gpu.Group {
	if !b.uploaded {
		b.uploaded = true
		f.Upload(b.bodyBuffer, 0, gpu.SliceBytes(b.packed))
		f.Upload(b.treeBuffer, 0, gpu.Bytes(&b.tree.set))
		f.Upload(b.treeBuffer, setBytes, gpu.SliceBytes(b.tree.nodes))
	}
	moving := b.tree.moving()
	if len(moving) == 0 {
		return b.bindings
	}
	b.now, b.before = b.world.Bodies(v.Time, b.now[:0]), b.world.Bodies(v.Before.Time, b.before[:0])
	for i := range moving {
		index := int(moving[i].Body)
		b.tree.fit(&moving[i], union(bounds(b.now[index]), bounds(b.before[index])))
		b.packed[index] = pack(b.now[index], b.before[index])
		f.Upload(b.bodyBuffer, index*bodyBytes, gpu.Bytes(&b.packed[index]))
	}
	f.Upload(b.treeBuffer, setBytes+b.tree.still*nodeBytes, gpu.SliceBytes(moving))
	return b.bindings
}

// Draw traces the bodies into the targets of the first few views.
func (b *Bodies) Draw(f *gpu.Frame, sc *frame.Scene, v *frame.View, t frame.Targets, views int) {
	if len(b.packed) == 0 {
		return
	}
	f.Pass("bodies")
	sc.Compute(f, b.camera, gpu.Write(t.Visibility)).Over(v.Size.X, v.Size.Y)
	if views > 1 {
		sc.Compute(f, b.shadow, gpu.Write(t.Cascades)).Groups(len(b.packed), layout.ShadowSlices, views-1)
	}
}

func pack(now, before world.Body) layout.Body {
	shape := layout.ShapeBox
	if now.Shape == scene.ShapeSphere {
		shape = layout.ShapeSphere
	}
	centre := frame.Place(now.Position)
	return layout.Body{
		Centre:         centre,
		Shape:          shape,
		Rotation:       quaternion(now.Rotation),
		HalfSize:       frame.Narrow(now.Size.Mul(0.5)),
		Albedo:         frame.Narrow(now.Color),
		Luminance:      float32(now.Luminance),
		Shift:          frame.Narrow(frame.Placed(centre).Sub(frame.Placed(frame.Place(before.Position)))),
		Moving:         frame.Flag(now.Moving),
		RotationBefore: quaternion(before.Rotation),
	}
}

func quaternion(q mgl64.Quat) mgl32.Vec4 {
	return frame.Narrow(q.V).Vec4(float32(q.W))
}
