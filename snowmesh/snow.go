// Package snowmesh keeps snow on the GPU as a world-anchored pyramid of tiles,
// inside a memory budget, and lists the patches that each view draws.
//
// It also holds the legacy path, which rebuilds camera-centred grids whenever
// the camera has moved a little. Both paths make the same surface.
//
// It is a part of package render, and its names may change in any release.
package snowmesh

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/edit"
	"github.com/firn/firn/snowmesh/field"
)

// Config is what a [Snow] is made for.
type Config struct {
	Legacy bool
	Detail Detail // the finest that is wanted; a tight budget gives less
	Budget int64  // bytes, for everything that this package keeps on the device
	Warn   func(string)
	Faults Faults
}

// Faults turn safeguards off, so that tests can see the damage.
type Faults struct {
	NoJoins        bool // steps meet without closing the gaps between them
	NoMorphs       bool // steps take over from each other at once
	NoEditRebuilds bool // tiles that are already built stay as they are under a new edit
}

// Stats counts one frame's work, and what is held after it.
type Stats struct {
	Legacy                          bool
	FullBuilds, Tiles, Evictions    int
	Vertices                        int
	Resident, Slots, Waiting, Reach int
	Bytes                           int64
	Admissions
}

// Snow is the snow of one field on one device.
type Snow struct {
	scope   *gpu.Scope
	field   *field.Field
	faults  Faults
	plan    plan
	builder *builder
	culler  *culler
	edited  edit.Cursor // what the built tiles show

	cache   *cache // on the cached path
	gate    gate
	sighted sighting

	next     work
	prepared bool // next is chosen, and not yet built

	legacy *legacy // on the legacy path
	bake   *gpu.Pipeline
	baking gpu.Group // the snow's bindings, with the mesh writable

	lod       layout.SnowLod
	lodBuffer *gpu.Buffer
	bindings  gpu.Group
	stats     Stats
}

// New allocates all that the snow will ever use. If the device has no room for
// the cache, it warns and takes the legacy path, with shorter ranges if it must.
func New(d *gpu.Device, f *field.Field, c Config) (*Snow, error) {
	p, err := fit(f, c.Detail, c.Budget)
	if err != nil {
		return nil, err
	}
	s, err := allocate(d, f, c, p)
	if !c.Legacy && errors.Is(err, gpu.ErrOutOfMemory) {
		c.Warn("the device has no room for the snow tile pool, so snow takes the slower legacy path; " +
			"lower --snow-budget or close other programs to get the cache back")
		c.Legacy = true
		s, err = allocate(d, f, c, p)
	}
	for errors.Is(err, gpu.ErrOutOfMemory) {
		smaller, tooSmall := fit(f, c.Detail, p.leastBytes()/2)
		if tooSmall != nil {
			break
		}
		p = smaller
		c.Warn(fmt.Sprintf("the device is short of memory, so snow is drawn more coarsely, in %d MiB", p.leastBytes()>>20))
		s, err = allocate(d, f, c, p)
	}
	return s, err
}

func allocate(d *gpu.Device, f *field.Field, c Config, p plan) (*Snow, error) {
	scope := d.Scope("snow")
	s := &Snow{scope: scope, field: f, faults: c.Faults, plan: p}
	name, slots, baked := "pool", p.slots(c.Budget), 1
	if c.Legacy {
		name, slots, baked = "grid", p.tiles, p.baked
		s.legacy = &legacy{pyramid: &s.plan.pyramid, jobs: make([]job, 0, slots)}
		s.bake = scope.Compute(shaders.Load("snowmesh/bake.comp"))
	} else {
		s.cache = newCache(&s.plan.pyramid, slots)
	}
	tiles := newPool(scope, name, slots)
	mesh := scope.Buffer("legacy mesh", baked*bakedBytes)
	s.builder = newBuilder(scope, f, &s.plan.pyramid, tiles, slots)
	s.culler = newCuller(scope, p.groups)
	s.lodBuffer = scope.Buffer("lod", int(unsafe.Sizeof(s.lod)))
	if err := scope.Err(); err != nil {
		scope.Free()
		return nil, err
	}

	s.baking = frame.Reads(layout.SnowBinding, s.lodBuffer, tiles.table, tiles.heights, tiles.texels, tiles.summaries)
	s.bindings = frame.Reads(layout.SnowBinding, s.lodBuffer, tiles.table, tiles.heights, tiles.texels, tiles.summaries, mesh)
	s.baking.Uses = append(s.baking.Uses, gpu.Write(mesh))
	s.lod.Baked, s.lod.Unjoined = frame.Flag(c.Legacy), frame.Flag(c.Faults.NoJoins)
	s.stats = Stats{Legacy: c.Legacy, Slots: slots, Reach: p.Reach, Bytes: scope.Bytes()}
	return s, nil
}

