package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
)

// A tree is the nodes of a file, known to have no cycle.
type tree struct {
	*reader
	parents    []ref
	order      []int        // parents first
	transforms []mgl64.Mat4 // to the scene
	shapes     map[shapeKey]shape
}

// A shapeKey names a mesh in a pose.
type shapeKey struct {
	mesh, skin ref
	weights    string
}

// A shape is one of the model's meshes, or -1 for one with no triangles.
type shape struct {
	mesh   int
	origin mgl64.Vec3 // of one that is skinned
}

func (r *reader) readScene() error {
	if len(r.Nodes) == 0 { // a library of meshes
		for i := range r.Meshes {
			r.Nodes = append(r.Nodes, node{Mesh: ref(i + 1)})
		}
		r.Scenes, r.Scene = nil, 0
	}
	t := &tree{reader: r, shapes: map[shapeKey]shape{}}
	if err := t.link(); err != nil {
		return err
	}
	shown, err := t.shown()
	if err != nil {
		return err
	}
	for _, i := range t.order {
		if !shown[i] {
			continue
		}
		if err := cmp.Or(t.placeMesh(i), t.placeLight(i)); err != nil {
			return fmt.Errorf("node %d: %w", i, err)
		}
	}
	if r.model.Triangles == 0 && len(r.model.Lights) == 0 {
		return errors.New("its scene has no triangles and no lamps; export it with its meshes, since points and lines are not drawn")
	}
	return r.measure()
}

// link orders the nodes and works out their transforms.
func (t *tree) link() error {
	t.parents, t.transforms = make([]ref, len(t.Nodes)), make([]mgl64.Mat4, len(t.Nodes))
	var shared error
	for i := range t.Nodes {
		for _, child := range t.Nodes[i].Children {
			parent, err := find(t.parents, child, "node")
			if err != nil {
				return err
			}
			if *parent != 0 && shared == nil {
				shared = damaged("node %d is a child of both node %d and node %d, so the nodes have a cycle or are not a tree", child.index(), parent.index(), i)
			}
			*parent = ref(i + 1)
		}
	}
	if shared != nil {
		return shared
	}
	depths := make([]int, len(t.Nodes))
	for i, parent := range t.parents {
		if parent == 0 {
			t.order, depths[i], t.transforms[i] = append(t.order, i), 1, t.Nodes[i].transform()
		}
	}
	for at := 0; at < len(t.order); at++ {
		i := t.order[at]
		if depths[i] > maxDepth {
			return fmt.Errorf("its node tree is over %d deep, which is the limit; flatten it, as gltfpack does", maxDepth)
		}
		for _, child := range t.Nodes[i].Children {
			c := child.index()
			t.order, depths[c], t.transforms[c] = append(t.order, c), depths[i]+1, t.transforms[i].Mul4(t.Nodes[c].transform())
		}
	}
	for i, depth := range depths {
		if depth == 0 {
			// It hangs from a cycle, which so many steps up are sure to reach.
			for range t.Nodes {
				i = t.parents[i].index()
			}
			return damaged("node %d is its own ancestor, so the node tree has a cycle", i)
		}
	}
	return nil
}

func (n *node) transform() mgl64.Mat4 {
	if n.Matrix != nil {
		m := mgl64.Mat4(*n.Matrix)
		m.SetRow(3, mgl64.Vec4{0, 0, 0, 1})
		return m
	}
	return compose(or(n.Translation, [3]float64{}), or(n.Rotation, [4]float64{0, 0, 0, 1}), or(n.Scale, [3]float64{1, 1, 1}))
}

func compose(move [3]float64, turn [4]float64, scale [3]float64) mgl64.Mat4 {
	q := mgl64.Quat{W: turn[3], V: mgl64.Vec3(turn[:3])}.Normalize()
	m := q.Mat4().Mul4(mgl64.Scale3D(scale[0], scale[1], scale[2]))
	m.SetCol(3, mgl64.Vec3(move).Vec4(1))
	return m
}

// shown marks the visible nodes of the default scene, or of the first, or all if there is none.
func (t *tree) shown() ([]bool, error) {
	shown, hidden := make([]bool, len(t.Nodes)), make([]bool, len(t.Nodes))
	if len(t.Scenes) > 0 {
		scene, err := find(t.Scenes, max(t.Scene, 1), "scene")
		if err != nil {
			return nil, err
		}
		for _, root := range scene.Nodes {
			mark, err := find(shown, root, "node")
			if err != nil {
				return nil, err
			}
			*mark = true
		}
	}
	for _, i := range t.order {
		parent := t.parents[i]
		hidden[i] = !or(t.Nodes[i].Extensions.Visibility.Visible, true) || parent != 0 && hidden[parent.index()]
		shown[i] = !hidden[i] && (shown[i] || len(t.Scenes) == 0 || parent != 0 && shown[parent.index()])
	}
	return shown, nil
}

