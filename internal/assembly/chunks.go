package assembly

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/parallel"
)

// chunkTriangles is the most in one chunk. Each chunk has its own level of detail, so the far end
// of a site is coarse while the camera stands in it, and chunks are built side by side.
const chunkTriangles = 1 << 16

// A chunk is a part of a mesh.
type chunk struct {
	mesh.Mesh
	seams map[mgl32.Vec3]bool // holds every place that chunks share
}

// pinned marks the vertices that must not move, or a crack would open.
func (c chunk) pinned() []bool {
	pinned := make([]bool, len(c.Vertices))
	for i := 0; len(c.seams) > 0 && i < len(pinned); i++ {
		pinned[i] = c.seams[c.Vertices[i].Position]
	}
	return pinned
}

// split cuts a mesh into chunks, and uses up its list of triangles.
func split(m mesh.Mesh) []chunk {
	var runs [][]mesh.Triangle
	seams := map[mgl32.Vec3]bool{}
	var cut func(triangles []mesh.Triangle)
	cut = func(triangles []mesh.Triangle) {
		const lopsided = 64
		if len(triangles) > chunkTriangles {
			if left := halve(m.Vertices, triangles, seams); min(left, len(triangles)-left) > len(triangles)/lopsided {
				cut(triangles[:left])
				cut(triangles[left:])
				return
			}
		}
		runs = append(runs, triangles)
	}
	cut(m.Triangles)
	chunks := make([]chunk, len(runs))
	parallel.Each(len(runs), func(i int) { chunks[i] = chunk{mesh.Trimmed(m.Vertices, runs[i]), seams} })
	return chunks
}

// halve moves the triangles on one side of a plane to the front, and returns their number.
func halve(vertices []mesh.Vertex, triangles []mesh.Triangle, seams map[mgl32.Vec3]bool) (left int) {
	axis, plane := middle(vertices, triangles)
	for i, t := range triangles {
		corners := [3]*mgl32.Vec3{&vertices[t.Corners[0]].Position, &vertices[t.Corners[1]].Position, &vertices[t.Corners[2]].Position}
		below := corners[0][axis]+corners[1][axis]+corners[2][axis] < 3*plane
		// A place that both sides share is on the wrong side for one of them.
		for _, p := range corners {
			if p[axis] < plane != below {
				seams[*p] = true
			}
		}
		if below {
			triangles[i], triangles[left] = triangles[left], t
			left++
		}
	}
	return left
}

// middle returns the median plane across the axis on which a sample of triangles spreads most.
func middle(vertices []mesh.Vertex, triangles []mesh.Triangle) (axis int, plane float32) {
	const samples = 1024
	var widest float32 = -1
	for a := range 3 {
		var values [samples]float32
		for i := range values {
			values[i] = vertices[triangles[i*len(triangles)/samples].Corners[0]].Position[a]
		}
		slices.Sort(values[:])
		if spread := values[samples*9/10] - values[samples/10]; spread > widest {
			widest, axis, plane = spread, a, values[samples/2]
		}
	}
	return axis, plane
}
