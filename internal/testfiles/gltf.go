package testfiles

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// GLTF collects the binary parts of a model. A test writes the rest of its JSON itself.
type GLTF struct {
	data                     []byte
	views, accessors, images []string
}

// View adds a buffer view of little-endian numbers, and returns its index. A stride of 0 is none.
func View[T int8 | uint8 | int16 | uint16 | uint32 | float32](g *GLTF, stride int, numbers ...T) int {
	start := len(g.data)
	g.data, _ = binary.Append(g.data, binary.LittleEndian, numbers) // numbers of a fixed size cannot fail
	view := fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d`, start, len(g.data)-start)
	if stride > 0 {
		view += fmt.Sprintf(`,"byteStride":%d`, stride)
	}
	g.views, g.data = append(g.views, view+"}"), append(g.data, make([]byte, -len(g.data)&3)...)
	return len(g.views) - 1
}

// Accessor adds one with the given members, and returns its index.
func (g *GLTF) Accessor(members string) int {
	g.accessors = append(g.accessors, "{"+members+"}")
	return len(g.accessors) - 1
}

// Floats adds an accessor whose elements have 1 to 4, or 16, components.
func (g *GLTF) Floats(width int, numbers ...float32) int {
	kind := map[int]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[width]
	return g.Accessor(fmt.Sprintf(`"bufferView":%d,"componentType":5126,"type":%q,"count":%d`, View(g, 0, numbers...), kind, len(numbers)/width))
}

// Indices adds an accessor of them.
func (g *GLTF) Indices(numbers ...uint32) int {
	return g.Accessor(fmt.Sprintf(`"bufferView":%d,"componentType":5125,"type":"SCALAR","count":%d`, View(g, 0, numbers...), len(numbers)))
}

// Image adds a PNG with so many columns, and returns its index.
func (g *GLTF) Image(columns int, texels ...color.NRGBA) int {
	picture := image.NewNRGBA(image.Rect(0, 0, columns, len(texels)/columns))
	for i, c := range texels {
		picture.SetNRGBA(i%columns, i/columns, c)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer never fails to write
	g.images = append(g.images, fmt.Sprintf(`{"bufferView":%d,"mimeType":"image/png"}`, View(g, 0, file.Bytes()...)))
	return len(g.images) - 1
}

// Quad returns a primitive with no normals, which faces the side from which up is a left turn from
// right. Its texture stands upright on it. More are further attributes, each after a comma.
func (g *GLTF) Quad(corner, right, up [3]float32, material int, more string) string {
	var positions []float32
	for _, weights := range [4][2]float32{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		for axis := range 3 {
			positions = append(positions, corner[axis]+weights[0]*right[axis]+weights[1]*up[axis])
		}
	}
	return fmt.Sprintf(`{"mode":5,"material":%d,"attributes":{"POSITION":%d,"TEXCOORD_0":%d%s}}`,
		material, g.Floats(3, positions...), g.Floats(2, 0, 1, 1, 1, 0, 0, 1, 0), more)
}

// Box returns the six primitives of one.
func (g *GLTF) Box(low, high [3]float32, material int) string {
	var faces []string
	for axis := range 3 {
		var right, up [3]float32
		u, v, far := (axis+1)%3, (axis+2)%3, low
		right[u], up[v], far[axis] = high[u]-low[u], high[v]-low[v], high[axis]
		faces = append(faces, g.Quad(far, right, up, material, ""), g.Quad(low, up, right, material, ""))
	}
	return strings.Join(faces, ",")
}

func (g *GLTF) json(uri, members string) []byte {
	return fmt.Appendf(nil, `{"asset":{"version":"2.0"},"buffers":[{%s"byteLength":%d}],"bufferViews":[%s],"accessors":[%s],"images":[%s],%s}`,
		uri, len(g.data), strings.Join(g.views, ","), strings.Join(g.accessors, ","), strings.Join(g.images, ","), members)
}

// Text returns a .gltf file with a data URI, and with the given members.
func (g *GLTF) Text(members string) []byte {
	return g.json(`"uri":"data:application/octet-stream;base64,`+base64.StdEncoding.EncodeToString(g.data)+`",`, members)
}

// Split returns a .gltf file, and the buffer that it expects at a URI.
func (g *GLTF) Split(uri, members string) (text, buffer []byte) {
	return g.json(fmt.Sprintf(`"uri":%q,`, uri), members), g.data
}

// Binary returns a .glb file with the given members.
func (g *GLTF) Binary(members string) []byte {
	text := g.json("", members)
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&3)...)
	word := binary.LittleEndian.AppendUint32
	file := word(word([]byte("glTF"), 2), uint32(28+len(text)+len(g.data)))
	file = append(append(word(file, uint32(len(text))), "JSON"...), text...)
	return append(append(word(file, uint32(len(g.data))), "BIN\x00"...), g.data...)
}

// Write puts a .glb file in a folder of its own, and returns its path with forward slashes.
func (g *GLTF) Write(t testing.TB, members string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model.glb")
	if err := os.WriteFile(path, g.Binary(members), 0o600); err != nil {
		t.Fatal(err)
	}
	return filepath.ToSlash(path)
}