func (t *tree) placeMesh(i int) error {
	n := &t.Nodes[i]
	if n.Mesh == 0 {
		return nil
	}
	s, err := t.shape(n)
	if err != nil || s.mesh < 0 {
		return err
	}
	if n.Skin != 0 { // its joints alone place it
		return t.place(s.mesh, mgl64.Translate3D(s.origin.Elem()))
	}
	if list := n.Extensions.Instancing.Attributes; len(list) > 0 {
		return t.placeInstances(s.mesh, t.transforms[i], list)
	}
	return t.place(s.mesh, t.transforms[i])
}

// shape reads a node's mesh, unless another node has had it in the same pose.
func (t *tree) shape(n *node) (s shape, err error) {
	entry, err := find(t.Meshes, n.Mesh, "mesh")
	if err != nil {
		return s, err
	}
	key, in := shapeKey{mesh: n.Mesh, skin: n.Skin}, pose{weights: entry.Weights}
	if n.Weights != nil {
		key.weights, in.weights = fmt.Sprint(n.Weights), n.Weights
	}
	if known, ok := t.shapes[key]; ok {
		return known, nil
	}
	if n.Skin != 0 {
		if in.joints, s.origin, err = t.restPose(n.Skin, t.transforms); err != nil {
			return s, err
		}
	}
	m, err := t.readMesh(entry, in)
	if err != nil {
		return s, fmt.Errorf("mesh %d: %w", n.Mesh.index(), err)
	}
	if s.mesh = -1; len(m.Triangles) > 0 {
		s.mesh, t.model.Meshes = len(t.model.Meshes), append(t.model.Meshes, m)
	}
	t.shapes[key] = s
	return s, nil
}

func (r *reader) roomFor(placements int) error {
	if len(r.model.Placements)+placements > maxPlacements {
		return fmt.Errorf("the model places meshes over %d times, which is the limit; split it, or use [[scatter]]", maxPlacements)
	}
	return r.allowance.spend(placements)
}

func (r *reader) place(m int, transform mgl64.Mat4) error {
	if !plausible(transform[:]...) {
		return damaged("its transform holds NaN or a number beyond ±%g", maxMagnitude)
	}
	if transform.Mat3() == (mgl64.Mat3{}) { // the usual way to hide a node
		return nil
	}
	r.model.Placements = append(r.model.Placements, Placement{m, transform})
	r.model.Triangles += len(r.model.Meshes[m].Triangles)
	return r.roomFor(0)
}

func (r *reader) placeInstances(m int, parent mgl64.Mat4, list map[string]ref) (err error) {
	var arrays [3]array
	count := -1
	for i, a := range [3][2]string{{"TRANSLATION", "VEC3"}, {"ROTATION", "VEC4"}, {"SCALE", "VEC3"}} {
		if arrays[i], err = r.attribute(list, a[0], 0, a[1]); err != nil {
			return err
		}
		if arrays[i].width == 0 {
			continue
		}
		if count >= 0 && arrays[i].count != count {
			return damaged("its instances have %d of %s and %d of another attribute", arrays[i].count, a[0], count)
		}
		count = arrays[i].count
	}
	if count < 0 {
		return r.place(m, parent)
	}
	err = r.roomFor(count)
	for i := 0; i < count && err == nil; i++ {
		values := [3][4]float32{{}, {0, 0, 0, 1}, {1, 1, 1}}
		var wide [3][4]float64
		for k := range arrays {
			arrays[k].get(i, values[k][:])
			for c, v := range values[k] {
				wide[k][c] = float64(v)
			}
		}
		err = r.place(m, parent.Mul4(compose([3]float64(wide[0][:]), wide[1], [3]float64(wide[2][:]))))
	}
	return err
}

// measure finds the model's bounds: vertex by vertex, unless so many are placed that the corners
// of each mesh's box must do.
func (r *reader) measure() error {
	const exactUpTo = 1 << 26 // triangles
	m := &r.model
	m.Bounds = mesh.NoBox()
	boxes := make([]mesh.Box, len(m.Meshes))
	for i := range boxes {
		boxes[i] = m.Meshes[i].Bounds(mgl64.Ident4())
	}
	for _, p := range m.Placements {
		box := boxes[p.Mesh].Transformed(p.Transform)
		if m.Triangles <= exactUpTo && m.Bounds.Union(box) != m.Bounds {
			box = m.Meshes[p.Mesh].Bounds(p.Transform)
		}
		m.Bounds = m.Bounds.Union(box)
	}
	for i := 0; m.Triangles == 0 && i < len(m.Lights); i++ {
		m.Bounds = m.Bounds.Union(mesh.Box{Min: m.Lights[i].Place, Max: m.Lights[i].Place})
	}
	if !plausible(m.Bounds.Min[:]...) || !plausible(m.Bounds.Max[:]...) {
		return damaged("it reaches %g from its origin", math.Max(m.Bounds.Min.Len(), m.Bounds.Max.Len()))
	}
	return nil
}
