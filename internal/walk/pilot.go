package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render/world"
)

const (
	// Heights above the snow, in m. The clearance keeps the near plane out of it.
	clearance = 0.3
	standing  = 2.5 // a camera higher than this flies
	ceiling   = 30e3

	// Flight is faster the higher it is, so that the ground seems to pass at the same rate.
	lowFlightSpeed = 5.0 // m/s
	speedPerHeight = 0.5 // m/s per m

	hurry              = 4 // the factor of Shift
	pacePerNotch       = 1.25
	minPace, maxPace   = 1.0 / 16, 256
	turnPerPixel       = 0.002 // in fields of view, so that a long lens is as easy to aim
	turnPerSecond      = 1.5   // of an arrow key, likewise
	eyeSettlingSeconds = 0.12  // smooths out ripples underfoot, and the drop at the end of a flight
)

// terrain is what a pilot knows of the ground.
type terrain interface {
	Surface(x, z, seconds float64) float64
	Bounds() (lo, hi mgl64.Vec3)
}

// steering is what the user asks of the camera during one frame.
type steering struct {
	forward, right, up float64 // -1 to 1
	yaw, pitch         float64 // right and up, in fields of view
	hurry              bool
}

func steeringOf(in *input.State, dt float64) steering {
	axis := func(plus, minus input.Key) (v float64) {
		if in.Held(plus) {
			v++
		}
		if in.Held(minus) {
			v--
		}
		return v
	}
	return steering{
		forward: axis('W', 'S'), right: axis('D', 'A'), up: axis('E', 'Q'),
		yaw:   in.MouseX*turnPerPixel + axis(input.Right, input.Left)*turnPerSecond*dt,
		pitch: -in.MouseY*turnPerPixel + axis(input.Up, input.Down)*turnPerSecond*dt,
		hurry: in.Held(input.Shift),
	}
}

func (s steering) idle() bool { return s == steering{hurry: s.hurry} }

// pilot is a camera that walks or flies.
type pilot struct {
	terrain    terrain
	position   mgl64.Vec3
	yaw, pitch float64 // radians, clockwise from north and above the horizon
	fov        float64 // degrees
	flying     bool
	pace       float64 // a factor on every speed
}

// adopt puts the pilot where c is, or just above the snow if c is under it.
func (p *pilot) adopt(c world.Camera, seconds float64) {
	right := c.Right() // gives the heading even when the view is straight down
	p.position, p.fov = c.Position, c.FOV
	p.yaw, p.pitch = math.Atan2(right[2], right[0]), math.Asin(mgl64.Clamp(c.Forward[1], -1, 1))
	p.position[1] = max(p.position[1], p.snow(seconds)+clearance)
	p.flying = p.height(seconds) > standing
}

func (p *pilot) snow(seconds float64) float64 {
	return p.terrain.Surface(p.position[0], p.position[2], seconds)
}

func (p *pilot) height(seconds float64) float64 { return p.position[1] - p.snow(seconds) }

// speed is in m/s, without Shift.
func (p *pilot) speed(seconds float64) float64 {
	if p.flying {
		return p.pace * (lowFlightSpeed + speedPerHeight*p.height(seconds))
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

// step moves the pilot through the dt seconds that end at the given time.
func (p *pilot) step(s steering, seconds, dt float64) {
	field := mgl64.DegToRad(p.fov)
	p.yaw = math.Remainder(p.yaw+s.yaw*field, 2*math.Pi)
	p.pitch = mgl64.Clamp(p.pitch+s.pitch*field, -math.Pi/2, math.Pi/2)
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
	p.moveBy(direction.Mul(distance / max(1, direction.Len())))

	snow := p.snow(seconds)
	if !p.flying {
		eye := snow + world.EyeHeight
		p.position[1] = eye + (p.position[1]-eye)*math.Exp(-dt/eyeSettlingSeconds)
	}
	p.position[1] = max(p.position[1], snow+clearance)
}

// moveBy stops at the terrain's edge. A pilot who starts beyond it may come closer, but go no farther.
func (p *pilot) moveBy(step mgl64.Vec3) {
	lo, hi := p.terrain.Bounds()
	hi[1] += ceiling
	for i, from := range p.position {
		p.position[i] = mgl64.Clamp(from+step[i], min(lo[i], from), max(hi[i], from))
	}
}
