package walk

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/stream"
)

// travel keeps the pilot on ground that is loaded.
type travel struct {
	escort      stream.Escort
	destination mgl64.Vec2
	arrive      func()  // moves the pilot there; nil if no teleport is under way
	routeLag    float64 // seconds that the route has waited for its jumps
	held        bool    // the last step was cut short
	blocks      int     // frames that have waited for pages
	blocked     float64 // seconds for which that is still shown
}

func (t *travel) waits() bool { return t.held || t.blocked > 0 || t.escort.Waiting() }

// noteBlocks shows for a while that a frame blocked, since nothing can be drawn while it does.
func (s *session) noteBlocks(dt float64) {
	const shown = 1 // s
	t := &s.travel
	t.blocked -= dt
	if pages := s.renderer.Streamer(); pages.Config().BlockWhenSlow {
		if waits := pages.Stats().Waits; waits > t.blocks {
			t.blocks, t.blocked = waits, shown
		}
	}
}

// teleport calls arrive once the ground at a place is walkable: at once, if it is.
func (s *session) teleport(to mgl64.Vec2, arrive func()) {
	s.travel.destination, s.travel.arrive = to, arrive
	s.travelOn()
}

// travelOn ends the teleport that is under way, if its time has come.
func (s *session) travelOn() {
	t := &s.travel
	t.escort.Streamer, t.escort.Timeout = s.renderer.Streamer(), s.renderer.Settings().TeleportPatience()
	if t.held = false; t.arrive == nil {
		if !s.onRoute {
			t.escort.Cancel() // a jump of the route that was left
		}
		return
	}
	arrive := t.arrive
	switch ready, err := t.escort.Jump(t.destination); {
	case err != nil:
		t.arrive = nil
		s.complain(err.Error())
	case ready:
		t.arrive = nil
		arrive()
	}
}

// teleportTo keeps the pilot's view and its height above the snow.
func (s *session) teleportTo(to mgl64.Vec2) {
	s.teleport(to, func() {
		c, height := s.pilot.camera(), world.EyeHeight
		if s.pilot.flying {
			height = s.pilot.height(s.seconds)
		}
		flying := s.pilot.flying
		c.Position = mgl64.Vec3{to[0], s.pilot.field.Surface(to[0], to[1], s.seconds) + height, to[1]}
		s.onRoute = false
		s.pilot.adopt(c, s.seconds)
		s.pilot.fly(flying, s.seconds)
	})
}

// viewParty puts the pilot just behind a party, facing its way. The party walks on meanwhile.
func (s *session) viewParty(number int) {
	const behind = 6 // m
	s.teleport(s.state.Party(number).Position, func() {
		if number >= s.state.Parties() { // after a reload
			return
		}
		party := s.state.Party(number)
		ahead := geo.Direction(party.Heading, 0)
		at := mgl64.Vec3{party.Position[0], 0, party.Position[1]}.Sub(ahead.Mul(behind))
		at[1] = s.pilot.field.Surface(at[0], at[2], s.seconds) + world.EyeHeight
		s.onRoute = false
		s.pilot.adopt(world.LookAt(at, at.Add(ahead), s.pilot.fov), s.seconds)
	})
}

// respawn is restart, once the start is walkable.
func (s *session) respawn() { s.teleport(s.site.scout.At(s.Settings.Start).OnMap(), s.restart) }

// followRoute holds the route until the ground that it comes to has loaded. If that times out, the
// camera stays and leaves the route.
func (s *session) followRoute(passed float64) {
	t := &s.travel
	if t.escort.Waiting() {
		t.routeLag += passed
	}
	if t.arrive != nil {
		return
	}
	seconds := s.seconds - t.routeLag
	to := s.site.scout.At(seconds).OnMap()
	passes, err := t.escort.Pass(s.pilot.camera().OnMap(), to)
	if passes && !t.escort.Step(to) || t.escort.Waiting() {
		passes, err = t.escort.Jump(to)
	}
	switch {
	case err != nil:
		s.onRoute = false
		s.complain(err.Error())
	case passes:
		s.pilot.adopt(s.site.route.At(seconds), s.seconds)
	}
}

// shorten cuts a step that would leave the loaded ground. High in the air there is none to miss.
func (s *session) shorten(step mgl64.Vec3) mgl64.Vec3 {
	const halvings = 10
	t, p := &s.travel, &s.pilot
	if p.flying && p.position[1]-p.field.CoarseGround(p.position[0], p.position[2]) > 4*t.escort.Streamer.Config().CellSize {
		return step
	}
	for range halvings {
		if t.escort.Step(mgl64.Vec2{p.position[0] + step[0], p.position[2] + step[2]}) {
			return step
		}
		step[0], step[2], t.held = step[0]/2, step[2]/2, true
	}
	return mgl64.Vec3{0, step[1], 0}
}
