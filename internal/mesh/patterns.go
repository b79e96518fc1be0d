package mesh

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/calc"
)

// Grain and courses run along u.
var (
	timber = &pattern{side: 128, metres: 1, lengthwise: true, colour: func(u, v float64) vec { return grey(grain(u, v)) }}

	planks = &pattern{side: 128, metres: 1.3, lengthwise: true, colour: func(u, v float64) vec {
		plank, across := split(8 * v)
		joint := calc.Smoothstep(0.02, 0.1, min(across, 1-across))
		return grey(grain(u+hash(plank, 1), v) * mix(0.7, 1.1, hash(plank, 2)) * mix(0.2, 1, joint))
	}}

	endGrain = &pattern{side: 64, metres: 1, colour: func(u, v float64) vec {
		r, angle := polar(u, v)
		rings := 0.12 * math.Sin(34*r+1.5*noise(u, v, 4, 4))
		check := calc.Smoothstep(0.7, 0.9, noise(angle, 0, 32, 1)) * calc.Smoothstep(0.1, 0.5, r)
		return grey((0.75 + rings) * (1 - 0.6*check) * mix(1, 0.4, calc.Smoothstep(0.75, 0.9, r)))
	}}

	plaster = &pattern{side: 128, metres: 2.5, colour: func(u, v float64) vec {
		return grey(0.88 + 0.04*noise(u, v, 4, 4) + 0.035*noise(u, v, 16, 16) + 0.04*noise(u, v, 64, 64))
	}}

	masonry = &pattern{side: 256, metres: 2.4, colour: func(u, v float64) vec {
		const courses = 8
		course, y := split(courses*v + 0.3*noise(u, v, 4, 8) + 0.06*noise(u, v, 32, 16) + courses)
		course %= courses
		stones := 4 + int(3*hash(course, 3))
		stone, x := split(float64(stones)*(u+1+hash(course, 4)) + 0.3*noise(u, v, 8, 8))
		stone %= stones
		// The distance into a stone with round corners, in courses.
		dx, dy := min(x, 1-x)*courses/float64(stones), min(y, 1-y)
		inside := 0.25 - math.Hypot(max(0.25-dx, 0), max(0.25-dy, 0))
		face := vec{0.7, 0.72, 0.76}.mix(vec{0.86, 0.74, 0.6}, hash(stone, course+9)).
			times(mix(0.5, 1, hash(stone, course+20)) * (0.85 + 0.25*y + 0.14*noise(u, v, 64, 64)))
		return grey(0.17).mix(face, calc.Smoothstep(0.01, 0.11, inside))
	}}

	shingles = &pattern{side: 128, metres: 1.6, colour: func(u, v float64) vec {
		course, y := split(8 * v)
		shingle, x := split(12*u + 0.5*float64(course%2))
		gap := calc.Smoothstep(0, 0.12, min(x, 1-x))
		return grey(mix(0.65, 1, hash(shingle%12, course)) * mix(0.4, 1, gap) * mix(1, 0.35, calc.Smoothstep(0.55, 1, y)))
	}}

	bark = &pattern{side: 64, metres: 0.7, colour: func(u, v float64) vec {
		return grey(0.3 + 0.6*calc.Smoothstep(0, 0.5, math.Abs(noise(u, v, 4, 16))) + 0.1*noise(u, v, 32, 32))
	}}

	granite = &pattern{side: 128, metres: 1.7, colour: func(u, v float64) vec {
		crack := calc.Smoothstep(0, 0.07, math.Abs(noise(u+v, v, 2, 4)+0.2*noise(u, v, 16, 16)))
		stone := grey((0.6 + 0.14*noise(u, v+u, 4, 8) + 0.12*noise(u, v+u, 16, 32) + 0.16*noise(u, v, 128, 128)) * mix(0.5, 1, crack))
		lichen := calc.Smoothstep(0.55, 0.75, noise(v, u, 16, 16)+0.4*noise(u, v, 32, 32))
		return stone.mix(vec{0.85, 0.85, 0.62}, 0.4*lichen)
	}}

	// Its twigs run along v.
	needles       = &pattern{side: 128, metres: 0.8, colour: func(u, v float64) vec { return twigs(u, v, u, v, 8, 1).times(2) }}
	thawedNeedles = &pattern{side: 64, colour: func(u, v float64) vec { return twigs(u, v, u, v, 8, 0).times(2) }}

	// The second also shows the fringe of twigs, for boughs that have no triangles for it.
	ladenBough   = &pattern{side: 256, metres: 1, colour: func(u, v float64) vec { return boughTop(u, v, 0.79) }}
	fringedBough = &pattern{side: 64, metres: 1, colour: func(u, v float64) vec { return boughTop(u, v, 0.62) }}
	thawedBough  = &pattern{side: 128, colour: func(u, v float64) vec {
		r, angle := polar(u, v)
		return twigs(angle+1, r, u, v, 32, 0).times(mix(0.8, 1.4, r))
	}}
)

