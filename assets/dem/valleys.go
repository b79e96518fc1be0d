package dem

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
)

// A station is a point on the middle line of a valley's floor.
type station struct {
	at        mgl32.Vec2 // x and z
	halfWidth float32
}

// A reach is a straight piece of valley.
type reach [2]station

// A plan is the layout of a range: its glacial valleys and its highest peak.
// Erosion makes the rest. Lengths are metres on a map of minPlanSize or more.
type plan struct {
	seed        uint32
	size        float32
	trunk       []reach    // the valley through the origin
	tributaries []reach    // those that climb from it
	meadow      mgl32.Vec2 // half extents of the part of the trunk that is always floor
	peak        mgl32.Vec2
	faces       [4]mgl32.Vec2 // of the peak: outwards, and longer where steeper
}

func newPlan(seed uint64, size float32, meadow mgl32.Vec2) *plan {
	random := rand.New(rand.NewPCG(seed, 0))
	about := func(v, spread float32) float32 { return v + spread*(2*random.Float32()-1) }
	p := &plan{seed: random.Uint32(), size: size, meadow: meadow, peak: mgl32.Vec2{about(0, 300), about(-4000, 150)}}
	// An edge points at the valley, so a low sun lights one face and leaves one dark.
	for n := range p.faces {
		p.faces[n] = compass(about(math.Pi/2*(float32(n)+0.6), 0.25)).Mul(about(1, 0.15))
	}

	// grow extends a valley along a heading that bends by turn radians in all.
	grow := func(from station, heading, turn, length, endWidth float32) (valley []reach) {
		const step, rim = 500, 2600
		steps, startWidth := int(length/step), min(from.halfWidth, 2*endWidth)
		for n := range steps {
			heading += about(turn/float32(steps), 0.25)
			next := station{from.at.Add(compass(heading).Mul(step)), calc.Mix(startWidth, endWidth, float32(n+1)/float32(steps))}
			if max(calc.Abs(next.at[0]), calc.Abs(next.at[1])) > size/2-rim {
				break
			}
			valley, from = append(valley, reach{from, next}), next
		}
		return valley
	}
	var branch func(valley []reach, heading, turn, length float32)
	branch = func(valley []reach, heading, turn, length float32) {
		side := grow(valley[len(valley)-1][1], heading, turn, length, 50)
		p.tributaries = append(p.tributaries, side...)
		for n := 8; n < len(side) && length > size/4; n += 9 {
			// Away from the peak, on the outside of the bend.
			branch(side[:n], about(heading-turn, 0.3), about(0, 0.8), size/4)
		}
	}

	centre := station{halfWidth: meadow[0] + 30}
	upper := []reach{{centre, {mgl32.Vec2{about(0, 80), -1350}, 230}}}
	// The valley opens towards the winter sun, and forks around the peak.
	lower := []reach{{centre, {mgl32.Vec2{about(-150, 80), 1200}, 380}}}
	lower = append(lower, grow(lower[0][1], math.Pi+0.45, 0.3, size/2, 260)...)
	p.trunk = append(p.trunk, upper[0])
	p.trunk = append(p.trunk, lower...)
	branch(upper, -1.35, 0.8, size/2)
	branch(upper, 1.35, -0.8, size/2)
	branch(lower[:2], about(2.1, 0.2), -0.6, size/2)
	branch(lower[:(2*len(lower)+2)/3], about(-1.7, 0.2), 0.4, size/4)
	return p
}

// compass returns the x and z of a heading, in radians clockwise from north.
func compass(heading float32) mgl32.Vec2 {
	sin, cos := math.Sincos(float64(heading))
	return mgl32.Vec2{float32(sin), float32(-cos)}
}

// offFloor is the distance from a point to the nearest floor of some valleys. It
// is negative on a floor.
func (p *plan) offFloor(valleys []reach, x, z float32) float32 {
	distance := p.size
	for n := range valleys {
		a, b := &valleys[n][0], &valleys[n][1]
		ux, uz, vx, vz := b.at[0]-a.at[0], b.at[1]-a.at[1], x-a.at[0], z-a.at[1]
		t := calc.Clamp((ux*vx+uz*vz)/(ux*ux+uz*uz), 0, 1)
		if d := length(vx-t*ux, vz-t*uz) - calc.Mix(a.halfWidth, b.halfWidth, t); d < distance {
			distance = d
		}
	}
	return distance + calc.Clamp(distance+150, 0, 300)*0.8*heightmap.Fractal(x/900, z/900, 2, p.seed+1)
}

// offMeadow is the same for the level ground around the origin.
func (p *plan) offMeadow(x, z float32) float32 {
	radius := 0.7 * p.meadow[0] // of its corners
	dx, dz := calc.Abs(x)-p.meadow[0]+0.7*radius, calc.Abs(z)-p.meadow[1]+0.7*radius
	return length(max(dx, 0), max(dz, 0)) - radius
}

// fromPeak is the distance from a point to the peak.
func (p *plan) fromPeak(x, z float32) float32 { return length(x-p.peak[0], z-p.peak[1]) }

// horn is the height of the pyramid that glaciers left of the peak.
func (p *plan) horn(x, z float32) float32 {
	const base = 3200 // metres from the top to the foot of a face
	at := mgl32.Vec2{x, z}.Sub(p.peak)
	crooked := mgl32.Vec2{heightmap.Fractal(x/1000, z/1000, 3, p.seed+12), heightmap.Fractal(x/1000, z/1000, 3, p.seed+13)}
	at = at.Add(crooked.Mul(min(0.4*at.Len(), 250)))
	var out float32
	for _, face := range p.faces {
		out = max(out, face.Dot(at))
	}
	// Hollowing the faces sharpens the edges between them.
	t := calc.Clamp(1-(1.4*out-0.45*at.Len())/base, 0, 1)
	return alpinePeak * t * t * (0.65 + 0.35*t)
}

func length(x, z float32) float32 { return calc.Sqrt(x*x + z*z) }
