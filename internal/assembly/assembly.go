// Package assembly makes props of a model that was read from a file. It joins what is placed
// once, keeps repeated meshes as instances, lays snow on it and gives it levels of detail.
package assembly

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/gltf"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/parallel"
	"github.com/firn/firn/internal/simplify"
)

// Options say how a file is used.
type Options struct {
	Scale float64 // metres per unit of the file
	Rests bool    // its lowest point is put on the ground even if the file has it float
	Whole bool    // it must be one model, with no parts
}

// Assembly is a model in metres, with its origin on the ground at the centre of its footprint.
type Assembly struct {
	// Models start with the root, which has the lights, the masses and the footprint of all.
	Models []*mesh.Model
	Parts  []Part
	Origin mgl64.Vec3 // where the file's own origin is
	Extent mesh.Box   // of all of it, without its snow
}

// Part places one of the models in the root's space.
type Part struct {
	Model    int
	Position mgl64.Vec3
	Rotation mgl64.Quat
	Scale    mgl64.Vec3
}

// Ground returns the height, in a file's units, at which it meets the ground. That is its origin,
// unless more than foundations would be buried or it would hang far above.
func Ground(m *gltf.Model, rests bool) float64 {
	const foundations, highest = 0.25, 20 // a share of its height; units, unless it is larger
	low, size := m.Bounds.Min[1], m.Bounds.Max.Sub(m.Bounds.Min)
	if low < -foundations*size[1] || low > 0 && rests || low > max(size.Len(), highest) {
		return low
	}
	return 0
}

// A piece is a mesh in its place in the root's space.
type piece struct {
	shape     *shape
	transform mgl64.Mat4
	instanced bool
}

// A shape is one of the file's meshes.
type shape struct {
	mesh.Mesh
	uses   int
	scale  float64          // from the file's units to those of its levels
	levels []simplify.Level // of one that is instanced, the full mesh first
	model  int
}

type builder struct {
	Assembly
	palette
	name   string
	shapes []shape
	pieces []piece
}

// Build assembles a file. The same file and options always give the same result.
func Build(m *gltf.Model, o Options) (*Assembly, error) {
	b := &builder{name: strings.TrimSuffix(filepath.Base(m.Files[0]), filepath.Ext(m.Files[0])), palette: newPalette(m.Materials)}
	centre := m.Bounds.Min.Add(m.Bounds.Max).Mul(0.5)
	b.Origin = mgl64.Vec3{centre[0], Ground(m, o.Rests), centre[2]}.Mul(-o.Scale)
	toRoot := mgl64.Translate3D(b.Origin.Elem()).Mul4(mgl64.Scale3D(o.Scale, o.Scale, o.Scale))
	b.Extent = m.Bounds.Transformed(toRoot)
	const widest = 200e3 // m
	if size := b.Extent.Max.Sub(b.Extent.Min).Len(); !(size < widest) {
		return nil, fmt.Errorf("%s would be %.3g m across, and the limit is %g km; give it a smaller scale or a height", m.Files[0], size, widest/1000)
	}
	if joined := b.sort(m, toRoot, o.Whole); joined > gltf.MaxTriangles {
		return nil, fmt.Errorf("%s has %d triangles once its instances are joined, and the limit is %d; they stay instances in a [[prop]] that stands still at an even scale",
			m.Files[0], joined, gltf.MaxTriangles)
	}
	lights := lightsOf(m, toRoot, o.Scale)
	b.openShades(lights)
	b.makeShapes()
	top := b.survey()
	top.bridge()
	b.makeRoot(top, o.Whole)

	root := b.Models[0]
	root.Lights, root.Masses, root.Footprint = lights, b.masses(), b.Extent
	cover := top.cover()
	if cover.Tree = len(root.Masses) == 1 && root.Masses[0].Form == mesh.Crown; cover.Tree {
		const trunk = 0.3 // of the crown's width; others may stand under the boughs
		for _, axis := range [2]int{0, 2} {
			root.Footprint.Min[axis] *= trunk
			root.Footprint.Max[axis] *= trunk
		}
	}
	for _, model := range b.Models {
		model.Cover = cover
	}
	return new(b.Assembly), nil
}

func lightsOf(m *gltf.Model, toRoot mgl64.Mat4, scale float64) (lights []mesh.Light) {
	for _, l := range m.Lights {
		l.Position, l.Range = calc.Narrow(mgl64.TransformCoordinate(l.Place, toRoot)), l.Range*float32(scale)
		if l.Intensity != (mgl32.Vec3{}) {
			lights = append(lights, l.Light)
		}
	}
	return lights
}

// sort decides which placements stay instances, and returns how many triangles the rest have.
func (b *builder) sort(m *gltf.Model, toRoot mgl64.Mat4, whole bool) (joined int) {
	// Below this saving, an instance costs rays more than it is worth.
	const worthwhile = 2048 // triangles
	b.shapes = make([]shape, len(m.Meshes))
	for i := range b.shapes {
		b.shapes[i].Mesh = b.sortTriangles(m.Meshes[i])
	}
	for _, p := range m.Placements {
		b.shapes[p.Mesh].uses++
	}
	for _, p := range m.Placements {
		s, transform := &b.shapes[p.Mesh], toRoot.Mul4(p.Transform)
		part, square := decompose(transform)
		instanced := !whole && square && (s.uses-1)*len(s.Triangles) >= worthwhile
		if !instanced {
			joined += len(s.Triangles)
		} else if s.scale == 0 {
			s.scale = math.Cbrt(math.Abs(part.Scale[0] * part.Scale[1] * part.Scale[2]))
		}
		b.pieces = append(b.pieces, piece{s, transform, instanced})
	}
	return joined
}

