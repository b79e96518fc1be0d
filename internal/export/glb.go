package export

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Constants of glTF 2.0.
const (
	unsignedByte, unsignedInt, float = 5121, 5125, 5126
	vertexBuffer, indexBuffer        = 34962, 34963
)

// document has the attributes in the order in which [sheet.encode] adds them.
// Names of a program's own start with an underscore.
const document = `{"asset":{"version":"2.0","generator":"Firn"},"scene":0,"scenes":[{"nodes":[0]}],` +
	`"nodes":[{"name":"snow","mesh":0,"translation":[%g,0,%g]}],` +
	`"meshes":[{"name":"snow","primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"COLOR_0":2,"_DEPTH":3},"indices":4,"material":0}]}],` +
	`"materials":[{"name":"snow","pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0.8}}],` +
	`"accessors":%s,"bufferViews":%s,"buffers":[{"byteLength":%d}]}`

type accessor struct {
	View       int       `json:"bufferView"`
	Component  int       `json:"componentType"`
	Normalized bool      `json:"normalized,omitempty"`
	Count      int       `json:"count"`
	Type       string    `json:"type"`
	Min        []float64 `json:"min,omitempty"`
	Max        []float64 `json:"max,omitempty"`
}

type bufferView struct {
	Buffer int `json:"buffer"`
	Offset int `json:"byteOffset"`
	Length int `json:"byteLength"`
	Target int `json:"target"`
}

type buffer struct {
	data      []byte
	views     []bufferView
	accessors []accessor
}

// add appends values, each of which is a multiple of the 4 bytes that glTF aligns to.
func add[T mgl32.Vec3 | [4]uint8 | float32 | uint32](b *buffer, values []T, a accessor, target int) {
	start := len(b.data)
	b.data, _ = binary.Append(b.data, binary.LittleEndian, values) // each of these types has a fixed size
	a.View, a.Count = len(b.views), len(values)
	b.views, b.accessors = append(b.views, bufferView{0, start, len(b.data) - start, target}), append(b.accessors, a)
}

// encode returns a binary glTF file.
func (s *sheet) encode() ([]byte, error) {
	positions := accessor{Component: float, Type: "VEC3"}
	for axis := range 3 {
		lo, hi := s.positions[0][axis], s.positions[0][axis]
		for _, p := range s.positions {
			lo, hi = min(lo, p[axis]), max(hi, p[axis])
		}
		positions.Min, positions.Max = append(positions.Min, float64(lo)), append(positions.Max, float64(hi))
	}
	var b buffer
	add(&b, s.positions, positions, vertexBuffer)
	add(&b, s.normals, accessor{Component: float, Type: "VEC3"}, vertexBuffer)
	add(&b, s.colours, accessor{Component: unsignedByte, Normalized: true, Type: "VEC4"}, vertexBuffer)
	add(&b, s.depths, accessor{Component: float, Type: "SCALAR"}, vertexBuffer)
	add(&b, s.indices(), accessor{Component: unsignedInt, Type: "SCALAR"}, indexBuffer)

	accessors, err := json.Marshal(b.accessors)
	if err != nil {
		return nil, err
	}
	views, err := json.Marshal(b.views)
	if err != nil {
		return nil, err
	}
	text := fmt.Appendf(nil, document, s.anchor.X(), s.anchor.Z(), accessors, views, len(b.data))
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&3)...)

	const version, headerBytes = 2, 12 + 8 + 8
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), word(version), word(headerBytes+len(text)+len(b.data)),
		word(len(text)), []byte("JSON"), text,
		word(len(b.data)), []byte("BIN\x00"), b.data), nil
}
