package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
)

// A person's size, in metres.
const (
	// Radius is also how close a flying camera comes to anything. It keeps the near plane clear.
	Radius = 0.3
	// StepHeight is the highest ledge that a person walks onto.
	StepHeight = 0.45

	stature = 1.8
)

const (
	gravity       = 9.81 // m/s²
	terminalSpeed = 55   // m/s
	// steepestDescent is the drop per metre, 63°, beyond which a walker leaves the ground.
	steepestDescent = 2

	// stride is the longest move, in metres, between two looks for contacts. It is well under
	// Radius, so the thinnest wall is seen before it is passed.
	stride = 0.1
	// mostStrides caps the work of one move. Open space takes none.
	mostStrides = 256
	pushes      = 4    // out of contacts, per stride
	slack       = 0.02 // m of overlap that may be left after them
)

// A walker is a stack of balls at these heights. It floats above the feet, which is what lets it
// pass over a step.
var (
	torso = []float64{StepHeight + Radius, 1.0, 1.25, stature - Radius}
	head  = []float64{0}
)

// Walker is a person on foot.
type Walker struct {
	Feet     mgl64.Vec3
	Airborne bool
	Falling  float64 // m/s
}

// Stand returns a walker whose eyes are at a point, or higher if there is no room for legs.
func (s *Solids) Stand(eye mgl64.Vec3, seconds float64) Walker {
	s.pose(seconds)
	m, feet := move{Solids: s}, eye.Sub(vec{1: world.EyeHeight})
	s.gather(mesh.Box{Min: feet, Max: eye}, false)
	floor := max(m.snow(feet), s.near.below(eye, feet[1]))
	return Walker{Feet: vec{feet[0], max(feet[1], floor), feet[2]}, Airborne: feet[1] > floor+StepHeight}
}

// Walk moves a walker by a level step, during the dt seconds that end at a time. It slides along
// what it meets, climbs the snow and low ledges, and falls off high ones.
func (s *Solids) Walk(w *Walker, step mgl64.Vec3, seconds, dt float64) {
	s.pose(seconds)
	if step[1] = 0; w.Airborne {
		speed := min(w.Falling+gravity*dt, terminalSpeed)
		step[1], w.Falling = -dt*(w.Falling+speed)/2, speed
	}
	m := move{Solids: s, balls: torso, walker: w, at: w.Feet}
	m.by(step)
	w.Feet = m.at
}

// Fly returns where a camera ends that tries a step. It slides along what it meets.
func (s *Solids) Fly(from, step mgl64.Vec3, seconds float64) mgl64.Vec3 {
	s.pose(seconds)
	m := move{Solids: s, balls: head, at: from}
	m.by(step)
	return m.at
}

type move struct {
	*Solids
	balls   []float64
	walker  *Walker // nil in flight
	at      vec
	strides int
}

func (m *move) onFoot() bool { return m.walker != nil && !m.walker.Airborne }

// by takes a step whole if nothing is near it, and else in halves.
func (m *move) by(step vec) {
	if m.strides == mostStrides {
		return
	}
	drop := 0.0 // that the feet may follow the ground by
	if m.onFoot() {
		step[1] = 0
		drop = StepHeight + steepestDescent*step.Len()
	}
	to := m.overSnow(m.at.Add(step))
	end := to
	end[1] = max(to[1]-drop, min(m.snow(to), to[1]))
	short := step.Len() <= stride
	switch crowded := m.gather(m.sweep(m.at, end), !short); {
	case crowded && !short:
		m.by(step.Mul(0.5))
		m.by(step.Mul(0.5))
		return
	case crowded:
		m.strides++
		to = m.slide(to)
	}
	if m.walker != nil {
		to[1] = m.land(to, drop)
	}
	m.at = to
}

// sweep returns a box around the mover on its way, and wherever contacts may push it.
func (m *move) sweep(from, to vec) mesh.Box {
	const margin = Radius + stride
	box := around(from, vec{margin, margin, margin}).Union(around(to, vec{margin, margin, margin}))
	box.Max[1] += m.balls[len(m.balls)-1]
	return box
}

func (m *move) snow(p vec) float64 { return m.field.Footing(p[0], p[2], m.seconds) }

func (m *move) overSnow(p vec) vec {
	lowest := m.snow(p)
	if m.walker == nil {
		lowest += Radius
	}
	p[1] = max(p[1], lowest)
	return p
}

// slide pushes the mover out of what it would overlap. Where it does not fit, it stays behind,
// unless it is no better off there: something that moves may have run into it.
func (m *move) slide(to vec) vec {
	c := m.deepest(to)
	for i := 0; i < pushes && c.depth > 0; i++ {
		push := c.out.Mul(c.depth)
		if level := math.Hypot(c.out[0], c.out[2]); m.onFoot() && level > 0 {
			// Feet do not ride up a wall. A contact from above or below takes a longer push.
			push = vec{c.out[0], 0, c.out[2]}.Mul(min(c.depth/level, max(c.depth, stride)) / level)
		}
		if w := m.walker; w != nil && w.Airborne {
			w.Falling *= 1 - max(c.out[1], 0)*max(c.out[1], 0)
		}
		to = m.overSnow(to.Add(push))
		c = m.deepest(to)
	}
	if c.depth > slack && m.deepest(m.at).depth < c.depth {
		return m.at
	}
	return to
}

func (m *move) deepest(at vec) (c contact) {
	for _, height := range m.balls {
		if ball := m.near.deepest(at.Add(vec{1: height}), Radius); ball.depth > c.depth {
			c = ball
		}
	}
	return c
}

// land returns the elevation of the feet: on the floor, if that is above them or within a drop.
func (m *move) land(feet vec, drop float64) float64 {
	floor := max(m.snow(feet), m.near.below(feet.Add(vec{1: torso[0]}), feet[1]-drop))
	if m.walker.Airborne = floor < feet[1]-drop; m.walker.Airborne {
		return feet[1]
	}
	m.walker.Falling = 0
	return floor
}
