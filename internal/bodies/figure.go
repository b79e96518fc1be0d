package bodies

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// carried is the joint of a lantern's pole, which turns with its bearer and does not bob.
const carried = jointCount

// figureParts is the most that a figure has: a walker's, a pole and a hood.
const figureParts = 27 + 2

// A walker's table has a pose for each of so many phases of its stride, at each of so many steps of vigour past standing.
const phases, vigours = 64, 4

// A figure is what all members of one shape have in common. The device poses a member by blending
// poses from a table, and turns a tree that holds them all.
type figure struct {
	shape     shape
	firstRow  int // of its poses, which have three rows for each part
	firstNode int
	nodes     int
	halfSize  mgl32.Vec3 // of a box about the body's centre that holds every pose
}

// A wardrobe holds the figures of a world's parties.
type wardrobe struct {
	figures map[figureKey]*figure
	rows    []mgl32.Vec4      // of the maps to each part's space from its body's
	nodes   []layout.BodyNode // each figure's count their parts and skips from 0
}

type figureKey struct {
	shape   scene.Shape
	lantern bool
}

func keyOf(m *world.Member) figureKey { return figureKey{m.Shape, m.Lantern != vec{}} }

// dress models a member, with the pole that its lantern hangs from.
func dress(m *world.Member) shape {
	s := newShape(m.Body, m.Object)
	if m.Lantern == (vec{}) {
		return s
	}
	foot := vec{0.15, 0.3, 0.17} // in a walker's rucksack
	if m.Shape == scene.ShapeSled {
		foot = vec{0, 0.09, 0.62}
	}
	above := func(height float64) vec { return m.Lantern.Add(vec{1: world.LanternRadius + height}) }
	s.parts = append(s.parts,
		rod(foot, above(0.09), 0.011, 0.007, vec{0.2, 0.12, 0.05}).on(carried),
		drum(above(0.012), above(0.09), 0.06, 0.008, vec{0.04, 0.04, 0.045}).on(carried),
	)
	return s
}

func newWardrobe(looks []world.Member) wardrobe {
	w := wardrobe{figures: map[figureKey]*figure{}}
	for i := range looks {
		w.figures[keyOf(&looks[i])] = w.add(dress(&looks[i]))
	}
	return w
}

func (w *wardrobe) add(s shape) *figure {
	f := &figure{shape: s, firstRow: len(w.rows), firstNode: len(w.nodes)}
	boxes, poses := slices.Repeat([]mesh.Box{nothing}, len(s.parts)), 1
	if s.jointed {
		poses = phases * (vigours + 1)
	}
	for n := range poses {
		for i, at := range f.places(float64(n%phases)/phases*f.stride(), float64(n/phases)/vigours) {
			var rows [3]mgl32.Vec4
			at.putInverse(&rows)
			w.rows = append(w.rows, rows[:]...)
			// No blend of two poses strays further than this from both, in metres.
			b, slack := s.parts[i].bounds(at), vec{0.02, 0.02, 0.02}
			boxes[i] = boxes[i].Union(mesh.Box{Min: b.Min.Sub(slack), Max: b.Max.Add(slack)})
		}
	}
	var t tree
	for i, b := range boxes {
		t.leaves = append(t.leaves, leaf{boxFrom(vec{}, b), int32(i)})
	}
	t.addLeaves(t.leaves)
	w.nodes, f.nodes = append(w.nodes, t.nodes...), len(t.nodes)
	for axis := range 3 {
		f.halfSize[axis] = max(-t.nodes[0].Low[axis], t.nodes[0].High[axis])
	}
	return f
}

// stride is the length of two steps, in metres.
func (f *figure) stride() float64 { return strideLength * f.shape.fit.axes.At(2, 2) }

// places returns the map from each part's space to the body's.
func (f *figure) places(travelled, vigour float64) []affine {
	joints := f.shape.joints(shifted(vec{}), travelled, vigour)
	places := make([]affine, len(f.shape.parts))
	for i, p := range f.shape.parts {
		if places[i] = p.place; p.joint != carried {
			places[i] = joints[p.joint].after(p.place)
		}
	}
	return places
}

// blend returns the poses that a member's lies between, as [layout.Member] has them.
func (f *figure) blend(m *world.Member) (poses layout.IVec4, phaseShare, vigourShare float32) {
	first := int32(f.firstRow)
	if !f.shape.jointed {
		return layout.IVec4{first, first, first, first}, 0, 0
	}
	strides := m.Travelled / f.stride()
	phase, vigour := (strides-math.Floor(strides))*phases, min(m.Pace*settling/fullSwing, 1)*vigours
	p, v := min(int(phase), phases-1), min(int(vigour), vigours-1)
	for corner := range poses {
		poses[corner] = first + int32(((v+corner/2)*phases+(p+corner%2)%phases)*3*len(f.shape.parts))
	}
	return poses, float32(phase - float64(p)), float32(vigour - float64(v))
}
