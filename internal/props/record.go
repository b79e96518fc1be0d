package props

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

const (
	recordBytes = int(unsafe.Sizeof(layout.Record{}))
	nodeWidth   = len(layout.Record{}.Axes[0])
)

// A box is a mesh.Box at half the size.
type box struct{ min, max mgl32.Vec3 }

func boxOf(b mesh.Box) box { return box{calc.Narrow(b.Min), calc.Narrow(b.Max)} }

func (b *box) grow(o *box) {
	// The built-in min and max are slower, for the sake of NaN.
	for axis := range b.min {
		if o.min[axis] < b.min[axis] {
			b.min[axis] = o.min[axis]
		}
		if o.max[axis] > b.max[axis] {
			b.max[axis] = o.max[axis]
		}
	}
}

func (b *box) halfArea() float32 {
	x, y, z := b.max[0]-b.min[0], b.max[1]-b.min[1], b.max[2]-b.min[2]
	return x*y + y*z + z*x
}

// A subtree is a record and the box around all that it leads to. It may be copied anywhere.
type subtree struct {
	box
	layout.Record
}

func (s *subtree) kind() uint32 { return s.Link & layout.RecordKind }

// noChildren is a node that no ray gets past. Each slab has a centre of 1 and a radius of -1e20.
var noChildren = func() (r layout.Record) {
	const insideOut = 0x3f80e0ad
	for axis := range r.Axes {
		r.Axes[axis] = layout.UVec4{insideOut, insideOut, insideOut, insideOut}
	}
	return r
}()

// nodeOver returns the node of some children, whose records lie from first on.
func nodeOver(children []subtree, first int) subtree {
	n := subtree{children[0].box, noChildren}
	for i := 1; i < len(children); i++ {
		n.grow(&children[i].box)
	}
	// More than a ray's origin loses to float32 near the boxes.
	pad := float32(1e-4)
	for axis := range n.min {
		pad += 5e-7 * (calc.Abs(n.min[axis]) + calc.Abs(n.max[axis]))
	}
	for axis := range n.Axes {
		middle := (n.min[axis] + n.max[axis]) / 2
		n.Rest[axis] = math.Float32bits(middle)
		for i := range children {
			low, high := children[i].min[axis]-middle, children[i].max[axis]-middle
			n.Axes[axis][i] = slabWord((low+high)/2, (high-low)/2+pad)
		}
	}
	n.Link = uint32(first)<<layout.OrderBits | layout.RecordNode
	return n
}

// slabWord packs a slab that holds the given one. The word as a float is its centre, and so is its
// low half, shifted up, its radius. So the radius moves the centre, and must allow for that.
func slabWord(centre, radius float32) uint32 {
	const half = 0xffff
	// Processors are slow over denormal numbers.
	if least := radius * 1e-7; calc.Abs(centre) < least {
		centre = least
	}
	// The most that the low half of a word can be worth, and a little for the rounding of the sum.
	slack := calc.Abs(centre) * (1.0 / 256)
	word := (math.Float32bits(radius+slack+1e-6*radius) + half) >> 16
	// Of the floats that end in that half, the nearest is no more than half their spacing away.
	return (math.Float32bits(centre)-word+half/2+1)&^half | word
}

// pairOf holds two triangles by their numbers and their quad. For one alone, the last corner is
// the one before it.
func pairOf(vertices []mesh.Vertex, quad [4]uint32, first, second, tag uint32) subtree {
	var s subtree
	for i, corner := range quad {
		v := &vertices[corner]
		around := box{v.Position, v.Position}
		if v.Sink > 0 {
			around.min[1] -= v.Sink
		} else {
			around.max[1] -= v.Sink
		}
		if i == 0 {
			s.box = around
		}
		s.grow(&around)
		for axis, x := range v.Position {
			s.Axes[axis][i] = math.Float32bits(x)
		}
		s.Rest[i/2] |= sinkOf(v) << (i % 2 * 16)
	}
	s.Rest[2], s.Link = second|tag&^layout.MaterialBits, first<<layout.RecordKindBits|layout.RecordPair
	return s
}

// instanceOf holds a prop by its number. props/aim.comp adds what depends on the frame.
func instanceOf(p *world.Prop, number int, around mesh.Box) subtree {
	s := subtree{box: boxOf(around)}
	place, q := frame.Place(p.Position), p.Rotation
	for axis := range s.Axes {
		var unit mgl64.Vec3
		unit[axis] = 1 / p.Scale[axis]
		row := calc.Narrow(q.Rotate(unit))
		s.Axes[axis] = layout.UVec4{math.Float32bits(row[0]), math.Float32bits(row[1]), math.Float32bits(row[2]), uint32(place[axis])}
	}
	s.Link = uint32(number)<<layout.RecordKindBits | layout.RecordInstance
	return s
}
