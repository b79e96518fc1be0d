package mesh

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// ClusterSize is the most triangles in a Cluster.
	ClusterSize = 32
	// MaxLODs is the most levels of detail in a Model.
	MaxLODs = 6

	// trianglesPerLeaf is the most on average; a leaf of pairs among lone triangles has up to twice that.
	trianglesPerLeaf = 4
)

// Vertex is a corner that triangles share. Where Normal is zero they are shaded flat.
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV, UV2          mgl32.Vec2
	Color            [4]uint8 // sRGB codes that multiply the material's colour, and an alpha for its mask
	Sink             float32  // metres by which it comes down as the snow on the model dwindles to nothing
}

// Triangle is counter-clockwise from the front. Only fronts are drawn, unless its material is
// two-sided; rays meet both sides.
type Triangle struct {
	Corners  [3]uint32
	Material uint32
}

// Material is a Lambertian surface that may glow.
type Material struct {
	Color   mgl32.Vec3 // linear albedo
	Texture *Texture   // multiplies Color; may be nil
	// Emission is in cd/m², from the front. With a Texture it is patterned by that times Color,
	// whose mean must then be 1.
	Emission mgl32.Vec3
	Snow     bool // its triangles are left out where no snow lies
	// Thawed is the look of a material whose pale parts are snow, once that is gone. Only its
	// Color and Texture count. It is nil for any other.
	Thawed *Material
	// Finish is nil but for an imported material, whose textures it holds.
	Finish *Finish
}

// Texture is an image of 8-bit codes. Each mip is half the one before, down to 1×1.
// Models share textures by pointer.
type Texture struct{ Mips []*image.RGBA }

// Mesh is an indexed list of triangles.
type Mesh struct {
	Vertices  []Vertex
	Triangles []Triangle
}

// LOD is one level of detail of a Model.
type LOD struct {
	Mesh
	Error    float32 // metres off the full model
	BVH      BVH     // its leaves are runs of Triangles, so it has no Order
	Clusters []Cluster
}

// Cluster is a run of neighbouring triangles that is culled as one, and a sphere around them.
type Cluster struct {
	First, Count int
	Centre       mgl32.Vec3
	Radius       float32
}

// Light is a spherical lamp that comes with a model. It lies in the open.
type Light struct {
	Position  mgl32.Vec3
	Intensity mgl32.Vec3 // cd
	Radius    float32
	Range     float32    // m at which its light has faded to nothing; 0 for no end
	Aim       mgl32.Vec3 // unit axis of a spot; zero for none
	// A spot's light fades between two cones, whose full angles these are, in degrees.
	Inner, Outer float32
}

// Pane is a triangle that gives light from its front, evenly.
type Pane struct {
	Corners   [3]mgl32.Vec3
	Luminance mgl32.Vec3 // cd/m²
}

// Cover is the height of a model as falling snow finds it, on a grid in x and z.
type Cover struct {
	Corner        mgl32.Vec2 // the first sample's place
	Cell          float32
	Columns, Rows int
	Heights       []float32 // far below the model where there is nothing
	Tree          bool      // snow clings to its steepest faces, which stand for boughs
}

// A Form is how a part of a model meets the snow and the wind.
type Form uint8

// The forms.
const (
	Roofed  Form = iota // walls under a roof
	Round               // solid, such as a rock or a post
	Slatted             // a fence along X
	Crown               // boughs over a trunk
)

// Mass is a part of a model that shapes the snow on the ground.
type Mass struct {
	Form         Form
	Centre, Half mgl64.Vec2 // x, z
	Eaves        float64    // how far a roof stands out
	Height       float64
	Turn         float64 // radians by which its first axis is turned from +X towards +Z
}

// Model is the shape that props are instances of. It is in metres with +Y up and its front
// facing +Z, and its origin is on the ground at the centre of its footprint. Every LOD has the
// same emissive triangles.
type Model struct {
	Name      string
	Class     string // the label of its pixels, such as building or tree
	Materials []Material
	LODs      []LOD // the full model first, then by rising Error
	Lights    []Light
	Masses    []Mass
	Cover     *Cover // where an imported model is dusted with snow; nil for any other
	Panes     []Pane // the light of its imported materials
	Bounds    Box    // of all LODs
	Footprint Box    // of what stands on the ground
}

// NewLOD sorts a copy of m's triangles into the order of a new BVH and cuts them into clusters.
// Both hold the triangles however far they have sunk. The vertices stay shared with m.
func NewLOD(m Mesh, deviation float32) LOD {
	boxes := make([]Box, len(m.Triangles))
	for i, t := range m.Triangles {
		p, q, r := &m.Vertices[t.Corners[0]], &m.Vertices[t.Corners[1]], &m.Vertices[t.Corners[2]]
		a, b, c := &p.Position, &q.Position, &r.Position
		for axis := range 3 {
			boxes[i].Min[axis] = float64(min(a[axis], b[axis], c[axis]))
			boxes[i].Max[axis] = float64(max(a[axis], b[axis], c[axis]))
		}
		boxes[i].Min[1] = min(boxes[i].Min[1], float64(min(a[1]-p.Sink, b[1]-q.Sink, c[1]-r.Sink)))
		boxes[i].Max[1] = max(boxes[i].Max[1], float64(max(a[1]-p.Sink, b[1]-q.Sink, c[1]-r.Sink)))
	}
	tree := m.treeOfPairs(boxes)
	l := LOD{Mesh: Mesh{m.Vertices, make([]Triangle, len(boxes))}, Error: deviation, BVH: BVH{Nodes: tree.Nodes}}
	for i, from := range tree.Order {
		l.Triangles[i] = m.Triangles[from]
	}
	// The tree's order keeps neighbours together, and full clusters waste no lanes on the GPU.
	for first := 0; first < len(boxes); first += ClusterSize {
		run := tree.Order[first:min(first+ClusterSize, len(boxes))]
		bounds := emptyBox
		for _, i := range run {
			bounds.grow(&boxes[i])
		}
		l.Clusters = append(l.Clusters, l.cluster(first, len(run), bounds.centre()))
	}
	return l
}

func (m Mesh) cluster(first, count int, centre mgl64.Vec3) Cluster {
	c := Cluster{First: first, Count: count, Centre: mgl32.Vec3{float32(centre[0]), float32(centre[1]), float32(centre[2])}}
	var square float32
	for _, t := range m.Triangles[first : first+count] {
		for _, corner := range t.Corners {
			d := m.Vertices[corner].Position.Sub(c.Centre)
			sunk := d.Sub(mgl32.Vec3{0, m.Vertices[corner].Sink, 0})
			square = max(square, d.Dot(d), sunk.Dot(sunk))
		}
	}
	const roundingMargin = 1 + 1e-6
	c.Radius = float32(math.Sqrt(float64(square)) * roundingMargin)
	return c
}