// decompose reports whether a transform's axes are square to each other, as a prop's must be.
func decompose(transform mgl64.Mat4) (p Part, square bool) {
	const tolerance, flattest = 1e-4, 1e-3
	var axes [3]mgl64.Vec3
	for i := range axes {
		column := transform.Col(i).Vec3()
		p.Scale[i] = column.Len()
		axes[i] = column.Mul(1 / p.Scale[i])
	}
	if axes[0].Cross(axes[1]).Dot(axes[2]) < 0 {
		axes[0], p.Scale[0] = axes[0].Mul(-1), -p.Scale[0]
	}
	p.Position, p.Rotation = transform.Col(3).Vec3(), mgl64.Mat4ToQuat(mgl64.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4()).Normalize()
	skew := math.Abs(axes[0].Dot(axes[1])) + math.Abs(axes[1].Dot(axes[2])) + math.Abs(axes[2].Dot(axes[0]))
	return p, skew < tolerance && min(math.Abs(p.Scale[0]), p.Scale[1], p.Scale[2]) > flattest*p.Scale.Len()
}

// makeShapes makes a model of each mesh that is instanced, and the parts that place it.
func (b *builder) makeShapes() {
	var repeated []*shape
	for i := range b.shapes {
		if s := &b.shapes[i]; s.scale > 0 {
			repeated, s.model = append(repeated, s), 1+len(repeated)
		}
	}
	b.Models = make([]*mesh.Model, 1+len(repeated))
	parallel.Each(len(repeated), func(i int) {
		s := repeated[i]
		var inMetres mesh.Mesh
		inMetres.Add(s.Mesh, mgl64.Scale3D(s.scale, s.scale, s.scale))
		b.Models[s.model], s.levels = b.model(chunk{Mesh: inMetres})
	})
	for _, p := range b.pieces {
		if p.instanced {
			part, _ := decompose(p.transform)
			part.Model, part.Scale = p.shape.model, part.Scale.Mul(1/p.shape.scale)
			b.Parts = append(b.Parts, part)
		}
	}
}

// makeRoot joins all that is not instanced with the snow that lies on everything.
func (b *builder) makeRoot(top *heights, whole bool) {
	pieces := slices.DeleteFunc(slices.Clone(b.pieces), func(p piece) bool { return p.instanced })
	for _, slab := range b.slabs(top) {
		pieces = append(pieces, piece{shape: &shape{Mesh: slab}, transform: mgl64.Ident4()})
	}
	vertices, triangles := 0, 0
	for _, p := range pieces {
		vertices, triangles = vertices+len(p.shape.Vertices), triangles+len(p.shape.Triangles)
	}
	joined := mesh.Mesh{Vertices: make([]mesh.Vertex, 0, vertices), Triangles: make([]mesh.Triangle, 0, triangles)}
	for _, p := range pieces {
		joined.Add(p.shape.Mesh, p.transform)
	}
	if len(joined.Triangles) == 0 { // a prop needs a triangle, if only one with no area
		joined = mesh.Mesh{Vertices: make([]mesh.Vertex, 1), Triangles: []mesh.Triangle{{Material: b.snow}}}
	}
	chunks := []chunk{{Mesh: joined}}
	if !whole {
		chunks = split(joined)
	}
	models := make([]*mesh.Model, len(chunks))
	parallel.Each(len(chunks), func(i int) { models[i], _ = b.model(chunks[i]) })
	b.Models[0] = models[0]
	for _, m := range models[1:] {
		b.Parts = append(b.Parts, Part{Model: len(b.Models), Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}})
		b.Models = append(b.Models, m)
	}
}

// model gives a mesh its levels of detail, and returns those too, with the palette's materials.
func (b *builder) model(c chunk) (*mesh.Model, []simplify.Level) {
	m := &mesh.Model{Name: b.name, Class: "model", Bounds: mesh.NoBox()}
	pinned := c.pinned()
	unsampled := b.addPanes(m, c.Mesh, pinned)
	levels := append([]simplify.Level{{Mesh: c.Mesh}}, simplify.Levels(c.Mesh, pinned, mesh.MaxLODs-1)...)
	numbers := map[uint32]uint32{}
	for _, level := range levels {
		lod := mesh.NewLOD(level.Mesh, level.Error)
		for i := range lod.Triangles {
			t := &lod.Triangles[i]
			number, known := numbers[t.Material]
			if !known {
				material := b.materials[t.Material]
				if unsampled[t.Material] {
					material.Finish = new(*material.Finish)
					material.Finish.Unsampled = true
				}
				number, m.Materials = uint32(len(m.Materials)), append(m.Materials, material)
				numbers[t.Material] = number
			}
			t.Material = number
		}
		m.LODs, m.Bounds = append(m.LODs, lod), m.Bounds.Union(lod.BVH.Nodes[0].Box)
	}
	m.Footprint = m.Bounds
	return m, levels
}
