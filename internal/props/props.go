// Package props keeps instanced triangle models on the GPU. It lists the clusters
// that each view draws, and holds the two-level BVH that rays go through.
package props

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

const (
	instanceBytes = int(unsafe.Sizeof(layout.Instance{}))
	setBytes      = int(unsafe.Sizeof(layout.PropSet{}))

	// mostInstances leaves a tree of mesh.MaxDepth one instance a leaf.
	mostInstances = 1 << 22
	// mostArenaBytes keeps the index of a triangle or a record inside a link. It holds for each of their buffers.
	mostArenaBytes = 1 << 29
)

// Props is one world's props on one device.
type Props struct {
	scope    *gpu.Scope
	world    *world.World
	top      *top
	paged    *paged
	culler   *culler
	bindings gpu.Group

	trees        *forest
	recordBuffer *gpu.Buffer
	aimer        *gpu.Pipeline
	aimed        layout.AimParams
	poses        [2][]world.Prop // of the props that move, on this frame and the one before

	// instances are the world's props, and then the previous pose of each that moves.
	instances                   []layout.Instance
	instanceBuffer, arenaBuffer *gpu.Buffer
	updated                     bool
}

// New packs a world's models and builds the tree over its props. A listRoom
// above 0 caps the room that the views' draw lists share, so that tests can see it overflow.
func New(d *gpu.Device, w *world.World, listRoom int, warn func(string)) (*Props, error) {
	if len(w.Props) > mostInstances {
		return nil, fmt.Errorf("the scene has %d props; scatter no more than %d", len(w.Props), mostInstances)
	}
	a, trees, models := fitModels(mesh.Of(w), roomOn(d), warn)
	s := d.Scope("props")
	p := &Props{scope: s, world: w, trees: trees, top: newTop(trees, w)}
	p.paged = newPaged(a, trees, w, &p.top.set, models, len(w.Props)+len(p.top.moving))
	a.addOwners(&p.top.set, len(w.Props), w.Owners())
	arena := a.bytes
	if size := max(len(a.bytes), trees.size*recordBytes); size > mostArenaBytes {
		return nil, fmt.Errorf("the scene's models take %d MiB, and the limit is %d; use fewer or simpler ones",
			size>>20, mostArenaBytes>>20)
	}
	p.placeAll(models)
	size, warning := a.placeMaps(roomOn(d))
	if warning != "" && size <= roomOn(d) {
		warn(warning)
	}

	p.instanceBuffer = s.Buffer("instances", setBytes+max(len(p.instances)+p.paged.instances, 1)*instanceBytes)
	p.arenaBuffer = s.Buffer("models", size)
	p.recordBuffer, p.aimer = s.Buffer("ray trees", trees.size*recordBytes), s.Compute(shaders.Load("props/aim.comp"))
	p.culler = newCuller(s, w, p.paged, listRoom)
	if err := p.send(d, arena, a.mips); err != nil {
		s.Free()
		if errors.Is(err, gpu.ErrTooLarge) {
			err = fmt.Errorf("%w; the scene needs fewer or simpler props", err)
		}
		return nil, err
	}
	p.bindings = frame.Reads(layout.PropsBinding, p.instanceBuffer, p.arenaBuffer, p.culler.draws.Items, p.recordBuffer)
	p.bindings.Switches = a.switches
	p.culler.bindings = gpu.Group{First: layout.PropsBinding, Uses: []gpu.Use{
		gpu.Read(p.instanceBuffer), gpu.Read(p.arenaBuffer), gpu.Write(p.culler.draws.Items),
	}}
	return p, nil
}

