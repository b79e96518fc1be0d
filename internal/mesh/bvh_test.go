package mesh

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func boxAt(p mgl64.Vec3, side float64) Box { return Box{p, p.Add(mgl64.Vec3{side, side, side})} }

func scattered(n int) []Box {
	random := rand.New(rand.NewPCG(1, 2))
	boxes := make([]Box, n)
	for i := range boxes {
		boxes[i] = boxAt(mgl64.Vec3{random.Float64(), random.Float64(), random.Float64()}.Mul(100), random.Float64()*3)
	}
	return boxes
}

// check returns the boxes under a node, and fails on a node that is loose, too deep or too full.
func check(t *testing.T, tree BVH, boxes []Box, node int32, depth, leafSize int) []int32 {
	n := tree.Nodes[node]
	if depth > MaxDepth || int(n.Count) > leafSize {
		t.Fatalf("node %d has %d boxes at depth %d", node, n.Count, depth)
	}
	var under []int32
	if n.Count > 0 {
		under = tree.Order[n.First : n.First+n.Count]
	} else {
		under = slices.Concat(check(t, tree, boxes, n.First, depth+1, leafSize), check(t, tree, boxes, n.First+1, depth+1, leafSize))
	}
	bounds := emptyBox
	for _, i := range under {
		bounds = bounds.Union(boxes[i])
	}
	if bounds != n.Box {
		t.Fatalf("node %d spans %v, and its boxes %v", node, n.Box, bounds)
	}
	return under
}

func TestEveryBoxIsInOneTightLeaf(t *testing.T) {
	var doubling []Box // the heuristic alone would peel these off one by one
	for i := range 300 {
		doubling = append(doubling, boxAt(mgl64.Vec3{math.Pow(2, float64(i)), 0, 0}, 1))
	}
	for name, boxes := range map[string][]Box{
		"one": scattered(1), "scattered": scattered(3000), "doubling": doubling,
		"coincident": slices.Repeat(scattered(1), 100), "points": slices.Repeat([]Box{{}, boxAt(mgl64.Vec3{1, 0, 0}, 0)}, 20),
	} {
		t.Run(name, func(t *testing.T) {
			for _, leafSize := range []int{1, 4} {
				tree := BuildBVH(boxes, leafSize)
				found := slices.Sorted(slices.Values(check(t, tree, boxes, 0, 1, leafSize)))
				if len(found) != len(boxes) || len(slices.Compact(found)) != len(boxes) {
					t.Errorf("the leaves do not hold each of %d boxes once", len(boxes))
				}
				if !reflect.DeepEqual(tree, BuildBVH(boxes, leafSize)) {
					t.Error("a second build differs")
				}
			}
		})
	}
}

func TestNoBoxes(t *testing.T) {
	if tree := BuildBVH(nil, 4); len(tree.Nodes) != 0 {
		t.Errorf("got %d nodes", len(tree.Nodes))
	}
}

// A median split would cut the large cluster in two.
func TestRootSeparatesClusters(t *testing.T) {
	boxes := append(scattered(200), boxAt(mgl64.Vec3{0, 0, 5000}, 1), boxAt(mgl64.Vec3{0, 0, 5003}, 1))
	tree := BuildBVH(boxes, 2)
	if far := tree.Nodes[tree.Nodes[0].First+1]; far.Count != 2 || far.Min[2] != 5000 {
		t.Errorf("the root's second child is %+v", far)
	}
}

func BenchmarkBuildBVH(b *testing.B) {
	for _, count := range []int{1500, 500_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			boxes := scattered(count)
			for b.Loop() {
				BuildBVH(boxes, 2)
			}
		})
	}
}