// Close frees the snow's device memory.
func (s *Snow) Close() {
	s.scope.Free()
}

// Reset forgets every tile, so that what follows does not depend on what went before.
func (s *Snow) Reset() {
	if s.legacy != nil {
		s.legacy.built = false
		return
	}
	s.cache.clear()
}

// Stats describes the last frame.
func (s *Snow) Stats() Stats {
	return s.stats
}

// work is what a frame builds and draws.
type work struct {
	fall   snowfall
	jobs   []job
	chosen selection
}

func (s *Snow) workFor(v *frame.View, limit int) work {
	fall := snowfallAt(s.field.Snow(), v.Time)
	s.followEdits(v.State.Edits())
	jobs, chosen := s.choose(v, fall, limit)
	return work{fall, jobs, chosen}
}

// Prepare may come before a frame is begun, with the arguments of its [Snow.Build]. On first
// entry it sends the pages ahead, which would otherwise all be staged at once.
func (s *Snow) Prepare(d *gpu.Device, v *frame.View, limit int) error {
	if s.builder.pages.batch > 0 || s.prepared {
		return nil
	}
	s.next, s.prepared = s.workFor(v, limit), true
	return s.builder.pages.sendAhead(d, s.next.jobs)
}

// Build makes the tiles that a frame needs, and binds them in sc. A limit above
// 0 spreads the cached path's builds over frames.
func (s *Snow) Build(f *gpu.Frame, sc *frame.Scene, v *frame.View, limit int) {
	if !s.prepared {
		s.next = s.workFor(v, limit)
	}
	s.prepared = false
	fall, jobs, chosen := s.next.fall, s.next.jobs, &s.next.chosen
	s.stats.Tiles, s.stats.Vertices = len(jobs), len(jobs)*layout.TileVertices

	eye := v.Camera.Position
	s.plan.describe(&s.lod, chosen, eye, !s.faults.NoMorphs)
	s.lod.Summit = float32(s.summit(fall) - eye.Y())
	s.lod.Stamp++
	f.Upload(s.lodBuffer, 0, gpu.Bytes(&s.lod))
	sc.Snow = s.bindings

	f.Pass("snow_build")
	s.builder.run(f, jobs, s.lod.Stamp)
	if s.legacy != nil && len(jobs) > 0 {
		cone := s.legacy.cone(eye)
		f.Compute(s.bake).With(sc.View, s.baking).Push(gpu.Bytes(&cone)).Groups(int(s.lod.Groups))
	}
}

// choose asks the path in use what to build and what to draw.
func (s *Snow) choose(v *frame.View, fall snowfall, limit int) ([]job, selection) {
	s.stats.FullBuilds = 0
	if l := s.legacy; l != nil {
		now := legacyStateOf(v, fall)
		if !l.outdated(now) {
			return nil, l.chosen
		}
		l.rebuild(now, focusOn(s.field, v.Culling.Position))
		s.stats.FullBuilds, s.stats.Resident = 1, len(l.jobs)
		return l.jobs, l.chosen
	}

	c := s.cache
	d := demand{s.focusOn(v.Culling.Position), velocity(v), fall, limit, s.gate}
	c.update(d)
	if c.kept == 0 {
		s.stats.FullBuilds = 1
	}
	s.stats.Evictions, s.stats.Resident, s.stats.Waiting = c.evictions, c.resident, c.waiting
	s.stats.Admissions = c.admissions
	return c.jobs, s.plan.choose(d.focus, &c.late)
}

// velocity is the LOD camera's, along X and Z.
func velocity(v *frame.View) mgl64.Vec2 {
	seconds := v.Time - v.Before.Time
	if seconds <= 0 || v.Culling != v.Camera {
		return mgl64.Vec2{}
	}
	move := v.Camera.Position.Sub(v.Before.Camera.Position)
	return mgl64.Vec2{move.X(), move.Z()}.Mul(1 / seconds)
}

// summit is above all snow, so a ray that climbs past it is free.
func (s *Snow) summit(fall snowfall) float64 {
	snow := s.field.Snow()
	deepest := amount(snow, int32(max(fall, 0))+1)
	return s.plan.hi.Y() + deepest*field.CoverMax + field.DriftMax + snow.Relief*field.ReliefMax + s.builder.lists.edits.Headroom()
}

// Cull lists the patches of every view.
func (s *Snow) Cull(f *gpu.Frame, sc *frame.Scene) frame.DrawLists {
	f.Pass("snow_cull")
	return s.culler.run(f, sc, int(s.lod.Groups))
}
