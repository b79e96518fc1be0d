package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// detail says how many bodies a building may spend, by how near the camera comes to it.
type detail int

const (
	distant detail = iota
	middling
	nearby
)

const (
	storey  = 2.6 // m
	footing = -2  // walls start this far under the snow, so that none floats on a slope
)

// roof covers a building whose ridge runs from front to back.
type roof struct {
	width, length, eaves float64 // of the walls, and their height
	pitch                float64 // degrees, at most 45
	overhang             float64
	gable                vec  // colour of the walls under it
	bare                 bool // leaves out the boards under the snow
}

func (r roof) heightAt(x float64) float64 {
	return r.eaves + (r.width/2-math.Abs(x))*math.Tan(mgl64.DegToRad(r.pitch))
}

// roof builds each slope from three layers that tilt together. The lowest is thick, and its
// ends fill the gables.
func (s site) roof(r roof) {
	const boards, lying = 0.18, 0.42 // thicknesses
	sin, cos := math.Sincos(mgl64.DegToRad(r.pitch))
	ridge := vec{0, r.heightAt(0), 0}
	for _, side := range []float64{-1, 1} {
		down, out := vec{side * cos, -sin, 0}, vec{side * sin, cos, 0}
		layer := func(bottom, top, reach, length float64, color vec) {
			from, to := -top*sin/cos, reach/cos // so that the two slopes meet in a sharp ridge
			centre := ridge.Add(down.Mul((from + to) / 2)).Add(out.Mul((bottom + top) / 2))
			// The two ends differ by a centimetre, so that no faces coincide.
			s.add(part{at: centre, size: vec{to - from, top - bottom, length + side*0.01}, roll: side * r.pitch, color: color})
		}
		layer(-r.width/2*sin, 0, r.width/2, r.length-0.04, r.gable)
		reach, length := r.width/2+r.overhang, r.length+2*r.overhang
		if r.bare {
			layer(0, lying, reach, length, snow)
			continue
		}
		layer(0, boards, reach, length, darkWood)
		layer(boards, boards+lying, reach-0.04, length+0.1, snow)
	}
}

// pane adds a glowing pane to a wall.
func (s site) pane(x, y, width, height float64) {
	s.add(part{at: vec{x, y, -0.04}, size: vec{width, height, 0.04}, color: s.pick(windowLights),
		luminance: math.Round(s.between(dimWindow, brightWindow))})
}

func (s site) window(x, y float64, d detail, shutter vec) {
	const width, height = 1.0, 1.15
	s.pane(x, y, width, height)
	if d == nearby {
		s.box(vec{x, y, 0}, vec{2 * width, height + 0.12, 0.06}, shutter)
		s.box(vec{x, y, -0.07}, vec{0.07, height, 0.04}, darkWood)
		s.box(vec{x, y + 0.17, -0.065}, vec{width, 0.06, 0.04}, darkWood)
	}
}

// windows spreads count windows across a wall.
func (s site) windows(span, y float64, count int, d detail, shutter vec) {
	for i := range count {
		s.window(span*((float64(i)+0.5)/float64(count)-0.5), y, d, shutter)
	}
}

func (s site) balcony(span, y float64, timber vec) {
	const depth = 1.1
	s.box(vec{0, y, -depth / 2}, vec{span, 0.16, depth}, darkWood)
	s.box(vec{0, y + 0.42, -depth}, vec{span + 0.1, 0.56, 0.06}, timber.Mul(1.25))
	s.box(vec{0, y + 0.88, -depth}, vec{span + 0.16, 0.14, 0.2}, snow)
}

// chalet builds a house of timber on a plastered ground floor, with its gable to the front.
func (s site) chalet(d detail) {
	s.heading("Chalet")
	width, length := s.between(7.6, 10), s.between(9, 11.5)
	timber, shutter := s.pick(timbers), s.pick(shutters)
	r := roof{width: width, length: length, eaves: s.between(1.75, 2.3) * storey, pitch: math.Round(s.between(24, 34)),
		overhang: s.between(0.9, 1.3), gable: timber, bare: d == distant}
	if d == distant {
		s.block(width, length, footing, r.eaves, timber)
	} else {
		s.block(width, length, storey, r.eaves, timber)
		s.block(width-0.02, length-0.02, footing, storey, s.pick(plasters))
	}
	if d == nearby {
		s.joinery(r)
	}
	s.roof(r)
	s.chimney(r, d)

	front, _ := s.wall(0, width, length)
	front.facade(r, d, shutter)
	// Of the other walls, the one that faces most nearly south is seen most.
	side := 1
	if math.Sin(mgl64.DegToRad(s.yaw)) < 0 {
		side = 3
	}
	flank, _ := s.wall(side, width, length)
	flank.windows(length, 1.4, 2, d, shutter)
	if d == distant {
		return
	}
	flank.windows(length, storey+1.2, 2, d, shutter)
	other, _ := s.wall(4-side, width, length)
	other.windows(length, 1.4, 2, distant, shutter)
}

// joinery adds the seams between the logs, the corner posts, and the beams that carry the roof.
func (s site) joinery(r roof) {
	for y := storey + 0.38; y < r.eaves; y += 0.38 {
		s.block(r.width+0.02, r.length+0.02, y, y+0.04, r.gable.Mul(0.35))
	}
	for _, side := range []float64{-1, 1} {
		s.moved(vec{side * r.width / 2, 0, -r.length / 2}, 0).block(0.3, 0.3, storey, r.eaves-0.1, r.gable.Mul(0.6))
	}
	for _, x := range []float64{-r.width / 2, -r.width / 4, 0, r.width / 4, r.width / 2} {
		s.box(vec{x, r.heightAt(x) - 0.16, 0}, vec{0.22, 0.3, r.length + 2*r.overhang - 0.2}, r.gable.Mul(1.3))
	}
}

func (s site) chimney(r roof, d detail) {
	x := r.width * s.between(0.12, 0.25)
	if s.chance(0.5) {
		x = -x
	}
	stack, top := s.moved(vec{x, 0, r.length * s.between(-0.3, 0.2)}, 0), r.heightAt(0)+s.between(0.9, 1.3)
	stack.block(0.7, 0.9, r.heightAt(x)-0.1, top, stone)
	if d == nearby {
		stack.ball(vec{0, top + 0.05, 0}, vec{1.1, 0.45, 1.35}, snow)
	}
}

// facade furnishes the gable wall.
func (s site) facade(r roof, d detail, shutter vec) {
	upstairs := storey + 1.55
	if d == distant {
		s.windows(r.width, upstairs, 2, d, shutter)
		s.lamp(vec{0, 2.3, -0.9}, porchLamp)
		return
	}
	s.windows(r.width, upstairs, 3, d, shutter)
	s.window(-r.width/3, 1.4, d, shutter)
	s.window(r.width/3, 1.4, d, shutter)
	s.box(vec{0, 0.7, -0.02}, vec{1.2, 2.6, 0.1}, darkWood)
	s.lamp(vec{1.05, 2.05, -0.45}, porchLamp)
	s.balcony(r.width-0.4, storey, r.gable)
	if r.heightAt(0) > upstairs+3 {
		s.pane(0, upstairs+1.85, 0.6, 0.6)
	}
	if d == nearby || s.chance(0.5) {
		x, z := r.width/2+r.overhang-0.1, -r.overhang-0.05
		edge := func(x float64) vec { return vec{x, r.heightAt(x) - 0.12, z} }
		s.garland([]vec{edge(-x), edge(0), edge(x)}, 0.5, fairyLight)
	}
}
