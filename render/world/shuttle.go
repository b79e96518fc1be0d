package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/snowmesh/field"
)

const (
	// uTurnSeconds is how long before the edge the camera starts to swing round.
	uTurnSeconds = 1
	// flyClearance is the least height of a flight over the snow, in metres.
	flyClearance = 30
	// takeOff is the distance in which a flight climbs from the camera to its clearance, in metres.
	takeOff = 150
	// jumpMetres and jumpSeconds are the length and the period of teleport's jumps.
	jumpMetres, jumpSeconds = 400, 2
)

// shuttle carries a camera along its heading, to and fro between the edges of the terrain.
type shuttle struct {
	field           *field.Field
	start           Camera
	heading         mgl64.Vec3
	back, ahead     float64 // the turning points, in metres from the start; back is not positive
	speed, altitude float64
	flies, jumps    bool
	eye             float64 // height of the start above the smoothed snow
	climb           float64 // height of a flight's curve above the start
}

// launch fills in what follows from the camera and the terrain.
func (s *shuttle) launch() *shuttle {
	s.heading = s.start.heading()
	lo, hi := s.field.Bounds()
	s.back, s.ahead = math.Inf(-1), math.Inf(1)
	for _, axis := range []int{0, 2} {
		if math.Abs(s.heading[axis]) < 1e-9 {
			continue
		}
		margin := min(10, (hi[axis]-lo[axis])/20)
		a := (lo[axis] + margin - s.start.Position[axis]) / s.heading[axis]
		b := (hi[axis] - margin - s.start.Position[axis]) / s.heading[axis]
		s.back, s.ahead = max(s.back, min(a, b)), min(s.ahead, max(a, b))
	}
	if s.back > s.ahead { // the line misses the terrain
		s.back, s.ahead = 0, hi.Sub(lo).Len()
	}
	// A camera that starts past the turning point still needs some room to swing round in.
	s.back, s.ahead = min(s.back, 0), max(s.ahead, 0.5)
	s.eye = s.start.Position[1] - s.footing(0, 0)
	s.climb = s.cruise(0, 0) - s.start.Position[1]
	return s
}

func (s *shuttle) at(seconds float64) Camera {
	seconds = max(seconds, 0)
	travelled := seconds * s.speed
	if s.jumps {
		travelled += jumpMetres * periods(seconds, jumpSeconds)
	}
	along, turn := s.fold(travelled)
	c := s.start.turned(turn)
	c.Position = c.Position.Add(s.heading.Mul(along))
	switch {
	case s.flies:
		height := s.cruise(along, seconds) - s.climb*(1-calc.Smoothstep(0, takeOff, travelled))
		// Until the climb is over, rising ground could meet it.
		floor := s.footing(along, seconds) + min(s.eye, EyeHeight)
		c.Position[1] = max(height, floor) + s.altitude
	case s.altitude > 0:
		ground := profile(func(d float64) float64 { return s.snowAt(d, seconds) })
		c.Position[1] = ground.lifted(along, s.speed, s.altitude) + max(s.eye, 0)
	default:
		c.Position[1] = s.footing(along, seconds) + s.eye
	}
	return c
}

// fold returns where a distance travelled ends up, in metres ahead of the start, and by how
// many degrees the camera has turned on the way.
func (s *shuttle) fold(travelled float64) (along, turn float64) {
	span := s.ahead - s.back
	edges := max(1, math.Round((travelled-s.back)/span)) // number of the nearest turning point
	past := travelled - s.back - edges*span
	reach := min(s.speed*uTurnSeconds, s.ahead, span/2)
	turn = 180 * (edges - 1 + calc.Smoothstep(-reach, reach, past))
	switch {
	case travelled <= s.ahead:
		return travelled, turn
	case math.Mod(edges, 2) == 1:
		return s.ahead - math.Abs(past), turn
	}
	return s.back + math.Abs(past), turn
}

func (s *shuttle) snowAt(along, seconds float64) float64 {
	p := s.start.Position.Add(s.heading.Mul(along))
	return s.field.Surface(p[0], p[2], seconds)
}

func (s *shuttle) footing(along, seconds float64) float64 {
	return profile(func(d float64) float64 { return s.snowAt(d, seconds) }).smoothed(along, s.speed)
}

// cruise holds the camera's elevation, and rises over whatever comes too near it.
func (s *shuttle) cruise(along, seconds float64) float64 {
	return profile(func(d float64) float64 {
		return max(s.start.Position[1], s.snowAt(d, seconds)+flyClearance)
	}).envelope(along, mgl64.Clamp(s.speed*2/3, 10, 200))
}
