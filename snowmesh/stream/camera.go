package stream

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/geo"
)

const (
	// lookAhead is how much earlier than it must the camera's source asks for ground.
	lookAhead = 500 * time.Millisecond
	// Lengths in cells. The ring of any point lies within ringReach of it.
	ringReach  = 2 * math.Sqrt2
	leadMargin = 1
	mostLead   = 16
	// standingReach holds the ring of a first step to any side.
	standingReach = ringReach + 0.75*leadMargin
	// viewAngle is the width of the lead along the view, in degrees.
	viewAngle = 60

	// The camera's source moves in steps, so that most frames keep the last plan.
	stepsPerCell = 4
	stepDegrees  = 360.0 / 32
)

// Camera is the source that every streamer has. It activates its ring and its ranges, and loads
// ahead along its velocity and its view.
type Camera struct {
	Position mgl64.Vec2 // x, z
	Velocity mgl64.Vec2 // m/s
	View     mgl64.Vec2 // the way that it looks; zero for no lead there
	// Ranges is how far around it each layer is drawn, in metres: 0 for not at all, and +Inf for everywhere.
	Ranges []float64
}

// follower is the camera's source, as the last plan saw it.
type follower struct {
	position mgl64.Vec2 // exact
	stance
	ranges []float64
}

// A stance is a camera, rounded to steps.
type stance struct {
	placed          bool
	cell, centre    mgl64.Vec2 // in cells, and in metres
	lead            float64    // m
	course, heading float64    // degrees, of the velocity and of the view
	moves, looks    bool
}

func (s *Streamer) cellAt(p mgl64.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{math.Floor(p[0] / s.config.CellSize), math.Floor(p[1] / s.config.CellSize)}
}

// Ring returns the corners of the 3×3 cells around a point.
func (s *Streamer) Ring(at mgl64.Vec2) (lo, hi mgl64.Vec2) {
	cell := s.cellAt(at)
	return cell.Sub(mgl64.Vec2{1, 1}).Mul(s.config.CellSize), cell.Add(mgl64.Vec2{2, 2}).Mul(s.config.CellSize)
}

func (s *Streamer) ringShape(at mgl64.Vec2) Shape {
	lo, hi := s.Ring(at)
	return Shape{Centre: lo.Add(hi).Mul(0.5), Size: hi.Sub(lo)}
}

// follow takes note of the camera, and reports whether it has entered another cell.
func (s *Streamer) follow(c Camera, now time.Time) (entered bool) {
	f, cell := &s.camera, s.config.CellSize
	step := cell / stepsPerCell
	round := func(v, step float64) float64 { return math.Round(v/step) * step }
	speed := c.Velocity.Len()
	if jumped := c.Position.Sub(f.position).Len() > cell; jumped && f.placed {
		speed = 0
	}
	lead := speed*(s.meter.latency(now)+lookAhead).Seconds() + leadMargin*cell
	next := stance{
		placed: true, cell: s.cellAt(c.Position), centre: mgl64.Vec2{round(c.Position[0], step), round(c.Position[1], step)},
		lead: math.Ceil(min(lead, mostLead*cell)/step) * step, moves: speed > 0, looks: c.View != mgl64.Vec2{},
	}
	if next.moves {
		next.course = round(geo.Heading(c.Velocity), stepDegrees)
	}
	if next.looks {
		next.heading = round(geo.Heading(c.View), stepDegrees)
	}
	entered = f.placed && next.cell != f.cell
	s.changed = s.changed || next != f.stance || len(f.ranges) != len(s.layers)
	f.position, f.stance = c.Position, next

	f.ranges = slices.Grow(f.ranges[:0], len(s.layers))[:len(s.layers)]
	for i, l := range s.layers {
		var reach float64
		if i < len(c.Ranges) && c.Ranges[i] > 0 {
			// With a step to spare, for the rounding of the centre.
			unit := max(l.Side[0], l.Side[1]) / stepsPerCell
			reach = math.Ceil((c.Ranges[i]+step)/unit) * unit
		}
		s.changed = s.changed || reach != f.ranges[i]
		f.ranges[i] = reach
	}
	return entered
}

// A Region is one part of the camera's source on one layer.
type Region struct {
	Shape
	State State
	rank  rank
}

// Regions appends what the camera asks of a layer.
func (s *Streamer) Regions(into []Region, layer int) []Region {
	f := &s.camera
	if !f.placed || layer >= len(f.ranges) {
		return into
	}
	reach, walkable := f.ranges[layer], s.layers[layer].Walkable
	if walkable || reach > 0 {
		into = append(into, Region{s.ringShape(f.position), Activated, underfoot})
	}
	forward := towards(f.course).Mul(f.lead)
	if reach > 0 {
		into = append(into, Region{Shape{Centre: f.centre, Radius: reach}, Activated, far})
		if f.moves {
			into = append(into, Region{Shape{Centre: f.centre.Add(forward), Radius: reach}, Loaded, far})
		}
	}
	if !walkable {
		return into
	}
	// A step to any side must find its ring, and so must every point of the way ahead.
	radius := (ringReach + 1.0/stepsPerCell) * s.config.CellSize
	into = append(into, Region{Shape{Centre: f.centre, Radius: standingReach * s.config.CellSize}, Loaded, ahead})
	if f.moves {
		into = append(into,
			Region{Shape{Centre: f.centre.Add(forward.Mul(0.5)), Size: mgl64.Vec2{2 * radius, f.lead}, Heading: f.course}, Loaded, ahead},
			Region{Shape{Centre: f.centre.Add(forward), Radius: radius}, Loaded, ahead})
	}
	if f.looks {
		into = append(into, Region{Shape{Centre: f.centre, Radius: radius + f.lead, Heading: f.heading, Angle: viewAngle}, Loaded, far})
	}
	return into
}

func (s *Streamer) askForCamera(now time.Time) {
	var room [7]Region
	for layer := range s.layers {
		for _, r := range s.Regions(room[:0], layer) {
			s.ask(layer, r.Shape, s.camera.centre, claim{state: r.State, rank: r.rank}, now, nil)
		}
	}
}
