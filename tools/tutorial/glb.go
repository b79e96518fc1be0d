package main

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

var materials = [materialCount]string{
	plaster:   `{"pbrMetallicRoughness":{"baseColorFactor":[0.7,0.66,0.58,1],"metallicFactor":0}}`,
	timber:    `{"pbrMetallicRoughness":{"baseColorFactor":[0.22,0.11,0.05,1],"metallicFactor":0}}`,
	shingles:  `{"pbrMetallicRoughness":{"baseColorFactor":[0.1,0.08,0.07,1],"metallicFactor":0}}`,
	darkGlass: `{"pbrMetallicRoughness":{"baseColorFactor":[0.02,0.02,0.03,1],"metallicFactor":0,"roughnessFactor":0.1}}`,
	litGlass: `{"pbrMetallicRoughness":{"baseColorFactor":[0.1,0.1,0.1,1],"metallicFactor":0},"emissiveFactor":[1,0.55,0.22],` +
		`"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":5}}}`,
}

const document = `{"asset":{"version":"2.0","generator":"Firn's tutorial"},
"extensionsUsed":["KHR_materials_emissive_strength","KHR_lights_punctual"],
"extensions":{"KHR_lights_punctual":{"lights":[{"type":"point","color":[1,0.65,0.35],"intensity":25}]}},
"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"name":"Lodge","mesh":0,"children":[%s]},%s],
"meshes":[{"primitives":[%s]}],"materials":[%s],"accessors":[%s],"bufferViews":[%s],"buffers":[{"byteLength":%d}]}`

func list(v vec) string { return fmt.Sprintf("[%g,%g,%g]", v[0], v[1], v[2]) }

// glb returns the shape as binary glTF, with a lamp at each of the places.
func (s *shape) glb(lamps []vec) ([]byte, error) {
	var children, nodes, primitives, accessors, views []string
	for i, at := range lamps {
		children = append(children, fmt.Sprint(i+1))
		nodes = append(nodes, fmt.Sprintf(`{"translation":%s,"extensions":{"KHR_lights_punctual":{"light":0}}}`, list(at)))
	}
	var buffer []byte
	for i, corners := range s {
		lo, hi := corners[0], corners[0]
		for _, c := range corners {
			for axis, v := range c {
				lo[axis], hi[axis] = min(lo[axis], v), max(hi[axis], v)
			}
		}
		primitives = append(primitives, fmt.Sprintf(`{"attributes":{"POSITION":%d},"material":%[1]d}`, i))
		accessors = append(accessors, fmt.Sprintf(`{"bufferView":%d,"componentType":5126,"type":"VEC3","count":%d,"min":%s,"max":%s}`, i, len(corners), list(lo), list(hi)))
		views = append(views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d,"target":34962}`, len(buffer), binary.Size(corners)))
		var err error
		if buffer, err = binary.Append(buffer, binary.LittleEndian, corners); err != nil {
			return nil, err
		}
	}
	join := func(items []string) string { return strings.Join(items, ",") }
	text := fmt.Sprintf(document, join(children), join(nodes), join(primitives), join(materials[:]), join(accessors), join(views), len(buffer))
	text += strings.Repeat(" ", -len(text)&3)
	word := func(v int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(v)) }
	chunks := slices.Concat(word(len(text)), []byte("JSON"+text), word(len(buffer)), []byte("BIN\x00"), buffer)
	return slices.Concat([]byte("glTF"), word(2), word(12+len(chunks)), chunks), nil
}
