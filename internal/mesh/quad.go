package mesh

// Quad returns the corners of two triangles of one material that share an edge, which is then from
// the second corner to the third.
func Quad(s, t *Triangle) (corners [4]uint32, ok bool) {
	if s.Material != t.Material {
		return corners, false
	}
	// A bit for each corner that the other triangle has too.
	var inS, inT uint
	for i, a := range s.Corners {
		for j, b := range t.Corners {
			if a == b {
				inS, inT = inS|1<<i, inT|1<<j
			}
		}
	}
	odd := [8]int{-1, -1, -1, 2, -1, 1, 0, -1}
	i, j := odd[inS], odd[inT]
	if i < 0 || j < 0 {
		return corners, false
	}
	return [4]uint32{s.Corners[i], s.Corners[(i+1)%3], s.Corners[(i+2)%3], t.Corners[j]}, true
}

// treeOfPairs builds a tree over the boxes of m's triangles. One that shares an edge with the next
// stays beside it, since a ray tests the two in one step.
func (m Mesh) treeOfPairs(boxes []Box) BVH {
	if len(boxes) == 0 {
		return BVH{}
	}
	firsts, pairs := make([]int32, 0, len(boxes)+1), make([]Box, 0, len(boxes))
	for i := 0; i < len(boxes); i++ {
		firsts, pairs = append(firsts, int32(i)), append(pairs, boxes[i])
		if i+1 < len(boxes) {
			if _, ok := Quad(&m.Triangles[i], &m.Triangles[i+1]); ok {
				i++
				pairs[len(pairs)-1].grow(&boxes[i])
			}
		}
	}
	firsts = append(firsts, int32(len(boxes)))
	tree := BuildBVH(pairs, (trianglesPerLeaf*len(pairs)+len(boxes)/2)/len(boxes))

	order, starts := make([]int32, 0, len(boxes)), make([]int32, len(pairs)+1)
	for n, pair := range tree.Order {
		for i := firsts[pair]; i < firsts[pair+1]; i++ {
			order = append(order, i)
		}
		starts[n+1] = int32(len(order))
	}
	for i := range tree.Nodes {
		if n := &tree.Nodes[i]; n.Count > 0 {
			n.First, n.Count = starts[n.First], starts[n.First+n.Count]-starts[n.First]
		}
	}
	return BVH{tree.Nodes, order}
}
