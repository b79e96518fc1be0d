package scatter

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/snowmesh/field"
)

const (
	// Props thin out over this share of a range of slope or elevation, below its top.
	thinning = 0.2
	// widestTreeLine caps the thinning by elevation, in metres.
	widestTreeLine = 160
	// slopeStep is the distance over which slope is measured, in metres.
	slopeStep = 1
)

// habitat says how well each place suits a rule.
type habitat struct {
	rule          *scene.Scatter
	field         *field.Field
	taken         *Obstacles
	lo, hi        mgl64.Vec2 // around the part of the area that is on the terrain
	treeLineWidth float64    // m
}

func newHabitat(rule *scene.Scatter, f *field.Field, taken *Obstacles) *habitat {
	lo, hi := f.Bounds()
	h := &habitat{rule: rule, field: f, taken: taken, lo: mgl64.Vec2{lo[0], lo[2]}, hi: mgl64.Vec2{hi[0], hi[2]}}
	h.treeLineWidth = min(thinning*(rule.Elevation.Hi-max(rule.Elevation.Lo, lo[1])), widestTreeLine)
	corners := rule.Area.Corners
	if r := rule.Area.Radius; r > 0 {
		corners = []mgl64.Vec2{rule.Area.Centre.Sub(mgl64.Vec2{r, r}), rule.Area.Centre.Add(mgl64.Vec2{r, r})}
	}
	for axis := 0; axis < 2 && len(corners) > 0; axis++ {
		least, most := math.Inf(1), math.Inf(-1)
		for _, c := range corners {
			least, most = min(least, c[axis]), max(most, c[axis])
		}
		h.lo[axis], h.hi[axis] = max(h.lo[axis], least), min(h.hi[axis], most)
	}
	return h
}

// judge returns the share of the full density that a place holds, with its elevation and its
// slope as rise over run. It gives up, cheapest test first, once the share is down to bar.
func (h *habitat) judge(x, z, bar float64) (share, y, slope float64) {
	r := h.rule
	if share = fade(depthIn(&r.Area, mgl64.Vec2{x, z}), r.Edge); share <= bar {
		return 0, 0, 0
	}
	if r.Clump > 0 {
		stand := calc.Smoothstep(-0.15, 0.15, float64(heightmap.Fractal(float32(x/r.ClumpSize), float32(z/r.ClumpSize), 3, uint32(r.Seed))))
		if share *= calc.Mix(1, stand, r.Clump); share <= bar {
			return 0, 0, 0
		}
	}
	y = h.field.Ground(x, z)
	if share *= fade(r.Elevation.Hi-y, h.treeLineWidth); share <= bar || y < r.Elevation.Lo {
		return 0, 0, 0
	}
	east, south := h.field.Ground(x+slopeStep, z)-y, h.field.Ground(x, z+slopeStep)-y
	slope = math.Sqrt(east*east+south*south) / slopeStep
	degrees := mgl64.RadToDeg(math.Atan(slope))
	if r.Slope.Hi < 90 {
		share *= fade(r.Slope.Hi-degrees, thinning*(r.Slope.Hi-r.Slope.Lo))
	}
	if share <= bar || degrees < r.Slope.Lo || !h.taken.Free(Plot{Centre: mgl64.Vec2{x, z}, Axis: mgl64.Vec2{1, 0}}, r.Clear) {
		return 0, 0, 0
	}
	return share, y, slope
}

// fade is 0 outside a border and 1 from width inside it.
func fade(inside, width float64) float64 {
	switch {
	case inside < 0:
		return 0
	case inside >= width:
		return 1
	}
	return calc.Smoothstep(0, width, inside)
}

// depthIn returns the distance from p to the border of an area, which is negative outside it.
func depthIn(a *scene.Area, p mgl64.Vec2) float64 {
	if a.Radius > 0 {
		return a.Radius - math.Sqrt(p.Sub(a.Centre).LenSqr())
	}
	if len(a.Corners) == 0 {
		return math.Inf(1)
	}
	square, sign, from := math.Inf(1), -1.0, a.Corners[len(a.Corners)-1]
	for _, to := range a.Corners {
		side, q := to.Sub(from), p.Sub(from)
		if (from[1] > p[1]) != (to[1] > p[1]) && q[0] < side[0]*q[1]/side[1] {
			sign = -sign
		}
		if length := side.LenSqr(); length > 0 {
			q = q.Sub(side.Mul(mgl64.Clamp(q.Dot(side)/length, 0, 1)))
		}
		square, from = min(square, q.LenSqr()), to
	}
	return sign * math.Sqrt(square)
}
