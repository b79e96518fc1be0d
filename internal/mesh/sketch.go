package mesh

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// levels is a set of LODs, a bit for each.
type levels uint8

const (
	lod0 levels = 1 << iota
	lod1
	lod2
	lod3
	lod4

	upTo1    = lod0 | lod1
	upTo2    = upTo1 | lod2
	everyLOD = ^levels(0)
)

// paint is the look of a surface.
type paint struct {
	pattern *pattern         // may be nil
	albedo  vec              // the mean over the pattern
	glow    vec              // cd/m²
	frozen  bool             // it is there only with the snow
	thawed  func() *Material // of a paint that is partly snow; may be nil
}

func (p paint) times(k float64) paint {
	p.albedo = p.albedo.times(k)
	return p
}

var (
	snow = paint{albedo: vec{0.88, 0.9, 0.92}, frozen: true}
	iron = paint{albedo: vec{0.025, 0.025, 0.028}}
)

// sketch is a model being drawn. All its LODs are drawn at once, each triangle marked with those
// that it belongs to, so they share every random choice.
type sketch struct {
	model  Model
	errors []float32 // of each LOD
	random *rand.Rand
	Mesh
	in []levels // for each triangle

	levels      levels // of what is drawn next
	origin, out vec    // of the coordinates that it is drawn in; out is their +Z
	material    uint32
	tint        vec     // the vertex colour that gives the paint's albedo
	repeat      float64 // of the pattern, per metre
}

func newSketch(seed uint64) *sketch {
	const stream = 0x6669726e
	s := spareSketches.Get().(*sketch)
	*s = sketch{
		random: rand.New(rand.NewPCG(seed, stream)), levels: everyLOD, out: vec{0, 0, 1},
		Mesh: Mesh{s.Vertices[:0], s.Triangles[:0]}, in: s.in[:0],
	}
	return s
}

// spareSketches keeps their lists, which would otherwise be grown again for every model.
var spareSketches = sync.Pool{New: func() any { return new(sketch) }}

func (s *sketch) between(lo, hi float64) float64 { return mix(lo, hi, s.random.Float64()) }
func (s *sketch) jitter(most float64) float64    { return s.between(-most, most) }
func (s *sketch) chance(p float64) bool          { return s.random.Float64() < p }

func pick[T any](s *sketch, choices ...T) T { return choices[s.random.IntN(len(choices))] }

// only draws into those of the present LODs that are also in l.
func (s *sketch) only(l levels, draw func()) {
	before := s.levels
	s.levels &= l
	draw()
	s.levels = before
}

// at draws in coordinates that are moved to origin and turned by yaw about +Y.
func (s *sketch) at(origin vec, yaw float64, draw func()) {
	before, out := s.origin, s.out
	s.origin, s.out = s.place(origin), s.orient(heading(yaw))
	draw()
	s.origin, s.out = before, out
}

func (s *sketch) orient(d vec) vec {
	return vec{d.x*s.out.z + d.z*s.out.x, d.y, d.z*s.out.z - d.x*s.out.x}
}

func (s *sketch) place(p vec) vec { return s.origin.add(s.orient(p)) }

// use sets the paint of the vertices and triangles that follow.
func (s *sketch) use(p paint) {
	m := Material{Color: mgl32.Vec3{1, 1, 1}, Emission: p.glow.single(), Snow: p.frozen}
	if p.thawed != nil {
		m.Thawed = p.thawed()
	}
	s.tint, s.repeat = p.albedo, 0
	if p.pattern != nil {
		var mean vec
		m.Texture, mean = p.pattern.texture()
		s.tint, s.repeat = vec{p.albedo.x / mean.x, p.albedo.y / mean.y, p.albedo.z / mean.z}, 1/p.pattern.metres
		if p.glow != (vec{}) {
			m.Color, s.tint = vec{1 / mean.x, 1 / mean.y, 1 / mean.z}.single(), p.albedo
		}
	}
	i := slices.Index(s.model.Materials, m)
	if i < 0 {
		i, s.model.Materials = len(s.model.Materials), append(s.model.Materials, m)
	}
	s.material = uint32(i)
}

// point is a place on a surface.
type point struct {
	vec
	u, v   float64 // in the pattern, in metres
	darken float64 // the share of the paint's albedo that it lacks
	sink   float64 // the depth of the snow under it
}

func (s *sketch) vertex(p point, normal vec) uint32 {
	s.Vertices = append(s.Vertices, Vertex{
		Position: s.place(p.vec).single(),
		Normal:   s.orient(normal).single(),
		UV:       mgl32.Vec2{float32(p.u * s.repeat), float32(p.v * s.repeat)},
		Color:    encode(s.tint.times(1 - p.darken)),
		Sink:     float32(p.sink),
	})
	return uint32(len(s.Vertices) - 1)
}

// triangle leaves out one that has no area, as at the pole of a grid. A corner whose smooth
// normal does not face the front gets a vertex of its own with one that does.
func (s *sketch) triangle(a, b, c uint32) {
	const (
		leastArea   = 1e-7 // m²
		leastCosine = 0.1
	)
	p := widen(&s.Vertices[a].Position)
	face := widen(&s.Vertices[b].Position).sub(p).cross(widen(&s.Vertices[c].Position).sub(p))
	area := face.length() / 2
	if area < leastArea {
		return
	}
	face = face.times(0.5 / area)
	t := Triangle{[3]uint32{a, b, c}, s.material}
	for i, corner := range t.Corners {
		normal := widen(&s.Vertices[corner].Normal)
		if cosine := normal.dot(face); cosine < leastCosine {
			bent := s.Vertices[corner]
			bent.Normal = normal.add(face.times(2*leastCosine - cosine)).unit().single()
			t.Corners[i], s.Vertices = uint32(len(s.Vertices)), append(s.Vertices, bent)
		}
	}
	s.Triangles, s.in = append(s.Triangles, t), append(s.in, s.levels)
}

func (s *sketch) light(at, candela vec, radius float64) {
	s.model.Lights = append(s.model.Lights, Light{Position: s.place(at).single(), Intensity: candela.single(), Radius: float32(radius)})
}

// stands records the footprint: half its sides, and how deep it is sunk.
func (s *sketch) stands(halfX, halfZ, depth float64) {
	s.model.Footprint = Box{vec{-halfX, -depth, -halfZ}.double(), vec{halfX, 0, halfZ}.double()}
}

// mass records a part that stands on the present origin, which must not be turned.
func (s *sketch) mass(form Form, halfX, halfZ, eaves, height float64) {
	s.model.Masses = append(s.model.Masses, Mass{Form: form, Centre: mgl64.Vec2{s.origin.x, s.origin.z}, Half: mgl64.Vec2{halfX, halfZ}, Eaves: eaves, Height: height})
}

// finish returns the model, and ends the use of s.
func (s *sketch) finish() *Model {
	defer spareSketches.Put(s)
	m := s.model
	m.Bounds = emptyBox
	for i, deviation := range s.errors {
		lod := NewLOD(s.extract(1<<i), deviation)
		m.LODs = append(m.LODs, lod)
		m.Bounds.grow(&lod.BVH.Nodes[0].Box)
	}
	m.Footprint.Max[1] = m.Bounds.Max[1]
	return &m
}

// extract returns the triangles of one LOD and the vertices that they use.
func (s *sketch) extract(lod levels) Mesh {
	var kept []Triangle
	for i, t := range s.Triangles {
		if s.in[i]&lod != 0 {
			kept = append(kept, t)
		}
	}
	return Trimmed(s.Vertices, slices.Clone(kept)) // with no room to spare, since the model keeps them
}