// send fills the buffers with all that stays the same.
func (p *Props) send(d *gpu.Device, arena []byte, mips []placedMip) error {
	if err := p.scope.Err(); err != nil {
		return err
	}
	f, err := d.Begin()
	if err != nil {
		return err
	}
	// The aiming pass takes room that is not in use for nodes.
	f.Fill(p.recordBuffer, layout.RecordNode)
	if _, err := f.Submit(); err != nil {
		return err
	}
	parcels := []gpu.Parcel{{To: p.arenaBuffer, Data: arena}, {To: p.instanceBuffer, Offset: setBytes, Data: gpu.SliceBytes(p.instances)}}
	for _, mip := range mips {
		parcels = append(parcels, gpu.Parcel{To: p.arenaBuffer, Offset: mip.offset, Data: mip.codes})
	}
	for _, piece := range p.trees.pieces {
		parcels = append(parcels, gpu.Parcel{To: p.recordBuffer, Offset: piece.first * recordBytes, Data: gpu.SliceBytes(piece.records)})
	}
	p.trees.pieces = nil
	return d.Send(parcels...)
}

func (p *Props) placeAll(models []uint32) {
	props, classes := p.world.Props, p.world.Classes()
	p.instances = make([]layout.Instance, len(props), len(props)+len(p.top.moving))
	for i, prop := range props {
		before := i
		if prop.Moving {
			before = len(p.instances)
			p.instances = append(p.instances, layout.Instance{})
		}
		class := slices.Index(classes, prop.Class)
		p.instances[i] = layout.Instance{Model: models[prop.Model], Tag: uint32(class<<layout.InstanceBits | before)}
		pose(&p.instances[i], prop)
	}
}

func pose(instance *layout.Instance, prop world.Prop) {
	instance.Place, instance.Scale = frame.Place(prop.Position), calc.Narrow(prop.Scale)
	instance.Rotation = frame.Quaternion(prop.Rotation)
}

// Follow takes on the snow of another world of the same scene: what lies on the props, and
// what those with routes move over.
func (p *Props) Follow(w *world.World) {
	p.world = w
}

// Close frees the props' device memory.
func (p *Props) Close() {
	p.scope.Free()
}

// weigh lays the world's snow at a time on the props, and reports whether that changed anything.
func (p *Props) weigh(seconds float64) bool {
	const (
		fullDepth = 0.3  // m on the ground, from which models bear all the snow that they were made with
		noLine    = -1e6 // m
	)
	snow, set := p.world.Field.Snow(), &p.top.set
	before := *set
	set.Laden, set.Line = float32(min(snow.Amount(seconds)/fullDepth, 1)), float32(max(snow.Line, noLine)/layout.PlaceUnit)
	return *set != before
}

// Move reports whether any prop moves.
func (p *Props) Move() bool { return len(p.top.moving) > 0 }

// Update poses the moving props for a frame and the one before it.
func (p *Props) Update(f *gpu.Frame, v *frame.View) gpu.Group {
	setChanged := p.weigh(v.Time) || !p.updated
	p.updated = true
	if setChanged = p.sendPages(f) || setChanged; setChanged {
		f.Upload(p.instanceBuffer, 0, gpu.Bytes(&p.top.set))
	}
	moves := len(p.top.moving) > 0
	if moves {
		p.move(f, v)
	}
	if moves || setChanged {
		p.top.sendRoots(f, p.recordBuffer)
	}
	return p.bindings
}

func (p *Props) move(f *gpu.Frame, v *frame.View) {
	w := p.world
	earlier := p.instances[len(w.Props):]
	p.poses[0], p.poses[1] = p.poses[0][:0], p.poses[1][:0]
	for i, index := range p.top.moving {
		now, before := w.PropAt(int(index), v.Time), w.PropAt(int(index), v.Before.Time)
		pose(&p.instances[index], now)
		pose(&earlier[i], before)
		p.poses[0], p.poses[1] = append(p.poses[0], now), append(p.poses[1], before)
		f.Upload(p.instanceBuffer, setBytes+int(index)*instanceBytes, gpu.Bytes(&p.instances[index]))
	}
	f.Upload(p.instanceBuffer, setBytes+len(w.Props)*instanceBytes, gpu.SliceBytes(earlier))
	p.top.refit(f, p.recordBuffer, w, &p.poses)
}
