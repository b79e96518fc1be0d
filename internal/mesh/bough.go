package mesh

// bough is a paw of twigs that reaches along +Z from the trunk and droops under a pillow of snow.
type bough struct {
	length, width, droop float64
	twig                 float64 // about twice the length of those that hang from it
	roll, twist          float64 // twist turns its texture
	tone                 float64 // scales its albedo
	salt                 int
}

// Outlines of a flat paw, from its root round to its root again: x is in widths, z in lengths.
var (
	roundPaw = []vec{{0, 0, 0.1}, {-1, 0, 0.58}, {-0.85, 0, 0.84}, {-0.3, 0, 1}, {0.3, 0, 1}, {0.85, 0, 0.84}, {1, 0, 0.58}}
	smallPaw = []vec{{0, 0, 0}, {-1, 0, 0.62}, {-0.45, 0, 1}, {0.45, 0, 1}, {1, 0, 0.62}}
	kitePaw  = []vec{{0, 0, 0}, {-1.25, 0, 0.75}, {0, 0, 1.14}, {1.25, 0, 0.75}}
)

// bend gives a point of the flat paw its place on the drooping one.
func (b bough) bend(p vec) vec {
	return vec{p.x * b.width, -b.droop*p.z*(0.25+0.75*p.z) - b.width*(0.4*p.x*p.x+b.roll*p.x), p.z * b.length}
}

// draw fans triangles from the top of the pillow to an outline, closes that from beneath, and
// hangs a number of twigs from its edge.
func (b bough) draw(s *sketch, outline []vec, twigs int) {
	rim := make([]vec, len(outline))
	for i, p := range outline {
		rim[i] = b.bend(p.add(vec{0.3 * (hash(b.salt, i) - 0.5), 0, 0.12 * (hash(i, b.salt) - 0.5)}))
	}
	centre, outwards := b.bend(vec{z: 0.72}), vec{0, b.length, b.droop}.unit()
	n := uint32(len(rim))

	cover := ladenBough
	if twigs == 0 {
		cover = fringedBough
	}
	_, mean := cover.texture()
	s.use(paint{pattern: cover, albedo: mean.times(b.tone), thawed: greenBough})
	hub := s.vertex(point{vec: centre.add(outwards.times(0.25 * b.width)), u: 0.5, v: 0.5}, outwards)
	for i, at := range rim {
		d := heading(b.twist + turn*ratio(i, len(rim))).times(0.49)
		s.vertex(point{vec: at, u: 0.5 + d.x, v: 0.5 + d.z}, outwards.add(at.sub(centre).unit().times(1.1)).unit())
	}
	for i := range n {
		s.triangle(hub, hub+1+i, hub+1+(i+1)%n)
	}

	s.use(foliage)
	root := uint32(len(s.Vertices))
	for _, at := range rim {
		s.vertex(point{vec: at, u: at.x + b.twist, v: at.z}, outwards.times(-1))
	}
	for i := uint32(1); i+1 < n; i++ {
		s.triangle(root, root+i+1, root+i)
	}
	b.fringe(s, rim[1:], centre, twigs)
}

// fringe hangs blunt twigs along an edge, two triangles to each. They face away from the centre
// and have no backs, since the bough hides them from behind.
func (b bough) fringe(s *sketch, edge []vec, centre vec, twigs int) {
	along := func(t float64) vec {
		i, f := split(min(max(t, 0), 0.999) * float64(len(edge)-1))
		return edge[i].mix(edge[i+1], f).mix(centre, 0.04)
	}
	for i := range twigs {
		p, q := along((float64(i)-0.1)/float64(twigs)), along((float64(i)+1.1)/float64(twigs))
		half, u := p.sub(q).length()/2, b.twist+0.37*float64(i)
		corner := func(share, length float64) uint32 {
			root := p.mix(q, share)
			out := root.sub(centre).unit()
			hanging := out.add(vec{0, -mix(0.3, 1.1, hash(b.salt, 40+i)), 0.3}).unit()
			at := point{vec: root.add(hanging.times(length)), u: u + half*(2*share-1), v: u + length, darken: -0.4 - length/b.twig}
			return s.vertex(at, out.raised(0.9).unit())
		}
		long := func(salt int) float64 { return b.twig * mix(0.27, 0.52, hash(b.salt, salt+i)) }
		first, near, far, last := corner(0, 0), corner(0.3, long(20)), corner(0.7, long(60)), corner(1, 0)
		s.triangle(first, near, far)
		s.triangle(first, far, last)
	}
}

var (
	// foliage is frosted needles.
	foliage    = paint{pattern: needles, albedo: vec{0.036, 0.05, 0.042}, thawed: thawsTo(thawedNeedles)}
	greenBough = thawsTo(thawedBough)
)
