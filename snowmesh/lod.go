package snowmesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
)

// A step turns into the next between these shares of its range. The band ends
// early so that rounding never leaves a border vertex short of its neighbour.
const (
	morphStart = 0.7
	morphEnd   = 0.98
)

// slackCells is how far past its reach a level is resident, for the same reason.
const slackCells = 2

// A focus is the camera as the choice of detail sees it. A point's LOD distance
// is the hypotenuse of its horizontal distance and the clearance.
type focus struct {
	centre    mgl64.Vec2 // x, z
	clearance float64    // the 3D distance to the nearest ground
}

// focusOn looks for the nearest ground below the camera and on rings around it,
// so that a cliff beside a flying camera is drawn as finely as one beneath it.
// The result is continuous in the camera's position.
func focusOn(f *field.Field, eye mgl64.Vec3) focus {
	// A paged field is asked for more than its overview only as far as the ring always reaches.
	const metres, samples = 64, 2 * field.PageSize
	return focusWithin(f, eye, min(metres, samples*f.Grid(0).DX, samples*f.Grid(0).DZ))
}

// focusWithin is focusOn with a reach of its own. At 0 it never waits for a page.
func focusWithin(f *field.Field, eye mgl64.Vec3, reach float64) focus {
	above := func(radius float64, d mgl64.Vec2) float64 {
		x, z := eye.X()+d.X()*radius, eye.Z()+d.Y()*radius
		y := f.CoarseGround(x, z)
		if f.Paged() && radius < reach {
			y += (f.Ground(x, z) - y) * min(2-2*radius/reach, 1)
		}
		return eye.Y() - y - f.Snow().Depth
	}
	height := math.Abs(above(0, mgl64.Vec2{}))
	nearest := height
	for _, share := range [...]float64{1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 2} {
		radius, least := share*height, math.Inf(1)
		for _, d := range compass {
			least = min(least, above(radius, d))
		}
		nearest = min(nearest, math.Hypot(radius, max(least, 0)))
	}
	return focus{mgl64.Vec2{eye.X(), eye.Z()}, nearest}
}

const diagonal = math.Sqrt2 / 2

var compass = [...]mgl64.Vec2{
	{1, 0}, {diagonal, diagonal}, {0, 1}, {-diagonal, diagonal},
	{-1, 0}, {-diagonal, -diagonal}, {0, -1}, {diagonal, -diagonal},
}

// across is the horizontal distance at which the LOD distance is dist, or 0.
func (f focus) across(dist float64) float64 {
	return math.Sqrt(max(dist*dist-f.clearance*f.clearance, 0))
}

// A selection is one choice of detail, with all that is needed to draw it.
type selection struct {
	focus
	ranges  [layout.MaxSteps]float64
	origins [layout.MaxLevels][2]int // the world vertex at which each level's tile (0, 0) starts
}

// lateness is, for each level, the distance in cells to its nearest missing tile.
type lateness [layout.MaxLevels]float64

func onTime() (l lateness) {
	for i := range l {
		l[i] = math.Inf(1)
	}
	return l
}

// choose gives each step its range. Where tiles are late a step ends before the
// nearest of them, and the finer steps end before it starts to morph. So late
// data makes the surface coarser, and never opens it.
func (p *pyramid) choose(f focus, late *lateness) selection {
	s := selection{focus: f}
	s.ranges[p.topStep()] = math.Inf(1)
	for step := p.topStep() - 1; step >= 0; step-- {
		level := p.level(step)
		present := math.Hypot(max(late[level]-slackCells, 0)*cellSize(level), f.clearance)
		parentPatch := math.Sqrt2 * layout.PatchCells * cellSize(p.level(step+1))
		s.ranges[step] = max(min(p.stepRange(step), present, morphStart*s.ranges[step+1]-parentPatch), 0)
	}
	return s
}

// describe fills in what shaders need to draw a selection from an eye.
func (p *pyramid) describe(u *layout.SnowLod, s *selection, eye mgl64.Vec3, morphs bool) {
	at := mgl64.Vec2{eye.X(), eye.Z()}
	relative := func(x, z float64) mgl32.Vec2 { return mgl32.Vec2{float32(x - at.X()), float32(z - at.Y())} }
	u.Low, u.High = relative(p.lo.X(), p.lo.Z()), relative(p.hi.X(), p.hi.Z())
	u.Centre = relative(s.centre.Elem())
	u.Clearance = float32(s.clearance)
	u.FirstRange = float32(p.stepRange(0))
	u.TopStep = int32(p.topStep())

	// Kept within half of an int32's range, so that no difference of heights overflows.
	const limit = 1 << 30
	height := mgl64.Clamp(math.Floor(eye.Y()/layout.HeightUnit), -limit, limit)
	u.EyeHeight, u.EyeHeightRest = int32(height), float32(eye.Y()-height*layout.HeightUnit)

	for level := 0; level <= p.top; level++ {
		l := &u.Levels[level]
		for axis, x := range at {
			whole := math.Floor(x / cellSize(level))
			l.Origin[axis] = int32(s.origins[level][axis])
			l.Eye[axis] = int32(whole) - l.Origin[axis]
			l.EyeRest[axis] = float32(x/cellSize(level) - whole)
		}
		l.Reach = float32(s.across(s.ranges[p.lastStep(level)]))
	}
	for axis := range at {
		u.EyeVertex[axis] = u.Levels[0].Eye[axis] + u.Levels[0].Origin[axis]
	}
	u.EyeRest = u.Levels[0].EyeRest.Mul(layout.FinestCell)
	p.describeSteps(u, s, morphs)
}

func (p *pyramid) describeSteps(u *layout.SnowLod, s *selection, morphs bool) {
	groups, baked := 0, 0
	for step := 0; step <= p.topStep(); step++ {
		d := layout.SnowStep{Level: int32(p.level(step)), FirstGroup: int32(groups), FirstBaked: int32(baked)}
		dist := s.ranges[step]
		switch start := morphStart * dist; {
		case step == p.topStep():
			d.MorphStart = math.MaxFloat32
		case dist == 0:
			d.MorphStart, d.MorphRate = -1, 1
		case morphs:
			d.Range, d.MorphStart, d.MorphRate = float32(dist), float32(start), float32(1/(morphEnd*dist-start))
		default:
			d.Range, d.MorphStart, d.MorphRate = float32(dist), float32(morphEnd*dist), 1e9
		}
		if reach := s.across(dist); reach > 0 {
			for axis, c := range s.centre {
				patches := p.patchSpan(step, axis, c, reach+cellSize(int(d.Level)))
				d.Window[axis], d.Patches[axis] = int32(patches.first), int32(patches.len())
			}
		}
		u.Steps[step] = d
		g, b := p.stepCost(step, int(d.Patches[0]), int(d.Patches[1]))
		groups, baked = groups+g, baked+b
	}
	u.Groups = int32(groups)
}

// stepCost is the cull workgroups and legacy mesh vertices that a window of patches takes.
func (p *pyramid) stepCost(step, columns, rows int) (groups, baked int) {
	quads := p.patchQuads(step)
	return (columns*rows + layout.CullGroup - 1) / layout.CullGroup, (columns*quads + 1) * (rows*quads + 1)
}
