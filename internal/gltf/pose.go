package gltf

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
)

// A pose is how a mesh is bent before any animation plays.
type pose struct {
	weights []float32    // of its morph targets
	joints  []mgl32.Mat4 // of its skin: from the bind pose to the scene, less the first joint's place
}

// deform poses the vertices that a primitive uses, out of the count that it has.
func (r *reader) deform(vertices []mesh.Vertex, used []uint32, p *primitive, in pose, count int) error {
	for t, weight := range in.weights[:min(len(in.weights), len(p.Targets))] {
		if weight == 0 {
			continue
		}
		if err := r.morph(vertices, used, p.Targets[t], weight, count); err != nil {
			return err
		}
	}
	if in.joints == nil {
		return nil
	}
	return r.bend(vertices, used, p, in.joints, count)
}

func (r *reader) morph(vertices []mesh.Vertex, used []uint32, target map[string]ref, weight float32, count int) error {
	moves, err := r.attribute(target, "POSITION", count, "VEC3")
	if err != nil {
		return err
	}
	turns, err := r.attribute(target, "NORMAL", count, "VEC3")
	if err != nil {
		return err
	}
	for i, from := range used {
		var move, turn mgl32.Vec3
		moves.get(int(from), move[:])
		turns.get(int(from), turn[:])
		v := &vertices[i]
		if v.Position = v.Position.Add(move.Mul(weight)); v.Normal != (mgl32.Vec3{}) {
			v.Normal = v.Normal.Add(turn.Mul(weight))
		}
	}
	return r.allowance.spend(len(used))
}

// influences are four joints of each vertex, and their weights.
type influences struct{ joints, weights array }

func (r *reader) influences(p *primitive, count int) (sets []influences, err error) {
	const mostSets = 8
	for i := range mostSets {
		var set influences
		if set.joints, err = r.attribute(p.Attributes, fmt.Sprintf("JOINTS_%d", i), count, "VEC4"); err != nil {
			return nil, err
		}
		if set.weights, err = r.attribute(p.Attributes, fmt.Sprintf("WEIGHTS_%d", i), count, "VEC4"); err != nil {
			return nil, err
		}
		if set.joints.width == 0 || set.weights.width == 0 {
			break
		}
		sets = append(sets, set)
	}
	return sets, nil
}

// bend moves each vertex with its joints. One that has none goes with the first.
func (r *reader) bend(vertices []mesh.Vertex, used []uint32, p *primitive, joints []mgl32.Mat4, count int) error {
	sets, err := r.influences(p, count)
	if err != nil {
		return err
	}
	for i, from := range used {
		var blend mgl32.Mat4
		var total float32
		for s := range sets {
			var numbers, weights [4]float32
			sets[s].joints.get(int(from), numbers[:])
			sets[s].weights.get(int(from), weights[:])
			for k, weight := range weights {
				if weight == 0 {
					continue
				}
				if !(numbers[k] >= 0 && numbers[k] < float32(len(joints))) {
					return damaged("vertex %d follows joint %g of %d", from, numbers[k], len(joints))
				}
				blend, total = blend.Add(joints[int(numbers[k])].Mul(weight)), total+weight
			}
		}
		if total == 0 {
			blend, total = joints[0], 1
		}
		v := &vertices[i]
		v.Position = blend.Mul4x1(v.Position.Vec4(1)).Vec3().Mul(1 / total)
		// The cofactors turn normals as the inverse transpose does, however small the scale.
		x, y, z := blend.Col(0).Vec3(), blend.Col(1).Vec3(), blend.Col(2).Vec3()
		if v.Normal = mgl32.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y)).Mul3x1(v.Normal); x.Dot(y.Cross(z)) < 0 {
			v.Normal = v.Normal.Mul(-1)
		}
	}
	return nil
}

// restPose returns a skin's joints where the node tree leaves them, and the place that they are
// counted from, which keeps a distant figure precise.
func (r *reader) restPose(at ref, transforms []mgl64.Mat4) (joints []mgl32.Mat4, origin mgl64.Vec3, err error) {
	s, err := find(r.Skins, at, "skin")
	if err != nil {
		return nil, origin, err
	}
	if len(s.Joints) == 0 {
		return nil, origin, damaged("skin %d has no joints", at.index())
	}
	const name = "inverseBindMatrices"
	unbind, err := r.attribute(map[string]ref{name: s.InverseBindMatrices}, name, len(s.Joints), "MAT4")
	if err != nil {
		return nil, origin, err
	}
	for i, joint := range s.Joints {
		transform, err := find(transforms, joint, "node")
		if err != nil {
			return nil, origin, err
		}
		if i == 0 {
			origin = transform.Col(3).Vec3()
		}
		inverse, near := mgl32.Ident4(), mgl32.Mat4{}
		unbind.get(i, inverse[:])
		for k, v := range mgl64.Translate3D(origin.Mul(-1).Elem()).Mul4(*transform) {
			near[k] = float32(v)
		}
		joints = append(joints, near.Mul4(inverse))
	}
	return joints, origin, r.allowance.spend(len(joints))
}
