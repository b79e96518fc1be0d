package props

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/shaders/layout"
)

// An arena is the contents of the one buffer that holds all models.
// Shaders read it through a block for each type, which saves them seven bindings.
type arena struct {
	bytes    []byte
	textures map[*mesh.Texture]uint32
	plots    []plot
	imported
}

// newArena has capacity for all that some models are likely to need, up to a limit.
func newArena(models []*mesh.Model, limit int) *arena {
	const besides = 4 << 20 // for materials, built-in textures and tables
	size := uintptr(besides)
	for _, m := range models {
		for i := range m.LODs {
			lod := &m.LODs[i]
			size += uintptr(int(vertexStride(m))*len(lod.Vertices))*unsafe.Sizeof(layout.PropVertex{}) +
				uintptr(len(lod.Triangles))*unsafe.Sizeof(layout.UVec4{}) + uintptr(len(lod.Clusters))*unsafe.Sizeof(layout.PropCluster{})
		}
	}
	return &arena{bytes: make([]byte, 0, min(int(size), limit)), textures: map[*mesh.Texture]uint32{}}
}

// reserve adds room for n elements. It returns the first one's index among
// elements of its type, and the room, which is valid until the next call.
func reserve[T any](a *arena, n int) (first int, room []T) {
	var zero T
	size := int(unsafe.Sizeof(zero))
	first = (len(a.bytes) + size - 1) / size
	// Spare capacity is zero already, and is left for whoever fills it to touch.
	a.bytes = slices.Grow(a.bytes, (first+n)*size-len(a.bytes))[:(first+n)*size]
	if n == 0 {
		return first, nil
	}
	return first, unsafe.Slice((*T)(unsafe.Pointer(&a.bytes[first*size])), n)
}

// elements returns all of an arena as elements of one type.
func elements[T any](a *arena) []T {
	var zero T
	return unsafe.Slice((*T)(unsafe.Pointer(&a.bytes[0])), len(a.bytes)/int(unsafe.Sizeof(zero)))
}

func add[T any](a *arena, elements []T) int {
	first, room := reserve[T](a, len(elements))
	copy(room, elements)
	return first
}

// addModel returns the model's index.
func (a *arena) addModel(m *mesh.Model) int {
	materials := make([]layout.PropMaterial, len(m.Materials))
	for i := range m.Materials {
		if materials[i] = a.pack(&m.Materials[i]); m.Materials[i].Finish != nil {
			materials[i].Finish = a.addFinish(m.Materials[i].Finish, m.Cover)
		}
	}
	a.switches |= flag(m.Cover != nil, layout.SwitchImports)
	firstMaterial := uint32(add(a, materials))
	tags := make([]uint32, len(materials))
	for i := range tags {
		tags[i] = firstMaterial + uint32(i) | tagBits(&m.Materials[i])
	}

	centre := m.Bounds.Min.Add(m.Bounds.Max).Mul(0.5)
	model := layout.PropModel{Sphere: calc.Narrow(centre).Vec4(float32(m.Bounds.Max.Sub(centre).Len()))}
	index, _ := reserve[layout.PropModel](a, 1)
	for i := range model.Lods {
		model.Lods[i].Error = float32(math.Inf(1))
		if i < len(m.LODs) {
			model.Lods[i] = a.addLOD(plot{LOD: &m.LODs[i], model: index, level: i, tags: tags, stride: vertexStride(m)})
		}
	}
	elements[layout.PropModel](a)[index] = model
	return index
}

// pack adds what a material refers to.
func (a *arena) pack(m *mesh.Material) layout.PropMaterial {
	packed := layout.PropMaterial{Color: m.Color, Emission: m.Emission}
	if t := m.Texture; t != nil {
		size := t.Mips[0].Rect.Size()
		packed.Texels, packed.Size = a.addTexture(t), uint32(size.Y<<16|size.X)
	}
	if m.Thawed != nil {
		packed.Thawed = uint32(add(a, []layout.PropMaterial{a.pack(m.Thawed)}))
	}
	return packed
}

func (a *arena) addTexture(t *mesh.Texture) uint32 {
	if first, ok := a.textures[t]; ok {
		return first
	}
	first, _ := reserve[uint32](a, 0)
	for _, mip := range t.Mips {
		for y := mip.Rect.Min.Y; y < mip.Rect.Max.Y; y++ {
			a.bytes = append(a.bytes, mip.Pix[mip.PixOffset(mip.Rect.Min.X, y):][:4*mip.Rect.Dx()]...)
		}
	}
	a.textures[t] = uint32(first)
	return uint32(first)
}

// addLOD makes room for a level, and leaves its contents and its root to [arena.plant].
func (a *arena) addLOD(lod plot) layout.PropLod {
	firstVertex, _ := reserve[layout.PropVertex](a, int(lod.stride)*len(lod.Vertices))
	firstTriangle, _ := reserve[layout.UVec4](a, len(lod.Triangles))
	firstCluster, _ := reserve[layout.PropCluster](a, len(lod.Clusters))
	lod.firstVertex, lod.firstTriangle, lod.firstCluster = uint32(firstVertex), uint32(firstTriangle), uint32(firstCluster)
	a.plots = append(a.plots, lod)
	return layout.PropLod{FirstCluster: lod.firstCluster, Clusters: uint32(len(lod.Clusters)), Error: lod.Error}
}

// fill writes a level into its room.
func (a *arena) fill(lod *plot) {
	vertices, stride := elements[layout.PropVertex](a)[lod.firstVertex:], lod.stride
	for i, v := range lod.Vertices {
		if i *= int(stride); stride > 1 {
			vertices[i+1].UV = v.UV2
		}
		vertices[i] = layout.PropVertex{
			Position: v.Position, UV: v.UV, Color: binary.LittleEndian.Uint32(v.Color[:]),
			Normal: layout.UVec2{snorm(v.Normal.X()) | snorm(v.Normal.Y())<<16, snorm(v.Normal.Z()) | sinkOf(&v)<<16},
		}
	}
	triangles, base := elements[layout.UVec4](a)[lod.firstTriangle:], lod.firstVertex
	for i, t := range lod.Triangles {
		triangles[i] = layout.UVec4{base + stride*t.Corners[0], base + stride*t.Corners[1], base + stride*t.Corners[2], lod.tags[t.Material]}
	}
	clusters := elements[layout.PropCluster](a)[lod.firstCluster:]
	for i, c := range lod.Clusters {
		clusters[i].Sphere = c.Centre.Vec4(c.Radius)
		clusters[i].Run = (lod.firstTriangle+uint32(c.First))<<layout.ClusterBits | uint32(c.Count-1)
	}
}

// sinkOf rounds towards 0, so that the vertex stays inside its boxes.
func sinkOf(v *mesh.Vertex) uint32 {
	return uint32(uint16(int16(mgl32.Clamp(v.Sink/layout.SinkUnit, math.MinInt16, math.MaxInt16))))
}

func snorm(x float32) uint32 {
	return uint32(uint16(int16(math.Round(float64(mgl32.Clamp(x, -1, 1)) * math.MaxInt16))))
}
