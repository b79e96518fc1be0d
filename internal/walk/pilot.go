package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/collide"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/field"
)

const (
	// Heights above the snow, in m.
	clearance = collide.Radius
	standing  = 2.5 // a camera higher than this flies
	ceiling   = 30e3

	// Flight is faster the higher it is, so that the ground seems to pass at the same rate.
	lowFlightSpeed = 5.0 // m/s
	speedPerHeight = 0.5 // m/s per m

	hurry              = 4 // the factor of Shift
	pacePerNotch       = 1.25
	minPace, maxPace   = 1.0 / 16, 256
	eyeSettlingSeconds = 0.12 // smooths out ripples and steps underfoot

	// steepest stops short of straight down, where --look-at could not tell the heading.
	steepest = 89.9 * math.Pi / 180
)

// pilot is a camera that walks or flies.
type pilot struct {
	field  *field.Field
	solids *collide.Solids
	// shorten, if set, may cut a step short.
	shorten func(step mgl64.Vec3) mgl64.Vec3

	position   mgl64.Vec3
	yaw, pitch float64 // radians, clockwise from north and above the horizon
	fov        float64 // degrees
	pace       float64 // a factor on every speed
	flying     bool
	walker     collide.Walker // unless flying
}

// adopt puts the pilot where c is, or just above the snow if c is under it.
func (p *pilot) adopt(c world.Camera, seconds float64) {
	right := c.Right() // gives the heading even when the view is straight down
	p.position, p.fov = c.Position, c.FOV
	p.yaw, p.pitch = math.Atan2(right[2], right[0]), math.Asin(mgl64.Clamp(c.Forward[1], -1, 1))
	p.position[1] = max(p.position[1], p.snow(seconds)+clearance)
	p.fly(p.height(seconds) > standing, seconds)
}

// fly takes off, or drops the pilot to its feet.
func (p *pilot) fly(on bool, seconds float64) {
	if p.flying = on; !on {
		p.walker = p.solids.Stand(p.position, seconds)
	}
}

func (p *pilot) snow(seconds float64) float64 {
	return p.field.Footing(p.position[0], p.position[2], seconds)
}

func (p *pilot) height(seconds float64) float64 { return p.position[1] - p.snow(seconds) }

// speed is in m/s, without Shift.
func (p *pilot) speed(seconds float64) float64 {
	if p.flying {
		return p.pace * (lowFlightSpeed + speedPerHeight*max(p.height(seconds), 0))
	}
	return p.pace * scene.WalkingSpeed
}

func (p *pilot) changePace(notches float64) {
	p.pace = mgl64.Clamp(p.pace*math.Pow(pacePerNotch, notches), minPace, maxPace)
}

// axes returns the level unit vectors ahead and to the right.
func (p *pilot) axes() (ahead, right mgl64.Vec3) {
	sin, cos := math.Sincos(p.yaw)
	return mgl64.Vec3{sin, 0, -cos}, mgl64.Vec3{cos, 0, sin}
}

func (p *pilot) camera() world.Camera {
	ahead, right := p.axes()
	sin, cos := math.Sincos(p.pitch)
	forward := ahead.Mul(cos).Add(mgl64.Vec3{0, sin, 0})
	return world.Camera{Position: p.position, Forward: forward, Up: right.Cross(forward), FOV: p.fov}
}

// step moves the pilot through dt seconds, among things as they are at the given time.
func (p *pilot) step(s steering, seconds, dt float64) {
	view := mgl64.DegToRad(p.fov)
	p.yaw = math.Remainder(p.yaw+s.yaw*view, 2*math.Pi)
	p.pitch = mgl64.Clamp(p.pitch+s.pitch*view, -steepest, steepest)
	p.flying = p.flying || s.up > 0

	ahead, right := p.axes()
	direction := ahead.Mul(s.forward)
	if p.flying {
		direction = p.camera().Forward.Mul(s.forward).Add(mgl64.Vec3{0, s.up, 0})
	}
	direction = direction.Add(right.Mul(s.right))
	distance := p.speed(seconds) * dt
	if s.hurry {
		distance *= hurry
	}
	step := p.confine(direction.Mul(distance / max(1, direction.Len())))
	if p.shorten != nil {
		step = p.shorten(step)
	}
	if p.flying {
		p.position = p.solids.Fly(p.position, step, seconds)
	} else {
		p.walk(step, seconds, dt)
	}
}

// walk moves the feet. The eyes follow a fall at once, and the ground a little late.
func (p *pilot) walk(step mgl64.Vec3, seconds, dt float64) {
	before := p.walker
	lag := p.position[1] - before.Feet[1] - world.EyeHeight
	p.solids.Walk(&p.walker, step, seconds, dt)
	if most := max(math.Abs(lag), collide.StepHeight); !before.Airborne {
		lag = mgl64.Clamp(lag+before.Feet[1]-p.walker.Feet[1], -most, most)
	}
	p.position = p.walker.Feet
	p.position[1] += max(world.EyeHeight+lag*math.Exp(-dt/eyeSettlingSeconds), clearance)
}

// confine ends a step at the terrain's edge. A pilot who starts beyond it may come closer, but go no farther.
func (p *pilot) confine(step mgl64.Vec3) mgl64.Vec3 {
	lo, hi := p.field.Bounds()
	hi[1] += ceiling
	for i, from := range p.position {
		step[i] = mgl64.Clamp(step[i], min(lo[i]-from, 0), max(hi[i]-from, 0))
	}
	return step
}