// thawsTo makes a paint's thawed material on first use.
func thawsTo(p *pattern) func() *Material {
	return sync.OnceValue(func() *Material {
		texture, _ := p.texture()
		return &Material{Color: mgl32.Vec3{1, 1, 1}, Texture: texture}
	})
}

// fadesTo is for a plain paint, whose albedo changes from one to another.
func fadesTo(from, to vec) func() *Material {
	m := &Material{Color: vec{to.x / from.x, to.y / from.y, to.z / from.z}.single()}
	return func() *Material { return m }
}

// boughTop is lobes of snow on twigs, on the disc in the unit square. Its colours are true albedos.
func boughTop(u, v, snowRadius float64) vec {
	r, angle := polar(u, v)
	lobes := math.Sqrt(math.Abs(noise(angle, r/4, 16, 4))) + 0.7*math.Abs(noise(u, v, 8, 8)) + 0.3*noise(u, v, 16, 16)
	depth := 0.27 + 0.55*lobes + 0.11*noise(u, v, 32, 32) + 0.06*noise(u, v, 64, 64) - r/snowRadius
	// Snow darkens where it thins and curls under, which makes its lobes look round.
	white := snow.albedo.mix(vec{0.45, 0.51, 0.56}, calc.Smoothstep(0.2, -0.04, depth))
	if depth > 0.015 {
		return white
	}
	return twigs(angle+1, r, u, v, 32, 1).mix(white, calc.Smoothstep(-0.015, 0.015, depth))
}

func split(x float64) (whole int, fraction float64) { return int(x), x - math.Floor(x) }

// polar measures from the centre of the unit square: a radius that is 1 at its sides, and turns.
func polar(u, v float64) (radius, angle float64) {
	u, v = u-0.5, v-0.5
	return 2 * math.Sqrt(u*u+v*v), math.Atan2(v, u) / turn
}

func grain(u, v float64) float64 {
	v += 0.012 * noise(u, v, 2, 8)
	crack := calc.Smoothstep(0.72, 0.95, noise(u, v, 2, 64))
	return (0.7 + 0.13*noise(u, v, 1, 16) + 0.16*noise(u, v, 4, 64)) * (1 - 0.6*crack)
}

// twigs is count frosted shoots side by side, with needles set like herringbone. The shoots lie
// across x and run along y; the frost follows u and v.
func twigs(x, y, u, v float64, count int, frosted float64) vec {
	twig, across := split(float64(count)*x + 0.5*noise(u, v, 8, 4) + float64(count))
	fromStem := 2 * math.Abs(across-0.5)
	needle := noise(ratio(twig, count), y-0.05*fromStem, count, 64)
	light := calc.Smoothstep(1, 0.3, fromStem-0.35*needle) * (0.75 + 0.25*needle) * mix(0.5, 1, hash(twig%count, 5))
	frost := frosted * calc.Smoothstep(0.45, 0.85, noise(u, v, 16, 8)+0.4*needle) * light
	return vec{0.009, 0.014, 0.012}.mix(vec{0.048, 0.072, 0.05}, light).mix(vec{0.45, 0.5, 0.5}, frost)
}
