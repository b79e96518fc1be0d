package mesh

import "math"

// drift is a soft slab of snow that lies on a rectangle.
type drift struct {
	x0, z0, x1, z1 float64
	depth          float64
	bed            func(x, z float64) float64 // the height of what it lies on
	salt           float64                    // picks its lumps
}

func flatBed(y float64) func(x, z float64) float64 { return func(_, _ float64) float64 { return y } }

// Rims of a drift, from its flat top outwards: the share of the rounding's radius and of the
// depth. Those for eaves bulge out and curl back onto the roof, since a drift has no underside.
var (
	curledRim = []ring{{0, 1}, {0.8, 0.85}, {1.2, 0.4}, {0.38, -0.02}}
	eavesRim  = []ring{{0, 1}, {1.1, 0.68}, {0.38, -0.02}}
	roundRim  = []ring{{0, 1}, {0.8, 0.68}, {1, -0.02}}
	plainRim  = []ring{{0, 1}, {1, -0.02}}
)

// drift draws d with a top of nx by nz cells, either of which may be 0, and a rim around that.
func (s *sketch) drift(d drift, nx, nz int, rim []ring) {
	width := len(rim) - 1
	rounding := 0.6 * d.depth
	// axis gives a grid line's place on the top, its steps into the rim, and the rim's width.
	axis := func(i, cells int, lo, hi float64) (at, beyond, radius float64) {
		inside := min(max(i-width, 0), cells)
		if radius = min(rounding, 0.4*math.Abs(hi-lo)); cells == 0 {
			return (lo + hi) / 2, float64(i - width), (hi - lo) / 2
		}
		radius = math.Copysign(radius, hi-lo)
		return mix(lo+radius, hi-radius, ratio(inside, cells)), float64(i - width - inside), radius
	}
	s.grid(snow, nx+2*width+1, nz+2*width+1, false, func(c, r int) point {
		x, dx, rx := axis(c, nx, d.x0, d.x1)
		z, dz, rz := axis(r, nz, d.z1, d.z0)
		edge := rim[int(max(math.Abs(dx), math.Abs(dz)))]
		scale := 1 / (0.3 + 2*d.depth)
		lump := 1 + 0.2*bumps(x*scale+d.salt, z*scale) + 0.2*bumps(0.35*x*scale, 0.35*z*scale+d.salt)
		// Between a circle and a square, so that the corners of the bed stay nearly covered.
		reach := edge.radius / max(math.Sqrt(math.Sqrt(dx*dx*dx*dx+dz*dz*dz*dz)), 1)
		if edge.y > 0 {
			reach *= 1.1 + 0.3*bumps(1.7*x*scale-d.salt, 1.7*z*scale)
		}
		// What overhangs sags, here more and there less.
		sag := 0.0
		if edge.radius > 1 {
			sag = 0.22 * (1 + bumps(1.3*x*scale, 1.3*z*scale-d.salt))
		}
		x, z = x+dx*reach*rx, z+dz*reach*rz
		depth := d.depth * (edge.y*lump - sag)
		return point{vec: vec{x, d.bed(x, z) + depth, z}, sink: depth}
	})
}

// ledge lays a strip of snow along X on a sill, a rail or a step whose top is at y.
func (s *sketch) ledge(x0, z0, x1, z1, y, depth float64) {
	d := drift{x0, z0, x1, z1, depth, flatBed(y), s.between(0, 1000)}
	s.drift(d, 1+int((x1-x0)/1.3), 0, plainRim)
}

// cushion lays a dome of snow on a round top.
func (s *sketch) cushion(centre vec, radius, depth float64, sides int) {
	first := len(s.Vertices)
	s.lathe(snow, centre, sides, ring{0.9 * radius, 0}, ring{1.05 * radius, 0.4 * depth}, ring{0.65 * radius, 0.85 * depth}, ring{0, depth})
	for i := first; i < len(s.Vertices); i++ {
		s.Vertices[i].Sink = s.Vertices[i].Position[1] - float32(s.place(centre).y)
	}
}

// icicles hangs bunches of them between a and b.
func (s *sketch) icicles(a, b vec, count int) {
	ice := paint{albedo: vec{0.68, 0.8, 0.9}, frozen: true}
	for count > 0 {
		centre, longest := s.between(0.06, 0.94), s.between(0.3, 0.85)
		for i := -2; i <= 1; i++ {
			length := longest * s.between(0.6, 1) / (1 + 0.7*math.Abs(float64(i)))
			s.lathe(ice, a.mix(b, centre+0.014*(float64(i)+s.jitter(0.3))), 3, ring{0, -length}, ring{0.018 + 0.03*length, 0})
			count--
		}
	}
}
