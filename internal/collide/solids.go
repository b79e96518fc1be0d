// Package collide moves a person or a camera through a world's props and bodies, on the CPU.
//
// Props are met triangle by triangle, through a tree over all of them and each model's own.
// Bodies are met as boxes, ellipsoids and capsules. Tubes and lamps are not solid.
package collide

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/field"
)

type vec = mgl64.Vec3

const thingsPerLeaf = 4

// Solids is all that can be bumped into in one world. It belongs to one goroutine at a time.
type Solids struct {
	world         *world.World
	field         *field.Field
	state         *world.State // whose parties' members are solid; may be nil
	props, bodies *index

	// As at the time of the last move.
	seconds     float64
	posed       []world.Body
	members     []world.Body
	riders      []world.Prop // the props that move
	riderBounds []mesh.Box

	near nearby
}

// An index finds the things that stand still by their boxes, and lists the rest. It never changes.
type index struct {
	tree   mesh.BVH // its Order holds the things' numbers
	moving []int
}

func newIndex(count int, bounds func(i int) (box mesh.Box, moving bool)) *index {
	x, boxes, still := &index{}, make([]mesh.Box, 0, count), make([]int32, 0, count)
	for i := range count {
		if box, moving := bounds(i); moving {
			x.moving = append(x.moving, i)
		} else {
			boxes, still = append(boxes, box), append(still, int32(i))
		}
	}
	x.tree = mesh.BuildBVH(boxes, thingsPerLeaf)
	for i, n := range x.tree.Order {
		x.tree.Order[i] = still[n]
	}
	return x
}

// New indexes a world. That takes about a second for a million props.
func New(w *world.World) *Solids {
	return withProps(w, newIndex(len(w.Props), func(i int) (mesh.Box, bool) {
		return propBounds(w, &w.Props[i]), w.Props[i].Moving
	}))
}

// In returns the solids of the same scene under other snow, which lifts bodies but no props. It
// shares the props' index, and may be called while another goroutine uses s.
func (s *Solids) In(w *world.World) *Solids { return withProps(w, s.props) }

func withProps(w *world.World, props *index) *Solids {
	s := &Solids{world: w, field: w.Field, props: props, seconds: math.NaN(), posed: w.Bodies(0, nil)}
	s.bodies = newIndex(len(s.posed), func(i int) (mesh.Box, bool) { return bodyBounds(&s.posed[i]), s.posed[i].Moving })
	return s
}

// Cover takes the snow from another field of the world's ground, such as a state's, with its edits.
func (s *Solids) Cover(f *field.Field) { s.field = f }

// Meet makes the members of a state's parties solid, while they are bodies.
func (s *Solids) Meet(state *world.State) { s.state = state }

// pose puts all that moves where it is at a time.
func (s *Solids) pose(seconds float64) {
	s.members = s.members[:0]
	for slot := 0; s.state != nil && slot < s.state.MembersEnd(); slot++ {
		// As last drawn, since that pose costs nothing.
		if m, ok := s.state.Member(slot, s.state.Time()); ok {
			s.members = append(s.members, m.Body)
		}
	}
	if seconds == s.seconds {
		return
	}
	if s.seconds = seconds; len(s.bodies.moving) > 0 {
		s.posed = s.world.Bodies(seconds, s.posed)
	}
	s.riders, s.riderBounds = s.riders[:0], s.riderBounds[:0]
	for _, i := range s.props.moving {
		p := s.world.PropAt(i, seconds)
		s.riders, s.riderBounds = append(s.riders, p), append(s.riderBounds, propBounds(s.world, &p))
	}
}

// gather fills s.near with what may reach into a box. With first, it stops once there is any.
func (s *Solids) gather(box mesh.Box, first bool) (found bool) {
	n := &s.near
	n.triangles, n.shapes = n.triangles[:0], n.shapes[:0]
	for i := range within(&s.bodies.tree, box) {
		n.addBody(&s.posed[s.bodies.tree.Order[i]], box)
	}
	for _, i := range s.bodies.moving {
		n.addBody(&s.posed[i], box)
	}
	for i := range s.members {
		n.addBody(&s.members[i], box)
	}
	for i := range s.riders {
		if overlap(&s.riderBounds[i], &box) {
			n.addProp(s.world, &s.riders[i], box, first)
		}
	}
	for i := range within(&s.props.tree, box) {
		if first && !n.empty() {
			break
		}
		n.addProp(s.world, &s.world.Props[s.props.tree.Order[i]], box, first)
	}
	for prop := range s.world.PagedPropsNear(mgl64.Vec2{box.Min[0], box.Min[2]}, mgl64.Vec2{box.Max[0], box.Max[2]}) {
		if bounds := propBounds(s.world, prop); overlap(&bounds, &box) && (!first || n.empty()) {
			n.addProp(s.world, prop, box, first)
		}
	}
	return !n.empty()
}

// within lists the places, in a tree's order, of all in the leaves that touch a box.
func within(tree *mesh.BVH, box mesh.Box) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		var stack [mesh.MaxDepth + 1]int32
		for depth := min(len(tree.Nodes), 1); depth > 0; {
			depth--
			node := &tree.Nodes[stack[depth]]
			if !overlap(&node.Box, &box) {
				continue
			}
			if node.Count == 0 {
				stack[depth], stack[depth+1] = node.First, node.First+1
				depth += 2
			}
			for i := range node.Count {
				if !yield(node.First + i) {
					return
				}
			}
		}
	}
}

func overlap(a, b *mesh.Box) bool {
	return a.Min[0] <= b.Max[0] && b.Min[0] <= a.Max[0] && a.Min[2] <= b.Max[2] && b.Min[2] <= a.Max[2] &&
		a.Min[1] <= b.Max[1] && b.Min[1] <= a.Max[1]
}

func around(centre, reach vec) mesh.Box {
	return mesh.Box{Min: centre.Sub(reach), Max: centre.Add(reach)}
}

// carried returns the box around the image of b under p → axes·p + origin.
func carried(b mesh.Box, axes mgl64.Mat3, origin vec) mesh.Box {
	return around(axes.Mul3x1(b.Min.Add(b.Max).Mul(0.5)).Add(origin), axes.Abs().Mul3x1(b.Max.Sub(b.Min).Mul(0.5)))
}

func axesOf(p *world.Prop) mgl64.Mat3 { return p.Rotation.Mat4().Mat3().Mul3(mgl64.Diag3(p.Scale)) }

func propBounds(w *world.World, p *world.Prop) mesh.Box {
	return carried(mesh.Of(w)[p.Model].Bounds, axesOf(p), p.Position)
}

func bodyBounds(b *world.Body) mesh.Box {
	return carried(around(vec{}, b.Size.Mul(0.5)), b.Rotation.Mat4().Mat3(), b.Position)
}
