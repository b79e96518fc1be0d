package props

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/frame"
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

// reserve adds room for n elements. It returns the first one's index among
// elements of its type, and the room, which is valid until the next call.
func reserve[T any](a *arena, n int) (first int, room []T) {
	var zero T
	size := int(unsafe.Sizeof(zero))
	first = (len(a.bytes) + size - 1) / size
	a.bytes = append(a.bytes, make([]byte, (first+n)*size-len(a.bytes))...)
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
	model := layout.PropModel{Sphere: frame.Narrow(centre).Vec4(float32(m.Bounds.Max.Sub(centre).Len()))}
	index, _ := reserve[layout.PropModel](a, 1)
	for i := range model.Lods {
		model.Lods[i].Error = float32(math.Inf(1))
		if i < len(m.LODs) {
			model.Lods[i] = a.addLOD(plot{LOD: &m.LODs[i], model: index, level: i, tags: tags}, vertexStride(m))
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

// addLOD leaves the level's root to [arena.plant].
func (a *arena) addLOD(lod plot, stride uint32) layout.PropLod {
	firstVertex, vertices := reserve[layout.PropVertex](a, int(stride)*len(lod.Vertices))
	for i, v := range lod.Vertices {
		if i *= int(stride); stride > 1 {
			vertices[i+1].UV = v.UV2
		}
		vertices[i] = layout.PropVertex{
			Position: v.Position, UV: v.UV, Color: binary.LittleEndian.Uint32(v.Color[:]),
			Normal: layout.UVec2{snorm(v.Normal.X()) | snorm(v.Normal.Y())<<16, snorm(v.Normal.Z()) | sinkOf(&v)<<16},
		}
	}
	firstTriangle, triangles := reserve[layout.UVec4](a, len(lod.Triangles))
	for i, t := range lod.Triangles {
		base := uint32(firstVertex)
		triangles[i] = layout.UVec4{base + stride*t.Corners[0], base + stride*t.Corners[1], base + stride*t.Corners[2], lod.tags[t.Material]}
	}
	firstCluster, clusters := reserve[layout.PropCluster](a, len(lod.Clusters))
	for i, c := range lod.Clusters {
		clusters[i].Sphere = c.Centre.Vec4(c.Radius)
		clusters[i].Run = uint32((firstTriangle+c.First)<<layout.ClusterBits | (c.Count - 1))
	}
	lod.firstTriangle = uint32(firstTriangle)
	a.plots = append(a.plots, lod)
	return layout.PropLod{FirstCluster: uint32(firstCluster), Clusters: uint32(len(lod.Clusters)), Error: lod.Error}
}

// sinkOf rounds towards 0, so that the vertex stays inside its boxes.
func sinkOf(v *mesh.Vertex) uint32 {
	return uint32(uint16(int16(mgl32.Clamp(v.Sink/layout.SinkUnit, math.MinInt16, math.MaxInt16))))
}

func snorm(x float32) uint32 {
	return uint32(uint16(int16(math.Round(float64(mgl32.Clamp(x, -1, 1)) * math.MaxInt16))))
}
