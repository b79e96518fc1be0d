package snowmesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
	"github.com/firn/firn/snowmesh/stream"
)

// Admissions counts what pending pages did to one frame's builds.
type Admissions struct {
	Independent int // tiles that were built while some page was pending
	Declined    int // tiles that waited for a page of their own
	GlobalSkips int // 1 if the global gate held tiles back
}

// A gate lets a tile be built once its pages are there. The zero value lets all through, and
// their builds then wait for whatever they read.
type gate struct {
	field  *field.Field
	pages  *stream.Streamer // whose layers are the field's mips, and then any of props
	global bool
}

func (g gate) pending() bool { return g.pages != nil && !g.pages.Complete() }

// shut is the negative control: any pending page holds up every tile.
func (g gate) shut() bool { return g.global && g.pending() }

// has reports whether all the pages that a tile reads have reached a state.
func (g gate) has(k key, state stream.State) bool {
	if g.pages == nil {
		return true
	}
	for page := range pagesOf(g.field, k.level, [2]int{k.x * layout.TileCells, k.z * layout.TileCells}) {
		if g.pages.State(stream.Key{Layer: page.Mip, X: page.X, Z: page.Z}) < state {
			return false
		}
	}
	if layers := len(g.pages.Layers()); layers > g.field.Mips() && k.level <= field.CoarsestPagedDriftLevel {
		reach, _ := g.field.PagedDrifts()
		lo, hi := apronOf(k.level, k.x*layout.TileCells, k.z*layout.TileCells)
		for layer := g.field.Mips(); layer < layers; layer++ {
			if g.pages.Least(layer, lo.Sub(mgl64.Vec2{reach, reach}), hi.Add(mgl64.Vec2{reach, reach})) < state {
				return false
			}
		}
	}
	return true
}

// passes reports whether a tile that is needed may be built now. One of the top level always may,
// as it has no ancestor to be drawn in its place.
func (c *cache) passes(g gate, k key) bool {
	switch {
	case k.level == c.pyramid.top:
	case g.shut():
		c.admissions.GlobalSkips = 1
		return false
	case !g.has(k, stream.Activated):
		c.admissions.Declined++
		return false
	}
	return true
}

// Admit makes the cached path build only the tiles whose pages a streamer has activated, and draw
// coarser ones meanwhile. With global, it builds none while any page is pending. With no streamer,
// it builds all.
func (s *Snow) Admit(pages *stream.Streamer, global bool) { s.gate = gate{s.field, pages, global} }

// A sighting is the last focus that was worked out, which streaming and building both ask for.
type sighting struct {
	focus
	eye           mgl64.Vec3
	coarse, known bool
}

func (s *Snow) focusOn(eye mgl64.Vec3) focus {
	last := &s.sighted
	coarse := s.field.Paged() && s.gate.pages != nil && !s.gate.pages.Walkable(mgl64.Vec2{eye.X(), eye.Z()})
	switch {
	case last.known && last.eye == eye && last.coarse == coarse:
	case coarse:
		*last = sighting{focusWithin(s.field, eye, 0), eye, true, true}
	default:
		*last = sighting{focusOn(s.field, eye), eye, false, true}
	}
	return last.focus
}

// overhang is how far beyond its reach a level reads, in cells: a tile is wanted once it touches
// the level's disc, and has an apron.
const overhang = slackCells + math.Sqrt2*(layout.TileCells+2)

// DriftRange is how far from the camera tiles need the pages of props, in metres.
func (s *Snow) DriftRange() float64 {
	reach, _ := s.field.PagedDrifts()
	return (float64(s.plan.Reach)+overhang)*cellSize(field.CoarsestPagedDriftLevel) + math.Sqrt2*reach
}

// Source returns the camera's source for a frame, with a range for each mip that holds all the
// pages that its tiles read. A loadingRange above 0 is that of mip 0, and doubles with each mip.
// It reuses the memory of ranges.
func (s *Snow) Source(v *frame.View, loadingRange float64, ranges []float64) stream.Camera {
	f, p := s.focusOn(v.Culling.Position), &s.plan.pyramid
	ranges = append(ranges[:0], make([]float64, s.field.Mips())...)
	for level := range p.top {
		mip := mipFor(s.field, level)
		if reach := f.across(p.stepRange(p.lastStep(level))); loadingRange > 0 {
			ranges[mip] = math.Ldexp(loadingRange, mip)
		} else if reach > 0 {
			ranges[mip] = reach + overhang*cellSize(level)
		}
	}
	// The top level's tiles are all wanted, wherever the camera is.
	ranges[mipFor(s.field, p.top)] = math.Inf(1)
	forward := v.Culling.Forward
	return stream.Camera{Position: f.centre, Velocity: velocity(v), View: mgl64.Vec2{forward.X(), forward.Z()}, Ranges: ranges}
}

// NewRehearsal returns a Snow that makes the cached path's decisions with no device. It takes
// Rehearse in place of Build and Cull, and needs no Close.
func NewRehearsal(f *field.Field, c Config) (*Snow, error) {
	p, err := fit(f, c.Detail, c.Budget)
	if err != nil {
		return nil, err
	}
	s := &Snow{field: f, plan: p, stats: Stats{Slots: p.slots(c.Budget), Reach: p.Reach}}
	s.cache = newCache(&s.plan.pyramid, s.stats.Slots)
	return s, nil
}

// Rehearse chooses a frame's tiles as Build does, fetches their pages, and builds nothing.
func (s *Snow) Rehearse(v *frame.View, limit int) {
	jobs, _ := s.choose(v, snowfallAt(s.field.Snow(), v.Time), limit)
	s.stats.Tiles, s.stats.Vertices = len(jobs), len(jobs)*layout.TileVertices
	for _, j := range jobs {
		for page := range pagesOf(s.field, j.level, j.first) {
			s.field.Page(page)
		}
	}
}
