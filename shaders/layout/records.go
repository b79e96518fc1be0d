package layout

// Record is one step of a ray through the props' BVH. The low bits of its link give its kind.
//
//	          Axes[axis][i]                  Rest                      above the kind
//	node      child i's slab, as the word    the point that slabs      its first child,
//	          and its low half shifted up:   are counted from          above OrderBits
//	          a centre and a radius
//	pair      corner i, of triangles 012     four 16-bit sinks; the    the first triangle
//	          and 123                        second triangle, with
//	                                         the bits that both have
//	instance  a row of model from world,     its model's root, and     its number
//	          and then its place             its load of snow
type Record struct {
	Axes [3]UVec4
	Rest UVec3
	Link uint32
}

// The kinds of records.
const (
	RecordNode uint32 = iota
	RecordPair
	RecordInstance

	RecordKindBits uint32 = 2
	RecordKind     uint32 = 1<<RecordKindBits - 1
)

// OrderBits is the room that a node's link leaves a ray to note which children it has yet to visit.
const OrderBits uint32 = 9

// The first records are roots. Record 0 leads nowhere, and after each of these is the same for the
// previous frame.
const (
	RootAll     uint32 = 1
	RootMoving  uint32 = 3 // of just the props that move
	RootRecords        = 5
)

// TraceStack is room for a path down both levels of the BVH, at one entry a node.
const TraceStack = 64
