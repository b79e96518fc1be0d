package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// lampHeight is that of the globes on lamp posts, in m.
const lampHeight = 3.3

// lampPost stands a globe on a post, just clear of it.
func (s site) lampPost(b bulb) {
	s.block(0.08, 0.08, -1, lampHeight-b.radius-0.1, iron)
	s.lamp(vec{0, lampHeight, 0}, b)
}

// twinLampPost hangs a shaded globe from each end of a crossbar.
func (s site) twinLampPost() {
	const reach, bar = 0.55, lampHeight + 0.34
	s.block(0.08, 0.08, -1, bar+0.25, iron)
	s.block(0.16, 0.16, -1, 0.8, iron)
	s.box(vec{0, bar, 0}, vec{2*reach + 0.1, 0.05, 0.05}, iron)
	for _, x := range []float64{-reach, reach} {
		s.ball(vec{x, bar - 0.09, 0}, vec{0.4, 0.17, 0.4}, iron)
		s.lamp(vec{x, lampHeight, 0}, streetLamp)
	}
}

// stringOfLights hangs bulbs between two poles on the frame's x axis.
func (s site) stringOfLights(span, height, sag float64, kinds ...bulb) {
	const legs = 8
	line := make([]vec, legs+1)
	for i := range line {
		t := float64(i) / legs
		line[i] = vec{span * (t - 0.5), height - 4*sag*t*(1-t), 0}
	}
	s.garland(line, 0.42, kinds...)
	for i := range legs {
		way, middle := line[i+1].Sub(line[i]), line[i].Add(line[i+1]).Mul(0.5)
		slope := mgl64.RadToDeg(math.Atan2(way[1], way[0]))
		s.add(part{at: middle.Add(vec{0, 0.06, 0}), size: vec{way.Len(), 0.015, 0.015}, roll: -slope, color: iron})
	}
	for _, side := range []float64{-1, 1} {
		s.moved(vec{side * (span/2 + 0.12), 0, 0}, 0).block(0.1, 0.1, footing, height+0.1, darkWood)
	}
}

// fir builds a tree of dark tiers, each under a pillow of snow.
func (s site) fir(height float64, tiers int) {
	s.heading("Fir")
	step := height * 0.8 / float64(tiers)
	for i := range tiers {
		y := height*0.1 + step*float64(i)
		width := 2 * firRadius(height, y)
		lean := s.moved(vec{s.between(-0.02, 0.02) * width, 0, s.between(-0.02, 0.02) * width}, 0)
		tilt := math.Round(s.between(-6, 6))
		lean.add(part{round: true, at: vec{0, y, 0}, size: vec{width, step * 1.3, width}, roll: tilt, color: needles})
		lean.add(part{round: true, at: vec{0, y + step*0.3, 0}, size: vec{width * 0.86, step * 1.05, width * 0.86}, roll: tilt, color: snow})
	}
	s.ball(vec{0, height * 0.5, 0}, vec{height * 0.09, height * 1.06, height * 0.09}, needles)
}

func firRadius(height, y float64) float64 { return 0.25 * (height - y) }

// festiveFir winds lights round a fir, and sets a star on it.
func (s site) festiveFir(height float64) {
	s.fir(height, 11)
	const turns, pointsPerTurn = 7, 7
	var spiral []vec
	for i := range turns*pointsPerTurn + 1 {
		y := height * (0.1 + 0.82*float64(i)/(turns*pointsPerTurn))
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / pointsPerTurn)
		radius := firRadius(height, y)*1.12 + 0.2
		spiral = append(spiral, vec{radius * cos, y, radius * sin})
	}
	s.garland(spiral, 0.5, warmBulb)
	s.lamp(vec{0, height*1.03 + 0.2, 0}, bulb{candela: 30, radius: 0.12, kelvin: 2800})
}

func (s site) snowman(height float64) {
	s.heading("Snowman")
	ball := func(at, size, color vec) { s.ball(at.Mul(height), size.Mul(height), color) }
	ball(vec{0, 0.17, 0}, vec{0.52, 0.47, 0.52}, snow)
	ball(vec{0, 0.52, 0}, cube(0.37), snow)
	ball(vec{0, 0.79, 0}, cube(0.26), snow)
	ball(vec{0, 0.68, 0}, vec{0.29, 0.08, 0.29}, red)
	ball(vec{0, 0.785, -0.15}, vec{0.03, 0.03, 0.16}, vec{0.9, 0.25, 0.03})
	ball(vec{0, 0.9, 0}, vec{0.3, 0.025, 0.3}, iron)
	ball(vec{0, 0.93, 0}, vec{0.18, 0.2, 0.18}, iron)
	for _, side := range []float64{-1, 1} {
		ball(vec{side * 0.045, 0.83, -0.113}, cube(0.028), iron)
		s.add(part{at: vec{side * 0.29, 0.63, 0}.Mul(height), size: vec{0.32, 0.014, 0.014}.Mul(height), roll: -side * 28, color: darkWood})
	}
}

// fence runs along the frame's x axis.
func (s site) fence(length float64) {
	s.heading("Fence")
	posts := math.Ceil(length / 2.2)
	for i := range int(posts) + 1 {
		s.moved(vec{length * (float64(i)/posts - 0.5), 0, 0}, 0).block(0.12, 0.12, -1, 1, timbers[1])
	}
	s.box(vec{0, 0.36, -0.07}, vec{length + 0.3, 0.11, 0.04}, timbers[0])
	s.box(vec{0, 0.76, -0.07}, vec{length + 0.3, 0.11, 0.04}, timbers[0])
	s.ball(vec{0, 0.83, -0.07}, vec{length + 0.4, 0.13, 0.12}, snow)
}

// stall builds a market hut that is open and lit at the front.
func (s site) stall() {
	s.heading("Market stall")
	r := roof{width: 3.2, length: 2.4, eaves: 2.1, pitch: 28, overhang: 0.35, gable: s.pick(timbers), bare: true}
	s.block(r.width, r.length, footing, r.eaves, r.gable)
	s.roof(r)
	front, _ := s.wall(0, r.width, r.length)
	front.pane(0, 1.45, 2.5, 0.9)
	front.garland([]vec{{-1.9, 1.85, -0.45}, {0, 2.85, -0.45}, {1.9, 1.85, -0.45}}, 0.3, fairyLight)
}

// walker sends a figure along a line. Its parts share the route, each at its own height.
func (v *village) walker(name string, speed float64, coat vec, line []mgl64.Vec2) {
	v.heading("Someone out walking")
	v.line("[[route]]\nname = %q\npoints = %s\nspeed = %s", name, mapLine(line), number(speed))
	s := v.at(line[0][0], line[0][1], 0)
	for _, p := range []part{
		{at: vec{0, 0.4, 0}, size: vec{0.36, 1.2, 0.26}, color: iron},
		{at: vec{0, 1.02, 0}, size: vec{0.54, 0.98, 0.38}, color: coat},
		{at: vec{0, 1.58, 0}, size: vec{0.2, 0.24, 0.22}, color: vec{0.6, 0.38, 0.28}},
		{at: vec{0, 1.66, 0}, size: vec{0.23, 0.18, 0.25}, color: whitewash},
	} {
		p.round, p.route = true, name
		s.add(p)
	}
}
