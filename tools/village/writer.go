package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

type vec = mgl64.Vec3

// village collects the text of the scene.
type village struct {
	strings.Builder
	random *rand.Rand
}

func (v *village) line(format string, args ...any) {
	v.WriteString(fmt.Sprintf(format, args...) + "\n")
}

func (v *village) heading(title string) { v.line("\n# %s", title) }

func (v *village) between(lo, hi float64) float64 { return lo + (hi-lo)*v.random.Float64() }

func (v *village) chance(share float64) bool { return v.random.Float64() < share }

func (v *village) pick(colors []vec) vec { return colors[v.random.IntN(len(colors))] }

// number rounds to the millimetre, and never writes -0.
func number(x float64) string { return strconv.FormatFloat(math.Round(x*1000)/1000+0, 'f', -1, 64) }

func list(xs ...float64) string {
	parts := make([]string, len(xs))
	for i, x := range xs {
		parts[i] = number(x)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// mapLine writes x, z pairs as a list of points on the surface.
func mapLine(points []mgl64.Vec2) string {
	parts := make([]string, len(points))
	for i, p := range points {
		parts[i] = list(p[:]...)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// site is the frame in which one thing is built: y is up from the snow at its base, and its
// front is -Z.
type site struct {
	*village
	base   mgl64.Vec2
	origin vec
	yaw    float64 // the compass direction of its front
}

func (v *village) at(x, z, yaw float64) site {
	x, z = math.Round(x*10)/10, math.Round(z*10)/10
	return site{village: v, base: mgl64.Vec2{x, z}, origin: vec{x, 0, z}, yaw: math.Round(yaw)}
}

func (s site) world(p vec) vec {
	return s.origin.Add(mgl64.Rotate3DY(-mgl64.DegToRad(s.yaw)).Mul3x1(p))
}

// moved returns a frame on the same base, at p and turned clockwise.
func (s site) moved(p vec, turn float64) site {
	s.origin, s.yaw = s.world(p), s.yaw+turn
	return s
}

// wall returns a frame at the foot of one wall of a box, with its front facing out. The sides
// are numbered clockwise from the box's front.
func (s site) wall(side int, width, length float64) (face site, span float64) {
	if side%2 == 1 {
		width, length = length, width
	}
	return s.moved(vec{}, 90*float64(side)).moved(vec{0, 0, -length / 2}, 0), width
}

func (s site) position(p vec) string {
	p = s.world(p)
	text := fmt.Sprintf("{ x = %s, z = %s, above = %s", number(p[0]), number(p[2]), number(p[1]))
	if p[0] != s.base[0] || p[2] != s.base[1] {
		text += ", base = " + list(s.base[:]...)
	}
	return text + " }"
}

// part is one body, in a site's frame.
type part struct {
	round           bool
	at, size, color vec
	pitch, roll     float64
	luminance       float64
	route           string
}

func (s site) add(p part) {
	s.line("[[body]]")
	if p.round {
		s.line(`shape = "sphere"`)
	}
	s.line("position = %s\nsize = %s\ncolor = %s", s.position(p.at), list(p.size[:]...), list(p.color[:]...))
	s.unlessZero("yaw", math.Mod(s.yaw+720, 360))
	s.unlessZero("pitch", p.pitch)
	s.unlessZero("roll", p.roll)
	s.unlessZero("luminance", p.luminance)
	if p.route != "" {
		s.line("route = %q", p.route)
	}
}

func (v *village) unlessZero(key string, value float64) {
	if value != 0 {
		v.line("%s = %s", key, number(value))
	}
}

func (s site) box(at, size, color vec) { s.add(part{at: at, size: size, color: color}) }

func (s site) ball(at, size, color vec) { s.add(part{round: true, at: at, size: size, color: color}) }

// block adds an upright box on the frame's axis, between two heights.
func (s site) block(width, length, bottom, top float64, color vec) {
	s.box(vec{0, (bottom + top) / 2, 0}, vec{width, top - bottom, length}, color)
}

func cube(side float64) vec { return vec{side, side, side} }

// bulb is a kind of lamp. It has a colour if kelvin is 0.
type bulb struct {
	candela, radius, kelvin float64
	color                   vec
}

func (v *village) shine(b bulb) {
	v.line("candela = %s\nradius = %s", number(b.candela), number(b.radius))
	if b.kelvin > 0 {
		v.line("kelvin = %s", number(b.kelvin))
	} else {
		v.line("color = %s", list(b.color[:]...))
	}
}

func (s site) lamp(at vec, b bulb) {
	s.line("[[lamp]]\nposition = %s", s.position(at))
	s.shine(b)
}

// garland hangs bulbs a gap apart along a line, taking their kinds in turn.
func (s site) garland(line []vec, gap float64, kinds ...bulb) {
	for _, kind := range kinds {
		s.line("[[lamp]]\nalong = [")
		for _, p := range line {
			s.line("  %s,", s.position(p))
		}
		s.line("]\nspacing = %s", number(gap*float64(len(kinds))))
		s.shine(kind)
		line = shortened(line, gap)
	}
}

// shortened returns a line without its first metres.
func shortened(line []vec, metres float64) []vec {
	for len(line) > 1 {
		way := line[1].Sub(line[0])
		if metres < way.Len() {
			return append([]vec{line[0].Add(way.Mul(metres / way.Len()))}, line[1:]...)
		}
		line, metres = line[1:], metres-way.Len()
	}
	return line
}

// trail sets a row of lamps over the surface.
func (v *village) trail(line []mgl64.Vec2, spacing, offset, above float64, b bulb) {
	v.line("[[lamp]]\nalong = %s\nspacing = %s\nabove = %s", mapLine(line), number(spacing), number(above))
	v.unlessZero("offset", offset)
	v.shine(b)
}
