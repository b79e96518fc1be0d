package shots

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
)

// What a camera in the open keeps free, in metres.
const (
	clearance = 0.5 // all round
	clearView = 5   // straight ahead
)

// settling is how long, in seconds, a place must stay open: bodies move on and
// snow falls while a shot settles.
const settling = 1

// moments is how many times within it the things that move are looked at.
const moments = 16

// place is a world at the time of one shot.
type place struct {
	world    *world.World
	site     site
	start    float64
	subjects []mgl64.Vec3 // worth facing
	bodies   []world.Body // those that move are here once for each of several moments
}

func survey(w *world.World, built site, start float64) *place {
	p := &place{world: w, site: built, start: start, subjects: slices.Clone(built.subjects), bodies: w.Bodies(start, nil)}
	for _, lamp := range w.Lamps {
		p.subjects = append(p.subjects, lamp.Position)
	}
	for _, body := range p.bodies {
		p.subjects = append(p.subjects, body.Position)
	}
	var later []world.Body
	for i := range moments {
		later = w.Bodies(start+settling*float64(i+1)/moments, later)
		for _, body := range later {
			if body.Moving {
				p.bodies = append(p.bodies, body)
			}
		}
	}
	return p
}

// floor is what a camera stands over: the snow, or the top of the site.
func (p *place) floor(at mgl64.Vec3) float64 { return max(p.surface(at), p.site.Top(at[0], at[2])) }

// surface is the highest that the snow gets below a point.
func (p *place) surface(at mgl64.Vec3) float64 {
	f := p.world.Field
	return max(f.Surface(at[0], at[2], p.start), f.Surface(at[0], at[2], p.start+settling))
}

// open reports whether a camera stands over real ground under the open sky,
// with room around it and ahead.
func (p *place) open(from, to mgl64.Vec3) bool {
	lo, hi := p.world.Field.Bounds()
	if from[0] < lo[0] || from[0] > hi[0] || from[2] < lo[2] || from[2] > hi[2] || !p.world.Field.Real(from[0], from[2]) {
		return false
	}
	forward := to.Sub(from).Normalize()
	return p.clearOfSnow(from, forward) && p.clearOfLamps(from) && p.clearOfBodies(from, forward) && p.clearOfProps(from, forward) && p.site.clear(from, forward)
}

func (p *place) clearOfSnow(from, forward mgl64.Vec3) bool {
	for _, side := range []mgl64.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}} {
		if from[1]-clearance < p.surface(from.Add(side.Mul(clearance))) {
			return false
		}
	}
	for distance := clearance; distance <= clearView; distance += clearance {
		if at := from.Add(forward.Mul(distance)); at[1] < p.surface(at) {
			return false
		}
	}
	return true
}

func (p *place) clearOfLamps(from mgl64.Vec3) bool {
	for _, lamp := range p.world.Lamps {
		if lamp.Position.Sub(from).Len() < lamp.Radius+clearance {
			return false
		}
	}
	return true
}

// clearOfBodies also looks straight up, which rules out rooms made of walls and a roof.
func (p *place) clearOfBodies(from, forward mgl64.Vec3) bool {
	for _, body := range p.bodies {
		if blocks(body, from, forward) {
			return false
		}
	}
	return true
}

// clearOfProps takes each prop outside the site for the box around its model.
func (p *place) clearOfProps(from, forward mgl64.Vec3) bool {
	w := p.world
	reaches := make([]float64, len(mesh.Of(w)))
	for i, model := range mesh.Of(w) {
		reaches[i] = model.Bounds.Min.Len() + model.Bounds.Max.Len()
	}
	for i := range w.Props {
		prop := &w.Props[i]
		reach := reaches[prop.Model]*(math.Abs(prop.Scale[0])+math.Abs(prop.Scale[1])+math.Abs(prop.Scale[2])) + clearView
		if ofSite(w, prop) || !prop.Moving && (math.Abs(prop.Position[0]-from[0]) > reach || math.Abs(prop.Position[2]-from[2]) > reach) {
			continue
		}
		for moment := 0; moment == 0 || prop.Moving && moment <= moments; moment++ {
			if blocks(p.boxOf(w.PropAt(i, p.start+settling*float64(moment)/moments)), from, forward) {
				return false
			}
		}
	}
	for prop := range w.PagedPropsNear(mgl64.Vec2{from[0] - clearView, from[2] - clearView}, mgl64.Vec2{from[0] + clearView, from[2] + clearView}) {
		if blocks(p.boxOf(*prop), from, forward) {
			return false
		}
	}
	return true
}

func (p *place) boxOf(prop world.Prop) world.Body {
	bounds := mesh.Of(p.world)[prop.Model].Bounds
	box := world.Body{Size: bounds.Max.Sub(bounds.Min), Position: prop.FromModel(bounds.Min.Add(bounds.Max).Mul(0.5)), Rotation: prop.Rotation}
	for axis, factor := range prop.Scale {
		box.Size[axis] *= math.Abs(factor)
	}
	return box
}

// blocks reports whether a body's box is around a camera, over it or just ahead of it.
func blocks(body world.Body, from, forward mgl64.Vec3) bool {
	return meets(body, clearance, from, mgl64.Vec3{0, 1, 0}, math.Inf(1)) || meets(body, 0, from, forward, clearView)
}

// meets reports whether a ray, up to a length, touches a body's box grown by a margin.
func meets(body world.Body, margin float64, from, along mgl64.Vec3, length float64) bool {
	bodyFromWorld := body.Rotation.Conjugate()
	from, along = bodyFromWorld.Rotate(from.Sub(body.Position)), bodyFromWorld.Rotate(along)
	enter, leave := 0.0, length
	for axis := range 3 {
		half := body.Size[axis]/2 + margin
		if along[axis] == 0 {
			if math.Abs(from[axis]) > half {
				return false
			}
			continue
		}
		a, b := (-half-from[axis])/along[axis], (half-from[axis])/along[axis]
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	return enter <= leave
}
